//! Results to bytes, one file for each format. Nothing here knows where the bytes go.

pub mod adaptation;
mod advice;
mod boards;
mod changes;
pub mod csv;
pub mod details;
mod diff;
mod effort;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
mod overview;
pub mod program;
mod questions;
pub mod reports;
pub mod student_view;
pub mod table;
pub mod terminal;
pub mod text;
