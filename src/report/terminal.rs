//! The report for people. It always writes colour codes; the stream drops them where they do not belong.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::text::visible;
use super::{details, program};
use crate::results::{CaseRecord, CaseResult, Results, Submission};
use crate::verdict::Verdict;

/// Up to this many cases, the accepted ones are listed too.
const MAX_LISTED: usize = 12;
const MAX_IN_FULL: usize = 5;
const MAX_IN_BRIEF: usize = 10;
const INDENT: &str = "     ";

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const UNSURE: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub diff: bool,
    /// Whether every result is shown in full.
    pub verbose: bool,
}

pub fn write(out: &mut dyn Write, results: &Results, options: Options) -> io::Result<()> {
    for submission in &results.submissions {
        if results.submissions.len() > 1 {
            writeln!(out, "{BOLD}== {}{BOLD:#}", visible(&submission.name))?;
        }
        for repair in program::repairs(submission) {
            writeln!(out, "{UNSURE}NOTE{UNSURE:#} {repair}")?;
        }
        match program::not_run(submission).zip(results.cases.first()) {
            Some((result, case)) => {
                write_headline(out, &CaseResult { case: "every case".into(), ..result.clone() })?;
                if !write_details(out, case, result, options)? {
                    writeln!(out)?;
                }
            }
            None => write_results(out, &results.cases, submission, options)?,
        }
    }
    results.submissions.iter().try_for_each(|submission| write_summary(out, submission))
}

fn write_results(
    out: &mut dyn Write,
    cases: &[CaseRecord],
    submission: &Submission,
    options: Options,
) -> io::Result<()> {
    let results = &submission.results;
    let failures = by_interest(results);
    let (in_full, rest) = failures.split_at(if options.diff {
        failures.len()
    } else {
        failures.len().min(MAX_IN_FULL)
    });
    let in_full: HashSet<usize> = in_full.iter().copied().collect();
    let in_brief = &rest[..rest.len().min(MAX_IN_BRIEF)];
    let mut needs_gap = false;
    for (index, (case, result)) in cases.iter().zip(results).enumerate() {
        let is_full = options.verbose || in_full.contains(&index) || results.len() == 1;
        if is_full || results.len() <= MAX_LISTED || in_brief.contains(&index) {
            write_headline(out, result)?;
            needs_gap = !(is_full && write_details(out, case, result, options)?);
        }
    }
    if !rest.is_empty() && !options.verbose {
        let count = rest.len();
        writeln!(
            out,
            "{INDENT}({count} of the failures are not shown in full; --verbose shows all)"
        )?;
        needs_gap = true;
    }
    if needs_gap { writeln!(out) } else { Ok(()) }
}

/// The failures: first the simplest of each verdict, then the others from simple to hard.
fn by_interest(results: &[CaseResult]) -> Vec<usize> {
    let mut failures: Vec<usize> =
        (0..results.len()).filter(|&index| results[index].verdict != Verdict::Accepted).collect();
    failures.sort_by_key(|&index| results[index].optimal.unwrap_or(usize::MAX));
    let mut seen = HashSet::new();
    let (first, others): (Vec<_>, Vec<_>) =
        failures.into_iter().partition(|&index| seen.insert(results[index].verdict));
    [first, others].concat()
}

fn write_headline(out: &mut dyn Write, result: &CaseResult) -> io::Result<()> {
    let (tag, style) = match result.verdict {
        Verdict::Accepted => ("PASS", GOOD),
        Verdict::Skipped => ("SKIP", UNSURE),
        verdict if verdict.is_undecided() => ("OPEN", UNSURE),
        _ => ("FAIL", BAD),
    };
    let (style, case, message) = (style.bold(), visible(&result.case), visible(&result.message));
    writeln!(out, "{style}{tag}{style:#} {case}  {BOLD}{}{BOLD:#}: {message}", result.verdict)
}

/// Tells whether there were any.
fn write_details(
    out: &mut dyn Write,
    case: &CaseRecord,
    result: &CaseResult,
    options: Options,
) -> io::Result<bool> {
    let paragraphs = details::paragraphs(case, result, options.diff);
    for paragraph in &paragraphs {
        for line in &paragraph.lines {
            let style = match line.chars().next().filter(|_| paragraph.is_diff) {
                Some('-') => GOOD,
                Some('+') => BAD,
                _ => Style::new(),
            };
            writeln!(out, "{INDENT}{style}{line}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(!paragraphs.is_empty())
}

fn write_summary(out: &mut dyn Write, submission: &Submission) -> io::Result<()> {
    let mut tally = submission.tally();
    let accepted = tally.remove(&Verdict::Accepted).unwrap_or(0);
    let style = if tally.is_empty() { GOOD } else { BAD }.bold();
    let total = submission.results.len();
    write!(out, "{}: {style}{accepted} of {total} accepted{style:#}", visible(&submission.name))?;
    for (verdict, count) in tally {
        write!(out, ", {count} {verdict}")?;
    }
    if (submission.score, submission.max_score) != (accepted as f64, total as f64) {
        write!(out, "; {} of {} points", submission.score, submission.max_score)?;
    }
    if let Some(usage) = program::usage(&submission.results) {
        write!(out, "; {usage}")?;
    }
    writeln!(out, "{}", if submission.incomplete { " (incomplete)" } else { "" })
}
