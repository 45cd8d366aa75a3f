//! Builds and runs one program. It knows no puzzle.

pub mod clutter;
pub mod digest;
mod error;
pub mod language;
pub mod process;
