//! The grades, for a spreadsheet.

use std::io::{self, Write};

use super::overview::Totals;
use super::text::visible;
use crate::record::{Results, Submission};

/// Without this mark, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
const HEADING: &str =
    "name,id,score,max_score,incomplete,late,accepted,diagnoses,needs_person,comment";

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut sheet =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(out);
    let mut heading = Vec::from_iter(HEADING.split(',').map(String::from));
    for folder in results.submissions.iter().take(1).flat_map(Submission::folder_subtotals) {
        heading.push(text_cell(&format!("{} (of {})", folder.title(), folder.max_score)));
    }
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

fn row(student: &Submission) -> Vec<String> {
    let yes_or_no = |holds| if holds { "yes" } else { "no" }.to_owned();
    let mut row = vec![
        text_cell(&student.name),
        text_cell(student.id.as_deref().unwrap_or_default()),
        student.score.to_string(),
        student.max_score.to_string(),
        yes_or_no(student.incomplete),
        yes_or_no(student.is_late()),
        Totals::of(&student.results).accepted.to_string(),
        Vec::from_iter(student.diagnosis_codes()).join(" "),
        text_cell(&student.questions_line()),
        text_cell(student.comment.as_deref().unwrap_or_default()),
    ];
    row.extend(student.folder_subtotals().map(|subtotal| subtotal.score.to_string()));
    row
}

/// Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.
pub fn text_cell(text: &str) -> String {
    let line = visible(&Vec::from_iter(text.lines()).join(" "));
    let guarded = |part: &str| {
        let first =
            part.trim_start_matches([' ', '"']).chars().next().map(tile_core::puzzle::narrow);
        format!("{}{part}", if matches!(first, Some('=' | '+' | '-' | '@')) { "'" } else { "" })
    };
    line.split_inclusive(';').map(guarded).collect()
}
