//! Runs one command under limits and reports the facts. It knows no puzzle.

mod facts;

pub use facts::{Ending, Limits};
