//! Runs a program on one board after another, until it fails on one.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::atlas::Sample;
use crate::build::Program;
use crate::grade::{Adapted, Event, Exam, Listener, Problem};
use crate::parallel::{self, lock};
use crate::puzzle::Puzzle;
use crate::results::CaseResult;
use crate::solver::Solver;
use crate::suite::{Case, Settings, Stated};
use crate::verdict::{Optimum, Verdict};

/// A board on which the program was not accepted.
pub struct Failure {
    pub problem: Problem,
    pub result: CaseResult,
}

pub struct Trials<'a> {
    pub exam: &'a Exam,
    pub program: &'a Program<'a>,
    pub settings: Arc<Settings>,
    pub listener: Listener<'a>,
    pub solver: Solver,
    /// No run begins after this.
    pub deadline: Option<Instant>,
    /// No board is run twice.
    pub passed: HashSet<Puzzle>,
    pub runs: usize,
}

impl Trials<'_> {
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The failure that comes first in the order given, however many boards run at once.
    pub fn first_failure(&mut self, mut samples: Vec<Sample>) -> Option<Failure> {
        let mut listed = HashSet::new();
        samples.retain(|it| !self.passed.contains(&it.puzzle) && listed.insert(it.puzzle.clone()));
        (self.listener)(Event::Judging(samples.len()));
        let queue = Mutex::new(samples.iter().enumerate());
        let (passed, failed) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let jobs = self.exam.options.jobs;
        parallel::for_each(jobs, 0..jobs.min(samples.len()), |_| {
            let mut runner = self.program.runner();
            let goes_on = || lock(&failed).is_empty() && !self.is_out_of_time();
            let next = || goes_on().then(|| lock(&queue).next()).flatten();
            while let Some((index, sample)) = next() {
                let problem = self.problem(sample);
                let adapted = Adapted::default();
                let result = self.exam.run_one(&problem, self.program, &adapted, &mut runner);
                match result.verdict {
                    Verdict::Accepted => lock(&passed).push(problem.case.puzzle),
                    _ => lock(&failed).push((index, Failure { problem, result })),
                }
                (self.listener)(Event::Judged);
            }
        });
        let (mut passed, mut failed) = (lock(&passed), lock(&failed));
        self.runs += passed.len() + failed.len();
        self.passed.extend(passed.drain(..));
        failed.drain(..).min_by_key(|&(index, _)| index).map(|(_, failure)| failure)
    }

    /// The verdict rests on the solver's own proof, not on the depth that the sample states.
    fn problem(&self, Sample { puzzle, depth }: &Sample) -> Problem {
        let id = depth.map_or("unsolvable".into(), |depth| format!("depth-{depth}"));
        let case = Case {
            optimal: Some(depth.map_or(Stated::Unsolvable, Stated::Moves)),
            ..Case::new(id, puzzle.clone(), self.settings.clone())
        };
        let solution = self.solver.solve(puzzle, self.settings.max_nodes);
        Problem { case, optimum: Optimum::of(solution, *depth) }
    }
}
