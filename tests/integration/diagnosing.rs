//! Faulty solvers on a generated suite: each is exposed, and gets the name of its fault.
#![cfg(unix)]

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::support::tools::lacks;
use crate::support::{Workspace, column};
use serde_json::Value;

const SOLVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers");
/// Only for programs that do not end. The others get the suite's 10 s for their milliseconds.
const IMPATIENT: &[&str] = &["--time-limit", "400ms"];

/// The names and texts of a generated suite's files.
fn generate(flags: &[&str]) -> Vec<(String, String)> {
    let workspace = Workspace::with(&[]);
    assert_eq!(workspace.judge(&[&["gen", "cases"], flags].concat()).code, 0);
    let file = |entry: std::fs::DirEntry| {
        let name = format!("cases/{}", entry.file_name().display());
        (name, std::fs::read_to_string(entry.path()).unwrap())
    };
    workspace.path("cases").read_dir().unwrap().flatten().map(file).collect()
}

static EIGHT: LazyLock<Vec<(String, String)>> = LazyLock::new(|| generate(&[]));

fn submission(suite: &[(String, String)], arguments: &[&str]) -> Value {
    let workspace = Workspace::with(&[]);
    suite.iter().for_each(|(name, text)| drop(workspace.write(name, text)));
    let ran = workspace.judge(&[&["run", "cases", "--json", "-"], arguments].concat());
    assert!(ran.code < 2, "{ran:?}");
    ran.json()["submissions"][0].take()
}

/// The results of solver.c with these macros, set apart by semicolons.
fn solver(suite: &[(String, String)], macros: &str, flags: &[&str]) -> Value {
    let mut arguments = vec![format!("{SOLVERS}/solver.c")];
    arguments.extend(macros.split_terminator("; ").map(|it| format!("--flag=-D{it}")));
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    submission(suite, &[&arguments, flags].concat())
}

fn failures(submission: &Value) -> HashSet<String> {
    let results = submission["results"].as_array().unwrap();
    assert!(results.iter().all(|it| it["verdict"] != "build-failed"), "{}", results[0]);
    let failed = results.iter().filter(|result| result["verdict"] != "accepted");
    failed.map(|result| result["case"].as_str().unwrap().to_owned()).collect()
}

fn codes(submission: &Value) -> Vec<String> {
    column(submission["diagnoses"].as_array().unwrap(), "code")
}

/// The diagnoses have these codes, and each failure is under exactly one of them.
#[track_caller]
fn assert_explained(submission: &Value, expected: &[&str], what: &str) {
    let failures = failures(submission);
    assert!(!failures.is_empty(), "{what} is not exposed");
    assert_eq!(codes(submission), expected, "{what}: {}", submission["diagnoses"]);
    let diagnoses = submission["diagnoses"].as_array().unwrap().iter();
    let explained = diagnoses.flat_map(|diagnosis| diagnosis["cases"].as_array().unwrap());
    let explained: Vec<String> = explained.map(|id| id.as_str().unwrap().to_owned()).collect();
    assert_eq!(explained.len(), failures.len(), "{what}");
    assert_eq!(HashSet::from_iter(explained), failures, "{what}");
}

#[track_caller]
fn assert_each(variants: &[&str], flags: &[&str], expected: &[&str]) {
    if lacks(&["cc"]) {
        return;
    }
    for macros in variants {
        assert_explained(&solver(&EIGHT, macros, flags), expected, macros);
    }
}

#[test]
#[ignore = "slow"]
fn right_solvers_pass_and_get_no_diagnosis() {
    if lacks(&["cc", "python3"]) {
        return;
    }
    let a_star = solver(&EIGHT, "", &[]);
    let bfs_without_parity = solver(&EIGHT, "PRIORITY=g; SOLVABLE=1", &[]);
    let ida_star = submission(&EIGHT, &[&format!("{SOLVERS}/ida_star.py")]);
    for right in [a_star, bfs_without_parity, ida_star] {
        assert_eq!((failures(&right), codes(&right)), Default::default());
    }
}

#[test]
fn overestimates() {
    let variants = [
        "COUNTED=1",
        "COUNTED=1; TIE=g",
        "FIRST_WAY_KEPT; TIE=h",
        "DISTANCE=abs(at-home)",
        "PRIORITY=g+1.25*h",
        "PRIORITY=g+5*h",
    ];
    assert_each(&variants, &[], &["overestimates"]);
}

#[test]
fn not_shortest_search() {
    assert_each(&["PRIORITY=h", "PRIORITY=h; DISTANCE=at!=home"], &[], &["not-shortest-search"]);
}

#[test]
fn gives_up() {
    let variants = ["PRIORITY=g; GIVES_UP=n>200", "GIVES_UP=count>1000", "GIVES_UP=g+1>25"];
    assert_each(&variants, &[], &["gives-up"]);
}

#[test]
fn ignores_input() {
    let variants = [
        "BEFORE=start=digits(283164705),goal=digits(123804765)",
        "BEFORE=return show(start),show(goal),0",
        "BEFORE=return puts(\"up, up, left, down, right\")<0",
    ];
    assert_each(&variants, &[], &["ignores-input"]);
}

#[test]
fn fixed_goal() {
    let variants = ["BEFORE=goal=digits(123456780)", "BEFORE=goal=digits(123804765)"];
    assert_each(&variants, &[], &["fixed-goal"]);
}

#[test]
fn wrong_parity() {
    let variants = [
        "SOLVABLE=inversions(start)%2==0",
        "SOLVABLE=(inversions(start)+blank(start)+inversions(goal)+blank(goal))%2==0",
    ];
    assert_each(&variants, &[], &["wrong-parity"]);
}

#[test]
fn row_wrap() {
    let variants = ["ALLOWED=1", "ALLOWED=to!=from-1||from%3"];
    assert_each(&variants, &[], &["row-wrap"]);
}

#[test]
fn prints_search_order() {
    assert_each(&["SHOWS_CLOSED"], &[], &["prints-search-order"]);
}

#[test]
fn start_is_goal() {
    let variants = ["BEFORE=if(same(start,goal))abort()", "BEFORE=if(same(start,goal))return 0"];
    assert_each(&variants, &[], &["start-is-goal"]);
}

#[test]
#[ignore = "slow"]
fn never_exits() {
    assert_each(&["AFTER=spin()"], IMPATIENT, &["never-exits"]);
    assert_each(&["AFTER=puts(\"no answer\")"], &["--filter", "ladder"], &["never-exits"]);
}

#[test]
#[ignore = "slow"]
fn no_parity_check() {
    let flags = [IMPATIENT, &["--filter", "unsolvable", "--filter", "first-moves"]].concat();
    assert_each(&["SOLVABLE=1; SEARCHES_ON"], &flags, &["no-parity-check"]);
}

#[test]
#[ignore = "slow"]
fn too_slow() {
    let flags = [IMPATIENT, &["--filter", "ladder"]].concat();
    assert_each(&["PRIORITY=g; SEEN_IN_A_LIST"], &flags, &["too-slow"]);
}

#[test]
fn two_faults_get_two_diagnoses() {
    assert_each(&["PRIORITY=g+2*h; ALLOWED=1"], &[], &["row-wrap", "overestimates"]);
    let macros = "SOLVABLE=inversions(start)%2==0; GIVES_UP=count>300";
    assert_each(&[macros], &[], &["wrong-parity", "gives-up"]);
    let macros = "BEFORE=goal=digits(123456780); PRIORITY=g; GIVES_UP=count>200";
    assert_each(&[macros], &[], &["fixed-goal", "gives-up"]);
}

#[test]
#[ignore = "slow"]
fn a_fault_without_a_code_is_exposed_and_not_misnamed() {
    if lacks(&["cc"]) {
        return;
    }
    let straight = "ALLOWED=(to/3==from/3||to%3==from%3)&&";
    for rest in ["to>0", "to!=8", "!(from==7&&to==6)", "!(g==0&&way==1)"] {
        let submission = solver(&EIGHT, &format!("{straight}{rest}"), &[]);
        assert!(!failures(&submission).is_empty(), "{rest} is not exposed");
        assert_eq!(codes(&submission), [""; 0], "{rest}");
    }
}

#[test]
fn a_message_gives_its_evidence_and_too_little_gives_none() {
    if lacks(&["cc"]) {
        return;
    }
    let capped = |filter| solver(&EIGHT, "GIVES_UP=nodes[n].priority>12", &["--filter", filter]);
    let ladder = capped("ladder");
    let evidence =
        "right on all 12 boards of depth 1 to 12, `no answer` on all 18 boards from depth 13";
    assert!(ladder["diagnoses"][0]["message"].as_str().unwrap().contains(evidence), "{ladder}");
    assert_eq!(ladder["diagnoses"][0]["cases"][0], "ladder/depth-13");

    let only_deep = capped("ladder/depth-2?");
    assert_eq!((failures(&only_deep).len(), codes(&only_deep)), (10, Vec::new()));
}

#[test]
fn a_diagnosis_is_in_the_labs_locale() {
    if lacks(&["cc"]) {
        return;
    }
    let mut suite = EIGHT.clone();
    let settings = suite.iter_mut().find(|(name, _)| name == "cases/suite.yaml").unwrap();
    settings.1.push_str("locale: zh\n");
    let capped = solver(&suite, "GIVES_UP=nodes[n].priority>12", &["--filter", "ladder"]);
    let message = "搜索可能在节点数或深度达到上限时就放弃了：最短步数为 1 到 12 时，\
                   全部 12 个棋盘答对了；从 13 步起，全部 18 个棋盘被判为无解。";
    assert_eq!(capped["diagnoses"][0]["message"], message);
    assert!(capped["diagnoses"][0]["advice"].as_str().unwrap().starts_with("请检查"));
}

#[test]
#[ignore = "slow"]
fn the_fifteen_puzzle_is_diagnosed_too() {
    if lacks(&["cc"]) {
        return;
    }
    let fifteen = generate(&["--size", "4x4", "--count", "60"]);
    let run = |macros| solver(&fifteen, &format!("ROWS=4; COLUMNS=4; {macros}"), &[]);
    assert_eq!(failures(&run("TIE=h")), HashSet::new());
    for (macros, code) in [
        ("SOLVABLE=inversions(start)%2==inversions(goal)%2; GIVES_UP=count>200000", "wrong-parity"),
        ("COUNTED=1", "overestimates"),
        ("ALLOWED=1", "row-wrap"),
    ] {
        assert_explained(&run(macros), &[code], macros);
    }
}

#[test]
fn a_detour_on_paper_is_not_put_down_to_a_heuristic() {
    let check = ["check", "cases/homework", "examples/class/s06-typed.txt", "--json", "-"];
    let results = crate::support::judge(&check, "").json();
    assert_eq!(results["submissions"][0]["results"][2]["verdict"], "suboptimal");
    assert_eq!(results["submissions"][0]["diagnoses"], serde_json::json!([]));
}
