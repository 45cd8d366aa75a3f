//! Looks for a board on which a program fails.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::atlas::{Atlas, Sample};
use super::dice::Dice;
use super::plan::{random_samples, staples};
use super::shrink::shrink;
use super::traps::traps;
use super::trial::{Failure, Trials};
use super::{Goals, MAX_CHARTED_CELLS};
use crate::build::Program;
use crate::grade::{Exam, Listener};
use crate::puzzle::Board;
use crate::solver::Solver;
use crate::suite::Settings;

const TRAPS_PER_ROUND: usize = 100;
const RANDOM_BOARDS_PER_ROUND: usize = 400;
/// With no more solvable boards than this, rounds would soon repeat, so all are tried instead.
const FEW_BOARDS: usize = 2_000;

pub struct Hunt {
    pub goals: Goals,
    pub settings: Arc<Settings>,
    pub seed: u64,
    /// For finding and shrinking. A late failure gets up to a quarter more.
    pub budget: Option<Duration>,
    /// Whether to try every board. It needs a size of up to [`MAX_CHARTED_CELLS`].
    pub all: bool,
}

/// What a hunt came home with.
pub struct Quarry {
    pub runs: usize,
    pub catch: Option<Catch>,
    /// Whether the program passed every board that there is for the goals.
    pub is_proof: bool,
}

pub struct Catch {
    pub failure: Failure,
    /// The depth of the first failure, before shrinking.
    pub first_depth: Option<usize>,
    /// Whether the program passed every shallower board for the same goal.
    pub is_shallowest: bool,
}

impl Hunt {
    /// `exam` needs no problems of its own.
    pub fn run(&self, exam: &Exam, program: &Program<'_>, listener: Listener<'_>) -> Quarry {
        let (threads, dice) = (exam.options.jobs, &mut Dice::new(self.seed));
        let atlases = Atlas::of_each(&self.goals, dice, threads);
        let mut trials = Trials {
            exam,
            program,
            settings: self.settings.clone(),
            listener,
            solver: Solver::new(threads),
            deadline: self.budget.map(|budget| Instant::now() + budget),
            passed: HashSet::new(),
            runs: 0,
        };
        let solvable: usize = atlases.iter().flat_map(Atlas::layers).map(Vec::len).sum();
        let is_charted = self.goals.size().cells() <= MAX_CHARTED_CELLS;
        let tries_all = is_charted && (self.all || solvable <= FEW_BOARDS);
        let failure = match tries_all {
            true => trials.first_failure(every_board(&atlases)),
            false => in_rounds(&atlases, &mut trials, dice),
        };
        let is_proof = tries_all && trials.passed.len() == 2 * solvable;
        let catch = failure.and_then(|failure| {
            let goal = failure.problem.case.puzzle.goal();
            let atlas = atlases.iter().find(|atlas| atlas.goal() == goal)?;
            Some(self.bring_down(failure, atlas, &mut trials, dice))
        });
        Quarry { runs: trials.runs, catch, is_proof }
    }

    fn bring_down(
        &self,
        mut failure: Failure,
        atlas: &Atlas,
        trials: &mut Trials,
        dice: &mut Dice,
    ) -> Catch {
        let first_depth = failure.problem.optimum.moves();
        if !failure.result.verdict.is_undecided() {
            let grace = self.budget.map(|budget| Instant::now() + budget / 4);
            trials.deadline = trials.deadline.max(grace);
            failure = shrink(failure, atlas, trials, dice);
        }
        let shallower = failure.problem.optimum.moves().and_then(|it| atlas.layers().get(..it));
        let is_shallowest = shallower.is_some_and(|layers| {
            samples(atlas, layers).all(|sample| trials.passed.contains(&sample.puzzle))
        });
        Catch { failure, first_depth, is_shallowest }
    }
}

/// A generated suite's boards, and then new traps and random boards until time is up.
fn in_rounds(atlases: &[Atlas], trials: &mut Trials, dice: &mut Dice) -> Option<Failure> {
    let entries = staples(atlases, dice).into_iter().flat_map(|section| section.entries);
    let mut round: Vec<Sample> = entries.map(|entry| entry.sample).collect();
    for sets_traps in [true, false].into_iter().cycle() {
        let failure = trials.first_failure(from_the_simplest(round));
        if failure.is_some() || trials.is_out_of_time() {
            return failure;
        }
        round = if sets_traps {
            let traps = traps(atlases, TRAPS_PER_ROUND, dice, trials.exam.options.jobs);
            traps.into_iter().map(|trap| trap.sample).collect()
        } else {
            random_samples(atlases, dice).take(RANDOM_BOARDS_PER_ROUND).collect()
        };
    }
    None
}

fn every_board(atlases: &[Atlas]) -> Vec<Sample> {
    let with_twins = atlases.iter().flat_map(|atlas| {
        samples(atlas, atlas.layers()).flat_map(|it| [atlas.unsolvable(it.puzzle.start()), it])
    });
    from_the_simplest(with_twins.collect())
}

fn samples(atlas: &Atlas, layers: &[Vec<Board>]) -> impl Iterator<Item = Sample> {
    layers.iter().enumerate().flat_map(move |(depth, layer)| {
        layer.iter().map(move |board| atlas.sample(board.clone(), depth))
    })
}

/// Unsolvable boards come last, as they may each take a whole time limit.
fn from_the_simplest(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by_key(|sample| sample.depth.unwrap_or(usize::MAX));
    samples
}
