//! The usual goals, in any size.

use super::board::{Board, Move, Size};

/// A goal that can be written as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedGoal {
    Snail,
    Ordered,
    BlankFirst,
}

impl NamedGoal {
    pub const ALL: [NamedGoal; 3] = [NamedGoal::Snail, NamedGoal::Ordered, NamedGoal::BlankFirst];

    pub fn name(self) -> &'static str {
        match self {
            NamedGoal::Snail => "snail",
            NamedGoal::Ordered => "ordered",
            NamedGoal::BlankFirst => "blank-first",
        }
    }

    pub fn board(self, size: Size) -> Board {
        match self {
            NamedGoal::Snail => spiral(size),
            NamedGoal::Ordered => blank_last(size),
            NamedGoal::BlankFirst => blank_first(size),
        }
    }
}

pub fn blank_last(size: Size) -> Board {
    numbered(size, 0..size.cells())
}

pub fn blank_first(size: Size) -> Board {
    numbered(size, (1..size.cells()).chain([0]))
}

/// The tiles run clockwise from the top left, and so inwards.
pub fn spiral(size: Size) -> Board {
    let mut cells = vec![0];
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle();
    while let Some(way) = turns.next().filter(|_| cells.len() < size.cells()) {
        let ahead = |cells: &[usize]| size.neighbour(cells[cells.len() - 1], way);
        while let Some(cell) = ahead(&cells).filter(|cell| !cells.contains(cell)) {
            cells.push(cell);
        }
    }
    numbered(size, cells)
}

/// Puts the tiles from 1 along these cells, and the blank in the last.
pub fn numbered(size: Size, cells: impl IntoIterator<Item = usize>) -> Board {
    let mut tiles = vec![0; size.cells()];
    for (tile, cell) in (1..size.cells()).zip(cells) {
        tiles[cell] = tile as u8;
    }
    Board::new(size, &tiles).expect("each cell is given once")
}
