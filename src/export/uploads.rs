//! The files that go back to a course platform: the gradebook, and the zip that gives every student
//! their feedback page in one upload to Moodle.

use std::collections::HashSet;
use std::io::{self, Write};

pub use super::gradebook::Filler;
use super::gradebook::{self, Claim, Exception, FilledGradebook, UnsettledScale};
use super::package::Package;
use crate::intake::download::{Platform, is_group_name};
use crate::intake::gradebook::Gradebook;
use crate::record::{Results, Submission};
use crate::report::html;
use crate::report::student_view::StudentView;
use crate::report::text::visible;

/// The files for the teacher to upload to the course platform.
pub struct Uploads {
    pub gradebook: Option<FilledGradebook>,
    pub moodle_feedback: Option<Package>,
    unsettled_scale: Option<UnsettledScale>,
    /// The submissions of a Moodle class whose pages Moodle could not deliver.
    without_feedback: Vec<String>,
    /// Whether the download has a group of which it may name only some members.
    may_lack_members: bool,
}

/// A submission, after the number by which alone Moodle finds whom its page is for. In a group
/// assignment the number is a group's, and otherwise a participant's.
type Recipient<'a> = (&'a String, &'a Submission);

impl Uploads {
    pub fn prepare(filler: Option<&Filler>, results: &Results) -> io::Result<Uploads> {
        let submissions = &results.submissions;
        let claims = filler.map_or(Vec::new(), |it| gradebook::claims(&it.gradebook, submissions));
        let filled = filler.map(|filler| filler.fill(results, &claims));
        let recipients = filler
            .and_then(|filler| recipients_in_worksheet(&filler.gradebook, &claims))
            .unwrap_or_else(|| submissions.iter().filter_map(recipient_in_download).collect());
        let (mut package, mut reached) = (Package::default(), HashSet::new());
        for &recipient @ (_, submission) in &recipients {
            let mut page = Vec::new();
            html::write_feedback(&mut page, &StudentView::new(&results.cases, submission))?;
            package.add(format!("{}/feedback.html", moodle_folder(recipient)), page);
            reached.insert(submission.title());
        }
        let titles = submissions.iter().map(Submission::title);
        Ok(Uploads {
            unsettled_scale: filled.as_ref().and_then(|filled| filled.as_ref().err().copied()),
            gradebook: filled.and_then(Result::ok),
            moodle_feedback: (!recipients.is_empty()).then_some(package),
            without_feedback: titles.filter(|title| !reached.contains(title)).collect(),
            may_lack_members: submissions.iter().any(may_lack_members),
        })
    }

    /// Returns what the teacher may not have meant, and what the platform would drop.
    pub fn warnings(&self) -> Vec<String> {
        self.unsettled_scale.iter().map(ToString::to_string).chain(self.exceptions(true)).collect()
    }

    /// Returns a line for each exception that `is_lost` on import, or for each of the others.
    fn exceptions(&self, is_lost: bool) -> impl Iterator<Item = String> {
        let all = self.gradebook.iter().flat_map(|filled| &filled.exceptions);
        all.filter(move |(exception, _)| exception.is_lost_on_import() == is_lost)
            .map(|(exception, students)| format!("{exception}: {}", students.join("; ")))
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
            self.exceptions(false).try_for_each(|line| writeln!(out, "{}", visible(&line)))?;
            if self.may_lack_members && filled.exceptions.contains_key(&Exception::NoSubmission) {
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

/// Returns the participants in a worksheet, who include those whose work came by email. Returns
/// nothing unless the assignment is known to have no groups.
fn recipients_in_worksheet<'a>(
    worksheet: &'a Gradebook,
    claims: &[Claim<'a>],
) -> Option<Vec<Recipient<'a>>> {
    let participant = |claim: &Claim<'a>| {
        Some((worksheet.students[claim.row.ok()?.0].platform_id.as_ref()?, claim.submission))
    };
    let has_no_groups = worksheet.columns.lacks_groups && !claims.iter().any(|it| it.is_by_group);
    has_no_groups.then(|| claims.iter().filter_map(participant).collect())
}

fn recipient_in_download(submission: &Submission) -> Option<Recipient<'_>> {
    let is_from_moodle = submission.handed_in.as_ref()?.platform == Some(Platform::Moodle);
    Some((submission.id.as_ref().filter(|_| is_from_moodle)?, submission))
}

/// Moodle takes what follows the first underscore for the number. Before version 4.1 it needs one
/// more underscore at the end, which its downloads have.
fn moodle_folder((number, submission): Recipient<'_>) -> String {
    let in_download = submission.handed_in.as_ref().and_then(|work| work.moodle_folder.clone());
    let made_up = format!("{}_{number}_assignsubmission_file", submission.name.replace('_', " "));
    let folder = in_download.filter(|folder| folder.split('_').nth(1) == Some(number));
    folder.unwrap_or(made_up).replace(|c: char| c == '/' || c == '\\' || c.is_control(), " ")
}

/// Canvas names one member of a group, and ILIAS the members who uploaded a file.
fn may_lack_members(submission: &Submission) -> bool {
    submission.handed_in.as_ref().is_some_and(|work| match work.platform {
        Some(Platform::Canvas) => is_group_name(&submission.name),
        Some(Platform::Ilias) => !work.members.is_empty(),
        _ => false,
    })
}
