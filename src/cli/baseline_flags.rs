//! The flags that compare a run with a baseline, and keep the baseline's file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::output::warn;
use crate::grade::{Baseline, Tolerance};
use crate::record::{Measure, Outcome, Results};

#[derive(clap::Args)]
pub struct BaselineFlags {
    /// Fail only on what is worse than in this baseline or these results
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Also fail when memory, cpu or a stat grows by more, as in memory=1.5
    #[arg(long = "tolerance", value_name = "NAME=RATIO", value_delimiter = ',')]
    pub tolerances: Vec<Tolerance>,
    /// Accept this run: rewrite the --baseline file, or create it
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
}

/// The `--baseline` file, as it was before the run.
pub struct BaselineFile<'a> {
    pub path: &'a Path,
    flags: &'a BaselineFlags,
    /// `None` if the file is still to be created.
    content: Option<Baseline>,
}

impl BaselineFlags {
    /// `has_against` tells whether a variant stands in for a baseline.
    pub fn open(&self, has_against: bool) -> Result<Option<BaselineFile<'_>>> {
        self.check_tolerances(has_against)?;
        let Some(path) = self.baseline.as_deref() else { return Ok(None) };
        let unreadable = || format!("cannot read {}", path.display());
        let content = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let advice = "add --update-baseline to create it";
                ensure!(self.update_baseline, "there is no {}; {advice}", path.display());
                None
            }
            Ok(bytes) if self.update_baseline && bytes.trim_ascii().is_empty() => None,
            bytes => {
                Some(Baseline::parse(&bytes.with_context(unreadable)?).with_context(unreadable)?)
            }
        };
        Ok(Some(BaselineFile { path, flags: self, content }))
    }

    fn check_tolerances(&self, has_against: bool) -> Result<()> {
        for (index, Tolerance { measure, .. }) in self.tolerances.iter().enumerate() {
            if self.tolerances[..index].iter().any(|earlier| earlier.measure == *measure) {
                bail!("--tolerance names `{measure}` twice; keep one of them");
            }
            if *measure == Measure::Cpu && !has_against {
                bail!(
                    "times do not carry between machines, so --tolerance cpu needs --against, as \
                     in: judge run CASES new.py old.py --against old.py --tolerance cpu=1.5"
                );
            }
            if self.baseline.is_none() && !has_against {
                bail!("--tolerance needs something to compare with; add --baseline FILE");
            }
        }
        Ok(())
    }
}

impl BaselineFile<'_> {
    /// Notes in `results` how they differ from the baseline, and whether they will replace it.
    pub fn compare(&self, results: &mut Results, is_filtered: bool) {
        if let Some(baseline) = &self.content {
            results.mismatches(baseline, is_filtered).iter().for_each(|mismatch| warn(mismatch));
            results.compare_with(baseline, &self.flags.tolerances);
        }
        for submission in results.solving_nothing() {
            warn(&format!("{} solves no case, so it cannot get any worse", submission.title()));
        }
        if self.flags.update_baseline {
            // The outcome depends on this field, so it is set before the outcome is asked for.
            results.updates_baseline = true;
            if results.outcome() == Outcome::Undecided {
                results.updates_baseline = false;
                warn("the baseline is not updated, as the judge could not decide every verdict");
            }
        }
    }

    /// Rewrites the file if `--update-baseline` accepts `results`. Returns whether it did.
    pub fn update(&self, results: &Results, is_filtered: bool) -> Result<bool> {
        if !self.flags.update_baseline || !results.updates_baseline {
            return Ok(false);
        }
        let is_partial = is_filtered || results.part.is_some();
        let new = match &self.content {
            Some(old) => old.updated(results, is_partial),
            None => Baseline::of(results),
        };
        replace(self.path, &new.to_json())
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(true)
    }
}

/// Writes a file so that an interruption leaves the old one whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Ok(target) = path.canonicalize() else { return fs::write(path, text) };
    let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(target.metadata()?.permissions())?;
    Ok(draft.persist(&target).map(drop)?)
}
