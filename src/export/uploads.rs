//! The files that go back to a course platform.

use std::io::{self, Write};

use super::gradebook::{self, FillOptions, FilledGradebook, GradebookException};
use super::moodle;
use super::package::Package;
use crate::intake::download::{Platform, is_group_name};
use crate::intake::gradebook::Gradebook;
use crate::record::{Results, Submission};
use crate::report::text::visible;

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

/// The files for the teacher to upload to the course platform.
pub struct Uploads {
    pub gradebook: Option<FilledGradebook>,
    pub unsettled_scale: Option<UnsettledScale>,
    pub moodle_feedback: Option<Package>,
    /// The submissions of a Moodle class whose pages Moodle could not deliver.
    without_feedback: Vec<String>,
    /// Whether the download has a group of which it may name only some members.
    may_lack_members: bool,
}

impl Filler {
    /// What each score is multiplied by.
    pub fn factor(&self, results: &Results) -> Result<f64, UnsettledScale> {
        let cases = results.submissions.first().map(|submission| submission.max_score);
        let Some((cases, assignment)) = cases.zip(self.gradebook.max_score()) else {
            return Ok(1.0);
        };
        match self.scale {
            None if cases != assignment => Err(UnsettledScale { cases, assignment }),
            Some(true) if cases > 0.0 => Ok(assignment / cases),
            _ => Ok(1.0),
        }
    }
}

impl Uploads {
    pub fn prepare(filler: Option<&Filler>, results: &Results) -> io::Result<Uploads> {
        let (mut filled, mut unsettled_scale, mut in_worksheet) = (None, None, None);
        if let Some(filler @ &Filler { ref gradebook, enter_incomplete, .. }) = filler {
            let claims = gradebook::claims(gradebook, &results.submissions);
            match filler.factor(results) {
                Ok(factor) => {
                    let options = FillOptions { factor, enter_incomplete };
                    filled = Some(gradebook::fill(gradebook, &results.cases, &claims, options));
                }
                Err(unsettled) => unsettled_scale = Some(unsettled),
            }
            in_worksheet = moodle::recipients_in(gradebook, &claims);
        }
        let recipients =
            in_worksheet.unwrap_or_else(|| moodle::recipients_of(&results.submissions));
        let package = moodle::feedback_package(&results.cases, &recipients)?;
        Ok(Uploads {
            gradebook: filled,
            unsettled_scale,
            moodle_feedback: (!recipients.is_empty()).then_some(package),
            without_feedback: moodle::left_out(&results.submissions, &recipients),
            may_lack_members: results.submissions.iter().any(may_lack_members),
        })
    }

    /// What the teacher may not have meant, and what the platform would drop.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.unsettled_scale.iter().map(ToString::to_string));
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
            if filled.is_upload {
                writeln!(out, "\nThe gradebook to upload is {gradebook}.")?;
            } else {
                writeln!(out, "\nYour whole roster, with the scores, is {gradebook}.")?;
            }
            if let Some(heading) = &filled.new_heading {
                writeln!(out, "The scores are in a new column, {}.", visible(heading))?;
            }
            for (exception, students) in &filled.exceptions {
                if !exception.is_lost_on_import() {
                    writeln!(out, "{exception}: {}", visible(&students.join("; ")))?;
                }
            }
            if self.may_lack_members
                && filled.exceptions.contains_key(&GradebookException::NoSubmission)
            {
                writeln!(
                    out,
                    "The download does not name every member of a group. To give the others the \
                     score, add a column `Group` with each group's name as it is above."
                )?;
            }
        }
        if self.moodle_feedback.is_some() {
            writeln!(out, "\nThe feedback to upload to Moodle is {feedback}.")?;
            if !self.without_feedback.is_empty() {
                let names = visible(&self.without_feedback.join("; "));
                writeln!(out, "Not in it, as their number in Moodle is not known: {names}")?;
            }
        }
        Ok(())
    }
}

/// Canvas names one member of a group, and ILIAS the members who uploaded a file.
fn may_lack_members(submission: &Submission) -> bool {
    submission.handed_in.as_ref().is_some_and(|work| match work.platform {
        Some(Platform::Canvas) => is_group_name(&submission.name),
        Some(Platform::Ilias) => !work.members.is_empty(),
        _ => false,
    })
}
