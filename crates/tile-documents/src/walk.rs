//! Turns a tree of elements into a document, given each element's [`Role`].

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use tile_core::document::{Document, FigureKind};
use tile_core::guard::{Limit, Result, Work};

use super::blocks::{Block, Table, document_of, mark_as_heading};
use super::tree::{Content, Element};

/// No real table merges more columns than this.
const MAX_COLUMN_SPAN: usize = 1000;

/// What an element means for the text.
pub enum Role {
    /// The content goes on with the line.
    Inline,
    /// The content is not shown, or is struck out.
    Hidden,
    /// The element stands for this text.
    Text(String),
    LineBreak,
    /// The content starts and ends a line. With no content, it leaves an empty line.
    Paragraph,
    /// As a paragraph, but it leaves no empty line.
    Division,
    /// A division whose spaces and line ends count.
    Preformatted,
    Heading(usize),
    /// A table, with its name if it is a spreadsheet's sheet.
    Table(Option<Arc<str>>),
    Row {
        repeats: usize,
        first_column: usize,
    },
    Cell(CellShape),
    /// Any text inside the figure is read too.
    Figure(FigureKind, Option<Arc<[u8]>>),
    /// The element stands for this other part of the package.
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

/// Tells the role of an element, given the element and its parent.
type Roles<'a> = &'a mut dyn FnMut(&Element, &Element) -> Result<Role>;

/// What the text between a format's elements is.
#[derive(Clone, Copy, PartialEq)]
pub enum BareText {
    Shown,
    /// Only [`Role::Text`] gives text.
    Ignored,
}

/// The roles of MathML, which HTML and OpenDocument both embed.
pub fn math_role(element: &Element) -> Role {
    match element.name.as_str() {
        "mtable" => Role::Table(None),
        "mtr" => Role::Row { repeats: 1, first_column: 0 },
        "mtd" => Role::Cell(CellShape::SINGLE),
        "mn" => Role::Text(format!("{} ", element.text().trim())),
        "annotation" | "annotation-xml" | "mphantom" => Role::Hidden,
        _ => Role::Inline,
    }
}

pub fn read_tree(root: &Element, bare_text: BareText, role_of: Roles<'_>) -> Result<Document> {
    let mut walker = Walker {
        role_of,
        bare_text,
        flow: Flow::default(),
        table: OpenTable::default(),
        is_preformatted: false,
        depth: 0,
        text_bytes: 0,
    };
    walker.children(root)?;
    document_of(&walker.flow.finish())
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

struct Walker<'a> {
    role_of: Roles<'a>,
    bare_text: BareText,
    flow: Flow,
    table: OpenTable,
    is_preformatted: bool,
    depth: usize,
    text_bytes: usize,
}

impl Walker<'_> {
    fn children(&mut self, parent: &Element) -> Result<()> {
        self.depth += 1;
        Limit::Nesting.check(self.depth)?;
        Work::Element.spend(1)?;
        Work::UnpackedByte.spend(parent.children.len())?;
        for child in &parent.children {
            match child {
                Content::Element(element) => self.element(element, parent)?,
                Content::Text(text) if self.bare_text == BareText::Shown => {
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

    fn element(&mut self, element: &Element, parent: &Element) -> Result<()> {
        self.count(1)?;
        let attribute_bytes = element.attributes.iter().map(|(_, value)| 1 + value.len());
        Work::UnpackedByte.spend(element.children.len() + attribute_bytes.sum::<usize>())?;
        match (self.role_of)(element, parent)? {
            Role::Inline => self.children(element)?,
            Role::Hidden => {}
            Role::Text(text) => {
                self.count_text(&text)?;
                self.flow.push_lines(&text);
            }
            Role::LineBreak => {
                Work::Element.spend(1)?;
                self.flow.break_line();
            }
            Role::Paragraph => {
                if self.division(element)?.is_empty() {
                    self.flow.break_line();
                }
            }
            Role::Division => drop(self.division(element)?),
            Role::Preformatted => {
                let was_preformatted = mem::replace(&mut self.is_preformatted, true);
                self.division(element)?;
                self.is_preformatted = was_preformatted;
            }
            Role::Heading(level) => {
                if let [Block::Line(title)] = self.division(element)? {
                    mark_as_heading(title, level);
                }
            }
            Role::Table(sheet) => self.table(element, sheet)?,
            Role::Row { repeats, first_column } => {
                self.row(element, repeats, first_column)?;
            }
            Role::Cell(shape) => self.cell(element, shape)?,
            Role::Figure(kind, file) => {
                Work::Element.spend(4)?;
                self.flow.blocks.push(Block::Figure(kind, file));
                self.children(element)?;
            }
            Role::Included(root) => self.children(&root)?,
        }
        Ok(())
    }

    /// Repeats and inclusions multiply the work, so it is counted as it is done.
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        Limit::TextBytes.check(self.text_bytes)
    }

    fn count_text(&mut self, text: &str) -> Result<()> {
        self.count(text.len())?;
        Work::Element.spend(text.matches('\n').count())
    }

    /// Adds the element's content on separate lines, and returns the new blocks.
    fn division(&mut self, element: &Element) -> Result<&mut [Block]> {
        self.flow.end_line();
        let first = self.flow.blocks.len();
        self.children(element)?;
        self.flow.end_line();
        Ok(&mut self.flow.blocks[first..])
    }

    fn table(&mut self, element: &Element, sheet: Option<Arc<str>>) -> Result<()> {
        let outer = mem::take(&mut self.table);
        self.division(element)?;
        let table = mem::replace(&mut self.table, outer).table;
        self.flow.blocks.push(Block::Table(Table { sheet, ..table }));
        Ok(())
    }

    fn row(&mut self, element: &Element, repeats: usize, first: usize) -> Result<()> {
        let end = self.table.row + repeats.max(1);
        while self.table.row < end {
            self.table.column = first;
            self.children(element)?;
            let is_empty = !self.table.table.rows.contains_key(&self.table.row);
            self.table.row = if is_empty { end } else { self.table.row + 1 };
        }
        Ok(())
    }

    fn cell(&mut self, element: &Element, shape: CellShape) -> Result<()> {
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
    /// Puts a cell in the next free column, and returns the number of columns passed.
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
