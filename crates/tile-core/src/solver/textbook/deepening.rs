//! Iterative deepening: by depth for IDDFS, and by `g + h` for IDA*.

use std::collections::HashSet;

use super::SearchEnd;
use crate::puzzle::{Board, Move, Puzzle};
use crate::solver::budget::NodeBudget;

/// Searches depth first up to a bound on `cost(board, depth)`, then again up to the lowest cost
/// that was over it. With `avoid_circles`, a path never returns to one of its own boards.
pub fn deepening(
    puzzle: &Puzzle,
    max_depth: usize,
    avoid_circles: bool,
    budget: &mut NodeBudget,
    cost: impl Fn(&Board, usize) -> f64,
) -> SearchEnd {
    let mut board = puzzle.start().clone();
    let mut path: Vec<Move> = Vec::new();
    let mut on_path = HashSet::from([board.clone()]);
    let mut next_bound = Some(cost(&board, 0));
    while let Some(bound) = next_bound.take() {
        // The moves still to try from each board of the path. Recursion could overflow the stack.
        let mut untried = vec![Move::ALL.into_iter()];
        budget.effort.expanded += 1;
        while let Some(moves) = untried.last_mut() {
            if board == *puzzle.goal() {
                return Ok(Some(path));
            }
            let Some(direction) = moves.next().filter(|_| path.len() < max_depth) else {
                untried.pop();
                if let Some(last) = path.pop() {
                    if avoid_circles {
                        on_path.remove(&board);
                    }
                    board.slide(last.opposite());
                }
                continue;
            };
            if path.last() == Some(&direction.opposite()) || !board.slide(direction) {
                continue;
            }
            budget.generate(1)?;
            let cost = cost(&board, path.len() + 1);
            if cost > bound {
                next_bound = Some(next_bound.map_or(cost, |lowest| cost.min(lowest)));
            } else if !avoid_circles || on_path.insert(board.clone()) {
                path.push(direction);
                untried.push(Move::ALL.into_iter());
                budget.effort.expanded += 1;
                continue;
            }
            board.slide(direction.opposite());
        }
    }
    Ok(None)
}
