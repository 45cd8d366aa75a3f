//! Judges one submission on a suite. It knows no class and no score, and never prints.
//!
//! - [`judge`] is the one way from an answer to its result: [`ruling`] settles the verdict, and
//!   then [`describe`] writes the sentences and the evidence.
//! - [`ProgramJob`] builds a program and runs it on the cases, and [`hunt`] runs it on boards that
//!   it makes up. Both go through [`schedule`].
//! - [`load`] gives the [`SolvedSuite`] that all of these work on.

mod build;
mod describe;
mod event;
mod give_up;
pub mod hunt;
mod job;
pub mod literals;
pub mod load;
mod paper;
mod parts;
mod printed;
mod rivals;
mod ruling;
mod run;
mod saved;
mod schedule;
mod solved;
pub mod sources;
mod stand_in;
mod verdict;
pub mod weakness;

pub use build::{Confinement, ProgramSource, THIS_BUILD};
pub use event::{Event, Listener, warn};
pub use give_up::give_up;
pub use job::{PreparedProgram, ProgramJob, Store, run_in_turn};
pub use paper::judge_worksheets;
pub use parts::parts_of;
pub use ruling::Work;
pub use saved::{Cache, OutputStore};
pub use schedule::{each, try_each};
pub use solved::{How, Options, Proofs, SolvedCase, SolvedSuite, solver};
pub use stand_in::with_keys;
pub use verdict::{judge, judge_each, judge_reference, judge_saved};
