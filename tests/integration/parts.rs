//! A lab in parts, over one list of boards.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::class::students;
use crate::support::habits::SOLVER;
use crate::support::tools::lacks;
use crate::support::{Workspace, column};

const BOARDS: [(&str, &str); 2] = [
    ("cases/easy.yaml", "cases: [{name: a, start: 283164705}, {name: b, start: 283104765}]\n"),
    ("cases/hard.yaml", "start: 281463075\npoints: 2\n"),
];
const READS: &str = "tiles = numbers(sys.stdin.read())\npath = solve(tiles[:9], tiles[9:])\n";
const RIGHT: &str = "show(path)";
const DETOUR: &str = "show(path[:2] + path)";

fn lab(keys: &str) -> Workspace {
    let workspace = Workspace::with(&BOARDS);
    workspace.write("cases/suite.yaml", format!("goal: snail\n{keys}\n"));
    workspace
}

fn add_program(workspace: &Workspace, name: &str, ending: &str) {
    workspace.write(&format!("class/{name}"), format!("{SOLVER}\n{READS}{ending}\n"));
}

/// Each part's score, as `name score`.
fn part_scores(student: &Value) -> Vec<String> {
    let score = |part: &Value| format!("{} {}", part["folder"].as_str().unwrap(), part["score"]);
    student["subtotals"].as_array().unwrap().iter().map(score).collect()
}

fn grade(workspace: &Workspace, flags: &str) -> Vec<Value> {
    workspace.run(format!("grade cases class --out out {flags}").trim()).exits(0);
    students(workspace)
}

fn question_kinds(student: &Value) -> Vec<String> {
    column(student["questions"].as_array().unwrap(), "kind")
}

#[test]
fn each_part_runs_its_cases_and_shares_its_total_by_their_points() {
    let workspace = lab("parts:\n  z: {total: 10, filter: easy}\n  a: {total: 6}\n  plain:");
    let worth = |cases: &str| {
        let results = workspace.run(&format!("run {cases} --json -")).exits(0).json();
        let line = |case: &Value| format!("{} {}", case["id"].as_str().unwrap(), case["points"]);
        Vec::from_iter(results["cases"].as_array().unwrap().iter().map(line)).join(", ")
    };
    assert_eq!(
        worth("cases"),
        "z/easy/a 5.0, z/easy/b 5.0, a/easy/a 1.5, a/easy/b 1.5, a/hard 3.0, \
         plain/easy/a 1.0, plain/easy/b 1.0, plain/hard 2.0"
    );
    assert_eq!(worth("cases/hard.yaml"), "a/hard 3.0, plain/hard 2.0");
    assert_eq!(worth("cases --filter a/hard"), "a/hard 3.0");
}

#[test]
fn a_parts_keys_win_over_a_cases_and_a_stated_optimum_holds_only_where_it_was_meant() {
    let workspace = Workspace::with(&[(
        "lab.yaml",
        "goal: snail\ndirections: tile\n\
         parts: {moves: {answer: length}, cost: {move_cost: tile}, other: {goal: ordered}}\n\
         cases: [{start: 283164705, optimal: 5, answer: path}]",
    )]);
    let results = workspace.run("run lab.yaml --json -").exits(0).json();
    let cases = results["cases"].as_array().unwrap();
    assert_eq!(cases[0]["rules"]["asks_length"], true);
    assert_eq!(column(cases, "solvable"), ["true", "true", "false"]);
}

#[test]
fn keys_that_check_nothing_or_cannot_go_together_are_named() {
    for (keys, error) in [
        ("parts: {a: {filter: esay}}", "suite.yaml:2: the part `a`: `filter` matches no case"),
        ("parts: {a: {total: 5, points: 0}}", "`total` cannot be shared"),
        ("parts: {a: {totl: 5}}", "suite.yaml:2: unknown key `totl`; did you mean `total`?"),
        ("parts: {a: {start: 123804765}}", "unknown key `start`"),
        ("parts: {a: {limits: {time: soon}}}", "suite.yaml:2: time: `soon` is not a time"),
        ("parts: {a/b: {}}", "without slashes"),
        ("parts: {a: {}, A: {}}", "is also that of a case"),
        ("parts: [bfs, astar]", "expected keys, such as `astar: {total: 15}`"),
        ("parts: {}", "name 1 to 100 parts"),
        ("total: 5", "unknown key `total`"),
        ("answer: length\ndirections: tile", "`directions` checks nothing with `answer: length`"),
        (
            "answer: solvable\nparts: {a: {max_depth: 3}}",
            "`max_depth` checks nothing with `answer: solvable`; remove one (in the part `a`)",
        ),
        ("answer: solvable\nsearch: bfs", "`search` checks nothing"),
        ("search: iddfs", "`search: iddfs` checks nothing without a count"),
        ("search: iddfs\nanswer: trace", "`search: iddfs` and `answer: trace` cannot go together"),
        ("move_cost: tile\nsearch: ucs", "`move_cost: tile` and `search` cannot go together"),
        ("move_cost: tile\nmax_depth: 9", "`move_cost: tile` and `max_depth` cannot"),
        ("directions: tile\nformat: strict", "`directions` and `format: strict` cannot"),
    ] {
        lab(keys).run("run cases").exits(2).says(error);
    }
    for (keys, error) in [("rubric: {report: 5}", "the whole lab"), ("parts: {b: {}}", "already")] {
        let workspace = lab("parts: {a: {}}");
        workspace.write("cases/more.yaml", format!("start: 283164705\n{keys}\n"));
        workspace.run("run cases").exits(2).says(error);
    }
}

#[test]
fn a_glob_finds_each_parts_program_and_an_override_can_name_one_part() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = lab("parts:\n  bfs: {total: 4, program: {main: 'bfs*.py'}}\n  \
         astar: {total: 8, program: {main: 'astar*.py'}}");
    add_program(&workspace, "ann/hw/BFS_final.py", RIGHT);
    workspace.write("class/ann/hw/bfs_test.py", "import unittest\nunittest.main()\n");
    add_program(&workspace, "ann/hw/astar.py", DETOUR);
    add_program(&workspace, "ann/hw/second_try.py", RIGHT);
    assert_eq!(part_scores(&grade(&workspace, "")[0]), ["bfs 4.0", "astar 0.0"]);

    workspace.write("out/decisions.yaml", "ann: {parts: {astar: {main: second_try.py}}}");
    let ann = &grade(&workspace, "")[0];
    assert_eq!((&ann["score"], &ann["incomplete"]), (&json!(12.0), &json!(false)));

    workspace.write("out/decisions.yaml", "ann: {parts: {astra: {main: second_try.py}}}");
    workspace.run("grade cases class --out out").exits(2).says("the suite has no part `astra`");
}

#[test]
fn time_limits_in_one_part_skip_no_case_of_another() {
    let workspace = lab("give_up_after: 1\nlimits: {time: 100ms}\nanswer: length\n\
         parts: {a: {input: {args: [5]}}, b: {input: {args: [0]}}}");
    workspace.write_script("sleeps", "#!/bin/sh\nsleep $1\necho 5\n");
    let verdicts = workspace.run("run cases sleeps -j1 --json -").verdicts();
    assert_eq!(verdicts.join(" "), "skipped time-limit skipped accepted wrong-length wrong-length");
}

#[test]
fn each_part_is_proposed_its_own_search_and_a_good_one_hides_no_broken_one() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = lab("parts:\n  bfs: {total: 4, program: {main: 'bfs*'}}\n  \
         astar: {total: 8, program: {main: 'astar*'}}");
    let menu = "choice = input('1. A* search\\n2. Breadth-first search\\nChoose: ')\n\
        path = solve(numbers(input('Start: ')), numbers(input('Goal: ')))\n\
        show(path if choice == '1' else path[:2] + path)";
    workspace.write("class/a-menu/puzzle.py", format!("{SOLVER}\n{menu}\n"));
    add_program(&workspace, "b-files/breadth.py", DETOUR);
    add_program(&workspace, "b-files/a_star.py", RIGHT);
    add_program(&workspace, "c-lacks-bfs/astar.py", RIGHT);
    add_program(&workspace, "d-unnamed/solver.py", RIGHT);
    add_program(&workspace, "e-two-unnamed/one.py", RIGHT);
    add_program(&workspace, "e-two-unnamed/two.py", DETOUR);

    let proposed = grade(&workspace, "");
    let parts = |at: usize| &proposed[at]["adaptation"]["override"]["parts"];
    let choice = |part: &str| &parts(0)[part]["input"]["stdin"].as_str().unwrap()[..1];
    assert_eq!([choice("astar"), choice("bfs")], ["1", "2"]);
    assert_eq!(*parts(1), json!({"astar": {"main": "a_star.py"}, "bfs": {"main": "breadth.py"}}));
    assert_eq!(*parts(2), Value::Null);
    assert_eq!(proposed[4]["adaptation"]["hindrance"], "unnamed-search");

    let applied = grade(&workspace, "--adapt=best");
    for student in &applied[..3] {
        assert_eq!(part_scores(student), ["bfs 0.0", "astar 8.0"], "{}", student["name"]);
    }
    assert_eq!([question_kinds(&applied[0]), question_kinds(&applied[1])], [[""; 0]; 2]);
    assert_eq!(question_kinds(&applied[2]), ["unclear-entry-point"]);
    assert_eq!(applied[3]["adaptation"]["hindrance"], "unnamed-search");
    assert_eq!(applied[3]["score"], 0.0);

    // A proposal earns its score when a person copies it.
    let copied = json!({"a-menu": proposed[0]["adaptation"]["override"]});
    workspace.write("out/decisions.yaml", copied.to_string());
    assert_eq!(grade(&workspace, "")[0]["score"], proposed[0]["adaptation"]["score"]);
}

#[test]
fn a_part_that_solves_nothing_is_a_question_beside_parts_that_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = lab("parts: {one: {input: {args: [1]}}, two: {input: {args: [2]}}}");
    add_program(&workspace, "ann.py", "show(path if sys.argv[1] == '1' else None)");
    let ann = &grade(&workspace, "--no-adapt")[0];
    assert_eq!(question_kinds(ann), ["mismatched"]);
    assert!(ann["questions"][0]["message"].as_str().unwrap().starts_with("in the part two: "));
}

#[test]
fn in_each_example_lab_the_model_gets_full_marks_and_a_broken_rule_costs_its_points() {
    if lacks(&["python3"]) {
        return;
    }
    for (name, verdict, lost) in [
        ("four-programs", "illegal-move", "solvable 10.0, bfs 20.0, dijkstra 20.0, astar 0.0"),
        ("five-searches", "wrong-search", "bfs 0.0, ids 0.0, h1 0.0, h2 8.0, h3 8.0"),
        ("tile-costs", "suboptimal", "bfs 10.0, greedy 10.0, ucs 6.0, astar 6.0"),
        ("depth-limit", "wrong-search", "bfs 6.0, ids 6.0, astar 9.0"),
    ] {
        let (workspace, lab) =
            (Workspace::with(&[]), format!("{}/examples/labs/{name}", env!("CARGO_MANIFEST_DIR")));
        let suite = std::fs::read_to_string(format!("{lab}/cases/suite.yaml")).unwrap();
        assert!(suite.lines().count() <= 25);
        let (cases, class) = (format!("{lab}/cases"), format!("{lab}/class"));
        workspace.judge(&["grade", &cases, &class, "--out", "out", "--time-limit", "20s"]).exits(0);
        let [breaker, model] = &students(&workspace)[..] else { panic!("{name}") };
        let failures = |student: &Value| {
            let mut verdicts = column(student["results"].as_array().unwrap(), "verdict");
            verdicts.retain(|verdict| verdict != "accepted");
            // Inverted directions may leave the board, or only miss the goal.
            verdicts.retain(|verdict| verdict != "not-at-goal");
            verdicts.dedup();
            verdicts
        };
        assert_eq!(failures(model), [""; 0], "{name}");
        assert_eq!(failures(breaker), [verdict], "{name}");
        assert!(
            part_scores(breaker).join(", ").starts_with(lost),
            "{name}: {}",
            breaker["subtotals"]
        );
        for student in [breaker, model] {
            assert!(question_kinds(student).iter().all(|kind| kind == "rubric"), "{name}");
        }
    }
}

#[test]
fn hunt_takes_the_keys_of_one_part() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = lab("parts: {one: {input: {args: [1]}}, two: {input: {args: [2]}}}");
    add_program(&workspace, "a.py", "show(path if sys.argv[1] == '1' else None)");
    let hunt =
        |part: &str| workspace.run(&format!("hunt class/a.py --budget 1s --suite cases{part}"));
    hunt("").exits(0).says("hunting in the part `one`");
    hunt(" --part two").exits(1).says("false-no-answer");
    hunt(" --part three").exits(2).says("has no part `three`");
}

#[test]
fn a_stand_in_is_as_many_moves_deep_as_a_case_with_costs() {
    let workspace = Workspace::with(&[
        ("cases.yaml", "start: 253410786\ngoal: ordered\nmove_cost: tile\n"),
        ("variants.yaml", "own: {command: echo no answer, goal: snail}"),
    ]);
    let result = workspace.run("run cases.yaml --variants variants.yaml --json -").result();
    let start = result["start"].as_str().unwrap();
    let solve = ["solve", "--start", start, "--goal", "snail", "--answer", "length"];
    // The cheapest path of the case has 15 moves.
    assert_eq!(workspace.judge(&solve).stdout, "11\n");
}

#[test]
fn a_program_that_always_gives_up_is_a_question_though_it_passes_the_deep_boards() {
    let workspace = lab("max_depth: 4");
    workspace.write("class/ann", "#!/bin/sh\necho no solution\n");
    let ann = &grade(&workspace, "--no-adapt")[0];
    assert_eq!((&ann["score"], question_kinds(ann)), (&json!(3.0), vec!["mismatched".into()]));
}

#[test]
fn no_part_shows_a_hidden_case() {
    let workspace = lab("hidden: true\nparts: {a: {hidden: false}}");
    let results = workspace.run("run cases --json -").json();
    assert_eq!(column(results["cases"].as_array().unwrap(), "hidden"), ["true"; 3]);
}
