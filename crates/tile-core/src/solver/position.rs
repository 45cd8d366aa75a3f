//! Reduces any goal to one of a few.
//!
//! Naming each tile after its goal cell leaves only the blank's place to tell goals apart, and
//! turning or mirroring the board leaves few such places: three on 3x3 and 4x4, six on 5x5.

use crate::puzzle::{Move, Puzzle, Size, Symmetry};

/// The goals that share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GoalClass {
    /// Never wider than tall.
    pub size: Size,
    /// The blank's cell in the goal, and so the blank's name.
    pub home: u8,
}

/// A board whose goal has tile `n` in cell `n`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub class: GoalClass,
    pub tiles: Box<[u8]>,
    pub blank: usize,
}

impl Position {
    /// The puzzle as a position, and the symmetry that took it there.
    pub fn of(puzzle: &Puzzle) -> (Position, Symmetry) {
        let (size, goal) = (puzzle.size(), puzzle.goal());
        let symmetry = Symmetry::all()
            .filter(|symmetry| symmetry.size(size).columns() <= symmetry.size(size).rows())
            .min_by_key(|&symmetry| (symmetry.cell(size, goal.blank()), symmetry))
            .unwrap_or_default();
        let mut names = [0; 256];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            names[usize::from(tile)] = symmetry.cell(size, cell) as u8;
        }
        let mut tiles: Box<[u8]> = vec![0; size.cells()].into();
        for (cell, &tile) in puzzle.start().tiles().iter().enumerate() {
            tiles[symmetry.cell(size, cell)] = names[usize::from(tile)];
        }
        let class = GoalClass { size: symmetry.size(size), home: names[0] };
        (Position { class, tiles, blank: symmetry.cell(size, puzzle.start().blank()) }, symmetry)
    }

    /// The position after some legal moves.
    pub fn after(&self, moves: &[Move]) -> Position {
        let mut next = self.clone();
        for &direction in moves {
            let cell = self.class.size.neighbour(next.blank, direction).unwrap_or(next.blank);
            next.tiles.swap(next.blank, cell);
            next.blank = cell;
        }
        next
    }
}
