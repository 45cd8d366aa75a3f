//! A program that is ready to run.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::builder::Builder;
use super::cause::{CrashCause, Installation};
use super::compile::{FILES, Launch};
use super::definition::{Language, SecondTry, finds};
use super::listing::{self, ListedFile, common_folder, folders_down_to};
use super::options::BuildOptions;
use super::toolchain::Toolchain;
use crate::error::{ProcessError, Repair};
use crate::process::{Ending, Folder, Invocation, Limits, Run, RunInput, Runner, Stage, Status};

/// A shell's exit code.
const COMMAND_NOT_FOUND: i32 = 127;

/// Its files are removed when it is dropped.
pub struct Program<'a> {
    builder: &'a Builder,
    built: Built,
    /// This is made when a run first calls for its language's second try.
    second_build: OnceLock<Option<Built>>,
}

/// A run, and what the program's language makes of it.
pub struct ProgramRun {
    pub run: Run,
    /// Why it failed, if it did and that is known.
    pub cause: Option<CrashCause>,
    /// The repair that this run needed, beyond [`Program::repairs`].
    pub repair: Option<Repair>,
}

impl<'a> Program<'a> {
    pub(super) fn new(builder: &'a Builder, built: Built) -> Program<'a> {
        Program { builder, built, second_build: OnceLock::new() }
    }

    /// A runner for one worker to keep, in the sandbox that this was built for.
    pub fn runner(&self) -> Runner<'_> {
        Runner::new(self.builder.sandbox())
    }

    fn is_confined(&self) -> bool {
        let sandbox = self.builder.sandbox();
        sandbox.protections().files != Status::Off || sandbox.runs_as_other_user()
    }

    /// Runs it once, or twice if its language has a second try for the way that it failed. A
    /// runtime's own report that memory ran out counts as the limit.
    pub fn run(
        &self,
        runner: &mut Runner,
        input: RunInput,
        limits: Limits,
    ) -> Result<ProgramRun, ProcessError> {
        let first = self.run_build(&self.built, runner, input, limits)?;
        if let Some(rule) = self.second_try_for(&first.run)
            && let Some(second_build) = self.second_build.get_or_init(|| self.rebuild(rule))
        {
            let second = self.run_build(second_build, runner, input, limits)?;
            let got_as_far = second.run.stdout.len() >= first.run.stdout.len();
            if got_as_far || !second.run.ending.is_crash() {
                let repair = Repair { code: rule.code.clone(), message: rule.note.clone() };
                return Ok(ProgramRun { repair: Some(repair), ..second });
            }
        }
        Ok(first)
    }

    fn run_build(
        &self,
        built: &Built,
        runner: &mut Runner,
        input: RunInput,
        limits: Limits,
    ) -> Result<ProgramRun, ProcessError> {
        let run = built.run(runner, input, limits);
        let worked = |run: &Run| {
            run.ending == Ending::Exited(0) && (!run.stdout.is_empty() || run.file.is_some())
        };
        if let Some(launch) = &built.launch
            && !run.as_ref().is_ok_and(worked)
        {
            self.builder.prove(&launch.language)?;
        }
        let mut run = run?;
        let mut languages = self.possible_languages(built);
        if run.ending.is_crash()
            && languages.any(|language| finds(&language.out_of_memory, &run.stderr))
        {
            run.ending = Ending::MemoryLimit;
        }
        Ok(ProgramRun { cause: self.crash_cause(built, &run, runner), run, repair: None })
    }

    fn second_try_for(&self, run: &Run) -> Option<&SecondTry> {
        // The first build gets a new process of its own before it is given up.
        if run.stage == Stage::Reused {
            return None;
        }
        let rule = self.built.launch.as_ref()?.language.second_try.as_ref()?;
        let is_called_for = match run.ending {
            Ending::Signalled(signal) => rule.when_signal.contains(&signal),
            Ending::Exited(1..) => finds(&rule.when_error, &run.stderr),
            _ => false,
        };
        is_called_for.then_some(rule)
    }

    /// Builds the repaired copy again, as the rule says. None if this machine cannot.
    fn rebuild(&self, rule: &SecondTry) -> Option<Built> {
        let launch = self.built.launch.as_ref()?;
        let key = rule.language.as_ref().unwrap_or(&launch.language.key);
        let language = self.builder.languages().get(key);
        self.builder.prove(language).ok()?;
        let files = listing::list_folder(&self.built.folder.path().join(FILES), &[]).ok()?;
        let main = files.iter().find(|file| file.name == launch.main)?;
        let build = |more_flags: &[String]| {
            let flags = [&launch.options.flags, more_flags].concat();
            let options = BuildOptions { flags, encoding: None, ..launch.options.clone() };
            self.builder.build_sources(&files, main, language, &options).ok()
        };
        if rule.flags.is_empty() {
            return build(&[]);
        }
        rule.flags.iter().find_map(|flags| build(flags))
    }

    fn crash_cause(&self, built: &Built, run: &Run, runner: &mut Runner) -> Option<CrashCause> {
        let mut languages = self.possible_languages(built).filter(|_| run.ending.is_crash());
        match languages.find_map(|language| language.crash_cause(&run.stderr)) {
            Some(CrashCause::MissingModule { name, .. }) => {
                let install = built.installation_for(&name, runner);
                Some(CrashCause::MissingModule { name, install })
            }
            Some(cause) => Some(cause),
            // A program may report a refusal and then exit as if all were well.
            None if self.is_confined() && CrashCause::is_refusal(&run.stderr) => {
                Some(CrashCause::Refused)
            }
            None if run.ending == Ending::Exited(COMMAND_NOT_FOUND) => {
                Some(CrashCause::MissingCommand)
            }
            None => None,
        }
    }

    /// The folder of the submission in which it starts, unless a run names another.
    #[allow(dead_code, reason = "adapting to a program will use it")]
    pub fn start_folder(&self) -> &Path {
        &self.built.command.start_in
    }

    /// Whether it prints UTF-8, whatever `encoding` says.
    pub fn prints_utf8(&self) -> bool {
        self.built.launch.is_some()
    }

    /// The name of its language, if that is known.
    pub fn language(&self) -> Option<&str> {
        self.built.language.as_ref().map(|language| language.name.as_str())
    }

    /// Its entry point within the submission.
    pub fn entry(&self) -> Option<&str> {
        self.built.entry.as_deref()
    }

    pub fn repairs(&self) -> &[Repair] {
        &self.built.repairs
    }

    fn possible_languages(&self, built: &Built) -> impl Iterator<Item = &Language> {
        let own = built.language.as_ref();
        let languages = self.builder.languages().iter();
        languages.filter(move |language| own.is_none_or(|own| own.key == language.key))
    }
}

/// This placeholder is filled in for each run, as each case may have its own limit.
const MEMORY: &str = "{memory}";

/// Tells a language's support files that the judge will wait for output while the program runs on.
const UNBUFFERED: &str = "TILE_JUDGE_UNBUFFERED";

/// Its files are removed when it is dropped.
pub(super) struct Built {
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
    ) -> Result<Run, ProcessError> {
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
