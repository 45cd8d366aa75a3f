//! `uncaught_faults`, and `judge gen --add-traps`.

use crate::support::{Ran, TEXTBOOK, Workspace, column, judge};

const EASY: &str = "cases:\n  - {start: 283164705}\n  - {start: 023184765}\n";
const SNAIL: &str = "goal: snail\n";

fn suite(keys: &str, boards: &str) -> Workspace {
    Workspace::with(&[("my cases/suite.yaml", keys), ("my cases/easy.yaml", boards)])
}

fn check(workspace: &Workspace) -> Ran {
    workspace.judge(&["run", "my cases", "--json", "-"]).exits(0)
}

fn names(ran: &Ran) -> Vec<String> {
    column(ran.json()["uncaught_faults"].as_array().unwrap(), "name")
}

#[test]
fn the_homework_is_weak_and_the_eight_suite_is_not() {
    let homework = judge(&["run", "cases/homework", "--json", "-"], "").exits(0);
    assert!(names(&homework).contains(&"blank-counted".into()));
    homework.says("counts the blank in its Manhattan distance");
    let eight = judge(&["run", "cases/eight", "--json", "-"], "").exits(0);
    assert!(names(&eight).is_empty() && !eight.stderr.contains("weak"), "{}", eight.stderr);
}

#[test]
#[cfg(unix)]
fn the_printed_command_closes_every_gap_and_changes_no_file() {
    let parts = "parts: {astar: {total: 5, filter: easy}, yes-or-no: {answer: solvable}}";
    for (keys, boards, fault) in [
        (format!("{SNAIL}{parts}"), EASY, "always-solvable"),
        (format!("{SNAIL}max_depth: 10"), EASY, "depth-ignored"),
        (String::new(), &*format!("{SNAIL}move_cost: tile\n{EASY}"), "costs-ignored"),
        ("goal: ordered\nanswer: length".into(), "start: 1 2 3 / 4 0 5", "flat-distance"),
    ] {
        let workspace = suite(&keys, boards);
        let before = check(&workspace);
        assert!(names(&before).contains(&fault.into()), "{keys}: {}", before.stderr);
        let command = before.stderr.split("missing traps: ").nth(1).unwrap().lines().next();
        workspace.shell(command.unwrap()).exits(0).says("Wrote");
        assert_eq!(names(&check(&workspace)), [""; 0], "{keys}");
        assert_eq!(workspace.read("my cases/suite.yaml"), keys);
        assert_eq!(workspace.read("my cases/easy.yaml"), boards);
        workspace.shell(command.unwrap()).exits(0).says("nothing was added");
    }
}

#[test]
fn a_trap_counts_only_in_the_parts_that_run_it() {
    let parts = "parts: {bfs: {}, ucs: {}, astar: {filter: 'easy/near-*'}}";
    let boards = "cases:\n  - {name: near-1, start: 283164705}\n  - {start: 023184765}\n";
    let workspace = suite(&format!("{SNAIL}{parts}"), boards);
    let parts_passed = || {
        let faults = check(&workspace).json()["uncaught_faults"].take();
        let fault = faults.as_array().unwrap().iter().find(|it| it["name"] == "first-way-kept");
        fault.unwrap()["parts"].to_string()
    };
    assert_eq!(parts_passed(), r#"["bfs","ucs","astar"]"#);
    workspace.write("my cases/trap.yaml", "start: 1 0 6 / 8 3 5 / 7 4 2");
    assert_eq!(parts_passed(), r#"["astar"]"#);
    check(&workspace).says("(first-way-kept) in the part astar");

    let added = workspace.judge(&["gen", "my cases", "--add-traps"]).exits(0);
    assert_eq!(added.stdout.matches("Wrote").count(), 1, "{}", added.stdout);
    let after = check(&workspace);
    assert_eq!(names(&after), [""; 0]);
    let ids = column(after.json()["cases"].as_array().unwrap(), "id");
    assert!(ids.contains(&"astar/easy/near-1/traps-1/1-blank-counted".into()), "{ids:?}");
}

#[test]
fn what_a_suite_allows_on_purpose_or_cannot_be_tried_on_is_not_named() {
    let named = |keys: &str| names(&check(&suite(&format!("{SNAIL}{keys}"), EASY)));
    assert!(named("").contains(&"weight".into()));
    for keys in ["accept: any", "accept: 1.5", "credit: {suboptimal: 1}"] {
        assert_eq!(named(keys), ["wrap-left", "wrap-right"], "{keys}");
    }
    assert_eq!(named("answer: solvable"), ["always-solvable"]);
    let counts = "stats: {expanded: 'expanded (\\d+)'}";
    for keys in ["points: 0", &format!("search: bfs\n{counts}")] {
        assert_eq!(named(keys), [""; 0], "{keys}");
    }
    let trace = format!("{EASY}  - {{start: 283104765, answer: trace, search: bfs}}");
    assert_eq!(names(&check(&suite(SNAIL, &trace))), [""; 0]);
    // Another part's program may well be right.
    let parts = "parts: {bfs: {search: bfs}, astar: {search: {heuristic: manhattan}}}";
    let in_astar = named(&format!("{counts}\n{parts}"));
    assert!(in_astar.contains(&"first-way-kept".into()), "{in_astar:?}");
    assert!(!in_astar.iter().any(|name| name.contains("misplaced")), "{in_astar:?}");
    // No 2x2 board shows a wrapping move, so no trap could help.
    assert_eq!(names(&check(&suite("goal: ordered", "start: 1 2 0 3\naccept: any"))), [""; 0]);
}

#[test]
fn a_trap_without_points_catches_nothing() {
    let trap = |points| format!("{EASY}  - {{start: 1 0 6 / 8 3 5 / 7 4 2, points: {points}}}");
    let is_named =
        |points| names(&check(&suite(SNAIL, &trap(points)))).contains(&"first-way-kept".into());
    assert_eq!([is_named(0), is_named(1)], [true, false]);
}

#[test]
fn grade_says_so_once_and_only_to_the_teacher() {
    let workspace = Workspace::with(&[("cases/one.yaml", TEXTBOOK), ("class/ann.txt", "UULDR")]);
    let graded = workspace.run("grade cases class --out out").exits(0);
    let lines = Vec::from_iter(graded.stdout.lines().filter(|line| line.contains("weak")));
    assert!(matches!(lines[..], [line] if line.ends_with("judge gen cases --add-traps")));
    let faults = workspace.json("out/results.json")["uncaught_faults"].take();
    assert_eq!(faults[0]["name"], "blank-counted");
    assert!(!workspace.read("out/feedback/ann.html").contains("blank-counted"));
    workspace.run("report out/results.json --out out").exits(0);
    assert_eq!(workspace.json("out/results.json")["uncaught_faults"], faults);

    for piece in ["run cases --filter one", "run cases --shard 1/2"] {
        assert!(workspace.run(&format!("{piece} --json -")).json()["uncaught_faults"].is_null());
    }
    workspace.write("cases/one.yaml", "start: 1 2 3 / 4 0 5\ngoal: ordered\nparts: {only: {}}");
    workspace.run("gen cases --add-traps").exits(2).says("no trap was added");
    workspace.run("run cases").exits(0).says("1 of 1 accepted");
    workspace.run("gen cases/one.yaml --add-traps").exits(2).says("needs a suite's folder");
    workspace.run("gen cases --add-traps --size 4x4").exits(2).says("cannot be used with");
}

#[test]
fn a_search_that_checks_no_count_is_a_warning() {
    let warns = |keys| {
        check(&suite(&format!("{SNAIL}search: bfs\n{keys}"), EASY))
            .stderr
            .contains("checks no count")
    };
    assert!(warns("") && warns("stats: {nodes: '(\\d+)'}"));
    assert!(!warns("stats: {generated: '(\\d+)'}") && !warns("answer: trace"));
}
