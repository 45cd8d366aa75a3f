//! Results to bytes, one file for each format. Nothing here knows where the bytes go.

mod boards;
pub mod csv;
pub mod details;
mod diff;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod program;
mod table;
pub mod terminal;
pub mod text;
