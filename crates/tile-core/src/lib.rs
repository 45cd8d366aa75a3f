//! Turns text and boards into typed findings. It touches no file and starts no process.

pub mod answer;
pub mod guard;
pub mod menu;
pub mod parallel;
pub mod puzzle;
pub mod sampling;
pub mod search;
pub mod solver;
pub mod verdict;
