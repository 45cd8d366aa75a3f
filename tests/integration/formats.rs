//! What users stored with format 1 opens whole.

use crate::support::{Workspace, column, judge};
use serde_json::Value;

const STORED: &str = "tests/format-1/results.json";

/// Whether `now` holds all that `stored` does. It may have more fields.
fn keeps(now: &Value, stored: &Value) -> bool {
    match (now, stored) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, it)| keeps(&now[name], it)),
        (Value::Array(now), Value::Array(stored)) => {
            now.len() == stored.len() && now.iter().zip(stored).all(|(a, b)| keeps(a, b))
        }
        _ => now == stored,
    }
}

fn stored() -> Value {
    serde_json::from_str(&std::fs::read_to_string(STORED).unwrap()).unwrap()
}

#[test]
fn stored_results_give_every_report_and_lose_nothing() {
    let workspace = Workspace::with(&[("stored.json", &stored().to_string())]);
    workspace.run("report stored.json --out out --junit j.xml --baseline stored.json").exits(0);
    assert!(workspace.read("out/grades.csv").contains("\r\ntyped,,4,6,"));
    assert!(workspace.read("out/feedback/typed.html").contains("step 2 leads away"));
    assert!(workspace.read("j.xml").contains("illegal-move"));

    // The obstacle is now one of the concerns.
    let mut expected = stored();
    let scan = expected["submissions"][1].as_object_mut().unwrap();
    let obstacle = scan.remove("obstacle").unwrap();
    scan.insert("concerns".into(), serde_json::json!([{"message": obstacle}]));
    assert!(keeps(&workspace.run("report stored.json --json -").json(), &expected));
}

#[test]
#[cfg(unix)]
fn stored_cases_and_overrides_give_the_same_grades() {
    let workspace = Workspace::with(&[]);
    let out = workspace.path("out").display().to_string();
    let [cases, class, overrides] =
        ["cases.yaml", "class", "overrides.yaml"].map(|name| format!("tests/format-1/{name}"));
    judge(&["grade", &cases, &class, "--overrides", &overrides, "--out", &out], "").exits(0);
    let (now, stored) = (workspace.json("out/results.json"), stored());
    assert!(keeps(&now["cases"], &stored["cases"]));
    let grades = |results: &Value| {
        let verdicts = |it: &Value| column(it["results"].as_array().unwrap(), "verdict");
        let students = results["submissions"].as_array().unwrap().iter();
        students.map(|it| (it["score"].clone(), verdicts(it))).collect::<Vec<_>>()
    };
    assert_eq!(grades(&now), grades(&stored));
}

#[test]
fn writing_the_reports_again_keeps_the_question_of_a_student_with_a_comment() {
    let workspace = Workspace::with(&[]);
    let mut results = stored();
    let typed = &mut results["submissions"][2];
    (typed["comment"], typed["incomplete"]) = ("See me.".into(), true.into());
    typed["needs_person"] = serde_json::json!(["a page may be missing"]);
    workspace.write("stored.json", results.to_string());
    for source in ["stored.json", "out/results.json"] {
        workspace.run(&format!("report {source} --out out")).exits(0);
        assert!(workspace.read("out/grades.csv").contains("a page may be missing"), "{source}");
    }
}

#[test]
fn a_later_format_is_refused_by_name() {
    let workspace = Workspace::with(&[("r.json", r#"{"format": 2}"#)]);
    workspace.run("report r.json").exits(2).says("use a newer judge");
}

/// A copy of the class and the grading folder with decisions, and the command that graded them.
#[cfg(unix)]
fn stored_grading_folder() -> (Workspace, &'static str) {
    let workspace = Workspace::with(&[]);
    let stored = std::fs::canonicalize("tests/format-1-decisions").unwrap();
    workspace.shell(&format!("cp -R '{}/.' .", stored.display())).exits(0);
    let commands = "graded/.tile-judge/commands.json";
    let directory = serde_json::json!(workspace.path("")).to_string();
    workspace.write(commands, workspace.read(commands).replace("\".\"", &directory));
    (workspace, "grade cases.yaml class --out graded --overrides overrides.yaml --no-adapt")
}

#[cfg(unix)]
fn grades(workspace: &Workspace) -> [Vec<String>; 2] {
    let results = workspace.json("graded/results.json");
    ["score", "incomplete"].map(|field| column(results["submissions"].as_array().unwrap(), field))
}

#[test]
#[cfg(unix)]
fn a_stored_grading_folder_keeps_its_decisions() {
    for is_graded in [true, false] {
        let (workspace, grade) = stored_grading_folder();
        let (stored, decisions) = (grades(&workspace), workspace.read("graded/decisions.yaml"));
        assert_eq!(
            stored,
            [["3.0", "3.0", "4.0", "2.0", "4.0"], ["false", "false", "true", "true", "false"]]
        );
        let command = if is_graded { grade } else { "report graded/results.json --out graded" };
        for command in [command, grade] {
            workspace.run(command).exits(0);
            assert_eq!(grades(&workspace), stored);
        }
        assert_eq!(workspace.read("graded/decisions.yaml"), decisions);
        assert!(workspace.read("graded/feedback/typed.html").contains("A right start."));
    }
}

#[test]
#[cfg(unix)]
fn stored_decisions_take_their_ties_from_the_stored_results() {
    let (workspace, grade) = stored_grading_folder();
    workspace.write("class/paper.txt", "# two\nR D\n");
    workspace.write("cases.yaml", workspace.read("cases.yaml").replace("0.5", "0.25"));
    workspace.run(grade).exits(0).says("earned 3 of 4 and now earn 2.5 of 4");
    assert_eq!(
        grades(&workspace),
        [["1.0", "2.5", "4.0", "2.0", "4.0"], ["true", "true", "true", "true", "false"]]
    );
}

#[test]
#[cfg(unix)]
fn results_that_another_build_made_are_not_kept_as_final() {
    let (workspace, grade) = stored_grading_folder();
    workspace.write("graded/decisions.yaml", "");
    workspace.run(&format!("{grade} --only paper")).exits(0);
    let resubmitted = &workspace.json("graded/results.json")["submissions"][2];
    assert_eq!(resubmitted["questions"][0]["kind"], "outdated-results");
}

#[test]
#[cfg(unix)]
fn review_goes_on_from_a_stored_grading_folder() {
    use serde_json::json;
    let (workspace, _) = stored_grading_folder();
    let review = crate::support::review::Review::start(&workspace.path("graded"));
    review.decide("resubmitted", json!({"kind": "renew"})).json();
    review.decide("program", json!({"kind": "set-keys", "yaml": "main: draft"})).json();
    review.wait_for_reports();
    assert_eq!(
        grades(&workspace),
        [["3.0", "1.0", "1.0", "2.0", "4.0"], ["false", "true", "false", "true", "false"]]
    );
}

/// Stored results name an entry by this digest. Another digest would pass for an edit, and so bring
/// back a decision that was set aside.
#[test]
#[cfg(unix)]
fn the_revision_of_an_entry_is_the_same_in_every_version() {
    let (workspace, grade) = stored_grading_folder();
    workspace.run(grade).exits(0);
    let entry = &workspace.json("graded/results.json")["submissions"][3]["graded_with"];
    assert_eq!(entry["decisions_entry"]["revision"], "8751edee685476acdd776b59e094660f");
}

/// The job is that of the stored command line, as `grade` now keeps it.
#[test]
#[cfg(unix)]
fn review_runs_work_by_a_stored_job() {
    use serde_json::json;
    let (workspace, _) = stored_grading_folder();
    std::fs::remove_file(workspace.path("graded/.tile-judge/commands.json")).unwrap();
    let job = json!({
        "cases": "cases.yaml", "submissions": "class", "out": "graded",
        "overrides": "overrides.yaml", "gradebook": null, "only": [], "fresh": false,
        "layout": "plain", "name_encoding": "UTF-8", "adapt": "never",
        "choice": {
            "filter": [], "shard": null, "options": {"jobs": 1, "explain": false},
            "keys": {"strict": false, "time_limit": {"secs": 2, "nanos": 0}},
        },
        "confinement": {
            "required": false, "disabled": false, "allow_read": [], "allow_write": [],
            "reuses_processes": false,
        },
    });
    let stored = json!({"directory": workspace.path(""), "job": job});
    workspace.write("graded/.tile-judge/job.json", stored.to_string());
    let review = crate::support::review::Review::start(&workspace.path("graded"));
    assert_eq!(review.post("try/program", json!({"yaml": "main: draft"})).json()["score"], 1.0);
}
