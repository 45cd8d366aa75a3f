//! Sets up the builder and the sandbox for a run.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::SystemTime;

use anyhow::Result;
use tile_runner::digest;
use tile_runner::language::{Builder, Languages};
use tile_runner::process::{IfUnconfined, Policy, Sandbox, own_binary};

use crate::judge::{Event, Listener, Warning};

/// The executable holds the code, the libraries and the compiler's work, however it was installed.
/// If it cannot be read, no other process has the same digest.
pub static THIS_BUILD: LazyLock<String> = LazyLock::new(|| {
    let digest = own_binary().and_then(|path| digest::of_file(&path));
    digest.unwrap_or_else(|_| format!("{:?}", SystemTime::now()))
});

/// How programs are built and confined.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    pub required: bool,
    pub disabled: bool,
    pub if_unconfined: IfUnconfined,
    pub allow_read: Vec<PathBuf>,
    pub allow_write: Vec<PathBuf>,
    /// Whether one process may answer many cases. A student's may not, as some cases are hidden.
    pub reuses_processes: bool,
    /// A file that adds languages, or changes the built-in ones.
    pub languages: Option<PathBuf>,
}

impl Confinement {
    /// Hashes this build of the judge, and what these settings change about a run. What depends on
    /// the machine is in [`Builder::fingerprint`].
    pub fn digest(&self) -> String {
        let languages = self.languages.as_deref().map(|file| digest::of_file(file).ok());
        digest::of((&*THIS_BUILD, self.disabled, languages))
    }

    /// No program will be able to read what is `private`: the cases, and others' work.
    pub fn builder(&self, private: Vec<PathBuf>, listener: Listener<'_>) -> Result<Builder> {
        let languages = match &self.languages {
            Some(file) => crate::lab::languages::read(file)?,
            None => Languages::built_in(),
        };
        let Confinement { required, disabled, reuses_processes, .. } = *self;
        let sandbox = Sandbox::open(&Policy {
            disabled,
            required,
            if_unconfined: self.if_unconfined.clone(),
            allow_read: self.allow_read.clone(),
            allow_write: self.allow_write.clone(),
            reuses_processes,
            private,
        })?;
        // Where no program runs as the user, there is nothing to warn of.
        let runs_as_the_user = sandbox.check_permitted().is_ok() && !sandbox.runs_as_other_user();
        if let Some(gaps) = sandbox.protections().gaps().filter(|_| runs_as_the_user) {
            listener(Event::Warning(Warning::Unconfined { by_choice: disabled, gaps }));
        }
        Ok(Builder::new(languages, sandbox))
    }
}
