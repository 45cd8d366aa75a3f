//! Finds what was handed in: downloads, archives, and which file answers which case.

pub mod answers;
pub mod download;
pub mod gradebook;

/// Compiles an expression that is a part of the judge.
fn regex(expression: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(expression).expect("a built-in expression is valid")
}
