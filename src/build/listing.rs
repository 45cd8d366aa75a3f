//! The files of a submission.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Languages, NotBuilt, Unclear};
use crate::{digest, process};

const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const MOST_SOURCE_BYTES: u64 = 16 << 20;

pub struct Listed {
    /// Its path within the submission, with slashes.
    pub name: String,
    pub path: PathBuf,
}

impl Listed {
    pub fn read(&self) -> Result<Vec<u8>, process::Error> {
        fs::read(&self.path).map_err(process::Error::io(format!("read {}", self.path.display())))
    }

    /// Whether this system can start it, going by its content: archives lose the mode.
    pub fn is_executable(&self) -> bool {
        let magic: &[&[u8]] = match cfg!(target_os = "macos") {
            true => &[b"#!", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE\0\0\0\x02"],
            false => &[b"#!", b"\x7FELF"],
        };
        let is_library = [".o", ".so", ".dylib"].iter().any(|end| self.name.ends_with(end));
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
        self.of_source(name).is_some()
            || Listed { name: name.into(), path: path.into() }.is_executable()
    }

    /// Whether a compiler or an interpreter reads the file of this name.
    pub fn is_code(&self, name: &str) -> bool {
        self.iter().any(|language| language.is_text(name))
    }

    /// The digests of a submission's code, which unlike what is built from it is the same on
    /// every machine.
    pub fn digests(&self, submission: &Path) -> Vec<String> {
        let files = list(submission, self, &[]).unwrap_or_default();
        let code = files.iter().filter(|it| self.is_code(&it.name) || it.head().starts_with(b"#!"));
        code.filter_map(|file| digest::of_file(&file.path).ok()).collect()
    }
}

/// The plain files of `submission`, by name. Links, tools' leftovers and `private` paths within it
/// are left out.
pub fn list(
    submission: &Path,
    languages: &Languages,
    private: &[PathBuf],
) -> Result<Vec<Listed>, NotBuilt> {
    let reading = || process::Error::io(format!("read {}", submission.display()));
    let mut root = submission.canonicalize().map_err(reading())?;
    if !root.is_dir() {
        let name = text_of(submission.file_name().unwrap_or_default());
        if languages.of_project(&name).is_none() {
            return Ok(vec![Listed { name, path: root }]);
        }
        root.pop();
    }

    let (mut files, mut bytes, mut source_bytes) = (Vec::new(), 0, 0);
    let mut pending = vec![(root, String::new())];
    while let Some((folder, prefix)) = pending.pop() {
        for entry in fs::read_dir(folder).map_err(reading())? {
            let entry = entry.map_err(reading())?;
            let (path, own_name) = (entry.path(), text_of(&entry.file_name()));
            let metadata = entry.metadata().map_err(reading())?;
            let name = format!("{prefix}{own_name}");
            if own_name.starts_with('.') || private.contains(&path) {
                continue;
            } else if metadata.is_dir() && !is_generated(&path, &own_name) {
                pending.push((path, name + "/"));
            } else if metadata.is_file() {
                bytes += metadata.len();
                if languages.is_code(&name) {
                    source_bytes += metadata.len();
                }
                files.push(Listed { name, path });
            }
            let limits = [
                (files.len() + pending.len() > MOST_FILES, "10,000 files"),
                (bytes > MOST_BYTES, "256 MiB"),
                (source_bytes > MOST_SOURCE_BYTES, "16 MiB of source"),
            ];
            if let Some((_, limit)) = limits.into_iter().find(|(passed, _)| *passed) {
                return Err(Unclear::TooLarge(limit).into());
            }
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

/// Build trees and virtual environments hold programs that are not the student's.
fn is_generated(folder: &Path, name: &str) -> bool {
    ["__MACOSX", "__pycache__", "CMakeFiles"].contains(&name)
        || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|marker| folder.join(marker).exists())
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

pub fn stem_of(name: &str) -> &str {
    let file = &name[folder_of(name).len()..];
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
