//! The record of a run. Every report is drawn from it alone.

mod baseline;
mod case;
mod diagnosis;
mod give_up;
mod overview;
mod program;
mod result;
#[cfg(test)]
mod schema;
mod score;
mod shard;
mod submission;

use serde::{Deserialize, Serialize};

pub use baseline::{Before, Change};
pub use case::{Bounds, CaseRecord};
pub use diagnosis::{Diagnosis, diagnose};
pub use give_up::{Streak, by_difficulty, give_up};
pub use overview::Totals;
pub use program::{Printed, ProgramRecord, RunRecord, amount, shortened};
pub use result::CaseResult;
pub use score::{Subtotal, rounded, subtotals};
pub use shard::{Part, Shard, merge};
pub use submission::{HandedIn, Submission};

use crate::process::Protections;
use crate::verdict::Verdict;

/// The version of the JSON. Fields may be added within one.
pub const FORMAT: u32 = 1;

/// What `judge run`, `check` or `grade` found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Results {
    pub format: u32,
    /// Whether the submissions are a class's, from `judge grade`.
    #[serde(default)]
    pub is_class: bool,
    /// Whether each result was compared with a baseline's.
    #[serde(default)]
    pub has_baseline: bool,
    /// Present where this is one shard of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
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

/// Why some bytes are not results.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is not a results file of the judge's")]
    Json(#[from] serde_json::Error),
    #[error("it has format {0}, and this judge reads format {FORMAT}; use a newer judge")]
    Format(u32),
    #[error("the results of {0} do not follow its list of cases; was the file edited?")]
    Inconsistent(String),
}

impl Results {
    pub fn new(cases: Vec<CaseRecord>, submissions: Vec<Submission>) -> Results {
        Results {
            format: FORMAT,
            is_class: false,
            has_baseline: false,
            part: None,
            protections: None,
            cases,
            submissions,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Results, Unusable> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        // PowerShell's `>` writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let Version { format } = serde_json::from_str(&text)?;
        if format != FORMAT {
            return Err(Unusable::Format(format));
        }
        let results: Results = serde_json::from_str(&text)?;
        let ids = || results.cases.iter().map(|case| &case.id);
        match results.submissions.iter().find(|it| it.results.iter().map(|r| &r.case).ne(ids())) {
            Some(submission) => Err(Unusable::Inconsistent(submission.name.clone())),
            None => Ok(results),
        }
    }

    pub fn outcome(&self) -> Outcome {
        let outcome = |submission: &Submission| {
            let mut results = submission.results.iter();
            // In a class, what only a person can judge is a finding like any other.
            let is_open = !self.is_class || results.clone().any(|it| it.verdict.is_undecided());
            match submission.incomplete && is_open {
                true => Outcome::Undecided,
                false if results.any(|result| self.counts_against(result)) => Outcome::Failed,
                false => Outcome::AllAccepted,
            }
        };
        self.submissions.iter().map(outcome).max().unwrap_or(Outcome::AllAccepted)
    }

    /// Whether this result fails the run.
    pub fn counts_against(&self, result: &CaseResult) -> bool {
        let has_failed = result.verdict != Verdict::Accepted;
        match self.has_baseline.then(|| result.change()) {
            Some(change) => change == Change::Worse || change == Change::New && has_failed,
            None => has_failed && !self.is_class,
        }
    }
}
