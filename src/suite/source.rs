//! The files that cases were read from, for an export to take along.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Case;
use super::walk::{defaults_file, root_of};

pub struct SourceFile {
    /// With slashes, from the folder at which ids and inheritance start.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// All that `cases`, which were loaded from `path`, need to load as the same somewhere else.
pub fn source_files<'a>(
    path: &Path,
    cases: impl IntoIterator<Item = &'a Case>,
) -> io::Result<Vec<SourceFile>> {
    let absolute = path.canonicalize()?;
    let folder = absolute.parent().filter(|_| absolute.is_file()).unwrap_or(&absolute);
    let root = root_of(folder);
    let mut files: BTreeMap<PathBuf, PathBuf> = BTreeMap::new();
    for origin in cases.into_iter().filter_map(|case| case.origin.as_ref()) {
        let below = origin.file.strip_prefix(path).unwrap_or(&origin.file);
        let file: PathBuf = absolute.components().chain(below.components()).collect();
        let folders = file.ancestors().skip(1).take_while(|above| above.starts_with(root));
        for needed in folders.filter_map(defaults_file).chain([file.clone()]) {
            files.insert(needed.strip_prefix(root).unwrap_or(&needed).to_owned(), needed);
        }
    }
    let read = |(name, path): (PathBuf, PathBuf)| {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        Ok(SourceFile { name: parts.join("/"), bytes: fs::read(path)? })
    };
    files.into_iter().map(read).collect()
}
