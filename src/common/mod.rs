//! Plumbing that every other group may use. It knows no puzzle.

pub mod clutter;
pub mod digest;
pub mod guard;
pub mod parallel;
pub mod words;
pub mod yaml;
