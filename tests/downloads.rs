//! `judge grade` on what course platforms and students hand it.
#![cfg(unix)]

mod class;
mod desk;

use class::{REFUSES, RIGHT, TOO_LONG, desk, patched, scores, students, tar_gz, zip};
use desk::Desk;

fn graded(name: &str, archive: Vec<u8>) -> Desk {
    let desk = desk(&[]);
    desk.write(name, archive);
    desk.run(&format!("grade cases {name} --out out")).exits(0);
    desk
}

fn causes(desk: &Desk) -> Vec<String> {
    students(desk).iter().map(|it| it["needs_person"][0].as_str().unwrap_or("").into()).collect()
}

#[test]
fn a_plain_class_is_the_same_as_a_folder_a_zip_or_a_tarball() {
    let files = [
        ("lab 1/s1/answers.txt", RIGHT),
        ("lab 1/s1/.DS_Store", ""),
        ("lab 1/s10.md", TOO_LONG),
        ("lab 1/s2/src/solve", REFUSES),
        ("lab 1/s3/easy/textbook.txt", "tiles: 6 8 2 1 8"),
        ("__MACOSX/lab 1/._s10.md", ""),
    ];
    let folder = desk(&[]);
    files.iter().for_each(|(name, text)| folder.write(&format!("class/{name}"), text));
    folder.run("grade cases class --out out").exits(0);
    for desk in [folder, graded("a.zip", zip(&files)), graded("a.tar.gz", tar_gz(&files))] {
        assert_eq!(scores(&desk), ["s1 3", "s2 2", "s3 1", "s10 2.5"]);
    }
}

#[test]
fn canvas_groups_by_id_and_undoes_resubmissions() {
    let desk = graded(
        "a.zip",
        zip(&[
            ("sone_11_9001_answers.txt", RIGHT),
            ("sone_12_9002_answers.txt", TOO_LONG),
            ("stwo_LATE_13_9003_solve.sh", "#!/bin/sh\nexit 1\n"),
            ("stwo_LATE_13_9004_solve-1.sh", REFUSES),
        ]),
    );
    assert_eq!(scores(&desk), ["sone (11) 3", "sone (12) 2.5", "stwo (13) 2"]);
    let late: Vec<_> = students(&desk).iter().map(|it| it["handed_in"]["late"] == true).collect();
    assert_eq!(late, [false, false, true]);
    assert_eq!(std::fs::read_dir(desk.path("out/feedback")).unwrap().count(), 3);
}

#[test]
fn moodle_has_folders_or_flat_names() {
    let files = [
        ("S One_71_assignsubmission_file_/answers.txt", RIGHT),
        ("S Two_72_assignsubmission_file/answers.txt", TOO_LONG),
        ("S Three_73_assignsubmission_file_my_answers.txt", RIGHT),
    ];
    let expected = ["S One (71) 3", "S Three (73) 3", "S Two (72) 2.5"];
    assert_eq!(scores(&graded("a.zip", zip(&files))), expected);
}

#[test]
fn on_blackboard_the_latest_attempt_counts_and_a_receipt_is_no_answer() {
    let files = [
        ("Lab_1_s_one_attempt_2026-03-01-10-00-00_a.txt", RIGHT),
        ("Lab_1_s_one_attempt_2026-03-02-09-00-00_b.txt", TOO_LONG),
        ("Lab_1_s_one_attempt_2026-03-02-09-00-00.txt", RIGHT),
        ("Lab_1_two_attempt_2026-03-01-10-00-00.txt", RIGHT),
    ];
    assert_eq!(scores(&graded("a.zip", zip(&files))), ["s_one 2.5", "two 0?"]);
}

#[test]
fn chaoxing_names_are_decoded_before_they_are_split() {
    let inner = zip(&[("work/more.tar.gz", tar_gz(&[("answers.txt", RIGHT)]))]);
    // The second byte of 謀 is a backslash.
    let gbk = encoding_rs::GBK.encode("学謀").0;
    let desk = desk(&[]);
    desk.write("a.zip", patched(zip(&[("20260001-NAME.zip", inner)]), b"NAME", &gbk));
    desk.run("grade cases a.zip --out out").exits(0).says("--name-encoding");
    desk.run("grade cases a.zip --out out --name-encoding gbk").exits(0);
    assert_eq!(scores(&desk), ["学謀 (20260001) 3"]);
    assert!(desk.read("out/grades.csv").starts_with("\u{FEFF}name,id,score,"));
    assert!(desk.read("out/grades.csv").contains("\r\n学謀,20260001,3,3,"));
}

#[test]
fn what_cannot_be_judged_is_listed_with_its_cause() {
    let whole = zip(&[("answers.txt", RIGHT)]);
    let files: [(&str, &[u8]); 7] = [
        ("a.zip", &whole[..whole.len() / 2]),
        ("b.pdf", b"%PDF-1.4"),
        ("c/one.sh", REFUSES.as_bytes()),
        ("c/two.sh", REFUSES.as_bytes()),
        ("d.txt", b"# easy/textbook\nsee the photo\n# hard/swapped\nno answer\n"),
        ("e.rar", b"Rar!"),
        ("f.zip", &whole),
    ];
    let desk = graded("class.zip", zip(&files));
    assert_eq!(scores(&desk), ["a 0?", "b 0?", "c 0?", "d 2", "e 0?", "f 3"]);
    let expected = ["a.zip is damaged", "only b.pdf", "one.sh", "easy/textbook", "only e.rar"];
    for (cause, expected) in causes(&desk).iter().zip(expected) {
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn a_submission_past_a_limit_is_refused_alone() {
    let nested = (0..3).fold(zip(&[("answers.txt", RIGHT)]), |inner, _| zip(&[("in.zip", inner)]));
    let names: Vec<String> = (0..10_001).map(|number| format!("{number}.dat")).collect();
    let many = tar_gz(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>());
    let small = zip(&[("answers.txt", vec![b' '; 77_777])]);
    let huge = patched(small, &77_777_u32.to_le_bytes(), &(300_u32 << 20).to_le_bytes());
    let files = [("a.zip", nested), ("b.tar.gz", many), ("c.zip", huge), ("d.txt", RIGHT.into())];
    let desk = graded("class.zip", zip(&files));
    assert_eq!(scores(&desk), ["a 0?", "b 0?", "c 0?", "d 3"]);
    for (cause, expected) in causes(&desk).iter().zip(["3 deep", "10,000 files", "256 MiB"]) {
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn an_archive_neither_writes_outside_nor_follows_links() {
    let desk = desk(&[("private/answers.txt", RIGHT)]);
    let (link, absolute) =
        (format!("-> {}", desk.path("private/answers.txt").display()), desk.path("x"));
    let climber = [("../../../../x", "x"), (absolute.to_str().unwrap(), "x"), ("solve", REFUSES)];
    desk.write("class/a.tar.gz", tar_gz(&climber));
    desk.write("class/b.tar.gz", tar_gz(&[("answers.txt", &link)]));
    desk.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&desk), ["a 2", "b 0?"]);
    assert!(causes(&desk)[1].contains("it is a link"));
    let mut all = walkdir::WalkDir::new(desk.path("")).into_iter();
    assert!(all.all(|entry| entry.unwrap().file_name() != "x"));
}

#[test]
fn resubmitted_answers_win_in_either_order_and_a_guess_is_shown() {
    let mut files = [
        ("a_1_9001_answers.txt", TOO_LONG),
        ("a_1_9002_answers-1.txt", RIGHT),
        ("b_2_9003_puzzle-8.sh", REFUSES),
        ("b_2_9004_puzzle-15.sh", "#!/bin/sh\n"),
    ];
    for _ in 0..2 {
        let desk = graded("a.zip", zip(&files));
        assert_eq!(scores(&desk), ["a (1) 3", "b (2) 0"]);
        assert!(causes(&desk)[1].contains("puzzle-8.sh was left out"));
        files.reverse();
    }
}

#[test]
fn a_download_in_one_more_archive_is_still_a_class() {
    let inner = zip(&[("a_1_9001_answers.txt", RIGHT), ("b_2_9002_answers.txt", TOO_LONG)]);
    let desk = graded("outer.zip", zip(&[("submissions.zip", inner)]));
    assert_eq!(scores(&desk), ["a (1) 3", "b (2) 2.5"]);
}

#[test]
fn work_that_may_have_been_overlooked_is_shown_to_a_person() {
    let desk = graded(
        "a.zip",
        zip(&[
            ("a/answers.txt", RIGHT),
            ("a/draw.sh", "#!/bin/sh\n"),
            ("b/textbook.txt", "UULDR"),
            ("b/rest.docx", ""),
            ("c/run.sh", "#!/bin/sh\nsome-compiler main.odd\n"),
            ("d/textbook.txt", RIGHT),
        ]),
    );
    assert_eq!(scores(&desk), ["a 0?", "b 1", "c 0", "d 3"]);
    for (cause, expected) in
        causes(&desk).iter().zip(["typed answers", "rest.docx", "some-compiler"])
    {
        assert!(cause.contains(expected), "{cause}");
    }
    desk.write("o.yaml", "a: {main: answers.txt}");
    desk.run("grade cases a.zip --out out --overrides o.yaml").exits(0);
    assert_eq!(scores(&desk)[0], "a 3");
}
