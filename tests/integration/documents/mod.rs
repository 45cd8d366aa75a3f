//! Answers in documents: what is read, what is left to a person, and what is refused.
#![cfg(feature = "documents")]

mod files;
mod formats;
mod grading;
mod pdf;
mod refusals;

use crate::support::{GOAL, Ran, START, Workspace};

/// The shortest path of the textbook board, without its second step.
const STEP_SKIPPED: &str = "283164705 283104765 023184765 123084765 123804765";

/// Checks one file as the answer to the textbook board.
fn check(name: &str, content: impl AsRef<[u8]>) -> Ran {
    let workspace = Workspace::with(&[]);
    workspace.write(name, content);
    workspace.judge(&["check", "--start", START, "--goal", GOAL, name, "--json", "-"])
}

fn read(name: &str, content: impl AsRef<[u8]>) -> Ran {
    let workspace = Workspace::with(&[]);
    workspace.write(name, content);
    workspace.judge(&["read", name])
}
