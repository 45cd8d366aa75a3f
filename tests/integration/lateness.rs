//! What late work loses.

use crate::support::class::{RIGHT, TOO_LONG, scores, with_suite};
use crate::support::{Ran, Workspace};

const DUE: &str = "2027-03-01 23:59";

fn set_rule(workspace: &Workspace, rule: &str) {
    workspace.write("cases/suite.yaml", format!("goal: 123804765\nlate: {rule}\n"));
}

/// Each day costs a tenth of the 3 points.
fn grade(workspace: &Workspace, due: &str) -> Ran {
    set_rule(workspace, &format!("{{due: {due}, per_day: 10%}}"));
    workspace.run("grade cases class --out out").exits(0)
}

fn decide(workspace: &Workspace, decisions: &str) -> Ran {
    workspace.write("out/decisions.yaml", decisions);
    workspace.run("report out/results.json --out out")
}

#[test]
fn each_day_begun_by_the_graded_attempt_costs_a_share() {
    let workspace = with_suite(&[
        ("class/Lab_ann_attempt_2027-03-01-23-59-40_a.txt", RIGHT),
        ("class/Lab_bob_attempt_2027-03-01-10-00-00_a.txt", TOO_LONG),
        ("class/Lab_bob_attempt_2027-03-03-00-00-01_a.txt", RIGHT),
        ("class/Lab_cat_attempt_2027-04-01-09-00-00_a.txt", RIGHT),
    ]);
    grade(&workspace, DUE).says("2 days late costs 0.6");
    assert_eq!(scores(&workspace), ["ann 3", "bob 2.4", "cat 0"]);
    assert!(workspace.read("out/feedback/bob.html").contains("2 days late, which cost 0.6 points"));
    assert!(workspace.read("out/index.html").contains("2 days late costs 0.6"));
    let grades = workspace.read("out/grades.csv");
    assert!(
        grades.contains("days_late,late_cost")
            && grades.contains("bob,,2.4,3,no,yes,2,,,,1,2,2,0.6")
    );

    let decisions = "ann: {days_late: 1, score: 2}\nbob: {days_late: 0}\ncat: {adjust: 1}";
    decide(&workspace, decisions).exits(0).says("lateness waived");
    assert_eq!(scores(&workspace), ["ann 1.8", "bob 3", "cat 1"]);
    decide(&workspace, "ann: {days_late: 1.5}").exits(2).says("not a whole number of days");
}

#[test]
fn marks_lose_their_share_too_and_an_adjustment_does_not() {
    let workspace = with_suite(&[
        ("class/11-7 - Ann Lee - Mar 2, 2027 1205 AM - a.txt", RIGHT),
        ("class/12-7 - Bob Ray - Mar 1, 2027 1159 PM - a.txt", RIGHT),
        ("class/13-7 - Cat Fox - 02-03-2027 900 - a.txt", RIGHT),
    ]);
    set_rule(&workspace, "{due: 2027-03-01, per_day: 0.5}\nrubric: {report: 5}");
    workspace.run("grade cases class --out out").exits(0).says("`02-03-2027 900`, which cannot be");
    let marks = "11: {marks: {report: 5}, adjust: 1}\n12: {marks: {report: 5}}\n13: {score: 8}";
    decide(&workspace, marks).exits(0);
    assert_eq!(scores(&workspace), ["Ann Lee (11) 5", "Bob Ray (12) 8", "Cat Fox (13) 8?"]);
}

#[test]
fn a_late_mark_without_a_time_is_a_question_that_only_days_answer() {
    let workspace = with_suite(&[
        ("class/ann_LATE_101_5001_a.txt", RIGHT),
        ("class/bob_102_5002_a.txt", RIGHT),
    ]);
    workspace.run("grade cases class --out out").exits(0);
    assert_eq!(scores(&workspace), ["ann (101) 3", "bob (102) 3"]);
    grade(&workspace, DUE).says("marked late, and the download states no time");
    decide(&workspace, "ann: {confirmed: true}").exits(0);
    assert_eq!(scores(&workspace), ["ann (101) 3?", "bob (102) 3"]);
    decide(&workspace, "ann: {days_late: 3}").exits(0);
    assert_eq!(scores(&workspace), ["ann (101) 2.1", "bob (102) 3"]);
    decide(&workspace, "").exits(0);
    assert_eq!(scores(&workspace), ["ann (101) 3?", "bob (102) 3"]);
}

#[test]
fn a_time_with_a_zone_needs_a_deadline_with_one_unless_it_is_early_everywhere() {
    let list = "submission_1:\n  :submitters: [{':name': ann}]\n  :created_at: !ruby/object:Time {utc: '2027-02-27 10:00:00.5 Z'}\n\
                submission_2:\n  :submitters: [{':name': bob}]\n  :created_at: 2027-03-02 03:00:00.000000000 Z\n";
    let gradescope = with_suite(&[
        ("class/submission_metadata.yml", list),
        ("class/submission_1/a.txt", RIGHT),
        ("class/submission_2/a.txt", RIGHT),
    ]);
    let sakai = with_suite(&[
        ("class/Lab/ann(a)/timestamp.txt", "20270227100000123"),
        ("class/Lab/ann(a)/Submission attachment(s)/a.txt", RIGHT),
        ("class/Lab/bob(b)/timestamp.txt", "2027-03-02T03:00:00Z"),
        ("class/Lab/bob(b)/Submission attachment(s)/a.txt", RIGHT),
    ]);
    for workspace in [gradescope, sakai] {
        let points = || {
            Vec::from_iter(
                scores(&workspace).iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()),
            )
        };
        grade(&workspace, DUE).says("0 to 1 days late, since `due` names no zone");
        assert_eq!(points(), ["3", "3?"]);
        grade(&workspace, &format!("{DUE} America/Chicago"));
        assert_eq!(points(), ["3", "3"]);
        grade(&workspace, &format!("{DUE} +08:00"));
        assert_eq!(points(), ["3", "2.7"]);
    }
}

#[test]
fn a_files_own_date_makes_nobody_late_and_the_teacher_is_told() {
    let workspace = with_suite(&[("class/ann.txt", RIGHT)]);
    grade(&workspace, "2001-01-01").says("states no times, so nobody is late");
    assert_eq!(scores(&workspace), ["ann 3"]);
    for (rule, error) in [
        ("{due: 2027-03-01}", "`per_day` is missing"),
        ("{due: 2027-03-01, per_day: 10}", "such as 0.1 or 10%"),
        ("{due: 3/1/2027, per_day: 0.1}", "with the year first"),
    ] {
        set_rule(&workspace, rule);
        workspace.run("run cases").exits(2).says(error);
    }
}
