//! A document's content, whatever its format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::error::{DocumentError, Limit};
use super::model::{Document, Figure, FigureKind, Location};

#[derive(Clone, Debug)]
pub enum Block {
    Line(String),
    Table(Table),
    Figure(FigureKind, Option<Arc<[u8]>>),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The name of the sheet, if the table is one.
    pub sheet: Option<Arc<str>>,
    /// The cells that hold something, by row and column from 0.
    pub rows: BTreeMap<usize, TableRow>,
}

pub type TableRow = BTreeMap<usize, Vec<Block>>;

impl Block {
    pub fn is_empty_line(&self) -> bool {
        matches!(self, Block::Line(line) if line.trim().is_empty())
    }
}

impl Table {
    /// Sets a cell to these blocks, less the empty lines around them.
    pub fn insert(&mut self, row: usize, column: usize, mut blocks: Vec<Block>) {
        let Some(last) = blocks.iter().rposition(|block| !block.is_empty_line()) else { return };
        blocks.truncate(last + 1);
        blocks.drain(..blocks.iter().take_while(|block| block.is_empty_line()).count());
        self.rows.entry(row).or_default().insert(column, blocks);
    }
}

pub fn lines_of(text: &str) -> impl Iterator<Item = Block> {
    text.lines().map(|line| Block::Line(line.to_owned()))
}

/// Columns are aligned, but one long cell does not widen all the others beyond this.
const MAX_PADDED_WIDTH: usize = 12;

type LocatedRow<'a> = (Location, &'a TableRow);

#[derive(Default)]
pub struct Renderer {
    pub document: Document,
    tables: usize,
}

pub fn render(blocks: &[Block]) -> Result<Document, DocumentError> {
    let mut renderer = Renderer::default();
    renderer.blocks(blocks, None)?;
    Ok(renderer.document)
}

impl Renderer {
    pub fn blocks(
        &mut self,
        blocks: &[Block],
        location: Option<&Location>,
    ) -> Result<(), DocumentError> {
        for block in blocks {
            match block {
                Block::Line(line) => self.document.push_line(line, location)?,
                Block::Table(table) => self.table(table)?,
                Block::Figure(kind, file) => {
                    let (location, file) = (location.cloned(), file.clone());
                    self.document.figures.push(Figure { kind: *kind, location, file });
                }
            }
        }
        Ok(())
    }

    fn table(&mut self, table: &Table) -> Result<(), DocumentError> {
        self.tables += 1;
        let number = self.tables;
        let locate = |index: usize| match &table.sheet {
            Some(name) => Location::Sheet { name: name.clone(), row: index + 1 },
            None => Location::Table { number, row: index + 1 },
        };
        if let Some(name) = &table.sheet {
            self.document.push_line(&format!("# {name}"), None)?;
        }
        let rows: Vec<_> = table.rows.iter().collect();
        for adjacent in rows.chunk_by(|(above, _), (below, _)| **above + 1 == **below) {
            let band: Vec<_> = adjacent.iter().map(|&(&index, row)| (locate(index), row)).collect();
            self.band(&band)?;
            self.document.push_gap()?;
        }
        Ok(())
    }

    /// Writes rows that have no empty row between them.
    fn band(&mut self, mut rows: &[LocatedRow]) -> Result<(), DocumentError> {
        while let Some(first) = rows.first() {
            let used = match rows {
                [above, below, ..] if are_captions(above.1, below.1) => {
                    self.cell_by_cell(&[above, below])?;
                    2
                }
                [above, below, ..] if are_captions(below.1, above.1) => {
                    self.cell_by_cell(&[below, above])?;
                    2
                }
                _ if is_flat(first.1) => {
                    let is_in_grid = |&index: &usize| {
                        let is_caption = |below: &LocatedRow| are_captions(rows[index].1, below.1);
                        is_flat(rows[index].1) && !rows.get(index + 1).is_some_and(is_caption)
                    };
                    let count = (0..rows.len()).take_while(is_in_grid).count();
                    self.grid(&rows[..count])?;
                    count
                }
                _ => {
                    self.cell_by_cell(&[first])?;
                    1
                }
            };
            rows = &rows[used..];
        }
        Ok(())
    }

    fn cell_by_cell(&mut self, rows: &[&LocatedRow]) -> Result<(), DocumentError> {
        for column in used_columns(rows.iter().map(|(_, row)| *row)) {
            for (location, row) in rows {
                self.blocks(row.get(&column).map_or(&[], Vec::as_slice), Some(location))?;
            }
            self.document.push_gap()?;
        }
        Ok(())
    }

    fn grid(&mut self, rows: &[LocatedRow]) -> Result<(), DocumentError> {
        let used = used_columns(rows.iter().map(|(_, row)| *row));
        // One empty column stands for each run of them.
        let mut columns: BTreeSet<usize> = used.iter().flat_map(|&at| [at, at + 1]).collect();
        columns.pop_last();
        Limit::Elements.check(rows.len().saturating_mul(columns.len()))?;
        let width = |column: usize| {
            let widths = rows.iter().map(|(_, row)| cell_text(row, column).width());
            widths.filter(|&width| width <= MAX_PADDED_WIDTH).max().unwrap_or(0).max(1)
        };
        let widths: Vec<usize> = columns.iter().map(|&column| width(column)).collect();
        for (location, row) in rows {
            if let Some(text) = lone_text(row) {
                self.document.push_line(text, Some(location))?;
                continue;
            }
            let mut line = String::from("|");
            for (&column, &width) in columns.iter().zip(&widths) {
                let text = cell_text(row, column);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                line.extend([" ", text, &padding, " |"]);
            }
            self.document.push_line(&line, Some(location))?;
        }
        Ok(())
    }
}

fn used_columns<'a>(rows: impl Iterator<Item = &'a TableRow>) -> BTreeSet<usize> {
    rows.flat_map(TableRow::keys).copied().collect()
}

fn one_line(cell: &[Block]) -> Option<&str> {
    match cell {
        [Block::Line(line)] => Some(line.trim()),
        _ => None,
    }
}

fn cell_text(row: &TableRow, column: usize) -> &str {
    row.get(&column).and_then(|cell| one_line(cell)).unwrap_or_default()
}

fn is_flat(row: &TableRow) -> bool {
    row.values().all(|cell| one_line(cell).is_some())
}

/// Whether one row has a line for each of several boards in the other.
fn are_captions(captions: &TableRow, boards: &TableRow) -> bool {
    let mut tall_cells = boards.iter().filter(|(_, cell)| one_line(cell).is_none());
    is_flat(captions)
        && tall_cells.clone().count() > 1
        && tall_cells.all(|(column, _)| captions.contains_key(column))
}

/// The text of a row that holds a heading or a sentence and nothing else. A lone tile is not one.
fn lone_text(row: &TableRow) -> Option<&str> {
    let text = one_line(row.values().next()?)?;
    let is_tile = text.chars().all(char::is_numeric);
    (row.len() == 1 && !is_tile).then_some(text)
}
