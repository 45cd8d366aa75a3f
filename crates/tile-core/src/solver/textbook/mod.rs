//! The searches that the labs teach, written to be read: model solutions, and known-weak ones.
//!
//! `g` is the number of moves from the start, and `h` a heuristic's estimate of the moves left.

mod best_first;
mod bidirectional;
mod deepening;
mod heuristic;
#[cfg(test)]
mod tests;

use best_first::best_first;
use bidirectional::bidirectional;
use deepening::deepening;
use heuristic::Estimator;
pub use heuristic::Heuristic;

use super::budget::{Effort, NodeBudget, OutOfNodes};
use super::{DEFAULT_MAX_NODES, SearchOutcome};
use crate::puzzle::{Board, Move, Puzzle};

/// The default cap for a search whose memory grows with its nodes.
const MAX_STORED_NODES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Bfs,
    Bidirectional,
    Ucs,
    Dfs,
    Iddfs,
    Greedy,
    AStar,
    IdaStar,
}

/// An algorithm with its settings. It ignores those that it has no use for.
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    /// What a move adds to the priority. Below 1, `h` overestimates and paths may be long.
    pub step_cost: f64,
    pub max_depth: usize,
    pub max_nodes: Option<u64>,
}

/// A path, or none within the cap on depth.
type SearchEnd = Result<Option<Vec<Move>>, OutOfNodes>;

impl Textbook {
    pub fn search(&self, puzzle: &Puzzle) -> (SearchOutcome, Effort) {
        if !puzzle.is_solvable() {
            return (SearchOutcome::Unsolvable, Effort::default());
        }
        let estimator = Estimator::new(self.heuristic, puzzle.goal());
        let h = |board: &Board| estimator.estimate(board) as f64;
        let cost = |g: usize| self.step_cost * g as f64;
        let (depth, budget) = (self.max_depth, &mut NodeBudget::new(self.max_nodes()));
        let found = match self.algorithm {
            Algorithm::Bfs => best_first(puzzle, depth, budget, |_, g| [g as f64, 0.0]),
            Algorithm::Dfs => best_first(puzzle, depth, budget, |_, g| [-(g as f64), 0.0]),
            Algorithm::Ucs => best_first(puzzle, depth, budget, |_, g| [cost(g), 0.0]),
            Algorithm::Greedy => best_first(puzzle, depth, budget, |board, _| [h(board), 0.0]),
            Algorithm::AStar => best_first(puzzle, depth, budget, |board, g| {
                let h = h(board);
                [cost(g) + h, h]
            }),
            Algorithm::Bidirectional => bidirectional(puzzle, depth, budget),
            Algorithm::Iddfs => deepening(puzzle, depth, false, budget, |_, g| g as f64),
            Algorithm::IdaStar => {
                deepening(puzzle, depth, self.may_circle(), budget, |board, g| cost(g) + h(board))
            }
        };
        let outcome = match found {
            Ok(Some(path)) => SearchOutcome::Path(path),
            Ok(None) => SearchOutcome::TooDeep,
            Err(OutOfNodes) => {
                SearchOutcome::OutOfNodes { at_least: estimator.estimate(puzzle.start()) }
            }
        };
        (outcome, budget.effort)
    }

    /// The cap on generated nodes that is in force.
    pub fn max_nodes(&self) -> u64 {
        self.max_nodes.unwrap_or(match self.algorithm {
            Algorithm::Iddfs => DEFAULT_MAX_NODES,
            Algorithm::IdaStar if !self.may_circle() => DEFAULT_MAX_NODES,
            _ => MAX_STORED_NODES,
        })
    }

    /// Whether moves are so cheap that a bound on cost would not keep a path from going in circles.
    fn may_circle(&self) -> bool {
        self.step_cost < 1.0
    }
}

/// The moves that lead to `board`, given the last move to each board on the way.
fn trace(mut board: Board, last_move: impl Fn(&Board) -> Option<Move>) -> Vec<Move> {
    let mut path = Vec::new();
    while let Some(direction) = last_move(&board) {
        board.slide(direction.opposite());
        path.push(direction);
    }
    path.reverse();
    path
}

/// The boards one move away, but for the one that the `last` move came from.
fn successors(board: &Board, last: Option<Move>) -> impl Iterator<Item = (Move, Board)> {
    let onward = Move::ALL.into_iter().filter(move |direction| last != Some(direction.opposite()));
    onward.filter_map(|direction| Some((direction, board.after(direction)?)))
}
