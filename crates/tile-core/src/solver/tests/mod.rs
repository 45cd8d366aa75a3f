//! The solver against searches that share no code with it.

mod budget;
mod costs;
mod oracle;
mod shapes;
mod textbook;

use crate::puzzle::{Board, Move, Puzzle, Size};

pub fn puzzle(start: &str, goal: &str) -> Puzzle {
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap()
}

pub fn assert_solves(puzzle: &Puzzle, path: &[Move]) {
    let end = path.iter().try_fold(puzzle.start().clone(), |board, &way| board.after(way));
    assert_eq!(end.as_ref(), Some(puzzle.goal()), "{puzzle:?} {path:?}");
}

/// Seeded puzzles, each with a goal of its own.
pub struct Random(pub u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn board(&mut self, size: &str) -> Board {
        let size: Size = size.parse().unwrap();
        let mut tiles: Vec<u8> = (0..size.cells()).map(|tile| tile as u8).collect();
        for cell in 1..tiles.len() {
            tiles.swap(cell, self.below(cell + 1));
        }
        Board::new(size, &tiles).unwrap()
    }

    /// A start that is a walk of this many moves from its goal.
    pub fn walk(&mut self, size: &str, moves: usize) -> Puzzle {
        let goal = self.board(size);
        self.walk_from(goal, moves)
    }

    pub fn walk_from(&mut self, goal: Board, mut moves: usize) -> Puzzle {
        let (mut start, mut back) = (goal.clone(), None);
        while moves > 0 {
            let way = Move::ALL[self.below(4)];
            if Some(way) != back && start.slide(way) {
                (back, moves) = (Some(way.opposite()), moves - 1);
            }
        }
        Puzzle::new(start, goal).unwrap()
    }
}
