//! The report for people. It always writes colour codes; the stream drops them where they do not belong.

mod changes;
mod class;
mod comparison;
mod first_fix;

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
pub use changes::write_score_changes;
use tile_core::verdict::Verdict;
use unicode_width::UnicodeWidthStr;

use super::overview::Totals;
use super::text::{counted, first_few, padded, visible, wrapped};
use super::{adaptation, advice, details, program, table};
use crate::record::{CaseRecord, CaseResult, Diagnosis, Results, Submission};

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
pub struct DetailLevel {
    pub diff: bool,
    /// Whether every result is shown in full.
    pub verbose: bool,
}

pub fn write(out: &mut dyn Write, results: &Results, options: DetailLevel) -> io::Result<()> {
    if !results.is_class || options.verbose || options.diff {
        results
            .submissions
            .iter()
            .try_for_each(|submission| write_submission(out, results, submission, options))?;
    }
    if !results.is_class {
        write_advice(out, results)?;
        write_first_fix(out, results)?;
    }
    match &results.submissions[..] {
        _ if results.is_class => class::write(out, results)?,
        [only] => write_summary(out, only)?,
        _ => comparison::write(out, results)?,
    }
    if results.has_baseline {
        changes::write(out, results)?;
    }
    Ok(())
}

/// Lines are not wrapped, as they may end in a command to copy.
fn write_advice(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let sentences = advice::advice(results);
    sentences
        .iter()
        .try_for_each(|sentence| writeln!(out, "{UNSURE}warning:{UNSURE:#} {sentence}\n"))
}

fn write_first_fix(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let lines = first_fix::lines(results);
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "{BOLD}NEXT{BOLD:#} {}\n", lines.join(&format!("\n{INDENT}")))
}

fn write_submission(
    out: &mut dyn Write,
    all: &Results,
    submission: &Submission,
    options: DetailLevel,
) -> io::Result<()> {
    if all.submissions.len() > 1 {
        writeln!(out, "{BOLD}== {}{BOLD:#}", visible(&submission.title()))?;
    }
    for (number, line) in adaptation::lines(submission).iter().enumerate() {
        writeln!(out, "{UNSURE}{}{UNSURE:#} {line}", if number == 0 { "NOTE" } else { "    " })?;
    }
    for repair in program::repairs(submission) {
        writeln!(out, "{UNSURE}NOTE{UNSURE:#} {repair}")?;
    }
    match submission.sole_result().filter(|_| all.cases.len() > 1) {
        Some(result) => {
            write_headline(out, &CaseResult { case: "every case".into(), ..result.clone() })?;
            if !write_details(out, &all.cases[0], result, options)? {
                writeln!(out)?;
            }
        }
        None => write_results(out, all, submission, options)?,
    }
    if let Some(unread) = all.unread_answer(submission) {
        writeln!(out, "{BAD}FAIL{BAD:#} {}\n", visible(&unread.message))?;
    }
    submission.diagnoses.iter().try_for_each(|diagnosis| write_diagnosis(out, diagnosis))
}

fn write_results(
    out: &mut dyn Write,
    all: &Results,
    submission: &Submission,
    options: DetailLevel,
) -> io::Result<()> {
    let results = &submission.results;
    let failed = (0..results.len()).filter(|&index| results[index].verdict != Verdict::Accepted);
    let is_news = |&index: &usize| {
        all.counts_against(&results[index]) || results[index].verdict.is_undecided()
    };
    let shown: Vec<usize> = if all.has_baseline {
        failed.clone().filter(is_news).collect()
    } else if options.diff {
        failed.clone().collect()
    } else {
        submission.telling_failures(&all.cases)
    };
    let (in_full, rest) =
        shown.split_at(shown.len().min(if options.diff { usize::MAX } else { MAX_IN_FULL }));
    let in_full: HashSet<usize> = in_full.iter().copied().collect();
    let in_brief = &rest[..rest.len().min(MAX_IN_BRIEF)];
    let mut needs_gap = false;
    for (index, (case, result)) in all.cases.iter().zip(results).enumerate() {
        let is_full = options.verbose || in_full.contains(&index) || results.len() == 1;
        if is_full || results.len() <= MAX_LISTED || in_brief.contains(&index) {
            write_headline(out, result)?;
            needs_gap = !(is_full && write_details(out, case, result, options)?);
        }
    }
    let more = failed.count() - in_full.len();
    if more > 0 && !options.verbose && results.len() > 1 {
        writeln!(out, "{INDENT}(--verbose shows {} more in full)", counted(more, "failure"))?;
        needs_gap = true;
    }
    if needs_gap { writeln!(out) } else { Ok(()) }
}

fn write_diagnosis(out: &mut dyn Write, diagnosis: &Diagnosis) -> io::Result<()> {
    let Diagnosis { code, message, advice, cases } = diagnosis;
    writeln!(out, "{0}HINT{0:#} likely cause: {BOLD}{1}{BOLD:#}", UNSURE.bold(), code)?;
    let explained =
        format!("It explains {}: {}", counted(cases.len(), "failure"), first_few(cases, 3));
    for text in [message, advice].into_iter().chain((!cases.is_empty()).then_some(&explained)) {
        wrapped(&visible(text), details::WIDTH)
            .iter()
            .try_for_each(|line| writeln!(out, "{INDENT}{line}"))?;
    }
    writeln!(out)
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
    options: DetailLevel,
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
    let (accepted, total) = (Totals::of(&submission.results).accepted, submission.results.len());
    let style = if accepted == total { GOOD } else { BAD }.bold();
    write!(out, "{}: {style}{accepted} of {total} accepted{style:#}", visible(&submission.name))?;
    if accepted < total {
        write!(out, ", {}", table::failures(submission))?;
    }
    if (submission.score, submission.max_score) != (accepted as f64, total as f64) {
        write!(out, "; {} of {} points", submission.score, submission.max_score)?;
    }
    if let Some(usage) = program::usage(&submission.results) {
        write!(out, "; {usage}")?;
    }
    writeln!(out, "{}", if submission.incomplete { " (incomplete)" } else { "" })
}

fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for (index, row) in rows.iter().enumerate() {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, width)| padded(cell, width + 2)).collect();
        let style = if index == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.trim_end())?;
    }
    Ok(())
}
