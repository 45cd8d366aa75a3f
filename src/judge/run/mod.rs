//! Runs a program on every case.

mod builds;
mod cached;
mod confinement;
mod ending;
mod extract;
mod give_up;
mod job;
mod one_case;
mod printed;
mod queue;
mod traceback;
mod warm_up;
mod workers;

use std::sync::Mutex;

pub use builds::Builds;
use builds::{merged_record, program_record};
pub use cached::CachedRuns;
pub use confinement::{Confinement, THIS_BUILD};
use encoding_rs::{Encoding, UTF_8};
pub use give_up::give_up;
pub use job::{ProgramJob, ProgramSource};
use queue::Queue;
use tile_core::parallel::lock;
use tile_core::verdict::Verdict;
use tile_runner::language::{NotBuilt, Unclear};
use tile_runner::process::Runner;
pub use workers::Workers;

use crate::judge::{Event, Listener, SolvedCase, SolvedSuite};
use crate::record::{CaseResult, Printed};

impl SolvedSuite {
    /// Calls `run` on each case that is not given up, with every worker that is spare or becomes
    /// so. Each keeps one runner.
    pub(super) fn run_each<'r>(
        &self,
        jobs: usize,
        listener: Listener<'_>,
        runner: impl Fn() -> Runner<'r> + Sync,
        run: impl Fn(&SolvedCase, &mut Runner<'r>) -> CaseResult + Sync,
    ) -> Vec<CaseResult> {
        let cases = &self.records;
        // What a hidden case's run leaves in `/tmp` must not be there for a public one to print.
        let is_public_first = runner().sandbox().runs_as_other_user();
        let queue = Mutex::new(Queue::new(cases, is_public_first));
        self.workers.share(jobs.min(cases.len()), || {
            let mut runner = runner();
            let next = || lock(&queue).next();
            while let Some((index, is_ruled_out)) = next() {
                let result = if is_ruled_out && self.gives_up {
                    give_up::skipped(&cases[index])
                } else {
                    run(&self.solved_cases[index], &mut runner)
                };
                lock(&queue).finish(index, result);
                listener(Event::Judged);
            }
        });
        let mut results: Vec<_> = lock(&queue).results.drain(..).flatten().collect();
        if self.gives_up {
            give_up(cases, &mut results);
        }
        results
    }

    /// Sources are built once for all cases, so their encoding is the first that a case sets.
    pub fn source_encoding(&self) -> &'static Encoding {
        let mut encodings = self.solved_cases.iter().map(|solved| solved.case.settings.encoding);
        encodings.find(|encoding| *encoding != UTF_8).unwrap_or(UTF_8)
    }
}

impl SolvedCase {
    pub(super) fn not_built(&self, why: &NotBuilt) -> CaseResult {
        let (verdict, errors) = match why {
            NotBuilt::Unclear(Unclear::NoProgram) => (Verdict::Missing, None),
            NotBuilt::Unclear(_) => (Verdict::BuildFailed, None),
            NotBuilt::Failed { errors, .. } => (Verdict::BuildFailed, Some(errors.clone())),
            NotBuilt::Judge(_) => (Verdict::JudgeError, None),
        };
        let printed = errors.map(|errors| Printed { errors, ..Printed::default() });
        CaseResult { printed, ..self.result(verdict, why.to_string()) }
    }
}
