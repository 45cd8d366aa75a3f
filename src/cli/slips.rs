//! The one slip in a command line that gets a corrected command: swapped operands.

use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};

use super::output::typed_words;
use crate::lab::suite;

/// An error with the corrected command, if the cases are among the `others` and not `first`.
pub fn swapped(first: &Path, others: &[PathBuf]) -> Option<Error> {
    // A pipe is left alone, as it cannot be read a second time.
    let has_cases =
        |it: &Path| (it.is_file() || it.is_dir()) && !suite::load(it, 1).cases.is_empty();
    if has_cases(first) {
        return None;
    }
    let cases = others.iter().find(|other| has_cases(other))?;
    let mut words = typed_words();
    // The same word after a flag is more likely that flag's value.
    let place = |operand: &Path| {
        let places = (1..words.len()).filter(|&place| Path::new(&words[place]) == operand);
        places.min_by_key(|&place| words[place - 1].starts_with('-'))
    };
    let (one, other) = (place(first)?, place(cases)?);
    words.swap(one, other);
    let (cases, words) = (cases.display(), shell_words::join(words));
    Some(anyhow!("the cases come first, and they are in {cases}; try:\n  judge {words}"))
}
