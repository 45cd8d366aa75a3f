//! What a program's build and runs add to the plain-text reports.

use tile_core::verdict::Verdict;

use super::overview::Totals;
use super::text::visible;
use crate::record::{CaseRecord, CaseResult, Submission};
use crate::words::amount;

/// What it wrote, each stream as a paragraph. Output that was read as an answer is shown by the
/// answer's own evidence instead.
pub fn printed(result: &CaseResult) -> Vec<Vec<String>> {
    let Some(printed) = &result.printed else { return Vec::new() };
    let is_answer = result.verdict <= Verdict::WrongLength
        || matches!(result.verdict, Verdict::Unproven | Verdict::WrongSearch | Verdict::WrongValue);
    let errors = if result.run.is_some() { "its stderr:" } else { "the compiler's errors:" };
    let streams = [("its output:", &printed.output, !is_answer), (errors, &printed.errors, true)];
    let shown = streams.into_iter().filter(|(_, text, wanted)| *wanted && !text.is_empty());
    let quote = |line: &str| format!("| {}", visible(line)).trim_end().to_owned();
    shown
        .map(|(title, text, _)| [title.into()].into_iter().chain(text.lines().map(quote)).collect())
        .collect()
}

/// The CPU time of all these runs, and the peak memory of any.
pub fn usage(results: &[CaseResult]) -> Option<String> {
    let Totals { cpu_seconds, peak_memory_bytes, .. } = Totals::of(results);
    Some(format!("{cpu_seconds:.2} s of CPU, {} of memory", amount(peak_memory_bytes?)))
}

pub fn repairs(submission: &Submission) -> impl Iterator<Item = String> {
    let repairs = submission.program.iter().flat_map(|program| &program.repairs);
    repairs.map(|repair| visible(&format!("{}: {}", repair.code, repair.message)))
}

/// The command that judges one case of a submission again.
pub fn rerun_command(rerun: &[String], case: &CaseRecord) -> String {
    let mut words = [&["judge".to_owned()], rerun].concat();
    let mut id = &case.id;
    // The cases are the first argument of `run` and of `check`.
    if let Some((copy, cases)) = case.student_copy.as_ref().zip(words.get_mut(2)) {
        (*cases, id) = (copy.cases.clone(), &copy.id);
    }
    if id.starts_with('-') {
        words.push(format!("--filter={id}"));
    } else {
        words.extend(["--filter".to_owned(), id.clone()]);
    }
    shell_words::join(words)
}
