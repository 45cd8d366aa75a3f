//! GitHub Actions: an annotation for each failure, and a summary of the step.

use std::io::{self, Write};

use super::comparison::{self, Cell, Table};
use super::text::visible;
use super::{baseline, overview};
use crate::grade::Standing;
use crate::record::{CaseRecord, CaseResult, Outcome, Results, Submission};

/// GitHub shows no more errors than this for one step.
const MAX_SHOWN: usize = 10;

/// The results that fail the run or leave it undecided, from the simplest.
fn failures(results: &Results) -> Vec<(&Submission, &CaseRecord, &CaseResult)> {
    let mut failures = Vec::from_iter(results.all_results().filter(|(submission, _, result)| {
        results.standing(submission, result).outcome() != Outcome::AllAccepted
    }));
    failures.sort_by_key(|(_, case, _)| case.simplicity());
    failures
}

pub fn write_annotations(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let mut annotate = |level: &str, case: Option<&CaseRecord>, title: &str, message: &str| {
        let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
        write!(out, "::{level} ")?;
        if let Some(CaseRecord { file: Some(file), line, .. }) = case {
            write!(out, "file={},line={},", property(file), line.unwrap_or(1))?;
        }
        writeln!(out, "title={}::{}", property(title), data(message))
    };
    for warning in overview::warnings(results) {
        annotate("warning", None, "tile-judge", &warning)?;
    }
    for unread in results.submissions.iter().filter_map(|one| results.unread_answer(one)) {
        annotate("error", None, "tile-judge", &visible(&unread.message))?;
    }
    let mut room = MAX_SHOWN;
    for (submission, check) in baseline::effort_checks(results) {
        let level = match results.effort_standing(submission, check) {
            Standing::Passed => continue,
            Standing::Excused => "warning",
            Standing::Failed | Standing::Undecided => "error",
        };
        room = room.saturating_sub(usize::from(level == "error"));
        let worst = check.worst.as_ref().map(|worst| &worst.case);
        let case = results.cases.iter().find(|case| Some(&case.id) == worst);
        let title = format!("{}: {}", submission.name, check.measure);
        let message = baseline::describe_effort(results, check);
        annotate(level, case.or(results.cases.first()), &title, &message)?;
    }
    for (submission, case, result) in failures(results).into_iter().take(room) {
        let title = format!("{}: {}", submission.name, case.id);
        let message = baseline::explanation(results, case, result, false);
        annotate("error", Some(case), &title, &message)?;
    }
    Ok(())
}

/// Writes the step's summary, in Markdown.
pub fn write_summary(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    write!(out, "### tile-judge\n\n{}", markdown(&comparison::totals_table(results)))?;
    if results.is_comparison() {
        writeln!(out, "\n{}", escaped(&comparison::basis_of_totals(results)))?;
        for table in comparison::stat_tables(results) {
            let (title, table) = (escaped(&table[0][0].text), markdown(&table));
            writeln!(out, "\n<details><summary>{title}</summary>\n\n{table}\n</details>")?;
        }
    }
    for warning in overview::warnings(results) {
        writeln!(out, "\n**Warning:** {}", escaped(&warning))?;
    }
    if results.has_baseline {
        writeln!(out, "\nCompared {}\n", escaped(&baseline::tally(results)))?;
        for program in &results.submissions {
            let Some((standing, changes)) = baseline::standing_of(results, program) else {
                continue;
            };
            let (name, word) = (escaped(&program.name), baseline::word_for(standing));
            writeln!(out, "- **{name}**, {word}: {changes}")?;
        }
    }
    for (submission, check) in baseline::effort_checks(results) {
        let check = baseline::describe_effort(results, check);
        writeln!(out, "- **{}**, {}", escaped(&submission.name), escaped(&check))?;
    }
    for submission in &results.submissions {
        for diagnosis in &submission.diagnoses {
            let (name, message) = (escaped(&submission.name), escaped(&diagnosis.message));
            writeln!(out, "\n**{name}**, likely cause {}: {message}", diagnosis.code)?;
        }
    }
    let failures = failures(results);
    for (submission, case, result) in failures.iter().take(MAX_SHOWN) {
        writeln!(out, "\n#### {}: {}\n", escaped(&submission.name), escaped(&case.id))?;
        let explanation = baseline::explanation(results, case, result, false);
        // No text can end an indented block, as it could a fenced one.
        writeln!(out, "    {}", explanation.replace('\n', "\n    "))?;
    }
    match failures.len().saturating_sub(MAX_SHOWN) {
        0 => writeln!(out),
        more => writeln!(out, "\n{more} more are not shown.\n"),
    }
}

fn markdown(table: &Table) -> String {
    let cell = |cell: &Cell| match cell.bar {
        Some(_) => format!("| {}<br>{} ", escaped(&cell.text), cell.bar_text()),
        None => format!("| {} ", escaped(&cell.text)),
    };
    let mut lines = Vec::from_iter(table.iter().map(|row| row.iter().map(cell).collect()));
    lines.insert(1, "|---".repeat(table[0].len()));
    lines.join("|\n") + "|\n"
}

/// Text in which Markdown finds nothing to act on.
fn escaped(text: &str) -> String {
    let escape = |c: char| {
        if "<>&|\\`*_[]~$@#:".contains(c) { format!("&#{};", u32::from(c)) } else { c.to_string() }
    };
    visible(text).chars().map(escape).collect()
}
