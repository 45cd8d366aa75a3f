//! What is read from a document.

use std::fmt;
use std::sync::Arc;

use super::error::{DocumentError, Limit};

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
    /// The picture's own file, if the document holds one. A PDF's pictures come from its pages.
    pub file: Option<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    Picture,
    /// Shapes, pen strokes, annotations, or a line through some text.
    Drawing,
    /// Text in a font that does not say which characters it shows.
    UnknownCharacters,
}

/// The arrows of the Wingdings and Symbol fonts, which Word puts in the place of a typed `-->`.
const SYMBOL_ARROWS: [(&str, char); 4] = [
    ("\u{f0df}\u{f0e7}\u{f0ac}", '←'),
    ("\u{f0e0}\u{f0e8}\u{f0ae}", '→'),
    ("\u{f0e1}\u{f0e9}\u{f0ad}", '↑'),
    ("\u{f0e2}\u{f0ea}\u{f0af}", '↓'),
];

impl Document {
    /// `line` counts from 1.
    pub fn location_of(&self, line: u32) -> Option<&Location> {
        self.locations.get((line as usize).checked_sub(1)?)?.as_ref()
    }

    /// The figure that is likeliest to hold an answer.
    pub fn main_figure(&self) -> Option<&Figure> {
        self.figures.iter().min_by_key(|figure| figure.kind != FigureKind::Picture)
    }

    pub(super) fn push_line(
        &mut self,
        line: &str,
        location: Option<&Location>,
    ) -> Result<(), DocumentError> {
        self.text.extend(line.trim_end().chars().map(plain_character));
        self.text.push('\n');
        self.locations.push(location.cloned());
        Limit::Elements.check(self.locations.len())?;
        Limit::TextBytes.check(self.text.len())
    }

    /// Sets what follows apart by one empty line.
    pub(super) fn push_gap(&mut self) -> Result<(), DocumentError> {
        if self.text.is_empty() || self.text.ends_with("\n\n") {
            return Ok(());
        }
        self.push_line("", None)
    }
}

/// No character may begin a new line, or the lines would no longer match their locations.
fn plain_character(character: char) -> char {
    match character {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{a0}' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{f000}'..='\u{f0ff}' => {
            let arrow = SYMBOL_ARROWS.iter().find(|(codes, _)| codes.contains(character));
            arrow.map_or(character, |&(_, arrow)| arrow)
        }
        _ => character,
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Page(number) => write!(f, "page {number}"),
            Location::Table { number, row } => write!(f, "table {number}, row {row}"),
            Location::Sheet { name, row } => write!(f, "sheet {name}, row {row}"),
            Location::NotebookCell(number) => write!(f, "cell {number}"),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            FigureKind::Picture => "a picture",
            FigureKind::Drawing => "a drawing",
            FigureKind::UnknownCharacters => "text in an unknown font",
        })?;
        match &self.location {
            Some(location @ Location::Page(_)) => write!(f, " on {location}"),
            Some(location) => write!(f, " in {location}"),
            None => Ok(()),
        }
    }
}
