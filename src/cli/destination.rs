//! The reports in the folder that `--out` names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::gradebook::{self, Filler, GradebookFlags};
use super::output::warn;
use super::report_flags::Reporter;
use crate::grade::OutFolder;
use crate::platform::gradebook::Exceptions;
use crate::report::text::visible;
use crate::report::{csv, html, json};
use crate::results::{Outcome, Results};

pub const RESULTS: &str = "results.json";
const GRADES: &str = "grades.csv";
const INDEX: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";

pub struct Destination {
    pub folder: OutFolder,
    gradebook: Option<Filler>,
}

impl Destination {
    /// Takes the folder, and fails now if its reports could not be written later.
    pub fn open(path: &Path, flags: &GradebookFlags) -> Result<Destination> {
        let gradebook = flags.read()?;
        let open = || {
            let folder = OutFolder::open(path)?;
            let mut names =
                [RESULTS, GRADES, INDEX].into_iter().chain(gradebook.as_ref().map(|_| GRADEBOOK));
            names.try_for_each(|name| folder.check_free(name)).map(|()| folder)
        };
        let folder = open().with_context(|| format!("cannot use the folder {}", path.display()))?;
        Ok(Destination { folder, gradebook })
    }

    /// Writes the folder's reports and then the `reporter`'s, and says where to look.
    pub fn write(mut self, results: &Results, reporter: &Reporter<'_>) -> Result<Outcome> {
        let written = self.write_files(results);
        let exceptions = written
            .with_context(|| format!("cannot write into {}", self.folder.path().display()))?;
        let outcome = reporter.write(results)?;
        reporter.show(|out| self.write_contents(out, exceptions.as_ref()))?;
        Ok(outcome)
    }

    fn write_files(&mut self, results: &Results) -> io::Result<Option<Exceptions>> {
        let (folder, pages) = (&mut self.folder, html::feedback_files(&results.submissions));
        folder.stage(RESULTS, |out| json::write(out, results))?;
        folder.stage(GRADES, |out| csv::write(out, results))?;
        folder.stage(INDEX, |out| html::write_class(out, results, &pages))?;
        for (student, page) in results.submissions.iter().zip(&pages) {
            folder.stage(page, |out| html::write_feedback(out, &results.cases, student))?;
        }
        let filled = self.gradebook.take().map(|filler| filler.fill(results));
        if let Some((gradebook, _)) = &filled {
            folder.stage(GRADEBOOK, |out| gradebook.write(out))?;
        }
        let had_gradebook = folder.path().join(GRADEBOOK).exists();
        folder.commit()?;
        if had_gradebook && !folder.path().join(GRADEBOOK).exists() {
            warn(&format!(
                "{GRADEBOOK} was out of date and is removed; --gradebook writes it again"
            ));
        }
        Ok(filled.map(|(_, exceptions)| exceptions))
    }

    fn write_contents(
        &self,
        out: &mut dyn Write,
        exceptions: Option<&Exceptions>,
    ) -> io::Result<()> {
        let path = |name| visible(&self.folder.path().join(name).display().to_string());
        writeln!(out, "Open {}. The grades are in {}.", path(INDEX), path(GRADES))?;
        let Some(exceptions) = exceptions else { return Ok(()) };
        writeln!(out, "\nThe gradebook to upload is {}.", path(GRADEBOOK))?;
        gradebook::write_exceptions(out, exceptions)
    }
}
