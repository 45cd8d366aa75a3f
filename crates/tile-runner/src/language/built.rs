//! What one build leaves behind: a folder, and the command that starts the program in it.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::compile::FILES;
use super::launch::Launch;
use super::listing::{ListedFile, common_folder, folders_down_to};
use super::toolchain::Toolchain;
use super::{Installation, Language, LanguageError, Repair};
use crate::process::{Folder, Invocation, Limits, Run, RunInput, Runner};

/// This placeholder is filled in for each run, as each case may have its own limit.
const MEMORY: &str = "{memory}";

/// Tells a language's support files that the judge will wait for output while the program runs on.
const UNBUFFERED: &str = "TILE_JUDGE_UNBUFFERED";

/// Its files are removed when it is dropped.
pub struct Built {
    pub command: Invocation,
    pub language: Option<Arc<Language>>,
    pub entry: Option<String>,
    pub repairs: Vec<Repair>,
    /// Present if it was made from sources, with the language's own toolchain.
    pub launch: Option<Launch>,
    /// The toolchain whose support files a command line uses.
    pub _toolchain: Option<Arc<Toolchain>>,
    pub folder: Folder,
    /// The folder in which the student has wrapped all of their files.
    wrapper: String,
    missing_modules: OnceLock<String>,
}

impl Built {
    pub fn new(command: Invocation, files: &[ListedFile], folder: Folder) -> Built {
        Built {
            command,
            language: None,
            entry: None,
            repairs: Vec::new(),
            launch: None,
            _toolchain: None,
            folder,
            wrapper: common_folder(files.iter().map(|file| file.name.as_str())).to_owned(),
            missing_modules: OnceLock::new(),
        }
    }

    pub fn run(
        &self,
        runner: &mut Runner,
        input: RunInput,
        limits: Limits,
    ) -> Result<Run, LanguageError> {
        let directory = input.directory.map(|name| self.find_directory(name));
        let mut command = match (&directory, &self.launch) {
            (Some(directory), Some(launch)) => Cow::Owned(launch.command(directory)?),
            _ => Cow::Borrowed(&self.command),
        };
        for index in 0..command.words.len() {
            let word = command.words[index].to_str().unwrap_or_default();
            if word.starts_with('-') && word.contains(MEMORY) {
                // Runtimes refuse to start with less, and the sampled limit still holds.
                let mebibytes = (limits.memory >> 20).max(16).to_string();
                command.to_mut().words[index] = word.replace(MEMORY, &mebibytes).into();
            }
        }
        if cfg!(windows) && input.until.is_some() {
            command.to_mut().environment.insert(UNBUFFERED.into(), "1".into());
        }
        let headroom = self.language.as_ref().map_or(0, |language| language.headroom);
        let memory = limits.memory.saturating_add(u64::from(headroom) << 20);
        let input = RunInput { directory: directory.as_deref(), ..input };
        Ok(runner.run(&command, input, Limits { memory, ..limits })?)
    }

    /// The folder of this name at the top of the submission, or else within its wrapping folders.
    fn find_directory(&self, name: &str) -> String {
        let files = self.folder.path().join(FILES);
        let mut places = folders_down_to(&self.wrapper).map(|folder| format!("{folder}{name}"));
        places.find(|place| files.join(place).is_dir()).unwrap_or_else(|| name.to_owned())
    }

    /// What installs `module`. A run stops at the first one that is missing, so the language is
    /// asked once for the others.
    pub fn installation_for(&self, module: &str, runner: &mut Runner) -> Option<Installation> {
        let language = self.language.as_ref().filter(|language| !language.installer.is_empty())?;
        let others =
            self.missing_modules.get_or_init(|| self.list_missing(runner).unwrap_or_default());
        let packages = language.packages_for(others.lines().chain([module]));
        (!packages.is_empty())
            .then(|| Installation { installer: language.installer.clone(), packages })
    }

    fn list_missing(&self, runner: &mut Runner) -> Option<String> {
        let launch =
            self.launch.as_ref().filter(|launch| !launch.language.list_missing.is_empty())?;
        let start_in = self.command.start_in.to_string_lossy();
        let command = launch.command_of(&launch.language.list_missing, &start_in).ok()?;
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        String::from_utf8(runner.run(&command, RunInput::default(), limits).ok()?.stdout).ok()
    }
}
