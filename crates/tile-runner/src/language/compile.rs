//! Builds sources: makes a repaired copy, runs the compiler, again with repairs if its errors call
//! for them, and gives the command that starts the result.

use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::copy::{self, RepairedCopy};
use super::definition::{Installation, Language, finds, has_extension};
use super::listing::{ListedFile, common_folder, folder_of, stem_of};
use super::not_built::{BuildFailure, NotBuilt, Unclear};
use super::options::BuildOptions;
use super::toolchain::{LIST_SEPARATOR, Toolchain, Variables, command_name};
use crate::error::{ProcessError, Result};
use crate::process::{
    self, Ending, Folder, Invocation, Limits, Run, RunInput, Runner, Sandbox, Task,
};

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 2 << 30, output: 8 << 20 };
const ERROR_LINES: usize = 20;

/// Within a build's folder: the copy of the submission, and what is made from it.
pub const FILES: &str = "files";
const OUT: &str = "out";
/// The executable in [`OUT`].
const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// Tells a language's support files that the program may use shared memory.
const SHARED_MEMORY: &str = "TILE_JUDGE_SHARED_MEMORY";

/// This placeholder is filled in for each run, as each case may have its own limit.
const MEMORY: &str = "{memory}";

/// Tells a language's support files that the judge will wait for output while the program runs on.
const UNBUFFERED: &str = "TILE_JUDGE_UNBUFFERED";

/// A command that is ready to run, with the files and the tools that it needs.
pub struct Built {
    pub command: Invocation,
    /// None for a command in no known language.
    pub toolchain: Option<Arc<Toolchain>>,
    pub sources: Option<SourceBuild>,
    /// Listed when a run first lacks a module.
    missing_modules: OnceLock<String>,
    /// Holds the program's files, and removes them when it is dropped.
    _folder: Folder,
}

impl Built {
    pub fn new(command: Invocation, toolchain: Option<Arc<Toolchain>>, _folder: Folder) -> Built {
        Built { command, toolchain, sources: None, missing_modules: OnceLock::new(), _folder }
    }

    pub fn language(&self) -> Option<&Language> {
        self.toolchain.as_ref().map(|toolchain| &*toolchain.language)
    }

    pub fn run(&self, runner: &mut Runner, input: RunInput, limits: Limits) -> Result<Run> {
        let mut command = match (input.directory, &self.sources) {
            (Some(directory), Some(sources)) => Cow::Owned(sources.command(directory)?),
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
        let headroom = self.language().map_or(0, |language| language.headroom);
        let memory = limits.memory.saturating_add(u64::from(headroom) << 20);
        runner.run(Task { command: &command, input, limits: Limits { memory, ..limits } })
    }

    /// Returns what installs `module`. A run stops at the first module that is missing, so the
    /// language is asked once for the others.
    pub fn installation_for(&self, module: &str, runner: &mut Runner) -> Option<Installation> {
        let language = self.language().filter(|language| !language.installer.is_empty())?;
        let others =
            self.missing_modules.get_or_init(|| self.list_missing(runner).unwrap_or_default());
        let packages = language.packages_for(others.lines().chain([module]));
        let installer = language.installer.clone();
        (!packages.is_empty()).then_some(Installation { installer, packages })
    }

    /// Returns the modules that the sources import and this machine lacks, one to a line.
    fn list_missing(&self, runner: &mut Runner) -> Option<String> {
        let words = Some(&self.language()?.list_missing).filter(|words| !words.is_empty())?;
        let start_in = self.command.start_in.to_string_lossy();
        let command = self.sources.as_ref()?.command_of(words, &start_in).ok()?;
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        let task = Task { command: &command, input: RunInput::default(), limits };
        String::from_utf8(runner.run(task).ok()?.stdout).ok()
    }
}

/// A program that was built from sources, with its language's toolchain.
pub struct SourceBuild {
    pub toolchain: Arc<Toolchain>,
    pub options: BuildOptions,
    pub copy: RepairedCopy,
    pub folder: PathBuf,
    /// The deepest folder that holds all the sources, from which imports may count.
    source_root: String,
    variables: Variables,
}

impl SourceBuild {
    pub fn build(
        files: &[ListedFile],
        main: &ListedFile,
        toolchain: Arc<Toolchain>,
        options: BuildOptions,
        sandbox: &Sandbox,
    ) -> Result<Built, NotBuilt> {
        let (language, guard) = (Arc::clone(&toolchain.language), sandbox.folder()?);
        let folder = guard.path().to_owned();
        let (copy_folder, out) = (folder.join(FILES), folder.join(OUT));
        let copy = copy::repaired(files, main, &language, options.source_encoding(), &copy_folder)?;

        let mut variables = toolchain.variables.clone();
        variables.set("out", [out.display()]);
        variables.set("program", [out.join(PROGRAM).display()]);
        variables.set("class", [&copy.class]);
        variables.set("rivals", copy.other_mains.iter().map(|name| as_operand(name)));
        set_libraries(&mut variables, files, &language, &folder);

        let names = files.iter().map(|file| file.name.as_str());
        let (sources, data): (Vec<_>, Vec<_>) = names.partition(|name| language.is_text(name));
        let source_root = common_folder(sources.into_iter()).to_owned();
        // The student most likely ran the program in the nearest folder above the entry point
        // that holds data.
        let above = data.into_iter().map(folder_of).filter(|folder| main.name.starts_with(folder));
        let start_in = above.max_by_key(|folder| folder.len()).unwrap_or(&source_root).to_owned();

        let mut build = SourceBuild { toolchain, options, copy, folder, source_root, variables };
        if !language.build.is_empty() {
            build.compile(&language, sandbox)?;
            if language.run.iter().any(|word| word.contains("{program}")) {
                build.variables.set("program", [build.product()?.display()]);
            }
            // Through a link, each run's working copy would get whatever the link points at.
            if copy_folder.is_symlink() {
                return Err(build.failure(BuildFailure::ReplacedItsFolder, ""));
            }
        }
        build.variables.set("flags", build.copy.flags.iter().chain(&build.options.flags));
        let built = Built::new(build.command(&start_in)?, Some(build.toolchain.clone()), guard);
        Ok(Built { sources: Some(build), ..built })
    }

    /// Returns the command that starts the program from the submission's folder `start_in`.
    fn command(&self, start_in: &str) -> Result<Invocation> {
        let words = self.options.command.as_ref().unwrap_or(&self.toolchain.language.run);
        self.command_of(words, start_in)
    }

    /// Returns a command that runs `words` with the program's files and environment.
    fn command_of(&self, words: &[String], start_in: &str) -> Result<Invocation> {
        let mut variables = self.variables.clone();
        variables.set("root", [format!("./{}", relative_name(start_in, &self.source_root))]);
        variables.set("top", [format!("./{}", relative_name(start_in, ""))]);
        variables.set("main", [as_operand(&relative_name(start_in, &self.copy.main))]);
        let mut command = self.toolchain.command(words, &variables)?;
        if self.copy.shared_memory {
            command.environment.insert(SHARED_MEMORY.into(), "1".into());
        }
        command.read.push(self.folder.clone());
        let files = Some(self.folder.join(FILES));
        Ok(Invocation { files, start_in: start_in.into(), ..command })
    }

    fn compile(&mut self, language: &Language, sandbox: &Sandbox) -> Result<(), NotBuilt> {
        self.make_links().map_err(ProcessError::io("prepare the build's folder"))?;
        let mut runner = Runner::new(sandbox);
        let before = (self.copy.flags.clone(), self.copy.repairs.clone());
        let mut first_errors = None;
        for (number, sources) in self.source_sets().into_iter().enumerate() {
            // A rule that adds `{libraries}`, for example, is of no use where there are none.
            let mut untried = Vec::from_iter(&language.repairs);
            let has_value = |flag: &String| !self.variables.expand(flag).is_empty();
            untried.retain(|rule| rule.flags.iter().all(has_value));
            loop {
                let command = &self.compiler(&sources)?;
                let task = Task { command, input: RunInput::default(), limits: LIMITS };
                let run = runner.build(task, &self.folder)?;
                let errors = run.stderr + &String::from_utf8_lossy(&run.stdout);
                if run.ending == Ending::Exited(0) {
                    if number > 0 {
                        let message = format!("built from {} alone", sources.join(", "));
                        self.copy.note("files-left-out", message);
                    }
                    return Ok(());
                } else if run.ending.is_limit() {
                    self.copy.repairs = before.1;
                    return Err(self.failure(BuildFailure::Stopped(run.ending, LIMITS), &errors));
                }
                let called_for =
                    Vec::from_iter(untried.extract_if(.., |rule| finds(&rule.when_error, &errors)));
                first_errors.get_or_insert(errors);
                if called_for.is_empty() {
                    break;
                }
                called_for.iter().for_each(|rule| self.copy.follow(rule, rule.note.clone()));
            }
            (self.copy.flags, self.copy.repairs) = before.clone();
        }
        let errors = first_errors.unwrap_or_default();
        let cause = language.crash_cause(&errors).map(BuildFailure::Known);
        Err(self
            .failure(cause.unwrap_or_else(|| BuildFailure::Rejected(headline(&errors))), &errors))
    }

    fn failure(&self, why: BuildFailure, errors: &str) -> NotBuilt {
        let errors = Vec::from_iter(errors.trim().lines().take(ERROR_LINES)).join("\n");
        NotBuilt::Failed { why, errors, repairs: self.copy.repairs.clone() }
    }

    /// Returns the executable that the build left.
    fn product(&self) -> Result<PathBuf, NotBuilt> {
        let out = self.folder.join(OUT);
        let mut made = vec![out.join(PROGRAM)];
        if let Some(products) = &self.toolchain.language.products {
            let entries = fs::read_dir(out.join(products)).into_iter().flatten().flatten();
            made = entries.map(|entry| entry.path()).collect();
            made.retain(|path| is_named_as_an_executable(path));
            made.sort();
        }
        // A build script could leave a link, to have us change a file of the user's.
        made.retain(|path| path.is_file() && dunce::canonicalize(path).is_ok_and(|it| it == *path));
        let name = |path: &PathBuf| command_name(path);
        let wanted = self.options.main.as_ref().map(|main| main.display().to_string());
        if let Some(wanted) = wanted.filter(|main| made.len() > 1 && *main != self.copy.main) {
            let is_named = |path: &PathBuf| name(path) == stem_of(&wanted);
            if made.iter().any(is_named) {
                made.retain(is_named);
            } else {
                // `src/main.rs` gives the one product that is not named after its source.
                let project = self.folder.join(FILES).join(&self.copy.main);
                let sources = project.with_file_name("src/bin");
                made.retain(|path| !sources.join(name(path) + ".rs").exists());
            }
        }
        match &made[..] {
            [program] => {
                // On some systems the confinement keeps the linker from doing so.
                process::make_executable(program).map_err(ProcessError::io("finish the build"))?;
                Ok(program.clone())
            }
            [] => Err(self.failure(BuildFailure::NoExecutable, "")),
            _ => Err(Unclear::SeveralEntryPoints(made.iter().map(name).collect()).into()),
        }
    }

    /// Returns the sets of sources to try, the largest first: a folder often holds old versions and
    /// unfinished files.
    fn source_sets(&self) -> Vec<Vec<String>> {
        let (language, main) = (&self.toolchain.language, vec![self.copy.main.clone()]);
        if !language.build.iter().any(|word| word.contains("{sources}")) {
            return vec![main];
        }
        let with_parts = [&main[..], &self.copy.parts].concat();
        let other_mains: &[String] = if language.classes { &self.copy.other_mains } else { &[] };
        let mut sets = vec![[&with_parts[..], other_mains].concat(), with_parts, main];
        sets.dedup();
        sets
    }

    /// Returns the command that compiles these sources.
    fn compiler(&self, sources: &[String]) -> Result<Invocation> {
        let mut variables = self.variables.clone();
        variables.set("main", [as_operand(&self.copy.main)]);
        variables.set("sources", sources.iter().map(|name| as_operand(name)));
        variables.set("folders", &self.copy.folders);
        let flags = self.variables.expand_all(&self.copy.flags);
        variables.set("flags", flags.iter().chain(&self.options.flags));
        let command = self.toolchain.command(&self.toolchain.language.build, &variables)?;
        Ok(Invocation { start_in: FILES.into(), ..command })
    }

    fn make_links(&self) -> std::io::Result<()> {
        let out = self.folder.join(OUT);
        fs::create_dir(&out)?;
        for (name, target) in &self.toolchain.language.links {
            let (link, target) = (out.join(name), self.variables.expand(target).concat());
            fs::create_dir_all(link.parent().unwrap_or(&out))?;
            if Path::new(&target).exists() {
                process::symlink(target.as_ref(), &link)?;
            }
        }
        Ok(())
    }
}

/// Sets `{libraries}` and `{class_path}`. The teacher's libraries come before the student's code,
/// and the student's after it, as they may hold an old build of that code.
fn set_libraries(variables: &mut Variables, files: &[ListedFile], language: &Language, at: &Path) {
    let [provided, students] = [true, false].map(|is_provided| {
        let files = files.iter().filter(|file| file.is_provided == is_provided);
        let libraries = files.filter(|file| has_extension(&file.name, &language.libraries));
        Vec::from_iter(libraries.map(|file| at.join(FILES).join(&file.name).display().to_string()))
    });
    let built = [at.join(OUT).display().to_string(), ".".to_owned()];
    variables.set("class_path", [[&provided[..], &built, &students].concat().join(LIST_SEPARATOR)]);
    variables.set("libraries", [provided, students].concat());
}

fn is_named_as_an_executable(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(EXE_SUFFIX).is_some_and(|stem| !stem.contains('.'))
}

/// A file's name in a form that no tool takes for an option.
fn as_operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}

/// The line that says most about a failed build.
fn headline(errors: &str) -> Option<String> {
    let marks = ["undefined reference", "multiple definition", "error:", "error["];
    let telling = errors.lines().find(|line| marks.iter().any(|mark| line.contains(mark)));
    let line = telling.or(errors.trim().lines().next())?;
    // The linker puts the name of a temporary file first.
    let from = marks[..2].iter().find_map(|mark| line.find(mark)).unwrap_or(0);
    Some(line[from..].trim().chars().take(200).collect())
}

/// The way from `folder` to `name`, both of which count from the top of the submission.
fn relative_name(folder: &str, name: &str) -> String {
    fn parts(path: &str) -> Vec<&str> {
        path.split('/').filter(|part| !matches!(*part, "" | ".")).collect()
    }
    let (from, to) = (parts(folder), parts(name));
    let shared = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}
