use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_core::answer::Place;
use tile_core::puzzle::Board;
use tile_core::verdict::Verdict;
use tile_reader::{Note, Rival};

use super::{Evidence, Printed, RunRecord, is_default};

/// One submission's verdict on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseResult {
    pub case: String,
    pub verdict: Verdict,
    /// The board that the answer was judged from, where that is not its case's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub start: Option<Board>,
    /// The board that the answer had to reach, where no case gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub goal: Option<Board>,
    /// The length of the answer's path, or the length that it states.
    pub moves: Option<usize>,
    /// Null where there is no proven length: `solvable` and `bounds` then say why.
    pub optimal: Option<usize>,
    pub solvable: bool,
    pub bounds: Option<Bounds>,
    /// The step at fault, counted along the forward path.
    pub step: Option<usize>,
    /// The file that `line` and `column` are in.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub notes: Vec<Note>,
    /// One line, which follows the verdict's name.
    pub message: String,
    #[serde(default)]
    pub evidence: Evidence,
    /// The answers that an unreadable text gives, where they differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Rival>,
    /// Whether the answer is not in the lab format, although the case demands that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub breaks_format: bool,
    /// The numbers that the case's `stats` found in the output.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stats: BTreeMap<String, serde_json::Number>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<RunRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<Printed>,
    /// Absent where there is no baseline, or it has no such case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<BaselineResult>,
    /// A person's points, which stand instead of what the verdict earns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_points: Option<f64>,
    /// A person's words about this case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// Where this is the verdict on an answer that a person typed: the result that it replaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Box<CaseResult>>,
}

/// What is proven of a length that the solver's budget left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Bounds {
    pub at_least: usize,
    /// The length of the answer's path, where that is legal.
    pub at_most: Option<usize>,
}

/// The baseline's result on the same case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BaselineResult {
    pub verdict: Verdict,
    pub moves: Option<usize>,
}

/// What one author had in place of a case's boards: a personal worksheet's start, or a stand-in.
pub struct OwnBoards {
    pub start: Board,
    /// Only a stand-in has its own.
    pub goal: Option<Board>,
}

impl CaseResult {
    /// A result with no evidence yet.
    pub fn new(
        case: &str,
        solvable: bool,
        optimal: Option<usize>,
        verdict: Verdict,
        message: String,
    ) -> CaseResult {
        CaseResult {
            case: case.to_owned(),
            verdict,
            start: None,
            goal: None,
            moves: None,
            optimal,
            solvable,
            bounds: None,
            step: None,
            file: None,
            line: None,
            column: None,
            notes: Vec::new(),
            message,
            evidence: Evidence::default(),
            rivals: Vec::new(),
            breaks_format: false,
            stats: BTreeMap::new(),
            run: None,
            printed: None,
            before: None,
            set_points: None,
            comment: None,
            original: None,
        }
    }

    pub fn add_note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn place(&self) -> Option<Place> {
        Some(Place { line: self.line?, column: self.column? })
    }

    pub fn set_place(&mut self, place: Option<Place>) {
        self.line = place.map(|place| place.line);
        self.column = place.map(|place| place.column);
    }

    /// The result on what the author handed in, whatever a person has typed since.
    pub fn as_handed_in(&self) -> &CaseResult {
        self.original.as_deref().unwrap_or(self)
    }

    /// The start on the author's personal worksheet, if they had one.
    pub fn personal_start(&self) -> Option<&Board> {
        let handed_in = self.as_handed_in();
        handed_in.start.as_ref().filter(|_| handed_in.evidence.handwriting.is_some())
    }

    /// The boards that the author had in place of the case's, if any.
    pub fn own_boards(&self) -> Option<OwnBoards> {
        let CaseResult { start, goal, .. } = self.as_handed_in();
        let start = if goal.is_some() { start.as_ref() } else { self.personal_start() };
        Some(OwnBoards { start: start?.clone(), goal: goal.clone() })
    }

    /// Whether it has a legal path to the goal, or a right answer of another kind. A path still
    /// counts if a value or a node count beside it is wrong.
    pub fn has_solution(&self) -> bool {
        let is_about_search = matches!(self.verdict, Verdict::WrongSearch | Verdict::WrongValue);
        self.verdict.has_legal_path() || is_about_search && self.moves.is_some()
    }

    /// Whether the judge could not tell what the answer is, or whether it is right.
    pub fn is_in_doubt(&self) -> bool {
        self.verdict.is_undecided() || self.verdict == Verdict::Unreadable
    }

    /// Whether a person has given its points, or typed an answer that could be judged.
    pub fn is_decided_by_hand(&self) -> bool {
        self.set_points.is_some() || self.original.is_some() && !self.is_in_doubt()
    }
}
