//! Archives that are locked, past a limit, or full of what tools made.
#![cfg(unix)]

use tar::EntryType;

use crate::support::Workspace;
use crate::support::class::{
    RIGHT, TOO_LONG, archive, compressed, patched, scores, students, with_suite, zip,
};

/// Grades `a`'s file beside a student who is right, and returns `a`'s question.
#[track_caller]
fn question_about(name: &str, content: impl AsRef<[u8]>) -> String {
    let workspace = with_suite(&[("class/b.txt", RIGHT)]);
    workspace.write(&format!("class/{name}"), content);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 0?", "b 3"], "{name}");
    first_question(&workspace)
}

fn first_question(workspace: &Workspace) -> String {
    students(workspace)[0]["needs_person"][0].as_str().unwrap().to_owned()
}

/// A gzipped tar of one member. Each mebibyte of its content is the same gzip stream again.
fn tar_of_one(name: &str, kind: EntryType, mebibytes: usize) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_path(name).unwrap();
    header.set_entry_type(kind);
    header.set_size((mebibytes as u64) << 20);
    header.set_cksum();
    let content = compressed("gz", &vec![b'n'; 1 << 20]).repeat(mebibytes);
    [compressed("gz", header.as_bytes()), content].concat()
}

#[test]
fn a_huge_header_in_a_tar_file_costs_only_that_file() {
    let answers = archive("tar.gz", &[("answers.txt", RIGHT)]);
    for kind in [EntryType::GNULongName, EntryType::GNULongLink, EntryType::XHeader] {
        let question =
            question_about("a.tgz", [tar_of_one("x", kind, 2), answers.clone()].concat());
        assert!(question.contains("a.tgz is past a limit: a name or another header"), "{question}");
    }
}

#[test]
fn a_list_of_too_many_files_is_past_a_limit_even_if_they_are_clutter() {
    let mut folders = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(EntryType::Directory);
    header.set_size(0);
    folders.append_data(&mut header, format!(".{}", "n".repeat(900_000)), &[][..]).unwrap();
    let question = question_about("a.tgz", compressed("gz", folders.get_ref()).repeat(80));
    assert!(question.contains("its list of files is too long"), "{question}");
}

#[test]
fn a_huge_dictionary_is_past_a_limit() {
    // The block's header has the dictionary's size in its fifth byte, and then a checksum.
    let mut packed = compressed("xz", RIGHT.as_bytes());
    packed[16] = 34;
    let mut checksum = flate2::Crc::new();
    checksum.update(&packed[12..20]);
    packed[20..24].copy_from_slice(&checksum.sum().to_le_bytes());
    let question = question_about("a.txt.xz", packed);
    assert!(question.contains("needs too much memory"), "{question}");
}

#[test]
fn a_locked_archive_is_called_that() {
    for entry in std::fs::read_dir("tests/locked-archives").unwrap() {
        let path = entry.unwrap().path();
        let name = format!("a.{}", path.extension().unwrap().to_str().unwrap());
        let bytes = std::fs::read(&path).unwrap();
        let question = question_about(&name, &bytes);
        assert!(question.contains(&format!("{name} is locked")), "{path:?}: {question}");
        assert!(!question.contains("damaged"), "{path:?}: {question}");

        let workspace = with_suite(&[]);
        workspace.write(&name, bytes);
        workspace.run(&format!("grade cases {name} --out out")).exits(2).says("it is locked");
    }
}

#[test]
fn what_run_leaves_out_counts_against_no_limit() {
    let modules = Vec::from_iter((0..10_001).map(|number| format!("env/lib/{number}.py")));
    let mut files = Vec::from_iter(modules.iter().map(|name| (name.as_str(), "")));
    files.extend([("env/pyvenv.cfg", ""), ("answers.txt", RIGHT)]);
    let build_tree = [
        ("lab/target/debug/solver", " ".repeat(77_777)),
        ("lab/target/CACHEDIR.TAG", String::new()),
        ("lab/answers.txt", RIGHT.into()),
    ];
    let huge = patched(zip(&build_tree), &77_777_u32.to_le_bytes(), &(300_u32 << 20).to_le_bytes());

    // The last student made a virtual environment of the submission itself.
    let workspace = with_suite(&[("class/d/pyvenv.cfg", ""), ("class/d/answers.txt", RIGHT)]);
    files.iter().for_each(|(name, text)| drop(workspace.write(&format!("class/a/{name}"), text)));
    workspace.write("class/b.tar.gz", archive("tar.gz", &files));
    workspace.write("class/c.zip", huge);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 3", "b 3", "c 3", "d 3"]);
    assert_eq!(students(&workspace)[0]["handed_in"]["files"].to_string(), r#"["answers.txt"]"#);
}

#[test]
fn work_that_was_saved_in_a_virtual_environment_is_a_question() {
    let workspace = with_suite(&[
        ("class/a/answers.txt", TOO_LONG),
        ("class/a/env/pyvenv.cfg", ""),
        ("class/a/env/better.txt", RIGHT),
        ("class/b.txt", RIGHT),
    ]);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 2.5?", "b 3"]);
    assert!(first_question(&workspace).contains("env/better.txt was left out"));
}
