//! Why a submission gave no program, or a program no run. Only [`NotBuilt::Failed`] is ever the
//! student's fault.

pub type Result<T, E = ProcessError> = std::result::Result<T, E>;

/// The judge or the machine failed. Nothing that a program does wrong is such an error.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("--require-sandbox was given, but on this machine {0}")]
    Unprotected(String),
    #[error(
        "it was not run, as programs cannot be confined here{0}; \
         to run it all the same, with your files and the network open to it, give --no-sandbox"
    )]
    Unconfined(String),
    #[error(
        "this kernel's confinement forbids moving a file between folders, which the program needs: \
         use Linux 5.19 or later, or --no-sandbox"
    )]
    MovesForbidden,
    #[error("cannot {doing}: {cause}")]
    Io { doing: String, cause: std::io::Error },
    #[error("cannot find the command {0}")]
    NoSuchCommand(String),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error("{0}")]
    Machine(String),
}

impl ProcessError {
    /// For `map_err`: says what was being done.
    pub fn io(doing: impl Into<String>) -> impl FnOnce(std::io::Error) -> ProcessError {
        |cause| ProcessError::Io { doing: doing.into(), cause }
    }
}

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
    /// The student's fault. `errors` holds the first lines that the compiler printed.
    #[error("{message}")]
    Failed { message: String, errors: String, repairs: Vec<Repair> },
    /// Never the student's fault.
    #[error(transparent)]
    Judge(#[from] ProcessError),
}

impl NotBuilt {
    /// Returns what a person must clear up, if the submission is unclear.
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

/// Why a language's tools cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("{language} is not installed: install {install}")]
    Missing { language: String, install: String },
    #[error("{language} does not work here ({why}): install {install}")]
    Broken { language: String, install: String, why: String },
}

impl From<ToolchainError> for NotBuilt {
    fn from(error: ToolchainError) -> NotBuilt {
        NotBuilt::Judge(error.into())
    }
}
