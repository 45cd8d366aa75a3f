//! Compares a run with a [`Baseline`], which is an earlier run or one of the run's variants: the
//! verdicts and lengths always, and time, memory and stats against a [`Tolerance`].

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::Number;
use tile_core::puzzle::Board;
use tile_core::verdict::Verdict;

use crate::lab::suite::Suite;
use crate::record::{
    BaselineResult, CaseRecord, CaseResult, EffortCheck, EffortStatus, Growth, Measure, Results,
    Submission, UnusableResults,
};
use crate::words::{counted, first_few};

const FORMAT: u32 = 1;
/// An update keeps a case's memory unless it has moved by more than both of these.
const MEMORY_NOISE_SHARE: f64 = 0.1;
const MEMORY_NOISE_BYTES: u64 = 2 << 20;

/// One program's entries, by the id of their case.
type Entries = BTreeMap<String, Entry>;

/// What is kept of a run. Its file is made to be committed: it has a line for each result, in the
/// order of the ids, and no times.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Baseline {
    cases: BTreeMap<String, Boards>,
    programs: BTreeMap<String, Entries>,
    #[serde(skip)]
    is_shard: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Boards {
    start: Board,
    goal: Board,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    stats: BTreeMap<String, Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory_bytes: Option<u64>,
    /// Times do not carry between machines.
    #[serde(skip)]
    cpu_seconds: Option<f64>,
}

impl Entry {
    fn of(result: &CaseResult) -> Entry {
        // Effort is compared only where a case is accepted, and a stopped run's is arbitrary.
        let accepted = Some(result).filter(|result| result.verdict == Verdict::Accepted);
        let run = accepted.and_then(|result| result.run.as_ref());
        Entry {
            verdict: result.verdict,
            moves: result.moves,
            stats: accepted.map(|result| result.stats.clone()).unwrap_or_default(),
            peak_memory_bytes: run.map(|run| run.peak_memory_bytes),
            cpu_seconds: run.map(|run| run.cpu_seconds),
        }
    }

    fn value(&self, measure: &Measure) -> Option<f64> {
        match measure {
            Measure::Cpu => self.cpu_seconds,
            Measure::Memory => self.peak_memory_bytes.map(|bytes| bytes as f64),
            Measure::Stat(name) => self.stats.get(name)?.as_f64(),
        }
    }
}

fn entries(submission: &Submission) -> Entries {
    submission.results.iter().map(|result| (result.case.clone(), Entry::of(result))).collect()
}

impl Baseline {
    pub fn of(results: &Results) -> Baseline {
        let case = |case: &CaseRecord| {
            (case.id.clone(), Boards { start: case.start.clone(), goal: case.goal.clone() })
        };
        // Of two programs with one name, the first is kept.
        let programs = results.submissions.iter().rev();
        Baseline {
            cases: results.cases.iter().map(case).collect(),
            programs: programs.map(|program| (program.title(), entries(program))).collect(),
            is_shard: results.part.is_some(),
        }
    }

    /// Reads a baseline file, or a `results.json`.
    pub fn parse(bytes: &[u8]) -> Result<Baseline, UnusableResults> {
        #[derive(Deserialize)]
        struct Version {
            baseline_format: Option<u32>,
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match serde_json::from_str::<Version>(&text)?.baseline_format {
            None => Ok(Baseline::of(&Results::parse(bytes)?)),
            Some(FORMAT) => Ok(serde_json::from_str(&text)?),
            Some(other) => Err(UnusableResults::Format(other)),
        }
    }

    /// Whether the baseline has a case with this id and these boards.
    fn has(&self, case: &CaseRecord) -> bool {
        let boards = self.cases.get(&case.id);
        boards.is_some_and(|boards| boards.start == case.start && boards.goal == case.goal)
    }

    /// Returns the baseline that replaces this one. If `results` cover only a part of the suite,
    /// the other cases and programs stay as they are.
    pub fn updated(&self, results: &Results, is_partial: bool) -> Baseline {
        let mut new = Baseline::of(results);
        for submission in &results.submissions {
            let Some(old) = self.counterpart(submission, results) else { continue };
            let entries = new.programs.entry(submission.title()).or_default();
            keep_steady_memory(entries, old);
            if is_partial {
                add_missing(entries, old);
            }
        }
        if is_partial {
            add_missing(&mut new.cases, &self.cases);
            let absent = self.absent_from(results).into_iter();
            new.programs.extend(absent.map(|name| (name.clone(), self.programs[&name].clone())));
        }
        new
    }

    /// Returns the entries to compare `submission` with: those of the same name, or the only ones
    /// if both runs have one program.
    fn counterpart(&self, submission: &Submission, run: &Results) -> Option<&Entries> {
        if self.is_one_to_one(run) {
            return self.programs.values().next();
        }
        self.programs.get(&submission.title())
    }

    /// Returns the baseline's programs that are the counterpart of none in `run`.
    fn absent_from(&self, run: &Results) -> Vec<String> {
        let titles = BTreeSet::from_iter(run.submissions.iter().map(Submission::title));
        let is_absent = |name: &String| !self.is_one_to_one(run) && !titles.contains(name);
        self.programs.keys().filter(|name| is_absent(name)).cloned().collect()
    }

    fn is_one_to_one(&self, run: &Results) -> bool {
        run.submissions.len() == 1 && self.programs.len() == 1
    }

    /// Returns the text of the baseline's file.
    pub fn to_json(&self) -> String {
        let cases = object(1, self.cases.iter().map(|(id, boards)| (id, one_line(boards))));
        let program =
            |entries: &Entries| object(2, entries.iter().map(|(id, entry)| (id, one_line(entry))));
        let programs =
            object(1, self.programs.iter().map(|(name, entries)| (name, program(entries))));
        let fields =
            [("baseline_format", FORMAT.to_string()), ("cases", cases), ("programs", programs)];
        object(0, fields.into_iter()) + "\n"
    }
}

fn add_missing<T: Clone>(to: &mut BTreeMap<String, T>, from: &BTreeMap<String, T>) {
    for (id, value) in from {
        to.entry(id.clone()).or_insert_with(|| value.clone());
    }
}

/// Keeps each old figure that differs only by noise. A new peak is always written, so that the run
/// that made a baseline passes any tolerance against it.
fn keep_steady_memory(new: &mut Entries, old: &Entries) {
    let peak = |entries: &Entries| {
        let figures = entries.iter().filter_map(|(id, entry)| Some((entry.peak_memory_bytes?, id)));
        figures.max().map(|(bytes, id)| (bytes, id.clone()))
    };
    let Some((true_peak, peak_case)) = peak(new) else { return };
    for (id, entry) in new.iter_mut() {
        let before = old.get(id).and_then(|entry| entry.peak_memory_bytes);
        let Some((before, now)) = before.zip(entry.peak_memory_bytes) else { continue };
        let noise = MEMORY_NOISE_BYTES.max((before as f64 * MEMORY_NOISE_SHARE) as u64);
        if before.abs_diff(now) <= noise {
            entry.peak_memory_bytes = Some(before);
        }
    }
    if peak(new).is_some_and(|(kept_peak, _)| kept_peak < true_peak) {
        new.entry(peak_case).and_modify(|entry| entry.peak_memory_bytes = Some(true_peak));
    }
}

fn one_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// Returns a JSON object with a line for each field. The values are JSON already.
fn object(depth: usize, fields: impl Iterator<Item = (impl Serialize, String)>) -> String {
    let indent = "  ".repeat(depth);
    let lines = fields.map(|(key, value)| format!("\n{indent}  {}: {value}", one_line(&key)));
    format!("{{{}\n{indent}}}", Vec::from_iter(lines).join(","))
}

/// How a result differs from the baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Worse,
    Fixed,
    /// The baseline has no such case.
    New,
    Same,
}

impl BaselineResult {
    fn of(result: &CaseResult) -> BaselineResult {
        BaselineResult { verdict: result.verdict, moves: result.moves }
    }

    fn legal_moves(self) -> Option<usize> {
        self.moves.filter(|_| self.verdict.has_legal_path())
    }

    fn is_worse_than(self, other: BaselineResult) -> bool {
        let lost_a_pass = other.verdict == Verdict::Accepted && self.verdict != Verdict::Accepted;
        let grew = |moves| self.legal_moves().is_none_or(|now| now > moves);
        lost_a_pass || other.legal_moves().is_some_and(grew)
    }

    fn describe(self) -> String {
        match self.legal_moves() {
            Some(moves) => format!("{}, {}", self.verdict, counted(moves, "move")),
            None => self.verdict.to_string(),
        }
    }
}

impl CaseResult {
    /// Returns, say, `was accepted, 5 moves; now suboptimal, 7 moves`.
    pub fn describe_change(&self) -> String {
        let now = BaselineResult::of(self).describe();
        self.before.map_or(now.clone(), |before| format!("was {}; now {now}", before.describe()))
    }

    /// Returns how the result differs from the baseline's. Without a baseline, every result is new.
    pub fn change(&self) -> Change {
        match self.before {
            None => Change::New,
            Some(before) if BaselineResult::of(self).is_worse_than(before) => Change::Worse,
            Some(before) if before.is_worse_than(BaselineResult::of(self)) => Change::Fixed,
            Some(_) => Change::Same,
        }
    }
}

impl Results {
    /// Returns a warning for each sign that `baseline` is of another run than was meant.
    pub fn mismatches(&self, baseline: &Baseline, is_filtered: bool) -> Vec<String> {
        let mut mismatches = Vec::new();
        let shared = self.cases.iter().filter(|case| baseline.has(case)).count();
        let gone = baseline.cases.len().saturating_sub(shared);
        if self.part.is_none() && baseline.is_shard {
            mismatches.push("the baseline is only one shard of its run".into());
        } else if self.part.is_none() && !is_filtered && gone > 0 {
            mismatches.push(format!("this run lacks {gone} of the baseline's cases"));
        }
        for submission in &self.submissions {
            if baseline.counterpart(submission, self).is_none() {
                mismatches.push(format!("the baseline has no results of {}", submission.title()));
            }
        }
        let absent = baseline.absent_from(self);
        if self.part.is_none() && !absent.is_empty() {
            mismatches.push(format!("this run lacks the baseline's {}", first_few(&absent, 5)));
        }
        mismatches
    }

    /// Returns the programs that solve no case, and so cannot get worse than a baseline.
    pub fn solving_nothing(&self) -> impl Iterator<Item = &Submission> {
        let passes = |result: &CaseResult| result.verdict.has_legal_path();
        self.submissions.iter().filter(move |one| !self.is_class && !one.results.iter().any(passes))
    }

    /// Notes in each result what `baseline` had. A case whose boards were changed is a new one.
    pub fn compare_with(&mut self, baseline: &Baseline, tolerances: &[Tolerance]) {
        let changed = Vec::from_iter(self.cases.iter().filter(|case| !baseline.has(case)));
        for index in 0..self.submissions.len() {
            let old = baseline.counterpart(&self.submissions[index], self);
            let mut old = old.cloned().unwrap_or_default();
            changed.iter().for_each(|case| drop(old.remove(&case.id)));
            compare(&mut self.submissions[index], &old, tolerances);
        }
        (self.has_baseline, self.against, self.updates_baseline) = (true, None, false);
    }

    /// Takes the submission at `index` as the baseline of all.
    pub fn compare_against(&mut self, index: usize, tolerances: &[Tolerance]) {
        let chosen = &self.submissions[index];
        // A baseline that solves nothing, as after a failed build, would excuse every failure.
        let works = chosen.results.iter().any(CaseResult::has_solution);
        let old = if works { entries(chosen) } else { Entries::new() };
        (self.has_baseline, self.against) = (true, Some(chosen.name.clone()));
        for (place, submission) in self.submissions.iter_mut().enumerate() {
            compare(submission, &old, if place == index { &[] } else { tolerances });
        }
    }
}

/// Notes in each result its entry in `old`, and checks the submission's effort against those.
fn compare(submission: &mut Submission, old: &Entries, tolerances: &[Tolerance]) {
    let mut pairs = Vec::new();
    for result in &mut submission.results {
        let entry = old.get(&result.case);
        result.before = entry.map(|old| BaselineResult { verdict: old.verdict, moves: old.moves });
        pairs.extend(entry.map(|entry| (&*result, entry)));
    }
    submission.effort = tolerances.iter().map(|tolerance| tolerance.check(&pairs)).collect();
}

/// One item of `--tolerance`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tolerance {
    pub measure: Measure,
    pub ratio: f64,
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Tolerance, String> {
        let (name, ratio) = text
            .rsplit_once('=')
            .filter(|(name, _)| !name.trim().is_empty())
            .ok_or("write NAME=RATIO, such as memory=1.5,expanded=1.1")?;
        let ratio =
            ratio.trim().parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio >= 1.0);
        let ratio = ratio.ok_or("the ratio must be 1 or more; 1.1 allows a tenth more")?;
        Ok(Tolerance { measure: name.trim().to_owned().into(), ratio })
    }
}

impl Tolerance {
    /// Fails before the run if the tolerance names a stat that no case looks for.
    pub fn check_name(&self, suite: &Suite) -> Result<()> {
        let Measure::Stat(name) = &self.measure else { return Ok(()) };
        let stats = suite.cases.iter().flat_map(|case| case.settings.stats.keys());
        let stats = BTreeSet::from_iter(stats.map(String::as_str));
        if stats.contains(name.as_str()) || !suite.errors.is_empty() {
            return Ok(());
        }
        let known = Vec::from_iter(["cpu", "memory"].into_iter().chain(stats)).join(", ");
        bail!(
            "--tolerance: no case records a stat `{name}`; choose one of {known}, or add to \
             suite.yaml a line such as: stats: {{{name}: '{name}: (\\d+)'}}"
        )
    }

    /// `pairs` holds each result that the baseline has an entry for.
    fn check(&self, pairs: &[(&CaseResult, &Entry)]) -> EffortCheck {
        let mut check = EffortCheck {
            measure: self.measure.clone(),
            tolerance: self.ratio,
            status: EffortStatus::Unrecorded,
            before: 0.0,
            now: 0.0,
            cases: 0,
            only_before: 0,
            only_now: 0,
            worst: None,
            rounds: 1,
        };
        for (result, old) in pairs {
            if result.verdict != Verdict::Accepted || old.verdict != Verdict::Accepted {
                continue;
            }
            match (old.value(&self.measure), Entry::of(result).value(&self.measure)) {
                (Some(before), Some(now)) => {
                    check.add_totals(1, before, now);
                    check.note_growth(Growth { case: result.case.clone(), before, now });
                }
                (Some(_), None) => check.only_before += 1,
                (None, Some(_)) => check.only_now += 1,
                (None, None) => {}
            }
        }
        check.status = check.decide();
        check
    }
}

impl EffortCheck {
    /// Whether the totals are further apart than the tolerance, however small they are.
    pub fn is_above_tolerance(&self) -> bool {
        // A stat may be negative, and 1.15 times 20 is a hair under 23 in binary.
        self.now - self.before > (self.tolerance - 1.0 + 1e-9) * self.before.abs()
    }

    /// Adds the same check of another shard.
    pub(in crate::grade) fn merge(&mut self, other: &EffortCheck) {
        self.add_totals(other.cases, other.before, other.now);
        self.only_before += other.only_before;
        self.only_now += other.only_now;
        self.rounds = self.rounds.max(other.rounds);
        if let Some(growth) = &other.worst {
            self.note_growth(growth.clone());
        }
        self.status = self.decide();
    }

    fn add_totals(&mut self, cases: usize, before: f64, now: f64) {
        let combine = if self.measure == Measure::Memory { f64::max } else { |a, b| a + b };
        self.cases += cases;
        self.before = combine(self.before, before);
        self.now = combine(self.now, now);
    }

    fn note_growth(&mut self, growth: Growth) {
        let most = self.worst.as_ref().map_or(0.0, |worst| worst.now - worst.before);
        if growth.now - growth.before > most {
            self.worst = Some(growth);
        }
    }

    fn decide(&self) -> EffortStatus {
        let is_measurable = self.before.max(self.now).abs() >= self.measure.least_measurable();
        if is_measurable && self.is_above_tolerance() {
            EffortStatus::Exceeded
        } else if self.cases == 0 || self.only_before > 0 {
            EffortStatus::Unrecorded
        } else if is_measurable {
            EffortStatus::Within
        } else {
            EffortStatus::TooSmall
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::RunRecord;

    /// Each pair is a case's value in the baseline and now.
    fn status(tolerance: &str, values: &[(f64, f64)]) -> EffortStatus {
        let result = |value: f64| {
            let mut result = CaseResult::new("a", true, None, Verdict::Accepted, String::new());
            result.stats.insert("n".into(), serde_json::Number::from_f64(value).unwrap());
            let peak_memory_bytes = (value * f64::from(1 << 20)) as u64;
            result.run =
                Some(RunRecord { cpu_seconds: value, peak_memory_bytes, ..Default::default() });
            result
        };
        let both = values.iter().map(|&(before, now)| (result(now), Entry::of(&result(before))));
        let both = Vec::from_iter(both);
        let pairs = Vec::from_iter(both.iter().map(|(result, entry)| (result, entry)));
        tolerance.parse::<Tolerance>().unwrap().check(&pairs).status
    }

    #[test]
    fn sums_are_compared_and_for_memory_peaks() {
        let values = [(100.0, 100.0), (10.0, 100.0)];
        assert_eq!(status("n=1.5", &values), EffortStatus::Exceeded);
        assert_eq!(status("cpu=1.5", &values), EffortStatus::Exceeded);
        assert_eq!(status("memory=1.5", &values), EffortStatus::Within);
    }

    #[test]
    fn a_total_at_the_tolerance_passes() {
        assert_eq!(status("n=1.15", &[(20.0, 23.0)]), EffortStatus::Within);
        assert_eq!(status("n=1.15", &[(20.0, 24.0)]), EffortStatus::Exceeded);
        assert_eq!(status("n=1", &[(0.0, 0.0)]), EffortStatus::Within);
        assert_eq!(status("n=9", &[(0.0, 1.0)]), EffortStatus::Exceeded);
        assert_eq!(status("n=1.5", &[(-4.0, -4.0)]), EffortStatus::Within);
    }

    #[test]
    fn a_small_baseline_excuses_only_a_small_total() {
        assert_eq!(status("cpu=1.5", &[(0.01, 0.09)]), EffortStatus::TooSmall);
        assert_eq!(status("cpu=1.5", &[(0.01, 2.0)]), EffortStatus::Exceeded);
        assert_eq!(status("memory=1.5", &[(2.0, 7.0)]), EffortStatus::TooSmall);
        assert_eq!(status("memory=1.5", &[(2.0, 70.0)]), EffortStatus::Exceeded);
    }

    fn after_update(old: [u64; 3], new: [u64; 3]) -> Vec<u64> {
        let entries = |mebibytes: [u64; 3]| -> Entries {
            let result = CaseResult::new("", true, None, Verdict::Accepted, String::new());
            let entry = |size| Entry { peak_memory_bytes: Some(size << 20), ..Entry::of(&result) };
            (0..3).map(|id| (id.to_string(), entry(mebibytes[id]))).collect()
        };
        let mut new = entries(new);
        keep_steady_memory(&mut new, &entries(old));
        new.values().map(|entry| entry.peak_memory_bytes.unwrap() >> 20).collect()
    }

    #[test]
    fn an_update_writes_only_a_new_peak_and_memory_that_has_moved() {
        assert_eq!(after_update([5, 50, 100], [6, 54, 93]), [5, 50, 100]);
        assert_eq!(after_update([5, 50, 100], [6, 54, 104]), [5, 50, 104]);
        assert_eq!(after_update([5, 50, 100], [9, 40, 80]), [9, 40, 80]);
    }
}
