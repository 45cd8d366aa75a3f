//! Lists what differs from the baseline, and from the last grading.

use std::io::{self, Write};

use anstyle::Style;

use super::{BAD, BOLD, GOOD, UNSURE};
use crate::grade::folder::ScoreChange;
use crate::record::{EffortStatus, Results, Submission};
use crate::report::text::{counted, visible};
use crate::report::{changes, effort};

const MAX_OF_A_KIND: usize = 15;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    writeln!(out)?;
    let mut write_line = |tag: &str, style: Style, submission: &Submission, text: String| {
        let whose = (results.submissions.len() > 1).then(|| format!("{}: ", submission.title()));
        let line = visible(&(whose.unwrap_or_default() + &text));
        writeln!(out, "{0}{1:<6}{0:#} {line}", style.bold(), tag.to_uppercase())
    };
    for ((kind, word), style) in changes::KINDS.into_iter().zip([BAD, GOOD, UNSURE]) {
        let mut changed = changes::of_kind(results, kind);
        changed.sort_by_key(|(_, result)| !results.counts_against(result));
        for (submission, result) in changed.into_iter().take(MAX_OF_A_KIND) {
            let text = format!("{}  {}", result.case, result.describe_change());
            write_line(word, style, submission, text)?;
        }
    }
    for (submission, check) in effort::checks(results) {
        let (tag, style) = match check.status {
            EffortStatus::Within => ("pass", GOOD),
            EffortStatus::Exceeded => ("worse", BAD),
            EffortStatus::TooSmall => ("note", UNSURE),
            EffortStatus::Unrecorded => ("open", UNSURE),
        };
        write_line(tag, style, submission, effort::describe(results, check))?;
    }
    writeln!(out, "{}", changes::tally(results))
}

/// Lists every change, however many there are, since each is somebody's grade.
pub fn write_score_changes(out: &mut dyn Write, changes: &[ScoreChange]) -> io::Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "\n{BOLD}{} changed since the last run{BOLD:#}",
        counted(changes.len(), "score")
    )?;
    for ScoreChange { student, before, after } in changes {
        let change = match after {
            Some(after) if after.max_score == before.max_score => {
                format!("{} -> {}", before.score, after.score)
            }
            Some(after) => format!(
                "{} of {} -> {} of {}",
                before.score, before.max_score, after.score, after.max_score
            ),
            None => format!("{} -> no longer in the class", before.score),
        };
        writeln!(out, "  {}: {change}", visible(student))?;
    }
    writeln!(out)
}
