//! Gathers labelled entries into submissions, and decides which of each student's files count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::attempts::order_of;
use super::entry::{EntryKind, ListedEntry};
use super::layout::{
    self, EntryLabel, EntryRole, LabelledEntry, Platform, RepeatMark, SortedEntries,
};
use super::person::Person;
use super::remark::{FileRemark, IdentityDoubt, LeftOutBecause};
use super::student::Student;
use crate::intake::answers::{Names, is_answer_file};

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
    /// The name that the student gave it, and what the platform added to that name.
    original: (String, RepeatMark),
}

/// The names within a submission, each with its file's name in the download and that name's mark.
type TakenNames = BTreeMap<String, (String, RepeatMark)>;

impl Roster {
    pub fn of(sorted: &SortedEntries<'_>, entries: &[ListedEntry], cases: &Names<'_>) -> Roster {
        let mut by_owner: BTreeMap<_, Vec<OwnEntry<'_>>> = BTreeMap::new();
        for (&index, LabelledEntry { label, below }) in &sorted.labels.0 {
            let name = [&label.file[..], below].join("/").trim_matches('/').to_owned();
            let answers_a_case = |name: &str| cases.of_file(name).is_some();
            let original = platform_of(label, sorted).original_name(&name, answers_a_case);
            let entry = ListedEntry { name, ..entries[index].clone() };
            let own = OwnEntry { index, label, entry, original };
            by_owner.entry(label.owner()).or_default().push(own);
        }
        let mut roster = Roster::default();
        for mut own in by_owner.into_values() {
            own.sort_by_cached_key(|&OwnEntry { label, original: (_, mark), .. }| {
                Reverse((order_of(&label.attempt), &label.attempt, label.late, mark))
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
        let number = self.students.len();
        let mut taken = TakenNames::new();
        student.late = own.iter().any(|own| own.label.late);
        for OwnEntry { index, label, mut entry, original: (original, mark) } in own {
            if entry.kind == EntryKind::Folder || label.role == EntryRole::Ignored {
                continue;
            } else if label.role == EntryRole::Receipt {
                self.uses.insert(index, EntryUse::Receipt(number));
                continue;
            }
            let is_from_canvas = student.platform == Some(Platform::Canvas);
            let name = match free_name(&entry.name, original, is_from_canvas, &taken, cases) {
                Ok(name) => name,
                Err(why) => {
                    student.files.leave_out(&entry.name, why);
                    continue;
                }
            };
            let file = std::mem::replace(&mut entry.name, name);
            if file != entry.name {
                let (file, to) = (file.clone(), entry.name.clone());
                student.files.remark(FileRemark::Renamed { file, to });
            }
            if student.files.admit(&entry) {
                let is_new = taken.insert(entry.name.clone(), (file, mark)).is_none();
                let entry_use = if is_new { EntryUse::Work } else { EntryUse::Copy };
                self.uses.insert(index, entry_use(number, entry.name));
            }
        }
        self.students.push(student);
    }
}

fn platform_of(label: &EntryLabel, sorted: &SortedEntries<'_>) -> Platform {
    sorted.layout.platform().filter(|_| !label.is_added).unwrap_or(Platform::Plain)
}

fn student_of(own: &[OwnEntry<'_>], sorted: &SortedEntries<'_>) -> Student {
    let mut student = Student {
        platform: Some(platform_of(own[0].label, sorted)),
        identity_doubt: own.iter().find_map(|own| own.label.doubt.clone()),
        ..Student::default()
    };
    let first = own[0].label;
    if student.platform == Some(Platform::Moodle) && first.file.is_empty() {
        student.moodle_folder = Some(first.source.clone());
    }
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
    // Brightspace calls no upload an attempt, and students hand in their files one by one.
    let is_added_to = student.platform == Some(Platform::Brightspace);
    let names: BTreeSet<&str> = own.iter().map(|own| &own.entry.name[..]).collect();
    for OwnEntry { label, entry, .. } in earlier {
        if label.role == EntryRole::Work && entry.kind != EntryKind::Folder {
            let is_lacking = match cases.of_file(&entry.name) {
                Some(case) => !answered.contains(case),
                None => is_added_to && !names.contains(&entry.name[..]),
            };
            let why = if is_lacking {
                LeftOutBecause::EarlierAnswer
            } else {
                LeftOutBecause::EarlierAttempt
            };
            student.files.leave_out(&entry.name, why);
        }
    }
    if attempts.len() > 1 && attempts.iter().any(|attempt| order_of(attempt).is_none()) {
        student.identity_doubt.get_or_insert(IdentityDoubt::UnorderedAttempts(attempts));
    }
}

/// The name under which a file counts, or why it is left out. Later files have `taken` their names
/// already. A name that is taken is returned for a file that should be a copy.
fn free_name(
    name: &str,
    original: String,
    is_from_canvas: bool,
    taken: &TakenNames,
    cases: &Names<'_>,
) -> Result<String, LeftOutBecause> {
    let Some((later_name, later_mark)) = taken.get(&original) else { return Ok(original) };
    let is_written = layout::is_document_name(name) || is_answer_file(name);
    let is_replaced = later_name != name && (is_from_canvas || !is_written);
    // Two numbered files may be versions of one, or `page-1` and `page-2`.
    let may_be_a_part = is_written && name != original && cases.of_file(&original).is_none();
    if may_be_a_part && !taken.contains_key(name) {
        Ok(name.to_owned())
    } else if is_replaced && *later_mark == RepeatMark::Random {
        Err(LeftOutBecause::Resubmitted(original))
    } else if is_replaced {
        Err(LeftOutBecause::PerhapsResubmitted(original))
    } else if is_written {
        // In a folder of its own it still answers its case, so answers that differ are a question.
        let mut names = (1..).map(|number| format!("duplicate {number}/{original}"));
        Ok(names.find(|name| !taken.contains_key(name)).unwrap_or(original))
    } else {
        Ok(original)
    }
}
