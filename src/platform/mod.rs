//! The formats and protocols of other systems: course platforms and contest judges.

pub mod gradebook;
pub mod gradescope;
pub mod jury;
pub mod kattis;
pub mod package;
