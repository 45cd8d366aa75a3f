//! How each course platform names files: the table in `platforms.yaml`, and what no table can say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;

use super::pattern::{PathPattern, possible_logins};
use super::tree::{EntryRole, Label, Labels, Node, file_stem};
use super::words;
use crate::intake::download::archive;
use crate::intake::download::entry::Entry;
use crate::intake::download::student::{IdentityDoubt, Person, Platform};
use crate::intake::regex;

/// A number with fewer digits is more likely a group's or a lab's than a user's id in Canvas.
const USUAL_ID_DIGITS: usize = 3;

static AFTER_CANVAS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let ids = r"_(?<late>(?i:late)_)?(?<id>[1-9]\d*)_";
    let file = r"(?:(?<attempt>[1-9]\d*)_(?<file>.+)|(?<typed>(?:text|link)\.html))";
    regex(&format!("^{ids}{file}$"))
});

/// In the order in which they are tried.
pub static NAMINGS: LazyLock<Vec<Naming>> = LazyLock::new(|| {
    let table: Vec<Naming> =
        serde_yaml::from_str(include_str!("platforms.yaml")).expect("the built-in table is valid");
    table.into_iter().map(Naming::compiled).collect()
});

/// An entry of `platforms.yaml`, which explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Naming {
    pub platform: Platform,
    unmistakable: bool,
    marker: Option<String>,
    repeat: Option<String>,
    owners: Option<Vec<String>>,
    words: BTreeMap<String, String>,
    rules: Vec<Rule>,
    #[serde(skip)]
    patterns: Vec<(PathPattern, EntryRole)>,
    /// It splits a file's name into the `stem`, one mark of a repeated name, and the `ending`.
    #[serde(skip)]
    repeated_name: Option<Regex>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rule {
    path: String,
    role: EntryRole,
}

impl Naming {
    fn compiled(mut self) -> Naming {
        for owner in self.owners.take().unwrap_or(vec![String::new()]) {
            for Rule { path, role } in &self.rules {
                let mut path = path.replace("OWNER", &owner);
                for (name, words) in &self.words {
                    path = path.replace(name, &format!("(?:{})", words.trim().replace(' ', "|")));
                }
                self.patterns.push((PathPattern::of_rule(&path), *role));
            }
        }
        let in_a_name = |mark| format!(r"^(?<stem>[^/]+?){mark}(?<ending>(\.[A-Za-z0-9]+)*)$");
        Naming { repeated_name: self.repeat.as_ref().map(|mark| regex(&in_a_name(mark))), ..self }
    }

    /// Labels the nodes whose names fit. If the teacher has `chosen` this platform, no name is doubted.
    pub fn labels<'a>(&self, nodes: &[Node<'a>], chosen: bool) -> Labels<'a> {
        let mut labels = Labels::default();
        for &(ref pattern, role) in &self.patterns {
            pattern.labels(nodes).into_iter().for_each(|label| labels.add(Label { role, ..label }));
        }
        match self.platform {
            Platform::Canvas => add_canvas_labels(nodes, chosen, &mut labels),
            Platform::Ilias => labels = without_late_marks(labels),
            Platform::Sakai if !chosen => labels.doubt_merges(sakai_subfolder),
            Platform::Blackboard => take_off_the_title(&mut labels.all),
            _ => {}
        }
        labels.all.iter_mut().for_each(|label| label.platform = self.platform);
        labels
    }

    /// Whether a download with these `labels` is this platform's. It has `others` students whose
    /// names do not fit.
    pub fn explains(&self, labels: &mut Labels<'_>, others: usize, entries: &[Entry]) -> bool {
        let fitting = labels.owners().len();
        let is_most = if self.unmistakable {
            fitting >= others
        } else {
            fitting > others && !labels.ids_are_shared()
        };
        let is_found = |marker: Regex| entries.iter().any(|entry| marker.is_match(&entry.name));
        is_most
            && self.marker.as_deref().map(regex).is_none_or(is_found)
            && (self.platform != Platform::Canvas || check_canvas_merges(labels))
            && (self.platform != Platform::Ilias || are_ilias_users(&labels.all))
    }
}

/// How a platform has marked a file whose name was used before, from the earliest file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepeatMark {
    Absent,
    /// A student may have written this number too, as in `part-2.txt`.
    Number(u8),
    /// Canvas's UUID, which no student writes.
    Random,
}

/// Returns the name that a file had before the platform marked it as repeated, such as `Main.java`
/// for `Main-1.java`, and the last mark. No more is taken off a name that `is_meant` as it is.
pub fn original_name(
    platform: Platform,
    file: &str,
    is_meant: impl Fn(&str) -> bool,
) -> (String, RepeatMark) {
    let naming = NAMINGS.iter().find(|naming| naming.platform == platform);
    let (mut name, mut last_mark) = (file.to_owned(), RepeatMark::Absent);
    while let Some(parts) = naming.and_then(|naming| naming.repeated_name.as_ref()?.captures(&name))
        && !is_meant(&name)
    {
        if last_mark == RepeatMark::Absent {
            let number = parts.name("number").and_then(|number| number.as_str().parse().ok());
            last_mark = number.map_or(RepeatMark::Random, RepeatMark::Number);
        }
        name = format!("{}{}", &parts["stem"], &parts["ending"]);
    }
    (name, last_mark)
}

/// Blackboard puts the assignment's title before each login. Both may have underscores, so the
/// title is taken to be what all the names begin with.
fn take_off_the_title(labels: &mut [Label<'_>]) {
    let Some(first) = labels.first().map(|label| label.person.name.clone()) else { return };
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let is_shared = |title: &&str| labels.iter().all(|label| label.person.name.starts_with(title));
    let title_length = titles.find(is_shared).map_or(0, str::len);
    for Label { person, .. } in labels {
        person.logins = possible_logins(&person.name);
        person.name.drain(..title_length);
        // A shorter login than the rest of the name would be somebody else's.
        person.logins.retain(|login| title_length == 0 || login.len() >= person.name.len());
    }
}

/// Returns the name of a folder of work inside a student's folder. Sakai makes one such folder, so a
/// second is the teacher's feedback, in a language that the table lacks.
fn sakai_subfolder(Label { node, person, role, .. }: &Label<'_>) -> Vec<String> {
    let has_work =
        *role == EntryRole::Work && node.entries.iter().any(|(_, path)| !path.is_empty());
    Vec::from_iter((has_work && !node.name.starts_with(&person.name)).then(|| node.name.into()))
}

/// Tells ILIAS's `{last}_{first}_{login}_{userId}` from a teacher's `cs101_lab1_ann_1001` or
/// `lee_ann_lab1_1001`, in which a field is the course's or the lab's.
fn are_ilias_users(labels: &[Label<'_>]) -> bool {
    let people = BTreeSet::from_iter(labels.iter().map(|label| &label.person));
    let ids = BTreeSet::from_iter(people.iter().map(|person| &person.id));
    let logins = BTreeSet::from_iter(people.iter().map(|person| person.logins.first()));
    let last_names = BTreeSet::from_iter(people.iter().flat_map(|it| it.name.split('_').next()));
    let begins_with_a_course = last_names.len() == 1 && last_names.into_iter().all(is_a_course);
    ids.len() == people.len() && logins.len() == people.len() && !begins_with_a_course
}

/// Such as `Lab` or `CS101`.
fn is_a_course(name: &str) -> bool {
    words::is_common_name(name) || name.contains(|c: char| c.is_ascii_digit())
}

/// Takes ILIAS's `Late Submission - ` off each file's name, and labels the file as late instead.
///
/// A phrase in an unknown language is known by recurring. Students put a course's title before a
/// report's name too, but not before a source file's. Another alphabet leaves only underscores.
fn without_late_marks(labels: Labels<'_>) -> Labels<'_> {
    let mut by_phrase: BTreeMap<&str, Vec<Label<'_>>> = BTreeMap::new();
    for label in &labels.all {
        for node in label.node.children() {
            if let Some((phrase, file)) = node.name.split_once(" - ") {
                let (person, group) = (label.person.clone(), label.group.clone());
                let late =
                    Label { group, file: file.into(), late: true, ..Label::new(&node, person) };
                by_phrase.entry(phrase).or_default().push(late);
            }
        }
    }
    by_phrase.retain(|phrase, labels| {
        let files = Vec::from_iter(labels.iter().filter(|label| !label.node.is_folder));
        let is_source =
            |it: &&Label<'_>| !words::is_document(&it.file) && archive::stem(&it.file).is_none();
        let recurs = files.iter().any(|file| file.person != files[0].person);
        let has_letters = phrase.contains(|c: char| c.is_ascii_alphabetic());
        words::says_late(phrase) && !files.is_empty()
            || recurs && !is_a_course(phrase) && (!has_letters || files.iter().any(is_source))
    });
    let mut relabelled = Labels::default();
    by_phrase.into_values().flatten().chain(labels.all).for_each(|label| relabelled.add(label));
    relabelled
}

/// Labels Canvas's `{name}_[LATE_]{userId}_{fileId}_{file}`. A group's name and a student's file may
/// have numbers between underscores too, so a name may have several readings. The one is taken whose
/// ids are most like those of the names that have only one.
fn add_canvas_labels<'a>(nodes: &[Node<'a>], chosen: bool, labels: &mut Labels<'a>) {
    let unlabelled = nodes.iter().filter(|node| !labels.touches(node));
    let all_readings = Vec::from_iter(unlabelled.map(|node| canvas_readings(node, chosen)));
    let id_of = |label: &Label<'_>| label.person.id.clone().unwrap_or_default();
    let sure = all_readings.iter().filter(|readings| readings.len() == 1).flatten();
    let mut digits = Vec::from_iter(sure.map(|label| (id_of(label).len(), label.attempt.len())));
    // A typed answer has no file's id.
    digits.retain(|&(_, file_digits)| file_digits > 0);
    digits.sort_unstable();
    let unlikeliness = |reading: &Label<'_>| {
        let (user, file) = (id_of(reading), &reading.attempt);
        let difference = digits.get(digits.len() / 2).map_or(0, |&(user_digits, file_digits)| {
            let of_file = if file.is_empty() { 0 } else { file.len().abs_diff(file_digits) };
            user.len().abs_diff(user_digits) + of_file
        });
        // Canvas has more files than users, so their ids are greater.
        let is_backwards = !file.is_empty() && (file.len(), file) < (user.len(), &user);
        (difference, is_backwards, USUAL_ID_DIGITS.saturating_sub(user.len()))
    };
    for mut readings in all_readings.into_iter().filter(|readings| !readings.is_empty()) {
        let least = readings.iter().map(unlikeliness).min();
        readings.retain(|reading| Some(unlikeliness(reading)) == least);
        // Only a group's name has a number in it, so the shortest name is taken unless it is a group's.
        let is_tie = readings.len() > 1;
        let is_group = words::is_group_name(&readings[0].person.name);
        let mut label = readings.swap_remove(usize::from(is_tie && is_group));
        if is_tie && !is_group && !chosen {
            label.doubt = Some(IdentityDoubt::TwoReadings(label.node.name.to_owned()));
        }
        labels.add(label);
    }
}

/// Returns every way to read the node's name, from the one with the shortest student's name. Canvas
/// writes names in lower case, so any others count only if the teacher has `chosen` Canvas.
fn canvas_readings<'a>(node: &Node<'a>, chosen: bool) -> Vec<Label<'a>> {
    let mut readings = Vec::new();
    for (at, _) in node.name.match_indices('_') {
        let Some(parts) = AFTER_CANVAS_NAME.captures(&node.name[at..]) else { continue };
        let part = |name| parts.name(name).map(|part| part.as_str().to_owned());
        let name = if at == 0 { &parts["id"] } else { &node.name[..at] };
        readings.push(Label {
            late: part("late").is_some(),
            attempt: part("attempt").unwrap_or_default(),
            file: part("file").or_else(|| part("typed")).unwrap_or_default(),
            ..Label::new(node, Person { id: part("id"), ..Person::named(name) })
        });
    }
    // The late mark shows where the name ends.
    if let Some(late) = readings.iter().position(|reading| reading.late) {
        readings = vec![readings.swap_remove(late)];
    }
    readings
        .retain(|it| chosen || !it.person.name.contains(|c: char| c.is_uppercase() || c == ' '));
    readings
}

/// Returns whether these can be Canvas's names at all, and adds a doubt wherever the files under one
/// id may be several students'. A teacher's `cs101_2026_1001_puzzle.py` fits the pattern too.
fn check_canvas_merges(labels: &mut Labels<'_>) -> bool {
    let mut files_of: BTreeMap<Person, Vec<&str>> = BTreeMap::new();
    for label in labels.all.iter().filter(|label| label.person.id.is_some()) {
        files_of.entry(label.person.clone()).or_default().push(&label.file);
    }
    let is_only_name = BTreeSet::from_iter(files_of.keys().map(|person| &person.name)).len() == 1;
    let (mut doubted, mut are_courses) = (BTreeSet::new(), !files_of.is_empty());
    for (person, files) in &files_of {
        let id = person.id.as_deref().unwrap_or_default();
        let is_year = id.len() == 4 && id.starts_with("20");
        let is_course = words::is_common_name(&person.name);
        let is_prefix = is_only_name && files.len() > 1;
        // Canvas numbers a second file of the same name.
        let has_twins = BTreeSet::from_iter(files).len() < files.len();
        if has_twins && (is_prefix || is_year) || is_course && is_prefix {
            return false;
        }
        are_courses &= is_course && is_year;
        let original = |file: &&str| original_name(Platform::Canvas, file, |_| false).0;
        let stems = BTreeSet::from_iter(files.iter().map(|it| file_stem(&original(it)).to_owned()));
        let names = stems.iter().filter(|stem| stem.len() > 1 && !words::is_common_name(stem));
        let is_unusual = is_prefix || is_course || id.len() < USUAL_ID_DIGITS;
        if has_twins || is_unusual && names.count() > 1 || is_prefix && is_year && stems.len() > 1 {
            doubted.insert(person.clone());
        }
    }
    labels.doubt_merges(|it| Vec::from_iter(doubted.get(&it.person).map(|_| it.node.name.into())));
    !are_courses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_of_repeated_names_are_taken_off() {
        for (platform, file, original) in [
            (Platform::Canvas, "Main-1.java", "Main.java"),
            (Platform::Canvas, "x.tar-1.gz", "x.tar.gz"),
            (Platform::Canvas, "x-2.tar.gz", "x.tar.gz"),
            (Platform::Canvas, "a-1-7.c", "a.c"),
            (Platform::Canvas, "Makefile-3", "Makefile"),
            (Platform::Canvas, "a-2-0a1b2c3d-0000-4000-8000-00112233aabb.c", "a.c"),
            (Platform::Canvas, "puzzle-8.py", "puzzle-8.py"),
            (Platform::Canvas, "lab-2026.py", "lab-2026.py"),
            (Platform::Canvas, "case-1-2.txt", "case-1.txt"),
            (Platform::Canvas, "unpacked/part-1.py", "unpacked/part-1.py"),
            (Platform::Ilias, "a.tar (12).gz", "a.tar.gz"),
            (Platform::Sakai, "a+1.py", "a.py"),
            (Platform::Moodle, "a-1.py", "a-1.py"),
        ] {
            assert_eq!(original_name(platform, file, |name| name == "case-1.txt").0, original);
        }
    }
}
