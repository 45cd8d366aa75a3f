//! [`NotBuilt`]: why a submission gave no program. These are facts, which the runner's user puts
//! into words.

use super::definition::CrashCause;
use crate::error::{ProcessError, ToolchainError};
use crate::process::{Ending, Limits};

/// A change made to the copy of a submission.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Repair {
    pub code: String,
    pub message: String,
}

#[derive(Debug)]
pub enum NotBuilt {
    /// Only a person can say what to run.
    Unclear(Unclear),
    /// The student's fault. `errors` holds the first lines that the compiler printed.
    Failed { why: BuildFailure, errors: String, repairs: Vec<Repair> },
    /// Never the student's fault.
    Judge(ProcessError),
}

#[derive(Debug)]
pub enum BuildFailure {
    /// The compiler's most telling line, if it printed any.
    Rejected(Option<String>),
    Known(CrashCause),
    /// The build passed one of these limits.
    Stopped(Ending, Limits),
    ReplacedItsFolder,
    NoExecutable,
    /// The source holds no board of this size that could be replaced with a case's.
    NothingToReplace {
        size: String,
    },
}

/// A submission in which the judge will not guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unclear {
    NoProgram,
    /// With the names of its source files.
    NoEntryPoint(Vec<String>),
    SeveralEntryPoints(Vec<String>),
    NoSuchMain(String),
    /// With the limit that it passes.
    TooLarge(&'static str),
}

impl From<Unclear> for NotBuilt {
    fn from(unclear: Unclear) -> NotBuilt {
        NotBuilt::Unclear(unclear)
    }
}

impl From<ProcessError> for NotBuilt {
    fn from(error: ProcessError) -> NotBuilt {
        NotBuilt::Judge(error)
    }
}

impl From<ToolchainError> for NotBuilt {
    fn from(error: ToolchainError) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}
