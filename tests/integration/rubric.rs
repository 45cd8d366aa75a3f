//! The marks that a person gives, and how reports show them beside the lab's parts.

use serde_json::{Value, json};

use crate::support::class::{RIGHT, scores, students, with_suite};
use crate::support::review::Review;
use crate::support::{Ran, Workspace, column};

const RUBRIC: &str = "rubric: {report: {points: 5, description: Explains the table}, style: 2}";

fn set_keys(workspace: &Workspace, keys: &str) {
    workspace.write("cases/suite.yaml", format!("goal: 123804765\n{keys}\n"));
}

/// A graded class of one, whose answers earn 3 of the 10 points.
fn graded() -> Workspace {
    let workspace = with_suite(&[("class/ann.txt", RIGHT)]);
    set_keys(&workspace, RUBRIC);
    grade(&workspace);
    workspace
}

fn grade(workspace: &Workspace) -> Ran {
    workspace.run("grade cases class --out out").exits(0)
}

fn decide(workspace: &Workspace, entry: &str) -> Ran {
    workspace.write("out/decisions.yaml", format!("ann: {entry}\n"));
    workspace.run("report out/results.json --out out")
}

fn kinds(workspace: &Workspace) -> Vec<String> {
    column(students(workspace)[0]["questions"].as_array().unwrap(), "kind")
}

#[test]
fn marks_count_in_the_maximum_and_need_no_case_files() {
    let workspace = graded();
    assert_eq!(students(&workspace)[0]["max_score"], 10.0);
    assert_eq!(kinds(&workspace), ["rubric", "rubric"]);
    std::fs::remove_dir_all(workspace.path("cases")).unwrap();

    decide(&workspace, "{confirmed: true, marks: {Style: 1.5}}").exits(0);
    assert_eq!(scores(&workspace), ["ann 4.5?"]);
    decide(&workspace, "{score: 8}").exits(0);
    assert_eq!(scores(&workspace), ["ann 8"]);
    let marks = "{marks: {style: 1.5, report: {points: 4, comment: =No <table>}}, adjust: -1}";
    decide(&workspace, marks).exits(0).says("7.5 of 10");
    let page = workspace.read("out/feedback/ann.html");
    for text in ["Explains the table", "4 of 5", "=No &lt;table&gt;", "1.5 of 2"] {
        assert!(page.contains(text), "{text}");
    }
    let grades = workspace.read("out/grades.csv");
    assert!(grades.contains("report (of 5),report comment,style (of 2),style comment,by_hand"));
    assert!(grades.ends_with(",1,2,4,'=No <table>,1.5,,-1,3\r\n"), "{grades}");
}

#[test]
fn slips_in_a_rubric_or_a_mark_are_named() {
    let workspace = graded();
    decide(&workspace, "{marks: {reprot: 4}}").exits(2).says("only `report`, `style`");
    decide(&workspace, "{marks: {report: -1}}").exits(2).says("not a number of points");
    decide(&workspace, "{marks: {report: {comment: Good}}}").exits(2).says("`points` is missing");
    decide(&workspace, "{days_late: 1}").exits(2).says("the suite has no `late`");
    decide(&workspace, "{parts: {bfs: {main: a.py}}}").exits(2).says("no part `bfs`");
    decide(&workspace, "{marks: {report: 50}}").exits(0).says("50 of 5 points for report");
    for (keys, error) in [("{report: 0}", "more than 0"), ("[report]", "report: {points: 5}")] {
        set_keys(&workspace, &format!("rubric: {keys}"));
        workspace.run("run cases").exits(2).says(error);
    }
}

#[test]
fn a_mark_is_tied_to_the_work_and_to_what_its_item_is_worth() {
    let workspace = graded();
    decide(&workspace, "{marks: {report: 4, style: 2}}").exits(0);
    workspace.write("cases/easy/textbook.yaml", "start: 283164705\npoints: 2\n");
    grade(&workspace);
    assert_eq!(scores(&workspace), ["ann 10"]);

    set_keys(&workspace, "rubric: {report: 10, style: 2}");
    grade(&workspace).says("report was worth 5 and is now worth 10");
    assert_eq!(scores(&workspace), ["ann 6?"]);
    let review = Review::start(&workspace.path("out"));
    review.decide("ann", json!({"kind": "renew"})).json();
    review.wait_for_reports();
    assert_eq!(scores(&workspace), ["ann 10"]);
    drop(review);

    workspace.write("class/ann.txt", format!("{RIGHT}\n"));
    grade(&workspace);
    assert_eq!(kinds(&workspace), ["outdated-decision", "rubric", "rubric"]);
}

#[test]
fn marking_in_review_neither_breaks_nor_renews_another_tie() {
    let workspace = graded();
    decide(&workspace, "{confirmed: true}").exits(0);
    let mark = |item: &str, points: u8| {
        let review = Review::start(&workspace.path("out"));
        let action = json!({"kind": "mark", "item": item, "points": points, "comment": ""});
        let status = review.decide("ann", action).status;
        review.wait_for_reports();
        status == 200
    };
    assert!(!mark("report", 6) && !mark("essay", 1) && mark("report", 4));
    assert_eq!(kinds(&workspace), ["rubric"]);
    assert_eq!(students(&workspace)[0]["confirmed"], true);

    workspace.write("cases/easy/textbook.yaml", "start: 283164705\npoints: 2\n");
    grade(&workspace);
    assert!(mark("style", 2));
    assert_eq!(kinds(&workspace), ["outdated-decision"]);
    assert_eq!(scores(&workspace), ["ann 10?"]);
}

#[test]
fn an_unmarked_class_is_one_line_for_each_item_and_shards_keep_the_rubric() {
    let workspace = with_suite(&[]);
    set_keys(&workspace, RUBRIC);
    (0..40).for_each(|number| drop(workspace.write(&format!("class/s{number}.txt"), RIGHT)));
    workspace.run("grade cases class --shard 1/2 --out a").exits(0);
    workspace.run("grade cases class --shard 2/2 --out b").exits(0);
    let merge = "report a/results.json b/results.json --out out";
    let merged = workspace.run(merge).exits(0).says("report is not marked for 40 students");
    for report in [merged.stdout, workspace.read("out/index.html")] {
        assert_eq!(report.matches("not marked").count(), 2);
    }
    set_keys(&workspace, "rubric: {report: 6}");
    workspace.run("grade cases class --shard 2/2 --out b").exits(0);
    workspace.run(merge).exits(2).says("different runs");
}

/// Two parts of three cases, one of them hidden, and work that fails one case of `bfs`.
fn lab_with_parts() -> Workspace {
    let sheet = "# bfs/a\nUULDR\n# bfs/b\nULDR\n# bfs/secret\nL\n\
                 # astar/a\nUULDR\n# astar/b\nULDR\n# astar/secret\nLDR\n";
    let workspace = Workspace::with(&[
        ("cases/a.yaml", "start: 283164705\n"),
        ("cases/b.yaml", "start: 283104765\n"),
        ("cases/secret.yaml", "start: 203184765\nhidden: true\n"),
        ("class/Ann Lee_71_assignsubmission_file/a.txt", sheet),
    ]);
    set_keys(&workspace, "parts: {bfs: {total: 10}, astar: {total: 20}}\nrubric: {report: 5}");
    workspace
}

#[test]
fn every_report_has_a_score_for_each_part_and_no_long_fraction() {
    let workspace = lab_with_parts();
    workspace.write("o.yaml", "Ann Lee: {marks: {report: {points: 4, comment: Clear}}}");
    workspace.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Feedback comments\nParticipant 71,Ann Lee,,\n",
    );
    let flags = "--overrides o.yaml --gradebook sheet.csv --junit junit.xml";
    let graded = workspace.run(&format!("grade cases class --out out {flags}")).exits(0);
    workspace.write("terminal", graded.says("30.67 of 35").stdout);
    let page = |folder: &str| {
        let mut files = workspace.path(folder).read_dir().unwrap();
        files.next().unwrap().unwrap().path().display().to_string()
    };
    for (file, text) in [
        ("terminal", "bfs (of 10)"),
        ("out/index.html", "astar (of 20)"),
        (&page("out/feedback"), "6.67 of 10"),
        (&page("out/evidence"), "20 of 20"),
        ("out/grades.csv", ",6.67,20,4,Clear"),
        ("out/gradebook.csv", "30.67,bfs: 6.67 of 10 | astar: 20 of 20 | report: 4 of 5 (Clear)"),
        ("junit.xml", r#"<property name="bfs" value="6.67 of 10">"#),
    ] {
        let report = workspace.read(file).replace(r#"data-score="30.666667""#, "");
        assert!(report.contains(text), "{file} lacks {text}: {report}");
        assert!(!report.contains(".666") && !report.contains(".333"), "{file}");
    }
    assert!(!workspace.read(&page("out/feedback")).contains("secret"));

    workspace.write("o.yaml", "Ann Lee: {marks: {report: 5}, cases: {bfs/secret: {points: 3.33}}}");
    workspace.run("grade cases class --out out --overrides o.yaml").exits(0);
    assert_eq!(scores(&workspace), ["Ann Lee (71) 35"]);
}

#[test]
fn a_roster_gets_a_column_for_each_part_and_keeps_them_when_it_is_filled_again() {
    let workspace = lab_with_parts();
    workspace.write("roster.csv", "Name,Lab 1\nAnn Lee,\nBo Chen,\n");
    for mark in [4, 5] {
        workspace.write("o.yaml", format!("Ann Lee: {{marks: {{report: {mark}}}}}"));
        let flags = ["--overrides", "o.yaml", "--gradebook", "roster.csv", "--column", "Lab 1"];
        workspace
            .judge(&[&["grade", "cases", "class", "--out", "out"][..], &flags].concat())
            .exits(0);
        let heading = "Name,Lab 1,bfs in Lab 1,astar in Lab 1,report in Lab 1";
        let filled = format!("{heading}\nAnn Lee,{}.67,6.67,20,{mark}\nBo Chen,\n", 26 + mark);
        assert_eq!(workspace.read("out/gradebook.csv"), filled);
        workspace.write("roster.csv", filled);
    }
}

#[test]
fn without_a_person_only_the_parts_count() {
    let workspace = lab_with_parts();
    let work = "class/Ann Lee_71_assignsubmission_file";
    let checked = workspace.judge(&["check", "cases", work]).exits(1);
    checked.says("bfs: 6.67 of 10, astar: 20 of 20\n").says("26.67 of 30 points");

    workspace.judge(&["validate", "gradescope", "cases", work, "results.json"]).exits(0);
    let results = workspace.json("results.json");
    let output = results["output"].as_str().unwrap();
    assert!(output.contains("separately: report") && !output.contains("not final"), "{output}");
    let tests = results["tests"].as_array().unwrap().iter();
    let scored = tests.filter(|test| test["max_score"] != 0);
    let row = |test: &Value| json!([test["name"], test["score"], test["visibility"]]);
    assert_eq!(
        Value::from_iter(scored.map(row)),
        json!([["bfs", 6.67, "after_published"], ["astar", 20.0, "after_published"]])
    );
}
