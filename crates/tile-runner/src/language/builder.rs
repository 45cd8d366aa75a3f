//! Finds and proves toolchains, and builds sources with them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use encoding_rs::UTF_8;

use super::command::interpreter;
use super::compile::{Compiler, FILES, Launch, OUT, PROGRAM, as_operand};
use super::copy;
use super::definition::{Language, Languages, has_extension};
use super::entry::{self, EntryPoints};
use super::listing::{self, ListedFile, common_folder, folder_of};
use super::options::BuildOptions;
use super::program::{Built, Program};
use super::toolchain::{LIST_SEPARATOR, Toolchain, Variables};
use crate::digest;
use crate::error::{NotBuilt, ToolchainError};
use crate::process::{Ending, Limits, RunInput, Runner, Sandbox};

/// Builds submissions, from any number of threads at once.
pub struct Builder {
    languages: Languages,
    tools: BTreeMap<String, Tools>,
    sandbox: Sandbox,
}

/// Found when first needed, and proved when first in doubt.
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

    /// Builds a source file, a project folder or an executable, which is only ever read.
    pub fn build(
        &self,
        submission: &Path,
        options: &BuildOptions,
    ) -> Result<Program<'_>, NotBuilt> {
        self.sandbox.check_permitted()?;
        self.build_files(&self.list(submission, options)?, options)
            .map(|built| Program::new(self, built))
    }

    fn build_files(&self, files: &[ListedFile], options: &BuildOptions) -> Result<Built, NotBuilt> {
        if let Some(words) = options.bare_command() {
            return Ok(self.command_in(files, words)?);
        }
        let encoding = options.encoding.unwrap_or(UTF_8);
        let entry = entry::find(files, &self.languages, options.main.as_deref(), encoding)?;
        let Some(language) = entry.language else {
            return Ok(self.ready_made(files, entry.file, options.command.as_deref())?);
        };
        let built = self.build_sources(files, entry.file, language, options);
        if built.is_err() {
            self.prove(language)?;
        }
        built
    }

    /// The files at which a submission could start. Each name can be given as `main`.
    #[allow(dead_code, reason = "adapting to a program will use it")]
    pub fn entry_points(
        &self,
        submission: &Path,
        options: &BuildOptions,
    ) -> Result<EntryPoints, NotBuilt> {
        let files = self.list(submission, options)?;
        entry::list(&files, &self.languages, options.encoding.unwrap_or(UTF_8))
    }

    /// The submission's files and the provided ones.
    fn list(&self, submission: &Path, options: &BuildOptions) -> Result<Vec<ListedFile>, NotBuilt> {
        let files = listing::list(submission, &self.languages, self.sandbox.private())?;
        match &options.provided {
            Some(provided) => provided.lay_over(files, &self.languages),
            None => Ok(files),
        }
    }

    /// Where a language's tool is, and its version.
    pub fn describe(&self, language: &Language) -> Result<(PathBuf, String), ToolchainError> {
        let toolchain = self.toolchain(language)?;
        Ok((toolchain.found.clone(), toolchain.version(language, &self.sandbox)))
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
        let files = listing::list(folder.path(), &self.languages, &[])?;
        let is_main = |file: &&ListedFile| match &language.project {
            Some(project) => file.name == *project,
            None => language.is_source(&file.name),
        };
        let Some(main) = files.iter().find(is_main) else { return Ok(()) };
        let built = self.build_sources(&files, main, language, &BuildOptions::default())?;
        let input = RunInput { stdin: "41\n", ..RunInput::default() };
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        let run = built.run(&mut Runner::new(&self.sandbox), input, limits)?;
        if run.ending == Ending::Exited(0) && run.stdout.trim_ascii() == b"42" {
            return Ok(());
        }
        let last_words = run.stderr.trim().lines().last().unwrap_or("it gave no right answer");
        Err(format!("a tiny program failed: {last_words}").into())
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, ToolchainError> {
        let locate = || self.locate(language, language.find_tool(&self.sandbox)?).map(Arc::new);
        self.tools[&language.key].toolchain.get_or_init(locate).clone()
    }

    pub(super) fn version_digest(&self, language: &Language) -> &str {
        self.tools[&language.key].version_digest.get_or_init(|| self.read_version_digest(language))
    }

    pub(super) fn locate(
        &self,
        language: &Language,
        found: PathBuf,
    ) -> Result<Toolchain, ToolchainError> {
        let mut toolchain = Toolchain::locate(language, found, &self.sandbox)?;
        for used in language.uses.iter().map(|key| self.languages.get(key)) {
            let used = Toolchain::locate(used, used.find_tool(&self.sandbox)?, &self.sandbox)?;
            toolchain.path.extend(used.path);
            toolchain.read.extend(used.read);
        }
        Ok(toolchain)
    }

    pub(super) fn build_sources(
        &self,
        files: &[ListedFile],
        main: &ListedFile,
        language: &Language,
        options: &BuildOptions,
    ) -> Result<Built, NotBuilt> {
        let toolchain = self.toolchain(language)?;
        let folder = self.sandbox.folder()?;
        let (copy, out) = (folder.path().join(FILES), folder.path().join(OUT));
        let encoding = options.encoding.unwrap_or(UTF_8);
        let mut copied = copy::repaired(files, main, language, encoding, &copy)?;

        let mut variables = toolchain.variables.clone();
        variables.set_path("out", &out);
        variables.set_path("program", &out.join(PROGRAM));
        variables.set("class", [copied.class.clone()]);
        variables.set("rivals", copied.rivals.iter().map(|name| as_operand(name)));
        set_libraries(&mut variables, files, language, folder.path());
        if !language.build.is_empty() {
            let compiler = Compiler {
                sandbox: &self.sandbox,
                language,
                toolchain: &toolchain,
                variables: &variables,
                options,
                folder: folder.path(),
            };
            compiler.compile(&mut copied)?;
            if language.run.iter().any(|word| word.contains("{program}")) {
                let program = compiler.product(&copied)?;
                variables.set_path("program", &program);
            }
            // If it were a link now, we would copy whatever it points at for the program to read.
            if copy.is_symlink() {
                let message = "the build replaced its own folder".into();
                return Err(NotBuilt::Failed { message, errors: String::new(), repairs: vec![] });
            }
        }

        variables.set("flags", [&copied.flags[..], &options.flags].concat());
        let launch = Launch {
            words: options.command.as_ref().unwrap_or(&language.run).clone(),
            variables,
            main: copied.main.clone(),
            source_root: source_root(files, language).to_owned(),
            shared_memory: copied.shared_memory,
            build_folder: folder.path().to_owned(),
            language: Arc::clone(self.languages.get(&language.key)),
            toolchain,
            options: options.clone(),
        };
        let command = launch.command(start_folder(files, &main.name, language))?;
        let mut built = Built::new(command, files, folder);
        built.language = Some(Arc::clone(&launch.language));
        built.entry = Some(main.name.clone());
        built.repairs = copied.repairs;
        built.launch = Some(launch);
        Ok(built)
    }
}

/// Sets `{libraries}` and `{class_path}`. The teacher's libraries come before the student's code,
/// and the student's after it, as they may hold an old build of that code.
fn set_libraries(
    variables: &mut Variables,
    files: &[ListedFile],
    language: &Language,
    build: &Path,
) {
    let libraries = files.iter().filter(|file| has_extension(&file.name, &language.libraries));
    let (provided, own): (Vec<_>, Vec<_>) = libraries.partition(|file| file.is_provided);
    let paths = |files: Vec<&ListedFile>| -> Vec<String> {
        files.iter().map(|file| build.join(FILES).join(&file.name).display().to_string()).collect()
    };
    let (provided, own) = (paths(provided), paths(own));
    let built = [build.join(OUT).display().to_string(), ".".to_owned()];
    variables.set("class_path", [[&provided[..], &built, &own].concat().join(LIST_SEPARATOR)]);
    variables.set("libraries", [provided, own].concat());
}

/// Where the program's author most likely ran it: the nearest folder at or above the entry point
/// that holds a file other than sources, such as its data.
fn start_folder<'a>(files: &'a [ListedFile], main: &str, language: &Language) -> &'a str {
    let data = files.iter().filter(|file| !language.is_text(&file.name));
    let above = data.map(|file| folder_of(&file.name)).filter(|folder| main.starts_with(folder));
    above.max_by_key(|folder| folder.len()).unwrap_or_else(|| source_root(files, language))
}

/// The deepest folder that holds all the sources, from which imports may count.
fn source_root<'a>(files: &'a [ListedFile], language: &Language) -> &'a str {
    let names = files.iter().map(|file| file.name.as_str());
    common_folder(names.filter(|name| language.is_text(name)))
}

impl Builder {
    /// A digest of the confinement, and of each tool that these files may need when they are built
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
            match self.languages().of_project(name).or(self.languages().of_source(name)) {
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
        let tools = Vec::from_iter(names.filter_map(|name| self.sandbox().find_command(name)));
        languages.extend(tools.iter().filter_map(|tool| self.language_of(tool)));

        let languages = BTreeMap::from_iter(
            languages.into_iter().map(|language| (&language.key, self.version_digest(language))),
        );
        let tools = BTreeSet::from_iter(tools.iter().map(|tool| digest::of_stamp(tool)));
        digest::of((self.sandbox().fingerprint(), languages, tools))
    }

    /// A digest of a language's version, its tools, and what is installed for it.
    pub(super) fn read_version_digest(&self, language: &Language) -> String {
        let own = self.toolchain(language).ok().map(|toolchain| {
            let stamps = toolchain.installed.iter().map(|path| digest::of_stamp(path));
            (toolchain.version(language, self.sandbox()), Vec::from_iter(stamps))
        });
        let others = language.uses.iter().map(String::as_str).chain(language.second_language());
        let tools = others.flat_map(|key| self.languages().get(key).find_tool(self.sandbox()));
        digest::of((own, Vec::from_iter(tools.map(|tool| digest::of_stamp(&tool)))))
    }
}
