//! Builds and runs one program. It knows no puzzle.

pub mod language;
pub mod process;
