//! Turns a tree of elements into blocks, given what each element is for.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::blocks::{Block, Table};
use super::error::{DocumentError, Limit, Work};
use super::model::FigureKind;
use super::tree::{Content, Element};

/// No real table merges more columns than this.
const MAX_COLUMN_SPAN: usize = 1000;

pub enum ElementRole {
    /// Its content goes on with the line.
    Inline,
    /// Its content is not shown, or is struck out.
    Hidden,
    /// It stands for this text.
    Text(String),
    LineBreak,
    /// It has lines of its own, and leaves an empty line if it has no content.
    Paragraph,
    /// It has lines of its own, if it has any content.
    Division,
    /// Its spaces and line ends count.
    Preformatted,
    Heading(usize),
    Table {
        sheet: Option<Arc<str>>,
    },
    Row {
        repeats: usize,
        first_column: usize,
    },
    Cell(CellShape),
    /// Any text inside it is read too.
    Figure(FigureKind, Option<Arc<[u8]>>),
    /// It stands for another part of the package.
    Included(Element),
}

#[derive(Clone, Copy)]
pub struct CellShape {
    pub columns: usize,
    pub rows: usize,
    pub repeats: usize,
}

impl CellShape {
    pub const SINGLE: CellShape = CellShape { columns: 1, rows: 1, repeats: 1 };
}

/// What the elements of one format mean.
pub trait Vocabulary {
    /// Whether text between elements is content. If not, only [`ElementRole::Text`] gives any.
    const HAS_BARE_TEXT: bool;

    fn role(&mut self, element: &Element, parent: &Element) -> Result<ElementRole, DocumentError>;
}

/// The roles of MathML, which HTML and OpenDocument both embed.
pub fn math_role(element: &Element) -> ElementRole {
    match element.name.as_str() {
        "mtable" => ElementRole::Table { sheet: None },
        "mtr" => ElementRole::Row { repeats: 1, first_column: 0 },
        "mtd" => ElementRole::Cell(CellShape::SINGLE),
        "mn" => ElementRole::Text(format!("{} ", element.text().trim())),
        "annotation" | "annotation-xml" | "mphantom" => ElementRole::Hidden,
        _ => ElementRole::Inline,
    }
}

pub fn blocks_of(root: &Element, vocabulary: impl Vocabulary) -> Result<Vec<Block>, DocumentError> {
    let mut walker = Walker {
        vocabulary,
        flow: Flow::default(),
        table: OpenTable::default(),
        is_preformatted: false,
        depth: 0,
        text_bytes: 0,
    };
    walker.children(root)?;
    Ok(walker.flow.finish())
}

/// The blocks of the document or of one cell, and the line that is being written.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    line: String,
    /// Whether markup's white space came last. It counts as one space, between words only.
    owes_space: bool,
}

impl Flow {
    fn push_text(&mut self, text: &str) {
        if mem::take(&mut self.owes_space) && !self.line.is_empty() {
            self.line.push(' ');
        }
        self.line.push_str(text);
    }

    fn push_lines(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.break_line();
            }
            self.push_text(line);
        }
    }

    fn push_collapsed(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.owes_space |= index > 0;
            if !word.is_empty() {
                self.push_text(word);
            }
        }
    }

    fn break_line(&mut self) {
        self.blocks.push(Block::Line(mem::take(&mut self.line)));
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.break_line();
        }
    }

    fn finish(mut self) -> Vec<Block> {
        self.end_line();
        self.blocks
    }
}

#[derive(Default)]
struct OpenTable {
    table: Table,
    row: usize,
    column: usize,
    /// For each column, the first row that no merged cell from above reaches.
    free_from: HashMap<usize, usize>,
}

struct Walker<V> {
    vocabulary: V,
    flow: Flow,
    table: OpenTable,
    is_preformatted: bool,
    depth: usize,
    text_bytes: usize,
}

impl<V: Vocabulary> Walker<V> {
    fn children(&mut self, parent: &Element) -> Result<(), DocumentError> {
        self.depth += 1;
        Limit::Nesting.check(self.depth)?;
        Work::Element.spend(1)?;
        Work::UnpackedByte.spend(parent.children.len())?;
        for child in &parent.children {
            match child {
                Content::Element(element) => self.element(element, parent)?,
                Content::Text(text) if V::HAS_BARE_TEXT => {
                    self.count_text(text)?;
                    if self.is_preformatted {
                        self.flow.push_lines(text);
                    } else {
                        self.flow.push_collapsed(text);
                    }
                }
                Content::Text(_) => {}
            }
        }
        self.depth -= 1;
        Limit::Elements.check(self.flow.blocks.len())
    }

    fn element(&mut self, element: &Element, parent: &Element) -> Result<(), DocumentError> {
        self.count(1)?;
        let attribute_bytes = element.attributes.iter().map(|(_, value)| 1 + value.len());
        Work::UnpackedByte.spend(element.children.len() + attribute_bytes.sum::<usize>())?;
        match self.vocabulary.role(element, parent)? {
            ElementRole::Inline => self.children(element)?,
            ElementRole::Hidden => {}
            ElementRole::Text(text) => {
                self.count_text(&text)?;
                self.flow.push_lines(&text);
            }
            ElementRole::LineBreak => {
                Work::Element.spend(1)?;
                self.flow.break_line();
            }
            ElementRole::Paragraph => {
                if self.division(element)?.is_empty() {
                    self.flow.break_line();
                }
            }
            ElementRole::Division => drop(self.division(element)?),
            ElementRole::Preformatted => {
                let was_preformatted = mem::replace(&mut self.is_preformatted, true);
                self.division(element)?;
                self.is_preformatted = was_preformatted;
            }
            ElementRole::Heading(level) => {
                if let [Block::Line(title)] = self.division(element)? {
                    mark_as_heading(title, level);
                }
            }
            ElementRole::Table { sheet } => self.table(element, sheet)?,
            ElementRole::Row { repeats, first_column } => {
                self.row(element, repeats, first_column)?;
            }
            ElementRole::Cell(shape) => self.cell(element, shape)?,
            ElementRole::Figure(kind, file) => {
                Work::Element.spend(4)?;
                self.flow.blocks.push(Block::Figure(kind, file));
                self.children(element)?;
            }
            ElementRole::Included(root) => self.children(&root)?,
        }
        Ok(())
    }

    /// Repeats and inclusions multiply the work, so it is counted as it is done.
    fn count(&mut self, bytes: usize) -> Result<(), DocumentError> {
        self.text_bytes += bytes;
        Limit::TextBytes.check(self.text_bytes)
    }

    fn count_text(&mut self, text: &str) -> Result<(), DocumentError> {
        self.count(text.len())?;
        Work::Element.spend(text.matches('\n').count())
    }

    /// Adds the element's content on lines of its own, and returns the blocks that it made.
    fn division(&mut self, element: &Element) -> Result<&mut [Block], DocumentError> {
        self.flow.end_line();
        let first = self.flow.blocks.len();
        self.children(element)?;
        self.flow.end_line();
        Ok(&mut self.flow.blocks[first..])
    }

    fn table(&mut self, element: &Element, sheet: Option<Arc<str>>) -> Result<(), DocumentError> {
        let outer = mem::take(&mut self.table);
        self.division(element)?;
        let table = mem::replace(&mut self.table, outer).table;
        self.flow.blocks.push(Block::Table(Table { sheet, ..table }));
        Ok(())
    }

    fn row(
        &mut self,
        element: &Element,
        repeats: usize,
        first: usize,
    ) -> Result<(), DocumentError> {
        let end = self.table.row + repeats.max(1);
        while self.table.row < end {
            self.table.column = first;
            self.children(element)?;
            let is_empty = !self.table.table.rows.contains_key(&self.table.row);
            self.table.row = if is_empty { end } else { self.table.row + 1 };
        }
        Ok(())
    }

    fn cell(&mut self, element: &Element, shape: CellShape) -> Result<(), DocumentError> {
        for done in 0..shape.repeats {
            let outer = mem::take(&mut self.flow);
            self.children(element)?;
            let blocks = mem::replace(&mut self.flow, outer).finish();
            let is_empty = blocks.iter().all(Block::is_empty_line);
            let passed_columns = self.table.place(blocks, shape);
            // A cell takes far more memory than a letter does.
            self.count(16 + passed_columns)?;
            if is_empty {
                self.table.column += shape.repeats - done - 1;
                break;
            }
        }
        Ok(())
    }
}

impl OpenTable {
    /// Puts a cell in the next free column, and returns how many columns that moved on.
    fn place(&mut self, blocks: Vec<Block>, shape: CellShape) -> usize {
        let before = self.column;
        while self.free_from.get(&self.column).is_some_and(|&row| row > self.row) {
            self.column += 1;
        }
        self.table.insert(self.row, self.column, blocks);
        let end = self.column + shape.columns.clamp(1, MAX_COLUMN_SPAN);
        if shape.rows > 1 {
            self.free_from.extend((self.column..end).map(|column| (column, self.row + shape.rows)));
        }
        self.column = end;
        end - before
    }
}

/// A row of tiles in a large font is left as it is, as `#` can stand for the blank.
pub fn mark_as_heading(title: &mut String, level: usize) {
    if title.contains(char::is_alphabetic) && !title.trim_start().starts_with('#') {
        *title = format!("{} {}", "#".repeat(level.clamp(1, 6)), title.trim_start());
    }
}
