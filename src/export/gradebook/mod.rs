//! Fills in a gradebook with a class's scores. Every other cell stays byte for byte as it was.

mod matching;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

pub use matching::{Claim, Exception, claims};

use crate::intake::download::Platform;
use crate::intake::gradebook::{GradeRange, Gradebook, GradebookRow, number};
use crate::record::{Results, Submission, shown};
use crate::report::breakdown::Component;
use crate::report::csv::text_cell;
use crate::report::student_view::StudentView;

/// A gradebook that waits for the scores.
pub struct Filler {
    pub gradebook: Gradebook,
    /// Whether to convert the scores to the assignment's points, if the teacher has said.
    pub scale: Option<bool>,
    pub enter_incomplete: bool,
}

/// The cases and the assignment are worth different points, and the teacher has not said what is
/// meant.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "no gradebook is written, as the cases are worth {cases} points and the assignment \
     {assignment}; add --scale to convert the scores, or --scale=no to enter them as they are"
)]
pub struct UnsettledScale {
    cases: f64,
    assignment: f64,
}

#[derive(Default)]
pub struct FilledGradebook {
    text: String,
    /// The students that each exception applies to.
    pub exceptions: BTreeMap<Exception, Vec<String>>,
    /// The heading of the column that was added for the scores, if one was.
    pub new_heading: Option<String>,
    /// Whether it is for a platform to import. Otherwise it is the teacher's roster, whole.
    pub is_upload: bool,
}

/// The new text of some cells, by their row in the grid and then by their column.
type Edits = BTreeMap<usize, BTreeMap<usize, String>>;

impl Filler {
    /// Returns what each score is multiplied by.
    pub fn factor(&self, results: &Results) -> Result<f64, UnsettledScale> {
        let cases = results.submissions.first().map(|submission| submission.max_score);
        match (self.scale, cases.zip(self.gradebook.max_score())) {
            (None, Some((cases, assignment))) if cases != assignment => {
                Err(UnsettledScale { cases, assignment })
            }
            (Some(true), Some((cases, assignment))) if cases > 0.0 => Ok(assignment / cases),
            _ => Ok(1.0),
        }
    }

    pub fn fill(
        &self,
        results: &Results,
        claims: &[Claim<'_>],
    ) -> Result<FilledGradebook, UnsettledScale> {
        let Gradebook { grid, heading, columns, students } = &self.gradebook;
        let (factor, maximum) = (self.factor(results)?, self.gradebook.max_score());
        let decimal_mark = if self.gradebook.has_decimal_comma() { "," } else { "." };
        let is_moodle = columns.platform == Platform::Moodle;
        // Canvas and Blackboard take a score above the maximum as extra credit.
        let enforces_range = is_moodle || columns.platform == Platform::Brightspace;
        let (mut filled, mut edits) = (FilledGradebook::default(), Edits::new());
        let mut set = |row, column, text| drop(edits.entry(row).or_default().insert(column, text));
        let mut note = |exception, student: &str| {
            filled.exceptions.entry(exception).or_default().push(student.to_owned());
        };
        if let Some(title) = &columns.new_heading {
            set(*heading, columns.grade, text_cell(title));
            students.iter().for_each(|row| set(row.index, columns.grade, String::new()));
        }
        let component_columns = self.component_columns(results);
        for claim @ Claim { submission, student, .. } in claims {
            let score = shown(submission.score * factor);
            let (row, grade, caveat) = match self.place(claim, score, decimal_mark) {
                Ok(placed) => placed,
                Err(exception) => {
                    note(exception, student);
                    continue;
                }
            };
            set(row.index, columns.grade, grade);
            for ((column, title), component) in
                component_columns.iter().zip(submission.components())
            {
                let score = component.score.map(|score| shown(score * factor).to_string());
                set(*heading, *column, title.clone());
                set(row.index, *column, score.unwrap_or_default().replace('.', decimal_mark));
            }
            let earlier = grid.rows[row.index].cell(columns.grade);
            // A platform has words for work without a grade, such as `Needs Grading`.
            let is_a_note =
                columns.platform == Platform::Plain && earlier.contains(char::is_alphanumeric);
            if number(earlier).map_or(is_a_note, |earlier| earlier != score) {
                note(Exception::Replaced, &format!("{student}, who had {earlier}"));
            }
            // The student will read the comment, so it comes from what they may see.
            let view = is_moodle.then(|| StudentView::new(&results.cases, submission));
            let has_comment = submission.comment.as_ref().is_some_and(|it| !it.is_empty());
            let feedback = view.map(|view| text_cell(&view.feedback_text()));
            match (feedback.filter(|text| !text.is_empty()), columns.comment) {
                (Some(feedback), Some(column)) => {
                    let earlier = grid.rows[row.index].cell(column);
                    if !has_comment && !earlier.is_empty() && earlier != feedback {
                        note(Exception::Replaced, &format!("{student}, who had \"{earlier}\""));
                    }
                    set(row.index, column, feedback);
                }
                (Some(_), None) if has_comment => note(Exception::CommentLost, student),
                _ => {}
            }
            let is_out_of_range = score < 0.0 || maximum.is_some_and(|maximum| score > maximum);
            let caveats = [
                caveat,
                row.is_locked.then_some(Exception::Locked),
                (enforces_range && is_out_of_range).then_some(Exception::OutOfRange),
                (!submission.questions.is_empty()).then_some(Exception::NeedsPerson),
            ];
            caveats.into_iter().flatten().for_each(|exception| note(exception, student));
        }
        let claimed = HashSet::<_>::from_iter(claims.iter().flat_map(|claim| &claim.possible_rows));
        for (_, row) in students.iter().enumerate().filter(|(number, _)| !claimed.contains(number))
        {
            note(Exception::NoSubmission, row.title());
        }
        let (new_heading, is_upload) = (columns.new_heading.clone(), columns.uploaded.is_some());
        Ok(FilledGradebook {
            text: edited(&self.gradebook, edits),
            new_heading,
            is_upload,
            ..filled
        })
    }

    /// Returns a roster's column and its heading for each part and each item of the rubric. In an
    /// upload, such a column would be another assignment.
    fn component_columns(&self, results: &Results) -> Vec<(usize, String)> {
        let Gradebook { grid, heading, columns, .. } = &self.gradebook;
        let titles = &grid.rows[*heading];
        let assignment = columns.new_heading.as_deref().unwrap_or(titles.cell(columns.grade));
        let mut last = grid
            .rows
            .iter()
            .map(|row| row.cells.len().saturating_sub(1))
            .fold(columns.grade, usize::max);
        let first = results.submissions.first().filter(|_| columns.uploaded.is_none());
        let column_of = |Component { name, .. }| {
            let title = text_cell(&format!("{name} in {assignment}"));
            let known = titles.cells.iter().position(|cell| *cell == title);
            last += usize::from(known.is_none());
            (known.unwrap_or(last), title)
        };
        first.into_iter().flat_map(Submission::components).map(column_of).collect()
    }

    /// Returns the row for a score, the score's text and the claim's caveat, or why it is not entered.
    fn place(
        &self,
        claim: &Claim<'_>,
        score: f64,
        decimal_mark: &str,
    ) -> Result<(&GradebookRow, String, Option<Exception>), Exception> {
        let (row, caveat) =
            claim.row.map(|(row, caveat)| (&self.gradebook.students[row], caveat))?;
        let grade = match &self.gradebook.columns.range {
            _ if claim.submission.incomplete && !self.enter_incomplete => {
                Err(Exception::Incomplete)
            }
            _ if row.is_excused => Err(Exception::Excused),
            _ if row.takes_no_grade => Err(Exception::NotApplicable),
            GradeRange::Scale(items) => items
                .iter()
                .find(|it| number(it) == Some(score))
                .cloned()
                .ok_or(Exception::NotInScale),
            _ => Ok(score.to_string().replace('.', decimal_mark)),
        };
        Ok((row, grade?, caveat))
    }
}

impl FilledGradebook {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.text.as_bytes())
    }
}

/// Returns the gradebook's text with the edits. An upload has only the rows that were edited, since
/// any other cell would set back, or empty, a grade that was entered since the export.
fn edited(Gradebook { grid, heading, columns, .. }: &Gradebook, mut edits: Edits) -> String {
    let (delimiter, mut text) = (char::from(grid.delimiter), String::new());
    text.extend(grid.has_byte_order_mark.then_some('\u{FEFF}'));
    let has_returns = grid.rows[*heading].text.trim_end_matches('\n').ends_with('\r');
    let points_row = columns.points_row.map(|row| heading + 1 + row);
    for (index, row) in grid.rows.iter().enumerate() {
        let is_uploaded =
            edits.contains_key(&index) || [Some(*heading), points_row].contains(&Some(index));
        let line = row.text.trim_matches(['\r', '\n']);
        let mut cells = written_cells(line, delimiter);
        for (column, value) in edits.remove(&index).unwrap_or_default() {
            cells.resize(cells.len().max(column + 1), String::new());
            let is_quoted =
                cells[column].starts_with('"') || value.contains([delimiter, '"', '\n', '\r']);
            cells[column] =
                if is_quoted { format!("\"{}\"", value.replace('"', "\"\"")) } else { value };
        }
        match &columns.uploaded {
            None => text += &row.text.replacen(line, &cells.join(&delimiter.to_string()), 1),
            Some(kept) if is_uploaded => {
                let kept = kept.iter().map(|&column| cells.get(column).map_or("", String::as_str));
                text += &Vec::from_iter(kept).join(&delimiter.to_string());
                text += if has_returns { "\r\n" } else { "\n" };
            }
            Some(_) => {}
        }
    }
    text
}

/// Returns the cells of a CSV row as they are written, with their quotes.
fn written_cells(line: &str, delimiter: char) -> Vec<String> {
    let (mut cells, mut cell, mut is_in_quotes) = (Vec::new(), String::new(), false);
    for character in line.chars() {
        if character == delimiter && !is_in_quotes {
            cells.push(std::mem::take(&mut cell));
        } else {
            cell.push(character);
            is_in_quotes ^= character == '"' && cell.starts_with('"');
        }
    }
    cells.push(cell);
    cells
}
