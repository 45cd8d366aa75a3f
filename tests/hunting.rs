//! `judge hunt`.
#![cfg(unix)]

mod desk;
mod tools;

use desk::{Desk, GOAL, Ran, column};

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
fn a_search_that_stops_at_200_states_is_caught_at_depth_8() {
    if tools::lacks(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[]);
    let ran = desk.judge(&["hunt", LAYERED_BFS, "--goal", GOAL, "--save", "found", AMPLE]);
    let texts = ["a board of depth 8", "false-no-answer", "Every shallower board", "Saved as"];
    assert_ends(&ran, 1, &texts);
    let again = desk.results(&["run", "found", LAYERED_BFS]);
    assert_eq!(column(&again, "verdict"), ["false-no-answer"]);
    assert_eq!(again[0]["optimal"], 8);
}

#[test]
fn a_trap_finds_a_rare_fault() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let ran = desk::judge(&["hunt", SOLVER, "--flag=-DCOUNTED=1", "--goal", GOAL, AMPLE], "");
    assert_ends(&ran, 1, &["suboptimal", "leads away from the goal"]);
}

#[test]
fn the_board_is_the_same_whatever_the_jobs() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let hunt = |jobs| {
        let ran = desk::judge(&["hunt", SOLVER, "--flag=-DALLOWED=1", AMPLE, "--jobs", jobs], "");
        assert_ends(&ran, 1, &["illegal-move", "wraps round an edge"]);
        ran.stdout.lines().take(4).collect::<String>()
    };
    assert_eq!(hunt("1"), hunt("3"));
}

#[test]
fn all_boards_prove_a_solver_right_or_find_its_one_mistake() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let all =
        |more: &[&str]| desk::judge(&[&["hunt", SOLVER, "--all"], &SMALL[..], more].concat(), "");
    assert_ends(&all(&[]), 0, &["right on all 720 boards"]);
    let solvable = all(&["--flag=-DBEFORE=if(same(start,digits(450123)))abort()"]);
    assert_ends(&solvable, 1, &["start: 4 5 0 / 1 2 3", "crash"]);
    let unsolvable = all(&["--flag=-DBEFORE=if(same(start,digits(540123)))abort()"]);
    assert_ends(&unsolvable, 1, &["an unsolvable board", "start: 5 4 0 / 1 2 3"]);
    assert_ends(&all(&["--budget", "1ns"]), 2, &["not proven right"]);
}

#[test]
fn a_right_solver_lasts_the_budget() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let desk = Desk::with(&[]);
    let ran = desk.judge(&["hunt", SOLVER, "--budget", "1s", "--save", "found"]);
    assert_ends(&ran, 0, &["No failure", "no proof"]);
    assert_eq!(desk.path("found").read_dir().unwrap().count(), 0);
}

#[test]
fn input_comes_from_flags_or_a_suite_and_is_saved_with_the_case() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let keys = "goal: 1 2 3 / 4 5 0\ninput: {stdin: '', files: {in.txt: '{start} {goal}'}}";
    let desk = Desk::with(&[("cases/suite.yaml", keys)]);
    let source = std::fs::read_to_string(SOLVER).unwrap();
    desk.write(
        "files.c",
        source.replace("alarm(10);", r#"alarm(10); freopen("in.txt", "r", stdin);"#),
    );
    let hunt = |more: &[&str]| desk.judge(&[&["hunt", "files.c", SMALL[0], AMPLE], more].concat());
    assert_ends(&hunt(&[SMALL[1]]), 1, &["depth 0", "crash"]);
    assert_ends(&hunt(&["--suite", "cases/suite.yaml"]), 0, &["all 720 boards"]);

    let capped = "--flag=-DGIVES_UP=nodes[n].priority>9";
    let flags = [SMALL[1], r"--file=in.txt={start}\n{goal}", capped, "--save=found"];
    for _ in 0..2 {
        assert_ends(&hunt(&flags), 1, &["depth 10", "hunt-1-depth-10.yaml"]);
    }
    let verdicts = |more: &[&str]| {
        column(&desk.results(&[&["run", "found", "files.c", SMALL[0]], more].concat()), "verdict")
    };
    assert_eq!(verdicts(&[capped]), ["false-no-answer"]);
    assert_eq!(verdicts(&[]), ["accepted"]);
}

#[test]
fn what_cannot_be_hunted_is_an_error() {
    if tools::lacks(&["cc"]) {
        return;
    }
    let desk = Desk::with(&[("broken.c", "int main() { oops }"), ("bad/suite.yaml", "gaol: 1")]);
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
        (&[SOLVER, "--save", "broken.c"], "cannot write in broken.c"),
    ] {
        assert_ends(&desk.judge(&[&["hunt"], arguments].concat()), 2, &[error]);
    }
}
