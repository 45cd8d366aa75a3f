//! The reports in a grading folder.

use std::io;

use super::student_view::StudentView;
use super::{csv, html, json};
use crate::export::uploads::{Filler, Uploads};
use crate::grade::folder::{
    EVIDENCE, FEEDBACK, GRADEBOOK, GRADES, GradingFolder, INDEX, MOODLE_FEEDBACK, RESULTS,
    page_files,
};
use crate::record::{Results, Submission};

/// Stages every report. A student's own pages stay as they are unless `has_changed` says so of
/// their index.
pub fn stage(
    folder: &mut GradingFolder,
    results: &Results,
    gradebook: Option<&Filler>,
    has_changed: impl Fn(usize) -> bool,
) -> io::Result<Uploads> {
    let names = Vec::from_iter(results.submissions.iter().map(Submission::student_name));
    let (feedback, evidence) = (page_files(FEEDBACK, &names), page_files(EVIDENCE, &names));
    folder.save_ties(results)?;
    folder.stage(RESULTS, |out| json::write(out, results))?;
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
        let zip = feedback.zip_into(io::Cursor::new(Vec::new()))?;
        folder.stage(MOODLE_FEEDBACK, |out| out.write_all(zip.get_ref()))?;
    }
    Ok(uploads)
}
