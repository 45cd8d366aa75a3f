//! The table that compares programs. Each figure has a bar, so the table is their plot too.

use super::stats::{self, figure};
use crate::record::{Results, Submission};
use crate::report::overview::Totals;
use crate::report::text::visible;
use crate::words::{amount, counted};

/// The ends of a bar, by eighths of a character.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The characters of a full bar.
pub const BAR_WIDTH: usize = 8;

pub struct Comparison {
    pub heading: Vec<String>,
    /// One for each submission.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub text: String,
    value: Option<f64>,
    /// Its share of the largest value in its column, where there are programs to compare.
    pub share: Option<f64>,
}

impl Comparison {
    pub fn of(results: &Results) -> Comparison {
        let stats = Vec::from_iter(stats::names(results));
        let fixed = ["Program", "Accepted", "Moves / optimum", "CPU time", "Memory"];
        let names = fixed.iter().chain(&stats).chain(&["Failures"]);
        let heading = Vec::from_iter(names.map(|name| visible(name)));
        let mut rows = Vec::from_iter(results.submissions.iter().map(|one| row(one, &stats)));
        if rows.len() > 1 && !results.is_class {
            (0..heading.len()).for_each(|column| scale(&mut rows, column));
        }
        Comparison { heading, rows }
    }
}

impl Cell {
    fn words(text: String) -> Cell {
        Cell { text, value: None, share: None }
    }

    fn figure(value: Option<f64>, text: impl Fn(f64) -> String) -> Cell {
        Cell { text: value.map_or("-".into(), text), value, share: None }
    }

    /// The bar as text. Any value above 0 shows.
    pub fn bar(&self) -> String {
        let eighths = (self.share.unwrap_or(0.0) * (8 * BAR_WIDTH) as f64).ceil() as usize;
        "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
    }
}

fn row(submission: &Submission, stats: &[&str]) -> Vec<Cell> {
    let results = &submission.results;
    let totals = Totals::of(results);
    let memory = totals.peak_memory_bytes.map(|bytes| bytes as f64);
    let mut row = vec![
        Cell::words(visible(&submission.title())),
        Cell::figure(Some(totals.accepted as f64), |count| format!("{count} of {}", results.len())),
        Cell::figure(totals.length_ratio, |ratio| format!("{ratio:.3}")),
        Cell::figure(memory.and(Some(totals.cpu_seconds)), |seconds| format!("{seconds:.2} s")),
        Cell::figure(memory, |bytes| amount(bytes as u64)),
    ];
    for &name in stats {
        let values = results.iter().filter_map(|result| result.stats.get(name)?.as_f64());
        // A sum over fewer cases would pass for a cheaper search.
        let (count, sum) = (values.clone().count(), values.reduce(|sum, value| sum + value));
        row.push(match sum.filter(|_| count < results.len()) {
            Some(sum) => Cell::words(format!("{} in {}", figure(sum), counted(count, "case"))),
            None => Cell::figure(sum, figure),
        });
    }
    row.push(Cell::words(super::failures(submission)));
    row
}

fn scale(rows: &mut [Vec<Cell>], column: usize) {
    let largest = rows.iter().filter_map(|row| row[column].value).fold(f64::MIN_POSITIVE, f64::max);
    for cell in rows.iter_mut().map(|row| &mut row[column]) {
        cell.share = cell.value.map(|value| (value / largest).clamp(0.0, 1.0));
    }
}
