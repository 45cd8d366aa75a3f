//! Turns a submission into a program that can be run.
//!
//! What is known of each language is data, in `languages/`. A [`Builder`] lists a submission's
//! files, picks the entry point, repairs a copy and builds it inside the confinement. The
//! [`Program`] that results can be run any number of times, from any number of threads, each with
//! its own [`Runner`](crate::process::Runner).

mod builder;
mod command;
mod compile;
mod copy;
mod entry;
mod includes;
mod java;
mod language;
mod listing;
mod program;
mod toolchain;
mod variables;

use std::path::PathBuf;

pub use builder::Builder;
pub use language::{Language, Languages};
pub use program::Program;

use crate::process;

/// What a person can say about a submission.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The entry point: its path in the submission, or the end of that path.
    pub main: Option<PathBuf>,
    /// Runs this instead of the language's command. Nothing is built first unless `main` is given
    /// or a word has `{program}`, `{main}` or `{class}`.
    pub command: Option<Vec<String>>,
    /// Follow the language's own flags, and so win over them.
    pub flags: Vec<String>,
    /// Of the sources. UTF-8 if not given.
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

/// A liberty taken with the copy of a submission.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    Judge(#[from] Error),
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
pub enum Error {
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error("cannot find the command {0}")]
    NoSuchCommand(String),
    #[error(transparent)]
    Process(#[from] process::Error),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("{language} is not installed: install {install}")]
    Missing { language: String, install: String },
    #[error("{language} does not work here ({why}): install {install}")]
    Broken { language: String, install: String, why: String },
}

impl From<process::Error> for NotBuilt {
    fn from(error: process::Error) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}

impl From<ToolchainError> for NotBuilt {
    fn from(error: ToolchainError) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}
