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
    assert!(keeps(&workspace.run("report stored.json --json -").json(), &stored()));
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
fn a_later_format_is_refused_by_name() {
    let workspace = Workspace::with(&[("r.json", r#"{"format": 2}"#)]);
    workspace.run("report r.json").exits(2).says("use a newer judge");
}
