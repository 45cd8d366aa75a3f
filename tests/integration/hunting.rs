//! `judge hunt`.
#![cfg(unix)]

use crate::support::tools::lacks;
use crate::support::{GOAL, Ran, Workspace, column};
use serde_json::json;

const SOLVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers/solver.c");
const LAYERED_BFS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers/layered_bfs.py");
/// A hunt that finds a failure ends long before this, however busy the machine is.
const AMPLE: &str = "--budget=10m";
const SMALL: [&str; 2] = ["--flag=-DROWS=2", "--goal=1 2 3 / 4 5 0"];

#[track_caller]
fn assert_ends(ran: &Ran, code: i32, texts: &[&str]) {
    let said = format!("{}{}", ran.stdout, ran.stderr);
    assert!(
        ran.code == code && texts.iter().all(|text| said.contains(text)),
        "{}: {said}",
        ran.code
    );
}

#[test]
#[ignore = "slow"]
fn a_search_that_stops_at_200_states_is_caught_at_depth_8() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with(&[]);
    let ran = workspace.judge(&["hunt", LAYERED_BFS, "--goal", GOAL, "--save", "found", AMPLE]);
    let texts = ["a board of depth 8", "false-no-answer", "Every shallower board", "Saved as"];
    assert_ends(&ran, 1, &texts);
    let again = workspace.results(&["run", "found", LAYERED_BFS]);
    assert_eq!(column(&again, "verdict"), ["false-no-answer"]);
    assert_eq!(again[0]["optimal"], 8);
}

#[test]
#[ignore = "slow"]
fn a_trap_finds_a_rare_fault() {
    if lacks(&["cc"]) {
        return;
    }
    let ran =
        crate::support::judge(&["hunt", SOLVER, "--flag=-DCOUNTED=1", "--goal", GOAL, AMPLE], "");
    assert_ends(&ran, 1, &["suboptimal", "leads away from the goal"]);
}

#[test]
fn the_board_is_the_same_whatever_the_jobs() {
    if lacks(&["cc"]) {
        return;
    }
    let hunt = |jobs| {
        let ran = crate::support::judge(
            &["hunt", SOLVER, "--flag=-DALLOWED=1", AMPLE, "--jobs", jobs],
            "",
        );
        assert_ends(&ran, 1, &["illegal-move", "wraps round an edge"]);
        ran.stdout.lines().take(4).collect::<String>()
    };
    assert_eq!(hunt("1"), hunt("3"));
}

#[test]
fn all_boards_prove_a_solver_right_or_find_its_one_mistake() {
    if lacks(&["cc"]) {
        return;
    }
    let all = |more: &[&str]| {
        crate::support::judge(&[&["hunt", SOLVER, "--all"], &SMALL[..], more].concat(), "")
    };
    assert_ends(&all(&[]), 0, &["right on all 720 boards"]);
    let solvable = all(&["--flag=-DBEFORE=if(same(start,digits(450123)))abort()"]);
    assert_ends(&solvable, 1, &["start: 4 5 0 / 1 2 3", "crash"]);
    let unsolvable = all(&["--flag=-DBEFORE=if(same(start,digits(540123)))abort()"]);
    assert_ends(&unsolvable, 1, &["an unsolvable board", "start: 5 4 0 / 1 2 3"]);
    assert_ends(&all(&["--budget", "1ns"]), 2, &["not proven right"]);
}

#[test]
fn a_right_solver_lasts_the_budget() {
    if lacks(&["cc"]) {
        return;
    }
    let workspace = Workspace::with(&[]);
    let ran = workspace.judge(&["hunt", SOLVER, "--budget", "1s", "--save", "found"]);
    assert_ends(&ran, 0, &["No failure", "no proof"]);
    assert_eq!(workspace.path("found").read_dir().unwrap().count(), 0);
}

#[test]
fn input_comes_from_flags_or_a_suite_and_is_saved_with_the_case() {
    if lacks(&["cc"]) {
        return;
    }
    let keys = "goal: 1 2 3 / 4 5 0\ninput: {stdin: '', files: {in.txt: '{start} {goal}'}}";
    let workspace = Workspace::with(&[("cases/suite.yaml", keys)]);
    let source = std::fs::read_to_string(SOLVER).unwrap();
    workspace.write(
        "files.c",
        source.replace("alarm(10);", r#"alarm(10); freopen("in.txt", "r", stdin);"#),
    );
    let hunt =
        |more: &[&str]| workspace.judge(&[&["hunt", "files.c", SMALL[0], AMPLE], more].concat());
    assert_ends(&hunt(&[SMALL[1]]), 1, &["depth 0", "crash"]);
    assert_ends(&hunt(&["--suite", "cases/suite.yaml"]), 0, &["all 720 boards"]);

    let capped = "--flag=-DGIVES_UP=nodes[n].priority>9";
    let flags = [SMALL[1], r"--file=in.txt={start}\n{goal}", capped, "--save=found"];
    for _ in 0..2 {
        assert_ends(&hunt(&flags), 1, &["depth 10", "hunt-1-depth-10.yaml"]);
    }
    let verdicts = |more: &[&str]| {
        column(
            &workspace.results(&[&["run", "found", "files.c", SMALL[0]], more].concat()),
            "verdict",
        )
    };
    assert_eq!(verdicts(&[capped]), ["false-no-answer"]);
    assert_eq!(verdicts(&[]), ["accepted"]);
}

#[test]
fn a_hunt_that_finds_nothing_tells_how_deep_it_tried_every_board() {
    let workspace = Workspace::with(&[]);
    workspace.write_script("zero", "while read board; do echo 0; echo END; done");
    let flags = r"--answer heuristic --stdin {start_digits}\n --until END --budget 1s --json -";
    let ran = workspace.run(&format!("hunt zero --goal 01234567 --size 2x4 {flags}"));
    let found = ran.exits(0).json();
    assert_eq!(found["outcome"], "nothing-found");
    ran.says(&format!("right on the {} board", found["boards"]));
    ran.says(&format!("every board of up to {} move", found["all_to_depth"]));
}

#[test]
fn json_tells_what_was_found() {
    let workspace = Workspace::with(&[]);
    workspace.write_script("refuses", "echo no answer");
    let ran = workspace.run("hunt refuses --goal 1230 --json - --save found").exits(1).says("FAIL");
    let (found, counterexample) = (ran.json(), ran.json()["counterexample"].take());
    assert_eq!((&found["outcome"], &found["all_to_depth"]), (&json!("failed"), &json!(null)));
    assert_eq!(counterexample["case"]["start"], "1 2 / 3 0");
    assert_eq!(counterexample["result"]["verdict"], "false-no-answer");
    assert_eq!(counterexample["saved"], "found/hunt-1-depth-0.yaml");
}

#[test]
fn a_suite_gives_all_of_its_goals() {
    if lacks(&["cc"]) {
        return;
    }
    let goals = ["1230", "0123", "1023", "3210", "2103"];
    let cases = goals.map(|goal| format!("  - {{start: '{goal}', goal: '{goal}'}}\n")).concat();
    let workspace = Workspace::with(&[
        ("cases/suite.yaml", "goal: '1230'"),
        ("cases/all.yaml", &format!("cases:\n{cases}")),
    ]);
    let hunt = |more: &[&str]| {
        let flags = ["--flag=-DROWS=2", "--flag=-DCOLUMNS=2", "--suite=cases", "--json=-", AMPLE];
        workspace.judge(&[&["hunt", SOLVER], &flags[..], more].concat())
    };
    let right = hunt(&[]).exits(0).json();
    let told = ["outcome", "boards", "all_to_depth"].map(|field| right[field].clone());
    assert_eq!(told, [json!("proven"), json!(120), json!(6)]);
    assert_eq!(right["goals"].as_array().unwrap().len(), goals.len());
    let wrong = hunt(&["--flag=-DBEFORE=if(same(goal,digits(2103)))abort()"]).exits(1).json();
    assert_eq!(wrong["counterexample"]["case"]["goal"], "2 1 / 0 3");
}

#[test]
fn until_keeps_a_process_and_tells_of_boards_that_depend_on_earlier_ones() {
    let workspace = Workspace::with(&[]);
    // It passes as a heuristic of 0, but only for its first five boards.
    workspace.write_script(
        "tires",
        "for n in 1 2 3 4 5; do read board; echo 0; echo END; done; read b; exit 1",
    );
    let flags = r"--answer heuristic --stdin {start_digits}\n --until END --jobs 1";
    let ran = workspace.run(&format!("hunt tires --goal 1230 {flags} --json found.json"));
    assert_ends(&ran, 0, &["right on all 12 boards", "depends-on-earlier: 2 boards"]);
    assert_eq!(workspace.json("found.json")["depends_on_earlier"].as_array().unwrap().len(), 2);
}

#[test]
fn what_cannot_be_hunted_is_an_error() {
    if lacks(&["cc"]) {
        return;
    }
    let workspace =
        Workspace::with(&[("broken.c", "int main() { oops }"), ("bad/suite.yaml", "gaol: 1")]);
    for (arguments, error) in [
        (&[][..], "PROGRAM"),
        (&["absent.py"], "cannot read absent.py"),
        (&["broken.c"], "oops"),
        (&["--cmd", "./absent"], "cannot find the command"),
        (&["--cmd", ""], "--cmd is empty"),
        (&[SOLVER, "--all"], "needs one goal"),
        (&[SOLVER, "--all", "--size", "4x4"], "up to 9 cells"),
        (&[SOLVER, "--suite", "bad"], "suite.yaml:1"),
        (&[SOLVER, "--stdin", "{begin}"], "no placeholder"),
        (&[SOLVER, "--stdin", "{start_digits}", "--size", "4x4"], "as digits"),
        (&[SOLVER, "--until", "END", "--stdin", ""], "put {start} there"),
        (&[SOLVER, "--json", "broken.c/hunt.json"], "cannot write broken.c/hunt.json"),
        (&[SOLVER, "--save", "broken.c"], "cannot write in broken.c"),
    ] {
        assert_ends(&workspace.judge(&[&["hunt"], arguments].concat()), 2, &[error]);
    }
}
