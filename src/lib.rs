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

mod author;
#[doc(hidden)]
pub mod cli;
mod common;
mod core;
mod exec;
mod grade;
mod input;
mod library;
mod output;
mod record;

pub use crate::core::puzzle::{Board, BoardError, Move, Puzzle, Size};
pub use crate::core::solver::Solution;
pub use crate::core::verdict::Verdict;
pub use crate::library::{
    CheckError, Checked, check, check_all, check_and_explain, check_suite, solve,
};

/// For the benchmarks and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::core::solver::{DEFAULT_MAX_NODES, Solver};
    pub use crate::input::suite::parse as parse_cases;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/solvers-in-ci.md")]
struct TheManualsExample;
