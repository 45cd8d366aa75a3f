//! Chooses a lab's public and hidden cases, and the examples in its hand-out.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use tile_core::puzzle::{Board, Move, Puzzle, Size};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};

use crate::lab::generate::{Goals, Plan};

const PUBLIC_CASES: usize = 20;
const HIDDEN_CASES: usize = 80;
/// The public cases owe nothing to the lab's seed, so that they cannot give it away.
/// It is none that a teacher would type, as equal seeds would choose the same boards.
const PUBLIC_SEED: u64 = u64::MAX;
/// Enough moves to show the format, and few enough for one row of figures.
const EXAMPLE_MOVES: usize = 3;

pub struct LabCases {
    pub public: Plan,
    pub hidden: Plan,
    pub solvable_example: Example,
    pub unsolvable_example: Example,
}

/// A public case that the hand-out shows.
pub struct Example {
    /// Within the public cases.
    pub id: String,
    pub puzzle: Puzzle,
    /// A shortest path, which is empty if there is no path.
    pub moves: Vec<Move>,
}

impl LabCases {
    pub fn new(goal: &Board, seed: u64, threads: usize) -> Result<LabCases> {
        let goals = Goals::One(goal.clone());
        let public = Plan::new(&goals, PUBLIC_SEED, public_count(goal.size()), threads);
        let solvable_example = solvable_example(&public)?;
        let unsolvable_example = unsolvable_example(&public)?;

        // The example also solves every board on its path, so none of those may be hidden.
        let Example { puzzle, moves, .. } = &solvable_example;
        let on_the_path = puzzle.start().walk(moves).map(|board| puzzle.continued_from(board));
        let public_puzzles = public.samples().map(|(_, sample)| sample.puzzle.clone());
        let shown: HashSet<Puzzle> =
            public_puzzles.chain(on_the_path).filter(|puzzle| puzzle.start() != goal).collect();
        let hidden =
            Plan::avoiding(&shown, &goals, seed, HIDDEN_CASES, threads).with_secret_names(seed);
        Ok(LabCases { public, hidden, solvable_example, unsolvable_example })
    }

    /// The depth of each case, public or hidden. An unsolvable one has none.
    pub fn depths(&self) -> impl Iterator<Item = Option<usize>> {
        self.public.samples().chain(self.hidden.samples()).map(|(_, sample)| sample.depth)
    }
}

/// At most a quarter of all boards, so that the smallest puzzle has some left to hide.
fn public_count(size: Size) -> usize {
    let boards = (1..=size.cells()).fold(1, usize::saturating_mul);
    PUBLIC_CASES.min(boards / 4)
}

fn solvable_example(public: &Plan) -> Result<Example> {
    // A path of one move looks just like the input.
    let candidates = public.samples().filter(|(_, sample)| sample.depth >= Some(2));
    let (id, sample) = candidates
        .min_by_key(|(_, sample)| sample.depth.map(|depth| depth.abs_diff(EXAMPLE_MOVES)))
        .context("no public case is fit to be the hand-out's example")?;
    match Solver::default().solve(&sample.puzzle, DEFAULT_MAX_NODES) {
        Solution::Optimal(moves) => Ok(Example { id, puzzle: sample.puzzle.clone(), moves }),
        _ => bail!("cannot solve {id}, the hand-out's example"),
    }
}

fn unsolvable_example(public: &Plan) -> Result<Example> {
    let (id, sample) = public
        .samples()
        .find(|(_, sample)| sample.depth.is_none())
        .context("no public case is unsolvable, and the hand-out needs one")?;
    Ok(Example { id, puzzle: sample.puzzle.clone(), moves: Vec::new() })
}
