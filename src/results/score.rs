//! Points, by folder.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Subtotal {
    /// The first part of its cases' ids. Empty for those at the top of the suite.
    pub folder: String,
    pub score: f64,
    pub max_score: f64,
}

/// In the order of the cases.
pub fn subtotals<'a>(
    judged: impl Iterator<Item = (&'a CaseRecord, &'a CaseResult)>,
) -> Vec<Subtotal> {
    let (mut subtotals, mut places) = (Vec::new(), HashMap::new());
    for (case, result) in judged {
        let folder = case.id.split_once('/').map_or("", |(folder, _)| folder);
        let place = *places.entry(folder).or_insert_with(|| {
            subtotals.push(Subtotal { folder: folder.into(), score: 0.0, max_score: 0.0 });
            subtotals.len() - 1
        });
        subtotals[place].score += case.points_for(result.verdict);
        subtotals[place].max_score += case.points;
    }
    for Subtotal { score, max_score, .. } in &mut subtotals {
        (*score, *max_score) = (rounded(*score), rounded(*max_score));
    }
    subtotals
}

impl Subtotal {
    pub fn title(&self) -> &str {
        if self.folder.is_empty() { "(top folder)" } else { &self.folder }
    }
}

/// Three tenths must not print as 0.30000000000000004, nor an empty sum as -0.
pub fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}
