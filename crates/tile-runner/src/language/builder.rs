//! Finds each language's toolchain, proves that it works, and tells when it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::compile::SourceBuild;
use super::copy;
use super::definition::{Language, Languages};
use super::listing::{self, ListedFile, folder_of, interpreter};
use super::options::BuildOptions;
use super::toolchain::{Toolchain, command_name};
use crate::digest;
use crate::error::{Result, ToolchainError};
use crate::process::{Ending, Limits, RunInput, Runner, Sandbox};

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
        let files = listing::list(folder.path(), &self.languages, &[])?;
        let is_main = |file: &&ListedFile| match &language.project {
            Some(project) => file.name == *project,
            None => language.is_source(&file.name),
        };
        let Some(main) = files.iter().find(is_main) else { return Ok(()) };
        let (toolchain, options) = (self.toolchain(language)?, BuildOptions::default());
        let build = SourceBuild::build(&files, main, toolchain, options, &self.sandbox)?;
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
    pub(super) fn toolchain_of(&self, tool: &Path) -> Result<Option<Arc<Toolchain>>> {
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
    pub(super) fn language_of(&self, tool: &Path) -> Option<&Language> {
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
