//! The figures that compare programs: a table of their totals, and their time and stats against
//! depth. The terminal, the pages and GitHub's summary each draw these in their own markup.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::once;

use tile_core::search::{EXPANDED, ExpandedRange};
use tile_core::verdict::Verdict;

use super::overview::{Totals, failure_counts};
use super::text::visible;
use crate::record::{CaseResult, Results, Submission};
use crate::words::{amount, counted};

/// The ends of a bar, by eighths of a character.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The characters of a full bar.
const BAR_WIDTH: usize = 8;
/// Shorter times are noise.
const LEAST_SECONDS: f64 = 1e-4;

/// Rows of cells. The first row is the heading.
pub type Table = Vec<Vec<Cell>>;

pub struct Cell {
    pub text: String,
    /// The length of the bar under the text, from 0 to 1.
    pub bar: Option<f64>,
}

impl Cell {
    pub fn new(text: impl AsRef<str>) -> Cell {
        Cell { text: visible(text.as_ref()), bar: None }
    }

    /// The bar in block characters. Any length above 0 shows.
    pub fn bar_text(&self) -> String {
        let eighths = (self.bar.unwrap_or(0.0) * (8 * BAR_WIDTH) as f64).ceil() as usize;
        "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
    }
}

/// A row for each submission. Where programs are compared, each figure has a bar that shows its
/// share of the largest in its column.
pub fn totals_table(results: &Results) -> Table {
    let stats = Vec::from_iter(stat_names(results));
    let fixed = ["Program", "Accepted", "Moves / optimum", "CPU time", "Memory"];
    let heading = Vec::from_iter(fixed.iter().chain(&stats).chain(&["Failures"]).map(Cell::new));
    let mut rows = Vec::from_iter(results.submissions.iter().map(|one| totals_row(one, &stats)));
    let has_bars = rows.len() > 1 && !results.is_class;
    for column in 0..heading.len() {
        let values = rows.iter().filter_map(|row| row[column].bar);
        let largest = values.fold(f64::MIN_POSITIVE, f64::max);
        for cell in rows.iter_mut().map(|row| &mut row[column]) {
            cell.bar = cell.bar.filter(|_| has_bars).map(|value| (value / largest).clamp(0.0, 1.0));
        }
    }
    once(heading).chain(rows).collect()
}

/// Each bar is still as long as its cell's value.
fn totals_row(submission: &Submission, stats: &[&str]) -> Vec<Cell> {
    let cell = |value: Option<f64>, text: &dyn Fn(f64) -> String| Cell {
        text: value.map_or("-".into(), text),
        bar: value,
    };
    let (results, totals) = (&submission.results, Totals::of(&submission.results));
    let memory = totals.peak_memory_bytes.map(|bytes| bytes as f64);
    let mut row = vec![
        Cell::new(submission.title()),
        cell(Some(totals.accepted as f64), &|count| format!("{count} of {}", results.len())),
        cell(totals.length_ratio, &|ratio| format!("{ratio:.3}")),
        cell(memory.and(Some(totals.cpu_seconds)), &|seconds| format!("{seconds:.2} s")),
        cell(memory, &|bytes| amount(bytes as u64)),
    ];
    for &name in stats {
        let values = results.iter().filter_map(|result| result.stats.get(name)?.as_f64());
        // A sum over fewer cases would pass for a cheaper search.
        let (count, sum) = (values.clone().count(), values.reduce(|sum, value| sum + value));
        row.push(match sum.filter(|_| count < results.len()) {
            Some(sum) => Cell::new(format!("{} in {}", figure(sum), counted(count, "case"))),
            None => cell(sum, &figure),
        });
    }
    row.push(Cell::new(failure_counts(submission)));
    row
}

/// For each stat, a table with a row for each depth and a column for each program.
pub fn stat_tables(results: &Results) -> impl Iterator<Item = Table> {
    stat_names(results).into_iter().filter_map(|name| {
        let depths = stat_by_depth(results, name, true);
        let has_range = depths.iter().any(|depth| depth.range.is_some());
        let mut heading = vec![Cell::new(format!("mean {name} at depth"))];
        heading.extend(results.submissions.iter().map(|program| Cell::new(&program.name)));
        heading.extend(has_range.then(|| Cell::new("proven range")));
        let rows = depths.iter().map(|AtDepth { depth, points, range }| {
            let means = points.iter().map(|point| point.map(|point| figure(point.value)));
            let range = has_range.then(|| range.map(|range| range.to_string()));
            let texts = once(Some(depth.to_string())).chain(means).chain(range);
            texts.map(|text| Cell::new(text.as_deref().unwrap_or("-"))).collect()
        });
        (!depths.is_empty()).then(|| once(heading).chain(rows).collect())
    })
}

pub fn stat_names(results: &Results) -> BTreeSet<&str> {
    results.all_results().flat_map(|(.., result)| result.stats.keys().map(String::as_str)).collect()
}

/// One measure on the cases of one depth.
pub struct AtDepth {
    pub depth: usize,
    /// One for each submission, if it has a value.
    pub points: Vec<Option<Point>>,
    pub range: Option<ProvenRange>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub value: f64,
    /// The limit that stopped a run, so that the true value is unknown.
    pub limit: Option<Verdict>,
}

/// The least and the most boards that a right search expands, on average.
#[derive(Clone, Copy)]
pub struct ProvenRange {
    pub at_least: f64,
    pub at_most: Option<f64>,
}

/// Each program's slowest run at each depth.
pub fn time_by_depth(results: &Results, with_hidden: bool) -> Vec<AtDepth> {
    use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
    let depths = cases_by_depth(results, with_hidden, |result| result.run.is_some());
    Vec::from_iter(depths.into_iter().map(|(depth, cases)| {
        let slowest = |program: &Submission| {
            let results = cases.iter().map(|&index| &program.results[index]);
            let runs = results.filter_map(|it| Some((it.run.as_ref()?.cpu_seconds, it.verdict)));
            let (times, verdicts): (Vec<_>, Vec<_>) = runs.unzip();
            let value = times.into_iter().reduce(f64::max)?.max(LEAST_SECONDS);
            let is_limit = |it: &Verdict| matches!(it, TimeLimit | MemoryLimit | OutputLimit);
            Some(Point { value, limit: verdicts.into_iter().rfind(is_limit) })
        };
        AtDepth { depth, points: results.submissions.iter().map(slowest).collect(), range: None }
    }))
}

/// Each submission's mean of the stat `name` at each depth.
pub fn stat_by_depth(results: &Results, name: &str, with_hidden: bool) -> Vec<AtDepth> {
    let depths = cases_by_depth(results, with_hidden, |result| result.stats.contains_key(name));
    Vec::from_iter(depths.into_iter().map(|(depth, cases)| {
        let point = |program: &Submission| {
            let values =
                cases.iter().filter_map(|&at| program.results[at].stats.get(name)?.as_f64());
            Some(Point { value: mean(values.collect())?, limit: None })
        };
        // An end of the range is known only if every case has it.
        let mean_end = |end: fn(ExpandedRange) -> Option<usize>| {
            let ends = cases.iter().map(|&at| Some(end(results.cases[at].expanded_range?)? as f64));
            mean(ends.collect::<Option<_>>()?)
        };
        let at_least = mean_end(|range| Some(range.at_least)).filter(|_| name == EXPANDED);
        let at_most = mean_end(|range| range.at_most);
        let range = at_least.map(|at_least| ProvenRange { at_least, at_most });
        AtDepth { depth, points: results.submissions.iter().map(point).collect(), range }
    }))
}

/// The indices of the cases on which some result `has_value`, by their proven depth.
fn cases_by_depth(
    results: &Results,
    with_hidden: bool,
    has_value: impl Fn(&CaseResult) -> bool,
) -> BTreeMap<usize, Vec<usize>> {
    let mut depths = BTreeMap::<_, Vec<_>>::new();
    for (index, case) in results.cases.iter().enumerate() {
        let is_measured = results.submissions.iter().any(|one| has_value(&one.results[index]));
        if let Some(depth) = case.optimal.filter(|_| is_measured && (with_hidden || !case.hidden)) {
            depths.entry(depth).or_default().push(index);
        }
    }
    depths
}

fn mean(values: Vec<f64>) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

impl fmt::Display for ProvenRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.at_most {
            Some(at_most) => write!(f, "{} to {}", figure(self.at_least), figure(at_most)),
            None => write!(f, "{} or more", figure(self.at_least)),
        }
    }
}

/// Rounds to three digits, which are enough to compare by, but drops no digit before the point.
pub fn figure(value: f64) -> String {
    let places = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
    let scale = 10_f64.powf(places);
    ((value * scale).round() / scale).to_string()
}
