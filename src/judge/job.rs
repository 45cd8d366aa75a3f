//! [`ProgramJob`] runs one submission's program on a suite, in the way that an override says.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::{Arc, LockResult, Mutex, RwLock, RwLockReadGuard};
use std::thread::{self, ThreadId};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tile_core::parallel::lock;
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::digest;
use tile_runner::language::{Builder, CrashCause, NotBuilt, Unclear};
use tile_runner::process::Runner;

use super::build::{BuildResult, Builds, ProgramSource};
use super::event::{Event, Listener};
use super::give_up::{GiveUp, give_up, skipped};
use super::parts::parts_of;
use super::run::CaseRun;
use super::saved::{Cache, OutputStore};
use super::schedule::try_each;
use super::solved::{SolvedCase, SolvedSuite};
use super::stand_in::{mark_changes, with_keys};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::Case;
use crate::record::{CaseRecord, CaseResult, Cause, JudgedWork, Printed, ProgramRecord};
use crate::texts::InWords;

pub struct ProgramJob<'a> {
    pub suite: &'a SolvedSuite,
    pub builder: &'a Builder,
    pub source: Arc<ProgramSource<'a>>,
    pub store: Option<Store<'a>>,
    pub listener: Listener<'a>,
}

/// Where a student's runs are saved.
#[derive(Clone)]
pub struct Store<'a> {
    pub cache: &'a Cache,
    pub outputs: &'a OutputStore,
    /// A digest of the work, and of how it is built and confined.
    pub identity: String,
}

/// A job with one override. Its programs are built only when a result is not in the cache.
pub struct PreparedProgram<'a> {
    pub(super) job: &'a ProgramJob<'a>,
    keys: &'a RunKeys,
    /// The job's suite, as the override changes it.
    suite: Cow<'a, SolvedSuite>,
    pub builds: Builds<'a>,
    /// The name that keeps these results apart from those with other overrides, in the cache.
    series: &'a str,
    cache_key: String,
    /// Kept between cases, since each may hold a process that took long to start. Each stands with
    /// the thread that used it last.
    idle_runners: Mutex<Vec<(ThreadId, Runner<'a>)>>,
    gate: HiddenGate,
}

/// A result, and the record of the program that gave it. The cache stores both.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub result: CaseResult,
    program: ProgramRecord,
}

impl<'a> ProgramJob<'a> {
    /// Returns the job of running the same program on other cases.
    pub fn on(&self, suite: &'a SolvedSuite) -> ProgramJob<'a> {
        ProgramJob { suite, source: self.source.clone(), store: self.store.clone(), ..*self }
    }

    /// Runs every case with the override `keys`. The cache keeps each `series` of runs apart.
    pub fn run(&self, keys: &RunKeys, series: &str) -> io::Result<JudgedWork> {
        let program = self.prepare(keys, series);
        let cases = &program.suite.records;
        // Unsolvable boards are never skipped and may take long, so they do not wait for the end.
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_key(|&index| (cases[index].solvable, cases[index].simplicity()));
        // What a hidden case's run leaves in `/tmp` must not be there for a public one to print.
        if self.builder.sandbox().runs_as_other_user() {
            order.sort_by_key(|&index| cases[index].hidden);
        }
        let mut outcomes = run_in_turn(std::slice::from_ref(&program), &order)?.remove(0);
        for part in parts_of(cases) {
            program.retry_easiest_time_limit(part, &mut outcomes)?;
        }
        Ok(program.judged_work(outcomes))
    }

    pub fn prepare(&'a self, keys: &'a RunKeys, series: &'a str) -> PreparedProgram<'a> {
        let suite = with_keys(self.suite, keys);
        let builds = Builds::new(self.builder, &self.source, &suite, keys);
        let (cache_key, idle_runners, gate) =
            (self.cache_key(keys), Mutex::default(), HiddenGate::default());
        PreparedProgram { job: self, keys, suite, builds, series, cache_key, idle_runners, gate }
    }

    /// Returns the value that was kept under this name for the same work, keys and cases.
    pub fn recall<T: DeserializeOwned>(&self, name: &str, keys: &RunKeys) -> Option<T> {
        self.store.as_ref()?.cache.recall(name, &(self.cache_key(keys) + &self.suite.digest()))
    }

    pub fn keep(&self, name: &str, keys: &RunKeys, value: &impl Serialize) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        store.cache.keep(name, &(self.cache_key(keys) + &self.suite.digest()), value)
    }

    /// Hashes all that running the work with these keys depends on, apart from the cases.
    fn cache_key(&self, keys: &RunKeys) -> String {
        let (Some(store), ProgramSource::HandedIn { files, .. }) = (&self.store, &*self.source)
        else {
            return String::new();
        };
        let options = self.suite.cases().map(|Case { id, settings, .. }| {
            keys.for_case(id).build_options().over(&settings.program)
        });
        let software = self.builder.fingerprint(files.paths.iter(), options);
        let (encoding, explains) = (self.suite.source_encoding(), self.suite.options.explain);
        digest::of((&store.identity, software, keys, encoding, explains))
    }
}

/// Runs the cases in `order`, and all the programs on one case before the next, so that a passing
/// load falls on them alike. Returns for each program an outcome for each case of the suite, which
/// is `skipped` if the case was not run. It fails only if the cache cannot be written.
pub fn run_in_turn(
    programs: &[PreparedProgram<'_>],
    order: &[usize],
) -> io::Result<Vec<Vec<Outcome>>> {
    let ProgramJob { suite, listener, .. } = programs[0].job;
    let count = programs.len();
    // No program is always the first, or always follows the same one into a warm cache.
    let turns =
        Vec::from_iter(order.iter().enumerate().flat_map(|(first, &case)| {
            (first..first + count).map(move |turn| (turn % count, case))
        }));
    let cases_of = || programs.iter().map(|program| &program.suite.records);
    let not_run = |case| Outcome { result: skipped(case), program: ProgramRecord::default() };
    let rules = Mutex::new(Vec::from_iter(cases_of().map(|cases| GiveUp::new(cases))));
    let outcomes = cases_of().map(|cases| Vec::from_iter(cases.iter().map(not_run)));
    let outcomes = Mutex::new(Vec::from_iter(outcomes));
    try_each(suite.options.jobs, &turns, |&(program, case)| {
        if !(suite.gives_up && lock(&rules)[program].rules_out(case)) {
            let outcome = programs[program].outcome(case)?;
            lock(&rules)[program].record(case, outcome.result.verdict);
            lock(&outcomes)[program][case] = outcome;
        }
        listener(Event::Judged);
        io::Result::Ok(())
    })?;
    programs.iter().for_each(|program| lock(&program.idle_runners).clear());
    Ok(std::mem::take(&mut lock(&outcomes)))
}

impl PreparedProgram<'_> {
    /// Runs the program on a case, which must have the `program` of one of the suite's.
    pub fn run_case(&self, solved: &SolvedCase) -> CaseResult {
        let (job, rebuilt) = (self.job, self.builds.rebuilt_for(&solved.case));
        let program = match rebuilt.as_ref().unwrap_or(&self.builds.for_case(&solved.case).result) {
            Ok(program) => program,
            Err(why) => return not_built(solved, why),
        };
        let this_thread = thread::current().id();
        let mut runner = {
            // A thread that keeps its runner stays on one core with the runner's processes.
            let mut idle = lock(&self.idle_runners);
            idle.sort_unstable_by_key(|(user, _)| *user == this_thread);
            idle.pop().map_or_else(|| Runner::new(job.builder.sandbox()), |(_, runner)| runner)
        };
        let outputs = job.store.as_ref().map(|store| store.outputs);
        let mut result =
            CaseRun { solved, program, how: job.suite.how(), outputs }.result(&mut runner);
        lock(&self.idle_runners).push((this_thread, runner));
        if self.builds.is_shared(&solved.case) {
            result.add_note(Note::SharedProgram);
        }
        result
    }

    /// Recalls the outcome of the case at `index`, or runs the case and saves its outcome.
    fn outcome(&self, index: usize) -> io::Result<Outcome> {
        let solved = &self.suite.solved_cases[index];
        let entry = self.cache_entry(index);
        if let Some(saved) = entry.as_ref().and_then(|(cache, name, key)| cache.recall(name, key)) {
            return Ok(saved);
        }
        let built = &self.builds.for_case(&solved.case).result;
        let is_students = matches!(*self.job.source, ProgramSource::HandedIn { .. });
        let pass = self.gate.enter(is_students && solved.case.settings.hidden);
        let outcome = Outcome { result: self.run_case(solved), program: program_record(built) };
        drop(pass);
        (self.job.listener)(Event::Ran(Box::new(outcome.result.clone())));
        let may_change =
            matches!(built, Err(NotBuilt::Unclear(_))) || depends_on_the_machine(&outcome.result);
        if let Some((cache, name, key)) = entry.filter(|_| !may_change) {
            cache.keep(&name, &key, &outcome)?;
        }
        Ok(outcome)
    }

    /// Returns the cache, if there is one, with the name and the key of a case's outcome in it.
    fn cache_entry(&self, index: usize) -> Option<(&Cache, String, String)> {
        let (cache, solved) = (self.job.store.as_ref()?.cache, &self.suite.solved_cases[index]);
        let key = digest::of((&self.cache_key, solved.digest()));
        Some((cache, format!("{} {}", self.series, solved.case.id), key))
    }

    /// Runs the easiest case of a `part` that got `time-limit` again with twice the time, and records
    /// how that went. A program that is right but a little slow should not lose points in silence.
    fn retry_easiest_time_limit(
        &self,
        part: Range<usize>,
        outcomes: &mut [Outcome],
    ) -> io::Result<()> {
        let is_slow = |&index: &usize| outcomes[index].result.verdict == Verdict::TimeLimit;
        let too_slow = part.filter(is_slow);
        let easiest = too_slow.min_by_key(|&index| self.suite.records[index].simplicity());
        let Some(index) = easiest else { return Ok(()) };
        let (solved, outcome) = (&self.suite.solved_cases[index], &mut outcomes[index]);
        let first = outcome.result.run.as_mut().filter(|run| run.at_twice_the_limit.is_none());
        let Some(first) = first else { return Ok(()) };

        let second = self.run_case(&solved.with_settings(|settings| settings.limits.time *= 2));
        let Some(run) = second.run else { return Ok(()) };
        first.add_second_run(second.verdict, run.cpu_seconds);
        self.cache_entry(index)
            .map_or(Ok(()), |(cache, name, key)| cache.keep(&name, &key, outcome))
    }

    /// Puts together the outcomes of all the suite's cases.
    pub fn judged_work(&self, outcomes: Vec<Outcome>) -> JudgedWork {
        let (mut results, programs): (Vec<_>, Vec<_>) =
            outcomes.into_iter().map(|outcome| (outcome.result, outcome.program)).unzip();
        if self.suite.gives_up {
            give_up(&self.suite.records, &mut results);
        }
        let program = Some(merged_record(programs, &results));
        mark_changes(self.job.suite, &self.suite, self.keys, &mut results);
        let locale = CaseRecord::locale_of(&self.suite.records);
        let unclear = self.builds.failures().filter(|why| matches!(why, NotBuilt::Unclear(_)));
        let mut unclear = Vec::from_iter(unclear.map(|why| why.in_words(locale)));
        unclear.dedup();
        let causes = unclear.into_iter().map(Cause::UnclearEntryPoint).collect();
        JudgedWork { results, causes, program, ..JudgedWork::default() }
    }
}

fn not_built(solved: &SolvedCase, why: &NotBuilt) -> CaseResult {
    let (verdict, errors) = match why {
        NotBuilt::Unclear(Unclear::NoProgram) => (Verdict::Missing, None),
        NotBuilt::Unclear(_) => (Verdict::BuildFailed, None),
        NotBuilt::Failed { errors, .. } => (Verdict::BuildFailed, Some(errors.clone())),
        NotBuilt::Judge(_) => (Verdict::JudgeError, None),
    };
    let printed = errors.map(|errors| Printed { errors, ..Printed::default() });
    CaseResult { printed, ..solved.result(verdict, why.in_words(solved.case.settings.locale)) }
}

/// Whether the result may change once something is installed or put right.
fn depends_on_the_machine(result: &CaseResult) -> bool {
    let cause = result.run.as_ref().and_then(|run| run.known_cause.as_ref());
    result.verdict == Verdict::JudgeError || cause.is_some_and(CrashCause::depends_on_the_machine)
}

fn program_record(built: &BuildResult<'_>) -> ProgramRecord {
    match built {
        Ok(program) => ProgramRecord {
            language: program.language().map(str::to_owned),
            main: program.entry().map(str::to_owned),
            repairs: program.repairs().to_vec(),
        },
        Err(NotBuilt::Failed { repairs, .. }) => {
            ProgramRecord { repairs: repairs.clone(), ..ProgramRecord::default() }
        }
        Err(_) => ProgramRecord::default(),
    }
}

/// Returns one record for all of a submission's programs and runs.
fn merged_record(programs: Vec<ProgramRecord>, results: &[CaseResult]) -> ProgramRecord {
    let repairs = results.iter().filter_map(|result| result.run.as_ref()?.repair.clone()).collect();
    let mut merged = ProgramRecord::default();
    for program in programs.into_iter().chain([ProgramRecord { repairs, ..Default::default() }]) {
        merged.add(program);
    }
    merged
}

impl ProgramRecord {
    /// Keeps the first language and entry point, and every repair.
    pub fn add(&mut self, other: ProgramRecord) {
        self.language = self.language.take().or(other.language);
        self.main = self.main.take().or(other.main);
        for repair in other.repairs {
            if !self.repairs.contains(&repair) {
                self.repairs.push(repair);
            }
        }
    }
}

/// Keeps a student's runs on hidden and on public cases apart in time. Side by side, they could
/// signal to each other by locking a file that both may read, or by keeping the machine busy.
#[derive(Default)]
struct HiddenGate {
    /// Whether the runs under way are on hidden cases.
    is_hidden: Mutex<bool>,
    /// Each run holds this lock for reading.
    running: RwLock<()>,
}

impl HiddenGate {
    /// Waits until no run of the other kind is under way.
    fn enter(&self, is_hidden: bool) -> LockResult<RwLockReadGuard<'_, ()>> {
        let mut kind = lock(&self.is_hidden);
        if std::mem::replace(&mut *kind, is_hidden) != is_hidden {
            drop(self.running.write());
        }
        self.running.read()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn hidden_and_public_runs_never_overlap_but_runs_of_one_kind_may() {
        let (gate, running) = (HiddenGate::default(), [0, 0].map(AtomicUsize::new));
        drop((gate.enter(true), gate.enter(true)));
        let run_many = |kind: usize| {
            for _ in 0..200 {
                let _pass = gate.enter(kind == 1);
                running[kind].fetch_add(1, SeqCst);
                std::thread::yield_now();
                assert_eq!(running[1 - kind].load(SeqCst), 0);
                running[kind].fetch_sub(1, SeqCst);
            }
        };
        std::thread::scope(|scope| {
            for kind in [0, 1, 0, 1] {
                scope.spawn(move || run_many(kind));
            }
        });
    }
}
