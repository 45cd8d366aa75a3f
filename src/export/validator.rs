//! The judge as a contest system's validator, in Kattis's protocol or testlib's.
//!
//! The jury's path is checked and then stands for the optimum, so no verdict waits for a search.

use std::sync::Arc;

use tile_core::answer::{Answer, MoveCost, PathRules};
use tile_core::puzzle::Puzzle;
use tile_core::verdict::{self, Finding, Optimum, Verdict};
use tile_reader::{Note, Unreadable};

use crate::grade::record_grade;
use crate::intake::answers::Text;
use crate::judge::{How, SolvedCase, Work, judge};
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseRecord, CaseResult, JudgedWork};
use crate::report::details;
use crate::report::student_view::StudentView;
use crate::texts::{InWords, Locale};
use crate::words::counted;

// The exit codes of a Kattis validator, and its files. Any other code is the validator's failure.
pub const ACCEPTED: u8 = 42;
pub const REJECTED: u8 = 43;
pub const JUDGE_MESSAGE: &str = "judgemessage.txt";
pub const TEAM_MESSAGE: &str = "teammessage.txt";

/// The solver's budget for finding where a long path goes astray, which is only evidence.
const EVIDENCE_NODES: u64 = 2_000_000;

/// The verdict on an output, where the jury's answer was sound.
pub struct Ruling {
    pub verdict: Verdict,
    pub for_judges: String,
    /// The same message, or only the verdict on a hidden case.
    pub for_author: String,
}

/// Judges an output against the jury's answer. An error is the jury's fault, and says nothing of
/// the output.
pub fn rule(case: Case, jury: &Text, output: Result<Text, Unreadable>) -> Result<Ruling, String> {
    let blame_jury = |why: String| format!("the jury's answer {why}");
    let settings = Settings { max_nodes: EVIDENCE_NODES, ..Settings::clone(&case.settings) };
    let case = Case { settings: Arc::new(settings), ..case };
    let solved = SolvedCase { optimum: jury_optimum(&case, jury).map_err(blame_jury)?, case };
    let work = output.as_ref().map_or_else(Work::Unreadable, Work::Output);
    let mut result = judge(&solved, work, How::default());
    // The optimum came from the jury, and not from the case's `optimal`.
    result.notes.retain(|note| *note != Note::StatedOptimal);
    match (result.verdict, result.length().zip(solved.optimal())) {
        // Only a legal path that beats the optimum is a judge-error here.
        (Verdict::JudgeError, Some((moves, jurys))) if moves < jurys => {
            let [moves, jurys] = [moves, jurys].map(|length| match solved.has_costs() {
                true => format!("a cost of {length}"),
                false => counted(length, "move"),
            });
            Err(blame_jury(format!("has {jurys}, but the output is legal with {moves}")))
        }
        (verdict, _) if verdict.is_undecided() => {
            Err(blame_jury(format!("cannot decide: {}", result.message)))
        }
        _ => Ok(ruling(solved.record(), result)),
    }
}

/// The optimum that the jury's answer gives. The error follows the words "the jury's answer".
fn jury_optimum(case: &Case, jury: &Text) -> Result<Optimum, String> {
    let puzzle = &case.puzzle;
    let answer = tile_reader::read(&jury.text, jury.first_line, &case.context(true)).answer;
    let PathRules { move_cost, max_depth, .. } = case.settings.rules;
    let (optimum, moves) = match answer {
        Ok(claim @ (Answer::NoPath(_) | Answer::Solvable(_))) => {
            // Parity settles a claim, or else a search that goes no deeper than `max_depth`.
            let budget = if max_depth.is_some() { EVIDENCE_NODES } else { 0 };
            let settings = Settings { max_nodes: budget, ..Settings::clone(&case.settings) };
            let solved = SolvedCase::solve(Case { settings: Arc::new(settings), ..case.clone() });
            let finding = solved.with_criteria(|criteria| verdict::judge(&claim, criteria));
            match finding {
                Finding::FalseNoAnswer => {
                    return Err("says that there is no path, but there is one".into());
                }
                Finding::FalseSolvable => {
                    return Err("says that there is a path, but there is none".into());
                }
                _ if puzzle.is_solvable() => return Ok(solved.optimum),
                _ => (Optimum::Unsolvable, None),
            }
        }
        Ok(Answer::Path(path)) if path.solves(puzzle) => {
            let moves = path.replay(puzzle.start()).0;
            let length = move_cost.of(puzzle.start(), &moves);
            (Optimum::Proven(moves), Some(length))
        }
        Ok(Answer::Path(_)) => return Err("has no legal path from the start to the goal".into()),
        Ok(Answer::Length(moves, _)) if is_possible(moves, puzzle, move_cost) => {
            (Optimum::Unproven { at_least: 0, stated: Some(moves) }, Some(moves))
        }
        Ok(Answer::Length(..)) => return Err("gives a length that no path has".into()),
        Err(Unreadable { place, cause }) => {
            let line = place.map(|place| format!(" at line {}", place.line)).unwrap_or_default();
            return Err(format!("cannot be read{line}: {}", cause.in_words(Locale::En)));
        }
    };
    if let Some(limit) = max_depth.filter(|&limit| moves > Some(limit)) {
        return Err(format!("goes past `max_depth: {limit}`"));
    }
    match case.optimal.filter(|stated| stated.moves() != moves) {
        Some(stated) => Err(format!("does not agree with the case's `optimal: {stated}`")),
        None => Ok(optimum),
    }
}

/// Each move takes the blank one cell further or nearer, so all paths are odd or all are even.
fn is_possible(moves: usize, puzzle: &Puzzle, move_cost: MoveCost) -> bool {
    let [from, to] =
        [puzzle.start(), puzzle.goal()].map(|board| puzzle.size().locate(board.blank()));
    let has_parity = (from.0 + from.1 + to.0 + to.1 + moves).is_multiple_of(2);
    puzzle.is_solvable() && (has_parity || move_cost == MoveCost::Tile)
}

fn ruling(case: CaseRecord, result: CaseResult) -> Ruling {
    let (verdict, for_judges) = (result.verdict, details::in_full(&case, &result, false));
    let (cases, work) = ([case], JudgedWork { results: vec![result], ..JudgedWork::default() });
    let view = StudentView::new(&cases, &record_grade(work, &cases));
    let for_author = match view.hidden.first() {
        Some(hidden) => hidden.verdict.to_string(),
        None => details::in_full(&view.public_cases[0], &view.public.results[0], false),
    };
    Ruling { verdict, for_judges, for_author }
}

/// How a testlib checker ends. Each variant's number is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckerOutcome {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
    OwnFailure = 3,
}

impl From<Verdict> for CheckerOutcome {
    fn from(verdict: Verdict) -> CheckerOutcome {
        match verdict {
            Verdict::Accepted => CheckerOutcome::Accepted,
            Verdict::Unreadable | Verdict::BadFormat => CheckerOutcome::PresentationError,
            _ => CheckerOutcome::WrongAnswer,
        }
    }
}

/// The report that `-appes` asks for. It is all ASCII, so it is right in the encoding that testlib
/// declares and in any other.
pub fn xml_report(outcome: CheckerOutcome, message: &str) -> String {
    let outcome = match outcome {
        CheckerOutcome::Accepted => "accepted",
        CheckerOutcome::WrongAnswer => "wrong-answer",
        CheckerOutcome::PresentationError => "presentation-error",
        CheckerOutcome::OwnFailure => "fail",
    };
    let escape = |character: char| match character {
        '\n' | ' '..='~' if !"<>&\"".contains(character) => character.to_string(),
        // XML has no way to write these.
        '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => " ".to_owned(),
        _ => format!("&#{};", u32::from(character)),
    };
    let text: String = message.chars().map(escape).collect();
    format!(
        r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{text}</result>"#
    )
}
