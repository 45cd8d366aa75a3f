//! Turns a tree of elements into a document, given what its [`Format`] says of each element.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use tile_core::document::{Document, FigureKind};
use tile_core::guard::{Limit, Result, Work};

use super::blocks::{Block, Table, document_of, mark_as_heading};
use super::floats::{Float, Place, has_text, merge};
use super::look::{Look, WHITE};
use super::tree::{Content, Element};

/// No real table merges more columns than this.
const MAX_COLUMN_SPAN: usize = 1000;

/// The names of the styles for quotations in Word and in OpenDocument, in lower case.
const QUOTATION_STYLES: [&str; 4] = ["quote", "intense quote", "intense_20_quote", "quotations"];

/// What an element means for the text.
pub enum Role {
    /// The content goes on with the line.
    Inline,
    /// The content is not shown, and takes no room.
    Hidden,
    /// The element stands for this text.
    Text(String),
    /// The content has these signs before, between and after its elements.
    Joined([String; 3]),
    LineBreak,
    /// The content starts and ends a line. With no content, it leaves an empty line.
    Paragraph,
    /// As a paragraph, but it leaves no empty line.
    Division,
    Heading(usize),
    /// A division whose lines begin with `> `.
    Quotation,
    /// A table, with its name if it is a spreadsheet's sheet.
    Table(Option<Arc<str>>),
    Row {
        repeats: usize,
        first_column: usize,
    },
    /// So many of the table's next columns, which hand their look to some cells.
    Columns(usize),
    Cell(CellShape),
    /// Any text inside the figure is read too.
    Figure(FigureKind, Option<Arc<[u8]>>),
    /// The element stands for this other part of the package.
    Included(Element),
}

impl Role {
    pub fn between(sign: &str) -> Role {
        Role::Joined(["", sign, ""].map(str::to_owned))
    }

    /// Returns a paragraph's role, given the names of its style and of the styles behind that one.
    pub fn of_paragraph<'a>(styles: impl Iterator<Item = &'a str>) -> Role {
        let names = Vec::from_iter(styles.map(str::to_lowercase));
        match names.first().and_then(|name| name.strip_prefix("heading")?.trim().parse().ok()) {
            Some(level) => Role::Heading(level),
            None if names.iter().any(|name| QUOTATION_STYLES.contains(&&**name)) => Role::Quotation,
            None => Role::Paragraph,
        }
    }
}

#[derive(Clone, Copy)]
pub struct CellShape {
    pub columns: usize,
    pub rows: usize,
    pub repeats: usize,
    pub has_column_look: bool,
}

impl CellShape {
    pub const SINGLE: CellShape =
        CellShape { columns: 1, rows: 1, repeats: 1, has_column_look: false };
}

/// An element's role, and its place if it floats.
pub type RoleAndPlace = (Role, Option<Place>);

pub trait Format {
    /// Whether the text between the elements shows. If not, only [`Role::Text`] gives text.
    const SHOWS_BARE_TEXT: bool = true;

    /// Changes the look that the element inherits.
    fn describe(
        &mut self,
        node: &Element,
        parent: &Element,
        look: &mut Look,
    ) -> Result<RoleAndPlace>;
}

/// The roles of MathML, which HTML and OpenDocument both embed.
pub fn math_role(element: &Element) -> Role {
    let sign = |name, usual: &str| element.attribute(name).unwrap_or(usual).to_owned();
    match element.name.as_str() {
        "mfenced" if element.find("mtable").is_none() => {
            Role::Joined([sign("open", "("), sign("separators", ","), sign("close", ")")])
        }
        "mfrac" => Role::between("/"),
        "msub" => Role::between("_"),
        "msup" => Role::between("^"),
        "menclose" if sign("notation", "").contains("strike") => Role::Hidden,
        "mtable" => Role::Table(None),
        "mtr" => Role::Row { repeats: 1, first_column: 0 },
        "mtd" => Role::Cell(CellShape::SINGLE),
        "mn" => Role::Text(format!("{} ", element.text().trim())),
        "annotation" | "annotation-xml" | "mphantom" => Role::Hidden,
        _ => Role::Inline,
    }
}

pub fn read_tree(root: &Element, format: impl Format) -> Result<Document> {
    let mut walker = Walker {
        format,
        flow: Flow::default(),
        table: OpenTable::default(),
        look: Look { paper: Some(WHITE), ..Look::default() },
        is_unclear: false,
        removals: 0,
        covered_lines: 0,
        depth: 0,
        text_bytes: 0,
    };
    let mut blocks = walker.apart(|walker| walker.element(root, root))?;
    blocks.extend(walker.is_unclear.then_some(Block::UNCLEAR));
    document_of(&blocks)
}

/// The blocks of the document, of one cell or of one float, and the line that is being written.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    floats: Vec<Float>,
    line: String,
    /// Whether markup's white space came last. It counts as one space, between words only.
    owes_space: bool,
}

impl Flow {
    fn push_text(&mut self, text: &str) {
        if mem::take(&mut self.owes_space) && !self.line.is_empty() && !text.starts_with(' ') {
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
}

#[derive(Default)]
struct OpenTable {
    table: Table,
    row: usize,
    column: usize,
    /// For each column, the first row that no merged cell from above reaches.
    free_from: HashMap<usize, usize>,
    /// The look of each run of columns, with the column after the run.
    column_looks: Vec<(usize, Look)>,
}

struct Walker<F> {
    format: F,
    flow: Flow,
    table: OpenTable,
    look: Look,
    /// Whether a person should see the document before an answer in it fails.
    is_unclear: bool,
    /// How many pieces of text were struck or hidden so far.
    removals: usize,
    /// How many more lines may lie under a shape.
    covered_lines: usize,
    depth: usize,
    text_bytes: usize,
}

impl<F: Format> Walker<F> {
    fn children(&mut self, parent: &Element) -> Result<()> {
        self.depth += 1;
        Limit::Nesting.check(self.depth)?;
        Work::Element.spend(1)?;
        Work::UnpackedByte.spend(parent.children.len())?;
        for child in &parent.children {
            match child {
                Content::Element(element) => self.element(element, parent)?,
                Content::Text(text) if F::SHOWS_BARE_TEXT => {
                    let text = self.shown(text)?;
                    if self.look.is_preformatted {
                        self.flow.push_lines(&text);
                    } else {
                        self.flow.push_collapsed(&text);
                    }
                }
                Content::Text(_) => {}
            }
        }
        self.depth -= 1;
        Limit::Elements.check(self.flow.blocks.len())
    }

    fn element(&mut self, node: &Element, parent: &Element) -> Result<()> {
        self.count(1)?;
        let attribute_bytes = node.attributes.iter().map(|(_, value)| 1 + value.len());
        Work::UnpackedByte.spend(node.children.len() + attribute_bytes.sum::<usize>())?;
        let outer_look = self.look;
        match self.format.describe(node, parent, &mut self.look)? {
            (Role::Hidden, _) => {}
            (Role::LineBreak | Role::Figure(..), _) if self.look.is_hidden => {}
            (role, Some(place)) => {
                Work::Element.spend(4)?;
                let is_in_line = matches!(role, Role::Inline | Role::Figure(..));
                let blocks = self.apart(|walker| walker.content(node, role))?;
                if !has_text(&blocks) && place.covered_lines > self.covered_lines {
                    // The line's first words may come before the anchor.
                    let before = mem::take(&mut self.flow.line);
                    self.covered_lines = place.covered_lines;
                    self.text(&before)?;
                }
                let slot = self.flow.blocks.len() + usize::from(is_in_line);
                self.flow.floats.push(Float { place, blocks, slot });
            }
            (role, None) => self.content(node, role)?,
        }
        self.look = outer_look;
        Ok(())
    }

    fn content(&mut self, node: &Element, role: Role) -> Result<()> {
        match role {
            Role::Inline => self.children(node)?,
            Role::Hidden => {}
            Role::Text(text) => self.text(&text)?,
            Role::Joined([open, separator, close]) => {
                self.text(&open)?;
                // Word puts a formula's properties before its parts.
                let parts = node.elements().filter(|part| !part.name.ends_with("Pr"));
                for (index, part) in parts.enumerate() {
                    self.text(if index > 0 { &separator } else { "" })?;
                    self.element(part, node)?;
                }
                self.text(&close)?;
            }
            Role::LineBreak => {
                Work::Element.spend(1)?;
                self.flow.break_line();
                self.covered_lines = self.covered_lines.saturating_sub(1);
            }
            Role::Paragraph => {
                // A struck line does not part the lines round it, as an empty line does.
                let removals = self.removals;
                if self.division(node)?.is_empty() && removals == self.removals {
                    self.flow.break_line();
                }
            }
            Role::Division => drop(self.division(node)?),
            Role::Heading(level) => {
                if let [Block::Line(title)] = self.division(node)? {
                    mark_as_heading(title, level);
                }
            }
            Role::Quotation => {
                for block in self.division(node)? {
                    let Block::Line(line) = block else { continue };
                    Work::UnpackedByte.spend(1 + line.len())?;
                    line.insert_str(0, "> ");
                }
            }
            Role::Table(sheet) => self.table(node, sheet)?,
            Role::Row { repeats, first_column } => self.row(node, repeats, first_column)?,
            Role::Columns(count) => {
                let start = self.table.column_looks.last().map_or(0, |(end, _)| *end);
                self.table.column_looks.push((start + count, self.look));
                if self.look.is_hidden {
                    self.table.table.hidden_columns.add(start..start + count);
                }
            }
            Role::Cell(shape) => self.cell(node, shape)?,
            Role::Figure(kind, file) => {
                Work::Element.spend(4)?;
                self.flow.blocks.push(Block::Figure(kind, file));
                self.children(node)?;
            }
            Role::Included(root) => self.children(&root)?,
        }
        Ok(())
    }

    /// Returns the blocks that `write` adds to a new flow, with the floats in their places.
    fn apart(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<Block>> {
        let outer = mem::take(&mut self.flow);
        write(self)?;
        self.flow.end_line();
        let Flow { blocks, floats, .. } = mem::replace(&mut self.flow, outer);
        Ok(if floats.is_empty() { blocks } else { merge(blocks, floats) })
    }

    /// Repeats and inclusions multiply the work, so it is counted as it is done.
    fn count(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        Limit::TextBytes.check(self.text_bytes)
    }

    /// Returns what shows of the text in the current look.
    fn shown(&mut self, text: &str) -> Result<String> {
        self.count(text.len())?;
        Work::Element.spend(text.matches('\n').count())?;
        let look = Look { is_unclear: self.look.is_unclear || self.covered_lines > 0, ..self.look };
        self.is_unclear |= look.needs_person(text);
        self.removals += usize::from(look.is_removed() && !text.trim().is_empty());
        // The words on either side of struck words do not run together.
        self.flow.owes_space |=
            look.is_struck && text.contains(' ') && !self.flow.line.ends_with(' ');
        Ok(look.show(text))
    }

    fn text(&mut self, text: &str) -> Result<()> {
        let text = self.shown(text)?;
        if !text.is_empty() {
            self.flow.push_lines(&text);
        }
        Ok(())
    }

    /// Adds the element's content on separate lines, and returns the new blocks.
    fn division(&mut self, node: &Element) -> Result<&mut [Block]> {
        self.flow.end_line();
        let first = self.flow.blocks.len();
        self.children(node)?;
        self.flow.end_line();
        self.covered_lines = self.covered_lines.saturating_sub(1);
        let blocks = &mut self.flow.blocks[first..];
        self.is_unclear |= self.look.is_right_to_left && blocks.iter().any(may_show_backwards);
        Ok(blocks)
    }

    fn table(&mut self, node: &Element, sheet: Option<Arc<str>>) -> Result<()> {
        let outer = mem::take(&mut self.table);
        self.division(node)?;
        let table = mem::replace(&mut self.table, outer).table;
        let is_right_to_left = self.look.is_right_to_left && !matches!(&*node.name, "m" | "mtable");
        self.flow.blocks.push(Block::Table(Table { sheet, is_right_to_left, ..table }));
        Ok(())
    }

    fn row(&mut self, node: &Element, repeats: usize, first: usize) -> Result<()> {
        let (end, removals) = (self.table.row + repeats.max(1), self.removals);
        while self.table.row < end {
            self.table.column = first;
            self.children(node)?;
            let is_empty = !self.table.table.rows.contains_key(&self.table.row);
            if self.look.is_hidden || is_empty && self.removals > removals {
                self.table.table.hidden_rows.add(self.table.row..end);
            }
            self.table.row = if is_empty { end } else { self.table.row + 1 };
        }
        Ok(())
    }

    fn cell(&mut self, node: &Element, shape: CellShape) -> Result<()> {
        for done in 0..shape.repeats {
            let (looks, removals) = (&self.table.column_looks, self.removals);
            let column = looks.get(looks.partition_point(|(end, _)| *end <= self.table.column));
            if let Some((_, look)) = column.filter(|_| shape.has_column_look) {
                self.look = Look { is_hidden: self.look.is_hidden, ..*look };
            }
            let blocks = self.apart(|walker| walker.children(node))?;
            let is_empty = blocks.iter().all(Block::is_empty_line) && removals == self.removals;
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

/// In right-to-left text, numbers and arrows run leftwards unless a Latin word comes first.
fn may_show_backwards(block: &Block) -> bool {
    let Block::Line(line) = block else { return false };
    let start = line.split(|it: char| it.is_ascii_alphabetic()).next().unwrap_or_default();
    let numbers = start.split_whitespace().filter(|word| word.contains(char::is_numeric));
    numbers.count() + start.matches(['←', '↑', '→', '↓']).count() > 1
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
