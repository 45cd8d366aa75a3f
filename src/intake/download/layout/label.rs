//! What the names of files and folders say about the entries in them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Deserialize;

use super::tree::PathNode;
use crate::intake::download::person::Person;
use crate::intake::download::remark::IdentityDoubt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryLabel {
    /// The name of the file or folder that says all this.
    pub source: String,
    pub person: Person,
    /// The team that the person is in.
    pub group: Option<String>,
    pub late: bool,
    /// The date or number of the attempt, as it is written.
    pub attempt: String,
    /// The student's own name for the file. It is empty for their folder.
    pub file: String,
    pub role: EntryRole,
    /// Whether the teacher has added it to a platform's download, so that its id is not the platform's.
    pub is_added: bool,
    pub doubt: Option<IdentityDoubt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryRole {
    #[default]
    Work,
    /// Blackboard's note on an attempt.
    Receipt,
    /// The platform or the teacher put it in the student's folder.
    Ignored,
}

impl EntryLabel {
    /// The entries of one submission have the same owner.
    pub fn owner(&self) -> (&str, Option<&str>) {
        match &self.group {
            Some(group) => (group, None),
            None => (&self.person.name, self.person.id.as_deref()),
        }
    }
}

pub struct LabelledEntry<'a> {
    pub label: Rc<EntryLabel>,
    /// Its path below the folder that has the label.
    pub below: &'a str,
}

/// The entries that are somebody's, by their place in the listing.
#[derive(Default)]
pub struct EntryLabels<'a>(pub BTreeMap<usize, LabelledEntry<'a>>);

impl<'a> EntryLabels<'a> {
    /// Labels those of the node's entries that have no label yet.
    pub fn add(&mut self, node: &PathNode<'a>, label: EntryLabel) {
        let label = Rc::new(label);
        for entry in &node.entries {
            let labelled = || LabelledEntry { label: label.clone(), below: entry.below };
            self.0.entry(entry.index).or_insert_with(labelled);
        }
    }

    pub fn touches(&self, node: &PathNode<'_>) -> bool {
        node.entries.iter().any(|entry| self.0.contains_key(&entry.index))
    }

    pub fn iter(&self) -> impl Iterator<Item = &EntryLabel> {
        self.0.values().map(|entry| &*entry.label)
    }

    pub fn owners(&self) -> BTreeSet<(&str, Option<&str>)> {
        self.iter().map(EntryLabel::owner).collect()
    }

    /// Whether half of the owners or more share their id with another. Then the number is no id,
    /// but a year or a course, say.
    pub fn ids_are_shared(&self) -> bool {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for id in self.owners().into_iter().filter_map(|(_, id)| id) {
            *counts.entry(id).or_default() += 1;
        }
        let sharing: usize = counts.values().filter(|&&count| count > 1).sum();
        sharing > 0 && 2 * sharing >= counts.values().sum()
    }

    pub fn edit(&mut self, edit: impl Fn(&mut EntryLabel)) {
        self.0.values_mut().for_each(|entry| edit(Rc::make_mut(&mut entry.label)));
    }
}
