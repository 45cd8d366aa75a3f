//! GitHub Actions: an annotation for each failure, and a summary of the step.

use std::io::{self, Write};

use super::table::comparison::{Cell, Comparison};
use super::table::stats;
use super::text::visible;
use super::{advice, changes, details, effort};
use crate::grade::Standing;
use crate::record::{CaseRecord, CaseResult, Outcome, Results, Submission};

/// GitHub shows no more errors than this for one step.
const MAX_SHOWN: usize = 10;

/// The results that fail the run or leave it undecided, from the simplest.
fn failures(results: &Results) -> Vec<(&Submission, &CaseRecord, &CaseResult)> {
    let mut failures = Vec::new();
    for submission in &results.submissions {
        for (case, result) in results.cases.iter().zip(&submission.results) {
            if results.standing(submission, result).outcome() != Outcome::AllAccepted {
                failures.push((submission, case, result));
            }
        }
    }
    failures.sort_by_key(|(_, case, _)| case.simplicity());
    failures
}

fn explanation(results: &Results, case: &CaseRecord, result: &CaseResult) -> String {
    let evidence = details::in_full(case, result, false);
    match changes::regression(results, result) {
        Some(regression) => format!("{regression}\n\n{evidence}"),
        None => evidence,
    }
}

pub fn write_annotations(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for sentence in advice::advice(results) {
        annotate(out, "warning", None, "tile-judge", &sentence)?;
    }
    for unread in results.submissions.iter().filter_map(|one| results.unread_answer(one)) {
        annotate(out, "error", None, "tile-judge", &visible(&unread.message))?;
    }
    let mut room = MAX_SHOWN;
    for (submission, check) in effort::checks(results) {
        let level = match results.effort_standing(submission, check) {
            Standing::Passed => continue,
            Standing::Excused => "warning",
            Standing::Failed | Standing::Undecided => {
                room = room.saturating_sub(1);
                "error"
            }
        };
        let worst = check.worst.as_ref().map(|worst| &worst.case);
        let case = results.cases.iter().find(|case| Some(&case.id) == worst);
        let title = format!("{}: {}", submission.name, check.measure);
        let message = effort::describe(results, check);
        annotate(out, level, case.or(results.cases.first()), &title, &message)?;
    }
    for (submission, case, result) in failures(results).into_iter().take(room) {
        let title = format!("{}: {}", submission.name, case.id);
        annotate(out, "error", Some(case), &title, &explanation(results, case, result))?;
    }
    Ok(())
}

fn annotate(
    out: &mut dyn Write,
    level: &str,
    case: Option<&CaseRecord>,
    title: &str,
    message: &str,
) -> io::Result<()> {
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    write!(out, "::{level} ")?;
    if let Some(CaseRecord { file: Some(file), line, .. }) = case {
        write!(out, "file={},line={},", property(file), line.unwrap_or(1))?;
    }
    writeln!(out, "title={}::{}", property(title), data(message))
}

/// In Markdown.
pub fn write_summary(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    writeln!(out, "### tile-judge\n")?;
    write_tables(out, results)?;
    for sentence in advice::advice(results) {
        writeln!(out, "\n**Warning:** {}", literal(&sentence))?;
    }
    if results.has_baseline {
        writeln!(out, "\nCompared {}\n", literal(&changes::tally(results)))?;
    }
    for (submission, check) in effort::checks(results) {
        let [name, check] = [&submission.name, &effort::describe(results, check)];
        writeln!(out, "- **{}**, {}", literal(name), literal(check))?;
    }
    for submission in &results.submissions {
        for diagnosis in &submission.diagnoses {
            let [name, code, message] =
                [&submission.name, &diagnosis.code.to_string(), &diagnosis.message]
                    .map(|text| literal(text));
            writeln!(out, "\n**{name}**, likely cause {code}: {message}")?;
        }
    }
    let failures = failures(results);
    for (submission, case, result) in failures.iter().take(MAX_SHOWN) {
        writeln!(out, "\n#### {}: {}\n", literal(&submission.name), literal(&case.id))?;
        // No text can end an indented block, as it could a fenced one.
        explanation(results, case, result)
            .lines()
            .try_for_each(|line| writeln!(out, "    {line}"))?;
    }
    match failures.len().saturating_sub(MAX_SHOWN) {
        0 => writeln!(out),
        more => writeln!(out, "\n{more} more are not shown.\n"),
    }
}

fn write_tables(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let literals = |row: &Vec<String>| Vec::from_iter(row.iter().map(|text| literal(text)));
    let with_bar = |cell: &Cell| match cell.share {
        Some(_) => format!("{}<br>{}", literal(&cell.text), cell.bar()),
        None => literal(&cell.text),
    };
    let Comparison { heading, rows } = Comparison::of(results);
    let rows = rows.iter().map(|row| row.iter().map(with_bar).collect());
    write_table(out, [literals(&heading)].into_iter().chain(rows))?;
    if results.submissions.len() > 1 && !results.is_class {
        for rows in stats::tables(results) {
            writeln!(out, "\n<details><summary>{}</summary>\n", literal(&rows[0][0]))?;
            write_table(out, rows.iter().map(literals))?;
            writeln!(out, "\n</details>")?;
        }
    }
    Ok(())
}

/// The first row is the heading. The cells are Markdown already.
fn write_table(out: &mut dyn Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    for (index, cells) in rows.enumerate() {
        writeln!(out, "| {} |", cells.join(" | "))?;
        if index == 0 {
            writeln!(out, "|{}", "---|".repeat(cells.len()))?;
        }
    }
    Ok(())
}

/// Text in which Markdown finds nothing to act on.
fn literal(text: &str) -> String {
    let escaped = |c: char| match c {
        '<' | '>' | '&' | '|' | '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '@' | '#'
        | ':' => {
            format!("&#{};", u32::from(c))
        }
        _ => c.to_string(),
    };
    visible(text).chars().map(escaped).collect()
}
