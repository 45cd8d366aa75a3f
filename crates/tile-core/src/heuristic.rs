//! Heuristics that are a sum over the tiles, such as Manhattan distance and misplaced tiles.
//!
//! The search checks, the textbook searches and the faulty searches all use this table. The solver
//! does not, so that the textbook searches can serve as its oracle.

use crate::puzzle::Board;

/// How far a tile is from its cell in the goal.
#[derive(Clone, Copy)]
pub struct TileDistance {
    /// The rows and columns that the tile has yet to cross.
    pub manhattan: usize,
    /// The difference of the two cells' indices.
    pub flat: usize,
}

/// What each tile adds to h in each cell, for one goal.
pub struct CostTable {
    /// The row and column of each cell.
    pub places: Vec<(usize, usize)>,
    /// The row and column of each tile in the goal.
    pub homes: Vec<(usize, usize)>,
    costs: Vec<u16>,
}

impl CostTable {
    pub fn new(goal: &Board, counts_blank: bool, cost: impl Fn(TileDistance) -> usize) -> Self {
        let cells = goal.size().cells();
        let places = Vec::from_iter((0..cells).map(|cell| goal.size().locate(cell)));
        let (mut homes, mut costs) = (places.clone(), vec![0; cells * cells]);
        for (home, &tile) in goal.tiles().iter().enumerate() {
            let (tile, to) = (usize::from(tile), places[home]);
            homes[tile] = to;
            for (cell, from) in places.iter().enumerate().filter(|_| tile != 0 || counts_blank) {
                let manhattan = from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
                let distance = TileDistance { manhattan, flat: cell.abs_diff(home) };
                costs[tile * cells + cell] = cost(distance) as u16;
            }
        }
        CostTable { places, homes, costs }
    }

    #[inline]
    pub fn cost(&self, tile: u8, cell: usize) -> usize {
        self.costs[usize::from(tile) * self.places.len() + cell].into()
    }

    /// Returns the sum of the costs of a board's tiles.
    #[inline]
    pub fn h(&self, tiles: &[u8]) -> usize {
        tiles.iter().enumerate().map(|(cell, &tile)| self.cost(tile, cell)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_textbooks_board_has_the_textbooks_estimates() {
        let [start, goal]: [Board; 2] =
            ["283164705", "123804765"].map(|text| text.parse().unwrap());
        let h = |counts_blank, cost: fn(TileDistance) -> usize| {
            CostTable::new(&goal, counts_blank, cost).h(start.tiles())
        };
        assert_eq!(h(false, |distance| distance.manhattan), 5);
        assert_eq!(h(true, |distance| distance.manhattan), 6);
        assert_eq!(h(false, |distance| distance.flat.min(1)), 4);
        assert_eq!(h(false, |distance| distance.flat), 9);
    }
}
