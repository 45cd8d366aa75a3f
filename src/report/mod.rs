//! Draws the record for people and for CI. Nothing here knows where the bytes go.
//!
//! The formats are [`terminal`], [`html`], [`github`], [`junit`] and [`csv`]. What several of them
//! show is worked out once, in the other modules. What goes to a student is drawn from a
//! [`student_view::StudentView`].

mod baseline;
pub mod breakdown;
mod comparison;
pub mod csv;
pub mod details;
pub mod github;
pub mod html;
pub mod junit;
pub mod overview;
pub mod student_view;
pub mod terminal;
pub mod text;
mod wording;

use std::io::{self, Write};

/// Writes the record itself.
pub fn write_json(out: &mut dyn Write, results: &crate::record::Results) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}
