//! Results to bytes, one file for each format. Nothing here knows where the bytes go.

mod boards;
pub mod details;
mod diff;
pub mod json;
pub mod junit;
mod program;
pub mod terminal;
pub mod text;
