//! GitHub Actions: an annotation for each failure, and a summary of the step.

use std::io::{self, Write};

use super::text::visible;
use super::{details, table};
use crate::results::{CaseRecord, CaseResult, Results, Submission};

/// GitHub shows no more errors than this for one step.
const MAX_SHOWN: usize = 10;

/// The failures to show, from the simplest.
fn failures(results: &Results) -> Vec<(&Submission, &CaseRecord, &CaseResult)> {
    let all = results.submissions.iter().flat_map(|submission| {
        results.cases.iter().zip(&submission.results).map(move |(case, it)| (submission, case, it))
    });
    let is_shown =
        |result: &CaseResult| results.counts_against(result) || result.verdict.is_undecided();
    let mut failures: Vec<_> = all.filter(|(_, _, result)| is_shown(result)).collect();
    failures.sort_by_key(|(_, case, _)| case.optimal.unwrap_or(usize::MAX));
    failures
}

pub fn write_annotations(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    for (submission, case, result) in failures(results).into_iter().take(MAX_SHOWN) {
        let file = case.file.as_ref().map(|file| format!("file={},", property(file)));
        let title = property(&format!("{}: {}", submission.name, case.id));
        let message = data(&details::in_full(case, result, false));
        writeln!(out, "::error {}title={title}::{message}", file.unwrap_or_default())?;
    }
    Ok(())
}

/// In Markdown.
pub fn write_summary(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    writeln!(out, "### tile-judge\n")?;
    for (index, row) in table::comparison(results).iter().enumerate() {
        let cells: Vec<String> = row.iter().map(|cell| literal(cell)).collect();
        writeln!(out, "| {} |", cells.join(" | "))?;
        if index == 0 {
            writeln!(out, "|{}", "---|".repeat(row.len()))?;
        }
    }
    for submission in &results.submissions {
        for diagnosis in &submission.diagnoses {
            let [name, code, message] =
                [&submission.name, &diagnosis.code, &diagnosis.message].map(|it| literal(it));
            writeln!(out, "\n**{name}**, likely cause {code}: {message}")?;
        }
    }
    let failures = failures(results);
    for (submission, case, result) in failures.iter().take(MAX_SHOWN) {
        writeln!(out, "\n#### {}: {}\n", literal(&submission.name), literal(&case.id))?;
        // No text can end an indented block, as it could a fenced one.
        details::in_full(case, result, false)
            .lines()
            .try_for_each(|it| writeln!(out, "    {it}"))?;
    }
    match failures.len().saturating_sub(MAX_SHOWN) {
        0 => writeln!(out),
        more => writeln!(out, "\n{more} more are not shown.\n"),
    }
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
