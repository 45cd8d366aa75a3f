//! Sets up the builder and the sandbox for a run.

use std::path::PathBuf;

use anyhow::Result;

use crate::common::digest;
use crate::exec::language::{Builder, Languages};
use crate::exec::process::{Policy, Sandbox};
use crate::grade::{Event, Listener, Warning};

/// How programs are built and confined.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    pub required: bool,
    pub disabled: bool,
    pub allow_read: Vec<PathBuf>,
    pub allow_write: Vec<PathBuf>,
    /// Whether one process may answer many cases. A student's may not, as some cases are hidden.
    pub reuses_processes: bool,
    /// A file that adds languages, or changes the built-in ones.
    pub languages: Option<PathBuf>,
}

impl Confinement {
    /// Hashes all that these settings change about a run.
    pub fn digest(&self) -> String {
        let languages = self.languages.as_deref().map(|file| digest::of_file(file).ok());
        let readable = Vec::from_iter(self.allow_read.iter().map(|path| path.as_os_str()));
        digest::of((readable, self.disabled, languages))
    }

    /// No program will be able to read what is `private`: the cases, and others' work.
    pub fn builder(&self, private: Vec<PathBuf>, listener: Listener<'_>) -> Result<Builder> {
        let languages = match &self.languages {
            Some(file) => Languages::extended_from(file)?,
            None => Languages::built_in(),
        };
        let Confinement { required, disabled, reuses_processes, .. } = *self;
        let sandbox = Sandbox::open(&Policy {
            disabled,
            required,
            allow_read: self.allow_read.clone(),
            allow_write: self.allow_write.clone(),
            reuses_processes,
            private,
        })?;
        if let Some(gaps) = sandbox.protections().gaps() {
            listener(Event::Warning(Warning::Unconfined { by_choice: disabled, gaps }));
        }
        Ok(Builder::new(languages, sandbox))
    }
}
