//! Moves, sizes, boards and puzzles, and the parity that tells which puzzles have a path.

use std::fmt::{self, Write};

/// One move, named after the blank's motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// The blank swaps with the tile above it.
    Up,
    /// The blank swaps with the tile below it.
    Down,
    /// The blank swaps with the tile on its left.
    Left,
    /// The blank swaps with the tile on its right.
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The move that undoes this one, which is also the way that the tile slides.
    #[inline]
    pub fn opposite(self) -> Move {
        match self {
            Move::Up => Move::Down,
            Move::Down => Move::Up,
            Move::Left => Move::Right,
            Move::Right => Move::Left,
        }
    }

    /// The move's initial: `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        match self {
            Move::Up => 'U',
            Move::Down => 'D',
            Move::Left => 'L',
            Move::Right => 'R',
        }
    }

    /// The move with this initial, in either case.
    pub fn from_letter(letter: char) -> Option<Move> {
        Move::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Move::Up => "up",
            Move::Down => "down",
            Move::Left => "left",
            Move::Right => "right",
        })
    }
}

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

    /// The square shape with this many cells.
    pub fn square(cells: usize) -> Result<Size, BoardError> {
        let side = cells.isqrt();
        if side * side != cells {
            return Err(BoardError::NotSquare { tiles: cells });
        }
        Size::new(side, side)
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// A cell's row and column, from 0.
    #[inline]
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// The cell beside `cell`, unless that is off the board.
    #[inline]
    pub fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.locate(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns()),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.columns()),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns()).then(|| cell + 1),
        }
    }

    /// Writes one value for each cell, with these separators in a row and between rows.
    pub fn join(self, cells: &[impl fmt::Display], in_row: &str, between_rows: &str) -> String {
        let mut text = String::with_capacity(cells.len() * 3);
        for (cell, value) in cells.iter().enumerate() {
            if cell > 0 {
                text.push_str(if cell % self.columns() == 0 { between_rows } else { in_row });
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
    #[error("`{0}` is not a board; write its tiles, or name a goal: snail, ordered or blank-first")]
    NotAName(String),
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
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The blank's index in [`tiles`](Board::tiles).
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, unless the move would take the blank off the board.
    #[inline]
    pub fn after(&self, direction: Move) -> Option<Board> {
        let mut next = self.clone();
        next.slide(direction).then_some(next)
    }

    /// The boards that are one move away, in the order of [`Move::ALL`].
    pub fn neighbours(&self) -> impl Iterator<Item = Board> {
        Move::ALL.into_iter().filter_map(|way| self.after(way))
    }

    /// Makes a move in place, and tells whether it stayed on the board.
    #[inline]
    pub fn slide(&mut self, direction: Move) -> bool {
        let Some(target) = self.size.neighbour(self.blank(), direction) else { return false };
        self.tiles.swap(self.blank.into(), target);
        self.blank = target as u8;
        true
    }

    /// The cell that holds `tile`, if there is such a tile.
    #[inline]
    pub fn cell_of(&self, tile: u16) -> Option<usize> {
        self.tiles.iter().position(|&other| u16::from(other) == tile)
    }

    /// The one move that turns this board into `next`, if there is one.
    #[inline]
    pub fn move_to(&self, next: &Board) -> Option<Move> {
        let direction = self.direction_of(next.blank())?;
        // With the blank in a new cell two cells differ, so that is the move if no third does.
        let differences = self.tiles.iter().zip(&next.tiles).filter(|(a, b)| a != b).count();
        (self.size == next.size && differences == 2).then_some(direction)
    }

    /// The move that takes the blank to `cell`, if that is beside it.
    #[inline]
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

/// A start board and a goal board of the same size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

/// The counts that decide whether the goal can be reached.
///
/// An inversion is a pair of tiles that stand in descending order, read row by row. A move along a
/// row keeps their number. A move between rows changes it by an even number where the width is odd, and
/// by an odd number where it is even. So no move changes whether [`Parity::total`] is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parity {
    pub inversions: usize,
    /// The blank's row, from 1 at the top, where the width is even.
    pub blank_row: Option<usize>,
}

impl Parity {
    pub fn of(board: &Board) -> Parity {
        let tiles = board.tiles();
        let smaller_after = |cell: usize| {
            tiles[cell..].iter().filter(|&&tile| (1..tiles[cell]).contains(&tile)).count()
        };
        let size = board.size();
        Parity {
            inversions: (0..tiles.len()).map(smaller_after).sum(),
            blank_row: size.columns().is_multiple_of(2).then(|| size.locate(board.blank()).0 + 1),
        }
    }

    pub fn total(self) -> usize {
        self.inversions + self.blank_row.unwrap_or(0)
    }

    pub fn is_odd(self) -> bool {
        self.total() % 2 == 1
    }
}

impl Puzzle {
    /// The puzzle of getting from `start` to `goal`.
    pub fn new(start: Board, goal: Board) -> Result<Puzzle, BoardError> {
        if start.size() != goal.size() {
            return Err(BoardError::SizeMismatch { expected: start.size(), found: goal.size() });
        }
        Ok(Puzzle { start, goal })
    }

    /// The board that a path begins at.
    #[inline]
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board that a path ends at.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both boards.
    #[inline]
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// Whether any path leads from the start to the goal. This needs no search.
    pub fn is_solvable(&self) -> bool {
        Parity::of(&self.start).is_odd() == Parity::of(&self.goal).is_odd()
    }

    /// The puzzle with the same goal and another start, which must be of the same size.
    pub fn continued_from(&self, board: Board) -> Puzzle {
        debug_assert_eq!(board.size(), self.size());
        Puzzle { start: board, goal: self.goal.clone() }
    }
}

/// A way to turn or mirror a board: the flips first, then the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// Returns all eight, the identity first.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|bits| Symmetry {
            flip_rows: bits & 1 != 0,
            flip_columns: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Returns the size of a board after it is turned.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { Size { rows: size.columns, columns: size.rows } } else { size }
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.locate(cell);
        let row = if self.flip_rows { size.rows() - 1 - row } else { row };
        let column = if self.flip_columns { size.columns() - 1 - column } else { column };
        if self.transpose { column * size.rows() + row } else { row * size.columns() + column }
    }

    /// The move on the original board that `direction` is on the turned one.
    pub fn undo(self, direction: Move) -> Move {
        let direction = match direction {
            _ if !self.transpose => direction,
            Move::Up => Move::Left,
            Move::Left => Move::Up,
            Move::Down => Move::Right,
            Move::Right => Move::Down,
        };
        let flipped = match direction {
            Move::Up | Move::Down => self.flip_rows,
            Move::Left | Move::Right => self.flip_columns,
        };
        if flipped { direction.opposite() } else { direction }
    }
}
