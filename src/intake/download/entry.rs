//! A file, folder or link, as the listing of a folder or an archive gives it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use tile_runner::clutter::{GENERATED_FOLDER_MARKERS, is_clutter};
use walkdir::WalkDir;

/// A file with a longer path is left out.
pub const MAX_NAME_BYTES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its place in the listing.
    pub index: usize,
    /// Its path, with slashes.
    pub name: String,
    pub kind: EntryKind,
    /// The size that is declared. No more than this is ever unpacked.
    pub size: u64,
    /// Where its bytes are. An archive's entry is `Missing` until it is unpacked.
    pub content: Result<PathBuf, NotRead>,
    /// Whether the name was not in the expected encoding.
    pub is_malformed: bool,
    /// How many levels above it the nearest virtual environment or build tree is. This stays true
    /// when the name is shortened to that within a submission.
    pub levels_below_generated: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A link, a device or a pipe.
    Link,
}

/// Why a file or an archive was not read. Each text follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotRead {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is damaged (it is missing)")]
    Missing,
    #[error("is locked with a password; ask for a copy without one")]
    Locked,
    #[error("cannot be opened ({0})")]
    CannotOpen(io::ErrorKind),
    #[error("is past a limit: it unpacks to too much, clutter included")]
    TooLarge,
    #[error("is past a limit: its list of files is too long")]
    ListTooLong,
    #[error("is past a limit: a name or another header in it is longer than 1 MiB")]
    HeaderTooLong,
    #[error("is past a limit: it needs too much memory to unpack")]
    TooMuchMemory,
}

impl From<io::Error> for NotRead {
    fn from(error: io::Error) -> NotRead {
        match error.kind() {
            io::ErrorKind::OutOfMemory => NotRead::TooMuchMemory,
            _ => NotRead::Damaged(error.to_string()),
        }
    }
}

impl EntryKind {
    pub fn of(is_folder: bool, is_link: bool) -> EntryKind {
        match (is_folder, is_link) {
            (true, _) => EntryKind::Folder,
            (_, true) => EntryKind::Link,
            _ => EntryKind::File,
        }
    }
}

impl Entry {
    /// The name is decoded before it is split, since in GBK a character may end in a backslash.
    pub fn new(name: &[u8], encoding: &'static Encoding, kind: EntryKind, size: u64) -> Entry {
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(name);
        // Bytes are spelt out, so that two students never end up with one name.
        let spell = |&byte: &u8| match byte {
            b'\\' | 0x80.. => format!("%{byte:02X}"),
            _ => char::from(byte).to_string(),
        };
        let is_malformed = decoded.is_none();
        let text: String = decoded.map_or_else(|| name.iter().map(spell).collect(), Into::into);
        let parts = text.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let (name, content) = (Vec::from_iter(parts).join("/"), Err(NotRead::Missing));
        Entry { index: 0, name, kind, size, content, is_malformed, levels_below_generated: None }
    }

    /// Whether it is clutter, or lies in a folder that is.
    pub fn is_clutter(&self) -> bool {
        self.name.split('/').any(is_clutter)
    }

    /// The virtual environment or build tree that it lies in, if its name includes that folder.
    pub fn generated_folder(&self) -> Option<&str> {
        folders_above(&self.name).nth(self.levels_below_generated?)
    }
}

/// Lists all that a folder holds, apart from the canonical paths `left_out`. Links are not followed.
pub fn list_folder(
    folder: &Path,
    left_out: &[PathBuf],
    encoding: &'static Encoding,
) -> io::Result<Vec<Entry>> {
    let root = folder.canonicalize()?;
    root.read_dir()?;
    let walk = WalkDir::new(&root).min_depth(1).into_iter().filter_entry(|found| {
        !left_out.iter().any(|path| path == found.path()) && !is_clutter(found.file_name())
    });
    let mut entries = Vec::new();
    for found in walk {
        let (path, kind, content) = match found {
            Ok(found) => {
                let kind = EntryKind::of(found.file_type().is_dir(), !found.file_type().is_file());
                (found.path().into(), kind, Ok(found.into_path()))
            }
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
        entries
            .push(Entry { content, ..Entry::new(name.as_encoded_bytes(), encoding, kind, size) });
    }
    Ok(finish_listing(entries))
}

/// Numbers the entries, and notes in each whether it lies in a virtual environment or a build tree.
pub fn finish_listing(mut entries: Vec<Entry>) -> Vec<Entry> {
    let marked = entries.iter().filter_map(|entry| {
        let (folder, file) = entry.name.rsplit_once('/')?;
        GENERATED_FOLDER_MARKERS.contains(&file).then(|| folder.to_owned())
    });
    let generated: HashSet<String> = marked.collect();
    for (index, entry) in entries.iter_mut().enumerate() {
        entry.index = index;
        if entry.name.len() <= MAX_NAME_BYTES {
            entry.levels_below_generated =
                folders_above(&entry.name).position(|folder| generated.contains(folder));
        }
    }
    entries
}

/// Returns the paths of the folders that hold this path, from the nearest.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(slash, _)| &name[..slash])
}
