//! The grades, for a spreadsheet.

use std::io::{self, Write};

use super::text::visible;
use crate::results::{Results, Submission, Totals};

/// Without it, Excel reads the file in the system's own code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

const HEADING: [&str; 10] = [
    "name",
    "id",
    "score",
    "max_score",
    "incomplete",
    "late",
    "accepted",
    "diagnoses",
    "needs_person",
    "comment",
];

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut sheet =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(out);
    let folders = results.submissions.iter().take(1).flat_map(|first| &first.subtotals);
    let folders = folders.map(|it| text_cell(&format!("{} (of {})", it.title(), it.max_score)));
    sheet.write_record(HEADING.map(String::from).into_iter().chain(folders))?;
    results.submissions.iter().try_for_each(|submission| sheet.write_record(row(submission)))?;
    sheet.flush()
}

fn row(submission: &Submission) -> Vec<String> {
    let yes_or_no = |holds| if holds { "yes" } else { "no" }.to_owned();
    let codes: Vec<&str> = submission.diagnoses.iter().map(|it| it.code.as_str()).collect();
    let mut row = vec![
        text_cell(&submission.name),
        text_cell(submission.id.as_deref().unwrap_or_default()),
        submission.score.to_string(),
        submission.max_score.to_string(),
        yes_or_no(submission.incomplete),
        yes_or_no(submission.is_late()),
        Totals::of(&submission.results).accepted.to_string(),
        text_cell(&codes.join(" ")),
        text_cell(&submission.needs_person.join("; ")),
        text_cell(submission.comment.as_deref().unwrap_or_default()),
    ];
    row.extend(submission.subtotals.iter().map(|subtotal| subtotal.score.to_string()));
    row
}

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn text_cell(text: &str) -> String {
    let line = visible(&text.lines().collect::<Vec<_>>().join(" "));
    let guarded = |part: &str| {
        let first = part.trim_start_matches([' ', '"']).chars().next().map(crate::puzzle::narrow);
        format!("{}{part}", if matches!(first, Some('=' | '+' | '-' | '@')) { "'" } else { "" })
    };
    line.split_inclusive(';').map(guarded).collect()
}
