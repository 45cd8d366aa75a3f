//! Runs all variants on one case before the next, so that a passing load falls on all alike.

use std::sync::Mutex;

use tile_core::parallel::{self, lock};
use tile_core::verdict::Verdict;
use tile_runner::process::Runner;

use super::VariantJob;
use super::contender::Contender;
use crate::judge::Event;
use crate::judge::run::give_up;
use crate::record::CaseResult;

impl VariantJob<'_> {
    /// For each contender, a result for each case of the suite. Only the cases at these `indices`
    /// are run, and the others are `judge-error`.
    pub(super) fn run_in_turn(
        &self,
        contenders: &[Contender<'_>],
        indices: &[usize],
    ) -> Vec<Vec<CaseResult>> {
        (self.listener)(Event::Judging(contenders.len() * indices.len()));
        let cases = &self.suite.solved_cases;
        let not_run = || cases.iter().map(|case| case.result(Verdict::JudgeError, "not run"));
        let all_results =
            Vec::from_iter(contenders.iter().map(|_| Mutex::new(Vec::from_iter(not_run()))));

        // From the simplest, so that `give_up_after` spares the rest.
        let mut order = indices.to_vec();
        order.sort_by_key(|&index| self.suite.records[index].simplicity());
        let queue = Mutex::new(order.into_iter().enumerate());
        let jobs = self.suite.options.jobs;
        parallel::for_each(jobs, 0..jobs.min(indices.len()), |_| {
            let new_runner = |_| Runner::new(self.builder.sandbox());
            let mut runners = Vec::from_iter(contenders.iter().map(new_runner));
            let next = || lock(&queue).next();
            while let Some((first, index)) = next() {
                // None is always the first, or always follows the same one into a warm cache.
                for turn in (first..first + contenders.len()).map(|turn| turn % contenders.len()) {
                    if lock(&all_results[turn])[index].verdict != Verdict::Skipped {
                        let result = contenders[turn].run_case(index, &mut runners[turn]);
                        self.record(&mut lock(&all_results[turn]), index, result);
                    }
                    (self.listener)(Event::Judged);
                }
            }
        });
        all_results.iter().map(|results| std::mem::take(&mut *lock(results))).collect()
    }

    /// A case that was given up while it ran stays so, as it would with one job.
    fn record(&self, results: &mut [CaseResult], index: usize, result: CaseResult) {
        if results[index].verdict == Verdict::Skipped {
            return;
        }
        results[index] = result;
        if results[index].verdict == Verdict::TimeLimit && self.suite.gives_up {
            give_up(&self.suite.records, results);
        }
    }
}
