//! What a program's build and runs add to the plain-text reports.

use super::text::visible;
use crate::results::{CaseResult, Submission, Totals, amount};
use crate::verdict::Verdict;

/// What it wrote, each stream as a paragraph. Output that was read as an answer is shown by the
/// answer's own evidence instead.
pub fn printed(result: &CaseResult) -> Vec<Vec<String>> {
    let Some(printed) = &result.printed else { return Vec::new() };
    let is_answer = result.verdict <= Verdict::WrongLength || result.verdict == Verdict::Unproven;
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
