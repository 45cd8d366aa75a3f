//! The files that go back to a course platform.

use std::io::{self, Write};

use super::gradebook::{self, FillOptions, FilledGradebook};
use super::moodle;
use super::package::Package;
use crate::input::download::Platform;
use crate::input::gradebook::Gradebook;
use crate::output::text::visible;
use crate::record::Results;

/// A gradebook that waits for the scores.
pub struct Filler {
    pub gradebook: Gradebook,
    pub scale: bool,
    pub enter_incomplete: bool,
}

/// The files for the teacher to upload to the course platform.
pub struct Uploads {
    pub gradebook: Option<FilledGradebook>,
    pub moodle_feedback: Option<Package>,
    /// Whether a worksheet has shown that the feedback's ids are those of participants.
    ids_are_confirmed: bool,
    /// What the cases and the assignment are worth, where they differ and the scores are not scaled.
    unscaled_points: Option<(f64, f64)>,
}

impl Filler {
    /// What the cases and the assignment are worth, if that differs.
    fn differing_points(&self, results: &Results) -> Option<(f64, f64)> {
        let (ours, theirs) = (results.submissions.first()?.max_score, self.gradebook.max_score()?);
        (ours > 0.0 && ours != theirs).then_some((ours, theirs))
    }

    fn options(&self, results: &Results) -> FillOptions {
        let scaled = self.differing_points(results).filter(|_| self.scale);
        let factor = scaled.map_or(1.0, |(ours, theirs)| theirs / ours);
        FillOptions { factor, enter_incomplete: self.enter_incomplete }
    }
}

impl Uploads {
    pub fn prepare(filler: Option<&Filler>, results: &Results) -> io::Result<Uploads> {
        let (mut filled, mut in_worksheet) = (None, None);
        if let Some(filler) = filler {
            let claims = gradebook::claims(&filler.gradebook, &results.submissions);
            filled = Some(gradebook::fill(
                &filler.gradebook,
                &results.cases,
                &claims,
                filler.options(results),
            ));
            if filler.gradebook.columns.platform == Some(Platform::Moodle) {
                in_worksheet = Some(moodle::participants_in(&filler.gradebook, &claims));
            }
        }
        let ids_are_confirmed = in_worksheet.is_some();
        let participants =
            in_worksheet.unwrap_or_else(|| moodle::participants_of(&results.submissions));
        let package = moodle::feedback_package(&results.cases, &participants)?;
        let moodle_feedback = (!participants.is_empty()).then_some(package);
        let unscaled_points = filler
            .filter(|filler| !filler.scale)
            .and_then(|filler| filler.differing_points(results));
        Ok(Uploads { gradebook: filled, moodle_feedback, ids_are_confirmed, unscaled_points })
    }

    /// What the teacher may not have meant, and what the platform would drop.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some((ours, theirs)) = self.unscaled_points {
            warnings.push(format!(
                "the cases are worth {ours} points and the assignment {theirs}; the scores are \
                 entered as they are, unless you give --scale"
            ));
        }
        for (exception, students) in self.gradebook.iter().flat_map(|filled| &filled.exceptions) {
            if exception.is_lost_on_import() {
                warnings.push(format!("{exception}: {}", students.join("; ")));
            }
        }
        warnings
    }

    /// Says what to upload, and who is not in the gradebook as one would expect.
    pub fn describe(&self, out: &mut dyn Write, gradebook: &str, feedback: &str) -> io::Result<()> {
        if let Some(filled) = &self.gradebook {
            writeln!(out, "\nThe gradebook to upload is {gradebook}.")?;
            if let Some(heading) = &filled.new_heading {
                writeln!(out, "The scores are in a new column, {}.", visible(heading))?;
            }
            for (exception, students) in &filled.exceptions {
                if !exception.is_lost_on_import() {
                    writeln!(out, "{exception}: {}", visible(&students.join("; ")))?;
                }
            }
        }
        if self.moodle_feedback.is_some() {
            writeln!(out, "\nThe feedback to upload to Moodle is {feedback}.")?;
            if !self.ids_are_confirmed {
                writeln!(
                    out,
                    "If groups handed the work in, it would reach the wrong students: give the \
                     grading worksheet as --gradebook first."
                )?;
            }
        }
        Ok(())
    }
}
