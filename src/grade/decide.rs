//! Applies what a person decided to a submission that is judged already.

use super::ties::TiedInstructions;
use super::warning::Warning;
use super::{Purpose, assess};
use crate::intake::answers::Text;
use crate::judge::{Listener, warn};
use crate::record::{CaseRecord, CaseResult, OwnBoards, Submission};

/// The name under which an answer that a person typed is cited.
const TYPED_BY_GRADER: &str = "the grader's copy";

/// Replaces every earlier decision with the `instructions` that still hold, and scores the submission
/// again. `judge` gives the result of a typed answer to the case at an index, on the author's own
/// boards if they had any.
pub fn decide(
    mut submission: Submission,
    mut instructions: TiedInstructions,
    cases: &[CaseRecord],
    judge: impl Fn(usize, Option<&OwnBoards>, &Text) -> CaseResult,
    listener: Listener<'_>,
) -> Submission {
    let decided = instructions.decision().cases;
    for (index, result) in submission.results.iter_mut().enumerate() {
        if let Some(original) = result.original.take() {
            *result = *original;
        }
        if let Some(answer) = decided.get(&result.case).and_then(|case| case.answer.as_ref()) {
            let text = Text::decode(answer.as_bytes(), encoding_rs::UTF_8);
            let typed = judge(index, result.own_boards().as_ref(), &text);
            let original = std::mem::replace(result, typed);
            result.file = Some(TYPED_BY_GRADER.into());
            result.original = Some(Box::new(original));
        }
    }
    instructions.check_against(&mut submission, cases);

    let mut decision = instructions.decision();
    for result in &mut submission.results {
        let decided = decision.cases.remove(&result.case).unwrap_or_default();
        result.set_points = decided.points;
        result.comment = decided.comment;
    }
    submission.set_score = decision.score;
    submission.confirmed = decision.confirmed.unwrap_or(false);
    submission.adjust = decision.adjust;
    submission.comment = decision.comment;
    let submission = assess(submission, cases, Purpose::Grading);
    warn_of_too_many_points(&submission, cases, listener);
    submission
}

/// Such points may be a bonus, or a slip of the finger.
fn warn_of_too_many_points(submission: &Submission, cases: &[CaseRecord], listener: Listener<'_>) {
    let on_cases = cases
        .iter()
        .zip(&submission.results)
        .map(|(case, result)| (Some(&case.id), result.set_points, case.points));
    for (case, points, most) in on_cases.chain([(None, submission.set_score, submission.max_score)])
    {
        if let Some(points) = points.filter(|&points| points > most) {
            let (student, case) = (submission.title(), case.cloned());
            warn(listener, Warning::TooManyPoints { student, case, points, most });
        }
    }
}
