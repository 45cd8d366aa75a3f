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
mod facts;
mod folder;
#[cfg(target_os = "linux")]
mod other_user;
mod protocol;
mod runner;
mod sandbox;
mod supervisor;

pub use facts::{Ending, Limits, Protections, Run, Stage, Status, TASK_LIMIT, Usage, signal_name};
pub use folder::{Folder, make_executable, symlink};
pub use protocol::{SUPERVISE, own_binary};
pub use runner::{Invocation, RunInput, Runner, Until};
pub use sandbox::{IfUnconfined, Policy, Sandbox};
pub use supervisor::supervise;

pub use crate::error::ProcessError;
