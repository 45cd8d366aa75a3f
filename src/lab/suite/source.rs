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
    let mut provided = BTreeMap::new();
    for case in cases {
        provided.extend(case.settings.program.provided.iter().map(|files| (files.folder(), files)));
        let Some(origin) = &case.origin else { continue };
        let below = origin.file.strip_prefix(path).unwrap_or(&origin.file);
        let file: PathBuf = absolute.components().chain(below.components()).collect();
        let folders = file.ancestors().skip(1).take_while(|above| above.starts_with(root));
        for needed in folders.filter_map(defaults_file).chain([file.clone()]) {
            files.insert(needed.strip_prefix(root).unwrap_or(&needed).to_owned(), needed);
        }
    }
    for (folder, provided) in provided {
        for needed in provided.paths().map_err(io::Error::other)? {
            let name = needed.strip_prefix(root).map_err(|_| {
                let (folder, root) = (folder.display(), root.display());
                io::Error::other(format!("to export the provided files, move {folder} into {root}"))
            })?;
            files.insert(name.to_owned(), needed.clone());
        }
    }
    let read = |(name, path): (PathBuf, PathBuf)| {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        Ok(SourceFile { name: parts.join("/"), bytes: fs::read(path)? })
    };
    files.into_iter().map(read).collect()
}
