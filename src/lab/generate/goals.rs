//! The goals that boards are made for.

use tile_core::parallel;
use tile_core::puzzle::{Board, Puzzle, Size};
use tile_core::sampling::{self, DepthIndex, SeededRng, numbered, unsolvable_twin};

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

    /// An index for each goal, the main one first.
    pub fn depth_indexes(&self, rng: &mut SeededRng, threads: usize) -> Vec<DepthIndex> {
        parallel::map(threads, &self.named(rng), |(name, goal)| DepthIndex::new(name, goal))
    }

    pub fn main_index(&self, rng: &mut SeededRng) -> DepthIndex {
        let (name, goal) = &self.named(rng)[0];
        DepthIndex::new(name, goal)
    }

    /// Each goal with its name. The first is the main one.
    fn named(&self, rng: &mut SeededRng) -> Vec<(&'static str, Board)> {
        let size = match self {
            Goals::One(goal) => return vec![("goal", goal.clone())],
            Goals::Several(size) => *size,
        };
        let blank_last = sampling::blank_last(size);
        let mut goals = vec![
            ("blank-last", blank_last.clone()),
            ("spiral", sampling::spiral(size)),
            ("blank-first", sampling::blank_first(size)),
            ("shuffled", shuffled(&blank_last, rng)),
        ];
        // The spiral is the 8-puzzle labs' own goal.
        if (size.rows(), size.columns()) == (3, 3) {
            goals.swap(0, 1);
        }
        goals
    }
}

/// A goal that `other` cannot reach, with the blank on the top edge, where no usual goal has it.
fn shuffled(other: &Board, rng: &mut SeededRng) -> Board {
    let mut cells: Vec<usize> = (0..other.size().cells()).filter(|&cell| cell != 1).collect();
    rng.shuffle(&mut cells);
    let goal = numbered(other.size(), cells.into_iter().chain([1]));
    let is_reached =
        Puzzle::new(other.clone(), goal.clone()).is_ok_and(|puzzle| puzzle.is_solvable());
    if is_reached { unsolvable_twin(&goal) } else { goal }
}
