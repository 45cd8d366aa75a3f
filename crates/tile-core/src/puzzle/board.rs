use std::fmt;
use std::str::FromStr;

use super::{Move, Size, UnsizedBoard};

/// Each tile once on a grid; `0` is the blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    size: Size,
    tiles: Box<[u8]>,
    blank: u8,
}

/// Why some tiles or some text are not a board. Each message says what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("the board is empty; write its tiles row by row, with 0 for the blank")]
    Empty,
    #[error("`{0}` is not a tile; write numbers, with 0, _ or x for the blank")]
    NotATile(String),
    #[error("`{0}` is not a size; write rows x columns, such as 2x4")]
    NotASize(String),
    #[error("a board is from 2x2 to 16x16, not {rows}x{columns}")]
    SizeOutOfRange { rows: usize, columns: usize },
    #[error("{tiles} tiles make no square; look for a missing tile, or give a size such as 2x4")]
    NotSquare { tiles: usize },
    #[error("row {row} has {found} tiles and row 1 has {expected}; make the rows equally long")]
    RaggedRows { row: usize, found: usize, expected: usize },
    #[error("a {size} board has {} tiles with the blank, not {found}", size.cells())]
    TileCount { size: Size, found: usize },
    #[error("this board is {found}, but the puzzle is {expected}; make them the same size")]
    SizeMismatch { expected: Size, found: Size },
    #[error("a {size} board has no tile {tile}; use 1 to {}, and 0 for the blank", size.cells() - 1)]
    TileOutOfRange { tile: usize, size: Size },
    #[error("{repeated} appears twice and {missing} is missing; write each tile once")]
    RepeatedTile { repeated: u8, missing: u8 },
}

impl Board {
    /// The board with these tiles, row by row.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Board, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::TileCount { size, found: tiles.len() });
        }
        let mut seen = [false; 256];
        let mut blank = 0;
        for (cell, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= size.cells() {
                return Err(BoardError::TileOutOfRange { tile: tile.into(), size });
            }
            if std::mem::replace(&mut seen[usize::from(tile)], true) {
                let missing = (0..=u8::MAX).find(|other| !tiles.contains(other)).unwrap_or(0);
                return Err(BoardError::RepeatedTile { repeated: tile, missing });
            }
            if tile == 0 {
                blank = cell as u8;
            }
        }
        Ok(Board { size, tiles: tiles.into(), blank })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The blank's index in [`tiles`](Board::tiles).
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, unless the move would take the blank off the board.
    pub fn after(&self, direction: Move) -> Option<Board> {
        let mut next = self.clone();
        next.slide(direction).then_some(next)
    }

    /// Makes a move in place, and tells whether it stayed on the board.
    pub fn slide(&mut self, direction: Move) -> bool {
        let Some(target) = self.size.neighbour(self.blank(), direction) else { return false };
        self.tiles.swap(self.blank.into(), target);
        self.blank = target as u8;
        true
    }

    /// The cell that holds `tile`, if there is such a tile.
    pub fn cell_of(&self, tile: u16) -> Option<usize> {
        self.tiles.iter().position(|&other| u16::from(other) == tile)
    }

    /// The one move that turns this board into `next`, if there is one.
    pub fn move_to(&self, next: &Board) -> Option<Move> {
        let direction = self.direction_of(next.blank())?;
        // With the blank in a new cell two cells differ, so that is the move if no third does.
        let differences = self.tiles.iter().zip(&next.tiles).filter(|(a, b)| a != b).count();
        (self.size == next.size && differences == 2).then_some(direction)
    }

    /// The move that takes the blank to `cell`, if that is beside it.
    pub fn direction_of(&self, cell: usize) -> Option<Move> {
        Move::ALL.into_iter().find(|&way| self.size.neighbour(self.blank(), way) == Some(cell))
    }

    /// This board and the one after each move, as far as the moves stay on the board.
    pub fn walk<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Board> + use<'a> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.clone()), move |board| board.after(*moves.next()?))
    }

    /// The tiles with `between_tiles` inside a row and `between_rows` between rows.
    pub fn joined(&self, between_tiles: &str, between_rows: &str) -> String {
        self.size.join(&self.tiles, between_tiles, between_rows)
    }
}

/// One line that keeps the shape: `2 8 3 / 1 6 4 / 7 0 5`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.joined(" ", " / "))
    }
}

/// A board is stored as the line that it displays as.
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Reads a board as case files spell it. Without rows, it must be square.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        text.parse::<UnsizedBoard>()?.board(None)
    }
}
