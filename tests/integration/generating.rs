//! `judge gen`, and the suites that are shipped.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::support::{GOAL, Workspace, column};
use serde_json::Value;
use tile_judge::{Board, Move, Puzzle, Solution, solve};

/// The records of the cases, once the reference solver has confirmed each `optimal`.
fn generate(flags: &[&str]) -> Vec<Value> {
    let workspace = Workspace::with(&[]);
    let made = workspace.judge(&[&["gen", "cases"], flags].concat());
    assert_eq!(made.code, 0, "{made:?}");
    let ran = workspace.judge(&["run", "cases", "--json", "-"]);
    assert_eq!(ran.code, 0, "{flags:?}: {}", ran.stderr);
    let cases = ran.json()["cases"].as_array().unwrap().clone();
    assert_eq!(cases.iter().map(puzzle).collect::<HashSet<_>>().len(), cases.len());
    cases
}

fn puzzle(case: &Value) -> Puzzle {
    let board = |key: &str| case[key].as_str().unwrap().parse().unwrap();
    Puzzle::new(board("start"), board("goal")).unwrap()
}

fn in_file(cases: &[Value], file: &str) -> Vec<Value> {
    cases.iter().filter(|case| case["id"].as_str().unwrap().starts_with(file)).cloned().collect()
}

fn files(workspace: &Workspace, folder: &str) -> BTreeMap<std::ffi::OsString, String> {
    let entries = workspace.path(folder).read_dir().unwrap().flatten();
    entries.map(|it| (it.file_name(), std::fs::read_to_string(it.path()).unwrap())).collect()
}

#[test]
fn the_default_suite_has_every_kind_of_board() {
    let cases = generate(&[]);
    assert_eq!(cases.len(), 100);
    let depths: BTreeSet<_> = cases.iter().filter_map(|case| case["optimal"].as_u64()).collect();
    assert_eq!(depths, (0..=31).collect());
    assert!(in_file(&cases, "traps/").len() >= 25);
    assert!(cases.iter().all(|case| case["give_up_after"] == 3));

    let usual: Board = GOAL.parse().unwrap();
    let kind = |case: &Value| {
        let parity = Puzzle::new(puzzle(case).goal().clone(), usual.clone()).unwrap().is_solvable();
        (parity, case["solvable"] == true)
    };
    assert_eq!(cases.iter().map(kind).collect::<BTreeSet<_>>().len(), 4);

    let forced = |case: &Value| {
        let (puzzle, depth) = (puzzle(case), case["optimal"].as_u64().unwrap() as usize);
        let is_closer = |board| {
            let solution = solve(&Puzzle::new(board, puzzle.goal().clone()).unwrap());
            matches!(solution, Solution::Optimal(path) if path.len() < depth)
        };
        let helps = |way: &Move| puzzle.start().after(*way).is_some_and(is_closer);
        let ways: Vec<Move> = Move::ALL.into_iter().filter(helps).collect();
        assert_eq!(ways.len(), 1, "{case}");
        (puzzle.start().blank(), ways[0])
    };
    let forced: BTreeSet<_> = in_file(&cases, "first-moves/").iter().map(forced).collect();
    assert_eq!(forced.len(), 24, "each move from each cell");
}

#[test]
fn other_shapes_and_counts_give_sound_suites() {
    for (size, count) in [("2x3", 1), ("3x2", 7), ("2x3", 300), ("2x5", 30), ("16x16", 20)] {
        let cases = generate(&["--size", size, "--count", &count.to_string()]);
        assert_eq!(cases.len(), count, "{size}");
        assert!(cases.iter().all(|case| puzzle(case).size().to_string() == size));
    }
    assert!((12..=24).contains(&generate(&["--goal", "1 2 3 0"]).len()), "2x2 has 24 boards");
}

#[test]
fn a_given_goal_is_the_only_one() {
    let cases = generate(&["--goal", "5 0 1 2 4 3", "--size", "2x3", "--count", "40"]);
    assert_eq!(BTreeSet::from_iter(column(&cases, "goal")), ["5 0 1 / 2 4 3".into()].into());
    assert!(!in_file(&cases, "unsolvable/").is_empty());
}

#[test]
fn a_program_that_ignores_a_rule_fails_the_suite_made_for_it() {
    for (flags, keys, fault) in [
        ("--goal snail --move-cost tile", "move_cost: tile", "costs-ignored"),
        (
            "--size 2x4 --max-depth 9 --directions tile",
            "directions: tile\n\nmax_depth: 9",
            "depth-ignored",
        ),
        ("--goal ordered --size 4x4 --answer solvable", "answer: solvable", "always-solvable"),
        ("--algorithm iddfs --max-depth 6", "algorithm: iddfs", "depth-ignored"),
        ("--algorithm idastar", "idastar, heuristic: manhattan", "none"),
    ] {
        let workspace = Workspace::with(&[]);
        workspace.run(&format!("gen cases --count 6 {flags}")).exits(0).says("Wrote 6");
        let defaults = workspace.read("cases/suite.yaml");
        assert!(defaults.contains(keys), "{defaults}");
        // The run also proves each `optimal`.
        let record = workspace.run("run cases --json -").exits(0).json();
        let uncaught = column(record["uncaught_faults"].as_array().unwrap(), "name");
        assert!(!uncaught.contains(&fault.into()), "{flags}");
        if cfg!(unix) {
            let command = defaults.split('`').nth(1).unwrap().replace("DIR", "again");
            workspace.shell(&command).exits(0);
            assert_eq!(files(&workspace, "again"), files(&workspace, "cases"));
        }
    }
}

#[test]
fn the_boards_lie_on_both_sides_of_a_rule() {
    let depths = column(&generate(&["--max-depth", "9", "--count", "8"]), "optimal");
    assert!(depths.contains(&"9".into()) && depths.contains(&"10".into()), "{depths:?}");
    let cases = generate(&["--answer", "solvable", "--count", "10"]);
    assert_eq!(cases.iter().filter(|case| case["solvable"] == true).count(), 5);
}

#[test]
fn the_seed_decides_the_boards() {
    let workspace = Workspace::with(&[]);
    for (folder, seed) in [("a", "7"), ("b", "7"), ("c", "8")] {
        assert_eq!(workspace.judge(&["gen", folder, "--size", "2x3", "--seed", seed]).code, 0);
    }
    assert_eq!(files(&workspace, "a"), files(&workspace, "b"));
    let ladder = |folder| files(&workspace, folder).remove(std::ffi::OsStr::new("ladder.yaml"));
    assert_ne!(ladder("a"), ladder("c"));
}

/// This also holds `gen` to the same output on every machine that runs the tests.
#[test]
fn the_shipped_suite_is_what_its_command_makes() {
    let workspace = Workspace::with(&[]);
    assert_eq!(
        workspace.judge(&["gen", "new", "--size", "3x3", "--seed", "1", "--count", "97"]).code,
        0
    );
    let shipped = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/eight");
    for name in ["ladder.yaml", "first-moves.yaml", "goals.yaml", "traps.yaml"] {
        let [old, new] = [&shipped, &workspace.path("new")]
            .map(|folder| std::fs::read_to_string(folder.join(name)).unwrap());
        assert!(old.lines().eq(new.lines()), "{name} differs");
    }
    for suite in ["cases/eight", "cases/fifteen"] {
        assert_eq!(crate::support::judge(&["run", suite], "").code, 0);
    }
}

#[test]
fn nothing_is_overwritten_and_bad_flags_write_nothing() {
    let workspace = Workspace::with(&[("mine/ladder.yaml", "# mine"), ("file", "")]);
    for (arguments, error) in [
        (&["mine"][..], "mine is not empty"),
        (&["file"], "file is a file, not a new folder"),
        (&["new", "--count", "0"], "--count"),
        (&["new", "--answer", "length", "--directions", "tile"], "checks nothing"),
        (&["new", "--move-cost", "tile", "--max-depth", "9"], "cannot go together"),
        (&["new", "--algorithm", "iddfs", "--answer", "trace"], "iddfs"),
        (&["new", "--size", "1x9"], "from 2x2 to 16x16"),
        (&["new", "--goal", "1 2 3 4 5 0"], "give a size"),
        (&["new", "--goal", GOAL, "--size", "4x4"], "16 tiles"),
    ] {
        let ran = workspace.judge(&[&["gen"], arguments].concat());
        assert!(ran.code == 2 && ran.stderr.contains(error), "{ran:?}");
    }
    assert_eq!(files(&workspace, "mine"), [("ladder.yaml".into(), "# mine".into())].into());
    assert!(!workspace.path("new").exists());
}
