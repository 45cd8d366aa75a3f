//! The grades, for a spreadsheet.

use std::io::{self, Write};

use super::overview::Totals;
use super::text::visible;
use crate::record::{Results, Submission};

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
    let folders = results.submissions.iter().take(1).flat_map(Submission::folder_subtotals);
    let mut heading = HEADING.map(String::from).to_vec();
    heading.extend(
        folders.map(|folder| text_cell(&format!("{} (of {})", folder.title(), folder.max_score))),
    );
    let has_changes = results.submissions.iter().any(|student| student.overruled_score().is_some());
    if has_changes {
        heading.extend(["by_hand", "computed_score"].map(String::from));
    }
    sheet.write_record(heading)?;
    for student in &results.submissions {
        let mut row = row(student);
        if has_changes {
            let computed = student.overruled_score().unwrap_or(student.score);
            row.extend([student.points_by_hand(), computed].map(|points| points.to_string()));
        }
        sheet.write_record(row)?;
    }
    sheet.flush()
}

fn row(submission: &Submission) -> Vec<String> {
    let yes_or_no = |holds| if holds { "yes" } else { "no" }.to_owned();
    let codes =
        Vec::from_iter(submission.diagnoses.iter().map(|diagnosis| diagnosis.code.to_string()));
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
    row.extend(submission.folder_subtotals().map(|subtotal| subtotal.score.to_string()));
    row
}

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn text_cell(text: &str) -> String {
    let line = visible(&text.lines().collect::<Vec<_>>().join(" "));
    let guarded = |part: &str| {
        let first =
            part.trim_start_matches([' ', '"']).chars().next().map(tile_core::puzzle::narrow);
        format!("{}{part}", if matches!(first, Some('=' | '+' | '-' | '@')) { "'" } else { "" })
    };
    line.split_inclusive(';').map(guarded).collect()
}
