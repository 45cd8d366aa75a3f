//! The flags that say how programs are built and confined, and advice on which of them gives a
//! program the file that it was refused.

use std::collections::BTreeSet;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tile_runner::language::{Builder, CrashCause};
use tile_runner::process::IfUnconfined;

use super::output::{typed_words, warn, warn_of};
use crate::grade::rerun::operand;
use crate::judge::Confinement;
use crate::record::CaseResult;

const HEADING: &str = "Confinement and languages";
const MAX_FLAGS_ADVISED: usize = 4;

/// For the user's own programs, which may carry what they learn from one case to the next.
#[derive(clap::Args)]
pub struct ConfinementFlags {
    #[command(flatten)]
    strict: StrictConfinementFlags,
    /// Let programs write in this folder too, to keep their tables, say; may be repeated
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    allow_write: Vec<PathBuf>,
}

/// For students' programs, from which nothing may pass to another run.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct StrictConfinementFlags {
    /// Refuse to run programs unless files, network, memory and processes are protected
    #[arg(long, conflicts_with = "no_sandbox")]
    require_sandbox: bool,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run programs unconfined, with your files and the network open to them
    #[arg(long)]
    no_sandbox: bool,
    /// Add languages, or change the built-in ones, from this YAML file
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

impl ConfinementFlags {
    /// A builder whose programs cannot read the `private` paths.
    pub fn builder(&self, private: Vec<PathBuf>) -> Result<Builder> {
        let allow_write = self.allow_write.clone();
        let settings = Confinement {
            allow_write,
            reuses_processes: true,
            if_unconfined: IfUnconfined::Run,
            ..self.strict.settings()
        };
        settings.builder(private, &warn_of)
    }

    /// Where a run failed for want of a file, shows the command that grants it.
    pub fn advise<'a>(&self, results: impl Iterator<Item = &'a CaseResult>) {
        let was_refused = |result: &&CaseResult| {
            result.run.as_ref().is_some_and(|run| run.known_cause == Some(CrashCause::Refused))
        };
        let refused = Vec::from_iter(results.filter(was_refused));
        let printed = refused.iter().filter_map(|result| result.printed.as_ref());
        let lines =
            printed.flat_map(|it| it.errors.lines()).filter(|line| CrashCause::is_refusal(line));
        let grants =
            BTreeSet::from_iter(lines.filter_map(named_path).filter_map(|it| self.grant(it)));
        let refusal = match grants.first() {
            _ if refused.is_empty() => return,
            Some(("--allow-read", path)) => format!(
                "hid {path} from the program. This lets it read there (to write, use --allow-write)"
            ),
            Some((_, path)) => {
                format!("kept the program from writing in {path}. This lets it write there")
            }
            None => "refused the program a file or the network. If it needs a file, name that in \
                     --allow-read, or its folder in --allow-write"
                .into(),
        };
        let words = grants.iter().take(MAX_FLAGS_ADVISED).flat_map(|(flag, path)| [*flag, path]);
        let words = if grants.is_empty() { vec!["--allow-read", "PATH"] } else { words.collect() };
        warn(&format!("the confinement {refusal}:\n  {}", typed_with(&words)));
    }

    /// The flag, with its value, that gives a program the file that it was refused.
    fn grant(&self, path: &Path) -> Option<(&'static str, String)> {
        let mut readable = self.strict.allow_read.iter().flat_map(|it| it.canonicalize());
        // Reading a file that is not there fails for another reason, so it was being made.
        if path.exists() && !readable.any(|it| path.starts_with(it)) {
            return Some(("--allow-read", path.display().to_string()));
        }
        let folder = path.ancestors().find(|above| above.is_dir())?;
        Some(("--allow-write", folder.display().to_string()))
    }

    /// A `--cmd` of these `words` cannot see the modules beside its script, and reports them as not
    /// installed. Shows the command that grants them.
    pub fn advise_command(&self, results: &[CaseResult], words: &[String]) {
        if let Some((module, folder)) = hidden_module(results, words) {
            let command = typed_with(&["--allow-read", &folder.to_string_lossy()]);
            warn(&format!(
                "the confinement hid the module {module} from the program. Try:\n  {command}"
            ));
        }
    }

    /// The flags again, for a command that repeats a run.
    pub fn words(&self) -> Vec<String> {
        let StrictConfinementFlags { allow_read, no_sandbox, languages, .. } = &self.strict;
        let paths = [
            ("--allow-read", &allow_read[..]),
            ("--allow-write", &self.allow_write[..]),
            ("--languages", languages.as_slice()),
        ];
        let mut words = Vec::from_iter(no_sandbox.then(|| "--no-sandbox".to_owned()));
        for (flag, paths) in paths {
            words.extend(paths.iter().flat_map(|path| [flag.to_owned(), operand(path)]));
        }
        words
    }
}

impl StrictConfinementFlags {
    pub fn settings(&self) -> Confinement {
        Confinement {
            required: self.require_sandbox,
            disabled: self.no_sandbox,
            allow_read: self.allow_read.clone(),
            languages: self.languages.clone(),
            ..Confinement::default()
        }
    }

    /// A builder whose programs cannot read the `private` paths.
    pub fn builder(&self, private: Vec<PathBuf>, if_unconfined: IfUnconfined) -> Result<Builder> {
        Confinement { if_unconfined, ..self.settings() }.builder(private, &warn_of)
    }
}

/// The running command with these flags added at its end, or before a `--`.
fn typed_with(flags: &[&str]) -> String {
    let mut words = typed_words();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, flags.iter().map(|&word| word.to_owned()));
    format!("judge {}", shell_words::join(words))
}

/// A module that a run lacked, and the folder of a script among the `words` that has it.
fn hidden_module<'a>(results: &'a [CaseResult], words: &[String]) -> Option<(&'a str, PathBuf)> {
    let module = results.iter().find_map(|result| match &result.run.as_ref()?.known_cause {
        Some(CrashCause::MissingModule { name, .. }) => name.rsplit('/').next()?.split('.').next(),
        _ => None,
    })?;
    let is_module = |entry: DirEntry| entry.path().file_stem().is_some_and(|stem| stem == module);
    let scripts = words.iter().map(Path::new).filter(|word| word.is_file());
    let mut folders = scripts.filter_map(Path::parent).map(|folder| Path::new(".").join(folder));
    let folder = folders.find(|it| it.read_dir().is_ok_and(|all| all.flatten().any(is_module)))?;
    Some((module, folder))
}

/// The last absolute path in an error, as runtimes quote them.
fn named_path(line: &str) -> Option<&Path> {
    let mut parts = line.rsplit(['\'', '"', '`', '‘', '’', ':', '(']);
    parts.find_map(|part| {
        let start = if part.starts_with('/') { 0 } else { part.find(" /")? };
        Some(Path::new(part[start..].trim()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_is_found_in_each_runtimes_words() {
        for line in [
            "PermissionError: [Errno 13] Permission denied: '/my tables/a.bin'",
            "cat: /my tables/a.bin: Permission denied",
            "/opt/run.sh: 3: cannot create /my tables/a.bin: Permission denied",
            "java.io.FileNotFoundException: /my tables/a.bin (Permission denied)",
            "java.nio.file.AccessDeniedException: /my tables/a.bin",
            "Error: EACCES: permission denied, open '/my tables/a.bin'",
            "mkdir: cannot create directory ‘/my tables/a.bin’: Permission denied",
        ] {
            assert_eq!(named_path(line), Some(Path::new("/my tables/a.bin")), "{line}");
        }
        assert_eq!(named_path("fopen: Permission denied (input/output)"), None);
    }
}
