//! The flags that say how programs are built and confined.

mod advice;

use std::path::PathBuf;

use anyhow::Result;
use tile_runner::language::Builder;
use tile_runner::process::IfUnconfined;

use super::output::{warn, warn_of};
use crate::grade::rerun::operand;
use crate::judge::Confinement;
use crate::record::CaseResult;

const HEADING: &str = "Confinement and languages";

/// For the user's own programs, which may carry what they learn from one case to the next.
#[derive(clap::Args)]
pub struct ConfinementFlags {
    #[command(flatten)]
    strict: StrictConfinementFlags,
    /// Let programs write in this folder too, to keep their tables, say; may be repeated
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    allow_write: Vec<PathBuf>,
}

/// For students' programs, from which nothing may pass to another run.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct StrictConfinementFlags {
    /// Refuse to run programs unless files, network, memory and processes are protected
    #[arg(long, conflicts_with = "no_sandbox")]
    require_sandbox: bool,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run programs unconfined, with your files and the network open to them
    #[arg(long)]
    no_sandbox: bool,
    /// Add languages, or change the built-in ones, from this YAML file
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

impl ConfinementFlags {
    /// No program will be able to read what is `private`.
    pub fn builder(&self, private: Vec<PathBuf>) -> Result<Builder> {
        let allow_write = self.allow_write.clone();
        let settings = Confinement {
            allow_write,
            reuses_processes: true,
            if_unconfined: IfUnconfined::Run,
            ..self.strict.settings()
        };
        settings.builder(private, &warn_of)
    }

    /// Where a run failed for want of a file, shows the command that grants it.
    pub fn advise<'a>(&self, results: impl Iterator<Item = &'a CaseResult>) {
        if let Some(advice) = advice::advice(results, &self.strict.allow_read) {
            warn(&advice);
        }
    }

    /// The same for a `--cmd` of these words that lacks a module.
    pub fn advise_command(&self, results: &[CaseResult], words: &[String]) {
        if let Some(advice) = advice::for_command(results, words) {
            warn(&advice);
        }
    }

    /// The flags again, for a command that repeats a run.
    pub fn words(&self) -> Vec<String> {
        let StrictConfinementFlags { allow_read, no_sandbox, languages, .. } = &self.strict;
        let paths = [
            ("--allow-read", &allow_read[..]),
            ("--allow-write", &self.allow_write[..]),
            ("--languages", languages.as_slice()),
        ];
        let mut words = Vec::from_iter(no_sandbox.then(|| "--no-sandbox".to_owned()));
        for (flag, paths) in paths {
            words.extend(paths.iter().flat_map(|path| [flag.to_owned(), operand(path)]));
        }
        words
    }
}

impl StrictConfinementFlags {
    pub fn settings(&self) -> Confinement {
        Confinement {
            required: self.require_sandbox,
            disabled: self.no_sandbox,
            allow_read: self.allow_read.clone(),
            languages: self.languages.clone(),
            ..Confinement::default()
        }
    }

    /// No program will be able to read what is `private`.
    pub fn builder(&self, private: Vec<PathBuf>, if_unconfined: IfUnconfined) -> Result<Builder> {
        Confinement { if_unconfined, ..self.settings() }.builder(private, &warn_of)
    }
}
