//! Many shapes and goals, against plain IDA*.

use std::collections::BTreeSet;

use super::{Random, assert_solves};
use crate::puzzle::Puzzle;
use crate::solver::deepening::{BoundedSearch, ConflictSearch, Proof, deepen};
use crate::solver::escalation::tiers;
use crate::solver::outcome::NodeBudget;
use crate::solver::patterns::PatternSearch;
use crate::solver::position::{GoalClass, Position};
use crate::solver::textbook::{Algorithm, Heuristic, Textbook};
use crate::solver::{DEFAULT_MAX_NODES, Reach, SearchOutcome, Solution, Solver};

const SHAPES_WITH_TABLES: [&str; 14] = [
    "2x5", "6x2", "3x4", "2x7", "5x3", "8x2", "4x4", "2x9", "3x6", "4x5", "7x3", "12x2", "6x4",
    "5x5",
];

fn plain_length(puzzle: &Puzzle) -> usize {
    let search = Textbook {
        algorithm: Algorithm::IdaStar,
        heuristic: Heuristic::Manhattan,
        step_cost: 1.0,
        max_depth: usize::MAX,
        max_nodes: None,
    };
    let (SearchOutcome::Path(path), _) = search.search(puzzle) else { panic!("{puzzle:?}") };
    path.len()
}

fn proof(mut search: impl BoundedSearch) -> Proof {
    deepen(&mut search, 0, usize::MAX, &mut NodeBudget::new(u64::MAX))
}

/// Checks one tier on boards of one goal. It must find the very path that needs no tables.
fn check_rung(random: &mut Random, first: &Puzzle, tier: usize) {
    let class = Position::of(first).0.class;
    let heuristic = tiers(class.size)[tier].blueprint(class).build(2, &|_| ());
    for moves in [0, 1, 2, 9, 20, 27, 32, 33, 36] {
        let puzzle = random.walk_from(first.goal().clone(), moves);
        let (position, _) = Position::of(&puzzle);
        let with_tables = proof(PatternSearch::new(&heuristic, &position));
        assert_eq!(with_tables, proof(ConflictSearch::new(&position)), "{puzzle:?}");
    }
}

#[test]
fn lengths_equal_plain_ida_stars() {
    let (mut random, solver) = (Random(2), Solver::new(2));
    for size in SHAPES_WITH_TABLES.into_iter().chain(["3x9", "6x6", "2x16", "16x16"]) {
        for moves in (0..48).step_by(3) {
            let puzzle = random.walk(size, moves);
            let Solution::Optimal(path) = solver.solve(&puzzle, DEFAULT_MAX_NODES) else {
                panic!("{puzzle:?}")
            };
            assert_solves(&puzzle, &path);
            assert_eq!(path.len(), plain_length(&puzzle), "{puzzle:?}");
        }
    }
}

#[test]
fn the_first_tables_of_each_shape_and_class_find_the_first_shortest_path() {
    let mut random = Random(3);
    let mut classes: BTreeSet<GoalClass> = BTreeSet::new();
    for size in SHAPES_WITH_TABLES {
        let goals = if matches!(size, "4x4" | "5x5" | "3x4") { 100 } else { 2 };
        for _ in 0..goals {
            let first = random.walk(size, 0);
            if classes.insert(Position::of(&first).0.class) {
                check_rung(&mut random, &first, 0);
            }
        }
    }
    let count = |cells| classes.iter().filter(|class| class.size.cells() == cells).count();
    assert_eq!(count(25), 6);
}

#[test]
fn larger_tables_find_the_same_path() {
    let mut random = Random(4);
    let corner = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
    let edge = "1 2 3 4 5 6 7 0 8 9 10 11 12 13 14 15";
    let inner = "1 2 3 4 5 6 7 8 9 0 10 11 12 13 14 15";
    for (goal, tier) in [(corner, 1), (edge, 1), (inner, 1), (inner, 2)] {
        check_rung(&mut random, &super::puzzle(goal, goal), tier);
    }
}

#[test]
fn deep_boards_are_as_far_from_their_goals_as_their_goals_from_them() {
    let (mut random, solver) = (Random(5), Solver::new(2));
    for size in ["2x5", "2x6", "3x4", "4x4"] {
        let there = random.walk(size, if size == "4x4" { 80 } else { 2001 });
        let back = Puzzle::new(there.goal().clone(), there.start().clone()).unwrap();
        let Solution::Optimal(path) = solver.solve(&there, DEFAULT_MAX_NODES) else { panic!() };
        assert_solves(&there, &path);
        assert_eq!(solver.reach(&back, path.len() - 1, DEFAULT_MAX_NODES), Reach::Beyond);
        let Reach::Within(way_back) = solver.reach(&back, path.len(), DEFAULT_MAX_NODES) else {
            panic!("{back:?}")
        };
        assert_solves(&back, &way_back);
    }
}
