//! Runs a student's programs on the cases that have no cached result, and caches the new ones.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use tile_core::parallel::lock;
use tile_core::verdict::Verdict;
use tile_runner::digest;
use tile_runner::language::{CrashCause, NotBuilt};
use tile_runner::process::Runner;

use super::{Builds, merged_record, program_record};
use crate::grade::cache::{CacheEntry, ResultCache};
use crate::judge::{SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::record::{CaseResult, ProgramRecord};

pub struct CachedRuns<'a, 'b> {
    suite: &'a SolvedSuite,
    builds: &'a Builds<'b>,
    io: &'a RunKeys,
    cache: &'a dyn ResultCache,
    /// A digest of all that a result depends on, apart from its case.
    submission_key: String,
    series: &'a str,
    /// The program that each case ran, by the case's id.
    programs: Mutex<BTreeMap<String, ProgramRecord>>,
    cache_error: OnceLock<io::Error>,
    gate: HiddenGate,
}

/// Keeps one program's runs on hidden and on public cases apart in time. Side by side, they could
/// signal to each other by locking a file that both may read, or by keeping the machine busy.
#[derive(Default)]
struct HiddenGate {
    /// How many runs are under way on public cases, and on hidden ones.
    running: Mutex<[usize; 2]>,
    changed: Condvar,
}

struct GatePass<'a>(&'a HiddenGate, usize);

impl HiddenGate {
    fn enter(&self, is_hidden: bool) -> GatePass<'_> {
        let side = usize::from(is_hidden);
        let running = self.changed.wait_while(lock(&self.running), |counts| counts[1 - side] > 0);
        running.unwrap_or_else(PoisonError::into_inner)[side] += 1;
        GatePass(self, side)
    }
}

impl Drop for GatePass<'_> {
    fn drop(&mut self) {
        lock(&self.0.running)[self.1] -= 1;
        self.0.changed.notify_all();
    }
}

impl<'a, 'b> CachedRuns<'a, 'b> {
    pub fn new(
        suite: &'a SolvedSuite,
        builds: &'a Builds<'b>,
        io: &'a RunKeys,
        cache: &'a dyn ResultCache,
        submission_key: String,
        series: &'a str,
    ) -> CachedRuns<'a, 'b> {
        let (programs, cache_error, gate) = Default::default();
        CachedRuns { suite, builds, io, cache, submission_key, series, programs, cache_error, gate }
    }

    pub fn result(&self, solved: &SolvedCase, runner: &mut Runner<'_>) -> CaseResult {
        if let Some(entry) = self.cache.recall(&self.key(solved)) {
            lock(&self.programs).insert(solved.case.id.clone(), entry.program.clone());
            return entry.result.clone();
        }
        if self.cache_error.get().is_some() {
            return solved.result(Verdict::JudgeError, "not run");
        }
        let built = self.builds.for_case(solved);
        lock(&self.programs).insert(solved.case.id.clone(), program_record(built));
        let pass = self.gate.enter(solved.case.settings.hidden);
        let result = self.builds.run_case(self.suite, solved, self.io, runner);
        drop(pass);
        if !matches!(built, Err(NotBuilt::Unclear(_))) && !depends_on_the_machine(&result) {
            self.keep(solved, &result);
        }
        result
    }

    /// Runs the easiest case that got `time-limit` again with twice the time, and records how that
    /// went. A program that is right but a little slow should not lose points in silence.
    pub fn retry_first_time_limit(&self, results: &mut [CaseResult], runner: &mut Runner<'_>) {
        let records = &self.suite.records;
        let too_slow =
            (0..results.len()).filter(|&index| results[index].verdict == Verdict::TimeLimit);
        let easiest =
            too_slow.min_by_key(|&index| (!records[index].solvable, records[index].simplicity()));
        let Some(index) = easiest else { return };
        let (solved, result) = (&self.suite.solved_cases[index], &mut results[index]);
        let Some(first) = result.run.as_mut().filter(|run| run.at_twice_the_limit.is_none()) else {
            return;
        };

        let mut relaxed = SolvedCase { case: solved.case.clone(), optimum: solved.optimum.clone() };
        Arc::make_mut(&mut relaxed.case.settings).limits.time *= 2;
        let second = self.builds.run_case(self.suite, &relaxed, self.io, runner);
        if let Some(run) = second.run {
            first.add_second_run(second.verdict, run.cpu_seconds);
            self.keep(solved, result);
        }
    }

    /// The record of the programs that gave these results. An error is the cache's.
    pub fn finish(self, results: &[CaseResult]) -> io::Result<ProgramRecord> {
        let mut programs = lock(&self.programs);
        let in_order = results.iter().filter_map(|result| programs.remove(&result.case));
        let record = merged_record(in_order, results);
        self.cache_error.into_inner().map_or(Ok(record), Err)
    }

    fn key(&self, solved: &SolvedCase) -> String {
        digest::of((&self.submission_key, solved.digest()))
    }

    fn keep(&self, solved: &SolvedCase, result: &CaseResult) {
        let program = lock(&self.programs).get(&solved.case.id).cloned().unwrap_or_default();
        let entry = CacheEntry {
            key: self.key(solved),
            series: self.series.to_owned(),
            program,
            result: result.clone(),
        };
        if let Err(error) = self.cache.keep(&entry) {
            self.cache_error.get_or_init(|| error);
        }
    }
}

/// Whether the result may change once something is installed or put right, so that it must be
/// tried again next time.
fn depends_on_the_machine(result: &CaseResult) -> bool {
    let cause = result.run.as_ref().and_then(|run| run.known_cause.as_ref());
    result.verdict == Verdict::JudgeError || cause.is_some_and(CrashCause::depends_on_the_machine)
}
