//! Turns a submission into a program that can be run.
//!
//! What is known of each language is data, in `languages/`. A [`Builder`] lists a submission's
//! files, picks the entry point, repairs a copy and builds it inside the confinement. The
//! [`Program`] that results can be run any number of times, from any number of threads, each with
//! its own [`Runner`].

mod builder;
mod compile;
mod copy;
mod definition;
mod entry;
mod listing;
mod not_built;
pub mod notebook;
mod options;
mod toolchain;

use std::path::Path;
use std::sync::OnceLock;

use crate::error::Result;
pub use crate::error::ToolchainError;
use crate::process::{Ending, Limits, Run, RunInput, Runner, Stage, Status};
pub use builder::Builder;
use compile::{Built, FILES, SourceBuild};
pub use definition::{CrashCause, Installation, LANGUAGES, Language, Languages};
use definition::{SecondTry, finds};
use entry::EntryFinder;
pub use entry::{EntryPoints, is_named};
use listing::{ListedFile, common_folder, folders_down_to};
pub use not_built::{BuildFailure, NotBuilt, Repair, Unclear};
pub use options::{BuildOptions, ProvidedFiles};

/// A shell's exit code.
const COMMAND_NOT_FOUND: i32 = 127;

impl Builder {
    /// Builds a source file, a project folder or an executable, which is only ever read.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Program<'_>, NotBuilt> {
        self.sandbox().check_permitted()?;
        let files = self.list(path, options)?;
        if let Some(words) = options.bare_command() {
            return Ok(Program::new(self, self.command_in(&files, words)?, &files));
        }
        let entry = self.entry_finder(&files, options).find(options.main.as_deref())?;
        let built = match entry.language {
            None => self.ready_made(&files, entry.file, options.command.as_deref())?,
            Some(language) => {
                let (toolchain, sandbox) = (self.toolchain(language)?, self.sandbox());
                let built =
                    SourceBuild::build(&files, entry.file, toolchain, options.clone(), sandbox);
                if built.is_err() {
                    self.prove(language)?;
                }
                built?
            }
        };
        Ok(Program { entry: Some(entry.file.name.clone()), ..Program::new(self, built, &files) })
    }

    /// Makes a program of a command line that the user has typed.
    pub fn command(&self, words: &[String]) -> Result<Program<'_>> {
        Ok(Program::new(self, self.users_command(words)?, &[]))
    }

    /// Returns the files at which a submission could start. Each name can be given as `main`.
    pub fn entry_points(
        &self,
        path: &Path,
        options: &BuildOptions,
    ) -> Result<EntryPoints, NotBuilt> {
        self.entry_finder(&self.list(path, options)?, options).list()
    }

    /// Returns the submission's files and the provided ones.
    fn list(&self, path: &Path, options: &BuildOptions) -> Result<Vec<ListedFile>, NotBuilt> {
        let files = listing::list(path, self.languages(), self.sandbox().private())?;
        match &options.provided {
            Some(provided) => provided.lay_over(files, self.languages()),
            None => Ok(files),
        }
    }

    fn entry_finder<'a>(&'a self, files: &'a [ListedFile], with: &BuildOptions) -> EntryFinder<'a> {
        EntryFinder { files, languages: self.languages(), encoding: with.source_encoding() }
    }
}

/// A program that is ready to run. Its files are removed when it is dropped.
pub struct Program<'a> {
    builder: &'a Builder,
    built: Built,
    entry: Option<String>,
    /// The folder in which the student has wrapped all of their files.
    wrapper: String,
    /// Made when a run first calls for the language's second try.
    second_build: OnceLock<Option<Built>>,
}

/// A run, and what the program's language makes of it.
pub struct ProgramRun {
    pub run: Run,
    /// Why the run failed, if it did and that is known.
    pub cause: Option<CrashCause>,
    /// The repair that this run needed, beyond [`Program::repairs`].
    pub repair: Option<Repair>,
}

impl<'a> Program<'a> {
    fn new(builder: &'a Builder, built: Built, files: &[ListedFile]) -> Program<'a> {
        let wrapper = common_folder(files.iter().map(|file| file.name.as_str())).to_owned();
        Program { builder, built, entry: None, wrapper, second_build: OnceLock::new() }
    }

    /// Whether the program prints UTF-8, whatever `encoding` says.
    pub fn prints_utf8(&self) -> bool {
        self.built.sources.is_some()
    }

    /// Returns the name of the program's language, if that is known.
    pub fn language(&self) -> Option<&str> {
        self.built.language().map(|language| language.name.as_str())
    }

    /// Returns the name of the entry point within the submission.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    pub fn repairs(&self) -> &[Repair] {
        self.built.sources.as_ref().map_or(&[], |sources| &sources.copy.repairs)
    }

    /// Runs the program once, or twice if its language has a second try for the way that it failed.
    pub fn run(&self, runner: &mut Runner, input: RunInput, limits: Limits) -> Result<ProgramRun> {
        let directory = input.directory.map(|name| self.find_directory(name));
        let input = RunInput { directory: directory.as_deref(), ..input };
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

    /// Returns the folder of this name at the top of the submission, or else within its wrapper.
    fn find_directory(&self, name: &str) -> String {
        let exists =
            |place: &String| self.built.command.files.iter().any(|it| it.join(place).is_dir());
        let mut places = folders_down_to(&self.wrapper).map(|folder| format!("{folder}{name}"));
        places.find(exists).unwrap_or_else(|| name.to_owned())
    }

    /// Runs one build. A runtime's report that memory ran out counts as the limit.
    fn run_build(
        &self,
        built: &Built,
        runner: &mut Runner,
        input: RunInput,
        limits: Limits,
    ) -> Result<ProgramRun> {
        let run = built.run(runner, input, limits);
        let worked = run.as_ref().is_ok_and(|run| {
            run.ending == Ending::Exited(0) && (!run.stdout.is_empty() || run.file.is_some())
        });
        if let Some(sources) = built.sources.as_ref().filter(|_| !worked) {
            self.builder.prove(&sources.toolchain.language)?;
        }
        let mut run = run?;
        let ran_out = |language: &Language| finds(&language.out_of_memory, &run.stderr);
        if run.ending.is_crash() && self.possible_languages(built).any(ran_out) {
            run.ending = Ending::MemoryLimit;
        }
        Ok(ProgramRun { cause: self.crash_cause(built, &run, runner), run, repair: None })
    }

    fn second_try_for(&self, run: &Run) -> Option<&SecondTry> {
        let rule = self.built.sources.as_ref()?.toolchain.language.second_try.as_ref()?;
        let is_called_for = match run.ending {
            Ending::Signalled(signal) => rule.when_signal.contains(&signal),
            Ending::Exited(1..) => finds(&rule.when_error, &run.stderr),
            _ => false,
        };
        // The first build gets a fresh process before it is given up.
        (is_called_for && run.stage != Stage::Reused).then_some(rule)
    }

    /// Builds the repaired copy again, as the rule says. None if this machine cannot.
    fn rebuild(&self, rule: &SecondTry) -> Option<Built> {
        let first = self.built.sources.as_ref()?;
        let key = rule.language.as_ref().unwrap_or(&first.toolchain.language.key);
        let language = self.builder.languages().get(key);
        self.builder.prove(language).ok()?;
        let files = listing::list_folder(&first.folder.join(FILES), &[]).ok()?;
        let main = files.iter().find(|file| file.name == first.copy.main)?;
        let build = |more_flags: &[String]| {
            let flags = [&first.options.flags, more_flags].concat();
            let options = BuildOptions { flags, encoding: None, ..first.options.clone() };
            let toolchain = self.builder.toolchain(language).ok()?;
            SourceBuild::build(&files, main, toolchain, options, self.builder.sandbox()).ok()
        };
        if rule.flags.is_empty() { build(&[]) } else { rule.flags.iter().find_map(|it| build(it)) }
    }

    fn crash_cause(&self, built: &Built, run: &Run, runner: &mut Runner) -> Option<CrashCause> {
        let sandbox = self.builder.sandbox();
        let is_confined =
            sandbox.protections().files != Status::Off || sandbox.runs_as_other_user();
        let mut languages = self.possible_languages(built).filter(|_| run.ending.is_crash());
        match languages.find_map(|language| language.crash_cause(&run.stderr)) {
            Some(CrashCause::MissingModule { name, .. }) => {
                let install = built.installation_for(&name, runner);
                Some(CrashCause::MissingModule { name, install })
            }
            Some(cause) => Some(cause),
            // A program may report a refusal and then exit as if all were well.
            None if is_confined && CrashCause::is_refusal(&run.stderr) => Some(CrashCause::Refused),
            None if run.ending == Ending::Exited(COMMAND_NOT_FOUND) => {
                Some(CrashCause::MissingCommand)
            }
            None => None,
        }
    }

    /// Returns the build's language, or all languages for a command in none.
    fn possible_languages(&self, built: &Built) -> impl Iterator<Item = &Language> {
        let (known, all) = (built.language(), self.builder.languages().iter());
        all.filter(move |language| known.is_none_or(|known| known.key == language.key))
    }
}
