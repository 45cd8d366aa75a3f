//! The figures that compare programs: a table of their totals, and their time and stats against
//! depth. The terminal, the pages and GitHub's summary each draw these in their own markup.
//!
//! A run that crashed or was given up costs little, so effort counts only on solved cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::once;

use tile_core::search::{EXPANDED, ExpandedRange};
use tile_core::verdict::Verdict;

use super::overview::{Totals, counts, failure_counts};
use super::text::visible;
use crate::record::{CaseResult, Results, Submission};
use crate::words::{amount, counted, first_few};

/// The ends of a bar, by eighths of a character.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The characters of a full bar.
const BAR_WIDTH: usize = 8;
/// Shorter times are noise.
const LEAST_SECONDS: f64 = 1e-4;
pub const FAILURE_MARKER: char = '✕';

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

impl Results {
    /// Whether the submissions are programs that compete with each other.
    pub fn is_comparison(&self) -> bool {
        self.submissions.len() > 1 && !self.is_class
    }
}

/// A program that says `no answer` to everything is right on unsolvable boards, so those count only
/// where there are no others.
fn solves_any(submission: &Submission, cases: &[usize]) -> bool {
    let results = || cases.iter().map(|&index| &submission.results[index]);
    let has_solvable = results().any(|result| result.solvable);
    results().any(|result| result.has_solution() && result.solvable == has_solvable)
}

/// Returns those of `cases` that all `programs` solved. A program that solves none of them is
/// passed over, as it would leave nothing to compare the others on.
fn solved_by_all(programs: &[Submission], cases: &[usize]) -> Vec<usize> {
    let working = Vec::from_iter(programs.iter().filter(|one| solves_any(one, cases)));
    let is_common = |&at: &usize| working.iter().all(|one| one.results[at].has_solution());
    cases.iter().copied().filter(|at| !working.is_empty() && is_common(at)).collect()
}

/// The submission's results on those of `cases` that it solved.
fn solved_results<'a>(submission: &'a Submission, cases: &[usize]) -> Vec<&'a CaseResult> {
    let results = cases.iter().map(|&at| &submission.results[at]);
    if solves_any(submission, cases) {
        results.filter(|it| it.has_solution()).collect()
    } else {
        Vec::new()
    }
}

/// Says which cases the efforts in the [`totals_table`] of a comparison are from.
pub fn basis_of_totals(results: &Results) -> String {
    let all = Vec::from_iter(0..results.cases.len());
    let broken = results.submissions.iter().filter(|one| !solves_any(one, &all));
    let broken = Vec::from_iter(broken.map(|one| visible(&one.title())));
    let programs = match broken.len() {
        0 => "every program".into(),
        count if count == results.submissions.len() => return "No program solved a case.".into(),
        _ => format!("every program but {} (no path found)", first_few(&broken, 5)),
    };
    match solved_by_all(&results.submissions, &all).len() {
        0 => format!(
            "No case was solved by {programs}, so time, memory and stats are not compared. \
             Leave out a program that fails."
        ),
        count => format!(
            "Time, memory and stats are from the {count} of {} solved by {programs}.",
            counted(all.len(), "case")
        ),
    }
}

/// A row for each submission. Where programs are compared, each figure has a bar that shows its
/// share of the largest in its column.
pub fn totals_table(results: &Results) -> Table {
    let stats = Vec::from_iter(stat_names(results));
    let fixed = ["Program", "Accepted", "Moves / optimum", "CPU time", "Memory"];
    let mut heading = Vec::from_iter(fixed.iter().chain(&stats).map(Cell::new));
    heading.extend(results.component_headings().iter().map(Cell::new));
    heading.push(Cell::new("Failures"));
    let has_bars = results.is_comparison();
    let common = solved_by_all(&results.submissions, &Vec::from_iter(0..results.cases.len()));
    let mut rows = Vec::from_iter(results.submissions.iter().map(|one| {
        let measured =
            if has_bars { solved_results(one, &common) } else { one.results.iter().collect() };
        totals_row(one, &measured, &stats)
    }));
    for column in 0..heading.len() {
        let values = rows.iter().filter_map(|row| row[column].bar);
        let largest = values.fold(f64::MIN_POSITIVE, f64::max);
        for cell in rows.iter_mut().map(|row| &mut row[column]) {
            cell.bar = cell.bar.filter(|_| has_bars).map(|value| (value / largest).clamp(0.0, 1.0));
        }
    }
    once(heading).chain(rows).collect()
}

/// Effort is summed over `measured`. Each bar is still as long as its cell's value.
fn totals_row(submission: &Submission, measured: &[&CaseResult], stats: &[&str]) -> Vec<Cell> {
    let cell = |value: Option<f64>, text: &dyn Fn(f64) -> String| Cell {
        text: value.map_or("-".into(), text),
        bar: value,
    };
    let (results, totals) = (&submission.results, Totals::of(&submission.results));
    let effort = Totals::of(measured.iter().copied());
    let memory = effort.peak_memory_bytes.map(|bytes| bytes as f64);
    let mut row = vec![
        Cell::new(submission.title()),
        cell(Some(totals.accepted as f64), &|count| format!("{count} of {}", results.len())),
        cell(totals.length_ratio, &|ratio| format!("{ratio:.3}")),
        cell(memory.and(Some(effort.cpu_seconds)), &|seconds| format!("{seconds:.2} s")),
        cell(memory, &|bytes| amount(bytes as u64)),
    ];
    for &name in stats {
        let values = measured.iter().filter_map(|result| result.stats.get(name)?.as_f64());
        // A sum over fewer cases would pass for a cheaper search.
        let (count, sum) = (values.clone().count(), values.reduce(|sum, value| sum + value));
        row.push(match sum.filter(|_| count < measured.len()) {
            Some(sum) => Cell::new(format!("{} in {}", figure(sum), counted(count, "case"))),
            None => cell(sum, &figure),
        });
    }
    row.extend(submission.components().iter().map(|component| Cell::new(component.cell())));
    row.push(Cell::new(failure_counts(&submission.tally())));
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
            let means = points.iter().map(Point::text);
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
    /// One for each submission.
    pub points: Vec<Point>,
    pub range: Option<ProvenRange>,
}

pub struct Point {
    /// From the cases of this depth that all programs solved.
    pub value: Option<f64>,
    /// How often each verdict but `accepted` was given at this depth.
    pub failures: BTreeMap<Verdict, usize>,
}

impl Point {
    /// `12.5`, `✕ 2 crash`, or both.
    fn text(&self) -> Option<String> {
        let failures = failure_counts(&self.failures);
        let mark = (!failures.is_empty()).then(|| format!("{FAILURE_MARKER} {failures}"));
        self.value.map(figure).into_iter().chain(mark).reduce(|value, mark| value + " " + &mark)
    }
}

/// The least and the most boards that a right search expands, on average.
#[derive(Clone, Copy)]
pub struct ProvenRange {
    pub at_least: f64,
    pub at_most: Option<f64>,
}

/// Each program's slowest run at each depth.
pub fn time_by_depth(results: &Results, with_hidden: bool) -> Vec<AtDepth> {
    let depths = cases_by_depth(results, with_hidden, |result| result.run.is_some());
    Vec::from_iter(depths.into_iter().map(|(depth, cases)| {
        let (points, _) = points_on(results, &cases, |solved| {
            let times = solved.iter().filter_map(|result| Some(result.run.as_ref()?.cpu_seconds));
            Some(times.reduce(f64::max)?.max(LEAST_SECONDS))
        });
        AtDepth { depth, points, range: None }
    }))
}

/// Each submission's mean of the stat `name` at each depth.
pub fn stat_by_depth(results: &Results, name: &str, with_hidden: bool) -> Vec<AtDepth> {
    let depths = cases_by_depth(results, with_hidden, |result| result.stats.contains_key(name));
    Vec::from_iter(depths.into_iter().map(|(depth, cases)| {
        let (points, cases) = points_on(results, &cases, |solved| {
            mean(solved.iter().filter_map(|result| result.stats.get(name)?.as_f64()).collect())
        });
        // An end of the range is known only if every case has it.
        let mean_end = |end: fn(ExpandedRange) -> Option<usize>| {
            let ends = cases.iter().map(|&at| Some(end(results.cases[at].expanded_range?)? as f64));
            mean(ends.collect::<Option<_>>()?)
        };
        let at_least = mean_end(|range| Some(range.at_least)).filter(|_| name == EXPANDED);
        let at_most = mean_end(|range| range.at_most);
        let range = at_least.map(|at_least| ProvenRange { at_least, at_most });
        AtDepth { depth, points, range }
    }))
}

/// Returns each submission's point on `cases`, and the cases that the values are from.
fn points_on(
    results: &Results,
    cases: &[usize],
    measure: impl Fn(&[&CaseResult]) -> Option<f64>,
) -> (Vec<Point>, Vec<usize>) {
    let all = &results.submissions;
    let common = if results.is_comparison() { solved_by_all(all, cases) } else { cases.to_vec() };
    let point = |submission: &Submission| {
        let mut failures = counts(cases.iter().map(|&at| submission.results[at].verdict));
        failures.remove(&Verdict::Accepted);
        Point { value: measure(&solved_results(submission, &common)), failures }
    };
    (all.iter().map(point).collect(), common)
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
        let depth = case.optimal.filter(|_| !case.rules.path.has_costs());
        if let Some(depth) = depth.filter(|_| is_measured && (with_hidden || !case.hidden)) {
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
