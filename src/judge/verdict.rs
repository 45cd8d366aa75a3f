//! [`judge`] is the one way from an answer to its result. It settles the verdict, and only then
//! has the result described.

use std::borrow::Cow;
use std::collections::VecDeque;

use tile_core::answer;
use tile_core::puzzle::Puzzle;
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::process::{Ending, Stage};

use super::describe::describe;
use super::event::{Event, Listener};
use super::ruling::{FinishedRun, Referee, Work, settle};
use super::schedule::each;
use super::solved::{How, SolvedCase, SolvedSuite};
use crate::intake::answers::{AnswerSet, Text};
use crate::lab::suite::Case;
use crate::record::{CaseResult, OwnBoards};

/// Each part of an output that is judged by itself costs another reading.
const MOST_PARTS_JUDGED: usize = 16;

pub fn judge(solved: &SolvedCase, work: Work<'_>, how: How<'_>) -> CaseResult {
    let substitute = how.boards.and_then(|OwnBoards { start, goal }| {
        let goal = goal.as_ref().unwrap_or(solved.case.puzzle.goal());
        let puzzle = Puzzle::new(start.clone(), goal.clone()).ok()?;
        Some(SolvedCase::solve(Case { puzzle, ..solved.case.clone() }))
    });
    let solved = substitute.as_ref().unwrap_or(solved);
    let mut result = describe(&settle(solved, work), how.explain);

    if let Some(OwnBoards { start, goal }) = how.boards.filter(|_| substitute.is_some()) {
        result.start.get_or_insert_with(|| start.clone());
        result.goal.clone_from(goal);
    }
    if let Work::Run(finished) = work
        && finished.run.stage != Stage::WarmUp
        && !matches!(finished.run.ending, Ending::Exited(_))
        && result.verdict != Verdict::Accepted
        && !result.notes.contains(&Note::AnswerWasRight)
        && holds_right_answer(solved, finished)
    {
        result.notes.push(Note::AnswerWasRight);
    }
    result
}

/// Whether a stopped program printed a right answer, which other text may follow: a second search,
/// say. Each of several answers is judged alone, and so is the text above a fault.
fn holds_right_answer(solved: &SolvedCase, finished: &FinishedRun<'_>) -> bool {
    let (referee, output) = (Referee::new(solved, finished.run.ending), finished.output());
    let lines = Vec::from_iter(answer::lines(&output.text));
    let mut parts = VecDeque::from([&lines[..]]);
    for _ in 0..MOST_PARTS_JUDGED {
        let Some(part) = parts.pop_front() else { break };
        let text = Text { text: part.join("\n"), first_line: 1, ..*output };
        let ruling = referee.without_take().of_output(Cow::Owned(text));
        if ruling.is_right() {
            return true;
        }
        if matches!(ruling.verdict(), Verdict::Unreadable | Verdict::IllegalMove) {
            let CaseResult { rivals, line, .. } = describe(&ruling, false);
            let mut first = 0;
            for end in rivals.iter().filter(|_| rivals.len() > 1).map(|it| it.last_line as usize) {
                parts.extend(part.get(first..end));
                first = end;
            }
            parts.extend(line.and_then(|line| part.get(..line.checked_sub(1)? as usize)));
        }
    }
    false
}

/// Judges all the texts in `saved` that answer the case.
pub fn judge_saved(solved: &SolvedCase, saved: &AnswerSet, how: How<'_>) -> CaseResult {
    let Case { id, settings, .. } = &solved.case;
    match saved.answers(id, settings) {
        Ok(texts) if texts.is_empty() => {
            solved.result(Verdict::Missing, saved.why_missing(id, settings.locale))
        }
        Ok(texts) => judge(solved, Work::Saved(&texts), how),
        Err(error) => solved.result(Verdict::JudgeError, format!("cannot read {error}")),
    }
}

/// Puts the solver's printed answers through the reader and the checks.
pub fn judge_reference(suite: &SolvedSuite, listener: Listener<'_>) -> Vec<CaseResult> {
    listener(Event::Judging(suite.solved_cases.len()));
    let try_judge = |solved: &SolvedCase| -> Result<CaseResult, String> {
        let text = Text { text: solved.reference_answer()?, first_line: 1, is_malformed: false };
        let model = solved.needed_counts().next().map(|_| solved.model_search()).transpose()?;
        Ok(judge(solved, Work::Reference(&text, model.as_ref()), suite.how()))
    };
    judge_each(suite, listener, |_, solved| {
        try_judge(solved).unwrap_or_else(|why| solved.result(Verdict::Unproven, why))
    })
}

/// Returns what `result_of` gives for each case and its index.
pub fn judge_each(
    suite: &SolvedSuite,
    listener: Listener<'_>,
    result_of: impl Fn(usize, &SolvedCase) -> CaseResult + Sync,
) -> Vec<CaseResult> {
    each(suite.options.jobs, &Vec::from_iter(0..suite.solved_cases.len()), |&index| {
        let result = result_of(index, &suite.solved_cases[index]);
        listener(Event::Judged);
        result
    })
}
