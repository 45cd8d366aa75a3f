//! The zip that gives every student their feedback page in one upload to Moodle.

use super::gradebook::RowClaim;
use super::package::Package;
use crate::input::download::{Platform, is_group_name};
use crate::input::gradebook::Gradebook;
use crate::output::html;
use crate::output::student_view::StudentView;
use crate::record::{CaseRecord, Submission};

/// A student as the assignment knows them, and the submission that counts for them.
pub struct Participant<'a> {
    name: &'a str,
    id: &'a str,
    submission: &'a Submission,
}

/// The worksheet has each participant's id, also where a group handed the work in.
pub fn participants_in<'a>(
    worksheet: &'a Gradebook,
    claims: &[RowClaim<'a>],
) -> Vec<Participant<'a>> {
    let participant = |claim: &RowClaim<'a>| {
        let row = &worksheet.students[claim.row.ok()?.0];
        Some(Participant {
            name: &row.name,
            id: row.platform_id.as_ref()?,
            submission: claim.submission,
        })
    };
    claims.iter().filter_map(participant).collect()
}

/// The participants by the ids in a Moodle download. There are none if it seems to be of groups,
/// as Moodle would give a group's page to the student who has the same number.
pub fn participants_of(submissions: &[Submission]) -> Vec<Participant<'_>> {
    let from_moodle = submissions.iter().filter(|submission| {
        submission.handed_in.as_ref().is_some_and(|work| work.platform == Some(Platform::Moodle))
    });
    if from_moodle.clone().any(|submission| is_group_name(&submission.name)) {
        return Vec::new();
    }
    from_moodle
        .filter_map(|submission| {
            Some(Participant { name: &submission.name, id: submission.id.as_ref()?, submission })
        })
        .collect()
}

pub fn feedback_package(
    cases: &[CaseRecord],
    participants: &[Participant<'_>],
) -> std::io::Result<Package> {
    let mut package = Package::default();
    for Participant { name, id, submission } in participants {
        // Moodle takes what follows the first underscore for the id.
        let is_kept = |c: char| c.is_alphanumeric() || c == '-';
        let words = name.split(|c| !is_kept(c)).filter(|word| !word.is_empty());
        let name = Vec::from_iter(words).join(" ");
        let mut page = Vec::new();
        html::write_feedback(&mut page, &StudentView::new(cases, submission))?;
        package.add(format!("{name:.50}_{id}_assignsubmission_file/feedback.html"), page);
    }
    Ok(package)
}
