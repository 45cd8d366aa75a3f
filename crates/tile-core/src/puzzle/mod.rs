//! Boards, moves and parity.
//!
//! A *board* is tiles on a grid, where `0` is the blank. A *cell* is a place on the grid, counted
//! row by row from 0. A *move* swaps the blank with a neighbour and is named after the blank's
//! motion. A *puzzle* is a start board and a goal board.

mod board;
mod goals;
#[cfg(test)]
mod tests;
mod written;

pub(crate) use board::Symmetry;
pub use board::{Board, BoardError, Move, Parity, Puzzle, Size};
pub use goals::{blank_first, blank_last, numbered, spiral};
pub use written::{UnsizedBoard, board, narrow, tile};
