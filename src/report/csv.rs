//! The grades, for a spreadsheet.

use std::io::{self, Write};

use super::overview::{Totals, questions_line};
use super::text::visible;
use crate::lab::suite::scoring::RubricItem;
use crate::record::{Results, Submission, shown};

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
        heading.push(text_cell(&format!("{} (of {})", folder.title(), shown(folder.max_score))));
    }
    for RubricItem { name, points, .. } in &results.scoring.rubric {
        let titles = [format!("{name} (of {points})"), format!("{name} comment")];
        heading.extend(titles.map(|title| text_cell(&title)));
    }
    if results.scoring.late.is_some() {
        heading.extend(["days_late", "late_cost"].map(String::from));
    }
    let has_changes = results.submissions.iter().any(|student| student.overruled_score().is_some());
    if has_changes {
        heading.extend(["by_hand", "computed_score"].map(String::from));
    }
    sheet.write_record(heading)?;
    for student in &results.submissions {
        let mut row = row(student);
        if has_changes {
            row.extend([student.points_by_hand(), student.computed_score].map(points_cell));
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
        points_cell(student.score),
        points_cell(student.max_score),
        yes_or_no(student.incomplete),
        yes_or_no(student.is_late()),
        Totals::of(&student.results).accepted.to_string(),
        Vec::from_iter(student.diagnosis_codes()).join(" "),
        text_cell(&questions_line(&student.questions)),
        text_cell(student.comment.as_deref().unwrap_or_default()),
    ];
    row.extend(student.folder_subtotals().map(|subtotal| points_cell(subtotal.score)));
    for mark in &student.marks {
        row.push(mark.points.map(points_cell).unwrap_or_default());
        row.push(text_cell(mark.comment.as_deref().unwrap_or_default()));
    }
    row.extend(student.lateness.iter().flat_map(|it| [it.days.to_string(), points_cell(it.cost)]));
    row
}

fn points_cell(points: f64) -> String {
    shown(points).to_string()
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
