//! The flags that ask for reports, and the [`Reporter`] that writes them and updates the baseline.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::baseline_flags::{BaselineFile, BaselineFlags};
use super::output::{ReportKind, buffered, check_writable, is_same_file, is_stdout, warn};
use crate::judge::load::CaseChoice;
use crate::record::{Outcome, Part, Results, Shard};
use crate::report::text::visible;
use crate::report::{github, html, junit, terminal, write_json};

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
        let formats: [(_, _, Writer, _); 3] = [
            ("--json", &self.json, write_json, ReportKind::RESULTS),
            ("--junit", &self.junit, junit::write, ReportKind::JUNIT),
            ("--html", &self.html, html::write, ReportKind::PAGE),
        ];
        let BaselineFlags { baseline, update_baseline, .. } = &self.comparison;
        let mut files: Vec<(&Path, Writer)> = Vec::new();
        for (flag, path, writer, kind) in formats {
            let Some(path) = path.as_deref() else { continue };
            let shown = path.display();
            let is_baseline = baseline.as_ref().is_some_and(|it| is_same_file(it, path));
            if files.iter().any(|(earlier, _)| is_same_file(earlier, path)) {
                bail!("two reports would go to `{shown}`; give each its own file");
            } else if is_baseline && *update_baseline {
                bail!("{flag} and --update-baseline would both write {shown}; keep one of them");
            } else if is_baseline && flag == "--json" {
                // Results can take the place of the baseline that they were compared with.
                check_writable(path)?;
            } else {
                kind.check_destination(path)?;
            }
            files.push((path, writer));
        }
        baseline.as_deref().filter(|_| *update_baseline).map_or(Ok(()), check_writable)?;
        let verbose = self.verbose || scope.explain;
        Ok(Reporter {
            files,
            baseline: self.comparison.open(scope.has_against)?,
            is_filtered: scope.is_filtered,
            terminal: terminal::DetailLevel { diff: self.diff, verbose },
        })
    }
}

type Writer = fn(&mut dyn Write, &Results) -> io::Result<()>;

/// Writes the reports, whose files have been checked.
pub struct Reporter<'a> {
    files: Vec<(&'a Path, Writer)>,
    baseline: Option<BaselineFile<'a>>,
    is_filtered: bool,
    terminal: terminal::DetailLevel,
}

impl Reporter<'_> {
    /// The results, with what the baseline had if there is one.
    pub fn compared(&self, mut results: Results) -> Results {
        if let Some(baseline) = &self.baseline {
            baseline.compare(&mut results, self.is_filtered);
        }
        results
    }

    /// Whether `path` is the baseline and must not get these results, in which case this warns. A
    /// run that failed would otherwise pass when it is simply run again.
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
