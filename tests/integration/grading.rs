//! Scores and overrides.
#![cfg(unix)]

use crate::support::class::{REFUSES, RIGHT, TOO_LONG, scores, students, with_suite};

const GRADE: &str = "grade cases class --out out";

#[test]
fn scores_follow_points_and_credit_with_subtotals_by_folder() {
    let workspace = with_suite(&[
        ("class/a.txt", TOO_LONG),
        ("class/b.txt", TOO_LONG),
        ("class/c", REFUSES),
        ("class/d/solve", REFUSES),
    ]);
    workspace.run(GRADE).exits(0).says("Byte-identical: a, b").says("Byte-identical: c, d");
    let sheet = workspace.read("out/grades.csv");
    let rows: Vec<&str> = sheet.lines().collect();
    assert!(rows[0].ends_with(",easy (of 1),hard (of 2)"), "{sheet}");
    assert_eq!(rows[1], "a,,2.5,3,no,no,1,,,,0.5,2");
    assert!(rows[3].starts_with("c,,2,3,yes,no,1,,it does not solve") && rows[3].ends_with(",0,2"));
}

#[test]
fn a_missing_toolchain_leaves_the_score_incomplete_and_is_tried_again() {
    let languages = "odd: {extensions: [odd], tools: [odd-tool], run: ['{tool}', '{main}']}";
    let workspace = with_suite(&[
        ("class/a.odd", "echo no answer"),
        ("class/b.txt", RIGHT),
        ("l.yaml", languages),
    ]);
    let line = format!("{GRADE} --languages l.yaml");
    workspace.run(&line).exits(2).says("odd-tool");
    assert_eq!(scores(&workspace), ["a 0?", "b 3"]);
    std::fs::create_dir(workspace.path("bin")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", workspace.path("bin/odd-tool")).unwrap();
    assert!(
        workspace
            .command(&line)
            .env("PATH", workspace.path("bin"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(scores(&workspace), ["a 2?", "b 3"]);
}

#[test]
fn overrides_adapt_single_students() {
    let overrides = r#"
        a: {main: two.sh, confirmed: true}
        b: {input: {args: ["{start_digits}"]}, output: out.txt}
        c: {encoding: gbk}
        d: {score: 1.5, comment: Read from the photo.}
        e: {command: sh solve.in, confirmed: true}"#;
    let by_argument = "#!/bin/sh\n[ $1 = 283164705 ] && echo UULDR >out.txt || echo -1 >out.txt\n";
    let workspace = with_suite(&[
        ("overrides.yaml", overrides),
        ("class/a/one.sh", "#!/bin/sh\nexit 1\n"),
        ("class/a/two.sh", REFUSES),
        ("class/b", by_argument),
        ("class/d.jpg", ""),
        ("class/e/solve.in", "echo no answer"),
    ]);
    workspace.write(
        "class/c.txt",
        encoding_rs::GBK.encode("# easy/textbook\n上上左下右\n# hard/swapped\n无解").0,
    );
    workspace.run(GRADE).exits(0);
    assert_eq!(scores(&workspace), ["a 0?", "b 0?", "c 0?", "d 0?", "e 0?"]);
    workspace.run(&format!("{GRADE} --overrides overrides.yaml")).exits(0);
    assert_eq!(scores(&workspace), ["a 2", "b 3", "c 3", "d 1.5", "e 2"]);
    assert!(
        students(&workspace).iter().all(|it| it["needs_person"].as_array().unwrap().is_empty())
    );
    assert!(workspace.read("out/feedback/d.html").contains("Read from the photo."));
}

#[test]
fn an_override_for_nobody_is_an_error() {
    let workspace =
        with_suite(&[("class/student.txt", RIGHT), ("o.yaml", "# late\nstudnet: {score: 1}\n")]);
    let ran = workspace.run(&format!("{GRADE} --overrides o.yaml")).exits(2);
    ran.says("o.yaml:2").says("did you mean `student`?");
}

#[test]
fn names_and_comments_are_no_formulas_and_no_escape_codes() {
    let overrides = "\"=1+1\": {comment: \"@SUM(A1);-2\\e[2J\"}";
    let workspace = with_suite(&[
        ("class/=1+1.txt", RIGHT),
        ("class/b\x1B[2J.txt", RIGHT),
        ("o.yaml", overrides),
    ]);
    let ran = workspace.run(&format!("{GRADE} --overrides o.yaml --junit j.xml")).exits(0);
    let sheet = workspace.read("out/grades.csv");
    assert!(sheet.contains("\n'=1+1,") && sheet.contains(",'@SUM(A1);'-2␛[2J,"), "{sheet}");
    assert!(![ran.stdout, sheet, workspace.read("j.xml")].concat().contains('\x1B'));
}
