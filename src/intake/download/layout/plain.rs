//! A file, a folder or an archive for each student, perhaps inside folders that wrap the class.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::label::{EntryLabel, EntryLabels};
use super::tree::{FolderLevel, PathNode};
use super::words;
use crate::intake::answers::Names;
use crate::intake::download::person::Person;
use crate::intake::download::remark::IdentityDoubt;

/// A folder with this many names that may be people's holds a class.
const SURELY_A_CLASS: usize = 5;

/// Chaoxing's `{student number}-{name}`, and the `(1)` of a second download.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([A-Za-z]{0,3}\d{4,})-(\D.*?)(?: ?\(\d\))?$").expect("it is valid")
});

/// Such as `s07` or `20260001`, but not a year.
static STUDENT_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([A-Za-z]\d+|[A-Za-z]{0,3}\d{5,})$").expect("it is valid"));

#[derive(Clone, Copy, PartialEq, Eq)]
enum FolderContents {
    OneStudent,
    Class,
    Unsure,
}

/// Which level has the class in it.
pub struct ClassLevel {
    pub depth: usize,
    /// Whether its folder may instead be one student's.
    pub is_guess: bool,
}

pub fn class_level(levels: &[FolderLevel<'_>], cases: &Names<'_>) -> ClassLevel {
    let mut depth = 0;
    while let Some(inner) = levels.get(depth + 1) {
        let beside = Vec::from_iter(inner.outside.iter().filter(|file| may_be_a_student(file)));
        let inside = inner.children.iter().filter(|child| may_be_a_student(child)).count();
        let has_class_name = words::is_class_name(inner.folder.name);
        match contents(&levels[depth + 1..], cases) {
            FolderContents::Class if has_class_name || beside.len() < inside.max(1) => depth += 1,
            FolderContents::Unsure
                if beside.len() < inside && beside.iter().all(|file| words::is_document(file)) =>
            {
                return ClassLevel { depth: depth + 1, is_guess: true };
            }
            _ => break,
        }
    }
    ClassLevel { depth, is_guess: false }
}

fn may_be_a_student(node: &PathNode<'_>) -> bool {
    !words::is_common_name(node.stem())
        && !words::is_table(node)
        && !words::is_part_of_a_project(node)
}

/// What the first level's folder holds. The other levels are the lone folders inside it.
fn contents(levels: &[FolderLevel<'_>], cases: &Names<'_>) -> FolderContents {
    let FolderLevel { folder, children, .. } = &levels[0];
    let children = children.iter().filter(|child| !words::is_paperwork(child));
    let (people, parts): (Vec<_>, Vec<_>) = children.partition(|child| may_be_a_student(child));
    let is_a_submission = |node: &PathNode<'_>| {
        node.is_folder_or_archive() || node.stem().contains(|c: char| c.is_ascii_digit())
    };
    let submissions = people.iter().filter(|node| is_a_submission(node)).count();
    let has_project_part = parts.iter().any(|part| words::is_part_of_a_project(part));
    let answers_a_case = folder.entries.iter().any(|entry| cases.of_file(entry.below).is_some());
    let wraps_a_class =
        || levels.len() > 1 && contents(&levels[1..], cases) == FolderContents::Class;

    if answers_a_case || has_project_part && submissions < SURELY_A_CLASS {
        FolderContents::OneStudent
    } else if people.len() > parts.len() && words::is_class_name(folder.name) {
        FolderContents::Class
    } else if is_numbered_student(folder.name) {
        FolderContents::OneStudent
    } else if people.len() <= 1 || people.len() <= parts.len() {
        let has_only_one_person = levels.get(1).is_some_and(|inner| {
            inner.children.iter().filter(|child| may_be_a_student(child)).count() <= 1
        });
        let is_wrapper =
            wraps_a_class() && (words::is_class_name(folder.name) || !has_only_one_person);
        if is_wrapper { FolderContents::Class } else { FolderContents::OneStudent }
    } else if submissions >= 2 || people.len() >= SURELY_A_CLASS {
        FolderContents::Class
    } else if STUDENT_NUMBER.is_match(folder.name) {
        FolderContents::OneStudent
    } else {
        FolderContents::Unsure
    }
}

fn is_numbered_student(name: &str) -> bool {
    NUMBERED.captures(name).is_some_and(|parts| !words::is_common_name(&parts[2]))
}

/// Labels each node as the work of the student that it is named after.
pub fn labels<'a>(nodes: &[&PathNode<'a>]) -> EntryLabels<'a> {
    let labelled_with = |person_of: &dyn Fn(&str) -> Person| {
        let mut labels = EntryLabels::default();
        for node in nodes {
            let label = EntryLabel {
                source: node.name.to_owned(),
                person: person_of(node.stem()),
                file: if node.is_folder { "" } else { node.name }.to_owned(),
                doubt: may_be_a_section(node),
                ..EntryLabel::default()
            };
            labels.add(node, label);
        }
        labels
    };
    let with_numbers = labelled_with(&|stem| match NUMBERED.captures(stem) {
        Some(parts) => Person { id: Some(parts[1].to_owned()), ..Person::named(&parts[2]) },
        None => Person::named(stem),
    });
    if with_numbers.ids_are_shared() { labelled_with(&Person::named) } else { with_numbers }
}

/// A folder such as `Section 2` beside others may hold a part of the class.
fn may_be_a_section(node: &PathNode<'_>) -> Option<IdentityDoubt> {
    if !words::is_class_name(node.stem()) {
        return None;
    }
    let children = node.children();
    let people = children.iter().filter(|child| may_be_a_student(child));
    let names: Vec<String> = people.map(|child| child.name.to_owned()).collect();
    (names.len() >= 2).then_some(IdentityDoubt::MayBeSeveral(names))
}
