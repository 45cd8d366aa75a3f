//! The judge as a contest system's validator. `.ci/platforms` tries it under the real tools.

use crate::support::{DETOUR, GOAL, SHORTEST, START, Workspace, lab};

const UNSOLVABLE: &str = "3 2 1 8 0 4 7 6 5";

/// The exit codes of the Kattis and the testlib form, with the judges' message.
fn validate(start: &str, jury: &str, output: &str) -> ([i32; 2], String) {
    let input = format!("{start}\n{GOAL}\n");
    let workspace =
        Workspace::with(&[("in", &input), ("ans", jury), ("out", output), ("feedback/.keep", "")]);
    let kattis = ["validate", "kattis", "in", "ans", "feedback", "case_sensitive"];
    let kattis = workspace.judge_with(&kattis, output).code;
    let testlib = workspace.run("validate testlib in out ans report").code;
    assert_eq!(workspace.read("report"), workspace.read("feedback/judgemessage.txt"));
    ([kattis, testlib], workspace.read("report"))
}

#[test]
fn each_outcome_has_its_exit_code_and_its_evidence() {
    let (shortest, detour) = (&lab(SHORTEST)[..], &lab(DETOUR)[..]);
    let outcomes = [
        (START, shortest, "up up left down right", [42, 0], "accepted"),
        (UNSOLVABLE, "no answer", "unsolvable", [42, 0], "accepted"),
        (START, shortest, detour, [43, 1], "step 2 leads away"),
        (START, shortest, "UUL", [43, 1], "not-at-goal"),
        (START, shortest, "no answer", [43, 1], "false-no-answer"),
        (START, shortest, "", [43, 2], "unreadable"),
        (START, detour, shortest, [3, 3], "has 7 moves, but the output is legal with 5"),
        (START, "UUL", shortest, [3, 3], "no legal path"),
        (START, "no answer", "no answer", [3, 3], "but there is one"),
        (START, "", shortest, [3, 3], "the jury's answer cannot be read"),
        ("1 2 3", shortest, shortest, [3, 3], "no puzzle in in"),
    ];
    for (start, jury, output, codes, evidence) in outcomes {
        let (found, message) = validate(start, jury, output);
        assert!(found == codes && message.contains(evidence), "{evidence}: {found:?} {message}");
    }
}

#[test]
fn a_board_that_no_search_could_prove_is_judged_by_the_jury_alone() {
    let tiles = |order: Vec<u8>| order.iter().map(|tile| format!("{tile} ")).collect::<String>();
    let goal: tile_judge::Board = tiles((0..36).collect()).parse().unwrap();
    let (mut start, mut seed, mut back) = (goal.clone(), 1_u64, Vec::new());
    while back.len() < 400 {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let way = tile_judge::Move::ALL[(seed >> 62) as usize];
        if let Some(next) = start.after(way).filter(|_| back.first() != Some(&way)) {
            start = next;
            back.insert(0, way.opposite());
        }
    }
    let path: String = back.iter().map(|way| format!("{way:?} ")).collect();
    let input = tiles([start.tiles(), goal.tiles()].concat());
    let workspace =
        Workspace::with(&[("in", &input), ("ans", &path), ("long", &format!("{path} Down Up"))]);
    workspace.run("validate testlib in ans ans").exits(0);
    workspace
        .run("validate testlib in long ans")
        .exits(1)
        .says("402 moves, the shortest takes 400");
}

#[test]
fn a_misuse_is_never_the_students_fault() {
    let workspace = Workspace::with(&[("in", &format!("{START} {GOAL}")), ("out", "UULDR")]);
    for line in ["testlib in out", "testlib in out lost", "kattis in out", "kattis in out lost/"] {
        workspace.run(&format!("validate {line}")).exits(3);
    }
}

#[test]
fn flags_say_what_the_input_does_not() {
    let workspace = Workspace::with(&[("in", START), ("ans", &lab(SHORTEST)), ("out", "UULDR")]);
    workspace.run("validate testlib --goal 123804765 in out ans").exits(0);
    workspace
        .run("validate testlib --goal 123804765 --strict in out ans")
        .exits(2)
        .says("bad-format");
}

#[test]
fn a_jury_that_the_case_or_parity_contradicts_is_the_validators_failure() {
    let case = format!("start: {START}\ngoal: {GOAL}\nanswer: length\n");
    let workspace = Workspace::with(&[("in", &format!("{START} {GOAL}")), ("case.yaml", &case)]);
    ["4", "5", "7"].iter().for_each(|length| drop(workspace.write(length, length)));
    workspace.run("validate testlib --cases case.yaml in 4 4").exits(3).says("no path has");
    workspace.write("case.yaml", format!("{case}optimal: 5"));
    workspace.run("validate testlib --cases case.yaml in 5 7").exits(3).says("optimal: 5");
    workspace.run("validate testlib --testset tests --group 1 --cases case.yaml in 5 5").exits(0);
}

#[test]
fn an_input_of_several_puzzles_is_refused() {
    let workspace =
        Workspace::with(&[("in", &format!("{START} {GOAL}\n").repeat(2)), ("ans", "UULDR")]);
    workspace.run("validate testlib in ans ans").exits(3).says("more boards");
}

#[test]
fn appes_asks_for_the_report_as_xml() {
    let input = format!("{START}\n{GOAL}\n");
    let files = [("in", &input[..]), ("ans", "UULDR"), ("short", "UUL"), ("odd", "<é>\x01")];
    let workspace = Workspace::with(&files);
    for (files, code, outcome) in [
        ("ans ans", 0, "accepted"),
        ("short ans", 1, "wrong-answer"),
        ("odd ans", 2, "presentation-error"),
        ("ans short", 3, "fail"),
    ] {
        workspace.run(&format!("validate testlib in {files} report -appes")).exits(code);
        let report = workspace.read("report");
        assert!(report.contains(&format!("?><result outcome = \"{outcome}\">")), "{report}");
        assert!(report.is_ascii() && report.matches('<').count() == 3, "{report}");
    }
}
