//! A document's content, whatever its format.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::FigureKind;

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
