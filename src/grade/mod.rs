//! The pipeline: cases are proven once, and then each submission is judged against them.
//! It tells its progress in events and never prints.

mod attempt;
mod class;
mod exam;
mod journal;
mod out_folder;
mod problem;
mod programs;
mod reference;
mod saved;
mod student;
mod student_program;

pub use exam::{Exam, Options};
pub use journal::{Entry, Journal, Ledger};
pub use out_folder::OutFolder;
pub use problem::Problem;
pub use programs::Adapted;
pub use student::Grader;

use crate::solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Proving(solver::Progress),
    /// This many more answers are about to be judged.
    Judging(usize),
    /// One answer has been.
    Judged,
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);
