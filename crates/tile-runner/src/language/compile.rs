//! Runs the compiler, again with repairs if its errors call for them.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::copy::Copied;
use super::definition::{Language, RepairRule, finds};
use super::listing::stem_of;
use super::options::BuildOptions;
use super::toolchain::{Toolchain, Variables, command_name};
use crate::error::{NotBuilt, ProcessError, Unclear};
use crate::process::{self, Ending, Invocation, Limits, Runner, Sandbox};

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 2 << 30, output: 8 << 20 };
const ERROR_LINES: usize = 20;

/// Within a build's folder: the copy of the submission, and what is made from it.
pub const FILES: &str = "files";
pub const OUT: &str = "out";
/// The executable in [`OUT`].
pub const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

pub struct Compiler<'a> {
    pub sandbox: &'a Sandbox,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub variables: &'a Variables,
    pub options: &'a BuildOptions,
    pub folder: &'a Path,
}

impl Compiler<'_> {
    pub fn compile(&self, copied: &mut Copied) -> Result<(), NotBuilt> {
        self.make_links().map_err(ProcessError::io("prepare the build's folder"))?;
        let mut runner = Runner::new(self.sandbox);
        let (flags, repairs) = (copied.flags.clone(), copied.repairs.clone());
        let mut first_errors = None;
        for (number, sources) in self.source_sets(copied).into_iter().enumerate() {
            let mut untried: Vec<_> =
                self.language.repairs.iter().filter(|rule| self.has_a_use_for(rule)).collect();
            loop {
                let run = runner.build(&self.command(copied, &sources)?, self.folder, LIMITS)?;
                let errors = run.stderr + &String::from_utf8_lossy(&run.stdout);
                match run.ending {
                    Ending::Exited(0) => {
                        if number > 0 {
                            let message = format!("built from {} alone", sources.join(", "));
                            copied.note("files-left-out", message);
                        }
                        return Ok(());
                    }
                    Ending::Exited(_) | Ending::Signalled(_) => {}
                    limit => {
                        let message = format!("the build was stopped: {}", limit_passed(limit));
                        return Err(NotBuilt::Failed {
                            message,
                            errors: first_lines(&errors),
                            repairs,
                        });
                    }
                }
                let called_for: Vec<_> =
                    untried.extract_if(.., |rule| finds(&rule.when_error, &errors)).collect();
                first_errors.get_or_insert(errors);
                if called_for.is_empty() {
                    break;
                }
                called_for.iter().for_each(|rule| copied.follow(rule, rule.note.clone()));
            }
            (copied.flags, copied.repairs) = (flags.clone(), repairs.clone());
        }
        let errors = first_errors.unwrap_or_default();
        let message = self
            .language
            .crash_cause(&errors)
            .map_or_else(|| headline(&errors), |cause| cause.to_string());
        Err(NotBuilt::Failed { message, errors: first_lines(&errors), repairs })
    }

    /// A rule that adds `{libraries}`, for example, is of no use where there are none.
    fn has_a_use_for(&self, rule: &RepairRule) -> bool {
        rule.flags.iter().all(|flag| !self.variables.expand(flag).is_empty())
    }

    /// The executable that the build left, if the language has one.
    pub fn product(&self, copied: &Copied) -> Result<PathBuf, NotBuilt> {
        let out = self.folder.join(OUT);
        let mut made = vec![out.join(PROGRAM)];
        if let Some(products) = &self.language.products {
            let entries = fs::read_dir(out.join(products)).into_iter().flatten().flatten();
            made = entries.map(|entry| entry.path()).collect();
            made.retain(|path| is_named_as_an_executable(path));
            made.sort();
        }
        // A build script could leave a link, to have us change a file of the user's.
        made.retain(|path| {
            path.is_file() && dunce::canonicalize(path).is_ok_and(|real| real == *path)
        });
        let name = |path: &PathBuf| command_name(path);
        let wanted = self.options.main.as_ref().map(|main| main.display().to_string());
        if let Some(wanted) = wanted.filter(|main| made.len() > 1 && *main != copied.main) {
            let is_named = |path: &PathBuf| name(path) == stem_of(&wanted);
            // `src/main.rs` gives the one product that is not named after a file of its own.
            let own_file = |path: &PathBuf| {
                let project = self.folder.join(FILES).join(&copied.main);
                project.with_file_name("src/bin").join(name(path) + ".rs").exists()
            };
            if made.iter().any(is_named) {
                made.retain(is_named);
            } else {
                made.retain(|path| !own_file(path));
            }
        }
        match &made[..] {
            [program] => {
                // On some systems the confinement keeps the linker from doing so.
                process::make_executable(program).map_err(ProcessError::io("finish the build"))?;
                Ok(program.clone())
            }
            [] => Err(NotBuilt::Failed {
                message: "the build made no executable".into(),
                errors: String::new(),
                repairs: copied.repairs.clone(),
            }),
            _ => Err(Unclear::SeveralEntryPoints(made.iter().map(name).collect()).into()),
        }
    }

    /// What to compile, most first: a folder often holds old versions and unfinished files.
    fn source_sets(&self, copied: &Copied) -> Vec<Vec<String>> {
        let main = vec![copied.main.clone()];
        if !self.language.build.iter().any(|word| word.contains("{sources}")) {
            return vec![main];
        }
        let with_parts = [&main[..], &copied.parts].concat();
        let rivals: &[String] = if self.language.classes { &copied.rivals } else { &[] };
        let mut sets = vec![[&with_parts[..], rivals].concat(), with_parts, main];
        sets.dedup();
        sets
    }

    fn command(&self, copied: &Copied, sources: &[String]) -> Result<Invocation, ProcessError> {
        let mut variables = self.variables.clone();
        variables.set("main", [as_operand(&copied.main)]);
        variables.set("sources", sources.iter().map(|name| as_operand(name)));
        variables.set("folders", copied.folders.iter().cloned());
        let flags = self.variables.expand_all(&copied.flags);
        variables.set("flags", flags.into_iter().chain(self.options.flags.iter().cloned()));
        let words = variables.expand_all(&self.language.build);
        Ok(Invocation {
            words: self.toolchain.resolve(words)?,
            environment: self.toolchain.environment(self.language, &variables),
            read: self.toolchain.read.clone(),
            start_in: FILES.into(),
            ..Invocation::default()
        })
    }

    fn make_links(&self) -> std::io::Result<()> {
        let out = self.folder.join(OUT);
        fs::create_dir(&out)?;
        for (name, target) in &self.language.links {
            let (link, target) = (out.join(name), self.variables.expand(target).concat());
            fs::create_dir_all(link.parent().unwrap_or(&out))?;
            if Path::new(&target).exists() {
                process::symlink(target.as_ref(), &link)?;
            }
        }
        Ok(())
    }
}

fn is_named_as_an_executable(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(EXE_SUFFIX).is_some_and(|stem| !stem.contains('.'))
}

/// A file's name in a form that no tool takes for an option.
pub fn as_operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}

fn limit_passed(limit: Ending) -> String {
    match limit {
        Ending::CpuLimit => format!("it took more than {} s", LIMITS.time.as_secs()),
        Ending::WallLimit => "it hung".into(),
        Ending::MemoryLimit => format!("it used more than {} GiB", LIMITS.memory >> 30),
        Ending::TaskLimit => "it started too many processes".into(),
        _ => "it wrote too much".into(),
    }
}

fn first_lines(errors: &str) -> String {
    errors.trim().lines().take(ERROR_LINES).collect::<Vec<_>>().join("\n")
}

/// The line that says most about a failed build.
fn headline(errors: &str) -> String {
    let marks = ["undefined reference", "multiple definition", "error:", "error["];
    let telling = errors.lines().find(|line| marks.iter().any(|mark| line.contains(mark)));
    let line = telling.or(errors.trim().lines().next()).unwrap_or("the compiler failed silently");
    // The linker puts the name of a temporary file first.
    let from = marks[..2].iter().find_map(|mark| line.find(mark)).unwrap_or(0);
    line[from..].trim().chars().take(200).collect()
}

/// Tells a language's support files that the program may use shared memory.
const SHARED_MEMORY: &str = "TILE_JUDGE_SHARED_MEMORY";

pub struct Launch {
    pub language: Arc<Language>,
    pub toolchain: Arc<Toolchain>,
    pub options: BuildOptions,
    /// The command line, with its placeholders.
    pub words: Vec<String>,
    pub variables: Variables,
    /// The entry point's name in the copy.
    pub main: String,
    /// The deepest folder that holds all the sources.
    pub source_root: String,
    pub shared_memory: bool,
    pub build_folder: PathBuf,
}

impl Launch {
    pub fn command(&self, start_in: &str) -> Result<Invocation, ProcessError> {
        self.command_of(&self.words, start_in)
    }

    /// Another command line, with the program's own files and environment.
    pub fn command_of(&self, words: &[String], start_in: &str) -> Result<Invocation, ProcessError> {
        let Launch { language, toolchain, .. } = self;
        let mut variables = self.variables.clone();
        variables.set("root", [format!("./{}", relative_name(start_in, &self.source_root))]);
        variables.set("top", [format!("./{}", relative_name(start_in, ""))]);
        variables.set("main", [as_operand(&relative_name(start_in, &self.main))]);
        let mut environment = toolchain.environment(language, &variables);
        if self.shared_memory {
            environment.insert(SHARED_MEMORY.into(), "1".into());
        }
        Ok(Invocation {
            words: toolchain.resolve(variables.expand_all(words))?,
            environment,
            read: toolchain.read.iter().chain([&self.build_folder]).cloned().collect(),
            files: Some(self.build_folder.join(FILES)),
            start_in: start_in.into(),
        })
    }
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
