use serde::{Deserialize, Serialize};

use super::{Before, Bounds, Printed, RunRecord};
use crate::answer::Note;
use crate::verdict::{Evidence, Judgement, Optimum, Verdict};

/// One submission's verdict on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseResult {
    pub case: String,
    pub verdict: Verdict,
    pub moves: Option<usize>,
    /// Null where there is no proven length: `solvable` and `bounds` then say why.
    pub optimal: Option<usize>,
    pub solvable: bool,
    pub bounds: Option<Bounds>,
    pub step: Option<usize>,
    /// The file that `line` and `column` are in.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub notes: Vec<Note>,
    pub message: String,
    #[serde(default)]
    pub evidence: Evidence,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<RunRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<Printed>,
    /// Absent where there is no baseline, or it has no such case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Before>,
}

impl CaseResult {
    pub fn new(case: &str, optimum: &Optimum, judgement: Judgement) -> CaseResult {
        let optimal = optimum.moves().or(judgement.proven);
        let bounds = match *optimum {
            Optimum::Unproven { at_least, .. } if optimal.is_none() => {
                let is_legal =
                    judgement.verdict.has_legal_path() && !judgement.evidence.path.is_empty();
                Some(Bounds { at_least, at_most: judgement.moves.filter(|_| is_legal) })
            }
            _ => None,
        };
        CaseResult {
            case: case.to_owned(),
            verdict: judgement.verdict,
            moves: judgement.moves,
            optimal,
            solvable: *optimum != Optimum::Unsolvable,
            bounds,
            step: judgement.step,
            file: None,
            line: judgement.place.map(|place| place.line),
            column: judgement.place.map(|place| place.column),
            notes: judgement.notes,
            message: judgement.message,
            evidence: judgement.evidence,
            run: None,
            printed: None,
            before: None,
        }
    }

    /// `answer.txt:9:3`, or as much of it as is known.
    pub fn location(&self) -> Option<String> {
        let Some(line) = self.line else { return self.file.clone() };
        let column =
            self.column.filter(|&column| column > 1).map_or(String::new(), |c| format!(":{c}"));
        Some(match &self.file {
            Some(file) => format!("{file}:{line}{column}"),
            None => format!("line {line}{column}"),
        })
    }
}
