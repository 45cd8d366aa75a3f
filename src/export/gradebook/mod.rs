//! Fills in a gradebook with a class's scores.

mod editing;
mod exceptions;
mod index;
mod matching;

use std::io::{self, Write};

use editing::{keep_only, set_cell};
pub use exceptions::{Exceptions, GradebookException};
use matching::Unmatched;
pub use matching::{MatchedBy, RowClaim, claims};

use crate::intake::download::Platform;
use crate::intake::gradebook::{CellGrid, GradeRange, Gradebook, GradebookRow, number};
use crate::record::{CaseRecord, rounded};
use crate::report::csv::text_cell;
use crate::report::student_view::StudentView;

#[derive(Clone, Copy)]
pub struct FillOptions {
    /// Each score is multiplied by this.
    pub factor: f64,
    pub enter_incomplete: bool,
}

pub struct FilledGradebook {
    grid: CellGrid,
    pub exceptions: Exceptions,
    /// The heading of the column that was added for the scores, if one was.
    pub new_heading: Option<String>,
    /// Whether it is for a platform to import. Otherwise it is the teacher's own roster, whole.
    pub is_upload: bool,
}

struct GradebookFiller<'a> {
    gradebook: &'a Gradebook,
    cases: &'a [CaseRecord],
    options: FillOptions,
    has_decimal_comma: bool,
    /// The indices of the grid's rows that got a score.
    scored_rows: Vec<usize>,
    filled: FilledGradebook,
}

pub fn fill(
    gradebook: &Gradebook,
    cases: &[CaseRecord],
    claims: &[RowClaim<'_>],
    options: FillOptions,
) -> FilledGradebook {
    let filled = FilledGradebook {
        grid: gradebook.grid.clone(),
        exceptions: Exceptions::new(),
        new_heading: gradebook.columns.new_heading.clone(),
        is_upload: gradebook.columns.uploaded.is_some(),
    };
    let has_decimal_comma = gradebook.has_decimal_comma();
    let mut filler = GradebookFiller {
        gradebook,
        cases,
        options,
        has_decimal_comma,
        scored_rows: Vec::new(),
        filled,
    };
    filler.add_new_column();
    let mut is_claimed = vec![false; gradebook.students.len()];
    for claim in claims {
        for &row in &claim.possible_rows {
            is_claimed[row] = true;
        }
        let exceptions = match claim.row {
            Ok((row, by)) => {
                is_claimed[row] = true;
                filler.enter(claim, &gradebook.students[row], by)
            }
            Err(Unmatched::NoRow) => vec![GradebookException::NoRow],
            Err(Unmatched::SeveralRows) => vec![GradebookException::SeveralRows],
            Err(Unmatched::IdAndNameDisagree) => vec![GradebookException::IdAndNameDisagree],
            Err(Unmatched::RowContested) => vec![GradebookException::RowContested],
            Err(Unmatched::StudentOrGroup) => vec![GradebookException::StudentOrGroup],
        };
        exceptions.into_iter().for_each(|exception| filler.note(exception, &claim.student));
    }
    for (row, _) in gradebook.students.iter().zip(is_claimed).filter(|(_, is_claimed)| !is_claimed)
    {
        filler.note(GradebookException::NoSubmission, row.title());
    }
    filler.cut_down_for_upload();
    filler.filled
}

impl GradebookFiller<'_> {
    fn note(&mut self, exception: GradebookException, student: &str) {
        self.filled.exceptions.entry(exception).or_default().push(student.to_owned());
    }

    fn add_new_column(&mut self) {
        let Gradebook { heading, columns, students, .. } = self.gradebook;
        let Some(title) = &columns.new_heading else { return };
        set_cell(&mut self.filled.grid, *heading, columns.grade, &text_cell(title));
        for row in students {
            set_cell(&mut self.filled.grid, row.index, columns.grade, "");
        }
    }

    /// Any other cell would set back, or empty, a grade that was entered since the export.
    fn cut_down_for_upload(&mut self) {
        let Gradebook { heading, columns, .. } = self.gradebook;
        let Some(uploaded) = &columns.uploaded else { return };
        let mut rows = vec![*heading];
        rows.extend(columns.points_row.map(|row| heading + 1 + row));
        rows.append(&mut self.scored_rows);
        rows.sort_unstable();
        keep_only(&mut self.filled.grid, &rows, uploaded);
    }

    /// Enters the score and the comment, and returns what there is to say about that.
    fn enter(
        &mut self,
        claim: &RowClaim<'_>,
        row: &GradebookRow,
        by: MatchedBy,
    ) -> Vec<GradebookException> {
        let submission = claim.submission;
        if submission.incomplete && !self.options.enter_incomplete {
            return vec![GradebookException::Incomplete];
        } else if row.is_excused {
            return vec![GradebookException::Excused];
        } else if row.takes_no_grade {
            return vec![GradebookException::NotApplicable];
        }
        let columns = &self.gradebook.columns;
        let is_moodle = columns.platform == Some(Platform::Moodle);
        let score = rounded(submission.score * self.options.factor);
        let Some(grade) = self.grade_text(score) else {
            return vec![GradebookException::NotInScale];
        };
        if let Some(earlier) = self.other_grade(row, score) {
            self.note(
                GradebookException::Replaced,
                &format!("{}, who had {earlier}", claim.student),
            );
        }
        set_cell(&mut self.filled.grid, row.index, columns.grade, &grade);
        self.scored_rows.push(row.index);
        // The student will read it, so it comes from what they may see.
        let view = is_moodle.then(|| StudentView::new(self.cases, submission));
        let comment = view
            .as_ref()
            .and_then(|view| view.comment.as_deref())
            .filter(|comment| !comment.is_empty());
        if let Some((column, comment)) = columns.comment.zip(comment) {
            set_cell(&mut self.filled.grid, row.index, column, &text_cell(comment));
        }
        // Canvas and Blackboard take a score above the maximum as extra credit.
        let enforces_range = is_moodle || columns.platform == Some(Platform::Brightspace);
        let is_out_of_range =
            score < 0.0 || self.gradebook.max_score().is_some_and(|maximum| score > maximum);
        let checks = [
            (row.is_locked, GradebookException::Locked),
            (enforces_range && is_out_of_range, GradebookException::OutOfRange),
            (comment.is_some() && columns.comment.is_none(), GradebookException::CommentLost),
            (by == MatchedBy::NameAlone, GradebookException::ByNameAlone),
            (by == MatchedBy::UnconfirmedId, GradebookException::ByIdAlone),
            (!submission.needs_person.is_empty(), GradebookException::NeedsPerson),
        ];
        checks.into_iter().filter(|(applies, _)| *applies).map(|(_, exception)| exception).collect()
    }

    /// What the row had in the grade's column, if that was another number or a teacher's note.
    fn other_grade(&self, row: &GradebookRow, score: f64) -> Option<String> {
        let earlier = self.gradebook.grid.rows[row.index].cell(self.gradebook.columns.grade);
        let is_other = match number(earlier) {
            Some(grade) => grade != score,
            // A platform has words of its own for work without a grade, such as `Needs Grading`.
            None => {
                self.gradebook.columns.platform.is_none() && earlier.contains(char::is_alphanumeric)
            }
        };
        is_other.then(|| earlier.to_owned())
    }

    /// Returns nothing if the assignment's scale lacks the score.
    fn grade_text(&self, score: f64) -> Option<String> {
        match &self.gradebook.columns.range {
            GradeRange::Scale(items) => {
                items.iter().find(|item| number(item) == Some(score)).cloned()
            }
            _ if self.has_decimal_comma => Some(score.to_string().replace('.', ",")),
            _ => Some(score.to_string()),
        }
    }
}

impl FilledGradebook {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.grid.has_byte_order_mark {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        self.grid.rows.iter().try_for_each(|row| out.write_all(row.text.as_bytes()))
    }
}
