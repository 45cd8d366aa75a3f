//! Runs a program on one board after another, until it fails on one.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tile_core::parallel::{self, lock};
use tile_core::puzzle::Puzzle;
use tile_core::sampling::DepthSample;
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::process::Runner;

use super::Estimate;
use crate::judge::{Builds, Event, Listener, SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Case, Settings, Stated};
use crate::record::CaseResult;

/// The most boards that are held in memory while they wait for their turn.
const BATCH: usize = 8_192;

/// A board on which the program was not accepted.
pub struct Failure {
    pub solved_case: SolvedCase,
    pub result: CaseResult,
}

pub struct Trials<'a, 'b> {
    pub solved_suite: &'a SolvedSuite,
    builds: &'a Builds<'b>,
    settings: Arc<Settings>,
    listener: Listener<'a>,
    /// Kept between batches, since each may hold a process that took long to start.
    idle_runners: Mutex<Vec<Runner<'a>>>,
    /// How many runs the listener expects in all.
    announced: usize,
    /// No run begins after this.
    pub deadline: Option<Instant>,
    /// No board is run twice.
    pub passed: HashSet<Puzzle>,
    /// What a heuristic gave on the boards that it passed.
    pub estimates: HashMap<Puzzle, Estimate>,
    /// The boards that passed only when they were tried again in a new process.
    pub depend_on_earlier: Vec<Puzzle>,
    pub runs: usize,
}

/// What is kept of a run that was accepted.
struct Pass<'a> {
    sample: &'a DepthSample,
    estimate: Option<f64>,
    depends_on_earlier: bool,
}

impl<'a, 'b> Trials<'a, 'b> {
    pub fn new(
        solved_suite: &'a SolvedSuite,
        builds: &'a Builds<'b>,
        settings: Arc<Settings>,
        listener: Listener<'a>,
    ) -> Trials<'a, 'b> {
        Trials {
            solved_suite,
            builds,
            settings,
            listener,
            idle_runners: Mutex::default(),
            announced: 0,
            deadline: None,
            passed: HashSet::new(),
            estimates: HashMap::new(),
            depend_on_earlier: Vec::new(),
            runs: 0,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Tells the listener that this many runs are still to come, unless it expects them already.
    pub fn announce(&mut self, runs: usize) {
        let more = (self.runs + runs).saturating_sub(self.announced);
        self.announced += more;
        (self.listener)(Event::Judging(more));
    }

    /// The failure that comes first in the order given, however many boards run at once.
    pub fn first_failure(
        &mut self,
        samples: impl IntoIterator<Item = DepthSample>,
    ) -> Option<Failure> {
        let mut samples = samples.into_iter().peekable();
        while !self.is_out_of_time() && samples.peek().is_some() {
            let mut listed = HashSet::new();
            let new = samples.by_ref().take(BATCH).filter(|sample| {
                !self.passed.contains(&sample.puzzle) && listed.insert(sample.puzzle.clone())
            });
            let batch = Vec::from_iter(new);
            if let Some(failure) = self.run_batch(&batch) {
                return Some(failure);
            }
        }
        None
    }

    fn run_batch(&mut self, samples: &[DepthSample]) -> Option<Failure> {
        self.announce(samples.len());
        let queue = Mutex::new(samples.iter().enumerate());
        let (passed, failed) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let (builds, io) = (self.builds, RunKeys::default());
        let program =
            builds.attempted().flatten().next().expect("the program is built before a hunt");
        let jobs = self.solved_suite.options.jobs;
        parallel::for_each(jobs, 0..jobs.min(samples.len()), |_| {
            let mut runner = lock(&self.idle_runners).pop().unwrap_or_else(|| program.runner());
            while lock(&failed).is_empty() && !self.is_out_of_time() {
                let Some((index, sample)) = lock(&queue).next() else { break };
                let solved_case = self.solved_case(sample);
                let result = builds.run_case(self.solved_suite, &solved_case, &io, &mut runner);
                if result.verdict == Verdict::Accepted {
                    let estimate = result.evidence.search.estimate;
                    let depends_on_earlier = result.notes.contains(&Note::DependsOnEarlier);
                    lock(&passed).push(Pass { sample, estimate, depends_on_earlier });
                } else {
                    lock(&failed).push((index, Failure { solved_case, result }));
                }
                (self.listener)(Event::Judged);
            }
            lock(&self.idle_runners).push(runner);
        });
        let (mut passed, mut failed) = (lock(&passed), lock(&failed));
        self.runs += passed.len() + failed.len();
        passed.drain(..).for_each(|pass| self.record(pass));
        failed.drain(..).min_by_key(|&(index, _)| index).map(|(_, failure)| failure)
    }

    fn record(&mut self, pass: Pass<'_>) {
        let DepthSample { puzzle, depth } = pass.sample;
        self.passed.insert(puzzle.clone());
        if let Some((depth, h)) = depth.zip(pass.estimate) {
            self.estimates.insert(puzzle.clone(), Estimate { puzzle: puzzle.clone(), depth, h });
        }
        if pass.depends_on_earlier {
            self.depend_on_earlier.push(puzzle.clone());
        }
    }

    /// The verdict rests on the solver's own proof, not on the depth that the sample states.
    pub fn solved_case(&self, DepthSample { puzzle, depth }: &DepthSample) -> SolvedCase {
        let id = depth.map_or("unsolvable".into(), |depth| format!("depth-{depth}"));
        let case = Case {
            optimal: Some(depth.map_or(Stated::Unsolvable, Stated::Moves)),
            ..Case::new(id, puzzle.clone(), self.settings.clone())
        };
        self.solved_suite.solve(case)
    }
}
