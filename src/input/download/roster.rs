//! Gathers labelled entries into submissions, and decides which of each student's files count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::attempts::order_of;
use super::entry::{EntryKind, ListedEntry};
use super::files::Files;
use super::layout::{self, EntryLabel, EntryRole, LabelledEntry, Platform, SortedEntries};
use super::person::Person;
use super::remark::{FileRemark, IdentityDoubt, LeftOutBecause};
use super::student::Student;
use crate::input::answers::{Names, is_answer_file};

/// The students, and what each entry that is to be fetched is for.
#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// By the entry's place in the listing.
    pub uses: BTreeMap<usize, EntryUse>,
}

/// Each variant has the index of a student.
pub enum EntryUse {
    /// The file has this name within their submission.
    Work(usize, String),
    /// The file has the name of one that they have already, and should be a copy of it.
    Copy(usize, String),
    Receipt(usize),
}

/// An entry of one submission.
struct OwnEntry<'a> {
    index: usize,
    label: &'a EntryLabel,
    /// It is named as within the submission.
    entry: ListedEntry,
}

impl Roster {
    pub fn of(sorted: &SortedEntries<'_>, entries: &[ListedEntry], cases: &Names<'_>) -> Roster {
        let mut by_owner: BTreeMap<_, Vec<OwnEntry<'_>>> = BTreeMap::new();
        for (&index, LabelledEntry { label, below }) in &sorted.labels.0 {
            let name = [&label.file[..], below].join("/").trim_matches('/').to_owned();
            let entry = ListedEntry { name, ..entries[index].clone() };
            by_owner.entry(label.owner()).or_default().push(OwnEntry { index, label, entry });
        }
        let mut roster = Roster::default();
        for mut own in by_owner.into_values() {
            own.sort_by_cached_key(|OwnEntry { label, .. }| {
                Reverse((order_of(&label.attempt), &label.attempt))
            });
            let mut student = student_of(&own, sorted);
            if sorted.has_attempts {
                keep_latest_attempt(&mut own, &mut student, cases);
            }
            roster.enrol(student, own, cases);
        }
        roster
    }

    /// `own` are the student's entries, from the latest.
    fn enrol(&mut self, mut student: Student, own: Vec<OwnEntry<'_>>, cases: &Names<'_>) {
        let (number, mut taken) = (self.students.len(), BTreeSet::new());
        student.late = own.iter().any(|own| own.label.late);
        for OwnEntry { index, label, mut entry } in own {
            if entry.kind == EntryKind::Folder || label.role == EntryRole::Ignored {
                continue;
            } else if label.role == EntryRole::Receipt {
                self.uses.insert(index, EntryUse::Receipt(number));
                continue;
            }
            let is_from_canvas =
                student.platform == Some(Platform::Canvas) && !label.attempt.is_empty();
            if is_from_canvas {
                let name = undo_resubmission(entry.name, &taken, &mut student.files, cases);
                let Some(name) = name else { continue };
                entry.name = name;
            }
            if student.files.admit(&entry) {
                let is_new = taken.insert(entry.name.clone());
                let entry_use = if is_new { EntryUse::Work } else { EntryUse::Copy };
                self.uses.insert(index, entry_use(number, entry.name));
            }
        }
        self.students.push(student);
    }
}

fn student_of(own: &[OwnEntry<'_>], sorted: &SortedEntries<'_>) -> Student {
    let mut student = Student {
        platform: Some(sorted.layout.platform().unwrap_or(Platform::Plain)),
        identity_doubt: own.iter().find_map(|own| own.label.doubt.clone()),
        ..Student::default()
    };
    let first = own[0].label;
    student.identify_as(first.group.as_deref().map_or_else(|| first.person.clone(), Person::named));
    if first.group.is_some() {
        let people: BTreeSet<&Person> = own.iter().map(|own| &own.label.person).collect();
        student.members =
            people.into_iter().filter(|person| !person.name.is_empty()).cloned().collect();
    }
    student
}

fn keep_latest_attempt(own: &mut Vec<OwnEntry<'_>>, student: &mut Student, cases: &Names<'_>) {
    let mut attempts: Vec<String> = own.iter().map(|own| own.label.attempt.clone()).collect();
    attempts.dedup();
    let earlier: Vec<_> = own.extract_if(.., |own| own.label.attempt != attempts[0]).collect();
    let answered: BTreeSet<_> =
        own.iter().filter_map(|own| cases.of_file(&own.entry.name)).collect();
    for OwnEntry { label, entry, .. } in earlier {
        if label.role == EntryRole::Work && entry.kind != EntryKind::Folder {
            let why = match cases.of_file(&entry.name) {
                Some(case) if !answered.contains(case) => LeftOutBecause::EarlierAnswer,
                _ => LeftOutBecause::EarlierAttempt,
            };
            student.files.leave_out(&entry.name, why);
        }
    }
    if attempts.len() > 1 && attempts.iter().any(|attempt| order_of(attempt).is_none()) {
        student.identity_doubt.get_or_insert(IdentityDoubt::UnorderedAttempts(attempts));
    }
}

/// The name under which a Canvas file counts, unless a later one has `taken` its place.
fn undo_resubmission(
    name: String,
    taken: &BTreeSet<String>,
    files: &mut Files,
    cases: &Names<'_>,
) -> Option<String> {
    let answers_a_case = cases.of_file(&name).is_some();
    let original = if answers_a_case { name.clone() } else { layout::original_name(&name) };
    let is_numbered = original != name;
    if !taken.contains(&original) {
        if is_numbered {
            files.remark(FileRemark::Renamed { file: name, to: original.clone() });
        }
        return Some(original);
    }
    // Two numbered files may be versions of one, or `part-1` and `part-2`.
    if is_numbered && is_answer_file(&name) {
        return Some(name);
    }
    let why =
        if is_numbered { LeftOutBecause::PerhapsResubmitted } else { LeftOutBecause::Resubmitted };
    files.leave_out(&name, why(original));
    None
}
