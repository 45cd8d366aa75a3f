//! The heuristics of the faulty searches, right and wrong.

use crate::puzzle::{Board, Size};

/// What a move costs. Estimates are in hundredths of a move, so that weights need no floats.
pub const MOVE: usize = 100;

#[derive(Clone, Copy)]
pub struct FaultyHeuristic {
    /// What one tile adds.
    pub per_tile: fn(TileDistance) -> usize,
    pub counts_blank: bool,
    /// What two tiles add that are in their own row or column, but in the wrong order.
    pub per_conflict: usize,
}

/// How far one tile is from its cell in the goal.
#[derive(Clone, Copy)]
pub struct TileDistance {
    pub manhattan: usize,
    /// The difference of the two cells' indices.
    pub flat: usize,
}

/// A heuristic for one goal.
pub struct FaultyEstimator {
    heuristic: FaultyHeuristic,
    size: Size,
    /// The row and column of each cell.
    places: Vec<(usize, usize)>,
    /// The cell of each tile in the goal.
    homes: Vec<usize>,
}

impl FaultyHeuristic {
    pub const MANHATTAN: FaultyHeuristic =
        FaultyHeuristic::of(|distance| MOVE * distance.manhattan);

    pub const fn of(per_tile: fn(TileDistance) -> usize) -> FaultyHeuristic {
        FaultyHeuristic { per_tile, counts_blank: false, per_conflict: 0 }
    }
}

impl FaultyEstimator {
    pub fn new(heuristic: FaultyHeuristic, goal: &Board) -> FaultyEstimator {
        let size = goal.size();
        let mut homes = vec![0; size.cells()];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            homes[usize::from(tile)] = cell;
        }
        let places = (0..size.cells()).map(|cell| size.locate(cell)).collect();
        FaultyEstimator { heuristic, size, places, homes }
    }

    pub fn whole(&self, tiles: &[u8]) -> usize {
        let cells = || 0..tiles.len();
        // Each conflict is seen from both of its tiles.
        cells().map(|cell| self.tile_cost(tiles[cell], cell)).sum::<usize>()
            + cells().map(|cell| self.conflicts(tiles, cell)).sum::<usize>() / 2
    }

    /// The part of the estimate that a move between the blank's cell and this `cell` can change.
    pub fn part(&self, tiles: &[u8], blank: usize, cell: usize) -> usize {
        self.tile_cost(0, blank) + self.tile_cost(tiles[cell], cell) + self.conflicts(tiles, cell)
    }

    fn tile_cost(&self, tile: u8, cell: usize) -> usize {
        if tile == 0 && !self.heuristic.counts_blank {
            return 0;
        }
        let home = self.homes[usize::from(tile)];
        let (from, to) = (self.places[cell], self.places[home]);
        let manhattan = from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
        (self.heuristic.per_tile)(TileDistance { manhattan, flat: cell.abs_diff(home) })
    }

    fn conflicts(&self, tiles: &[u8], cell: usize) -> usize {
        if self.heuristic.per_conflict == 0 || tiles[cell] == 0 {
            return 0;
        }
        let home = |cell: usize| self.homes[usize::from(tiles[cell])];
        let crosses =
            |&other: &usize| tiles[other] != 0 && (other < cell) != (home(other) < home(cell));
        let ((row, column), width) = (self.places[cell], self.size.columns());
        let in_row = |&cell: &usize| self.places[home(cell)].0 == row;
        let in_column = |&cell: &usize| self.places[home(cell)].1 == column;
        let mut count = 0;
        if in_row(&cell) {
            count += (row * width..).take(width).filter(in_row).filter(crosses).count();
        }
        if in_column(&cell) {
            count += (column..tiles.len()).step_by(width).filter(in_column).filter(crosses).count();
        }
        count * self.heuristic.per_conflict
    }
}
