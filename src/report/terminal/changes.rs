//! What differs from the baseline.

use std::io::{self, Write};

use super::{BAD, GOOD, UNSURE};
use crate::report::text::visible;
use crate::results::{Change, Results};

const MAX_OF_A_KIND: usize = 15;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let kinds = [
        (Change::Worse, "worse", BAD),
        (Change::Mended, "mended", GOOD),
        (Change::New, "new", UNSURE),
    ];
    let mut counts = Vec::new();
    writeln!(out)?;
    for (kind, word, style) in kinds {
        let all = results
            .submissions
            .iter()
            .flat_map(|it| it.results.iter().map(move |result| (it, result)));
        let mut changed: Vec<_> = all.filter(|(_, result)| result.change() == kind).collect();
        changed.sort_by_key(|(_, result)| !results.counts_against(result));
        for (submission, result) in changed.iter().take(MAX_OF_A_KIND) {
            let whose =
                (results.submissions.len() > 1).then(|| format!("{}: ", submission.title()));
            let line = format!(
                "{}{}  {}",
                whose.unwrap_or_default(),
                result.case,
                result.describe_change()
            );
            writeln!(out, "{0}{1:<6}{0:#} {2}", style.bold(), word.to_uppercase(), visible(&line))?;
        }
        counts.push(format!("{} {word}", changed.len()));
    }
    writeln!(out, "against the baseline: {}", counts.join(", "))
}
