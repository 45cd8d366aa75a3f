//! Proves distances.

use crate::puzzle::Move;

/// What the solver proved about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A shortest path.
    Optimal(Vec<Move>),
    /// No path leads to the goal.
    Unsolvable,
    /// A path exists, but the budget ran out before a shortest one was found.
    Unproven {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

/// Whether the goal lies within some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It does, by this shortest path.
    Within(Vec<Move>),
    Beyond,
    /// The budget ran out.
    Unknown,
}
