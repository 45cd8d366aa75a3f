//! The zip that gives every student their feedback page in one upload to Moodle.

use std::collections::HashSet;

use super::gradebook::{MatchedBy, RowClaim};
use super::package::Package;
use crate::intake::download::Platform;
use crate::intake::gradebook::Gradebook;
use crate::record::{CaseRecord, Submission};
use crate::report::html;
use crate::report::student_view::StudentView;

/// Moodle finds whom a page is for by this number alone. In a group assignment the number is a
/// group's, and otherwise a participant's.
pub struct Recipient<'a> {
    number: &'a str,
    submission: &'a Submission,
}

/// The participants in a worksheet, who include those whose work came by email. Returns nothing
/// unless the assignment is known to have no groups.
pub fn recipients_in<'a>(
    worksheet: &'a Gradebook,
    claims: &[RowClaim<'a>],
) -> Option<Vec<Recipient<'a>>> {
    let is_by_group = |claim: &RowClaim<'_>| matches!(claim.row, Ok((_, MatchedBy::Group)));
    if !worksheet.columns.lacks_groups || claims.iter().any(is_by_group) {
        return None;
    }
    let participant = |claim: &RowClaim<'a>| {
        let number = worksheet.students[claim.row.ok()?.0].platform_id.as_ref()?;
        Some(Recipient { number, submission: claim.submission })
    };
    Some(claims.iter().filter_map(participant).collect())
}

/// The students or the groups, by the numbers in a Moodle download.
pub fn recipients_of(submissions: &[Submission]) -> Vec<Recipient<'_>> {
    let from_moodle = submissions.iter().filter(|submission| {
        submission.handed_in.as_ref().is_some_and(|work| work.platform == Some(Platform::Moodle))
    });
    from_moodle
        .filter_map(|submission| Some(Recipient { number: submission.id.as_ref()?, submission }))
        .collect()
}

/// The titles of the submissions whose pages go to none of the `recipients`.
pub fn left_out(submissions: &[Submission], recipients: &[Recipient<'_>]) -> Vec<String> {
    let reached: HashSet<_> = recipients.iter().map(|to| to.submission.title()).collect();
    submissions.iter().map(Submission::title).filter(|title| !reached.contains(title)).collect()
}

pub fn feedback_package(
    cases: &[CaseRecord],
    recipients: &[Recipient<'_>],
) -> std::io::Result<Package> {
    let mut package = Package::default();
    for Recipient { number, submission } in recipients {
        // Moodle takes what follows the first underscore for the number. Before version 4.1 it
        // needs one more underscore at the end, which its downloads have.
        let in_download = submission.handed_in.as_ref().and_then(|work| work.moodle_folder.clone());
        let folder = in_download.filter(|folder| folder.split('_').nth(1) == Some(number));
        let name = submission.name.replace('_', " ");
        let folder = folder.unwrap_or_else(|| format!("{name}_{number}_assignsubmission_file"));
        let folder = folder.replace(|c: char| c == '/' || c == '\\' || c.is_control(), " ");
        let mut page = Vec::new();
        html::write_feedback(&mut page, &StudentView::new(cases, submission))?;
        package.add(format!("{folder}/feedback.html"), page);
    }
    Ok(package)
}
