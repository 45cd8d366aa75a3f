//! The reports in the folder that `--out` names.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::output::warn;
use super::recorded::RecordedCommands;
use super::reporter::Reporter;
use crate::export::uploads::{Filler, Uploads};
use crate::grade::folder::{GRADEBOOK, GRADES, GradingFolder, INDEX, MOODLE_FEEDBACK, RESULTS};
use crate::record::{DownloadRecord, Outcome, Results};
use crate::report::text::visible;
use crate::report::{reports, terminal};
use crate::words::first_few;

const MAX_FILES_NAMED: usize = 10;

pub struct Destination {
    pub folder: GradingFolder,
    pub gradebook: Option<Filler>,
    pub commands: RecordedCommands,
}

impl Destination {
    /// Writes the folder's reports and then the `reporter`'s, and says where to look.
    pub fn write(mut self, results: &Results, reporter: &Reporter<'_>) -> Result<Outcome> {
        if reporter.protects(&self.folder.path().join(RESULTS), results) {
            return reporter.write(results);
        }
        let path = self.folder.path().display().to_string();
        let changes = self
            .folder
            .score_changes(results)
            .with_context(|| format!("cannot read the last results in {path}"))?;
        let uploads =
            self.write_files(results).with_context(|| format!("cannot write into {path}"))?;
        uploads.warnings().iter().for_each(|warning| warn(warning));
        let outcome = reporter.write(results)?;
        reporter.show(|out| terminal::write_score_changes(out, &changes))?;
        reporter.show(|out| self.write_contents(out, results, &uploads))?;
        Ok(outcome)
    }

    fn write_files(&mut self, results: &Results) -> io::Result<Uploads> {
        let folder = &mut self.folder;
        let uploads = reports::stage(folder, results, self.gradebook.as_ref(), |_| true)?;
        let had_gradebook = folder.path().join(GRADEBOOK).exists();
        folder.commit()?;
        self.commands.write(folder.path())?;
        if had_gradebook && self.gradebook.is_none() && !folder.path().join(GRADEBOOK).exists() {
            warn(&format!(
                "{GRADEBOOK} was out of date and is removed; --gradebook writes it again"
            ));
        }
        Ok(uploads)
    }

    fn write_contents(
        &self,
        out: &mut dyn Write,
        results: &Results,
        uploads: &Uploads,
    ) -> io::Result<()> {
        let path = |name| visible(&self.folder.path().join(name).display().to_string());
        if let Some(DownloadRecord { layout, left_out }) = &results.download {
            write!(out, "Layout: {}.", visible(layout))?;
            if !left_out.is_empty() {
                write!(out, " Left out: {}.", visible(&first_few(left_out, MAX_FILES_NAMED)))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "Open {}. The grades are in {}.", path(INDEX), path(GRADES))?;
        uploads.describe(out, &path(GRADEBOOK), &path(MOODLE_FEEDBACK))
    }
}
