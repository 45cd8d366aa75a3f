//! Runs one command under limits and reports the facts. It knows no puzzle and gives no verdict.
//!
//! ```text
//! judge ── worker thread ══ lifeline ══ supervisor ── program ── its descendants
//! ```
//!
//! A [`Sandbox`] is opened once: it owns a scratch folder and finds out which protections this
//! machine has. Each worker keeps a [`Runner`], which lays out a working folder and hands jobs,
//! one at a time, to its supervisor.
//!
//! The supervisor is this binary started again. Being small, it starts
//! programs cheaply and does not inflate their measured memory. It confines the program, drains
//! its output, samples its whole tree and, being the tree's subreaper, kills and reaps every
//! descendant before it replies. On Windows, a job object holds the tree. Only a program that is
//! run with [`Until`] lives on after a reply, to be given another input.
//!
//! The pipe that carries the jobs is also the lifeline. However the judge dies, the pipe closes,
//! and the supervisor kills what is running and removes the scratch folder.

#[cfg(target_os = "linux")]
mod confine;
mod end_line;
mod environment;
mod facts;
mod folder;
#[cfg(target_os = "linux")]
mod other_user;
mod protections;
mod runner;
mod sandbox;
mod session;
mod supervisor;
mod supervisor_client;
mod wire;
mod working_copy;

pub use facts::{Ending, Limits, Run, Stage, TASK_LIMIT, Usage, signal_name};
pub use folder::{Folder, make_executable, symlink};
pub use protections::{Protections, Status};
pub use runner::{Invocation, RunInput, Runner};
pub use sandbox::{IfUnconfined, Policy, Sandbox};
pub use session::Until;
pub use supervisor::supervise;
pub use supervisor_client::{SUPERVISE, own_binary};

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
    #[error("{0}")]
    Machine(String),
}

impl ProcessError {
    /// For `map_err`: says what was being done.
    pub fn io(doing: impl Into<String>) -> impl FnOnce(std::io::Error) -> ProcessError {
        |cause| ProcessError::Io { doing: doing.into(), cause }
    }
}
