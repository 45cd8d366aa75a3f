//! Finds each language's toolchain, proves that it works and tells when it has changed. With those
//! toolchains, it also prepares the programs that need no build.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::compile::{Built, FILES, SourceBuild};
use super::copy;
use super::definition::{Language, Languages};
use super::listing::{self, ListedFile, common_folder, folder_of, folders_down_to, interpreter};
use super::not_built::{BuildFailure, NotBuilt};
use super::options::BuildOptions;
use super::toolchain::{self, Toolchain, command_name};
use crate::digest;
use crate::error::{ProcessError, Result, ToolchainError};
use crate::process::{self, Ending, Folder, Invocation, Limits, RunInput, Runner, Sandbox};

/// Builds submissions, from any number of threads at once.
pub struct Builder {
    languages: Languages,
    tools: BTreeMap<String, Tools>,
    sandbox: Sandbox,
}

/// What is known of one language's toolchain. It is found when first needed, and proved when first
/// in doubt.
#[derive(Default)]
struct Tools {
    toolchain: OnceLock<Result<Arc<Toolchain>, ToolchainError>>,
    proof: OnceLock<Result<(), ToolchainError>>,
    version_digest: OnceLock<String>,
}

impl Builder {
    pub fn new(languages: Languages, sandbox: Sandbox) -> Builder {
        let tools =
            languages.iter().map(|language| (language.key.clone(), Tools::default())).collect();
        Builder { languages, tools, sandbox }
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// Returns where a language's tool is, and its version.
    pub fn describe(&self, language: &Language) -> Result<(PathBuf, String), ToolchainError> {
        let toolchain = self.toolchain(language)?;
        Ok((toolchain.found.clone(), toolchain.version(&self.sandbox)))
    }

    /// Builds and runs the language's example, once. No failure is put down to a student before
    /// this has passed.
    pub fn prove(&self, language: &Language) -> Result<(), ToolchainError> {
        let prove = || {
            self.toolchain(language)?;
            self.try_example(language).map_err(|why| language.broken(why))
        };
        self.tools[&language.key].proof.get_or_init(prove).clone()
    }

    fn try_example(&self, language: &Language) -> Result<(), Box<dyn std::error::Error>> {
        let folder = self.sandbox.folder()?;
        for (name, text) in &language.example {
            copy::write(&folder.path().join(name), text)?;
        }
        let files = listing::list(folder.path(), &self.languages, &[]).map_err(example_error)?;
        let is_main = |file: &&ListedFile| match &language.project {
            Some(project) => file.name == *project,
            None => language.is_source(&file.name),
        };
        let Some(main) = files.iter().find(is_main) else { return Ok(()) };
        let (toolchain, options) = (self.toolchain(language)?, BuildOptions::default());
        let build = SourceBuild::build(&files, main, toolchain, options, &self.sandbox)
            .map_err(example_error)?;
        let input = RunInput { stdin: "41\n", ..RunInput::default() };
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        let run = build.run(&mut Runner::new(&self.sandbox), input, limits)?;
        if run.ending == Ending::Exited(0) && run.stdout.trim_ascii() == b"42" {
            return Ok(());
        }
        let last_words = run.stderr.trim().lines().last().unwrap_or("it gave no right answer");
        Err(format!("a tiny program failed: {last_words}").into())
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, ToolchainError> {
        let locate = || self.locate(language, language.find_tool(&self.sandbox)?);
        self.tools[&language.key].toolchain.get_or_init(locate).clone()
    }

    /// Returns the toolchain of a tool that a command names, if it runs a known language's programs.
    fn toolchain_of(&self, tool: &Path) -> Result<Option<Arc<Toolchain>>> {
        let Some(language) = self.language_of(tool) else { return Ok(None) };
        if language.find_tool(&self.sandbox).is_ok_and(|usual| usual == tool) {
            return Ok(Some(self.toolchain(language)?));
        }
        Ok(Some(self.locate(language, tool.into())?))
    }

    fn locate(&self, language: &Language, tool: PathBuf) -> Result<Arc<Toolchain>, ToolchainError> {
        let locate = |language: &Arc<Language>, tool| {
            Toolchain::locate(language.clone(), tool, &self.sandbox)
                .map_err(|why| language.broken(why))
        };
        let mut toolchain = locate(self.languages.get(&language.key), tool)?;
        for used in language.uses.iter().map(|key| self.languages.get(key)) {
            let used = locate(used, used.find_tool(&self.sandbox)?)?;
            toolchain.path.extend(used.path);
            toolchain.read.extend(used.read);
        }
        Ok(Arc::new(toolchain))
    }

    /// Returns the language whose programs this tool runs, in any version: `python3.12` is Python's.
    fn language_of(&self, tool: &Path) -> Option<&Language> {
        let name = command_name(tool);
        let without_version = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        [name.as_str(), without_version].into_iter().find_map(|name| {
            let mut runtimes = self.languages.iter().filter(|it| it.run[0] != "{program}");
            runtimes.find(|language| language.tools.iter().any(|tool| tool == name))
        })
    }

    /// Returns a digest of the confinement, and of each tool that these files may need when they are built
    /// with any of the `options`. Nothing is built for it.
    pub fn fingerprint<'f>(
        &self,
        files: impl Iterator<Item = (&'f String, &'f PathBuf)>,
        options: impl Iterator<Item = BuildOptions>,
    ) -> String {
        let options = BTreeMap::from_iter(options.map(|it| (digest::of(&it), it)));
        let mut files = Vec::from_iter(files.map(|(name, path)| (name.clone(), path.clone())));
        for provided in options.values().filter_map(|options| options.provided.as_ref()) {
            let paths = provided.paths().unwrap_or_default().into_iter();
            files.extend(paths.map(|path| (path.display().to_string(), path)));
        }
        let commands = options.values().filter_map(|options| options.command.as_ref());
        let mut words = Vec::from_iter(commands.flatten().cloned());
        let mut languages = Vec::new();
        for (name, path) in &files {
            match self.languages.of_project(name).or(self.languages.of_source(name)) {
                Some(language) => languages.push(language),
                None => {
                    let tool = interpreter(path).into_iter().flatten().next();
                    words.extend(tool.map(|tool| tool[folder_of(&tool).len()..].to_owned()));
                }
            }
        }
        // A shell's command is one word that names several tools.
        let pieces = words.iter().flat_map(|word| word.split([' ', ';']).chain([word.as_str()]));
        let names = pieces.filter(|name| !name.contains('/') || Path::new(name).is_absolute());
        let tools = Vec::from_iter(names.filter_map(|name| self.sandbox.find_command(name)));
        languages.extend(tools.iter().filter_map(|tool| self.language_of(tool)));

        let languages = BTreeSet::from_iter(languages.iter().map(|it| self.version_digest(it)));
        let tools = BTreeSet::from_iter(tools.iter().map(|tool| digest::of_stamp(tool)));
        digest::of((self.sandbox.fingerprint(), languages, tools))
    }

    /// Returns a digest of a language's version, its tools, and what is installed for it.
    fn version_digest(&self, language: &Language) -> &str {
        self.tools[&language.key].version_digest.get_or_init(|| {
            let installed = self.toolchain(language).ok().map(|toolchain| {
                let stamps = toolchain.installed.iter().map(|path| digest::of_stamp(path));
                (toolchain.version(&self.sandbox), Vec::from_iter(stamps))
            });
            let others = language.uses.iter().map(String::as_str).chain(language.second_language());
            let tools = others.flat_map(|key| self.languages.get(key).find_tool(&self.sandbox));
            let tools = Vec::from_iter(tools.map(|tool| digest::of_stamp(&tool)));
            digest::of((&language.key, installed, tools))
        })
    }
}

/// Programs that need no build: command lines, executables and scripts.
impl Builder {
    /// Prepares a command line that the user has typed. It may read the files that it names.
    pub(super) fn users_command(&self, words: &[String]) -> Result<Built> {
        let (name, arguments) = split_command(words)?;
        let found = self.sandbox.find_command(name).ok_or_else(|| no_such_command(name))?;
        let folder = self.empty_copy()?;
        let mut named = vec![found.clone()];
        let mut words = Vec::new();
        for word in arguments {
            // A path may also be an option's value, or part of a list or of a shell's command.
            let pieces = word.split([' ', '=', ':']).map(Path::new);
            let pieces = pieces.filter(|piece| piece.file_name().is_some());
            for path in pieces.chain([Path::new(word)]).filter(|path| path.exists()) {
                named.push(path.to_owned());
                link_into(&folder.path().join(FILES), path);
            }
            let absolute = dunce::canonicalize(word).ok().filter(|_| !can_link_to(word.as_ref()));
            words.push(absolute.map_or(word.into(), OsString::from));
        }
        let mut built = self.start(found, words, folder)?;
        self.add_toolchains(&mut built, named.iter().filter_map(|path| path.to_str()));
        let (files, folders): (Vec<_>, Vec<_>) = named.into_iter().partition(|path| path.is_file());
        built.command.read.extend(files.iter().flat_map(fs::canonicalize));
        built.command.read.extend(self.sandbox.readable(&folders));
        Ok(built)
    }

    /// Prepares a command line to run in a copy of a submission.
    pub(super) fn command_in(&self, files: &[ListedFile], words: &[String]) -> Result<Built> {
        let (name, arguments) = split_command(words)?;
        let folder = self.empty_copy()?;
        let copy = folder.path().join(FILES);
        files.iter().try_for_each(|file| copy::verbatim(file, &copy))?;
        let start_in = folder_meant_by(words, files, &self.languages);
        let handed_in = Some(copy.join(start_in).join(name));
        let handed_in = handed_in.filter(|path| path.is_file() && name.contains(is_separator));
        let found = handed_in.or_else(|| self.sandbox.find_command(name));
        let found = found.ok_or_else(|| no_such_command(name))?;
        let arguments = arguments.iter().map(OsString::from).collect();
        let mut built = self.start(found.clone(), arguments, folder)?;
        self.add_toolchains(&mut built, files.iter().map(|file| file.name.as_str()));
        built.command.read.push(found);
        built.command.start_in = start_in.into();
        Ok(built)
    }

    /// Lets a shell or `make` use the toolchains of these files, so that it can compile them first.
    fn add_toolchains<'n>(&self, built: &mut Built, names: impl Iterator<Item = &'n str>) {
        if built.toolchain.is_some() {
            return;
        }
        let languages = names.filter_map(|name| self.languages.of_source(name));
        let languages: BTreeMap<_, _> =
            languages.map(|language| (&language.key, language)).collect();
        let mut search_path = Vec::new();
        for language in languages.into_values() {
            // If the command does need a missing toolchain, its error will say so.
            let Ok(toolchain) = self.toolchain(language) else { continue };
            built.command.environment.extend(toolchain.environment(&toolchain.variables));
            built.command.read.extend(toolchain.read.iter().cloned());
            search_path.extend(toolchain.path.iter().cloned());
        }
        // The system's folders must not hide a toolchain that the user has chosen.
        let system_path = toolchain::system_path();
        search_path.retain(|folder| !system_path.contains(folder));
        built.command.environment.insert("PATH".into(), toolchain::search_path(&search_path));
    }

    /// Prepares an executable or a script that was handed in, or the `command` that starts it.
    pub(super) fn ready_made(
        &self,
        files: &[ListedFile],
        main: &ListedFile,
        command: Option<&[String]>,
    ) -> Result<Built> {
        let path = format!("./{}", main.name);
        let fill = |word: &String| word.replace("{program}", &path).replace("{main}", &path);
        let words = command.map_or(vec![path.clone()], |words| words.iter().map(fill).collect());
        let mut built = self.command_in(files, &words)?;
        if command.is_none() {
            built.command.start_in = folder_of(&main.name).into();
        }
        // An executable alone needs no second copy in each working folder.
        if command.is_none() && files.len() == 1 && interpreter(&main.path).is_none() {
            built.command.files = None;
            built.command.start_in = PathBuf::new();
        }
        Ok(built)
    }

    fn empty_copy(&self) -> Result<Folder> {
        let folder = self.sandbox.folder()?;
        let made = fs::create_dir(folder.path().join(FILES));
        made.map(|()| folder).map_err(ProcessError::io("make a folder"))
    }

    /// Prepares to run the executable `found` with the arguments `words`.
    ///
    /// A known language's tool is started through its toolchain. So is the interpreter in a script's
    /// `#!` line, which might otherwise be a shim, or silently another version.
    fn start(&self, mut found: PathBuf, mut words: Vec<OsString>, folder: Folder) -> Result<Built> {
        let mut is_handed_in = found.starts_with(folder.path());
        if (is_handed_in || self.language_of(&found).is_none())
            && let Some([name, options @ ..]) = interpreter(&found).as_deref()
        {
            words.splice(..0, options.iter().map(OsString::from).chain([found.into()]));
            // Locating a toolchain runs its tool unconfined, so a student's script gives only the
            // tool's name, and never its path.
            let by_name = self.sandbox.find_command(&name[folder_of(name).len()..]);
            let as_written = self.sandbox.find_command(name).filter(|_| !is_handed_in);
            found = as_written.or(by_name).ok_or_else(|| no_such_command(name))?;
            is_handed_in = false;
        }
        let toolchain = if is_handed_in { None } else { self.toolchain_of(&found)? };
        let mut command = match &toolchain {
            Some(tools) => tools.command(&tools.language.run[..1], &tools.variables)?,
            None => Invocation {
                read: self.sandbox.readable(std::slice::from_ref(&found)),
                words: vec![found.into()],
                environment: [("PATH".into(), toolchain::search_path(&[]))].into(),
                ..Invocation::default()
            },
        };
        command.words.extend(words);
        command.read.push(folder.path().to_owned());
        command.files = Some(folder.path().join(FILES));
        Ok(Built::new(command, toolchain, folder))
    }
}

fn split_command(words: &[String]) -> Result<(&String, &[String])> {
    words.split_first().ok_or_else(|| no_such_command("``"))
}

fn no_such_command(name: &str) -> ProcessError {
    ProcessError::NoSuchCommand(name.to_owned())
}

/// The folder from which a command's file names count. That is the top of the submission, unless
/// they name nothing there and something in a folder on the way down to its code.
fn folder_meant_by<'a>(
    words: &[String],
    files: &'a [ListedFile],
    languages: &Languages,
) -> &'a str {
    let names = || files.iter().map(|file| file.name.as_str());
    let code_folder = common_folder(names().filter(|name| languages.is_code(name)));
    let pieces = words.iter().flat_map(|word| word.split([' ', '=', ':', ';']).chain([&**word]));
    let pieces: Vec<_> = pieces.map(|piece| piece.trim_start_matches("./")).collect();
    let holds_a_named_file = |folder: &&str| {
        names().filter_map(|name| name.strip_prefix(*folder)).any(|name| pieces.contains(&name))
    };
    folders_down_to(code_folder).find(holds_a_named_file).unwrap_or_default()
}

/// No link can stand for `.` or `..`, and Windows lets few users make links at all.
fn can_link_to(path: &Path) -> bool {
    cfg!(unix) && path != Path::new(".") && !path.starts_with("..")
}

/// Makes a relative path work from the working folder, with a link to its first part. Only what is
/// granted can be read through it.
fn link_into(copy: &Path, path: &Path) {
    let first = path.components().find(|part| *part != Component::CurDir);
    if let Some(Component::Normal(name)) = first
        && can_link_to(path)
        && let Ok(target) = std::path::absolute(name)
    {
        // It fails where an earlier word has made the same link.
        let _ = process::symlink(&target, &copy.join(name));
    }
}

/// Why a language's example gave no program.
fn example_error(why: NotBuilt) -> String {
    match why {
        NotBuilt::Judge(error) => error.to_string(),
        NotBuilt::Failed { why: BuildFailure::Rejected(Some(line)), .. } => line,
        _ => "a tiny program did not build".into(),
    }
}
