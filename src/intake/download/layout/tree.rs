//! A download's paths as files and folders, and the labels that say whose each of them is.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::intake::download::archive;
use crate::intake::download::entry::{Entry, EntryKind};
use crate::intake::download::student::{IdentityDoubt, Person, Platform};

/// How many folders may wrap a class.
const MAX_WRAPPERS: usize = 5;
/// A longer ending is more likely a part of a name, as in `ann.schmidt`.
const MAX_ENDING_BYTES: usize = 5;

/// A file or a folder.
#[derive(Clone, Default)]
pub struct Node<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    /// The entries that it is or holds, each with its path below the node.
    pub entries: Vec<(&'a Entry, &'a str)>,
}

/// A folder that may be the one with the class in it.
pub struct Level<'a> {
    pub folder: Node<'a>,
    pub children: Vec<Node<'a>>,
    /// The files that lie beside the folder, or beside a folder that it is in.
    pub outside: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn children(&self) -> Vec<Node<'a>> {
        let mut by_name: BTreeMap<(&str, bool), Vec<_>> = BTreeMap::new();
        for &(entry, path) in self.entries.iter().filter(|(_, path)| !path.is_empty()) {
            let (name, below) = path.split_once('/').unwrap_or((path, ""));
            let is_folder = entry.kind == EntryKind::Folder || !below.is_empty();
            by_name.entry((name, is_folder)).or_default().push((entry, below));
        }
        let node = |((name, is_folder), entries)| Node { name, is_folder, entries };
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
    let is_ending = |text: &str| {
        text.len() <= MAX_ENDING_BYTES && text.contains(|c: char| c.is_ascii_alphabetic())
    };
    let name = match archive::stem(name) {
        // One compressed file has two endings, as in `ann.txt.gz`.
        Some(stem) if [".gz", ".xz", ".bz2"].contains(&&name[stem.len()..]) => stem,
        Some(stem) => return stem,
        None => name,
    };
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem)
}

/// Returns the top of the download, and then each folder that is the only one in the level before it.
pub fn levels(entries: &[Entry]) -> Vec<Level<'_>> {
    // What climbs out of the archive belongs to nobody.
    let kept = entries.iter().filter(|entry| !entry.is_clutter() && !entry.name.starts_with(".."));
    let entries = kept.map(|entry| (entry, &entry.name[..])).collect();
    let top = Node { name: "", is_folder: true, entries };
    let mut levels = vec![Level { children: top.children(), folder: top, outside: Vec::new() }];
    for depth in 0..MAX_WRAPPERS {
        let Level { children, outside, .. } = &levels[depth];
        let (folders, files): (Vec<_>, Vec<_>) = children.iter().partition(|child| child.is_folder);
        let [only] = folders[..] else { break };
        let outside = outside.iter().chain(files).cloned().collect();
        levels.push(Level { children: only.children(), folder: only.clone(), outside });
    }
    levels
}

/// What the name of a file or folder says about the entries in it.
#[derive(Clone, Default)]
pub struct Label<'a> {
    pub node: Node<'a>,
    /// The platform that wrote the name. What a teacher has named is plain.
    pub platform: Platform,
    pub person: Person,
    /// The team that the person is in.
    pub group: Option<String>,
    pub late: bool,
    /// The date or number of the attempt, as it is written.
    pub attempt: String,
    /// The student's name for the file. It is empty for their folder.
    pub file: String,
    pub role: EntryRole,
    pub doubt: Option<IdentityDoubt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryRole {
    #[default]
    Work,
    /// Blackboard's note on an attempt.
    Receipt,
    /// Sakai's note of when the work was handed in.
    Timestamp,
    /// The platform or the teacher put it in the student's folder.
    Ignored,
}

/// The name and the id that all labels of one submission share.
pub type Owner<'a> = (&'a str, Option<&'a str>);

impl<'a> Label<'a> {
    pub fn new(node: &Node<'a>, person: Person) -> Label<'a> {
        let file = if node.is_folder { "" } else { node.name }.to_owned();
        Label { node: node.clone(), person, file, ..Label::default() }
    }

    pub fn owner(&self) -> Owner<'_> {
        match &self.group {
            Some(group) => (group, None),
            None => (&self.person.name, self.person.id.as_deref()),
        }
    }
}

/// The labels of a download. An entry has only the first label that it is given.
#[derive(Default)]
pub struct Labels<'a> {
    pub all: Vec<Label<'a>>,
    /// The index of each entry's label, by the entry's place in the listing.
    by_entry: BTreeMap<usize, usize>,
}

impl<'a> Labels<'a> {
    /// Labels those entries of the label's node that have no label yet.
    pub fn add(&mut self, mut label: Label<'a>) {
        let number = self.all.len();
        let entries = &mut label.node.entries;
        entries.retain(|(entry, _)| *self.by_entry.entry(entry.index).or_insert(number) == number);
        if !entries.is_empty() {
            self.all.push(label);
        }
    }

    pub fn of(&self, entry: &Entry) -> Option<&Label<'a>> {
        Some(&self.all[*self.by_entry.get(&entry.index)?])
    }

    /// Whether anything in the node has a label.
    pub fn touches(&self, node: &Node<'_>) -> bool {
        node.entries.iter().any(|(entry, _)| self.of(entry).is_some())
    }

    pub fn owners(&self) -> BTreeSet<Owner<'_>> {
        self.all.iter().map(Label::owner).collect()
    }

    /// Whether half of the owners or more share their id with another. Then the number is no id,
    /// but a year or a course, say.
    pub fn ids_are_shared(&self) -> bool {
        let mut ids = Vec::from_iter(self.owners().into_iter().filter_map(|(_, id)| id));
        ids.sort_unstable();
        let sharing: usize = ids.chunk_by(|a, b| a == b).map(<[_]>::len).filter(|&n| n > 1).sum();
        sharing > 0 && 2 * sharing >= ids.len()
    }

    /// Doubts each submission that seems to be several people's. `signs_of` returns the names in
    /// or around a label's node that may each stand for another person.
    pub fn doubt_merges(&mut self, signs_of: impl Fn(&Label<'a>) -> Vec<String>) {
        let key =
            |label: &Label<'_>| (label.owner().0.to_owned(), label.owner().1.map(String::from));
        let mut signs: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
        for label in &self.all {
            signs.entry(key(label)).or_default().extend(signs_of(label));
        }
        for label in &mut self.all {
            if let Some(signs) = signs.get(&key(label)).filter(|signs| signs.len() > 1) {
                let first_few = Vec::from_iter(signs.iter().take(3).cloned());
                label.doubt = Some(IdentityDoubt::MayBeSeveral(first_few.join(", ")));
            }
        }
    }
}
