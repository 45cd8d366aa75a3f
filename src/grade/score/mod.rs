//! Works out all that follows from a submission's results: its score, diagnoses and questions.

mod decide;
pub(super) mod proposal;

use std::collections::HashMap;

use super::questions;
pub use super::questions::is_mismatched;
pub use super::ties::{Instructions, TiedInstructions};
pub use decide::decide;
pub use proposal::question as proposal_question;

use super::diagnose::diagnose;
use crate::record::{CaseRecord, CaseResult, Concern, Submission, Subtotal, rounded};

/// Why a submission is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A student's grade depends on it, so no zero goes unquestioned, and no score is complete
    /// while a question is open.
    Grading,
    Checking,
}

/// `submission` has one result for each of `cases`.
pub fn assess(mut submission: Submission, cases: &[CaseRecord], purpose: Purpose) -> Submission {
    score(&mut submission, cases);
    submission.diagnoses = diagnose(cases, &submission.results);
    if let Some(found) = submission.proposal() {
        submission.diagnoses = proposal::corrected_diagnoses(&submission, found);
    }
    let questions = questions::open_questions(&submission, cases, purpose);

    let (obstacles, doubts): (Vec<&Concern>, Vec<_>) =
        submission.concerns.iter().partition(|concern| concern.kind.is_obstacle());
    submission.obstacle = obstacles.first().map(|concern| concern.message.clone());
    submission.doubts = doubts.iter().map(|concern| concern.message.clone()).collect();
    submission.incomplete = match purpose {
        Purpose::Grading => !questions.is_empty(),
        Purpose::Checking => {
            submission.obstacle.is_some()
                || submission.results.iter().any(|result| result.verdict.is_undecided())
        }
    };
    submission.needs_person = questions.iter().map(ToString::to_string).collect();
    Submission { questions: Some(questions), ..submission }
}

fn score(submission: &mut Submission, cases: &[CaseRecord]) {
    let judged = || cases.iter().zip(&submission.results);
    submission.subtotals = subtotals(judged());
    submission.max_score = rounded(cases.iter().map(|case| case.points).sum());
    submission.computed_score =
        Some(rounded(judged().map(|(case, result)| case.computed_points(result)).sum()));
    let earned = submission.subtotals.iter().map(|folder| folder.score).sum();
    let adjustment = submission.adjust.as_ref().map_or(0.0, |adjust| adjust.points);
    submission.score = rounded((submission.set_score.unwrap_or(earned) + adjustment).max(0.0));

    let score = submission.points_by_hand();
    if score != 0.0 {
        submission.subtotals.push(Subtotal {
            folder: "(by hand)".into(),
            score,
            max_score: 0.0,
            by_hand: true,
        });
    }
}

/// The points in each folder, in the order of the cases.
fn subtotals<'a>(judged: impl Iterator<Item = (&'a CaseRecord, &'a CaseResult)>) -> Vec<Subtotal> {
    let (mut subtotals, mut places) = (Vec::new(), HashMap::new());
    for (case, result) in judged {
        let folder = case.id.split_once('/').map_or("", |(folder, _)| folder);
        let place = *places.entry(folder).or_insert_with(|| {
            subtotals.push(Subtotal { folder: folder.into(), ..Subtotal::default() });
            subtotals.len() - 1
        });
        subtotals[place].score += case.points_for(result);
        subtotals[place].max_score += case.points;
    }
    for Subtotal { score, max_score, .. } in &mut subtotals {
        (*score, *max_score) = (rounded(*score), rounded(*max_score));
    }
    subtotals
}
