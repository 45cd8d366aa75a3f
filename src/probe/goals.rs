//! The goals that boards are made for.

use super::atlas::twin;
use super::dice::Dice;
use crate::puzzle::{Board, Move, Puzzle, Size};

#[derive(Clone, Debug)]
pub enum Goals {
    One(Board),
    /// The usual ones and a shuffled one, so of both parities.
    Several(Size),
}

impl Goals {
    pub fn size(&self) -> Size {
        match self {
            Goals::One(goal) => goal.size(),
            Goals::Several(size) => *size,
        }
    }

    /// Each goal with its name. The first is the main one.
    pub(super) fn named(&self, dice: &mut Dice) -> Vec<(&'static str, Board)> {
        let size = match self {
            Goals::One(goal) => return vec![("goal", goal.clone())],
            Goals::Several(size) => *size,
        };
        let blank_last = numbered(size, 0..size.cells());
        let mut goals = vec![
            ("blank-last", blank_last.clone()),
            ("spiral", numbered(size, spiral(size))),
            ("blank-first", numbered(size, (1..size.cells()).chain([0]))),
            ("shuffled", shuffled(&blank_last, dice)),
        ];
        // The spiral is the 8-puzzle labs' own goal.
        if (size.rows(), size.columns()) == (3, 3) {
            goals.swap(0, 1);
        }
        goals
    }
}

/// The tiles from 1 along these cells, and the blank in the last.
fn numbered(size: Size, cells: impl IntoIterator<Item = usize>) -> Board {
    let mut tiles = vec![0; size.cells()];
    for (tile, cell) in (1..size.cells()).zip(cells) {
        tiles[cell] = tile as u8;
    }
    Board::new(size, &tiles).expect("each cell is given once")
}

/// The cells clockwise from the top left, and so inwards.
fn spiral(size: Size) -> Vec<usize> {
    let mut cells = vec![0];
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle();
    while let Some(way) = turns.next().filter(|_| cells.len() < size.cells()) {
        let ahead = |cells: &[usize]| size.neighbour(cells[cells.len() - 1], way);
        while let Some(cell) = ahead(&cells).filter(|cell| !cells.contains(cell)) {
            cells.push(cell);
        }
    }
    cells
}

/// A goal that `other` cannot reach, with the blank on the top edge, where no usual goal has it.
fn shuffled(other: &Board, dice: &mut Dice) -> Board {
    let mut cells: Vec<usize> = (0..other.size().cells()).filter(|&cell| cell != 1).collect();
    dice.shuffle(&mut cells);
    let goal = numbered(other.size(), cells.into_iter().chain([1]));
    let is_reached = Puzzle::new(other.clone(), goal.clone()).is_ok_and(|it| it.is_solvable());
    if is_reached { twin(&goal) } else { goal }
}
