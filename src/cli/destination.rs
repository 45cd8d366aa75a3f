//! Writes the reports into the folder that `--out` names, with what `judge review` needs to go on.

use std::io;

use anyhow::{Context, Result};
use serde::Serialize;

use super::gradebook::GradebookFlags;
use super::output::warn;
use super::report_flags::Reporter;
use crate::export::stage_reports;
use crate::export::uploads::{Filler, Uploads};
use crate::grade::ClassJob;
use crate::grade::folder::{GRADEBOOK, GRADES, GradingFolder, INDEX, MOODLE_FEEDBACK, RESULTS};
use crate::record::{DownloadRecord, Outcome, Results, StoredJob};
use crate::report::terminal;
use crate::report::text::visible;
use crate::words::first_few;

const MAX_FILES_NAMED: usize = 10;

/// The state file with the [`ClassJob`] that last graded the class.
pub const GRADING_JOB: &str = "job.json";
/// The state file with the [`GradebookFlags`] that the reports were last written with.
pub const GRADEBOOK_JOB: &str = "gradebook.json";

pub struct Destination<'a> {
    pub folder: GradingFolder,
    /// Absent where the results were not graded just now.
    pub job: Option<&'a ClassJob>,
    pub flags: &'a GradebookFlags,
    /// What `flags` name.
    pub gradebook: Option<Filler>,
}

impl Destination<'_> {
    /// Writes the folder's reports and then the `reporter`'s, and says where to look.
    pub fn write(mut self, results: Results, reporter: &Reporter<'_>) -> Result<Outcome> {
        let (results, path) = (&reporter.compared(results), self.folder.path().to_owned());
        if reporter.protects(&path.join(RESULTS), results) {
            return reporter.write(results);
        }
        let changes = (self.folder.score_changes(results))
            .with_context(|| format!("cannot read the last results in {}", path.display()))?;
        let uploads = (self.write_files(results))
            .with_context(|| format!("cannot write into {}", path.display()))?;
        uploads.warnings().iter().for_each(|warning| warn(warning));
        let outcome = reporter.write(results)?;
        reporter.show(|out| {
            terminal::write_score_changes(out, &changes)?;
            if let Some(DownloadRecord { layout, left_out }) = &results.download {
                write!(out, "Layout: {}.", visible(layout))?;
                if !left_out.is_empty() {
                    write!(out, " Left out: {}.", visible(&first_few(left_out, MAX_FILES_NAMED)))?;
                }
                writeln!(out)?;
            }
            let path = |name| visible(&path.join(name).display().to_string());
            writeln!(out, "Open {}. The grades are in {}.", path(INDEX), path(GRADES))?;
            uploads.describe(out, &path(GRADEBOOK), &path(MOODLE_FEEDBACK))
        })?;
        Ok(outcome)
    }

    fn write_files(&mut self, results: &Results) -> io::Result<Uploads> {
        let uploads = stage_reports(&mut self.folder, results, self.gradebook.as_ref(), |_| true)?;
        let gradebook = self.folder.path().join(GRADEBOOK);
        let had_gradebook = gradebook.exists();
        self.folder.commit()?;
        if had_gradebook && self.gradebook.is_none() && !gradebook.exists() {
            warn("gradebook.csv was out of date and is removed; --gradebook writes it again");
        }
        self.job.map_or(Ok(()), |job| self.store(GRADING_JOB, job))?;
        self.store(GRADEBOOK_JOB, self.flags).map(|()| uploads)
    }

    fn store(&self, name: &str, job: impl Serialize) -> io::Result<()> {
        let directory = std::env::current_dir().unwrap_or_default();
        // A path that is not Unicode has no JSON form. `review` then says that it knows no job.
        self.folder.save_state(name, &serde_json::to_value(StoredJob { directory, job }).ok())
    }
}
