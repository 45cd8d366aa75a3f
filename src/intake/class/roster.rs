//! Decides, from names alone, whose each entry of a download is.

use std::collections::{BTreeMap, BTreeSet};

use super::archive::{self, Entry, Kind};
use super::files::is_clutter;
use super::naming::{self, Label, Platform};
use super::{Files, Student};
use crate::intake::is_answer_file;
use crate::intake::names::Names;
use crate::suite::natural_order;

/// The students in the order of their names, and what becomes of each entry.
pub struct Roster {
    pub students: Vec<Student>,
    /// The student's index, and the entry as it is named within their submission.
    pub claims: Vec<Option<(usize, Entry)>>,
}

/// An entry, and the label of the file or folder at the top that it is or lies in.
struct Labelled<'a> {
    index: usize,
    label: Label,
    below: &'a str,
}

pub fn roster(entries: &[Entry], cases: &Names<'_>) -> Roster {
    // What climbs out of the archive belongs to nobody.
    let kept = entries.iter().enumerate().filter(|(_, entry)| {
        !entry.name.is_empty() && !is_clutter(&entry.name) && !entry.name.starts_with("..")
    });
    let kept: Vec<(usize, &Entry)> = kept.collect();
    let wrapper = wrapper(&kept, cases);
    let mut labels: BTreeMap<(&str, bool), Label> = BTreeMap::new();
    let mut labelled: Vec<Labelled<'_>> = Vec::new();
    for (index, entry) in kept {
        let Some(name) = entry.name.strip_prefix(&wrapper) else { continue };
        let (top, below) = name.split_once('/').unwrap_or((name, ""));
        let is_folder = !below.is_empty() || entry.kind == Kind::Folder;
        let label = labels.entry((top, is_folder)).or_insert_with(|| Label::of(top, is_folder));
        labelled.push(Labelled { index, label: label.clone(), below });
    }
    naming::shorten_blackboard_names(
        &mut labelled.iter_mut().map(|it| &mut it.label).collect::<Vec<_>>(),
    );
    labelled.sort_by(|Labelled { label: a, .. }, Labelled { label: b, .. }| {
        natural_order(&a.name.to_lowercase(), &b.name.to_lowercase())
            .then_with(|| (&a.name, &a.id, &b.version).cmp(&(&b.name, &b.id, &a.version)))
    });

    let mut roster = Roster { students: Vec::new(), claims: vec![None; entries.len()] };
    for own in
        labelled.chunk_by(|a, b| (&a.label.name, &a.label.id) == (&b.label.name, &b.label.id))
    {
        roster.enrol(own, entries, cases);
    }
    roster
}

impl Roster {
    /// `own` are one student's entries, from the latest.
    fn enrol(&mut self, own: &[Labelled<'_>], entries: &[Entry], cases: &Names<'_>) {
        let latest = &own[0].label;
        let (mut files, mut taken) = (Files::default(), BTreeSet::new());
        for Labelled { index, label, below } in own {
            let mut name = [label.file.as_str(), below].join("/").trim_matches('/').to_owned();
            if label.platform == Platform::Blackboard && label.version != latest.version {
                if !name.is_empty() {
                    files.remark(format!("{name} was left out: it is of an earlier attempt"));
                }
                continue;
            } else if label.platform == Platform::Canvas {
                let Some(latest) = undo_resubmission(name, &mut taken, &mut files, cases) else {
                    continue;
                };
                name = latest;
            }
            let entry = Entry { name, ..entries[*index].clone() };
            self.claims[*index] = files.admit(&entry).then_some((self.students.len(), entry));
        }
        let late = own.iter().any(|entry| entry.label.late);
        self.students.push(Student {
            name: latest.name.clone(),
            id: latest.id.clone(),
            late,
            files,
        });
    }
}

/// The name under which a Canvas file counts, unless a later one has `taken` its place.
fn undo_resubmission(
    name: String,
    taken: &mut BTreeSet<String>,
    files: &mut Files,
    cases: &Names<'_>,
) -> Option<String> {
    let original =
        cases.of_file(&name).map_or_else(|| naming::original_name(&name), |_| name.clone());
    if taken.insert(original.clone()) {
        if original != name {
            files.remark(format!("{name} was taken as {original}"));
        }
        return Some(original);
    }
    // Two numbered files may be versions of one, or `part-1` and `part-2`.
    if original != name && is_answer_file(&name) {
        return Some(name);
    }
    let remark = format!("{name} was left out: a later {original} replaces it");
    files.doubts.extend((original != name).then(|| remark.clone()));
    files.remark(remark);
    None
}

/// The folders, with their slashes, that only wrap the whole class.
fn wrapper(entries: &[(usize, &Entry)], cases: &Names<'_>) -> String {
    let mut prefix = String::new();
    loop {
        let inside =
            || entries.iter().filter_map(|(_, it)| Some((it.name.strip_prefix(&prefix)?, it.kind)));
        let tops: BTreeSet<(&str, bool)> = inside()
            .map(|(name, kind)| {
                name.split_once('/').map_or((name, kind == Kind::Folder), |it| (it.0, true))
            })
            .collect();
        let has_labels = tops
            .iter()
            .any(|&(top, is_folder)| Label::of(top, is_folder).platform != Platform::Plain);
        match Vec::from_iter(tops)[..] {
            _ if has_labels => return prefix,
            [(only, true)] if prefix.matches('/').count() < 4 => {
                prefix = format!("{prefix}{only}/")
            }
            [] | [_] => return String::new(),
            ref tops => {
                let answers_a_case = inside().any(|(name, _)| cases.of_file(name).is_some());
                let is_one_students = answers_a_case || looks_like_a_project(tops);
                return if is_one_students { String::new() } else { prefix };
            }
        }
    }
}

/// Whether these files and folders are the parts of one program, rather than one for each student.
fn looks_like_a_project(tops: &[(&str, bool)]) -> bool {
    let is_part = |&(name, _): &(&str, bool)| {
        let name = name.to_ascii_lowercase();
        let is_main = name.starts_with("main.") && archive::stem(&name).is_none();
        is_main
            || name.ends_with(".h")
            || ["src", "cargo.toml", "makefile"].contains(&name.as_str())
    };
    tops.iter().any(is_part)
}
