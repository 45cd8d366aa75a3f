//! What `tile-documents` reads in a document. That crate is optional, so the plain data is here.

use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub text: String,
    /// Where each line of the text comes from.
    pub locations: Vec<Option<Location>>,
    pub figures: Vec<Figure>,
}

/// A place that a person can find in a document. All numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Page(usize),
    Table { number: usize, row: usize },
    Sheet { name: Arc<str>, row: usize },
    NotebookCell(usize),
}

/// Something in a document that may hold an answer, but is not text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub kind: FigureKind,
    pub location: Option<Location>,
    /// How many lines of the text stand above the figure.
    pub line: u32,
    /// The picture's file, if the document holds one. A PDF holds none.
    pub file: Option<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    Picture,
    /// Shapes, pen strokes, annotations, or a line through some text.
    Drawing,
    /// Text in a font that does not say which characters it shows.
    UnknownCharacters,
    /// Text that may be hidden, covered, or shown in another order. It may be anywhere in the document.
    Unclear,
}

impl Document {
    /// `line` counts from 1.
    pub fn location_of(&self, line: u32) -> Option<&Location> {
        self.locations.get((line as usize).checked_sub(1)?)?.as_ref()
    }

    /// The figure that is likeliest to hold an answer.
    pub fn main_figure(&self) -> Option<&Figure> {
        self.figures.iter().min_by_key(|figure| figure.kind != FigureKind::Picture)
    }
}
