//! The files that leave the judge: a grading folder's reports, the uploads to course platforms, and
//! the packages and protocols of contest systems.

pub mod contest;
pub mod gradebook;
pub mod gradescope;
pub mod package;
pub mod students;
pub mod uploads;
pub mod validator;

use std::io;

use self::uploads::{Filler, Uploads};
use crate::grade::folder::{
    EVIDENCE, FEEDBACK, GRADEBOOK, GRADES, GradingFolder, INDEX, MOODLE_FEEDBACK, RESULTS,
    page_files,
};
use crate::record::{Results, Submission};
use crate::report::student_view::StudentView;
use crate::report::{csv, html, write_json};

/// Stages every report and upload of a grading folder. A student's pages are written again only if
/// they are missing, or if `has_changed` is true for the student's index.
pub fn stage_reports(
    folder: &mut GradingFolder,
    results: &Results,
    gradebook: Option<&Filler>,
    has_changed: impl Fn(usize) -> bool,
) -> io::Result<Uploads> {
    let names = Vec::from_iter(results.submissions.iter().map(Submission::student_name));
    let (feedback, evidence) = (page_files(FEEDBACK, &names), page_files(EVIDENCE, &names));
    folder.save_ties(results)?;
    folder.stage(RESULTS, |out| write_json(out, results))?;
    folder.stage(GRADES, |out| csv::write(out, results))?;
    folder.stage(INDEX, |out| html::write_class(out, results, &feedback, &evidence))?;
    for (index, student) in results.submissions.iter().enumerate() {
        if has_changed(index) || !folder.keep(&feedback[index]) {
            let view = StudentView::new(&results.cases, student);
            folder.stage(&feedback[index], |out| html::write_feedback(out, &view))?;
        }
        if has_changed(index) || !folder.keep(&evidence[index]) {
            folder.stage(&evidence[index], |out| {
                html::write_evidence(out, &results.cases, student)
            })?;
        }
    }
    let uploads = Uploads::prepare(gradebook, results)?;
    if let Some(gradebook) = &uploads.gradebook {
        folder.stage(GRADEBOOK, |out| gradebook.write(out))?;
    }
    if let Some(feedback) = &uploads.moodle_feedback {
        let zip = feedback.zipped()?;
        folder.stage(MOODLE_FEEDBACK, |out| out.write_all(&zip))?;
    }
    Ok(uploads)
}
