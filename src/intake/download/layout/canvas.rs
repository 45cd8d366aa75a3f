//! Canvas's `{name}_[LATE_]{userId}_{fileId}_{file}`. A group's name and a student's file may have
//! numbers between underscores too, so a name may have several readings.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::label::{EntryLabel, EntryLabels};
use super::platform::Platform;
use super::tree::{PathNode, file_stem};
use super::words;
use crate::intake::download::person::Person;
use crate::intake::download::remark::IdentityDoubt;

/// A number with fewer digits is more likely a group's or a lab's than a user's id.
const USUAL_ID_DIGITS: usize = 3;

static AFTER_THE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let ids = r"_(?<late>(?i:late)_)?(?<id>[1-9]\d*)_";
    let file = r"(?:(?<attempt>[1-9]\d*)_(?<file>.+)|(?<typed>(?:text|link)\.html))";
    Regex::new(&format!("^{ids}{file}$")).expect("it is valid")
});

/// Labels the nodes that have no label yet. Canvas writes names in lower case, so any others are
/// read only if the teacher `insists` that this is Canvas.
pub fn add_labels<'a>(nodes: &[PathNode<'a>], insists: bool, labels: &mut EntryLabels<'a>) {
    let is_as_canvas_writes = |name: &str| !name.contains(|c: char| c.is_uppercase() || c == ' ');
    let mut all_readings = Vec::new();
    for node in nodes.iter().filter(|node| !labels.touches(node)) {
        let mut readings = readings(node.name);
        readings.retain(|reading| insists || is_as_canvas_writes(&reading.person.name));
        all_readings.push((node, readings));
    }
    let sure = all_readings.iter().filter_map(|(_, readings)| only(readings));
    let peers = SureReadings::of(sure.collect());
    for (node, readings) in &all_readings {
        let Some(best) = readings.iter().min_by_key(|reading| peers.unlikeliness(reading)) else {
            continue;
        };
        let is_as_likely =
            |other: &&EntryLabel| peers.unlikeliness(other) == peers.unlikeliness(best);
        let as_likely: Vec<&EntryLabel> = readings.iter().filter(is_as_likely).collect();
        let mut label = choose(&as_likely).clone();
        if as_likely.len() > 1 && !insists && !words::is_group_name(&label.person.name) {
            label.doubt = Some(IdentityDoubt::TwoReadings(node.name.to_owned()));
        }
        labels.add(node, label);
    }
}

fn only<T>(items: &[T]) -> Option<&T> {
    items.first().filter(|_| items.len() == 1)
}

/// Only a group's name has a number in it, so the shortest name is taken unless it is a group's.
fn choose<'a>(readings: &[&'a EntryLabel]) -> &'a EntryLabel {
    let is_group = words::is_group_name(&readings[0].person.name);
    readings[usize::from(is_group && readings.len() > 1)]
}

/// Every way to read the text, from the one with the shortest name.
fn readings(text: &str) -> Vec<EntryLabel> {
    let mut readings = Vec::new();
    for (at, _) in text.match_indices('_') {
        let Some(parts) = AFTER_THE_NAME.captures(&text[at..]) else { continue };
        let part = |name| parts.name(name).map(|part| part.as_str().to_owned());
        let name = if at == 0 { &parts["id"] } else { &text[..at] };
        let label = EntryLabel {
            source: text.to_owned(),
            person: Person { id: part("id"), ..Person::named(name) },
            late: part("late").is_some(),
            attempt: part("attempt").unwrap_or_default(),
            file: part("file").or_else(|| part("typed")).unwrap_or_default(),
            ..EntryLabel::default()
        };
        // The late mark shows where the name ends.
        if label.late {
            return vec![label];
        }
        readings.push(label);
    }
    readings
}

/// What the names with only one reading show about this download.
struct SureReadings<'a> {
    people: BTreeSet<&'a Person>,
    /// The usual numbers of digits in a user's id and in a file's.
    digits: Option<(usize, usize)>,
}

impl<'a> SureReadings<'a> {
    fn of(labels: Vec<&'a EntryLabel>) -> SureReadings<'a> {
        let with_files = labels.iter().filter(|label| !label.attempt.is_empty());
        let mut digits: Vec<_> = with_files.map(|label| digits_of(label)).collect();
        digits.sort_unstable();
        let people = labels.iter().map(|label| &label.person).collect();
        SureReadings { people, digits: digits.get(digits.len() / 2).copied() }
    }

    /// The reading with the least value is the likeliest.
    fn unlikeliness(&self, reading: &EntryLabel) -> impl Ord + use<> {
        let (id_digits, file_digits) = digits_of(reading);
        let is_typed = reading.attempt.is_empty();
        let difference = self.digits.map_or(0, |(usual_id, usual_file)| {
            id_digits.abs_diff(usual_id)
                + if is_typed { 0 } else { file_digits.abs_diff(usual_file) }
        });
        // Canvas has more files than users, so their ids are greater.
        let id = reading.person.id.as_deref().unwrap_or_default();
        let is_backwards = !is_typed && (file_digits, &reading.attempt[..]) < (id_digits, id);
        let shortness = USUAL_ID_DIGITS.saturating_sub(id_digits);
        (!self.people.contains(&reading.person), difference, is_backwards, shortness)
    }
}

fn digits_of(label: &EntryLabel) -> (usize, usize) {
    (label.person.id.as_ref().map_or(0, String::len), label.attempt.len())
}

/// Tells whether these can be Canvas's names at all, and adds a doubt wherever the files under one
/// id may be several students'. A teacher's `cs101_2026_1001_puzzle.py` fits the pattern too.
pub fn check_merges(labels: &mut EntryLabels<'_>) -> bool {
    let mut by_person: BTreeMap<&Person, BTreeMap<&str, &EntryLabel>> = BTreeMap::new();
    for label in labels.iter().filter(|label| label.person.id.is_some()) {
        by_person.entry(&label.person).or_default().insert(&label.source, label);
    }
    let names: BTreeSet<&str> = by_person.keys().map(|person| &person.name[..]).collect();
    let is_course_and_year =
        |person: &&Person| words::is_common_name(&person.name) && has_year_for_id(person);
    if !by_person.is_empty() && by_person.keys().all(is_course_and_year) {
        return false;
    }
    let mut doubts = BTreeMap::new();
    for (person, own) in &by_person {
        let files: BTreeSet<&str> = own.values().map(|label| &label.file[..]).collect();
        // Canvas numbers a second file of the same name.
        let has_twins = files.len() < own.len();
        let is_prefix = names.len() == 1 && own.len() > 1;
        let is_impossible = has_twins && (is_prefix || has_year_for_id(person));
        if is_impossible || is_prefix && words::is_common_name(&person.name) {
            return false;
        }
        if has_twins || may_be_several_students(person, &files, is_prefix) {
            let sources = own.keys().map(|source| source.to_string()).collect();
            doubts.insert((*person).clone(), IdentityDoubt::MayBeSeveral(sources));
        }
    }
    labels.edit(|label| label.doubt = doubts.get(&label.person).cloned().or(label.doubt.take()));
    true
}

fn has_year_for_id(person: &Person) -> bool {
    person.id.as_ref().is_some_and(|id| id.len() == 4 && id.starts_with("20"))
}

/// `is_prefix` says that every name in the download begins with this person's.
fn may_be_several_students(person: &Person, files: &BTreeSet<&str>, is_prefix: bool) -> bool {
    let original = |file: &&str| Platform::Canvas.original_name(file, |_| false).0;
    let originals: BTreeSet<String> = files.iter().map(original).collect();
    let stems: BTreeSet<&str> = originals.iter().map(|file| file_stem(file)).collect();
    let may_be_a_name = |stem: &&&str| stem.len() > 1 && !words::is_common_name(stem);
    let are_named_after_people = stems.iter().filter(may_be_a_name).count() >= 2;
    let id = person.id.as_deref().unwrap_or_default();

    if are_named_after_people {
        is_prefix || id.len() < USUAL_ID_DIGITS || words::is_common_name(&person.name)
    } else {
        is_prefix && has_year_for_id(person) && stems.len() > 1
    }
}
