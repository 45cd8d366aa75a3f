//! The tables that several formats show, as plain cells. The first row is the heading.

use super::text::visible;
use crate::results::{Results, Submission, Totals, amount};
use crate::verdict::Verdict;

/// A row for each submission, to compare them by.
pub fn comparison(results: &Results) -> Vec<Vec<String>> {
    let heading = ["Program", "Accepted", "Moves / optimum", "CPU time", "Memory", "Failures"];
    let row = |submission: &Submission| {
        let totals = Totals::of(&submission.results);
        let measured = totals
            .peak_memory_bytes
            .map(|bytes| (format!("{:.2} s", totals.cpu_seconds), amount(bytes)));
        let (time, memory) = measured.unwrap_or(("-".into(), "-".into()));
        vec![
            visible(&submission.title()),
            format!("{} of {}", totals.accepted, submission.results.len()),
            totals.length_ratio.map_or("-".into(), |ratio| format!("{ratio:.3}")),
            time,
            memory,
            failures(submission),
        ]
    };
    [heading.map(String::from).to_vec()]
        .into_iter()
        .chain(results.submissions.iter().map(row))
        .collect()
}

/// `2 suboptimal, 1 crash`.
pub fn failures(submission: &Submission) -> String {
    let failures =
        submission.tally().into_iter().filter(|(verdict, _)| *verdict != Verdict::Accepted);
    failures.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}

/// What a teacher should know beside a student's score, in a few words each.
pub fn marks(submission: &Submission) -> Vec<&str> {
    let marks = [
        (submission.is_late(), "late"),
        (submission.set_score.is_some(), "score set by hand"),
        (submission.incomplete, "incomplete"),
        (!submission.needs_person.is_empty(), "needs a person"),
    ];
    let codes = submission.diagnoses.iter().map(|diagnosis| diagnosis.code.as_str());
    marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| mark).chain(codes).collect()
}
