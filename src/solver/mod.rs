//! Proves distances.

mod conflict;
mod deepening;
mod frame;

use crate::puzzle::{Move, Puzzle};
use conflict::ConflictSearch;
use deepening::{Proof, deepen};
use frame::Position;

/// The nodes that one proof may generate, unless a case or a flag says otherwise.
pub const DEFAULT_MAX_NODES: u64 = 500_000_000;

/// What the solver proved about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A shortest path.
    Optimal(Vec<Move>),
    /// No path leads to the goal.
    Unsolvable,
    /// A path exists, but the budget ran out before a shortest one was found.
    Unproven {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

/// Whether the goal lies within some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It does, by this shortest path.
    Within(Vec<Move>),
    Beyond,
    /// The budget ran out.
    Unknown,
}

/// How far a long piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Tables { done: usize, total: usize },
    Boards { done: usize, total: usize },
}

/// Proves distances. One is shared by all workers.
#[derive(Default)]
pub struct Solver {}

impl Solver {
    pub fn new(_threads: usize) -> Solver {
        Solver {}
    }

    pub fn solve(&self, puzzle: &Puzzle, max_nodes: u64) -> Solution {
        match self.prove(puzzle, usize::MAX, max_nodes) {
            None => Solution::Unsolvable,
            Some(Proof::Path(path)) => Solution::Optimal(path),
            Some(Proof::AtLeast(at_least) | Proof::Spent(at_least)) => {
                Solution::Unproven { at_least }
            }
        }
    }

    pub fn reach(&self, puzzle: &Puzzle, moves: usize, max_nodes: u64) -> Reach {
        match self.prove(puzzle, moves, max_nodes) {
            Some(Proof::Path(path)) => Reach::Within(path),
            None | Some(Proof::AtLeast(_)) => Reach::Beyond,
            Some(Proof::Spent(_)) => Reach::Unknown,
        }
    }

    pub fn solve_all(
        &self,
        puzzles: &[(&Puzzle, u64)],
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Vec<Solution> {
        let solve = |(index, &(puzzle, max_nodes))| {
            progress(Progress::Boards { done: index, total: puzzles.len() });
            self.solve(puzzle, max_nodes)
        };
        puzzles.iter().enumerate().map(solve).collect()
    }

    fn prove(&self, puzzle: &Puzzle, ceiling: usize, max_nodes: u64) -> Option<Proof> {
        let (position, symmetry) = puzzle.is_solvable().then(|| Position::of(puzzle))?;
        let mut nodes = if puzzle.size().cells() <= 9 { u64::MAX } else { max_nodes };
        Some(match deepen(&mut ConflictSearch::new(&position), 0, ceiling, &mut nodes) {
            Proof::Path(path) => Proof::Path(path.iter().map(|&way| symmetry.undo(way)).collect()),
            bound => bound,
        })
    }
}

#[test]
fn a_lab_board_takes_21_moves() {
    let board = |text: &str| text.parse().unwrap();
    let puzzle = Puzzle::new(board("104273856"), board("123804765")).unwrap();
    let Solution::Optimal(path) = Solver::new(1).solve(&puzzle, 0) else { panic!() };
    assert_eq!(path.len(), 21);
    assert_eq!(puzzle.start().walk(&path).last().as_ref(), Some(puzzle.goal()));
}
