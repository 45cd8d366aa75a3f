//! Judges an output against a jury's answer, as the validators of contest systems do. The jury's
//! path is checked and then stands for the optimum, so no verdict waits for a search.

use std::sync::Arc;

use tile_core::answer::Answer;
use tile_core::puzzle::Puzzle;
use tile_core::verdict::{Optimum, Verdict};
use tile_reader::{Note, Unreadable};

use crate::intake::answers::Text;
use crate::judge::{How, SolvedCase, Work, judge};
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseRecord, CaseResult, Submission};
use crate::report::details;
use crate::report::student_view::StudentView;
use crate::words::counted;

/// For finding the step at which a long path goes astray, which is only evidence.
const EVIDENCE_NODES: u64 = 2_000_000;

/// A verdict that was reached with a sound jury.
pub struct Ruling {
    case: CaseRecord,
    result: CaseResult,
}

/// An error is the jury's fault, and says nothing of the output.
pub fn rule(case: Case, jury: &Text, output: Result<Text, Unreadable>) -> Result<Ruling, String> {
    let settings = Settings { max_nodes: EVIDENCE_NODES, ..Settings::clone(&case.settings) };
    let case = Case { settings: Arc::new(settings), ..case };
    let optimum = optimum(&case, jury).map_err(|why| format!("the jury's answer {why}"))?;
    let moves = match optimum {
        Optimum::Unproven { stated, .. } => stated,
        _ => optimum.moves(),
    };
    if let Some(stated) = case.optimal.filter(|stated| stated.moves() != moves) {
        return Err(format!(
            "the jury's answer does not agree with the case's `optimal: {stated}`"
        ));
    }
    let solved_case = SolvedCase { case, optimum };
    let mut result = match output {
        Ok(text) => judge(&solved_case, Work::Output(&text), How::default()),
        Err(unreadable) => solved_case.unreadable(&unreadable),
    };
    // It was the jury that was trusted.
    result.notes.retain(|note| *note != Note::StatedOptimal);
    // Only a legal path that beats the optimum is a judge-error here.
    let is_legal = result.verdict == Verdict::JudgeError;
    if let Some((moves, jurys)) = result.moves.filter(|_| is_legal).zip(solved_case.optimum.moves())
        && moves < jurys
    {
        let (moves, jurys) = (counted(moves, "move"), counted(jurys, "move"));
        return Err(format!("the jury's answer has {jurys}, but the output is legal with {moves}"));
    }
    if result.verdict.is_undecided() {
        return Err(format!("the jury's answer cannot decide: {}", result.message));
    }
    Ok(Ruling { case: solved_case.record(), result })
}

/// The error follows the words "the jury's answer".
fn optimum(case: &Case, jury: &Text) -> Result<Optimum, String> {
    let puzzle = &case.puzzle;
    match tile_reader::read(&jury.text, jury.first_line, &case.context(true)).answer {
        Ok(Answer::Path(path)) if path.solves(puzzle) => {
            Ok(Optimum::Proven(path.replay(puzzle.start()).0))
        }
        Ok(Answer::Path(_)) => Err("is no legal path from the start to the goal".into()),
        Ok(Answer::NoPath(_)) if !puzzle.is_solvable() => Ok(Optimum::Unsolvable),
        Ok(Answer::NoPath(_)) => Err("says that there is no path, but there is one".into()),
        Ok(Answer::Length(moves, _)) if is_possible(moves, puzzle) => {
            Ok(Optimum::Unproven { at_least: 0, stated: Some(moves) })
        }
        Ok(Answer::Length(..)) => Err("gives a length that no path has".into()),
        Err(Unreadable { place, cause }) => {
            let line = place.map(|place| format!(" at line {}", place.line)).unwrap_or_default();
            Err(format!("cannot be read{line}: {cause}"))
        }
    }
}

/// Each move takes the blank one cell further or nearer, so all paths are odd or all are even.
fn is_possible(moves: usize, puzzle: &Puzzle) -> bool {
    let [from, to] =
        [puzzle.start(), puzzle.goal()].map(|board| puzzle.size().locate(board.blank()));
    puzzle.is_solvable() && (from.0 + from.1 + to.0 + to.1 + moves).is_multiple_of(2)
}

impl Ruling {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    pub fn for_judges(&self) -> String {
        details::in_full(&self.case, &self.result, false)
    }

    pub fn for_author(&self) -> String {
        let results = vec![self.result.clone()];
        let view = StudentView::new(
            std::slice::from_ref(&self.case),
            &Submission { results, ..Submission::default() },
        );
        match view.hidden.first() {
            Some(hidden) => hidden.verdict.to_string(),
            None => details::in_full(&view.public_cases[0], &view.public.results[0], false),
        }
    }
}
