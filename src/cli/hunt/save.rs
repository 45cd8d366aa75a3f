//! Keeps a failing board as a case.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::judge::hunt::Counterexample;
use crate::lab::suite::{self, Case, Settings, write};

pub struct CaseWriter {
    folder: PathBuf,
    inherited: Arc<Settings>,
}

impl CaseWriter {
    /// Fails now if no case could be written after the long hunt.
    pub fn open(folder: &Path) -> Result<CaseWriter> {
        fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(CaseWriter {
            folder: folder.to_owned(),
            inherited: suite::defaults_at(folder)?.settings,
        })
    }

    /// The file that holds the case: a new one, or one that held the same already.
    pub fn save(&self, counterexample: &Counterexample, program: &str) -> Result<PathBuf> {
        let (case, verdict) =
            (&counterexample.failure.solved_case.case, counterexample.failure.result.verdict);
        let description = Some(format!("Found by `judge hunt`: {program} got {verdict}."));
        let text = write::case(&Case { description, ..case.clone() }, &self.inherited);
        let mut number = 1;
        loop {
            let path = self.folder.join(format!("hunt-{number}-{}.yaml", case.id));
            match fs::File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes())) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(error).with_context(|| format!("cannot write {}", path.display()));
                }
                Err(_) if fs::read_to_string(&path).is_ok_and(|old| old == text) => {
                    return Ok(path);
                }
                Err(_) => number += 1,
            }
        }
    }
}
