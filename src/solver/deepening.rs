//! The loop of IDA*, which both searches share.

use crate::puzzle::Move;

/// How a depth-first search to one bound ended.
pub enum Pass {
    Found(Vec<Move>),
    Exhausted,
    OutOfNodes,
}

/// A depth-first search from one position under an admissible heuristic.
pub trait Search {
    /// The heuristic at the start. It has the parity of the true distance.
    fn estimate(&self) -> usize;

    /// Looks for the first path, in the order of [`Move::ALL`], of exactly `bound` moves, given
    /// that none is shorter. Each node generated is taken off `nodes`.
    fn pass(&mut self, bound: usize, nodes: &mut u64) -> Pass;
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
pub fn deepen(search: &mut impl Search, floor: usize, ceiling: usize, nodes: &mut u64) -> Proof {
    let mut bound = search.estimate().max(floor);
    while bound <= ceiling {
        match search.pass(bound, nodes) {
            Pass::Found(path) => return Proof::Path(path),
            Pass::OutOfNodes => return Proof::Spent(bound),
            // Each move changes the colour of the blank's cell, so all paths have one parity.
            Pass::Exhausted => bound += 2,
        }
    }
    Proof::AtLeast(bound)
}
