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
//! The supervisor is this binary started again. Being small and single-threaded, it starts
//! programs cheaply and does not inflate their measured memory. It confines the program, drains
//! its output, samples its whole tree and, being the tree's subreaper, kills and reaps every
//! descendant before it replies.
//!
//! The pipe that carries the jobs is also the lifeline. However the judge dies, the pipe closes,
//! and the supervisor kills what is running and removes the scratch folder.

// Windows only gets as far as `Error::Unsupported`.
#![cfg_attr(not(unix), allow(dead_code))]

#[cfg(target_os = "linux")]
mod confine;
mod facts;
mod folder;
mod link;
mod protections;
mod runner;
mod sandbox;
#[cfg(unix)]
mod supervisor;
mod wire;

pub use facts::{Ending, Limits, Run, TASK_LIMIT, Usage, signal_name};
pub use folder::{Folder, make_executable, symlink};
#[cfg(unix)]
pub use link::SUPERVISE;
pub use protections::{Protections, Status};
pub use runner::{Command, Input, Runner};
pub use sandbox::{Policy, Sandbox};
#[cfg(unix)]
pub use supervisor::supervise;

/// The judge or the machine failed. Nothing that a program does wrong is an `Error`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("programs cannot be run on Windows itself: use WSL (`wsl --install`)")]
    Unsupported,
    #[error("--require-sandbox was given, but on this machine {0}")]
    Unprotected(String),
    #[error("cannot {doing}: {cause}")]
    Io { doing: String, cause: std::io::Error },
    #[error("{0}")]
    Machine(String),
}

impl Error {
    /// For `map_err`: says what was being done.
    pub fn io(doing: impl Into<String>) -> impl FnOnce(std::io::Error) -> Error {
        |cause| Error::Io { doing: doing.into(), cause }
    }
}
