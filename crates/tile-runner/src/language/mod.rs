//! Turns a submission into a program that can be run.
//!
//! What is known of each language is data, in `languages/`. A [`Builder`] lists a submission's
//! files, picks the entry point, repairs a copy and builds it inside the confinement. The
//! [`Program`] that results can be run any number of times, from any number of threads, each with
//! its own [`Runner`](crate::process::Runner).

mod builder;
mod built;
mod cause;
mod command;
mod compile;
mod copy;
mod definition;
mod entry;
mod fingerprint;
mod includes;
mod java;
mod launch;
mod listing;
pub mod notebook;
mod options;
mod program;
mod provided;
mod toolchain;
mod variables;

pub use builder::Builder;
pub use cause::{CrashCause, Installation};
pub use definition::{Definitions, LANGUAGES, Language, Languages};
pub use entry::EntryPoints;
pub use options::BuildOptions;
pub use program::{Program, ProgramRun};
pub use provided::ProvidedFiles;

use crate::process;

/// A change made to the copy of a submission.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Repair {
    pub code: String,
    pub message: String,
}

/// Why a submission gave no program.
#[derive(Debug, thiserror::Error)]
pub enum NotBuilt {
    /// Only a person can say what to run.
    #[error(transparent)]
    Unclear(#[from] Unclear),
    /// The student's fault. `errors` are the compiler's first.
    #[error("{message}")]
    Failed { message: String, errors: String, repairs: Vec<Repair> },
    /// Never the student's fault.
    #[error(transparent)]
    Judge(#[from] LanguageError),
}

impl NotBuilt {
    /// What a person must clear up, if that is why.
    pub fn obstacle(&self) -> Option<String> {
        matches!(self, NotBuilt::Unclear(_)).then(|| self.to_string())
    }
}

/// A submission in which the judge will not guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclear {
    #[error(
        "no program here: no source file in a known language, and no executable for this system"
    )]
    NoProgram,
    #[error("none of its source files has an entry point: {}", .0.join(", "))]
    NoEntryPoint(Vec<String>),
    #[error("it has several entry points: {}", .0.join(", "))]
    SeveralEntryPoints(Vec<String>),
    #[error("it has no source file or executable named {0}")]
    NoSuchMain(String),
    #[error("it is too large for a program: more than {0}")]
    TooLarge(&'static str),
}

/// The judge or the machine failed.
#[derive(Debug, thiserror::Error)]
pub enum LanguageError {
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error("cannot find the command {0}")]
    NoSuchCommand(String),
    #[error(transparent)]
    Process(#[from] process::ProcessError),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("{language} is not installed: install {install}")]
    Missing { language: String, install: String },
    #[error("{language} does not work here ({why}): install {install}")]
    Broken { language: String, install: String, why: String },
}

impl From<process::ProcessError> for NotBuilt {
    fn from(error: process::ProcessError) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}

impl From<ToolchainError> for NotBuilt {
    fn from(error: ToolchainError) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}
