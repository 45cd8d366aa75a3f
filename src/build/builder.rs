use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use encoding_rs::UTF_8;

use super::compile::{Compiler, FILES, OUT, as_operand};
use super::listing::{self, Listed, folder_of};
use super::toolchain::Toolchain;
use super::{Language, Languages, NotBuilt, Options, Program, ToolchainError};
use super::{copy, entry};
use crate::process::{Command, Ending, Input, Limits, Sandbox};

/// Tells a language's support files that the program may use shared memory.
const SHARED_MEMORY: &str = "TILE_JUDGE_SHARED_MEMORY";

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
}

impl Builder {
    pub fn new(languages: Languages, sandbox: Sandbox) -> Builder {
        let tools = languages.iter().map(|it| (it.key.clone(), Tools::default())).collect();
        Builder { languages, tools, sandbox }
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// Builds a source file, a project folder or an executable, which is only ever read.
    pub fn build(&self, submission: &Path, options: &Options) -> Result<Program<'_>, NotBuilt> {
        let files = listing::list(submission, &self.languages, self.sandbox.private())?;
        let names_a_product =
            |word: &String| ["{program}", "{main}", "{class}"].iter().any(|it| word.contains(it));
        if let Some(words) = &options.command
            && options.main.is_none()
            && !words.iter().any(names_a_product)
        {
            return Ok(self.command_in(&files, words)?);
        }
        let encoding = options.encoding.unwrap_or(UTF_8);
        let entry = entry::find(&files, &self.languages, options.main.as_deref(), encoding)?;
        let Some(language) = entry.language.map(|it| self.languages.get(&it.key)) else {
            return Ok(self.ready_made(&files, entry.file, options.command.as_deref())?);
        };
        let built = self.build_sources(&files, entry.file, language, options);
        if built.is_err() {
            self.prove(language)?;
        }
        built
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
        let is_main = |file: &&Listed| match &language.project {
            Some(project) => file.name == *project,
            None => language.is_source(&file.name),
        };
        let Some(main) = files.iter().find(is_main) else { return Ok(()) };
        let program = self.build_sources(&files, main, language, &Options::default())?;
        let input = Input { stdin: "41\n", ..Input::default() };
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        let run = program.run_unproved(&mut program.runner(), input, limits)?;
        if run.ending == Ending::Exited(0) && run.stdout.trim_ascii() == b"42" {
            return Ok(());
        }
        let last_words = run.stderr.trim().lines().last().unwrap_or("it gave no right answer");
        Err(format!("a tiny program failed: {last_words}").into())
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, ToolchainError> {
        let locate = || self.locate(language, language.find_tool()?).map(Arc::new);
        self.tools[&language.key].toolchain.get_or_init(locate).clone()
    }

    pub(super) fn locate(
        &self,
        language: &Language,
        found: PathBuf,
    ) -> Result<Toolchain, ToolchainError> {
        let mut toolchain = Toolchain::locate(language, found, &self.sandbox)?;
        for used in language.uses.iter().map(|key| self.languages.get(key)) {
            let used = Toolchain::locate(used, used.find_tool()?, &self.sandbox)?;
            toolchain.path.extend(used.path);
            toolchain.read.extend(used.read);
        }
        Ok(toolchain)
    }

    fn build_sources<'a>(
        &'a self,
        files: &[Listed],
        main: &Listed,
        language: &'a Language,
        options: &Options,
    ) -> Result<Program<'a>, NotBuilt> {
        let toolchain = self.toolchain(language)?;
        let folder = self.sandbox.folder()?;
        let (copy, out) = (folder.path().join(FILES), folder.path().join(OUT));
        let encoding = options.encoding.unwrap_or(UTF_8);
        let mut copied = copy::repaired(files, main, language, encoding, &copy)?;

        let mut variables = toolchain.variables.clone();
        variables.set_path("out", &out);
        variables.set_path("program", &out.join("program"));
        variables.set("class", [copied.class.clone()]);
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
            // Were it now a link, we would copy whatever it points at for the program to read.
            if copy.is_symlink() {
                let message = "the build replaced its own folder".into();
                return Err(NotBuilt::Failed { message, errors: String::new(), repairs: vec![] });
            }
        }

        let start_in = start_folder(files, &main.name, language);
        let project = common_folder(files, &main.name, language);
        let levels = start_in.strip_prefix(project).map_or(0, |below| below.matches('/').count());
        variables.set("root", [format!("./{}", "../".repeat(levels))]);
        variables.set("main", [as_operand(&copied.main[start_in.len()..])]);
        variables.set("flags", [&copied.flags[..], &options.flags].concat());
        let words = variables.expand_all(options.command.as_ref().unwrap_or(&language.run));
        let mut environment = toolchain.environment(language, &variables);
        environment.extend(copied.shared_memory.then(|| (SHARED_MEMORY.into(), "1".into())));
        let command = Command {
            words: toolchain.resolve(words)?,
            environment,
            read: [&toolchain.read[..], &[folder.path().to_owned()]].concat(),
            shared_memory: copied.shared_memory,
            files: Some(copy),
            start_in: start_in.into(),
        };
        Ok(Program {
            builder: self,
            command,
            language: Some(language),
            from_source: true,
            entry: Some(main.name.clone()),
            repairs: copied.repairs,
            _toolchain: Some(toolchain),
            _folder: folder,
        })
    }
}

/// Where the program's author most likely ran it: the nearest folder at or above the entry point
/// that holds a file other than sources, such as its data.
fn start_folder<'a>(files: &[Listed], main: &'a str, language: &Language) -> &'a str {
    let data = files.iter().filter(|file| !language.is_text(&file.name));
    let above = data.map(|file| folder_of(&file.name)).filter(|folder| main.starts_with(folder));
    let depth = above.map(str::len).max();
    depth.map_or_else(|| common_folder(files, main, language), |depth| &main[..depth])
}

/// The deepest folder that holds all the sources, from which imports may count.
fn common_folder<'a>(files: &[Listed], main: &'a str, language: &Language) -> &'a str {
    let mut folder = folder_of(main);
    for file in files.iter().filter(|file| language.is_text(&file.name)) {
        while !file.name.starts_with(folder) {
            folder = folder_of(&folder[..folder.len() - 1]);
        }
    }
    folder
}
