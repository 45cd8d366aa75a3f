//! Programs that need no build: command lines, executables and scripts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf, is_separator};

use super::builder::Builder;
use super::compile::{Built, FILES};
use super::definition::Languages;
use super::listing::{ListedFile, common_folder, folder_of, folders_down_to, interpreter};
use super::{copy, toolchain};
use crate::error::{ProcessError, Result};
use crate::process::{self, Folder, Invocation};

impl Builder {
    /// Prepares a command line that the user has typed. It may read the files that it names.
    pub(super) fn users_command(&self, words: &[String]) -> Result<Built> {
        let (name, arguments) = split_command(words)?;
        let found = self.sandbox().find_command(name).ok_or_else(|| no_such_command(name))?;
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
        built.command.read.extend(self.sandbox().readable(&folders));
        Ok(built)
    }

    /// Prepares a command line to run in a copy of a submission.
    pub(super) fn command_in(&self, files: &[ListedFile], words: &[String]) -> Result<Built> {
        let (name, arguments) = split_command(words)?;
        let folder = self.empty_copy()?;
        let copy = folder.path().join(FILES);
        files.iter().try_for_each(|file| copy::verbatim(file, &copy))?;
        let start_in = folder_meant_by(words, files, self.languages());
        let handed_in = Some(copy.join(start_in).join(name));
        let handed_in = handed_in.filter(|path| path.is_file() && name.contains(is_separator));
        let found = handed_in.or_else(|| self.sandbox().find_command(name));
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
        let languages = names.filter_map(|name| self.languages().of_source(name));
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
        let folder = self.sandbox().folder()?;
        let made = fs::create_dir(folder.path().join(FILES));
        made.map(|()| folder).map_err(ProcessError::io("make a folder"))
    }

    /// A known language's tool is started as that language would start it. So is the one that a
    /// script names, which might otherwise be a shim, or silently another version.
    fn start(&self, mut found: PathBuf, mut words: Vec<OsString>, folder: Folder) -> Result<Built> {
        let mut is_handed_in = found.starts_with(folder.path());
        if (is_handed_in || self.language_of(&found).is_none())
            && let Some([name, options @ ..]) = interpreter(&found).as_deref()
        {
            words.splice(..0, options.iter().map(OsString::from).chain([found.into()]));
            // A student's script does not get to say which file is asked, unconfined, where it is.
            let by_name = self.sandbox().find_command(&name[folder_of(name).len()..]);
            let as_written = self.sandbox().find_command(name).filter(|_| !is_handed_in);
            found = as_written.or(by_name).ok_or_else(|| no_such_command(name))?;
            is_handed_in = false;
        }
        let toolchain = if is_handed_in { None } else { self.toolchain_of(&found)? };
        let mut command = match &toolchain {
            Some(tools) => tools.command(&tools.language.run[..1], &tools.variables)?,
            None => Invocation {
                read: self.sandbox().readable(std::slice::from_ref(&found)),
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
