//! Breadth-first search from both ends.

use std::collections::HashMap;

use super::{SearchEnd, successors, trace};
use crate::puzzle::{Board, Move, Puzzle};
use crate::solver::budget::{NodeBudget, OutOfNodes};

struct Side {
    /// Each board reached, and the move that reached it.
    last_moves: HashMap<Board, Option<Move>>,
    layer: Vec<Board>,
}

/// Grows the smaller side by a whole layer at a time, so the first meeting is on a shortest path.
pub fn bidirectional(puzzle: &Puzzle, max_depth: usize, budget: &mut NodeBudget) -> SearchEnd {
    if puzzle.start() == puzzle.goal() {
        return Ok(Some(Vec::new()));
    }
    let [mut forward, mut backward] = [puzzle.start(), puzzle.goal()].map(|board| Side {
        last_moves: HashMap::from([(board.clone(), None)]),
        layer: vec![board.clone()],
    });
    for _ in 0..max_depth {
        let meeting = if forward.layer.len() <= backward.layer.len() {
            forward.grow(&backward, budget)?
        } else {
            backward.grow(&forward, budget)?
        };
        if let Some(board) = meeting {
            let mut path = trace(board.clone(), |board| forward.last_moves[board]);
            let from_goal = trace(board, |board| backward.last_moves[board]);
            path.extend(from_goal.into_iter().rev().map(Move::opposite));
            return Ok(Some(path));
        }
    }
    Ok(None)
}

impl Side {
    /// Moves on to the next layer, or stops at a board that the other side has reached.
    fn grow(&mut self, other: &Side, budget: &mut NodeBudget) -> Result<Option<Board>, OutOfNodes> {
        for board in std::mem::take(&mut self.layer) {
            budget.effort.expanded += 1;
            for (direction, next) in successors(&board, self.last_moves[&board]) {
                budget.generate(1)?;
                if self.last_moves.contains_key(&next) {
                    continue;
                }
                self.last_moves.insert(next.clone(), Some(direction));
                if other.last_moves.contains_key(&next) {
                    return Ok(Some(next));
                }
                self.layer.push(next);
            }
        }
        Ok(None)
    }
}
