//! A download's paths as files and folders.

use std::collections::BTreeMap;

use crate::intake::download::archive;
use crate::intake::download::entry::{EntryKind, ListedEntry};

/// How many folders may wrap a class.
const MAX_WRAPPERS: usize = 5;
/// A longer ending is more likely a part of a name, as in `ann.schmidt`.
const MAX_ENDING_BYTES: usize = 5;

/// A file or a folder, with the entries that it is or holds.
#[derive(Clone)]
pub struct PathNode<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    pub entries: Vec<EntryBelow<'a>>,
}

#[derive(Clone, Copy)]
pub struct EntryBelow<'a> {
    /// Its place in the listing.
    pub index: usize,
    /// Its path below the node. It is empty for the node itself.
    pub below: &'a str,
    pub is_folder: bool,
}

/// A folder that may be the one with the class in it.
pub struct FolderLevel<'a> {
    pub folder: PathNode<'a>,
    pub children: Vec<PathNode<'a>>,
    /// The files that lie beside it, or beside a folder that it is in.
    pub outside: Vec<PathNode<'a>>,
}

impl<'a> PathNode<'a> {
    pub fn children(&self) -> Vec<PathNode<'a>> {
        let mut by_name: BTreeMap<(&str, bool), Vec<EntryBelow<'a>>> = BTreeMap::new();
        for entry in self.entries.iter().filter(|entry| !entry.below.is_empty()) {
            let (name, below) = entry.below.split_once('/').unwrap_or((entry.below, ""));
            let is_folder = entry.is_folder || !below.is_empty();
            by_name.entry((name, is_folder)).or_default().push(EntryBelow { below, ..*entry });
        }
        let node = |((name, is_folder), entries)| PathNode { name, is_folder, entries };
        by_name.into_iter().map(node).collect()
    }

    pub fn is_folder_or_archive(&self) -> bool {
        self.is_folder || archive::stem(self.name).is_some()
    }

    /// The name without a file's ending.
    pub fn stem(&self) -> &'a str {
        if self.is_folder { self.name } else { file_stem(self.name) }
    }

    /// A file's last ending, in lower case.
    pub fn ending(&self) -> String {
        self.name[self.stem().len()..].rsplit('.').next().unwrap_or_default().to_lowercase()
    }
}

pub fn file_stem(name: &str) -> &str {
    let without_ending = |name| match str::rsplit_once(name, '.') {
        Some((stem, ending)) if is_ending(ending) => stem,
        _ => name,
    };
    match archive::stem(name) {
        // One compressed file has two endings, as in `ann.txt.gz`.
        Some(stem) if [".gz", ".xz", ".bz2"].contains(&&name[stem.len()..]) => without_ending(stem),
        Some(stem) => stem,
        None => without_ending(name),
    }
}

fn is_ending(text: &str) -> bool {
    text.len() <= MAX_ENDING_BYTES && text.contains(|c: char| c.is_ascii_alphabetic())
}

/// The top of the download, and then each folder that is the only one in the level before it.
pub fn levels(entries: &[ListedEntry]) -> Vec<FolderLevel<'_>> {
    let mut top = PathNode { name: "", is_folder: true, entries: Vec::new() };
    for (index, entry) in entries.iter().enumerate() {
        // What climbs out of the archive belongs to nobody.
        if !entry.is_clutter() && !entry.name.starts_with("..") {
            let is_folder = entry.kind == EntryKind::Folder;
            top.entries.push(EntryBelow { index, below: &entry.name, is_folder });
        }
    }
    let mut levels = vec![FolderLevel { children: top.children(), folder: top, outside: vec![] }];
    for depth in 0..MAX_WRAPPERS {
        let FolderLevel { children, outside, .. } = &levels[depth];
        let (folders, files): (Vec<_>, Vec<_>) = children.iter().partition(|child| child.is_folder);
        let [only] = folders[..] else { break };
        let outside = outside.iter().chain(files).cloned().collect();
        levels.push(FolderLevel { children: only.children(), folder: only.clone(), outside });
    }
    levels
}
