//! What a baseline keeps of a run, and its file. The file is made to be committed: it has a line
//! for each result, in the order of the ids, and no times.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Number;
use tile_core::puzzle::Board;
use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult, Measure, Results, Submission, UnusableResults};

const FORMAT: u32 = 1;
/// An update keeps a case's memory unless it has moved by more than both of these.
const MEMORY_NOISE_SHARE: f64 = 0.1;
const MEMORY_NOISE_BYTES: u64 = 2 << 20;

/// One program's entries, by the id of their case.
pub(super) type Entries = BTreeMap<String, Entry>;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Baseline {
    pub(super) cases: BTreeMap<String, Boards>,
    pub(super) programs: BTreeMap<String, Entries>,
    #[serde(skip)]
    pub(super) is_shard: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Boards {
    start: Board,
    goal: Board,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    stats: BTreeMap<String, Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory_bytes: Option<u64>,
    /// Times do not carry between machines.
    #[serde(skip)]
    cpu_seconds: Option<f64>,
}

impl Entry {
    pub fn of(result: &CaseResult) -> Entry {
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

    pub fn value(&self, measure: &Measure) -> Option<f64> {
        match measure {
            Measure::Cpu => self.cpu_seconds,
            Measure::Memory => self.peak_memory_bytes.map(|bytes| bytes as f64),
            Measure::Stat(name) => self.stats.get(name)?.as_f64(),
        }
    }
}

pub(super) fn entries(submission: &Submission) -> Entries {
    submission.results.iter().map(|result| (result.case.clone(), Entry::of(result))).collect()
}

impl Baseline {
    pub fn of(results: &Results) -> Baseline {
        let case = |case: &CaseRecord| {
            (case.id.clone(), Boards { start: case.start.clone(), goal: case.goal.clone() })
        };
        // Of two with one name, the first is kept.
        let programs = results.submissions.iter().rev();
        Baseline {
            cases: results.cases.iter().map(case).collect(),
            programs: programs.map(|program| (program.title(), entries(program))).collect(),
            is_shard: results.part.is_some(),
        }
    }

    /// Reads a baseline's own file, or any results.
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

    /// Whether it has a case with this id and these boards.
    pub(super) fn has(&self, case: &CaseRecord) -> bool {
        let boards = self.cases.get(&case.id);
        boards.is_some_and(|boards| boards.start == case.start && boards.goal == case.goal)
    }

    /// The baseline that replaces this one. Where `results` are of only a part of the suite, the
    /// other cases and programs stay as they are.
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
            for (name, entries) in self.absent_from(results) {
                new.programs.insert(name.clone(), entries.clone());
            }
        }
        new
    }

    /// A program is matched by its name, or to the only one where both runs have one.
    pub(super) fn counterpart(&self, submission: &Submission, run: &Results) -> Option<&Entries> {
        if self.is_one_to_one(run) {
            return self.programs.values().next();
        }
        self.programs.get(&submission.title())
    }

    /// The programs that are the counterpart of none in `run`.
    pub(super) fn absent_from(&self, run: &Results) -> Vec<(&String, &Entries)> {
        let titles = BTreeSet::from_iter(run.submissions.iter().map(Submission::title));
        let is_absent = |name: &String| !self.is_one_to_one(run) && !titles.contains(name);
        self.programs.iter().filter(|(name, _)| is_absent(name)).collect()
    }

    fn is_one_to_one(&self, run: &Results) -> bool {
        run.submissions.len() == 1 && self.programs.len() == 1
    }

    /// The text of its file.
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

/// A JSON object with a line for each field. The values are JSON already.
fn object(depth: usize, fields: impl Iterator<Item = (impl Serialize, String)>) -> String {
    let indent = "  ".repeat(depth);
    let lines = fields.map(|(key, value)| format!("\n{indent}  {}: {value}", one_line(&key)));
    format!("{{{}\n{indent}}}", Vec::from_iter(lines).join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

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
