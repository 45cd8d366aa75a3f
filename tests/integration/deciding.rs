//! A decision is about what the person saw, and holds only while that is still so.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::class::{REFUSES, RIGHT, TOO_LONG, scores, students, with_suite};
use crate::support::review::Review;
use crate::support::{Workspace, column};

const GRADE: &str = "grade cases class --out out --no-adapt";
const REPORT: &str = "report out/results.json --out out";
const DECISIONS: &str = "out/decisions.yaml";
const SWAPPED: &str = "cases/hard/swapped.yaml";
const TEXTBOOK: &str = "cases/easy/textbook.yaml";

const UNREADABLE: &str = "# easy/textbook\nhello\n# hard/swapped\nno answer\n";
const SOLVER: &str = "read row\n[ \"$row\" = '2 8 3' ] && echo UULDR || echo no answer\n";

fn graded(sheet: &str) -> Workspace {
    let workspace = with_suite(&[("class/ann.txt", sheet)]);
    workspace.run(GRADE).exits(0);
    workspace
}

/// The first student's score, and the kinds of their open questions.
fn state(workspace: &Workspace) -> String {
    let kinds = column(students(workspace)[0]["questions"].as_array().unwrap(), "kind");
    [&scores(workspace)[..1], &kinds].concat().join(" ")
}

fn after(workspace: &Workspace, command: &str) -> String {
    workspace.run(command).exits(0);
    state(workspace)
}

#[test]
fn every_kind_of_entry_is_set_aside_when_the_work_changes_and_an_edit_reaffirms_it() {
    let entries = [
        ("score: 1", "ann 1"),
        ("confirmed: true", "ann 3"),
        ("adjust: -1", "ann 2"),
        ("cases: {textbook: {points: 0.25}}", "ann 2.25"),
        ("cases: {textbook: {answer: URLULDR}}", "ann 2.5"),
        ("take: last", "ann 3"),
    ];
    for (file, flag) in [(DECISIONS, ""), ("own.yaml", " --overrides own.yaml")] {
        for (keys, reaffirmed) in entries {
            let (workspace, grade) = (graded(UNREADABLE), format!("{GRADE}{flag}"));
            // The judge first meets the entry together with the new work.
            workspace.write(file, format!("ann: {{{keys}}}"));
            workspace.write("class/ann.txt", RIGHT);
            for command in [&grade, REPORT, &format!("{grade} --fresh")] {
                assert_eq!(after(&workspace, command), "ann 3? outdated-decision", "{keys}");
            }
            workspace.write(file, format!("# Only a remark.\nann:\n  {keys}\n"));
            assert_eq!(after(&workspace, &grade), "ann 3? outdated-decision", "{keys}");
            workspace.write(file, format!("ann: {{{keys}, time: today}}"));
            assert_eq!(after(&workspace, &grade), reaffirmed, "{keys}");
        }
    }
}

#[test]
fn a_second_upload_that_cannot_be_unpacked_is_other_work() {
    let workspace = with_suite(&[("class/ann.zip", "damaged"), ("class/bob.txt", RIGHT)]);
    workspace.write(DECISIONS, "ann: {score: 1}");
    assert_eq!(after(&workspace, GRADE), "ann 1");
    assert_eq!(after(&workspace, GRADE), "ann 1");
    workspace.write("class/ann.zip", "damaged again");
    assert!(after(&workspace, GRADE).starts_with("ann 0? "));
}

#[test]
fn an_entry_that_is_older_than_any_results_is_tied_to_the_first_run() {
    let workspace = with_suite(&[("class/ann.txt", TOO_LONG), (DECISIONS, "ann: {score: 1}")]);
    assert_eq!(after(&workspace, GRADE), "ann 1");
    workspace.write("class/ann.txt", RIGHT);
    assert_eq!(after(&workspace, GRADE), "ann 3? outdated-decision");
}

#[test]
fn a_score_is_tied_to_the_maximum_and_to_what_the_verdicts_earned() {
    let changes = [
        (SWAPPED, "start: 321804765\npoints: 4\n", "ann 4.5? outdated-decision", "4.5 of 5"),
        (TEXTBOOK, "start: 283164705\naccept: any\n", "ann 3? outdated-decision", "3 of 3"),
        (
            TEXTBOOK,
            "start: 283164705\npoints: 2\ncredit: {suboptimal: 0.25}",
            "ann 2.5? outdated-decision",
            "2.5 of 4",
        ),
    ];
    for (keys, decided) in [("score: 1", "ann 1"), ("confirmed: true", "ann 2.5")] {
        for (file, text, expected, earned) in changes {
            let workspace = graded(TOO_LONG);
            workspace.write(DECISIONS, format!("ann: {{{keys}, comment: Seen.}}"));
            let case = workspace.read(file);
            workspace.write(file, text);
            workspace.run(GRADE).says(&format!("earned 2.5 of 3 and now earn {earned}"));
            assert_eq!(state(&workspace), expected);
            assert_eq!(students(&workspace)[0]["comment"], "Seen.");
            workspace.write(file, case);
            assert_eq!(after(&workspace, GRADE), decided);
        }
    }
}

#[test]
fn a_cases_points_are_tied_to_its_own_verdict_and_worth() {
    let workspace = graded(TOO_LONG);
    workspace.write(DECISIONS, "ann: {cases: {textbook: {points: 0.75}, swapped: {points: 1}}}");
    assert_eq!(after(&workspace, REPORT), "ann 1.75");
    workspace.write("cases/extra.yaml", "start: 321804765\npoints: 0\n");
    assert_eq!(after(&workspace, GRADE), "ann 1.75");
    workspace.write(SWAPPED, "start: 321804765\npoints: 4\n");
    assert_eq!(after(&workspace, GRADE), "ann 4.75? outdated-decision");
    workspace.write(SWAPPED, "start: 321804765\npoints: 2\n");
    workspace.write(TEXTBOOK, "start: 283164705\naccept: any\n");
    workspace.run(GRADE).says("easy/textbook was suboptimal and worth 1, and is now accepted");
    assert_eq!(state(&workspace), "ann 2? outdated-decision");
}

#[test]
fn the_persons_other_decisions_are_no_change() {
    for (file, flag) in [(DECISIONS, ""), ("own.yaml", " --overrides own.yaml")] {
        for other in ["main: good", "cases: {textbook: {answer: UULDR}}"] {
            let workspace = with_suite(&[("class/bob/answers.txt", RIGHT)]);
            workspace.write_script("class/ann/good", SOLVER);
            workspace.write_script("class/ann/bad", REFUSES);
            workspace.write("own.yaml", "ann: {comment: Seen.}");
            workspace.write(DECISIONS, "ann: {main: bad}");
            let grade = format!("{GRADE}{flag}");
            workspace.run(&grade).exits(0);
            workspace.write(DECISIONS, "ann: {main: bad, confirmed: true}");
            assert_eq!(after(&workspace, &grade), "ann 2");

            let kept = if other.starts_with("main") { "" } else { "main: bad, " };
            let own =
                if file == DECISIONS { format!("{kept}confirmed: true, ") } else { "".into() };
            workspace.write(file, format!("ann: {{{own}{other}}}"));
            assert_eq!(after(&workspace, &grade), "ann 3", "{other} in {file}");
            assert_eq!(after(&workspace, &grade), "ann 3", "{other} in {file}");
            if file != DECISIONS {
                assert_eq!(after(&workspace, GRADE), "ann 2? outdated-decision mismatched");
            }
        }
    }
}

#[test]
fn confirmed_never_covers_a_judge_error() {
    let workspace =
        with_suite(&[("class/ann.py", "print('no answer')"), ("book.csv", "Name,Score\nann,\n")]);
    let without_python = || {
        let mut grade = workspace.command(&format!("{GRADE} --gradebook book.csv"));
        grade.env("PATH", workspace.path("no-tools")).output().unwrap().status.code()
    };
    workspace.write(DECISIONS, "ann: {confirmed: true}");
    assert_eq!((without_python(), state(&workspace)), (Some(2), "ann 0? judge-error".into()));
    assert!(!workspace.read("out/gradebook.csv").contains("ann,0"));
    workspace.write(DECISIONS, "ann: {score: 2}");
    assert_eq!((without_python(), state(&workspace)), (Some(0), "ann 2".into()));
}

#[test]
fn merged_shards_are_compared_with_the_results_that_they_replace() {
    let workspace = graded(TOO_LONG);
    workspace.write(DECISIONS, "ann: {score: 1}");
    workspace.write("class/ann.txt", RIGHT);
    workspace.run("grade cases class --shard 1/1 --out part").exits(0);
    let merge = "report part/results.json --out out";
    assert_eq!(after(&workspace, merge), "ann 3? outdated-decision");
    assert_eq!(after(&workspace, merge), "ann 3? outdated-decision");
}

#[test]
fn results_that_grading_would_change_are_not_final() {
    let only_bob = format!("{GRADE} --only bob");
    let changes = [
        ("class/ann.txt", RIGHT, &only_bob[..]),
        (TEXTBOOK, "start: 283164705\naccept: any\n", &only_bob),
        (DECISIONS, "ann: {take: last}", &only_bob),
        (DECISIONS, "ann: {take: last}", REPORT),
    ];
    for (file, text, command) in changes {
        let workspace = with_suite(&[("class/ann.txt", TOO_LONG), ("class/bob.txt", RIGHT)]);
        workspace.run(GRADE).exits(0);
        assert_eq!(after(&workspace, command), "ann 2.5");
        workspace.write(file, text);
        assert_eq!(after(&workspace, command), "ann 2.5? outdated-results", "{file}");
        assert_eq!(after(&workspace, REPORT), "ann 2.5? outdated-results", "{file}");
        assert!(!after(&workspace, GRADE).contains('?'), "{file}");
    }
}

#[test]
fn no_decision_makes_outdated_results_final() {
    for keys in ["confirmed: true", "score: 2.5"] {
        let workspace = with_suite(&[("class/ann.txt", TOO_LONG), ("class/bob.txt", RIGHT)]);
        workspace.write(DECISIONS, format!("ann: {{{keys}}}"));
        assert_eq!(after(&workspace, GRADE), "ann 2.5");
        workspace.write("class/ann.txt", RIGHT);
        assert_eq!(after(&workspace, &format!("{GRADE} --only bob")), "ann 2.5? outdated-results");
    }
}

#[test]
fn a_run_without_the_overrides_does_not_renew_their_ties() {
    let workspace = with_suite(&[("class/ann.txt", TOO_LONG), ("own.yaml", "ann: {score: 1}")]);
    let with_overrides = format!("{GRADE} --overrides own.yaml");
    assert_eq!(after(&workspace, &with_overrides), "ann 1");
    workspace.write("class/ann.txt", RIGHT);
    for command in [GRADE, REPORT, GRADE] {
        assert_eq!(after(&workspace, command), "ann 3");
    }
    assert_eq!(after(&workspace, &with_overrides), "ann 3? outdated-decision");
}

#[test]
fn ties_outlast_the_results_that_had_them() {
    let workspace = with_suite(&[("class/ann.txt", TOO_LONG), ("class/bob.txt", RIGHT)]);
    workspace.write(DECISIONS, "ann: {score: 1}");
    assert_eq!(after(&workspace, GRADE), "ann 1");
    workspace.write("class/ann.txt", RIGHT);
    assert_eq!(after(&workspace, &format!("{GRADE} --shard 2/2")), "bob 3");
    assert_eq!(after(&workspace, GRADE), "ann 3? outdated-decision");
    std::fs::remove_file(workspace.path("out/results.json")).unwrap();
    assert_eq!(after(&workspace, GRADE), "ann 3? outdated-decision");
}

#[test]
fn confirmed_does_not_cover_an_override_that_earns_less() {
    let workspace = with_suite(&[("class/bob/answers.txt", RIGHT)]);
    workspace.write_script("class/ann/good", SOLVER);
    workspace.run(GRADE).exits(0);
    workspace.write(DECISIONS, "ann: {confirmed: true, command: sh mistyped}");
    assert!(after(&workspace, GRADE).starts_with("ann 0? outdated-decision"));
}

#[test]
fn only_names_the_students_whom_it_leaves_ungraded() {
    let workspace = graded(RIGHT);
    workspace.write("class/bob.txt", RIGHT);
    workspace.run(&format!("{GRADE} --only ann")).exits(0).says("not graded yet: bob;");
}

#[test]
fn a_main_in_the_overrides_displaces_a_command_in_the_decisions() {
    let workspace =
        with_suite(&[(DECISIONS, "ann: {command: sh bad}"), ("own.yaml", "ann: {main: good}")]);
    workspace.write("class/bob/answers.txt", RIGHT);
    workspace.write_script("class/ann/good", SOLVER);
    workspace.write_script("class/ann/bad", REFUSES);
    assert_eq!(after(&workspace, &format!("{GRADE} --overrides own.yaml")), "ann 3");
}

/// Decides in `review`, and returns the request that undoes the decision.
fn decide(workspace: &Workspace, review: &Review, action: Value, expected: &str) -> Value {
    let undo = review.decide("ann", action).json()["undo"].take();
    review.wait_for_reports();
    assert_eq!(state(workspace), expected);
    undo
}

#[test]
fn review_brings_back_only_what_the_grader_reaffirms() {
    let workspace = graded(TOO_LONG);
    workspace.write(DECISIONS, "ann: {score: 1, comment: Seen., cases: {swapped: {points: 0}}}");
    workspace.write(SWAPPED, "start: 321804765\npoints: 4\n");
    let outdated = "ann 4.5? outdated-decision";
    assert_eq!(after(&workspace, GRADE), outdated);
    let review = Review::start(&workspace.path("out"));

    let points = json!({"kind": "points", "cases": ["hard/swapped"], "points": 3, "comment": ""});
    for (action, expected) in [
        (json!({"kind": "remove", "key": "comment"}), outdated),
        (points, "ann 3.5? outdated-decision"),
        (json!({"kind": "confirm"}), "ann 4.5"),
        (json!({"kind": "renew"}), "ann 1"),
    ] {
        let undo = decide(&workspace, &review, action, expected);
        assert_eq!(after(&workspace, GRADE), expected);
        review.post("decide", undo).json();
        review.wait_for_reports();
        assert_eq!(after(&workspace, GRADE), outdated);
    }
}

#[test]
fn a_decision_from_review_takes_its_ties_along_until_it_is_edited() {
    let workspace = graded(TOO_LONG);
    let review = Review::start(&workspace.path("out"));
    decide(&workspace, &review, json!({"kind": "score", "points": 1, "comment": ""}), "ann 1");
    drop(review);
    let decisions = workspace.read(DECISIONS);
    std::fs::remove_dir_all(workspace.path("out")).unwrap();
    workspace.write(DECISIONS, &decisions);
    workspace.write(SWAPPED, "start: 321804765\npoints: 4\n");
    assert_eq!(after(&workspace, GRADE), "ann 4.5? outdated-decision");

    workspace.write("class/ann.txt", RIGHT);
    assert_eq!(after(&workspace, GRADE), "ann 5? outdated-decision");
    workspace.write(DECISIONS, decisions.replace("score: 1", "score: 2"));
    assert_eq!(after(&workspace, GRADE), "ann 2");
}

#[test]
fn review_refuses_a_decision_about_results_that_have_changed_meanwhile() {
    let workspace = graded(TOO_LONG);
    let review = Review::start(&workspace.path("out"));
    let confirmation = review.change("ann", json!({"kind": "confirm"}));
    workspace.write(SWAPPED, "start: 321804765\npoints: 4\n");
    workspace.run(GRADE).exits(0);
    assert_eq!(review.post("decide", confirmation).status, 409);
}

#[test]
fn an_override_of_a_programs_input_does_not_change_how_typed_answers_are_read() {
    let boards =
        ["283 164 7q5", "283 1q4 765", "2q3 184 765", "q23 184 765", "123 q84 765", "123 8q4 765"];
    let rows = boards.join("  ").replace(' ', "\n").replace("", " ");
    let workspace = graded(&format!("# textbook\n{rows}\n# swapped\nno answer\n"));
    let without_override = state(&workspace);
    workspace.write(DECISIONS, "ann: {input: {blank: q}}");
    assert_eq!(after(&workspace, GRADE), without_override);
    workspace.write(TEXTBOOK, "start: 283164705\ninput: {blank: q}\n");
    assert_eq!(after(&workspace, GRADE), "ann 3");
}
