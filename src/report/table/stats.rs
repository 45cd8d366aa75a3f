//! The recorded stats against depth, with the proven range of the expanded boards.

use std::collections::{BTreeMap, BTreeSet};

use tile_core::search::{EXPANDED, ExpandedRange};

use crate::record::{CaseRecord, Results};
use crate::report::text::visible;

/// One stat at one depth.
#[derive(Default)]
pub struct DepthStats {
    /// For each submission, its values on the cases of this depth.
    pub values: Vec<Vec<f64>>,
    /// The proven range of each of those cases, where the stat is `expanded`.
    ranges: Vec<Option<ExpandedRange>>,
}

/// The least and the most that a right search may report.
#[derive(Clone, Copy)]
pub struct MeanRange {
    pub at_least: f64,
    pub at_most: Option<f64>,
}

pub fn names(results: &Results) -> BTreeSet<&str> {
    let all = results.submissions.iter().flat_map(|submission| &submission.results);
    all.flat_map(|result| result.stats.keys().map(String::as_str)).collect()
}

/// One stat on the cases that are `shown`.
pub fn by_depth(
    results: &Results,
    name: &str,
    shown: fn(&CaseRecord) -> bool,
) -> BTreeMap<usize, DepthStats> {
    let mut depths = BTreeMap::<usize, DepthStats>::new();
    for (index, case) in results.cases.iter().enumerate() {
        let values =
            results.submissions.iter().map(|one| one.results[index].stats.get(name)?.as_f64());
        let has_values = values.clone().any(|value| value.is_some());
        let Some(depth) = case.optimal.filter(|_| shown(case) && has_values) else { continue };
        let stats = depths.entry(depth).or_default();
        stats.values.resize(results.submissions.len(), Vec::new());
        stats.values.iter_mut().zip(values).for_each(|(own, value)| own.extend(value));
        stats.ranges.push(case.expanded_range.filter(|_| name == EXPANDED));
    }
    depths
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

impl DepthStats {
    /// Where the mean of right counts lies, if every case has a range.
    pub fn range(&self) -> Option<MeanRange> {
        let mean_of = |end: fn(&ExpandedRange) -> Option<usize>| {
            let ends = self.ranges.iter().map(|range| Some(end(range.as_ref()?)? as f64));
            mean(&ends.collect::<Option<Vec<_>>>()?)
        };
        let at_least = mean_of(|range| Some(range.at_least))?;
        Some(MeanRange { at_least, at_most: mean_of(|range| range.at_most) })
    }
}

/// For each stat, a heading and a row for each depth, with a column for each program.
pub fn tables(results: &Results) -> Vec<Vec<Vec<String>>> {
    let table = |name: &str| {
        let depths = by_depth(results, name, |_| true);
        let has_range = depths.values().any(|stats| stats.range().is_some());
        let mut heading = vec![format!("mean {} at depth", visible(name))];
        heading.extend(results.submissions.iter().map(|program| visible(&program.name)));
        if has_range {
            heading.push("proven range".into());
        }
        let row = |(depth, stats): (&usize, &DepthStats)| {
            let mut row = vec![depth.to_string()];
            row.extend(stats.values.iter().map(|values| mean(values).map_or("-".into(), figure)));
            if has_range {
                row.push(stats.range().map_or("-".into(), range_text));
            }
            row
        };
        Vec::from_iter([heading].into_iter().chain(depths.iter().map(row)))
    };
    names(results).into_iter().map(table).filter(|rows| rows.len() > 1).collect()
}

pub fn range_text(MeanRange { at_least, at_most }: MeanRange) -> String {
    match at_most {
        Some(at_most) => format!("{} to {}", figure(at_least), figure(at_most)),
        None => format!("{} or more", figure(at_least)),
    }
}

/// Three digits are enough to compare by, but no digit before the point is dropped.
pub fn figure(value: f64) -> String {
    let places = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
    let scale = 10_f64.powf(places);
    ((value * scale).round() / scale).to_string()
}
