use crate::puzzle::Puzzle;
use crate::solver::tests::{Random, assert_solves, puzzle};
use crate::solver::textbook::Algorithm::*;
use crate::solver::textbook::Heuristic::*;
use crate::solver::textbook::*;
use crate::solver::{DEFAULT_MAX_NODES, Effort, SearchOutcome, Solution, Solver};

const ALL: [Algorithm; 8] = [Bfs, Bidirectional, Ucs, Dfs, Iddfs, Greedy, AStar, IdaStar];

fn plain(algorithm: Algorithm) -> Textbook {
    let (max_depth, max_nodes) = (usize::MAX, None);
    Textbook { algorithm, heuristic: Manhattan, step_cost: 1.0, max_depth, max_nodes }
}

fn length(search: Textbook, puzzle: &Puzzle) -> usize {
    let (SearchOutcome::Path(path), _) = search.search(puzzle) else {
        panic!("{search:?} {puzzle:?}")
    };
    assert_solves(puzzle, &path);
    path.len()
}

fn lab_board() -> Puzzle {
    puzzle("104273856", "123804765")
}

#[test]
fn the_optimal_searches_find_the_optimum_with_each_heuristic() {
    let (mut random, solver) = (Random(1), Solver::default());
    for size in ["2x2", "2x3", "3x3", "2x5", "4x4", "5x3"] {
        for moves in 0..14 {
            let puzzle = random.walk(size, moves);
            let Solution::Optimal(best) = solver.solve(&puzzle, DEFAULT_MAX_NODES) else {
                panic!("{puzzle:?}")
            };
            for algorithm in [Bfs, Bidirectional, Ucs, Iddfs] {
                assert_eq!(length(plain(algorithm), &puzzle), best.len(), "{algorithm:?}");
            }
            for heuristic in [Misplaced, Manhattan, LinearConflict] {
                for algorithm in [AStar, IdaStar] {
                    let search = Textbook { heuristic, ..plain(algorithm) };
                    assert_eq!(length(search, &puzzle), best.len(), "{search:?}");
                }
            }
        }
    }
}

#[test]
fn the_weak_searches_give_legal_but_longer_paths() {
    let greedy = length(plain(Greedy), &lab_board());
    assert!(21 < greedy && greedy < length(plain(Dfs), &lab_board()));
    for step_cost in [-1.0, -0.25, 0.0] {
        for algorithm in [AStar, IdaStar] {
            assert!(length(Textbook { step_cost, ..plain(algorithm) }, &lab_board()) > 21);
        }
    }
    // Weighted A* stays within the weight.
    assert!(length(Textbook { step_cost: 0.5, ..plain(AStar) }, &lab_board()) <= 42);
    assert_eq!(length(Textbook { step_cost: 2.5, ..plain(AStar) }, &lab_board()), 21);
}

#[test]
fn a_better_heuristic_expands_fewer_nodes() {
    let expanded = [Misplaced, Manhattan, LinearConflict]
        .map(|heuristic| Textbook { heuristic, ..plain(AStar) }.search(&lab_board()).1.expanded);
    assert!(expanded[0] > expanded[1] && expanded[1] > expanded[2], "{expanded:?}");
}

#[test]
fn a_reversed_row_has_two_tiles_that_must_leave_it() {
    let puzzle = puzzle("321456780", "123456780");
    let estimates = [Misplaced, Manhattan, LinearConflict]
        .map(|heuristic| heuristic.estimator(puzzle.goal())(puzzle.start()));
    assert_eq!(estimates, [2, 4, 8]);
}

#[test]
fn parity_comes_before_any_search() {
    for algorithm in ALL {
        let result = plain(algorithm).search(&puzzle("321804765", "123804765"));
        assert_eq!(result, (SearchOutcome::Unsolvable, Effort::default()));
    }
}

#[test]
fn a_cap_is_never_taken_for_no_answer() {
    let textbook = puzzle("283164705", "123804765");
    for algorithm in ALL {
        let to_depth = |max_depth| Textbook { max_depth, ..plain(algorithm) };
        assert_eq!(to_depth(4).search(&textbook).0, SearchOutcome::TooDeep, "{algorithm:?}");
        assert_eq!(length(to_depth(5), &textbook), 5, "{algorithm:?}");
        let (outcome, effort) =
            Textbook { max_nodes: Some(10), ..plain(algorithm) }.search(&lab_board());
        assert!(matches!(outcome, SearchOutcome::OutOfNodes { at_least: ..=21 }), "{algorithm:?}");
        assert_eq!(effort.generated, 10);
    }
}

#[test]
fn depth_first_search_misses_no_path_within_its_cap() {
    assert_eq!(length(Textbook { max_depth: 21, ..plain(Dfs) }, &lab_board()), 21);
}
