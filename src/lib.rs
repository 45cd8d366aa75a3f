//! A judge for sliding-tile puzzles: it proves shortest paths, and checks answers against them.
//!
//! ```
//! use tile_judge::{Puzzle, Solution, Verdict, check, solve};
//!
//! let puzzle = Puzzle::new("2 8 3 1 6 4 7 0 5".parse()?, "1 2 3 8 0 4 7 6 5".parse()?)?;
//! assert!(matches!(solve(&puzzle), Solution::Optimal(path) if path.len() == 5));
//! assert_eq!(check(&puzzle, "up, up, left, down, right").verdict(), Verdict::Accepted);
//! assert_eq!(check(&puzzle, "URLULDR").verdict(), Verdict::Suboptimal);
//! # Ok::<(), tile_judge::BoardError>(())
//! ```
//!
//! To test a solver of your own, hand it to [`check_suite`] or [`check_all`].

#[doc(hidden)]
pub mod cli;
mod documents;
mod export;
mod grade;
mod intake;
mod judge;
mod lab;
mod library;
mod record;
mod report;
mod review;
mod texts;
mod words;

pub use tile_core::puzzle::{Board, BoardError, Move, Puzzle, Size};
pub use tile_core::solver::Solution;
pub use tile_core::verdict::Verdict;

pub use crate::library::{
    CheckError, Checked, check, check_all, check_and_explain, check_suite, solve,
};

/// For the benchmarks and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use tile_core::solver::{DEFAULT_MAX_NODES, Solver};

    pub use crate::lab::suite::parse as parse_cases;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/solvers.md")]
struct TheManualsExample;
