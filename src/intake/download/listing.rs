//! The entries of a download, which is a folder or an archive, and the way to their bytes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use tile_runner::clutter::is_clutter;
use walkdir::WalkDir;

use super::archive::{Allowance, Archive};
use super::entry::{
    EntryKind, Fetched, ListedEntry, NotRead, WantedEntries, find_generated_folders,
};

pub struct DownloadListing<'a> {
    pub entries: Vec<ListedEntry>,
    container: Container<'a>,
}

enum Container<'a> {
    /// This holds the path of each entry.
    Folder(Vec<Fetched>),
    Archive(Archive<'a>),
}

impl<'a> DownloadListing<'a> {
    /// Links are not followed. `left_out` are canonical paths.
    pub fn of_folder(
        folder: &Path,
        left_out: &[PathBuf],
        encoding: &'static Encoding,
    ) -> io::Result<Self> {
        let root = folder.canonicalize()?;
        root.read_dir()?;
        let walk = WalkDir::new(&root).min_depth(1).into_iter().filter_entry(|found| {
            !left_out.iter().any(|path| path == found.path()) && !is_clutter(found.file_name())
        });
        let (mut entries, mut paths) = (Vec::new(), Vec::new());
        for found in walk {
            let (path, kind, fetched) = match found {
                Ok(found) => (found.path().into(), kind_of(&found), Ok(found.into_path())),
                // One entry stands for all that a folder holds, if it cannot be listed.
                Err(error) => {
                    let path = error.path().unwrap_or(&root).join("*");
                    (path, EntryKind::File, Err(NotRead::CannotOpen(io::Error::from(error).kind())))
                }
            };
            let size = path.symlink_metadata().map_or(0, |file| file.len());
            let name = path.strip_prefix(&root).unwrap_or(&path).as_os_str();
            // A name that the system itself can spell needs no encoding.
            let encoding = if name.to_str().is_some() { UTF_8 } else { encoding };
            entries.push(ListedEntry::new(name.as_encoded_bytes(), encoding, kind, size));
            paths.push(fetched);
        }
        find_generated_folders(&mut entries);
        Ok(DownloadListing { entries, container: Container::Folder(paths) })
    }

    pub fn of_archive(
        path: &'a Path,
        name: &'a str,
        encoding: &'static Encoding,
        allowance: Allowance,
    ) -> io::Result<Self> {
        let archive = Archive { path, name, encoding, allowance };
        let entries = archive.list(&mut Allowance::default()).map_err(whole_download)?;
        Ok(DownloadListing { entries, container: Container::Archive(archive) })
    }

    /// An archive's entries are unpacked into `scratch`. An error is the machine's.
    pub fn fetch(
        &self,
        wanted: &WantedEntries,
        scratch: &Path,
    ) -> io::Result<BTreeMap<usize, Fetched>> {
        let readable = |path: PathBuf| match File::open(&path) {
            Ok(_) => Ok(path),
            Err(error) => Err(NotRead::CannotOpen(error.kind())),
        };
        match &self.container {
            Container::Archive(archive) => archive.unpack(wanted, scratch)?.map_err(whole_download),
            Container::Folder(paths) => {
                let fetch = |&index: &usize| (index, paths[index].clone().and_then(readable));
                Ok(wanted.keys().map(fetch).collect())
            }
        }
    }
}

fn whole_download(cause: NotRead) -> io::Error {
    io::Error::other(format!("it {cause}"))
}

fn kind_of(found: &walkdir::DirEntry) -> EntryKind {
    if found.file_type().is_dir() {
        EntryKind::Folder
    } else if found.file_type().is_file() {
        EntryKind::File
    } else {
        EntryKind::Link
    }
}
