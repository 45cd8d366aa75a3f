//! A file, folder or link, as the listing of a folder or an archive gives it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;

use crate::common::clutter::is_clutter;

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
}

/// Where an entry's bytes are now, or why they cannot be read.
pub type Fetched = Result<PathBuf, String>;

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
        ListedEntry { name: Vec::from_iter(parts).join("/"), kind, size, is_malformed }
    }

    /// Whether it is clutter, or lies in a folder that is.
    pub fn is_clutter(&self) -> bool {
        self.name.split('/').any(is_clutter)
    }
}
