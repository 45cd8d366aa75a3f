//! The files of a submission.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::definition::Languages;
use super::not_built::{NotBuilt, Unclear};
use super::notebook::{self, is_notebook};
use crate::clutter::{GENERATED_FOLDER_MARKERS, is_clutter};
use crate::digest;
use crate::error::{ProcessError, Result};

const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const MOST_SOURCE_BYTES: u64 = 16 << 20;

pub struct ListedFile {
    /// The file's path within the submission, with slashes.
    pub name: String,
    pub path: PathBuf,
    /// Whether the file is the teacher's.
    pub is_provided: bool,
}

impl ListedFile {
    pub fn new(name: String, path: PathBuf) -> ListedFile {
        ListedFile { name, path, is_provided: false }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        fs::read(&self.path).map_err(reading(&self.path))
    }

    /// Returns the file's content as a compiler or an interpreter is to get it.
    pub fn source(&self) -> Result<Vec<u8>> {
        Ok(notebook::source_in(&self.name, self.read()?))
    }

    /// Whether this system can start the file, going by its content: archives lose the mode.
    pub fn is_executable(&self) -> bool {
        let magic: &[&[u8]] = if cfg!(target_os = "macos") {
            &[b"#!", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE\0\0\0\x02"]
        } else if cfg!(windows) {
            &[b"MZ"]
        } else {
            &[b"#!", b"\x7FELF"]
        };
        let is_library =
            [".o", ".so", ".dylib", ".dll", ".pyd"].iter().any(|end| self.name.ends_with(end));
        let head = self.head();
        magic.iter().any(|magic| head.starts_with(magic)) && !is_library
    }

    fn head(&self) -> Vec<u8> {
        let mut head = Vec::new();
        let _ = File::open(&self.path).and_then(|file| file.take(8).read_to_end(&mut head));
        head
    }
}

impl Languages {
    /// Whether a file or folder holds sources or an executable, from names and first bytes alone.
    pub fn hold_a_program(&self, submission: &Path) -> bool {
        match list(submission, self, &[]) {
            Ok(files) => files.iter().any(|file| self.is_program(&file.name, &file.path)),
            // Building it will say what is wrong.
            Err(error) => matches!(error, NotBuilt::Unclear(Unclear::TooLarge(_))),
        }
    }

    /// Whether the file of this name, which is stored at `path`, is a source or an executable.
    pub fn is_program(&self, name: &str, path: &Path) -> bool {
        if is_notebook(name) {
            return notebook::has_script(path);
        }
        self.of_source(name).is_some() || ListedFile::new(name.into(), path.into()).is_executable()
    }

    /// Whether a compiler or an interpreter reads the file of this name.
    pub fn is_code(&self, name: &str) -> bool {
        self.iter().any(|language| language.is_text(name))
    }

    /// The digests of a submission's code, which unlike what is built from it is the same on
    /// every machine.
    pub fn digests(&self, submission: &Path) -> Vec<String> {
        let files = list(submission, self, &[]).unwrap_or_default();
        let code =
            files.iter().filter(|file| self.is_code(&file.name) || file.head().starts_with(b"#!"));
        code.filter_map(|file| digest::of_file(&file.path).ok()).collect()
    }
}

/// The plain files of `submission`, by name. Links, tools' leftovers and `private` paths within it
/// are left out.
pub fn list(
    submission: &Path,
    languages: &Languages,
    private: &[PathBuf],
) -> Result<Vec<ListedFile>, NotBuilt> {
    let mut root = submission.canonicalize().map_err(reading(submission))?;
    if !root.is_dir() {
        let name = text_of(submission.file_name().unwrap_or_default());
        if languages.of_project(&name).is_none() {
            return Ok(vec![ListedFile::new(name, root)]);
        }
        root.pop();
    }
    let files = list_folder(&root, private)?;
    // A notebook is mostly its saved pictures.
    let sources =
        files.iter().filter(|file| languages.is_code(&file.name) && !is_notebook(&file.name));
    let source_bytes: u64 =
        sources.flat_map(|file| file.path.metadata()).map(|file| file.len()).sum();
    if source_bytes > MOST_SOURCE_BYTES {
        return Err(Unclear::TooLarge("16 MiB of source").into());
    }
    Ok(files)
}

/// Returns the plain files below `root`, by name, within the limits on their number and size.
pub fn list_folder(root: &Path, private: &[PathBuf]) -> Result<Vec<ListedFile>, NotBuilt> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    let mut pending = vec![(root.to_owned(), String::new())];
    while let Some((folder, prefix)) = pending.pop() {
        for entry in fs::read_dir(folder).map_err(reading(root))? {
            let entry = entry.map_err(reading(root))?;
            let (path, file_name) = (entry.path(), text_of(&entry.file_name()));
            let metadata = entry.metadata().map_err(reading(root))?;
            let name = format!("{prefix}{file_name}");
            if file_name.starts_with('.') || private.contains(&path) {
                continue;
            } else if metadata.is_dir() && !is_generated(&path, &file_name) {
                pending.push((path, name + "/"));
            } else if metadata.is_file() {
                bytes += metadata.len();
                files.push(ListedFile::new(name, path));
            }
            if files.len() + pending.len() > MOST_FILES {
                return Err(Unclear::TooLarge("10,000 files").into());
            }
            if bytes > MOST_BYTES {
                return Err(Unclear::TooLarge("256 MiB").into());
            }
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

fn reading(path: &Path) -> impl FnOnce(std::io::Error) -> ProcessError {
    move |cause| ProcessError::Io { doing: format!("read {}", path.display()), cause }
}

fn is_generated(folder: &Path, name: &str) -> bool {
    is_clutter(name) || GENERATED_FOLDER_MARKERS.iter().any(|marker| folder.join(marker).exists())
}

/// Bytes that are not UTF-8 are spelt out, so that two such names stay distinct.
fn text_of(name: &OsStr) -> String {
    let spelt = || name.as_encoded_bytes().escape_ascii().to_string().replace('\\', "_");
    name.to_str().map_or_else(spelt, str::to_owned)
}

/// The folder part of a name, with its final slash.
pub fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The deepest folder that holds all of these names, with its final slash.
pub fn common_folder<'a>(mut names: impl Iterator<Item = &'a str>) -> &'a str {
    let mut folder = folder_of(names.next().unwrap_or_default());
    for name in names {
        while !name.starts_with(folder) {
            folder = folder_of(&folder[..folder.len() - 1]);
        }
    }
    folder
}

/// The top of the submission and each folder on the way to `name`, with their final slashes.
pub fn folders_down_to(name: &str) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(name.match_indices('/').map(|(slash, _)| &name[..=slash]))
}

pub fn stem_of(name: &str) -> &str {
    let file = &name[folder_of(name).len()..];
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// The words of a script's `#!` line, without `env`.
pub fn interpreter(script: &Path) -> Option<Vec<String>> {
    let line = BufReader::new(File::open(script).ok()?.take(256)).lines().next()?.ok()?;
    let words = line.strip_prefix("#!")?.split_whitespace();
    let is_env = |word: &&str| word.ends_with("/env") || *word == "-S";
    Some(words.skip_while(is_env).map(String::from).collect())
}
