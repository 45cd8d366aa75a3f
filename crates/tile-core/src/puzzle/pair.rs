use super::{Board, BoardError, Size};

/// A start board and a goal board of the same size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

/// The counts that decide whether the goal can be reached.
///
/// An inversion is a pair of tiles that stand in descending order, read row by row. A move along a
/// row keeps them. A move between rows changes them by an even number where the width is odd, and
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
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board that a path ends at.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both boards.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// Whether any path leads from the start to the goal. This needs no search.
    pub fn is_solvable(&self) -> bool {
        Parity::of(&self.start).is_odd() == Parity::of(&self.goal).is_odd()
    }

    /// The same goal, from a board that moves have led to.
    pub fn continued_from(&self, board: Board) -> Puzzle {
        debug_assert_eq!(board.size(), self.size());
        Puzzle { start: board, goal: self.goal.clone() }
    }
}
