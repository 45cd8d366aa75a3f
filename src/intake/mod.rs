//! Finds what was handed in: downloads, archives, and which file answers which case.

pub mod answers;
pub mod download;
pub mod gradebook;
