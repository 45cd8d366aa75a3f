//! The values g, h and f of a board.

use super::SearchHeuristic;
use crate::puzzle::Board;

/// One way to compute h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub heuristic: Option<SearchHeuristic>,
    pub counts_blank: bool,
}

/// A board with its moves from the start, g, and its estimate, h.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    pub board: Board,
    pub g: usize,
    pub h: usize,
}

/// What each tile adds to h in each cell.
pub(super) struct CostTable {
    cells: usize,
    costs: Vec<u8>,
}

impl Measure {
    /// That of a search without a heuristic.
    pub const ZERO: Measure = Measure { heuristic: None, counts_blank: false };
    pub const MANHATTAN: Measure =
        Measure { heuristic: Some(SearchHeuristic::Manhattan), counts_blank: false };

    /// The tiles that add to h, each with what it adds, from tile 1. The blank comes last.
    pub fn terms(self, board: &Board, goal: &Board) -> Vec<(u8, usize)> {
        let table = CostTable::new(self, goal);
        let tiles = board.tiles().iter().enumerate();
        let mut terms = Vec::from_iter(tiles.map(|(cell, &tile)| (tile, table.cost(tile, cell))));
        terms.retain(|&(_, cost)| cost > 0);
        terms.sort_by_key(|&(tile, _)| (tile == 0, tile));
        terms
    }

    pub fn h(self, board: &Board, goal: &Board) -> usize {
        CostTable::new(self, goal).h(board.tiles())
    }
}

impl Scored {
    pub fn f(&self) -> usize {
        self.g + self.h
    }
}

impl CostTable {
    pub fn new(measure: Measure, goal: &Board) -> CostTable {
        let (size, cells) = (goal.size(), goal.size().cells());
        let mut costs = vec![0; cells * cells];
        for (home, &tile) in goal.tiles().iter().enumerate() {
            if tile == 0 && !measure.counts_blank {
                continue;
            }
            for cell in 0..cells {
                let (from, to) = (size.locate(cell), size.locate(home));
                costs[usize::from(tile) * cells + cell] = match measure.heuristic {
                    None => 0,
                    Some(SearchHeuristic::Misplaced) => u8::from(cell != home),
                    Some(SearchHeuristic::Manhattan) => {
                        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u8
                    }
                };
            }
        }
        CostTable { cells, costs }
    }

    fn cost(&self, tile: u8, cell: usize) -> usize {
        self.costs[usize::from(tile) * self.cells + cell].into()
    }

    pub fn h(&self, tiles: &[u8]) -> usize {
        tiles.iter().enumerate().map(|(cell, &tile)| self.cost(tile, cell)).sum()
    }
}
