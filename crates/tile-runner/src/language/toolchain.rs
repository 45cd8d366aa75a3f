//! Where a language's tools really are. Shims, proxies and virtual environments cannot do their
//! work inside the confinement, so they are asked once, outside it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::copy;
use super::definition::Language;
use crate::error::{ProcessError, Result, ToolchainError};
use crate::process::{Folder, Invocation, Sandbox};

/// What stands between the paths of a list such as `PATH`.
pub const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// What belongs to software installed under a prefix, which may be a home folder.
const INSTALLED: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", "ssl/openssl.cnf"];

/// A language, with the tools for it that were found on this machine.
pub struct Toolchain {
    pub language: Arc<Language>,
    /// The tool as found on the user's `PATH`.
    pub found: PathBuf,
    pub variables: Variables,
    /// The folders in which its commands are sought.
    pub path: Vec<PathBuf>,
    /// What its programs may read.
    pub read: Vec<PathBuf>,
    /// The files and folders that change when the tool is updated, or a library is installed.
    pub installed: Vec<PathBuf>,
    _support: Folder,
}

impl Language {
    pub(super) fn find_tool(&self, sandbox: &Sandbox) -> Result<PathBuf, ToolchainError> {
        let found = self.tools.iter().filter_map(|tool| sandbox.find_command(tool));
        let (language, install) = (self.name.clone(), self.install.clone());
        let best = found.min_by_key(|tool| is_store_alias(tool));
        best.ok_or(ToolchainError::Missing { language, install })
    }

    pub(super) fn broken(&self, why: impl ToString) -> ToolchainError {
        let (language, install) = (self.name.clone(), self.install.clone());
        ToolchainError::Broken { language, install, why: why.to_string() }
    }
}

/// Windows puts a `python.exe` on every `PATH`, which may only point the way to its store.
fn is_store_alias(tool: &Path) -> bool {
    tool.parent().is_some_and(|folder| folder.ends_with("Microsoft/WindowsApps"))
}

/// An executable's name as it is typed, which on Windows is without `.exe`.
pub fn command_name(executable: &Path) -> String {
    let has_suffix = executable.extension().is_some_and(|end| end.eq_ignore_ascii_case("exe"));
    let name =
        if cfg!(windows) && has_suffix { executable.file_stem() } else { executable.file_name() };
    name.unwrap_or_default().display().to_string()
}

impl Toolchain {
    /// Asks the tool that was `found` where its parts are.
    pub fn locate(
        language: Arc<Language>,
        found: PathBuf,
        sandbox: &Sandbox,
    ) -> Result<Toolchain, String> {
        let mut variables = Variables::default();
        if !language.ask.is_empty() {
            let answer = ask(&found, &language.ask, sandbox)?;
            variables.set("answer", answer.lines().next());
            for (name, value) in answer.lines().filter_map(|line| line.split_once(" = ")) {
                variables.add(name.trim(), value);
            }
        }
        let tool = variables.get("tool").first().map_or(found.clone(), PathBuf::from);
        variables.set("tool", [tool.display()]);
        let home = env::home_dir().unwrap_or_default();
        let cargo_home = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
        variables.set("home", [home.display()]);
        variables.set("separator", [LIST_SEPARATOR]);
        variables.set("cargo_home", [cargo_home.display()]);

        let support = sandbox.folder().map_err(|error| error.to_string())?;
        for (name, text) in &language.support {
            copy::write(&support.path().join(name), text).map_err(|error| error.to_string())?;
        }
        variables.set("support", [support.path().display()]);

        let mut path: Vec<_> =
            variables.expand_all(&language.path).iter().map(PathBuf::from).collect();
        path.extend(tool.parent().map(Path::to_owned));
        let real = dunce::canonicalize(&tool).unwrap_or(tool);
        for bin in path.iter().map(PathBuf::as_path).chain(real.parent()) {
            variables.add("prefix", &bin.join("..").display().to_string());
        }
        let prefixes = variables.get("prefix").iter().map(Path::new);
        let mut read: Vec<_> =
            prefixes.flat_map(|prefix| INSTALLED.map(|part| prefix.join(part))).collect();
        let paths = |patterns| {
            let patterns = variables.expand_all(patterns);
            Vec::from_iter(patterns.iter().flat_map(|path| matching(path.as_ref())))
        };
        read.extend(paths(&language.read));
        let installed = [vec![real.clone()], paths(&language.installed)].concat();
        read.extend([real, support.path().to_owned()]);
        // A command line's imports count from its working folder. A build sets these again.
        variables.set("root", ["."]);
        variables.set("top", ["."]);
        let read = sandbox.readable(&read);
        Ok(Toolchain { language, found, variables, path, read, installed, _support: support })
    }

    /// The first line of what the tool says of its version.
    pub fn version(&self, sandbox: &Sandbox) -> String {
        let default = ["--version".to_owned()];
        let said = ask(&self.found, self.language.version.as_deref().unwrap_or(&default), sandbox);
        said.unwrap_or_default().lines().next().unwrap_or_default().to_owned()
    }

    /// Returns the command of these words, with their placeholders filled in, the full path of the
    /// first, and the language's environment.
    pub fn command(&self, words: &[String], variables: &Variables) -> Result<Invocation> {
        let mut words = variables.expand_all(words).into_iter();
        let name = words.next().unwrap_or_default();
        let executable = if name.contains(is_separator) {
            OsString::from(name)
        } else {
            let found = which::which_in(&name, Some(search_path(&self.path)), "/");
            found.map_err(|_| ProcessError::NoSuchCommand(name))?.into()
        };
        let words = [executable].into_iter().chain(words.map(OsString::from)).collect();
        let environment = self.environment(variables);
        Ok(Invocation { words, environment, read: self.read.clone(), ..Invocation::default() })
    }

    pub fn environment(&self, variables: &Variables) -> BTreeMap<String, OsString> {
        let fill = |value: &String| variables.expand(value).join(LIST_SEPARATOR).into();
        let given = self.language.environment.iter().map(|(name, text)| (name.clone(), fill(text)));
        [("PATH".to_owned(), search_path(&self.path))].into_iter().chain(given).collect()
    }
}

/// The folders of the system's own commands.
pub fn system_path() -> Vec<PathBuf> {
    match env::var_os("SystemRoot") {
        Some(root) if cfg!(windows) => vec![Path::new(&root).join("System32"), root.into()],
        _ => ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into(),
    }
}

/// A value for `PATH`: these folders, and then the system's.
pub fn search_path(folders: &[PathBuf]) -> OsString {
    let folders = folders.iter().cloned().chain(system_path());
    env::join_paths(folders).unwrap_or_default()
}

/// Runs a tool that the user has installed, unconfined, and returns what it prints.
fn ask(tool: &Path, arguments: &[String], sandbox: &Sandbox) -> Result<String, String> {
    // Version managers obey files in the current folder, so that must not be a student's.
    let here = fs::canonicalize(".").unwrap_or_default();
    let is_public = |folder: &&Path| !sandbox.private().iter().any(|path| folder.starts_with(path));
    let folder = here.ancestors().find(is_public).filter(|folder| folder.read_dir().is_ok());
    let mut command = Command::new(tool);
    command.args(arguments).stdin(Stdio::null());
    command.current_dir(folder.map_or("/".as_ref(), dunce::simplified));
    let output = command.output().map_err(|error| format!("{}: {error}", tool.display()))?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        return Err(format!("{}: {} {}", tool.display(), output.status, said.trim()));
    }
    Ok(said)
}

/// The paths that match, where the last part may hold one `*`.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    let (Some((head, tail)), Some(folder)) = (name.split_once('*'), pattern.parent()) else {
        return vec![pattern.to_owned()];
    };
    let fits = |name: &str| name.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let fitting = entries.filter(|entry| entry.file_name().to_str().is_some_and(fits));
    fitting.map(|entry| entry.path()).collect()
}

/// The values of `{placeholders}`. One may have any number of values, and the word that holds it
/// is repeated for each.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<String, Vec<String>>);

impl Variables {
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        self.0.insert(name.to_owned(), values.into_iter().map(|value| value.to_string()).collect());
    }

    pub fn add(&mut self, name: &str, value: &str) {
        self.0.entry(name.to_owned()).or_default().push(value.to_owned());
    }

    pub fn get(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn expand_all(&self, words: &[String]) -> Vec<String> {
        words.iter().flat_map(|word| self.expand(word)).collect()
    }

    /// Unknown placeholders stay. A value is never expanded again, so file names stay text.
    pub fn expand(&self, word: &str) -> Vec<String> {
        let first = word.match_indices('{').find_map(|(at, _)| {
            let (name, rest) = word[at + 1..].split_once('}')?;
            Some((&word[..at], self.0.get(name)?, rest))
        });
        let Some((head, values, rest)) = first else { return vec![word.to_owned()] };
        let tails = self.expand(rest);
        let join = |value| tails.iter().map(move |tail| format!("{head}{value}{tail}"));
        values.iter().flat_map(join).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_repeat_their_word_and_values_stay_text() {
        let mut variables = Variables::default();
        variables.set("folders", ["a b", "{out}"]);
        variables.set("out", ["o"]);
        variables.set("flags", [""; 0]);
        let words = ["-I{folders}", "{flags}", "{x}{out}/{out}"].map(String::from);
        assert_eq!(variables.expand_all(&words), ["-Ia b", "-I{out}", "{x}o/o"]);
    }
}
