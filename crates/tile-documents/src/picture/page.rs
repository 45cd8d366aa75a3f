//! What was read on a page, and its text.

use std::fmt;

use image::GrayImage;

use super::PageCode;

#[derive(Clone, Debug)]
pub struct Page {
    pub code: PageCode,
    /// Only the grids that were written in, in reading order.
    pub grids: Vec<WrittenGrid>,
    /// The box that says that no path exists.
    pub no_path: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tick {
    Empty,
    Ticked,
    /// A small mark, or a tick that was scribbled out.
    Doubtful,
}

#[derive(Clone, Debug)]
pub struct WrittenGrid {
    /// The number that is printed above it.
    pub step: usize,
    /// Row by row. Every cell of a crossed-out board is unclear.
    pub cells: Vec<Cell>,
    pub is_crossed_out: bool,
    /// The grid as photographed, upright, with a quarter of a cell around it.
    pub picture: GrayImage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// 0 is the blank.
    pub tile: u8,
    /// Whether it is in doubt whatever the other cells hold.
    pub is_unclear: bool,
    /// Whether another cell of its board was read as the same tile.
    pub is_repeated: bool,
}

impl Cell {
    pub fn is_doubtful(self) -> bool {
        self.is_unclear || self.is_repeated
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.tile, if self.is_doubtful() { "?" } else { "" })
    }
}

/// The pages of one answer, in order, as that answer would be typed.
pub fn answer_text<'a>(pages: impl IntoIterator<Item = &'a Page>) -> String {
    let mut paragraphs = Vec::new();
    for page in pages {
        let size = page.code.puzzle.size();
        paragraphs.extend(page.grids.iter().map(|grid| size.join(&grid.cells, " ", "\n") + "\n"));
        match page.no_path {
            Tick::Empty => {}
            Tick::Ticked => paragraphs.push("no answer\n".to_owned()),
            Tick::Doubtful => paragraphs.push("no answer?\n".to_owned()),
        }
    }
    paragraphs.join("\n")
}
