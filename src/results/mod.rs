//! The record of a run. Every report is drawn from it alone.

mod case;
mod diagnosis;
mod give_up;
mod program;
mod result;
mod submission;

use serde::{Deserialize, Serialize};

pub use case::{Bounds, CaseRecord};
pub use diagnosis::{Diagnosis, diagnose};
pub use give_up::{Streak, by_difficulty, give_up};
pub use program::{Printed, ProgramRecord, RunRecord, amount, shortened};
pub use result::CaseResult;
pub use submission::Submission;

use crate::process::Protections;
use crate::verdict::Verdict;

/// The version of the JSON. Fields may be added within one.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// Those in force while programs ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protections: Option<Protections>,
    pub cases: Vec<CaseRecord>,
    /// Each has one result for each of `cases`, in the same order.
    pub submissions: Vec<Submission>,
}

/// How a run went as a whole, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    AllAccepted,
    Failed,
    /// The judge could not decide some verdict.
    Undecided,
}

impl Results {
    pub fn new(cases: Vec<CaseRecord>, submissions: Vec<Submission>) -> Results {
        Results { format: FORMAT, protections: None, cases, submissions }
    }

    pub fn outcome(&self) -> Outcome {
        if self.submissions.iter().any(|submission| submission.incomplete) {
            return Outcome::Undecided;
        }
        let results = self.submissions.iter().flat_map(|submission| &submission.results);
        let outcome = |result: &CaseResult| match result.verdict {
            Verdict::Accepted => Outcome::AllAccepted,
            _ => Outcome::Failed,
        };
        results.map(outcome).max().unwrap_or(Outcome::Undecided)
    }
}
