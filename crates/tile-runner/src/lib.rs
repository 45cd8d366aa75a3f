//! Builds a student's program and runs it confined, under limits. It knows no puzzle and gives no
//! verdict: a program's failure is a value, and an `Err` means that the judge or the machine failed.
//!
//! - [`process::Sandbox`] finds out, once, which protections this machine has.
//! - [`language::Builder`] turns a file or a folder into a [`language::Program`].
//! - [`process::Runner`] runs programs for one worker, and returns each [`process::Run`].
//! - [`digest`] and [`clutter`] tell whether files have changed, and which are nobody's work.
//!
//! Programs are started by the running executable itself, so a binary that uses this crate must call
//! [`process::supervise`] when its first argument is [`process::SUPERVISE`].

pub mod clutter;
pub mod digest;
mod error;
pub mod language;
pub mod process;
