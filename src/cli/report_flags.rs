//! The flags that say which reports to write, and where.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::output::buffered;
use crate::report::{github, html, json, junit, terminal};
use crate::results::{Outcome, Part, Results, Shard};

type Writer = fn(&mut dyn Write, &Results) -> io::Result<()>;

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
    /// Fail only on what is worse than in these earlier results
    #[arg(long, value_name = "RESULTS.json")]
    baseline: Option<PathBuf>,
    /// Show each failure's diff against the nearest shortest path
    #[arg(long)]
    diff: bool,
    /// Show every result in full
    #[arg(long, short)]
    verbose: bool,
}

/// Reports that are known to be possible.
pub struct Reporter<'a> {
    files: Vec<(&'a Path, Writer)>,
    baseline: Option<Results>,
    terminal: terminal::Options,
}

impl Reports {
    /// Fails now if a report could not be written after the long run. Changes no file.
    pub fn prepare(&self, explain: bool) -> Result<Reporter<'_>> {
        let formats: [(_, Writer); 3] =
            [(&self.json, json::write), (&self.junit, junit::write), (&self.html, html::write)];
        let files: Vec<_> =
            formats.into_iter().filter_map(|(path, it)| Some((path.as_deref()?, it))).collect();
        for (index, &(path, _)) in files.iter().enumerate() {
            if files[..index].iter().any(|(earlier, _)| *earlier == path) {
                bail!("two reports would go to `{}`; give each its own file", path.display());
            }
            check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.baseline.iter().try_for_each(|baseline| self.check_spared(baseline))?;
        Ok(Reporter {
            files,
            baseline: self.baseline.as_deref().map(read_results).transpose()?,
            terminal: terminal::Options { diff: self.diff, verbose: self.verbose || explain },
        })
    }

    /// Fails if results that are to be read would be replaced by a report that cannot be.
    pub fn check_spared(&self, results: &Path) -> Result<()> {
        let mut others = self.junit.iter().chain(&self.html).flat_map(|it| it.canonicalize());
        if others.any(|other| results.canonicalize().is_ok_and(|it| it == other)) {
            bail!(
                "a report would overwrite the results in {}; name another file",
                results.display()
            );
        }
        Ok(())
    }
}

impl Reporter<'_> {
    /// The results, with what the baseline had if there is one.
    pub fn compared(&self, mut results: Results) -> Results {
        if let Some(baseline) = &self.baseline {
            results.mismatches(baseline).iter().for_each(|mismatch| super::output::warn(mismatch));
            results.compare_with(baseline);
        }
        results
    }

    pub fn write(&self, results: &Results) -> Result<Outcome> {
        for &(path, writer) in &self.files {
            let write = |out: &mut dyn Write| writer(out, results);
            let written = match is_stdout(path) {
                true => buffered(io::stdout().lock(), write),
                false => File::create(path).and_then(|file| buffered(file, write)),
            };
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let is_on_github = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        self.show(|out| match is_on_github {
            true => self.write_on_github(out, results),
            false => terminal::write(out, results, self.terminal),
        })?;
        if let Some(Part { shard: Shard { index, count }, .. }) = results.part {
            self.show(|out| {
                writeln!(out, "This is shard {index}/{count}; `judge report` merges the shards.")
            })?;
        }
        Ok(results.outcome())
    }

    /// Writes to people: on stdout, unless a report has that.
    pub fn show(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let shown = match self.files.iter().any(|(path, _)| is_stdout(path)) {
            true => buffered(anstream::stderr().lock(), write),
            false => buffered(anstream::stdout().lock(), write),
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

pub fn read_results(path: &Path) -> Result<Results> {
    let read = || anyhow::Ok(Results::parse(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn check_writable(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    match path.metadata() {
        _ if is_stdout(path) => Ok(()),
        // Opening a pipe twice would end its reader.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop),
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}
