//! A grading folder loses nothing, and reruns only what has changed.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::Workspace;
use crate::support::class::{RIGHT, TOO_LONG, scores};

/// Unconfined, so that the programs can keep a log.
const GRADE: &str = "grade cases class --out out --no-sandbox --no-adapt --jobs 1";

fn enrol(workspace: &Workspace, name: &str) {
    let (log, gate) = (workspace.path("log"), workspace.path(&format!("hold-{name}")));
    let (log, gate) = (log.display(), gate.display());
    let program = format!(
        "#!/bin/sh\necho {name} >>{log}\n\
         for _ in $(seq 100); do [ -e {gate} ] || break; sleep 0.05; done\necho no answer\n"
    );
    workspace.write(&format!("class/{name}"), program);
}

fn class_of(names: &[&str]) -> Workspace {
    let workspace = crate::support::class::with_suite(&[("log", "")]);
    names.iter().for_each(|name| enrol(&workspace, name));
    workspace
}

/// Whose program ran, once for each run.
fn runs(workspace: &Workspace, flags: &str) -> String {
    workspace.write("log", "");
    workspace.run(format!("{GRADE} {flags}").trim()).exits(0);
    workspace.read("log").replace('\n', "")
}

/// A run that has graded `a`, and is waiting for `b`.
fn held(workspace: &Workspace) -> Child {
    workspace.write("hold-b", "");
    let child =
        workspace.command(GRADE).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for _ in 0..3000 {
        if !workspace.read("log").contains('b') {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    child
}

#[test]
fn only_what_changed_runs_again() {
    let workspace = class_of(&["a", "b"]);
    assert_eq!(runs(&workspace, ""), "aabb");
    assert_eq!(runs(&workspace, ""), "");
    enrol(&workspace, "c");
    assert_eq!(runs(&workspace, ""), "cc");
    workspace.write("cases/suite.yaml", "goal: 123804765\ncredit: {false-no-answer: 0.25}\n");
    assert_eq!(runs(&workspace, ""), "");
    assert_eq!(scores(&workspace), ["a 2.25?", "b 2.25?", "c 2.25?"]);
    workspace.write("cases/easy/textbook.yaml", "start: 213804765\n");
    assert_eq!(runs(&workspace, ""), "abc");
    workspace.write("class/b", workspace.read("class/b") + "# mended\n");
    assert_eq!(runs(&workspace, ""), "bb");
    assert_eq!(runs(&workspace, "--only c"), "cc");
    assert_eq!(scores(&workspace), ["a 3", "b 3", "c 3"]);
    assert_eq!(runs(&workspace, "--fresh"), "aabbcc");
}

#[test]
fn a_killed_run_goes_on_from_where_it_was() {
    let workspace = class_of(&["a", "b"]);
    let mut child = held(&workspace);
    child.kill().unwrap();
    child.wait().unwrap();
    fs::remove_file(workspace.path("hold-b")).unwrap();
    assert_eq!(runs(&workspace, ""), "bb");
    assert_eq!(scores(&workspace), ["a 2?", "b 2?"]);
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let workspace = class_of(&["a", "b"]);
    let mut child = held(&workspace);
    let second = workspace.run(GRADE);
    fs::remove_file(workspace.path("hold-b")).unwrap();
    assert!(child.wait().unwrap().success());
    second.exits(2).says("another run");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_run_and_keeps_the_old_grades() {
    let workspace = class_of(&["a"]);
    runs(&workspace, "");
    let journal = fs::read_dir(workspace.path("out/.tile-judge/progress")).unwrap().next().unwrap();
    let draft = journal.unwrap().path().with_extension("new");
    std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    workspace.write("cases/easy/textbook.yaml", "start: 213804765\n");
    workspace.run(GRADE).exits(2).says("the same command goes on").says("No space left");
    assert_eq!(scores(&workspace), ["a 2?"]);
    fs::remove_file(draft).unwrap();
    assert_eq!(runs(&workspace, ""), "a");
    assert_eq!(scores(&workspace), ["a 3"]);
}

#[test]
fn progress_that_was_cut_short_costs_one_run() {
    let workspace = class_of(&["a"]);
    runs(&workspace, "");
    let journal = fs::read_dir(workspace.path("out/.tile-judge/progress")).unwrap().next().unwrap();
    let (path, cut) = (journal.unwrap().path(), 20);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();
    assert_eq!(runs(&workspace, ""), "a");
    assert_eq!(runs(&workspace, ""), "");
}

#[test]
fn no_file_of_the_users_is_overwritten_or_removed() {
    let workspace = crate::support::class::with_suite(&[
        ("class/a.txt", RIGHT),
        ("class/b.txt", RIGHT),
        ("out/index.html", "mine"),
    ]);
    workspace.run(GRADE).exits(2).says("index.html was not written by the judge");
    fs::rename(workspace.path("out/index.html"), workspace.path("out/notes.html")).unwrap();
    workspace.run(GRADE).exits(0);

    let edited = workspace.read("out/grades.csv") + "bonus\r\n";
    workspace.write("out/grades.csv", &edited);
    workspace.write("class/a.txt", TOO_LONG);
    workspace.run(&format!("{GRADE} --fresh")).exits(2).says("grades.csv was changed");
    assert_eq!(workspace.read("out/grades.csv"), edited);

    fs::remove_file(workspace.path("out/grades.csv")).unwrap();
    fs::remove_file(workspace.path("class/b.txt")).unwrap();
    workspace.run(&format!("{GRADE} --fresh")).exits(0);
    assert_eq!(scores(&workspace), ["a 2.5"]);
    assert!(!workspace.path("out/feedback/b.html").exists());
    assert_eq!(workspace.read("out/notes.html"), "mine");
}

#[test]
#[cfg(target_os = "linux")]
fn another_build_of_the_judge_runs_everything_again() {
    let workspace = class_of(&["a"]);
    runs(&workspace, "");
    let runs_of_copy = |change: &str| {
        workspace.write("log", "");
        let copy = r#"cp "$(command -v judge)" copy"#;
        workspace.shell(&format!("{copy} && {change} && ./copy {GRADE}")).exits(0);
        workspace.read("log")
    };
    assert_eq!(runs_of_copy("true"), "");
    assert_eq!(runs_of_copy("echo >> copy"), "a\na\n");
}

#[test]
fn a_change_to_a_toolchain_runs_its_programs_again() {
    let workspace = class_of(&["a"]);
    let (version, log) = (workspace.write("version", "1"), workspace.path("log"));
    let tool = format!(r#"[ "$1" = --version ] && exec cat {version}; exec sh "$1""#);
    workspace.write_script("tool", &tool);
    let language = format!(
        "toy: {{extensions: [toy], tools: ['{}'], run: ['{{tool}}', '{{main}}'], installed: ['{}']}}",
        workspace.path("tool").display(),
        workspace.path("library").display(),
    );
    workspace.write("toy.yaml", language);
    workspace.write("class/b.toy", format!("echo b >> {}; echo no answer", log.display()));
    let flags = "--languages toy.yaml";
    assert_eq!([runs(&workspace, flags), runs(&workspace, flags)], ["aabb", ""]);
    for changed in ["version", "library"] {
        workspace.write(changed, "2");
        assert_eq!(runs(&workspace, flags), "bb");
    }
    fs::remove_file(workspace.path("tool")).unwrap();
    workspace.run(&format!("{GRADE} {flags}")).exits(2).says("not installed");
}

#[test]
fn a_change_to_what_programs_may_read_runs_them_again() {
    let workspace = class_of(&["a"]);
    workspace.write("tables/depths", "1");
    let flags = "--allow-read tables";
    assert_eq!([runs(&workspace, flags), runs(&workspace, flags)], ["aa", ""]);
    workspace.write("tables/depths", "1 2");
    assert_eq!(runs(&workspace, flags), "aa");
}
