//! Scores, overrides and gradebooks.
#![cfg(unix)]

mod class;
mod desk;

use class::{REFUSES, RIGHT, TOO_LONG, desk, scores, students};

const GRADE: &str = "grade cases class --out out";

#[test]
fn scores_follow_points_and_credit_with_subtotals_by_folder() {
    let desk = desk(&[
        ("class/a.txt", TOO_LONG),
        ("class/b.txt", TOO_LONG),
        ("class/c", REFUSES),
        ("class/d/solve", REFUSES),
    ]);
    desk.run(GRADE).exits(0).says("Byte-identical: a, b").says("Byte-identical: c, d");
    let sheet = desk.read("out/grades.csv");
    let rows: Vec<&str> = sheet.lines().collect();
    assert!(rows[0].ends_with(",easy (of 1),hard (of 2)"), "{sheet}");
    assert_eq!(rows[1], "a,,2.5,3,no,no,1,,,,0.5,2");
    assert_eq!(rows[3], "c,,2,3,no,no,1,,,,0,2");
}

#[test]
fn a_missing_toolchain_leaves_the_score_incomplete_and_is_tried_again() {
    let languages = "odd: {extensions: [odd], tools: [odd-tool], run: ['{tool}', '{main}']}";
    let desk =
        desk(&[("class/a.odd", "echo no answer"), ("class/b.txt", RIGHT), ("l.yaml", languages)]);
    let line = format!("{GRADE} --languages l.yaml");
    desk.run(&line).exits(2).says("odd-tool");
    assert_eq!(scores(&desk), ["a 0?", "b 3"]);
    std::fs::create_dir(desk.path("bin")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", desk.path("bin/odd-tool")).unwrap();
    assert!(desk.command(&line).env("PATH", desk.path("bin")).output().unwrap().status.success());
    assert_eq!(scores(&desk), ["a 2", "b 3"]);
}

#[test]
fn overrides_adapt_single_students() {
    let overrides = r#"
        a: {main: two.sh}
        b: {input: {args: ["{start_digits}"]}, output: out.txt}
        c: {encoding: gbk}
        d: {score: 1.5, comment: Read from the photo.}
        e: {command: sh solve.in}"#;
    let by_argument = "#!/bin/sh\n[ $1 = 283164705 ] && echo UULDR >out.txt || echo -1 >out.txt\n";
    let desk = desk(&[
        ("overrides.yaml", overrides),
        ("class/a/one.sh", "#!/bin/sh\nexit 1\n"),
        ("class/a/two.sh", REFUSES),
        ("class/b", by_argument),
        ("class/d.jpg", ""),
        ("class/e/solve.in", "echo no answer"),
    ]);
    desk.write(
        "class/c.txt",
        encoding_rs::GBK.encode("# easy/textbook\n上上左下右\n# hard/swapped\n无解").0,
    );
    desk.run(GRADE).exits(0);
    assert_eq!(scores(&desk), ["a 0?", "b 0", "c 0", "d 0?", "e 0?"]);
    desk.run(&format!("{GRADE} --overrides overrides.yaml")).exits(0);
    assert_eq!(scores(&desk), ["a 2", "b 3", "c 3", "d 1.5", "e 2"]);
    assert!(students(&desk).iter().all(|it| it["needs_person"].as_array().unwrap().is_empty()));
    assert!(desk.read("out/feedback/d.html").contains("Read from the photo."));
}

#[test]
fn an_override_for_nobody_is_an_error() {
    let desk = desk(&[("class/student.txt", RIGHT), ("o.yaml", "# late\nstudnet: {score: 1}\n")]);
    let ran = desk.run(&format!("{GRADE} --overrides o.yaml")).exits(2);
    ran.says("o.yaml:2").says("did you mean `student`?");
}

#[test]
fn names_and_comments_are_no_formulas_and_no_escape_codes() {
    let overrides = "\"=1+1\": {comment: \"@SUM(A1);-2\\e[2J\"}";
    let desk =
        desk(&[("class/=1+1.txt", RIGHT), ("class/b\x1B[2J.txt", RIGHT), ("o.yaml", overrides)]);
    let ran = desk.run(&format!("{GRADE} --overrides o.yaml --junit j.xml")).exits(0);
    let sheet = desk.read("out/grades.csv");
    assert!(sheet.contains("\n'=1+1,") && sheet.contains(",'@SUM(A1);'-2␛[2J,"), "{sheet}");
    assert!(![ran.stdout, sheet, desk.read("j.xml")].concat().contains('\x1B'));
}

#[test]
fn a_canvas_gradebook_is_filled_in_and_otherwise_left_as_it_was() {
    let book = "\u{FEFF}Student;ID;Section;Quiz (7);Lab 1 (8)\r\n    Points Possible;;;5,00;6,00\r\n\
                One, S;11;A;4,00;\r\nAbsent, S;14;A;1,00;\r\nScan, S;15;A;;\r\n";
    let desk = desk(&[
        ("book.csv", book),
        ("class/ones_11_9001_a.txt", TOO_LONG),
        ("class/guest_12_9002_a.txt", RIGHT),
        ("class/scans_15_9003_a.pdf", ""),
    ]);
    let line = format!("{GRADE} --gradebook book.csv");
    desk.run(&line).exits(2).says("--column");
    desk.run(&format!("{line} --column Exam")).exits(2).says("Lab 1 (8)");
    let with = |more: &[&str]| {
        desk.judge(
            &[&line.split(' ').collect::<Vec<_>>(), &["--column", "Lab 1"][..], more].concat(),
        )
    };
    with(&[])
        .exits(0)
        .says("--scale")
        .says("No row in the gradebook: guest (12)")
        .says("with no submission: Absent, S")
        .says("incomplete: scans (15)");
    assert_eq!(desk.read("out/gradebook.csv"), book.replace("4,00;", "4,00;2,5"));
    with(&["--scale"]).exits(0);
    assert_eq!(desk.read("out/gradebook.csv"), book.replace("4,00;", "4,00;5"));
    assert_eq!(desk.read("book.csv"), book);
}

#[test]
fn a_moodle_worksheet_gets_grades_and_comments() {
    let heading =
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n";
    let desk = desk(&[
        ("sheet.csv", &format!("{heading}Participant 72,S,,3.00,-,\nParticipant 71,S,,3.00,-,\n")),
        ("class/S_71_assignsubmission_file_/a.txt", RIGHT),
        ("class/S_72_assignsubmission_file_/a.txt", TOO_LONG),
        ("o.yaml", "72: {comment: 'Close, but long.'}"),
    ]);
    desk.run(&format!("{GRADE} --gradebook sheet.csv --overrides o.yaml")).exits(0);
    let rows = "Participant 72,S,2.5,3.00,-,\"Close, but long.\"\nParticipant 71,S,3,3.00,-,\n";
    assert_eq!(desk.read("out/gradebook.csv"), format!("{heading}{rows}"));
}

#[test]
fn no_score_goes_to_a_row_that_is_anothers_or_excused() {
    let sheet =
        "Identifier,Full name,Grade\nParticipant 1,B,\nParticipant 2,A,\nParticipant 3,C,EX\n";
    let desk = desk(&[
        ("sheet.csv", sheet),
        ("class/A_1_assignsubmission_file_/a.txt", RIGHT),
        ("class/B_2_assignsubmission_file_/a.txt", TOO_LONG),
        ("class/C_3_assignsubmission_file_/a.txt", RIGHT),
    ]);
    let ran = desk.run(&format!("{GRADE} --gradebook sheet.csv")).exits(0);
    ran.says("no row has their id: A (1); B (2)").says("excused: C (3)");
    assert_eq!(desk.read("out/gradebook.csv"), sheet.replace("B,", "B,2.5").replace("A,", "A,3"));
    desk.run(GRADE).exits(0).says("gradebook.csv was out of date");
}
