//! Runs a program on every case.

use std::sync::Mutex;

use encoding_rs::{Encoding, UTF_8};

use super::{Event, Exam, Listener, Problem};
use crate::build::{NotBuilt, Program, Unclear};
use crate::parallel::{self, lock};
use crate::process::Runner;
use crate::results::{self, CaseRecord, CaseResult, Printed, Streak, Submission};
use crate::suite::InputKeys;
use crate::verdict::{Judgement, Verdict};

/// Keys that one program needs otherwise than its cases have them.
#[derive(Clone, Debug, Default)]
pub struct Adapted {
    pub input: InputKeys,
    /// `Some(None)` is stdout.
    pub output: Option<Option<String>>,
    pub encoding: Option<&'static Encoding>,
}

impl Exam {
    /// Runs `program` on every case, `jobs` at a time.
    pub fn run_program(
        &self,
        name: &str,
        program: &Program<'_>,
        adapted: &Adapted,
        jobs: usize,
        listener: Listener<'_>,
    ) -> Submission {
        listener(Event::Judging(self.problems.len()));
        let run = |problem: &Problem, runner: &mut Runner<'_>| {
            self.run_one(problem, program, adapted, runner)
        };
        let results = self.in_turn(jobs, listener, || program.runner(), run);
        Submission { program: Some(program.into()), ..self.submission(name, results) }
    }

    /// What `run` gives for each problem that is not given up. Each worker keeps one runner.
    pub(super) fn in_turn<'r>(
        &self,
        jobs: usize,
        listener: Listener<'_>,
        runner: impl Fn() -> Runner<'r> + Sync,
        run: impl Fn(&Problem, &mut Runner<'r>) -> CaseResult + Sync,
    ) -> Vec<CaseResult> {
        let cases = &self.records;
        let queue = Mutex::new(Queue::new(cases));
        parallel::for_each(jobs, 0..jobs.min(cases.len()), |_| {
            let mut runner = runner();
            let next = || lock(&queue).next();
            while let Some((index, is_ruled_out)) = next() {
                let result = match is_ruled_out && self.gives_up {
                    true => CaseResult::skipped(&cases[index]),
                    false => run(&self.problems[index], &mut runner),
                };
                lock(&queue).finish(index, result);
                listener(Event::Judged);
            }
        });
        let mut results: Vec<_> = lock(&queue).results.drain(..).flatten().collect();
        if self.gives_up {
            results::give_up(cases, &mut results);
        }
        results
    }

    /// The encoding of sources, which are built once for all cases: the first that a case sets.
    pub fn source_encoding(&self) -> &'static Encoding {
        let mut encodings = self.problems.iter().map(|problem| problem.case.settings.encoding);
        encodings.find(|encoding| *encoding != UTF_8).unwrap_or(UTF_8)
    }

    /// The results of a submission that gave no program.
    pub fn not_built(&self, name: &str, why: &NotBuilt) -> Submission {
        Submission {
            name: name.to_owned(),
            obstacle: why.obstacle(),
            program: Some(why.into()),
            results: self.problems.iter().map(|problem| problem.not_built(why)).collect(),
            ..Submission::default()
        }
        .assessed(&self.records)
    }
}

impl Problem {
    pub(super) fn not_built(&self, why: &NotBuilt) -> CaseResult {
        let (verdict, printed) = match why {
            NotBuilt::Unclear(Unclear::NoProgram) => (Verdict::Missing, None),
            NotBuilt::Unclear(_) => (Verdict::BuildFailed, None),
            NotBuilt::Failed { errors, .. } => (
                Verdict::BuildFailed,
                Some(Printed { errors: errors.clone(), ..Printed::default() }),
            ),
            NotBuilt::Judge(_) => (Verdict::JudgeError, None),
        };
        CaseResult { printed, ..self.result(Judgement::new(verdict, why.to_string())) }
    }
}

/// Hands out cases from the easiest, and knows which are sure to be skipped.
struct Queue<'a> {
    cases: &'a [CaseRecord],
    /// The unsolvable cases, which are never skipped, and then the others.
    order: Vec<usize>,
    handed_out: usize,
    /// Up to here in `order`, every result is in and counted.
    counted: usize,
    streak: Streak,
    results: Vec<Option<CaseResult>>,
}

impl<'a> Queue<'a> {
    fn new(cases: &'a [CaseRecord]) -> Queue<'a> {
        let mut order: Vec<_> = (0..cases.len()).filter(|&index| !cases[index].solvable).collect();
        let counted = order.len();
        order.extend(results::by_difficulty(cases));
        let results = vec![None; cases.len()];
        Queue { cases, order, handed_out: 0, counted, streak: Streak::default(), results }
    }

    /// A case's index, and whether it is ruled out already.
    fn next(&mut self) -> Option<(usize, bool)> {
        let index = *self.order.get(self.handed_out)?;
        self.handed_out += 1;
        Some((index, self.streak.rules_out(&self.cases[index])))
    }

    fn finish(&mut self, index: usize, result: CaseResult) {
        self.results[index] = Some(result);
        while let Some(&index) = self.order.get(self.counted)
            && let Some(result) = &self.results[index]
        {
            self.streak.count(&self.cases[index], result.verdict);
            self.counted += 1;
        }
    }
}
