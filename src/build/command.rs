//! Programs that need no build: command lines, executables and scripts.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::compile::FILES;
use super::listing::{Listed, folder_of};
use super::toolchain::{self, SYSTEM_PATH};
use super::{Builder, Error, Language, Program, copy};
use crate::process::{self, Command, Folder};

impl Builder {
    /// The user's own command line. It may read the files that it names.
    pub fn command(&self, words: &[String]) -> Result<Program<'_>, Error> {
        let (name, arguments) = words.split_first().ok_or(Error::NoSuchCommand("``".into()))?;
        let found = toolchain::find(name).ok_or_else(|| Error::NoSuchCommand(name.clone()))?;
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
            // No link can stand for `.` or `..`.
            let climbs = word == "." || Path::new(word).starts_with("..");
            let absolute = fs::canonicalize(word).ok().filter(|_| climbs);
            words.push(absolute.map_or(word.into(), OsString::from));
        }
        let mut program = self.start(found, words, folder)?;
        let (files, folders): (Vec<_>, Vec<_>) = named.into_iter().partition(|it| it.is_file());
        program.command.read.extend(files.iter().flat_map(fs::canonicalize));
        program.command.read.extend(self.sandbox().readable(&folders));
        program.command.shared_memory = true;
        Ok(program)
    }

    /// A command line to run in a copy of a submission.
    pub(super) fn command_in(
        &self,
        files: &[Listed],
        words: &[String],
    ) -> Result<Program<'_>, Error> {
        let (name, arguments) = words.split_first().ok_or(Error::NoSuchCommand("``".into()))?;
        let folder = self.empty_copy()?;
        let copy = folder.path().join(FILES);
        files.iter().try_for_each(|file| copy::verbatim(file, &copy))?;
        let own = Some(copy.join(name)).filter(|path| path.is_file() && name.contains('/'));
        let found = own.or_else(|| toolchain::find(name));
        let found = found.ok_or_else(|| Error::NoSuchCommand(name.clone()))?;
        let mut program =
            self.start(found.clone(), arguments.iter().map(OsString::from).collect(), folder)?;
        program.command.read.push(found);
        Ok(program)
    }

    pub(super) fn ready_made(
        &self,
        files: &[Listed],
        main: &Listed,
        command: Option<&[String]>,
    ) -> Result<Program<'_>, Error> {
        let path = format!("./{}", main.name);
        let fill = |word: &String| word.replace("{program}", &path).replace("{main}", &path);
        let words = command.map_or(vec![path.clone()], |words| words.iter().map(fill).collect());
        let mut program = self.command_in(files, &words)?;
        if command.is_none() {
            program.command.start_in = folder_of(&main.name).into();
        }
        // An executable alone needs no second copy in each working folder.
        if command.is_none() && files.len() == 1 {
            (program.command.files, program.command.start_in) = (None, PathBuf::new());
        }
        program.entry = Some(main.name.clone());
        Ok(program)
    }

    fn empty_copy(&self) -> Result<Folder, process::Error> {
        let folder = self.sandbox().folder()?;
        fs::create_dir(folder.path().join(FILES)).map_err(process::Error::io("make a folder"))?;
        Ok(folder)
    }

    /// A known language's tool is started as that language would start it. So is the one that a
    /// script names, which might otherwise be a shim, or silently another version.
    fn start(
        &self,
        mut found: PathBuf,
        mut words: Vec<OsString>,
        folder: Folder,
    ) -> Result<Program<'_>, Error> {
        let mut is_handed_in = found.starts_with(folder.path());
        if (is_handed_in || self.language_of(&found).is_none())
            && let Some([name, options @ ..]) = interpreter(&found).as_deref()
        {
            words.splice(..0, options.iter().map(OsString::from).chain([found.into()]));
            // A student's script does not get to say which file is asked, unconfined, where it is.
            let by_name = toolchain::find(&name[folder_of(name).len()..]);
            let as_written = toolchain::find(name).filter(|_| !is_handed_in);
            found = as_written.or(by_name).ok_or_else(|| Error::NoSuchCommand(name.clone()))?;
            is_handed_in = false;
        }
        let mut command = Command { files: Some(folder.path().join(FILES)), ..Command::default() };
        let language = self.language_of(&found).filter(|_| !is_handed_in);
        let toolchain = match language {
            Some(language) if language.find_tool().is_ok_and(|usual| usual == found) => {
                Some(self.toolchain(language)?)
            }
            Some(language) => Some(Arc::new(self.locate(language, found.clone())?)),
            None => None,
        };
        if let Some((language, toolchain)) = language.zip(toolchain.as_ref()) {
            let mut variables = toolchain.variables.clone();
            variables.set("root", [".".to_owned()]);
            command.words = toolchain.resolve(variables.expand_all(&language.run[..1]))?;
            command.environment = toolchain.environment(language, &variables);
            command.read = toolchain.read.clone();
        } else {
            command.read = self.sandbox().readable(std::slice::from_ref(&found));
            command.words = vec![found.into()];
            command.environment.insert("PATH".into(), SYSTEM_PATH.join(":").into());
        }
        command.words.extend(words);
        command.read.push(folder.path().to_owned());
        Ok(Program {
            builder: self,
            command,
            language,
            from_source: false,
            entry: None,
            repairs: Vec::new(),
            _toolchain: toolchain,
            _folder: folder,
        })
    }

    /// The language whose programs this tool runs, in any version: `python3.12` is Python's.
    fn language_of(&self, tool: &Path) -> Option<&Language> {
        let name = tool.file_name()?.to_str()?;
        let plain = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        self.languages().iter().find(|language| {
            language.tools.iter().any(|tool| tool == name || tool == plain)
                && language.run[0] != "{program}"
        })
    }
}

/// Makes a relative path work from the working folder, with a link to its first part. Only what is
/// granted can be read through it.
fn link_into(copy: &Path, path: &Path) {
    let first = path.components().find(|part| *part != Component::CurDir);
    if let Some(Component::Normal(name)) = first
        && let Ok(target) = std::path::absolute(name)
    {
        // It fails where an earlier word has made the same link.
        let _ = process::symlink(&target, &copy.join(name));
    }
}

/// The words of a script's `#!` line, without `env`.
fn interpreter(script: &Path) -> Option<Vec<String>> {
    let line = BufReader::new(File::open(script).ok()?.take(256)).lines().next()?.ok()?;
    let words = line.strip_prefix("#!")?.split_whitespace();
    Some(
        words
            .skip_while(|word| word.ends_with("/env") || *word == "-S")
            .map(String::from)
            .collect(),
    )
}
