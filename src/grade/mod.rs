//! Grades a class, and turns any verdicts into a record with a score and questions.
//!
//! [`grade_class`] is the place to start reading. Each student's files go through `student` (and
//! `typed`, for written answers), then `decisions`, which applies what a person decided while its
//! `ties` hold, and last `score`, which makes the record and asks the `questions`.

mod adapt;
mod baseline;
mod class;
pub mod copies;
mod decisions;
mod diagnose;
pub mod folder;
mod outcome;
mod questions;
pub mod rerun;
pub mod score;
mod shard;
mod student;
mod ties;
mod typed;
pub mod variants;

pub use adapt::{AdaptMode, adapt};
pub use baseline::{Baseline, Change, Tolerance};
pub use class::{ClassJob, grade_class, grade_students_again};
pub use decisions::{Rescorer, apply_decisions};
pub use outcome::Standing;
pub use score::{public_record, record_check, record_grade};
pub use shard::merge;
pub use student::grade_alone;
pub use ties::{Instructions, SeenResults};
pub use typed::check_answers;
