//! Makes one list of variants from programs, command lines and a variants file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tile_core::verdict::Accept;
use tile_runner::language::Languages;

use crate::grade::rerun::{build_flags, operand};
use crate::judge::ProgramSource;
use crate::lab::overrides::{RunKeys, VariantEntry, read_variants};
use crate::lab::yaml;

/// What the command line says to run.
#[derive(Clone, Copy)]
pub struct VariantChoice<'a> {
    pub programs: &'a [PathBuf],
    pub commands: &'a [String],
    pub file: Option<&'a Path>,
    pub main: Option<&'a Path>,
    pub flags: &'a [String],
}

/// One of a developer's solvers, and the way to run and judge it.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub(super) code: Code,
    pub(super) keys: RunKeys,
    /// Stands instead of each case's own.
    pub(super) accept: Option<Accept>,
    /// The arguments of `judge run` that choose it.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Code {
    Path(PathBuf),
    Command(Vec<String>),
}

impl VariantChoice<'_> {
    /// The programs or the file's variants, and then the commands.
    pub fn list(&self) -> Result<Vec<Variant>> {
        let mut variants = match self.file {
            Some(file) => self.in_file(file)?,
            None => self.programs.iter().map(|path| self.of_program(path)).collect(),
        };
        for line in self.commands {
            variants.push(Variant {
                name: line.clone(),
                code: Code::Command(command_words(line)?),
                keys: RunKeys::default(),
                accept: None,
                arguments: vec!["--cmd".into(), line.clone()],
            });
        }
        for path in variants.iter().filter_map(Variant::path) {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(variants)
    }

    /// A program has its own name, or its path where another has the same name.
    fn of_program(&self, path: &Path) -> Variant {
        let namesakes = self.programs.iter().filter(|other| other.file_name() == path.file_name());
        let name = path.file_name().filter(|_| namesakes.count() == 1).unwrap_or(path.as_os_str());
        Variant {
            name: name.display().to_string(),
            code: Code::Path(path.to_owned()),
            keys: self.build_keys(),
            accept: None,
            arguments: [vec![operand(path)], build_flags(self.main, self.flags)].concat(),
        }
    }

    fn in_file(&self, file: &Path) -> Result<Vec<Variant>> {
        if self.programs.len() > 1 {
            bail!("--variants takes one PROGRAM at most; give a variant its own with `program`");
        }
        let entries = read_variants(file)?.into_iter();
        Ok(entries.map(|entry| self.of_entry(entry, file)).collect::<Result<_, _>>()?)
    }

    fn of_entry(&self, entry: VariantEntry, file: &Path) -> Result<Variant, yaml::Error> {
        let VariantEntry { name, line, program, mut keys, accept } = entry;
        let problem = |text| yaml::Error::new(line, format!("{name}: {text}")).in_file(file);
        let code = match program.or_else(|| self.programs.first().cloned()) {
            Some(path) => Code::Path(path),
            None if keys.main.is_some() || keys.flags.is_some() || keys.replace.is_some() => {
                return Err(problem(
                    "`main`, `flags` and `replace` need a program to build; give it `program`, or \
                     name a PROGRAM after the cases",
                ));
            }
            None => Code::Command(keys.command.take().ok_or_else(|| {
                problem(
                    "there is nothing to run; give it a `command` or a `program`, or name a \
                     PROGRAM after the cases",
                )
            })?),
        };
        let mut arguments = Vec::from_iter(self.programs.iter().map(|path| operand(path)));
        arguments.extend(["--variants".into(), operand(file)]);
        arguments.extend(build_flags(self.main, self.flags));
        Ok(Variant { name, code, keys: keys.over(self.build_keys()), accept, arguments })
    }

    fn build_keys(&self) -> RunKeys {
        let flags = Some(self.flags.to_vec()).filter(|flags| !flags.is_empty());
        RunKeys { main: self.main.map(Path::to_owned), flags, ..RunKeys::default() }
    }
}

impl Variant {
    /// A command has none.
    pub fn path(&self) -> Option<&Path> {
        match &self.code {
            Code::Path(path) => Some(path),
            Code::Command(_) => None,
        }
    }

    pub fn source(&self) -> ProgramSource<'_> {
        match &self.code {
            Code::Path(path) => ProgramSource::Path(path),
            Code::Command(words) => ProgramSource::Command(words),
        }
    }

    /// What must be the same in every shard of a run.
    pub fn identity(&self, languages: &Languages) -> impl serde::Serialize {
        let command = match &self.code {
            Code::Command(words) => &words[..],
            Code::Path(_) => &[],
        };
        let files = self.path().map(|path| languages.digests(path));
        (&self.name, files, command, &self.keys, self.accept)
    }
}

/// The index of the variant that `--against` names.
pub fn find_variant(variants: &[Variant], name: &str) -> Result<usize> {
    if variants.len() < 2 {
        bail!("--against compares variants, so give two or more, as programs, --cmd or --variants");
    }
    let by_name = variants.iter().position(|variant| variant.name == name);
    let by_path = || variants.iter().position(|variant| variant.path() == Some(Path::new(name)));
    by_name.or_else(by_path).with_context(|| {
        let names = Vec::from_iter(variants.iter().map(|variant| format!("`{}`", variant.name)));
        format!("--against: no variant is named `{name}`; choose one of {}", names.join(", "))
    })
}

pub fn command_words(line: &str) -> Result<Vec<String>> {
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
    let words = shell_words::split(&escaped).with_context(|| format!("--cmd `{line}`"))?;
    if words.is_empty() {
        bail!("--cmd is empty; give a command line, such as --cmd \"python3 solver.py\"");
    }
    Ok(words)
}
