//! The results that differ from their baseline's.

use super::effort::{baseline_name, checks};
use super::text::counted;
use crate::grade::Change;
use crate::record::{CaseResult, EffortStatus, Results, Submission};

pub const KINDS: [(Change, &str); 3] =
    [(Change::Worse, "worse"), (Change::Fixed, "fixed"), (Change::New, "new")];

pub fn of_kind(results: &Results, kind: Change) -> Vec<(&Submission, &CaseResult)> {
    let all = results
        .submissions
        .iter()
        .flat_map(|submission| submission.results.iter().map(move |result| (submission, result)));
    all.filter(|(_, result)| result.change() == kind).collect()
}

/// `against the baseline: 1 worse, 0 fixed, 0 new`.
pub fn tally(results: &Results) -> String {
    let counts = KINDS.map(|(kind, word)| format!("{} {word}", of_kind(results, kind).len()));
    let mut tally = format!("against {}: {}", baseline_name(results), counts.join(", "));
    let exceeded = checks(results).filter(|(_, check)| check.status == EffortStatus::Exceeded);
    if let count @ 1.. = exceeded.count() {
        tally += &format!("; {} exceeded", counted(count, "tolerance"));
    }
    tally
}

/// `was accepted, 5 moves; now suboptimal, 7 moves`, if the result is worse than its baseline's.
pub fn regression(results: &Results, result: &CaseResult) -> Option<String> {
    let is_worse = results.has_baseline && result.change() == Change::Worse;
    is_worse.then(|| format!("worse than {}: {}", baseline_name(results), result.describe_change()))
}
