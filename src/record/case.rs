use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_core::answer::{Asked, Take};
use tile_core::puzzle::Board;
use tile_core::search::{ExpandedRange, SearchRules};
use tile_core::verdict::{Accept, Format, Verdict};
use tile_reader::Note;

use super::{CaseResult, is_default};

/// What reports need to know of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseRecord {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its line in that file, where the file is a list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[cfg_attr(test, schemars(with = "String"))]
    pub start: Board,
    #[cfg_attr(test, schemars(with = "String"))]
    pub goal: Board,
    /// Null where there is no proven length.
    pub optimal: Option<usize>,
    pub solvable: bool,
    pub points: f64,
    /// The share of the points for each verdict that earns any.
    pub credit: BTreeMap<Verdict, f64>,
    /// The share that a result with the note `adapted` earns of that, where it is not 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapted_credit: Option<f64>,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub give_up_after: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: AnswerRules,
    /// How many boards a right search expands, where that is checked and proven.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expanded_range: Option<ExpandedRange>,
    /// Present on the public cases of a class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student_copy: Option<StudentCopy>,
}

/// The case's keys that decide the verdict on a typed answer, where they are not the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct AnswerRules {
    pub accept: Accept,
    pub asks_length: bool,
    /// Present where a trace, a tree or a heuristic is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search_answer: Option<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchRules>,
    /// The pattern of `stats.expanded`, where that count is checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded_pattern: Option<String>,
    pub format: Format,
    pub no_answer: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take: Option<Take>,
    /// Present where each answer has its own start. The case's `start` is then its goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_depth: Option<usize>,
    pub max_nodes: Option<u64>,
    /// The case's own `optimal`, where the solver's budget ran out.
    pub stated_optimal: Option<usize>,
}

/// Where a student finds a case in their own copy of the public cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StudentCopy {
    /// The name of the smallest folder, or the file, that the case loads from.
    pub cases: String,
    pub id: String,
}

/// Orders cases from the shallowest. Then come those of unproven depth, and the unsolvable ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Simplicity<'a>(bool, usize, &'a str);

impl CaseRecord {
    /// What makes it the same case in another run.
    pub fn identity(&self) -> (&str, &Board, &Board) {
        (&self.id, &self.start, &self.goal)
    }

    /// This case with the boards that `result` was judged on, which may be a stand-in's.
    pub fn as_judged(&self, result: &CaseResult) -> CaseRecord {
        let mut case = self.clone();
        if let Some(start) = &result.start {
            case.start = start.clone();
            case.goal = result.goal.clone().unwrap_or(case.goal);
            case.optimal = result.optimal;
        }
        case
    }

    pub fn simplicity(&self) -> Simplicity<'_> {
        Simplicity(!self.solvable, self.optimal.unwrap_or(usize::MAX), &self.id)
    }

    /// The points that the verdict earns. An answer that also breaks a strict format earns no more
    /// than a right one that does, so that a better answer never scores less.
    pub fn computed_points(&self, result: &CaseResult) -> f64 {
        let share = |verdict| self.credit.get(&verdict).copied().unwrap_or(0.0);
        let most = if result.breaks_format { share(Verdict::BadFormat) } else { 1.0 };
        let adapted = self.adapted_credit.filter(|_| result.notes.contains(&Note::Adapted));
        self.points * share(result.verdict).min(most) * adapted.unwrap_or(1.0)
    }

    /// The points that count: a person's, or else the verdict's.
    pub fn points_for(&self, result: &CaseResult) -> f64 {
        result.set_points.unwrap_or_else(|| self.computed_points(result))
    }
}
