//! Estimates of the moves left. None overestimates, and each is at least the one before.

use crate::puzzle::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// The tiles that are not in their place.
    Misplaced,
    /// The rows and columns that each tile has yet to cross.
    Manhattan,
    /// That, and two moves for each tile that must leave its own line to let others pass.
    LinearConflict,
}

pub struct Estimator {
    heuristic: Heuristic,
    /// The row and column of each cell.
    places: Vec<(usize, usize)>,
    /// The row and column of each tile in the goal.
    homes: Vec<(usize, usize)>,
}

impl Estimator {
    pub fn new(heuristic: Heuristic, goal: &Board) -> Estimator {
        let places: Vec<_> = (0..goal.size().cells()).map(|at| goal.size().locate(at)).collect();
        let mut homes = places.clone();
        for (&tile, &place) in goal.tiles().iter().zip(&places) {
            homes[usize::from(tile)] = place;
        }
        Estimator { heuristic, places, homes }
    }

    pub fn estimate(&self, board: &Board) -> usize {
        let tiles = board.tiles().iter().zip(&self.places).filter(|&(&tile, _)| tile != 0);
        let trips = tiles.map(|(&tile, &place)| (place, self.homes[usize::from(tile)]));
        let manhattan = || -> usize {
            trips.clone().map(|(at, home)| at.0.abs_diff(home.0) + at.1.abs_diff(home.1)).sum()
        };
        match self.heuristic {
            Heuristic::Misplaced => trips.clone().filter(|(at, home)| at != home).count(),
            Heuristic::Manhattan => manhattan(),
            Heuristic::LinearConflict => {
                let in_row = trips.clone().filter(|(at, home)| at.0 == home.0);
                let in_column = trips.clone().filter(|(at, home)| at.1 == home.1);
                let leaving = must_leave(in_row.map(|(_, (row, column))| (row, column)))
                    + must_leave(in_column.map(|(_, (row, column))| (column, row)));
                manhattan() + 2 * leaving
            }
        }
    }
}

/// Takes the tiles that are in their own line, in the order that they stand in, as that line and
/// their goal's place along it. Only a rising sequence of each line can stay.
fn must_leave(tiles: impl Iterator<Item = (usize, usize)>) -> usize {
    // For each line and place, the longest rising sequence that ends with that tile.
    let mut longest = [[0_u8; 16]; 16];
    let mut staying = [0; 16];
    let mut count = 0;
    for (line, place) in tiles {
        longest[line][place] = 1 + longest[line][..place].iter().max().unwrap_or(&0);
        staying[line] = longest[line][place].max(staying[line]);
        count += 1;
    }
    count - staying.into_iter().map(usize::from).sum::<usize>()
}
