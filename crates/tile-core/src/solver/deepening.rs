//! The loop of IDA*, which both searches share.

use super::budget::{NodeBudget, OutOfNodes};
use crate::puzzle::Move;

/// How a search to one bound ended: with a path, with none, or early.
pub type Pass = Result<Option<Vec<Move>>, OutOfNodes>;

/// A depth-first search from one position under an admissible heuristic.
pub trait BoundedSearch {
    /// The heuristic at the start. It has the parity of the true distance.
    fn estimate(&self) -> usize;

    /// Looks for the first path, in the order of [`Move::ALL`], of exactly `bound` moves, given
    /// that none is shorter.
    fn pass(&mut self, bound: usize, budget: &mut NodeBudget) -> Pass;
}

/// What is known of a solvable position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The first of the shortest paths.
    Path(Vec<Move>),
    /// No path is shorter than this, and nobody asked for more.
    AtLeast(usize),
    /// No path is shorter than this, and the nodes are spent.
    Spent(usize),
}

/// Tries each possible length from `floor`, a proven bound, up to `ceiling`.
pub fn deepen(
    search: &mut impl BoundedSearch,
    floor: usize,
    ceiling: usize,
    budget: &mut NodeBudget,
) -> Proof {
    let mut bound = search.estimate().max(floor);
    while bound <= ceiling {
        match search.pass(bound, budget) {
            Ok(Some(path)) => return Proof::Path(path),
            Err(OutOfNodes) => return Proof::Spent(bound),
            // Each move changes the colour of the blank's cell, so all paths have one parity.
            Ok(None) => bound += 2,
        }
    }
    Proof::AtLeast(bound)
}
