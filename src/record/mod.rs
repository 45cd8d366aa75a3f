//! The published format of a run's results. Every report is drawn from it alone.

mod adaptation;
mod boards;
mod case;
mod diagnosis;
mod effort;
mod evidence;
mod handwriting;
mod program;
mod question;
mod result;
#[cfg(test)]
mod schema;
mod search;
mod shard;
mod submission;

pub use adaptation::{Adaptation, CandidateRecord, Hindrance, OverrideKeys, WrittenInput};
pub use boards::{Moves, TileGrid};
pub use case::{AnswerRules, CaseRecord, Simplicity, StudentCopy};
pub use diagnosis::{Diagnosis, DiagnosisCode};
pub use effort::{EffortCheck, EffortStatus, Growth, Measure};
pub use evidence::{Evidence, Excerpt, Fault, Panel, Stretch};
pub use handwriting::Handwriting;
#[cfg(feature = "documents")]
pub use handwriting::WrittenBoard;
pub use program::{Printed, ProgramRecord, RunRecord};
pub use question::{Concern, Question, QuestionKind};
pub use result::{BaselineResult, Bounds, CaseResult, OwnBoards};
pub use search::{NodeMark, SearchEvidence, TreeNode};
use serde::{Deserialize, Serialize};
pub use shard::{MAX_SHARDS, Part, Shard};
pub use submission::{EntryPart, GradedWith, HandedIn, Submission, Subtotal, TiedEntry};
use tile_runner::process::Protections;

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
    /// The submission that was the baseline of the others, with `--against`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// Whether this run was accepted as the new baseline, so that no failure in it fails it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub updates_baseline: bool,
    /// Present where this is one shard of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// Those in force while programs ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protections: Option<Protections>,
    /// How the class's download was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub download: Option<DownloadRecord>,
    pub cases: Vec<CaseRecord>,
    /// Each has one result for each of `cases`, in the same order.
    pub submissions: Vec<Submission>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DownloadRecord {
    /// A platform's name, or the teacher's pattern.
    pub layout: String,
    /// The files and folders that are nobody's.
    pub left_out: Vec<String>,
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
pub enum UnusableResults {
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
            against: None,
            updates_baseline: false,
            part: None,
            protections: None,
            download: None,
            cases,
            submissions,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Results, UnusableResults> {
        #[derive(Deserialize)]
        struct FormatOnly {
            format: u32,
        }
        // PowerShell's `>` writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let FormatOnly { format } = serde_json::from_str(&text)?;
        if format != FORMAT {
            return Err(UnusableResults::Format(format));
        }
        let results: Results = serde_json::from_str(&text)?;
        let ids = || results.cases.iter().map(|case| &case.id);
        let is_inconsistent = |submission: &&Submission| {
            submission.results.iter().map(|result| &result.case).ne(ids())
        };
        match results.submissions.iter().find(is_inconsistent) {
            Some(submission) => Err(UnusableResults::Inconsistent(submission.name.clone())),
            None => Ok(results),
        }
    }
}

/// Three tenths must not print as 0.30000000000000004, nor an empty sum as -0.
pub fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
