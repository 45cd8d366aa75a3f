//! [`Trials`] runs a program on boards until it fails on one, and remembers what it passed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::DepthSample;
use tile_core::search::Measure;
use tile_core::verdict::Verdict;
use tile_reader::Note;

use crate::judge::event::Event;
use crate::judge::job::PreparedProgram;
use crate::judge::schedule::until_failure;
use crate::judge::solved::SolvedCase;
use crate::lab::suite::{Case, Settings, Stated};
use crate::record::CaseResult;

/// The most boards that are held in memory while they wait for their turn.
const BATCH: usize = 8_192;
/// Estimates are read to six places.
const ROUNDING: f64 = 1e-5;

/// A board on which the program was not accepted.
pub struct Failure {
    pub solved_case: SolvedCase,
    pub result: CaseResult,
}

/// A board that the program gave an acceptable value for.
#[derive(Clone, Serialize)]
pub struct Estimate {
    pub start: Board,
    pub goal: Board,
    pub depth: usize,
    pub h: f64,
}

/// What the trials have shown so far.
#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    /// No board is run twice.
    pub passed: HashSet<Puzzle>,
    /// What a heuristic gave on the boards that it passed.
    estimates: HashMap<Puzzle, Estimate>,
    /// The boards that failed after others in one process, and passed in a new one.
    pub depend_on_earlier: Vec<Puzzle>,
    /// How many runs the listener expects in all.
    announced: usize,
}

pub struct Trials<'a> {
    pub program: &'a PreparedProgram<'a>,
    pub settings: &'a Arc<Settings>,
    /// No run begins after this.
    pub deadline: Option<Instant>,
    pub tally: Tally,
}

impl Trials<'_> {
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Tells the listener that this many runs are still to come, unless it expects them already.
    pub fn announce(&mut self, runs: usize) {
        let more = (self.tally.runs + runs).saturating_sub(self.tally.announced);
        self.tally.announced += more;
        (self.program.job.listener)(Event::Judging(more));
    }

    /// Returns the failure that comes first in the order given, however many boards run at once.
    pub fn first_failure(
        &mut self,
        samples: impl IntoIterator<Item = DepthSample>,
    ) -> Option<Failure> {
        let (mut samples, mut failure) = (samples.into_iter().peekable(), None);
        while failure.is_none() && !self.is_out_of_time() && samples.peek().is_some() {
            let mut listed = HashSet::new();
            let batch = Vec::from_iter(samples.by_ref().take(BATCH).filter(|sample| {
                !self.tally.passed.contains(&sample.puzzle) && listed.insert(sample.puzzle.clone())
            }));
            failure = self.run_batch(batch);
        }
        failure
    }

    fn run_batch(&mut self, samples: Vec<DepthSample>) -> Option<Failure> {
        self.announce(samples.len());
        let outcomes = until_failure(self.program.job.suite.options.jobs, &samples, |sample| {
            if self.is_out_of_time() {
                return Ok(None);
            }
            let solved_case = self.solved_case(sample);
            let result = self.program.run_case(&solved_case);
            (self.program.job.listener)(Event::Judged);
            if result.verdict != Verdict::Accepted {
                return Err(Box::new(Failure { solved_case, result }));
            }
            Ok(Some(result))
        });

        let mut first_failure = None;
        for (sample, outcome) in samples.into_iter().zip(outcomes) {
            match outcome {
                Ok(None) => continue,
                Ok(Some(result)) => self.tally.add_pass(sample, &result),
                Err(failure) => first_failure = first_failure.or(Some(*failure)),
            }
            self.tally.runs += 1;
        }
        first_failure
    }

    /// The verdict rests on the solver's proof, not on the depth that the sample states.
    pub fn solved_case(&self, DepthSample { puzzle, depth }: &DepthSample) -> SolvedCase {
        let id = depth.map_or("unsolvable".into(), |depth| format!("depth-{depth}"));
        let counts_moves = !self.settings.rules.has_costs();
        let optimal = counts_moves.then(|| depth.map_or(Stated::Unsolvable, Stated::Moves));
        SolvedCase::solve(Case { optimal, ..Case::new(id, puzzle.clone(), self.settings.clone()) })
    }
}

/// What a heuristic's values show together, where none is wrong by itself.
#[derive(Serialize)]
pub struct HeuristicReport {
    /// The pair nearest the goal whose values differ by more than their one move, the higher first.
    pub inconsistent: Option<[Estimate; 2]>,
    pub boards: usize,
    pub mean_h: f64,
    pub mean_manhattan: f64,
    pub mean_depth: f64,
    pub below_manhattan: usize,
    pub above_manhattan: usize,
}

impl Tally {
    fn add_pass(&mut self, DepthSample { puzzle, depth }: DepthSample, result: &CaseResult) {
        if result.notes.contains(&Note::DependsOnEarlier) {
            self.depend_on_earlier.push(puzzle.clone());
        }
        if let Some((depth, h)) = depth.zip(result.evidence.search.estimate) {
            let (start, goal) = (puzzle.start().clone(), puzzle.goal().clone());
            self.estimates.insert(puzzle.clone(), Estimate { start, goal, depth, h });
        }
        self.passed.insert(puzzle);
    }

    pub fn heuristic_report(&self) -> HeuristicReport {
        let all = &self.estimates;
        let pairs = all.iter().flat_map(|(puzzle, high)| {
            let beside = high.start.neighbours();
            beside.filter_map(move |board| Some([high, all.get(&puzzle.continued_from(board))?]))
        });
        let inconsistent = pairs.filter(|[high, low]| high.h - low.h > 1.0 + ROUNDING).min_by_key(
            |[high, low]| (high.depth + low.depth, &high.goal, &high.start, &low.start),
        );
        let manhattan = |value: &Estimate| Measure::MANHATTAN.h(&value.start, &value.goal) as f64;
        let mean = |value: &dyn Fn(&Estimate) -> f64| {
            all.values().map(value).sum::<f64>() / all.len().max(1) as f64
        };
        HeuristicReport {
            inconsistent: inconsistent.map(|pair| pair.map(Estimate::clone)),
            boards: all.len(),
            mean_h: mean(&|estimate| estimate.h),
            mean_manhattan: mean(&manhattan),
            mean_depth: mean(&|estimate| estimate.depth as f64),
            below_manhattan: all.values().filter(|value| value.h < manhattan(value)).count(),
            above_manhattan: all.values().filter(|value| value.h > manhattan(value)).count(),
        }
    }
}
