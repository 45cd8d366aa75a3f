//! Runs the compiler, again with repairs if its errors call for them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::copy::Copied;
use super::language::finds;
use super::listing::stem_of;
use super::toolchain::Toolchain;
use super::variables::Variables;
use super::{Error, Language, NotBuilt, Options, Unclear};
use crate::process::{self, Command, Ending, Limits, Runner, Sandbox};

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 2 << 30, output: 8 << 20 };
const ERROR_LINES: usize = 20;

/// Within a build's folder: the copy of the submission, and what is made from it.
pub const FILES: &str = "files";
pub const OUT: &str = "out";

pub struct Compiler<'a> {
    pub sandbox: &'a Sandbox,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub variables: &'a Variables,
    pub options: &'a Options,
    pub folder: &'a Path,
}

impl Compiler<'_> {
    pub fn compile(&self, copied: &mut Copied) -> Result<(), NotBuilt> {
        self.make_links().map_err(process::Error::io("prepare the build's folder"))?;
        let mut runner = Runner::new(self.sandbox);
        let (flags, repairs) = (copied.flags.clone(), copied.repairs.clone());
        let mut first_errors = None;
        for (number, sources) in self.source_sets(copied).into_iter().enumerate() {
            let mut untried: Vec<_> = self.language.repairs.iter().collect();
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
                        let message = format!("the build was stopped: {}", passed(limit));
                        return Err(NotBuilt::Failed { message, errors: first(&errors), repairs });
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
        let message = self.language.cause(&errors).unwrap_or_else(|| headline(&errors));
        Err(NotBuilt::Failed { message, errors: first(&errors), repairs })
    }

    /// The executable that the build left, if the language has one.
    pub fn product(&self, copied: &Copied) -> Result<PathBuf, NotBuilt> {
        let out = self.folder.join(OUT);
        let mut made = vec![out.join("program")];
        if let Some(products) = &self.language.products {
            let entries = fs::read_dir(out.join(products)).into_iter().flatten().flatten();
            let named = entries.filter(|it| !it.file_name().as_encoded_bytes().contains(&b'.'));
            made = named.map(|entry| entry.path()).collect();
            made.sort();
        }
        // A build script could leave a link, to have us change a file of the user's.
        made.retain(|path| path.is_file() && path.canonicalize().is_ok_and(|real| real == *path));
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let wanted = self.options.main.as_ref().map(|main| main.display().to_string());
        if let Some(wanted) = wanted.filter(|main| made.len() > 1 && *main != copied.main) {
            let is_named = |path: &PathBuf| name(path) == stem_of(&wanted);
            // `src/main.rs` gives the one product that is not named after a file of its own.
            let own_file = |path: &PathBuf| {
                let project = self.folder.join(FILES).join(&copied.main);
                project.with_file_name("src/bin").join(name(path) + ".rs").exists()
            };
            match made.iter().any(is_named) {
                true => made.retain(is_named),
                false => made.retain(|path| !own_file(path)),
            }
        }
        match &made[..] {
            [program] => {
                // The confinement kept the linker from doing so.
                process::make_executable(program)
                    .map_err(process::Error::io("finish the build"))?;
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

    fn command(&self, copied: &Copied, sources: &[String]) -> Result<Command, Error> {
        let mut variables = self.variables.clone();
        variables.set("main", [as_operand(&copied.main)]);
        variables.set("sources", sources.iter().map(|name| as_operand(name)));
        variables.set("folders", copied.folders.iter().cloned());
        let flags = self.variables.expand_all(&copied.flags);
        variables.set("flags", flags.into_iter().chain(self.options.flags.iter().cloned()));
        let words = variables.expand_all(&self.language.build);
        Ok(Command {
            words: self.toolchain.resolve(words)?,
            environment: self.toolchain.environment(self.language, &variables),
            read: self.toolchain.read.clone(),
            start_in: FILES.into(),
            ..Command::default()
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

/// A file's name in a form that no tool takes for an option.
pub fn as_operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}

fn passed(limit: Ending) -> String {
    match limit {
        Ending::CpuLimit => format!("it took more than {} s", LIMITS.time.as_secs()),
        Ending::WallLimit => "it hung".into(),
        Ending::MemoryLimit => format!("it used more than {} GiB", LIMITS.memory >> 30),
        Ending::TaskLimit => "it started too many processes".into(),
        _ => "it wrote too much".into(),
    }
}

fn first(errors: &str) -> String {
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
