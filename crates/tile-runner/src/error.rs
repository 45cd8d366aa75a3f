//! Failures of the judge or of the machine, which are never the student's fault.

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

/// Why a language's tools cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("{language} is not installed: install {install}")]
    Missing { language: String, install: String },
    #[error("{language} does not work here ({why}): install {install}")]
    Broken { language: String, install: String, why: String },
}
