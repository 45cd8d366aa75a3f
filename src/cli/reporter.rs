//! Writes the reports that the flags ask for, and keeps the baseline up to date.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::baseline_flags::BaselineFile;
use super::output::{buffered, is_same_file, is_stdout, warn};
use crate::record::{Outcome, Part, Results, Shard};
use crate::report::text::visible;
use crate::report::{github, terminal};

pub type Writer = fn(&mut dyn Write, &Results) -> io::Result<()>;

/// Reports that are known to be possible.
pub struct Reporter<'a> {
    pub files: Vec<(&'a Path, Writer)>,
    pub baseline: Option<BaselineFile<'a>>,
    pub is_filtered: bool,
    pub terminal: terminal::DetailLevel,
}

impl Reporter<'_> {
    /// The results, with what the baseline had if there is one.
    pub fn compared(&self, mut results: Results) -> Results {
        if let Some(baseline) = &self.baseline {
            baseline.compare(&mut results, self.is_filtered);
        }
        results
    }

    /// Whether `path` is the baseline and must not get these results, which it then says. A run
    /// that failed would otherwise pass when it is simply run again.
    pub fn protects(&self, path: &Path, results: &Results) -> bool {
        let is_baseline = self.baseline.as_ref().is_some_and(|file| is_same_file(file.path, path));
        let is_protected = is_baseline && results.outcome() != Outcome::AllAccepted;
        if is_protected {
            warn(&format!(
                "{} is the baseline, and this run did not pass, so it is not replaced; to accept \
                 the run, leave out --baseline",
                path.display()
            ));
        }
        is_protected
    }

    pub fn write(&self, results: &Results) -> Result<Outcome> {
        for &(path, writer) in &self.files {
            if self.protects(path, results) {
                continue;
            }
            let write = |out: &mut dyn Write| writer(out, results);
            let written = if is_stdout(path) {
                buffered(io::stdout().lock(), write)
            } else {
                File::create(path).and_then(|file| buffered(file, write))
            };
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let is_on_github = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        self.show(|out| {
            if is_on_github {
                self.write_on_github(out, results)
            } else {
                terminal::write(out, results, self.terminal)
            }
        })?;
        if let Some(Part { shard: Shard { index, count }, .. }) = results.part {
            self.show(|out| {
                writeln!(out, "This is shard {index}/{count}; `judge report` merges the shards.")
            })?;
        }
        if let Some(baseline) = &self.baseline
            && baseline.update(results, self.is_filtered)?
        {
            let path = visible(&baseline.path.display().to_string());
            self.show(|out| writeln!(out, "This run is now the baseline in {path}."))?;
        }
        Ok(results.outcome())
    }

    /// Writes to people: on stdout, unless a report has that.
    pub fn show(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let shown = if self.files.iter().any(|(path, _)| is_stdout(path)) {
            buffered(anstream::stderr().lock(), write)
        } else {
            buffered(anstream::stdout().lock(), write)
        };
        shown.context("cannot write the report")
    }

    fn write_on_github(&self, out: &mut dyn Write, results: &Results) -> io::Result<()> {
        // What a program printed must not be taken for a command to the runner.
        let token = RandomState::new().hash_one(());
        writeln!(out, "::stop-commands::{token:x}")?;
        terminal::write(out, results, self.terminal)?;
        writeln!(out, "::{token:x}::")?;
        github::write_annotations(out, results)?;
        let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") else { return Ok(()) };
        let summary = File::options().create(true).append(true).open(&path);
        let summary =
            summary.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        buffered(summary, |out| github::write_summary(out, results))
    }
}
