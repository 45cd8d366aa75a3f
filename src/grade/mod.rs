//! The pipeline: cases are solved once, and then each submission is judged against them.
//! It tells its progress in events and never prints. [`grade_class`] is the place to start reading.

pub mod adapt;
mod baseline;
pub mod copies;
mod decide;
mod diagnose;
pub mod folder;
mod outcome;
mod pipeline;
mod places;
pub mod questions;
mod redecide;
pub mod rerun;
pub mod score;
mod shard;
mod student;
mod ties;
mod unplaced;
pub mod variants;
mod warning;

pub use adapt::{AdaptMode, adapt};
pub use baseline::{Baseline, Change, Tolerance};
pub use outcome::Standing;
pub use pipeline::{ClassJob, Regrade, grade_class, grade_students_again};
pub use redecide::{Redecider, apply_decisions};
pub use score::{Purpose, assess, public_record, record_check, record_grade};
pub use shard::merge;
pub use student::{Grader, grade_alone};
pub use ties::{Instructions, SeenResults};
pub use unplaced::check_answers;
