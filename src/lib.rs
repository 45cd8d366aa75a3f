//! A judge for sliding-tile puzzles.

mod process;
mod puzzle;
mod solver;

pub use puzzle::{Board, BoardError, Move, Puzzle, Size};
pub use solver::Solution;
