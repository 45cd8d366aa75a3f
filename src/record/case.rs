//! A case, and one submission's result on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_core::answer::{Asked, PathRules, Place, Take};
use tile_core::puzzle::Board;
use tile_core::search::{ExpandedRange, SearchRules};
use tile_core::verdict::{Accept, Format, Verdict};
use tile_reader::Note;
use tile_runner::language::{CrashCause, Repair};

use super::{Evidence, Fault, Panel, Stretch, is_default};
use crate::texts::Locale;

/// What reports need to know of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseRecord {
    pub id: String,
    /// The part of the lab, with which `id` begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The case's line in `file`, where the file is a list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[cfg_attr(test, schemars(with = "String"))]
    pub start: Board,
    #[cfg_attr(test, schemars(with = "String"))]
    pub goal: Board,
    /// Null where there is no proven length. With `move_cost: tile`, the least cost.
    pub optimal: Option<usize>,
    pub solvable: bool,
    pub points: f64,
    /// The share of the points for each verdict that earns any.
    pub credit: BTreeMap<Verdict, f64>,
    /// What `credit` is multiplied by for a result with the note `adapted`, where that is not 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapted_credit: Option<f64>,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub give_up_after: Option<usize>,
    /// The language of its results' messages.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locale: Locale,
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
    #[serde(skip_serializing_if = "is_default")]
    pub asks_solvable: bool,
    /// The keys `directions`, `max_depth` and `move_cost`.
    #[serde(skip_serializing_if = "is_default")]
    pub path: PathRules,
    /// Present where a trace, a tree or a heuristic is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search_answer: Option<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchRules>,
    /// The pattern of `stats.expanded`, where that count is checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded_pattern: Option<String>,
    /// Likewise for `stats.generated`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated_pattern: Option<String>,
    pub format: Format,
    pub no_answer: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take: Option<Take>,
    /// Present where each answer has its own start. The case's `start` is then its goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_depth: Option<usize>,
    pub max_nodes: Option<u64>,
    /// The `optimal` that the case states, where the solver's budget ran out.
    pub stated_optimal: Option<usize>,
}

impl AnswerRules {
    /// Returns the value of the key `answer`.
    pub fn asked(&self) -> Asked {
        match self.search_answer {
            Some(asked) => asked,
            None if self.asks_solvable => Asked::Solvable,
            None if self.asks_length => Asked::Length,
            None => Asked::Path,
        }
    }
}

/// Where a student finds a case in their own copy of the public cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StudentCopy {
    /// The name of the smallest folder, or the file, that the case loads from.
    pub cases: String,
    pub id: String,
}

impl CaseRecord {
    /// The language of what is said about several cases at once: that of the first.
    pub fn locale_of(cases: &[CaseRecord]) -> Locale {
        cases.first().map_or_else(Locale::default, |case| case.locale)
    }

    /// Returns the id and the boards, which must all match for a case to be the same in another run.
    pub fn identity(&self) -> (&str, &Board, &Board) {
        (&self.id, &self.start, &self.goal)
    }

    /// This case with the boards that `result` was judged on: a stand-in's, a personal worksheet's,
    /// or a start that the author chose.
    pub fn as_judged(&self, result: &CaseResult) -> CaseRecord {
        let mut case = self.clone();
        if let Some(start) = &result.start {
            case.start = start.clone();
            case.goal = result.goal.clone().unwrap_or(case.goal);
            (case.optimal, case.solvable) = (result.optimal, result.solvable);
        }
        case
    }

    /// The boards to draw for `result`: its evidence, or else the puzzle as it was judged. Reports
    /// take boards only from here and from [`CaseRecord::nearest_path`], which a test checks.
    pub fn panels(&self, result: &CaseResult) -> Vec<Panel> {
        let CaseRecord { start, goal, .. } = &self.as_judged(result);
        if !result.evidence.boards.is_empty() {
            result.evidence.boards.clone()
        } else if self.rules.min_depth.is_some() && result.start.is_none() {
            // The author was to choose the start, and none was read.
            vec![Panel::goal(goal, self.locale)]
        } else {
            Panel::start_and_goal(start, goal, self.locale)
        }
    }

    /// The shortest path that is nearest to the answer, from the start that it was judged on.
    pub fn nearest_path(&self, result: &CaseResult) -> Option<Stretch> {
        let moves = result.evidence.nearest.clone()?;
        Some(Stretch { board: (&self.as_judged(result).start).into(), moves })
    }

    /// A key that orders cases from the shallowest. Then come those of unproven depth, and last the
    /// unsolvable ones.
    pub fn simplicity(&self) -> (bool, usize, &str) {
        (!self.solvable, self.optimal.unwrap_or(usize::MAX), &self.id)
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

/// One submission's verdict on one case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// With `move_cost: tile`, the cost of the answer's legal moves, or the cost that it states.
    /// `optimal` and `bounds` are then costs too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<usize>,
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
    /// Each possible reading of an unreadable text, even a single one.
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

/// An answer that an unreadable text may be giving.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rival {
    /// The line that it begins on.
    pub line: u32,
    pub last_line: u32,
    pub kind: RivalKind,
    /// The length of the path, or the length that is stated.
    pub moves: Option<usize>,
    /// The verdict that this reading would get.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The reading alone, written so that it gets `verdict` as the `answer` of a decision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum RivalKind {
    /// A legal path from the start to the goal.
    PathToGoal,
    FaultyPath,
    NoPath,
    Length,
    Solvable,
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
    /// Only a stand-in has another goal than the case.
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
        CaseResult { case: case.into(), solvable, optimal, verdict, message, ..Default::default() }
    }

    /// Returns what compares with `optimal`: the answer's cost, or else its moves.
    pub fn length(&self) -> Option<usize> {
        self.cost.or(self.moves)
    }

    pub fn add_note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Whether the text gives answers that differ, so that `take` could settle it.
    pub fn has_several_answers(&self) -> bool {
        self.rivals.len() > 1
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

    /// The boards that the author had in place of the case's: a stand-in, or a personal worksheet.
    pub fn own_boards(&self) -> Option<OwnBoards> {
        let CaseResult { start, goal, evidence, .. } = self.as_handed_in();
        let start = start.clone().filter(|_| goal.is_some() || evidence.handwriting.is_some())?;
        Some(OwnBoards { start, goal: goal.clone() })
    }

    /// Whether the result has a legal path to the goal, or a right answer of another kind. A path still
    /// counts if a value or a node count beside it is wrong, or all its directions are the opposite.
    pub fn has_solution(&self) -> bool {
        let is_about_search = matches!(self.verdict, Verdict::WrongSearch | Verdict::WrongValue);
        self.verdict.has_legal_path()
            || is_about_search && self.moves.is_some()
            || self.evidence.fault == Some(Fault::OppositeDirections)
    }

    /// Whether a limit or a signal followed a right answer. An error exit is neither.
    pub fn was_stopped_after_answer(&self) -> bool {
        self.notes.contains(&Note::AnswerWasRight)
            && self.run.as_ref().is_some_and(|run| run.exit_code.is_none())
    }

    /// Whether a person has given its points, or typed an answer that could be judged.
    pub fn is_decided_by_hand(&self) -> bool {
        let is_in_doubt = self.verdict.is_undecided() || self.verdict == Verdict::Unreadable;
        self.set_points.is_some() || self.original.is_some() && !is_in_doubt
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ProgramRecord {
    pub language: Option<String>,
    /// Its entry point within the submission.
    pub main: Option<String>,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RunRecord {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_memory_bytes: u64,
    /// This and `signal` are both null where the judge stopped the run.
    pub exit_code: Option<i32>,
    pub signal: Option<i32>,
    /// The case's limit on `cpu_seconds`, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_seconds: Option<f64>,
    /// Why the run failed, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_cause: Option<CrashCause>,
    /// `known_cause` in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// A repair that this run needed, and others may not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_twice_the_limit: Option<SecondRun>,
}

/// How a run that passed its time limit went with more time. It earns nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SecondRun {
    pub verdict: Verdict,
    pub cpu_seconds: f64,
}

impl RunRecord {
    pub fn add_second_run(&mut self, verdict: Verdict, cpu_seconds: f64) {
        self.at_twice_the_limit = Some(SecondRun { verdict, cpu_seconds });
    }

    /// The CPU time in which a run that passed its limit was right when it had longer.
    pub fn seconds_to_be_right(&self) -> Option<f64> {
        let second = self.at_twice_the_limit.as_ref()?;
        (second.verdict == Verdict::Accepted).then_some(second.cpu_seconds)
    }
}

/// What a program that failed, or its compiler, wrote. Long texts keep their beginning and end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Printed {
    /// What it was sent on stdin.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input: String,
    /// Its stdout, or its output file.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub errors: String,
    /// A digest of the whole output.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub digest: String,
    /// A digest of the whole of stderr, if `errors` is not just that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors_digest: Option<String>,
    /// Whether the only numbers in the output are the start, or the start and the goal.
    #[serde(skip_serializing_if = "is_default")]
    pub echoes_input: bool,
    /// Whether the output ends with the goal and then `no answer`.
    #[serde(skip_serializing_if = "is_default")]
    pub takes_back_goal: bool,
}
