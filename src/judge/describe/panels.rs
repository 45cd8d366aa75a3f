//! Makes the boards that are shown as evidence.

use tile_core::answer::Tiles;
use tile_core::puzzle::{Board, Puzzle, Size};

use crate::record::{Panel, TileGrid};

pub fn at_step(step: usize, board: impl Into<TileGrid>) -> Panel {
    Panel::new(if step == 0 { "initial".into() } else { format!("step {step}") }, board)
}

pub fn start_and_goal(puzzle: &Puzzle) -> Vec<Panel> {
    vec![Panel::new("start", puzzle.start()), Panel::new("goal", puzzle.goal())]
}

pub fn grid(tiles: &Tiles, size: Size) -> TileGrid {
    TileGrid { size, values: tiles.values() }
}

/// The cells in which a grid is not `board`.
pub fn differing_cells(tiles: &Tiles, board: &Board) -> Vec<usize> {
    let values = tiles.values();
    (0..values.len()).filter(|&cell| values[cell] != u16::from(board.tiles()[cell])).collect()
}
