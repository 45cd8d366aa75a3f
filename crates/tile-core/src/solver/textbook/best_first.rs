//! One search for BFS, DFS, uniform cost, greedy and A*, which differ only in their priorities.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{SearchEnd, successors, trace};
use crate::puzzle::{Board, Move, Puzzle};
use crate::solver::budget::NodeBudget;

/// The shortest known way to a board.
#[derive(Clone, Copy)]
struct Visit {
    depth: usize,
    last: Option<Move>,
    expanded: bool,
}

/// Always expands the board of the lowest `priority(board, depth)`, and of equals the oldest.
pub fn best_first(
    puzzle: &Puzzle,
    max_depth: usize,
    budget: &mut NodeBudget,
    priority: impl Fn(&Board, usize) -> [f64; 2],
) -> SearchEnd {
    let start = Visit { depth: 0, last: None, expanded: false };
    let mut visits = HashMap::from([(puzzle.start().clone(), start)]);
    let mut frontier = BinaryHeap::from([Reverse(([0; 2], 0, puzzle.start().clone()))]);
    // Under a cap, a shorter way to an expanded board may bring the goal within reach.
    let reopens = max_depth < usize::MAX;

    while let Some(Reverse((_, _, board))) = frontier.pop() {
        if board == *puzzle.goal() {
            return Ok(Some(trace(board, |board| visits[board].last)));
        }
        let Some(visit) = visits.get_mut(&board) else { continue };
        if visit.expanded || visit.depth == max_depth {
            continue;
        }
        visit.expanded = true;
        budget.effort.expanded += 1;
        let depth = visit.depth + 1;
        for (direction, next) in successors(&board, visit.last) {
            budget.generate(1)?;
            let known = visits.get(&next);
            if known.is_none_or(|known| depth < known.depth && (reopens || !known.expanded)) {
                let rank = priority(&next, depth).map(sortable);
                visits
                    .insert(next.clone(), Visit { depth, last: Some(direction), expanded: false });
                frontier.push(Reverse((rank, budget.effort.generated, next)));
            }
        }
    }
    Ok(None)
}

/// An integer that sorts as the number does.
fn sortable(number: f64) -> i64 {
    let magnitude = number.abs().to_bits() as i64;
    if number < 0.0 { -magnitude } else { magnitude }
}
