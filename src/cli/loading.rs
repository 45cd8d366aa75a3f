//! Loads a suite, or tells all that is wrong with it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::grade::{Exam, Listener, Options};
use crate::suite::{self, Case, Suite};
use crate::yaml;

const MAX_ERRORS_SHOWN: usize = 100;

/// All cases at `path`, proven, with no flag to choose or change them.
pub fn whole_exam(path: &Path, options: Options, listener: Listener<'_>) -> Result<Exam> {
    let cases = sound(suite::load(path, options.jobs), options)?;
    Exam::prove(cases, options, listener).map_err(bad_cases)
}

/// The suite's cases, unless it has errors.
pub fn sound(Suite { mut cases, mut errors }: Suite, options: Options) -> Result<Vec<Case>> {
    if errors.is_empty() {
        return Ok(cases);
    }
    // Wrong values of `optimal` are reported along with the rest, where that takes no time.
    cases.retain(|case| case.optimal.is_some() && case.puzzle.size().cells() <= 9);
    errors.extend(Exam::prove(cases, options, &|_| ()).err().unwrap_or_default());
    Err(bad_cases(errors))
}

pub fn bad_cases(mut errors: Vec<yaml::Error>) -> anyhow::Error {
    errors.sort();
    errors.dedup();
    if let [error] = &errors[..] {
        return anyhow!("{error}");
    }
    let listed: String =
        errors.iter().take(MAX_ERRORS_SHOWN).map(|error| format!("\n  {error}")).collect();
    let more = if errors.len() > MAX_ERRORS_SHOWN { "\n  and more" } else { "" };
    anyhow!("the cases have {} errors, so nothing was judged{listed}{more}", errors.len())
}

/// The folder that holds a suite, even where only a part of it is named.
pub fn whole_suite(cases: &Path) -> PathBuf {
    let cases = cases.canonicalize().unwrap_or_else(|_| cases.to_owned());
    suite::root_of(&cases).to_owned()
}
