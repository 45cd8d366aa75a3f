use std::fmt::{self, Write};
use std::str::FromStr;

use super::{BoardError, Move, narrow};

/// The shape of a board, from 2x2 to 16x16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The shape with this many rows and columns.
    pub fn new(rows: usize, columns: usize) -> Result<Size, BoardError> {
        if (2..=16).contains(&rows) && (2..=16).contains(&columns) {
            Ok(Size { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(BoardError::SizeOutOfRange { rows, columns })
        }
    }

    pub fn square(cells: usize) -> Result<Size, BoardError> {
        let side = cells.isqrt();
        if side * side != cells {
            return Err(BoardError::NotSquare { tiles: cells });
        }
        Size::new(side, side)
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The shape with rows and columns exchanged.
    pub fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }

    /// A cell's row and column, from 0.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// The cell beside `cell`, unless that is off the board.
    pub fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.locate(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns()),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.columns()),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns()).then(|| cell + 1),
        }
    }

    /// One value for each cell, with `between_tiles` inside a row and `between_rows` between rows.
    pub fn join(
        self,
        cells: &[impl fmt::Display],
        between_tiles: &str,
        between_rows: &str,
    ) -> String {
        let mut text = String::with_capacity(cells.len() * 3);
        for (cell, value) in cells.iter().enumerate() {
            if cell > 0 {
                text.push_str(if cell % self.columns() == 0 {
                    between_rows
                } else {
                    between_tiles
                });
            }
            let _ = write!(text, "{value}");
        }
        text
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Reads rows by columns, such as `2x4`.
impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Size, BoardError> {
        let plain: String = text.chars().map(narrow).collect();
        let (rows, columns) = plain
            .split_once(['x', 'X', '×', '*'])
            .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()))
            .ok_or_else(|| BoardError::NotASize(text.to_owned()))?;
        Size::new(rows, columns)
    }
}
