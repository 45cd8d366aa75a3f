//! What was handed in, to named submissions.

mod names;
mod saved;
mod sheet;

pub use saved::{Handed, Saved, Text};
