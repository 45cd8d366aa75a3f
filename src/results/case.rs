use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::suite::Case;
use crate::verdict::{Optimum, Verdict};

/// What reports need to know of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseRecord {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub start: String,
    pub goal: String,
    /// Null where there is no proven length.
    pub optimal: Option<usize>,
    pub solvable: bool,
    pub points: f64,
    /// The share of the points for each verdict that earns any.
    pub credit: BTreeMap<Verdict, f64>,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub give_up_after: Option<usize>,
}

/// What is proven of a length that the solver's budget left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Bounds {
    pub at_least: usize,
    /// The length of the answer's path, where that is legal.
    pub at_most: Option<usize>,
}

impl CaseRecord {
    pub fn new(case: &Case, optimum: &Optimum) -> CaseRecord {
        CaseRecord {
            id: case.id.clone(),
            file: case.origin.as_ref().map(|origin| origin.file.display().to_string()),
            description: case.description.clone(),
            start: case.puzzle.start().to_string(),
            goal: case.puzzle.goal().to_string(),
            optimal: optimum.moves(),
            solvable: *optimum != Optimum::Unsolvable,
            points: case.settings.points,
            credit: case.settings.credit.clone(),
            hidden: case.settings.hidden,
            give_up_after: case.settings.give_up_after,
        }
    }

    /// What makes it the same case in another run.
    pub fn identity(&self) -> [&str; 3] {
        [&self.id, &self.start, &self.goal]
    }

    pub fn points_for(&self, verdict: Verdict) -> f64 {
        self.points * self.credit.get(&verdict).unwrap_or(&0.0)
    }
}
