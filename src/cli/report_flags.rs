//! The flags that say which reports to write, and where.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::baseline_flags::BaselineFlags;
use super::output::{check_writable, is_same_file};
use super::reporter::{Reporter, Writer};
use crate::grade::load::CaseChoice;
use crate::output::{html, json, junit, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    /// Write the results as JSON; `-` is stdout
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as JUnit XML; `-` is stdout
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results as one web page; `-` is stdout
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub comparison: BaselineFlags,
    /// Show each failure's diff against the nearest shortest path
    #[arg(long)]
    diff: bool,
    /// Show every result in full
    #[arg(long, short)]
    verbose: bool,
}

/// What the reports need to know of a command's other flags.
#[derive(Clone, Copy, Default)]
pub struct RunScope {
    pub explain: bool,
    pub is_filtered: bool,
    pub has_against: bool,
}

impl RunScope {
    pub fn of(choice: &CaseChoice) -> RunScope {
        let is_filtered = !choice.filter.is_empty();
        RunScope { explain: choice.options.explain, is_filtered, has_against: false }
    }
}

impl Reports {
    /// Fails now if a report could not be written after the long run. Changes no file.
    pub fn prepare(&self, scope: RunScope) -> Result<Reporter<'_>> {
        let formats: [(_, Writer); 3] =
            [(&self.json, json::write), (&self.junit, junit::write), (&self.html, html::write)];
        let files: Vec<_> = formats
            .into_iter()
            .filter_map(|(path, writer)| Some((path.as_deref()?, writer)))
            .collect();
        for (index, &(path, _)) in files.iter().enumerate() {
            if files[..index].iter().any(|(earlier, _)| *earlier == path) {
                bail!("two reports would go to `{}`; give each its own file", path.display());
            }
            check_writable(path)?;
        }
        if let Some(baseline) = &self.comparison.baseline {
            self.check_spared(baseline)?;
            if self.comparison.update_baseline {
                self.check_updatable(baseline)?;
            }
        }
        let verbose = self.verbose || scope.explain;
        Ok(Reporter {
            files,
            baseline: self.comparison.open(scope.has_against)?,
            is_filtered: scope.is_filtered,
            terminal: terminal::DetailLevel { diff: self.diff, verbose },
        })
    }

    fn check_updatable(&self, baseline: &Path) -> Result<()> {
        let shown = baseline.display();
        if self.json.as_deref().is_some_and(|json| is_same_file(json, baseline)) {
            bail!("--json and --update-baseline would both write {shown}; keep one of them");
        }
        check_writable(baseline)
    }

    /// Fails if results that are to be read would be replaced by a report that cannot be.
    pub fn check_spared(&self, results: &Path) -> Result<()> {
        if self.junit.iter().chain(&self.html).any(|other| is_same_file(other, results)) {
            bail!(
                "a report would overwrite the results in {}; name another file",
                results.display()
            );
        }
        Ok(())
    }
}
