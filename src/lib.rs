//! A judge for sliding-tile puzzles.

mod process;
mod puzzle;
mod solver;
mod yaml;

pub use puzzle::{Board, BoardError, Move, Puzzle, Size};
pub use solver::Solution;
