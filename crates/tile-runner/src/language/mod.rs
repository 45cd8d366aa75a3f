//! Turns a submission into a program that can be run.
//!
//! What is known of each language is data, in `languages/`. A [`Builder`] lists a submission's
//! files, picks the entry point, repairs a copy and builds it inside the confinement. The
//! [`Program`] that results can be run any number of times, from any number of threads, each with
//! its own [`Runner`](crate::process::Runner).

mod builder;
mod cause;
mod command;
mod compile;
mod copy;
mod definition;
mod entry;
mod listing;
pub mod notebook;
mod options;
mod program;
mod toolchain;

pub use crate::error::{NotBuilt, Repair, ToolchainError, Unclear};
pub use builder::Builder;
pub use cause::{CrashCause, Installation};
pub use definition::{Definitions, LANGUAGES, Language, Languages};
pub use entry::EntryPoints;
pub use options::{BuildOptions, ProvidedFiles};
pub use program::{Program, ProgramRun};
