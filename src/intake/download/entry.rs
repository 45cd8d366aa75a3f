//! A file, folder or link, as the listing of a folder or an archive gives it.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::PathBuf;

use encoding_rs::Encoding;
use tile_runner::clutter::{GENERATED_FOLDER_MARKERS, is_clutter};

/// A file with a longer path is left out.
pub const MAX_NAME_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A link, a device or a pipe.
    Link,
}

#[derive(Clone, Debug)]
pub struct ListedEntry {
    /// Its path, with slashes.
    pub name: String,
    pub kind: EntryKind,
    /// The size that is declared. No more than this is ever unpacked.
    pub size: u64,
    /// Whether the name was not in the expected encoding.
    pub is_malformed: bool,
    /// How many levels above it the nearest virtual environment or build tree is. This stays true
    /// when the name is shortened to that within a submission.
    pub levels_below_generated: Option<usize>,
}

/// Why a file or an archive was not read. Each text follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotRead {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is locked with a password; ask for a copy without one")]
    Locked,
    #[error("is past a limit: {0}")]
    PastLimit(ArchiveLimit),
    #[error("cannot be opened ({0})")]
    CannotOpen(io::ErrorKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveLimit {
    #[error("it unpacks to too much, clutter included")]
    UnpackedBytes,
    #[error("its list of files is too long")]
    ListBytes,
    #[error("a name or another header in it is longer than 1 MiB")]
    HeaderBytes,
    #[error("it needs too much memory to unpack")]
    Memory,
}

impl From<io::Error> for NotRead {
    fn from(error: io::Error) -> NotRead {
        match error.kind() {
            io::ErrorKind::OutOfMemory => NotRead::PastLimit(ArchiveLimit::Memory),
            _ => NotRead::Damaged(error.to_string()),
        }
    }
}

/// Where an entry's bytes are now, or why they cannot be read.
pub type Fetched = Result<PathBuf, NotRead>;

/// The sizes of the entries to fetch, by their place in the listing.
pub type WantedEntries = BTreeMap<usize, u64>;

impl ListedEntry {
    /// The name is decoded before it is split, since in GBK a character may end in a backslash.
    pub fn new(name: &[u8], encoding: &'static Encoding, kind: EntryKind, size: u64) -> Self {
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(name);
        // Bytes are spelt out, so that two students never end up with one name.
        let spell = |&byte: &u8| match byte {
            b'\\' | 0x80.. => format!("%{byte:02X}"),
            _ => char::from(byte).to_string(),
        };
        let is_malformed = decoded.is_none();
        let text: String = decoded.map_or_else(|| name.iter().map(spell).collect(), Into::into);
        let parts = text.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let name = Vec::from_iter(parts).join("/");
        ListedEntry { name, kind, size, is_malformed, levels_below_generated: None }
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

/// Notes in each entry whether it lies in a virtual environment or a build tree.
pub fn find_generated_folders(entries: &mut [ListedEntry]) {
    let marked = entries.iter().filter_map(|entry| {
        let (folder, file) = entry.name.rsplit_once('/')?;
        GENERATED_FOLDER_MARKERS.contains(&file).then(|| folder.to_owned())
    });
    let generated: HashSet<String> = marked.collect();
    for entry in entries.iter_mut().filter(|entry| entry.name.len() <= MAX_NAME_BYTES) {
        entry.levels_below_generated =
            folders_above(&entry.name).position(|folder| generated.contains(folder));
    }
}

/// From the nearest.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(slash, _)| &name[..slash])
}
