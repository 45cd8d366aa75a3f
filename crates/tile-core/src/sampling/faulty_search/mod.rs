//! Searches as students write them, with a switch for each mistake and each free choice.

mod best_first;
mod deepening;

use super::faulty_heuristic::FaultyHeuristic;
use crate::puzzle::{Move, Puzzle};

#[derive(Clone, Copy)]
pub struct FaultySearch {
    pub heuristic: FaultyHeuristic,
    /// Whether it is IDA* instead, which has no more than a heuristic and an order.
    pub deepens: bool,
    /// Whether it passes over a shorter way to a board that is still waiting. No model goes back
    /// to a board that it has expanded.
    pub keeps_first_way: bool,
    /// The way in which the blank may step from one row's end to another row.
    pub wraps: Option<Move>,
    pub ties: (DepthTieBreak, LastTieBreak),
    pub order: [Move; 4],
}

/// The first rule among boards of equal priority.
#[derive(Clone, Copy)]
pub enum DepthTieBreak {
    Neither,
    Deeper,
    Shallower,
}

/// The last rule.
#[derive(Clone, Copy)]
pub enum LastTieBreak {
    Oldest,
    Newest,
    /// As tuples of tiles compare.
    LowestTiles,
    /// As a heap that compares priorities alone.
    Arbitrary,
}

pub struct SearchRun {
    /// Absent where the nodes ran out.
    pub found: Option<FoundPath>,
    pub nodes: usize,
}

#[derive(Clone, Copy)]
pub struct FoundPath {
    pub moves: usize,
    pub is_legal: bool,
}

impl FaultySearch {
    /// A* with Manhattan distance and no mistake.
    pub const CORRECT: FaultySearch = FaultySearch {
        heuristic: FaultyHeuristic::MANHATTAN,
        deepens: false,
        keeps_first_way: false,
        wraps: None,
        ties: (DepthTieBreak::Neither, LastTieBreak::Oldest),
        order: Move::ALL,
    };

    pub fn search(&self, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
        let method = if self.deepens { deepening::search } else { FaultySearch::best_first };
        method(self, puzzle, max_nodes)
    }
}
