//! A judge for sliding-tile puzzles.

mod build;
mod process;
mod puzzle;
mod solver;
mod yaml;

pub use puzzle::{Board, BoardError, Move, Puzzle, Size};
pub use solver::Solution;

/// For the benchmarks and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::solver::{DEFAULT_MAX_NODES, Solver};
}
