//! Turns text and boards into typed findings. It touches no file and starts no process.

pub mod menu;
pub mod puzzle;
pub mod reader;
pub mod sampling;
pub mod search;
pub mod solver;
pub mod verdict;
