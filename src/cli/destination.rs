//! Writes the reports into the folder that `--out` names, with what `judge review` needs to go on,
//! and has the flags that fill in a gradebook there.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::BoolishValueParser;
use serde::Serialize;

use super::output::warn;
use super::report_flags::Reporter;
use crate::export::stage_reports;
use crate::export::uploads::{Filler, Uploads};
use crate::grade::ClassJob;
use crate::grade::folder::{GRADEBOOK, GRADES, GradingFolder, INDEX, MOODLE_FEEDBACK, RESULTS};
use crate::intake::gradebook::{Gradebook, MAX_BYTES};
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

#[derive(Clone, clap::Args, serde::Serialize, serde::Deserialize)]
#[command(next_help_heading = "Gradebook")]
pub struct GradebookFlags {
    /// Fill in this gradebook or roster (CSV or .xlsx), as DIR/gradebook.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// The column to fill, where there are several assignments
    #[arg(long, value_name = "TITLE", requires = "gradebook", hide_short_help = true)]
    column: Option<String>,
    /// Convert the scores to the assignment's points, or with =no enter them as they are
    #[arg(long, value_name = "yes|no", requires = "gradebook", hide_short_help = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    scale: Option<bool>,
    /// Also enter the scores that have an open question
    #[arg(long, hide_short_help = true)]
    enter_incomplete: bool,
}

impl GradebookFlags {
    pub fn read(&self) -> Result<Option<Filler>> {
        let Some(path) = &self.gradebook else { return Ok(None) };
        let gradebook = read_gradebook(path, self.column.as_deref())
            .with_context(|| format!("cannot use the gradebook {}", path.display()))?;
        if self.scale == Some(true) && gradebook.max_score().is_none() {
            bail!("{} does not state the assignment's points; leave out --scale", path.display());
        }
        Ok(Some(Filler { gradebook, scale: self.scale, enter_incomplete: self.enter_incomplete }))
    }
}

fn read_gradebook(path: &Path, column: Option<&str>) -> Result<Gradebook> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Gradebook::parse(&bytes, column).map_err(|why| anyhow!(why))
}
