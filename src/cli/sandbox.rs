//! The flags that say how programs are built and confined.

use std::path::PathBuf;

use anyhow::Result;

use crate::build::{Builder, Languages};
use crate::digest;
use crate::process::{Policy, Sandbox};

#[derive(clap::Args)]
#[command(next_help_heading = "Confinement and languages")]
pub struct Confinement {
    /// Refuse to run programs unless files, network, memory and processes are protected
    #[arg(long, conflicts_with = "no_sandbox")]
    require_sandbox: bool,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Let programs reach your files and the network; the limits still hold
    #[arg(long)]
    no_sandbox: bool,
    /// Add languages, or change the built-in ones, from this YAML file
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

impl Confinement {
    /// Of all that these flags change about a run.
    pub fn digest(&self) -> String {
        let languages = self.languages.as_deref().map(|file| digest::of_file(file).ok());
        digest::of((&self.allow_read, self.no_sandbox, languages))
    }

    /// No program will be able to read what is `private`: the cases, and others' work.
    pub fn builder(&self, private: Vec<PathBuf>) -> Result<Builder> {
        let languages = match &self.languages {
            Some(file) => Languages::extended_from(file)?,
            None => Languages::built_in(),
        };
        let sandbox = Sandbox::open(&Policy {
            disabled: self.no_sandbox,
            required: self.require_sandbox,
            allow_read: self.allow_read.clone(),
            private,
        })?;
        if let Some(gaps) = sandbox.protections().gaps() {
            let why = if self.no_sandbox { "with --no-sandbox" } else { "on this system" };
            super::output::warn(&format!("{why}, {gaps}"));
        }
        Ok(Builder::new(languages, sandbox))
    }
}
