//! Warnings about a whole run: what the machine lacks, and passes that may not last.

use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::language::{CrashCause, Installation};

use crate::record::{CaseResult, QuestionKind, Results, RunRecord, Submission};
use crate::report::text::{counted, first_few, visible};

/// Sentences for whoever ran the judge. Students see none of them.
pub fn advice(results: &Results) -> Vec<String> {
    let mut sentences = install_commands(results);
    if results.is_class {
        sentences.extend(fairer_limit(results));
    } else {
        sentences.extend(results.submissions.iter().filter_map(narrow_pass));
        sentences.extend(results.submissions.iter().filter_map(second_try));
    }
    sentences.iter().map(|sentence| visible(sentence)).collect()
}

fn runs(submission: &Submission) -> impl Iterator<Item = &RunRecord> {
    submission.results.iter().filter_map(|result| result.run.as_ref())
}

fn install_commands(results: &Results) -> Vec<String> {
    let installations =
        results.submissions.iter().flat_map(runs).filter_map(|run| match &run.known_cause {
            Some(CrashCause::MissingModule { install, .. }) => install.as_ref(),
            _ => None,
        });
    let sentence = |command| {
        format!(
            "Modules are missing. Leave out any that is only a file that was not handed in, and \
             install the rest with: {command}"
        )
    };
    Installation::commands(installations).into_iter().map(sentence).collect()
}

/// Suggests a limit within half of which every slow but right run would have ended.
fn fairer_limit(results: &Results) -> Option<String> {
    let is_slow = |student: &&Submission| {
        student.open_questions().iter().any(|question| question.kind == QuestionKind::Slow)
    };
    let students = Vec::from_iter(results.submissions.iter().filter(is_slow));
    let needed = |run: &RunRecord| Some(run.seconds_to_be_right()?.max(run.limit_seconds?));
    let slowest =
        students.iter().flat_map(|student| runs(student)).filter_map(needed).reduce(f64::max)?;
    Some(format!(
        "{} gave a right answer in under twice the time limit. To give the whole class more time, \
         set `limits: {{time: {}s}}` in suite.yaml.",
        counted(students.len(), "program"),
        (2.0 * slowest).ceil()
    ))
}

/// Warns of the accepted run that came nearest to its time limit, if it used more than half.
fn narrow_pass(submission: &Submission) -> Option<String> {
    let times = |result: &CaseResult| {
        let run = result.run.as_ref().filter(|_| result.verdict == Verdict::Accepted)?;
        Some((run.cpu_seconds, run.limit_seconds?))
    };
    let passes =
        submission.results.iter().filter_map(|result| Some((&result.case, times(result)?)));
    let narrow = passes.filter(|(_, (used, limit))| 2.0 * used > *limit);
    let (case, (used, limit)) =
        narrow.max_by(|(_, a), (_, b)| (a.0 / a.1).total_cmp(&(b.0 / b.1)))?;
    Some(format!(
        "{} used more than half of its time limit on {case} ({used:.2} of {limit} s), so it may \
         fail on a slower machine.",
        submission.title()
    ))
}

/// Warns of the cases that passed only in a new process.
fn second_try(submission: &Submission) -> Option<String> {
    let retried = submission.results.iter().filter(|it| it.notes.contains(&Note::DependsOnEarlier));
    let cases = Vec::from_iter(retried.map(|result| result.case.clone()));
    (!cases.is_empty()).then(|| {
        format!(
            "{} failed {} after other boards, and passed in a new process: {}. Look for state that \
             outlives an answer.",
            submission.title(),
            counted(cases.len(), "case"),
            first_few(&cases, 3)
        )
    })
}
