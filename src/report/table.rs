//! The tables that several formats show, as plain cells.

pub mod comparison;
pub mod stats;

use tile_core::verdict::Verdict;

use crate::record::Submission;

/// `2 suboptimal, 1 crash`.
pub fn failures(submission: &Submission) -> String {
    let failures =
        submission.tally().into_iter().filter(|(verdict, _)| *verdict != Verdict::Accepted);
    failures.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}

/// What a teacher should know beside a student's score, in a few words each.
pub fn labels(submission: &Submission) -> Vec<String> {
    let has_set_points = submission.results.iter().any(|result| result.set_points.is_some());
    let labels = [
        (submission.is_late(), "late"),
        (submission.set_score.is_some(), "score set by hand"),
        (has_set_points, "points set by hand"),
        (submission.adjust.is_some(), "adjusted"),
        (submission.confirmed, "confirmed"),
        (submission.adaptation.as_ref().is_some_and(|found| found.applied), "adapted"),
        (submission.incomplete && submission.needs_person.is_empty(), "incomplete"),
        (!submission.needs_person.is_empty(), "needs a person"),
    ];
    let labels = labels.into_iter().filter(|(holds, _)| *holds).map(|(_, label)| label.to_owned());
    let computed = submission.overruled_score().map(|score| format!("the verdicts earn {score}"));
    let codes = submission.diagnoses.iter().map(|diagnosis| diagnosis.code.to_string());
    labels.chain(computed).chain(codes).collect()
}
