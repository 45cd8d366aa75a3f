//! The flags that say which reports to write, and where.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::baseline_flags::BaselineFlags;
use super::output::{ReportKind, check_writable, is_same_file};
use super::reporter::{Reporter, Writer};
use crate::judge::load::CaseChoice;
use crate::report::{html, json, junit, terminal};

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
        let formats: [(_, Writer, _); 3] = [
            (&self.json, json::write, ReportKind::RESULTS),
            (&self.junit, junit::write, ReportKind::JUNIT),
            (&self.html, html::write, ReportKind::PAGE),
        ];
        let mut files: Vec<(&Path, Writer)> = Vec::new();
        for (path, writer, kind) in formats {
            let Some(path) = path.as_deref() else { continue };
            if files.iter().any(|(earlier, _)| is_same_file(earlier, path)) {
                bail!("two reports would go to `{}`; give each its own file", path.display());
            }
            let baseline =
                self.comparison.baseline.as_deref().filter(|_| self.json.as_deref() == Some(path));
            // Results can take the place of the baseline that they were compared with.
            if baseline.is_some_and(|baseline| is_same_file(baseline, path)) {
                check_writable(path)?;
            } else {
                kind.check_destination(path)?;
            }
            files.push((path, writer));
        }
        if let Some(baseline) = &self.comparison.baseline
            && self.comparison.update_baseline
        {
            self.check_updatable(baseline)?;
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
        let flags = [("--json", &self.json), ("--junit", &self.junit), ("--html", &self.html)];
        for (flag, path) in flags {
            if path.as_deref().is_some_and(|path| is_same_file(path, baseline)) {
                let shown = baseline.display();
                bail!("{flag} and --update-baseline would both write {shown}; keep one of them");
            }
        }
        check_writable(baseline)
    }
}
