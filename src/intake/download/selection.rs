//! Gathers labelled entries into submissions, and decides which of each student's files count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use regex_lite::Regex;
use tile_runner::digest;

use super::entry::{Entry, EntryKind, NotRead};
use super::files::{FileRemark, LeftOutBecause};
use super::layout::{self, EntryRole, Label, RepeatMark, SortedEntries};
use super::student::{IdentityDoubt, Person, Platform, Student};
use crate::intake::regex;
use crate::lab::case_names::{Names, is_answer_file};

/// A platform's file about the submissions is not read if it is larger.
pub const MAX_METADATA_BYTES: u64 = 256 << 20;

/// How each month's name begins in English, French, Spanish, Portuguese, Dutch and German.
const MONTHS: &str = "jan ene, feb fév fev, mar mrt maa mär, apr avr abr, may mai mei, jun juin, \
                      jul juil, aug aoû ago, sep set, oct okt out, nov, dec déc dic dez";

static DATE_PART: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+|[^\d\s,._:/-]+"));

/// The students, and the entries that count, before those are unpacked.
#[derive(Default)]
pub struct Selection {
    students: Vec<Student>,
    /// The entries to unpack, each named as within its submission.
    pub wanted: Vec<Entry>,
    /// For each wanted entry, the index of its student and what it is.
    owners: Vec<(usize, EntryRole)>,
}

/// An entry of one submission.
struct Upload<'a> {
    label: &'a Label<'a>,
    /// It is named as within the submission.
    entry: Entry,
    /// The name that the student gave the file.
    original: String,
    /// What the platform added to that name.
    mark: RepeatMark,
}

/// The names within a submission, each with its file's name in the download and that name's mark.
type TakenNames = BTreeMap<String, (String, RepeatMark)>;

impl Selection {
    pub fn of(sorted: &SortedEntries<'_>, cases: &Names<'_>) -> Selection {
        let mut by_owner: BTreeMap<_, Vec<Upload<'_>>> = BTreeMap::new();
        let answers_a_case = |name: &str| cases.of_file(name).is_some();
        for label in &sorted.labels.all {
            for &(entry, below) in &label.node.entries {
                let name = [&label.file[..], below].join("/").trim_matches('/').to_owned();
                let (original, mark) = layout::original_name(label.platform, &name, answers_a_case);
                let entry = Entry { name, ..entry.clone() };
                let upload = Upload { label, entry, original, mark };
                by_owner.entry(label.owner()).or_default().push(upload);
            }
        }
        let mut selection = Selection::default();
        for mut uploads in by_owner.into_values() {
            uploads.sort_by_cached_key(|&Upload { label, ref entry, mark, .. }| {
                (Reverse((order_of(&label.attempt), &label.attempt, label.late, mark)), entry.index)
            });
            let mut student = student_of(&uploads);
            if matches!(student.platform, Some(Platform::Blackboard | Platform::Brightspace)) {
                keep_latest_attempt(&mut uploads, &mut student, cases);
            }
            selection.enrol(student, uploads, cases);
        }
        selection
    }

    /// Adds a student, whose `uploads` are in order from the latest.
    fn enrol(&mut self, mut student: Student, uploads: Vec<Upload<'_>>, cases: &Names<'_>) {
        let (mut taken, mut wanted) = (TakenNames::new(), Vec::new());
        student.late = uploads.iter().any(|upload| upload.label.late);
        for upload in uploads.into_iter().filter(|upload| upload.entry.kind != EntryKind::Folder) {
            let name = free_name(&upload, &taken, cases);
            let Upload { label: &Label { role, .. }, mut entry, mark, .. } = upload;
            match (role, name) {
                (EntryRole::Receipt | EntryRole::Timestamp, _)
                    if entry.size <= MAX_METADATA_BYTES =>
                {
                    wanted.push((entry, role));
                }
                (EntryRole::Receipt | EntryRole::Timestamp | EntryRole::Ignored, _) => {}
                (EntryRole::Work, Err(why)) => student.files.leave_out(&entry.name, why),
                (EntryRole::Work, Ok(name)) => {
                    let file = std::mem::replace(&mut entry.name, name.clone());
                    if file != name {
                        student.files.remark(FileRemark::Renamed { file: file.clone(), to: name });
                    }
                    if student.files.admit(&entry) {
                        taken.insert(entry.name.clone(), (file, mark));
                        wanted.push((entry, role));
                    }
                }
            }
        }
        // What a receipt adds depends on the student's other files.
        wanted.sort_by_key(|&(_, role)| role == EntryRole::Receipt);
        for (entry, role) in wanted {
            if role != EntryRole::Work || student.files.refusal.is_none() {
                self.wanted.push(entry);
                self.owners.push((self.students.len(), role));
            }
        }
        self.students.push(student);
    }

    /// Returns the students with their files, once the `wanted` entries are unpacked.
    pub fn into_students(mut self, scratch: &Path) -> io::Result<Vec<Student>> {
        for (Entry { name, content, .. }, (index, role)) in self.wanted.into_iter().zip(self.owners)
        {
            let student = &mut self.students[index];
            let read = |path| fs::read(path).map_err(|why| NotRead::CannotOpen(why.kind()));
            if role == EntryRole::Timestamp {
                student.read_timestamp(&content.and_then(read).unwrap_or_default());
            } else if role == EntryRole::Receipt {
                match content.and_then(read) {
                    Ok(receipt) => student.read_receipt(&receipt, scratch)?,
                    Err(cause) => student.files.add("the receipt".into(), Err(cause)),
                }
            } else if let Some(first) = student.files.paths.get(&name) {
                let second = content.ok().and_then(|path| digest::of_file(&path).ok());
                if second != Some(digest::of_file(first)?) {
                    student.files.leave_out(&name, LeftOutBecause::NameTaken);
                }
            } else {
                student.files.add(name, content);
            }
        }
        Ok(self.students)
    }
}

fn student_of(uploads: &[Upload<'_>]) -> Student {
    let latest = uploads[0].label;
    let is_moodle_folder = latest.platform == Platform::Moodle && latest.file.is_empty();
    let mut student = Student {
        platform: Some(latest.platform),
        moodle_folder: is_moodle_folder.then(|| latest.node.name.to_owned()),
        identity_doubt: uploads.iter().find_map(|upload| upload.label.doubt.clone()),
        ..Student::default()
    };
    if let Some(group) = &latest.group {
        let people = BTreeSet::from_iter(uploads.iter().map(|upload| &upload.label.person));
        student.members.extend(people.into_iter().filter(|it| !it.name.is_empty()).cloned());
        student.identify_as(Person::named(group));
    } else {
        student.identify_as(latest.person.clone());
    }
    student
}

/// Removes the earlier attempts from the `uploads`, which are in order from the latest.
fn keep_latest_attempt(uploads: &mut Vec<Upload<'_>>, student: &mut Student, cases: &Names<'_>) {
    let mut attempts = Vec::from_iter(uploads.iter().map(|upload| upload.label.attempt.clone()));
    attempts.dedup();
    student.time = Some(time_of(&attempts[0]));
    let earlier = uploads.split_off(uploads.partition_point(|it| it.label.attempt == attempts[0]));
    let names = BTreeSet::from_iter(uploads.iter().map(|upload| &upload.entry.name));
    let answered = BTreeSet::from_iter(names.iter().filter_map(|name| cases.of_file(name)));
    for Upload { label, entry, .. } in earlier {
        let is_lacking = match cases.of_file(&entry.name) {
            Some(case) => !answered.contains(case),
            // Brightspace calls no upload an attempt, and students hand in their files one by one.
            None => student.platform == Some(Platform::Brightspace) && !names.contains(&entry.name),
        };
        let why =
            if is_lacking { LeftOutBecause::EarlierAnswer } else { LeftOutBecause::EarlierAttempt };
        if label.role == EntryRole::Work && entry.kind != EntryKind::Folder {
            student.files.leave_out(&entry.name, why);
        }
    }
    if attempts.len() > 1 && attempts.iter().any(|attempt| order_of(attempt).is_none()) {
        student.identity_doubt.get_or_insert(IdentityDoubt::UnorderedAttempts(attempts.join("; ")));
    }
}

/// Returns the name under which a file counts, or why it is left out. Later files have `taken` their
/// names already. A name that is taken is returned for a file that should be a copy.
fn free_name(
    Upload { label, entry: Entry { name, .. }, original, .. }: &Upload<'_>,
    taken: &TakenNames,
    cases: &Names<'_>,
) -> Result<String, LeftOutBecause> {
    let Some((later_name, later_mark)) = taken.get(original) else { return Ok(original.clone()) };
    let is_written = layout::is_document(name) || is_answer_file(name);
    // Two numbered files may be versions of one, or `page-1` and `page-2`.
    let may_be_a_part = is_written && name != original && cases.of_file(original).is_none();
    if may_be_a_part && !taken.contains_key(name) {
        Ok(name.clone())
    } else if later_name != name && (label.platform == Platform::Canvas || !is_written) {
        let is_sure = *later_mark == RepeatMark::Random;
        Err(LeftOutBecause::Resubmitted { name: original.clone(), is_sure })
    } else if is_written {
        // In another folder it still answers its case, so answers that differ are a question.
        let mut names = (1..).map(|number| format!("duplicate {number}/{original}"));
        Ok(names.find(|name| !taken.contains_key(name)).unwrap_or_default())
    } else {
        Ok(original.clone())
    }
}

/// Returns an attempt's time with the year first, or as it is written if it has no date and time.
fn time_of(attempt: &str) -> String {
    match order_of(attempt).as_deref() {
        Some([year, month, day, hour, minute, seconds @ ..]) => {
            let seconds = seconds.first().map_or(String::new(), |second| format!(":{second:02}"));
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}{seconds}")
        }
        _ => attempt.to_owned(),
    }
}

/// Returns numbers that compare as the attempts do, or nothing if the text does not show their order.
fn order_of(attempt: &str) -> Option<Vec<u64>> {
    // The dots of `p.m.` would split it.
    let text = attempt.to_lowercase().replace(".m", "m").replace(". m", "m");
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for token in DATE_PART.find_iter(&text).map(|token| token.as_str()) {
        match token.parse::<u64>() {
            Ok(number) => numbers.push(number),
            Err(_) => words.push(token),
        }
    }
    let begins_a_word = |start: &str| words.iter().any(|word| word.starts_with(start));
    let is_named = |month: &str| month.split_whitespace().any(begins_a_word);
    let month = MONTHS.split(',').position(is_named).map(|index| index as u64 + 1);
    let (date, time) = match (month, &numbers[..]) {
        (None, [] | [_]) => return Some(numbers),
        (None, &[year @ 1900..=9999, month, day, ref time @ ..]) => ([year, month, day], time),
        (Some(month), &[day @ ..=31, year, ref time @ ..] | &[year, day, ref time @ ..]) => {
            ([year, month, day], time)
        }
        _ => return None,
    };
    // Brightspace drops the colon: `900 AM`.
    let (hour, rest) = match *time {
        [] => (0, Vec::new()),
        [joined] => (joined / 100, vec![joined % 100]),
        [hour, ref rest @ ..] => (hour, rest.to_vec()),
    };
    let has_any =
        |marks: [&str; 2]| words.iter().any(|word| marks.iter().any(|mark| word.ends_with(mark)));
    let hour = if has_any(["pm", "下午"]) {
        hour % 12 + 12
    } else if has_any(["am", "上午"]) {
        hour % 12
    } else {
        hour
    };
    Some([&date[..], &[hour], &rest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_ordered_by_time_and_not_by_spelling() {
        let in_order = [
            "Dec 31, 2025 1159 PM",
            "Feb 9, 2026 1205 AM",
            "Feb 9, 2026 900 AM",
            "9 févr. 2026 10 00",
            "Feb 9, 2026 1201 PM",
            "February 9, 2026 1_05 p.m.",
            "2026-02-09-13-06-00",
            "10 February 2026 0800",
            "Apr 1, 2026 100 AM",
        ];
        let orders = in_order.map(|date| order_of(date).unwrap());
        assert!(orders.is_sorted_by(|earlier, later| earlier < later), "{orders:?}");
        assert!(order_of("999") < order_of("1000"));
        assert_eq!(order_of("01-02-2026 900"), None);
    }
}
