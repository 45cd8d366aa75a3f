//! ILIAS's `{last}_{first}_{login}_{userId}/`, and the translated phrase before a late file's name.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::label::{EntryLabels, LabelledEntry};
use super::words;
use crate::intake::download::archive;

/// Tells ILIAS's folders from a teacher's `cs101_lab1_ann_1001` or `lee_ann_lab1_1001`, in which a
/// field is the course's or the lab's.
pub fn are_people(labels: &EntryLabels<'_>) -> bool {
    let people = BTreeSet::from_iter(labels.iter().map(|label| &label.person));
    let ids = BTreeSet::from_iter(people.iter().map(|person| &person.id));
    let logins = BTreeSet::from_iter(people.iter().map(|person| person.logins.first()));
    let last_names =
        BTreeSet::from_iter(people.iter().filter_map(|person| person.name.split('_').next()));
    let begins_with_a_course = last_names.len() == 1 && last_names.into_iter().all(is_a_course);
    ids.len() == people.len() && logins.len() == people.len() && !begins_with_a_course
}

/// Takes `Late Submission - ` off each file's name, and marks the file as late instead.
pub fn take_off_late_marks(labels: &mut EntryLabels<'_>) {
    let mut uses: BTreeMap<&str, PhraseUse<'_>> = BTreeMap::new();
    for LabelledEntry { label, below } in labels.0.values() {
        if let Some((phrase, file)) = below.split_once(" - ").filter(|_| !below.contains('/')) {
            let used = uses.entry(phrase).or_default();
            used.folders.insert(label.source.clone());
            used.files.push(file);
        }
    }
    uses.retain(|phrase, used| words::says_late(phrase) || used.is_by_ilias(phrase));
    for LabelledEntry { label, below } in labels.0.values_mut() {
        if let Some((phrase, file)) = below.split_once(" - ")
            && uses.contains_key(phrase)
        {
            *below = file;
            Rc::make_mut(label).late = true;
        }
    }
}

/// Who has a phrase before the names of which files.
#[derive(Default)]
struct PhraseUse<'a> {
    folders: BTreeSet<String>,
    files: Vec<&'a str>,
}

impl PhraseUse<'_> {
    /// A phrase in an unknown language is known by recurring. Students put a course's title before a
    /// report's name too, but not before a source file's. Another alphabet leaves only underscores.
    fn is_by_ilias(&self, phrase: &str) -> bool {
        let is_source =
            |file: &&str| !words::is_document_name(file) && archive::stem(file).is_none();
        let has_letters = phrase.contains(|c: char| c.is_ascii_alphabetic());
        self.folders.len() > 1
            && !is_a_course(phrase)
            && (!has_letters || self.files.iter().any(is_source))
    }
}

/// Such as `Lab` or `CS101`.
fn is_a_course(name: &str) -> bool {
    words::is_common_name(name) || name.contains(|c: char| c.is_ascii_digit())
}
