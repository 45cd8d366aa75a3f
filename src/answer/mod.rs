//! Text to an answer.
//!
//! The reader knows the start and the goal, but never a distance, so it cannot pick the reading
//! that would score best. It works in two passes: [`scan`] finds the boards, labels, move lists
//! and claims, and [`select`] decides which of them are the answer.

mod explain;
mod lab;
mod model;
mod note;
mod scan;
mod select;

pub use explain::ExplainedLine;
pub use lab::{NO_ANSWER, lab_deviation, lab_format};
pub use model::{
    Action, Answer, Asked, Garbled, Path, Place, Question, Step, Tiles, Unreadable, replay,
};
pub use note::Note;
pub use scan::{is_known, lines};

/// What the reader made of a text.
pub struct Reading {
    pub answer: Result<Answer, Unreadable>,
    pub notes: Vec<Note>,
    found: scan::Found,
}

impl Reading {
    /// Where the step begins whose board is at `place`: at its label, if it has one above it.
    /// A bad tile keeps its own place.
    pub fn with_label(&self, place: Place) -> Place {
        let grid = self.found.grids.iter().find(|grid| grid.place == place);
        grid.and_then(|grid| grid.tiles.board().and(grid.label).and(grid.heading)).unwrap_or(place)
    }
}

/// Reads `text`, whose first line has the number `first_line` in its file.
pub fn read(text: &str, first_line: u32, question: &Question<'_>) -> Reading {
    let found = scan::scan(text, first_line, question);
    let mut notes = Vec::new();
    let answer = select::select(&found, question, &mut notes);
    if answer.is_err() {
        notes.clear();
    }
    notes.sort_unstable();
    notes.dedup();
    Reading { answer, notes, found }
}
