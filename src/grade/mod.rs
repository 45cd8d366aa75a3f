//! The pipeline: cases are solved once, and then each submission is judged against them.
//! It tells its progress in events and never prints. [`grade_class`] is the place to start reading.

mod adapt;
mod baseline;
mod cache;
mod describe;
mod diagnose;
mod event;
pub mod folder;
pub mod load;
mod optimum;
mod outcome;
mod outputs;
#[cfg(feature = "documents")]
pub mod paper;
mod pipeline;
mod places;
mod read;
mod redecide;
mod reference;
pub mod rerun;
mod run;
mod score;
mod shard;
mod solved_case;
mod solved_suite;
mod student;
mod unplaced;
pub mod variants;

pub use adapt::{AdaptMode, read_keys};
pub use baseline::{Baseline, Change, Tolerance};
pub use cache::{CacheEntry, NoCache, ResultCache};
pub use event::{Event, Listener, Warning};
pub use optimum::{MAX_EASY_CELLS, Proofs, QUICK_PROOF_NODES};
pub use outcome::Standing;
pub use pipeline::{ClassJob, Regrade, grade_class, grade_students_again};
pub use redecide::{Redecider, apply_decisions};
pub use run::{Builds, Confinement, ProgramJob, ProgramSource};
pub use score::{Instructions, Purpose, SeenResults, assess, proposal_question};
pub use shard::merge;
pub use solved_case::SolvedCase;
pub use solved_suite::{Options, SolvedSuite};
pub use student::Grader;

pub use crate::input::overrides::IoOverrides;
