//! A student's personal start boards. They follow from the case and the student alone, so the
//! grader needs no file to check them. Printed sheets depend on every step of this.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use tile_core::parallel::lock;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, SeededRng, unsolvable_twin};
use tile_core::verdict::Optimum;
use tile_documents::picture::Owner;

use crate::judge::SolvedCase;

/// Each student has this many boards for a case, so that `judge worksheet` can pass over those
/// that a classmate has.
pub const DRAWS: u8 = 16;
/// An unsolvable board is the twin of one at most this deep.
const TWIN_DEPTH: usize = 20;

/// An index takes longer to build than a page takes to read, so each is built once.
static INDEXES: LazyLock<Mutex<HashMap<Board, Arc<DepthIndex>>>> = LazyLock::new(Mutex::default);

/// A puzzle with the case's goal and depth, unless that depth is unproven or too great.
pub fn personal_puzzle(solved: &SolvedCase, owner: &Owner, draw: u8) -> Option<Puzzle> {
    if draw >= DRAWS {
        return None;
    }
    let (puzzle, goal) = (&solved.case.puzzle, solved.case.puzzle.goal());
    let new_index = || Arc::new(DepthIndex::new("personal", goal));
    let index = lock(&INDEXES).entry(goal.clone()).or_insert_with(new_index).clone();
    let hash = blake3::hash(format!("{}\n{goal}\n{owner}\n{draw}", puzzle.start()).as_bytes());
    let rng = &mut SeededRng::new(u64::from_le_bytes(*hash.as_bytes().first_chunk()?));
    match &solved.optimum {
        Optimum::Proven(path) if path.len() <= index.deepest() => {
            Some(index.exactly(path.len(), rng)?.puzzle)
        }
        Optimum::Unsolvable => {
            let solvable = index.within(TWIN_DEPTH.min(index.layers().len() - 2), rng)?;
            Some(puzzle.continued_from(unsolvable_twin(solvable.puzzle.start())))
        }
        _ => None,
    }
}
