//! Cheapest paths against Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Random, assert_solves};
use crate::answer::MoveCost;
use crate::puzzle::Puzzle;
use crate::solver::{SearchOutcome, Solution, Solver};

fn least_cost(puzzle: &Puzzle) -> usize {
    let (mut done, mut queue) = (HashSet::new(), BinaryHeap::new());
    queue.push(Reverse((0, puzzle.start().clone())));
    loop {
        let Reverse((cost, board)) = queue.pop().expect("the puzzle is solvable");
        if board == *puzzle.goal() {
            return cost;
        } else if done.insert(board.clone()) {
            for next in board.neighbours() {
                queue.push(Reverse((cost + usize::from(board.tiles()[next.blank()]), next)));
            }
        }
    }
}

#[test]
fn the_cheapest_path_is_dijkstras_and_no_bound_passes_it() {
    let (solver, mut random) = (Solver::default(), Random(26));
    let (mut dearer_shortest, mut unproven) = (0, 0);
    let shapes = [("2x2", 9), ("2x3", 41), ("4x2", 60), ("3x3", 19), ("3x4", 11), ("4x4", 9)];
    for (size, moves) in shapes.into_iter().flat_map(|shape| [shape; 8]) {
        let puzzle = &random.walk(size, moves);
        let least = least_cost(puzzle);
        let cost = |solution| match solution {
            Solution::Optimal(path) => {
                assert_solves(puzzle, &path);
                MoveCost::Tile.of(puzzle.start(), &path)
            }
            other => panic!("{puzzle:?}: {other:?}"),
        };
        assert_eq!(cost(solver.cheapest(puzzle, 1 << 20)), least, "{puzzle:?}");
        dearer_shortest += usize::from(cost(solver.solve(puzzle, 1 << 20)) > least);
        let within = |ceiling| solver.search_cheapest(puzzle, ceiling, 1 << 20).0;
        assert!(matches!(within(least), SearchOutcome::Path(_)));
        assert_eq!(within(least - 1), SearchOutcome::TooDeep);
        if let Solution::Unproven { at_least } = solver.cheapest(puzzle, 10) {
            assert!(at_least <= least && puzzle.size().cells() > 9);
            unproven += 1;
        }
    }
    assert!(dearer_shortest > 0 && unproven > 0, "{dearer_shortest} {unproven}");
}
