//! Recognises how a download is laid out, from all its names together, and labels each entry with
//! whose it is.
//!
//! Where no platform's names fit, each child of the download is a student. A lone folder is opened
//! if it wraps the class, and if its name and its contents leave that in doubt, a person is asked.

mod pattern;
mod platforms;
#[cfg(test)]
mod tests;
mod tree;
mod words;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use pattern::LayoutPattern;
use platforms::NAMINGS;
pub use platforms::{RepeatMark, original_name};
use regex_lite::Regex;
pub use tree::{EntryRole, Label};
use tree::{Labels, Level, Node};
use words::{is_class_name, is_common_name, is_part_of_a_project, may_be_a_student};
pub use words::{is_document, is_group_name};

use super::entry::Entry;
use super::student::{IdentityDoubt, Person, Platform};
use crate::intake::regex;
use crate::lab::case_names::Names;

/// One student's folder has fewer names than this that may be people's.
const CROWD: usize = 5;

/// Chaoxing's `{student number}-{name}`, and the `(1)` of a second download.
static NUMBERED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^([A-Za-z]{0,3}\d{4,})-(\D.*?)(?: ?\(\d\))?$"));

/// Such as `s07` or `20260001`, but not a year.
static STUDENT_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^([A-Za-z]\d+|[A-Za-z]{0,3}\d{5,})$"));

/// How the files of a download are named. It is stored as the text that `--layout` takes.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum DownloadLayout {
    Platform(Platform),
    Pattern(LayoutPattern),
}

/// A download's layout, and what follows from it.
pub struct SortedEntries<'a> {
    pub layout: DownloadLayout,
    pub labels: Labels<'a>,
    pub strays: Vec<StrayFile>,
}

/// A file or folder that is nobody's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrayFile {
    pub name: String,
    /// Whether it could be a student's work, and is not plainly the teacher's or the platform's.
    pub may_be_work: bool,
}

impl DownloadLayout {
    pub fn platform(&self) -> Option<Platform> {
        if let DownloadLayout::Platform(platform) = self { Some(*platform) } else { None }
    }
}

impl FromStr for DownloadLayout {
    type Err = String;

    fn from_str(text: &str) -> Result<DownloadLayout, String> {
        if text.contains('{') {
            return LayoutPattern::parse(text).map(DownloadLayout::Pattern);
        }
        let platform = serde_json::from_value(text.trim().to_lowercase().into());
        Ok(DownloadLayout::Platform(platform.or(Err(
            "give a pattern such as '{id}-{name}/**', or one of plain, canvas, moodle, blackboard, \
             brightspace, ilias, sakai, gradescope, chaoxing",
        ))?))
    }
}

impl TryFrom<String> for DownloadLayout {
    type Error = String;

    fn try_from(text: String) -> Result<DownloadLayout, String> {
        text.parse()
    }
}

impl From<DownloadLayout> for String {
    fn from(layout: DownloadLayout) -> String {
        layout.to_string()
    }
}

impl fmt::Display for DownloadLayout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DownloadLayout::Platform(platform) => platform.fmt(out),
            DownloadLayout::Pattern(pattern) => out.write_str(&pattern.text),
        }
    }
}

impl SortedEntries<'_> {
    /// Whether these entries of an archive are a class, and not one student's files.
    pub fn is_a_class(&self, archive_stem: &str) -> bool {
        let owners = self.labels.owners();
        let people = owners.iter().filter(|(name, _)| !is_common_name(name)).count();
        self.layout.platform() != Some(Platform::Plain)
            || is_class_name(archive_stem) && 2 * people > owners.len()
    }
}

/// Returns nothing if no name fits the layout that the teacher has `chosen`.
pub fn sort_entries<'a>(
    entries: &'a [Entry],
    chosen: Option<&DownloadLayout>,
    cases: &Names<'_>,
) -> Option<SortedEntries<'a>> {
    let Some(chosen) = chosen else { return Some(recognise(entries, cases)) };
    let levels = tree::levels(entries);
    if let DownloadLayout::Pattern(pattern) = chosen {
        by_pattern(pattern, &levels, cases)
    } else if let Some(naming) = NAMINGS.iter().find(|it| Some(it.platform) == chosen.platform()) {
        let labelled = levels.iter().map(|level| (level, naming.labels(&level.children, true)));
        let (level, labels) = labelled.rev().max_by_key(|(_, labels)| labels.owners().len())?;
        (!labels.all.is_empty()).then(|| with_the_rest(naming.platform, level, labels))
    } else {
        let mut sorted = as_plain(&levels, cases);
        sorted.labels.all.iter_mut().for_each(|label| label.doubt = None);
        Some(sorted)
    }
}

/// Sorts the entries by the first platform whose names most of the students have, or else as plain.
pub fn recognise<'a>(entries: &'a [Entry], cases: &Names<'_>) -> SortedEntries<'a> {
    let levels = tree::levels(entries);
    for level in &levels {
        for naming in NAMINGS.iter() {
            let mut labels = naming.labels(&level.children, false);
            if !labels.all.is_empty() {
                let others = unlabelled(level, &labels).0.len();
                if naming.explains(&mut labels, others, entries) {
                    return with_the_rest(naming.platform, level, labels);
                }
            }
        }
    }
    as_plain(&levels, cases)
}

fn as_plain<'a>(levels: &[Level<'a>], cases: &Names<'_>) -> SortedEntries<'a> {
    let (depth, doubt) = class_depth(levels, cases);
    let mut sorted = with_the_rest(Platform::Plain, &levels[depth], Labels::default());
    let owners = sorted.labels.owners();
    let numbered = owners.iter().filter(|(_, id)| id.is_some()).count();
    let platform = if 2 * numbered > owners.len() { Platform::Chaoxing } else { Platform::Plain };
    for label in &mut sorted.labels.all {
        label.platform = platform;
        label.doubt = doubt.clone().or(label.doubt.take());
    }
    SortedEntries { layout: DownloadLayout::Platform(platform), ..sorted }
}

/// Returns the depth of the level whose children are the students, with a doubt if that level's
/// folder may instead be one student's.
fn class_depth(levels: &[Level<'_>], cases: &Names<'_>) -> (usize, Option<IdentityDoubt>) {
    for (depth, Level { folder, children, outside }) in levels.iter().enumerate().skip(1) {
        let (inside, beside) = (count_people(children), count_people(outside));
        let are_documents = outside.iter().all(|it| is_document(it.name) || !may_be_a_student(it));
        match contents(&levels[depth..], cases) {
            FolderContents::Class if is_class_name(folder.name) || beside < inside.max(1) => {}
            FolderContents::Unsure if beside < inside && are_documents => {
                return (depth, Some(IdentityDoubt::MayBeOne(folder.name.to_owned())));
            }
            _ => return (depth - 1, None),
        }
    }
    (levels.len() - 1, None)
}

#[derive(PartialEq)]
enum FolderContents {
    OneStudent,
    Class,
    Unsure,
}

/// Returns what the first level's folder holds. The other levels are the lone folders inside it.
fn contents(levels: &[Level<'_>], cases: &Names<'_>) -> FolderContents {
    let Level { folder, children, .. } = &levels[0];
    let children = children.iter().filter(|child| !words::is_paperwork(child));
    let (people, parts): (Vec<_>, Vec<_>) = children.partition(|it| may_be_a_student(it));
    let submissions = people.iter().filter(|node| looks_like_a_submission(node)).count();
    let is_project = submissions < CROWD && parts.iter().any(|it| is_part_of_a_project(it));
    let has_answers = folder.entries.iter().any(|(_, path)| cases.of_file(path).is_some());
    let is_numbered = NUMBERED.captures(folder.name).is_some_and(|it| !is_common_name(&it[2]));
    let has_class_name = is_class_name(folder.name);

    if is_project || has_answers || is_numbered && !has_class_name {
        FolderContents::OneStudent
    } else if people.len() <= parts.len() || people.len() == 1 && !has_class_name {
        // The class is not here, but it may be one folder further in.
        let wraps_a_class = levels.get(1).is_some_and(|inner| {
            (has_class_name || count_people(&inner.children) > 1)
                && contents(&levels[1..], cases) == FolderContents::Class
        });
        if wraps_a_class { FolderContents::Class } else { FolderContents::OneStudent }
    } else if has_class_name || submissions >= 2 || people.len() >= CROWD {
        FolderContents::Class
    } else if STUDENT_NUMBER.is_match(folder.name) {
        FolderContents::OneStudent
    } else {
        FolderContents::Unsure
    }
}

/// Returns how many of the files and folders may be named after students.
fn count_people(nodes: &[Node<'_>]) -> usize {
    nodes.iter().filter(|node| may_be_a_student(node)).count()
}

/// Such as `ann/`, `ann.zip` or `s07.py`. A file such as `ann.py` may as well be a part of a submission.
fn looks_like_a_submission(node: &Node<'_>) -> bool {
    node.is_folder_or_archive() || node.stem().contains(|c: char| c.is_ascii_digit())
}

/// Takes each file or folder that has no label yet for the student that it is named after. That holds
/// in a platform's download too, where a teacher may add the work that came by email.
fn with_the_rest<'a>(
    platform: Platform,
    level: &Level<'a>,
    mut labels: Labels<'a>,
) -> SortedEntries<'a> {
    let (students, strays) = unlabelled(level, &labels);
    let mut rest = Labels::default();
    for node in students {
        let numbered = NUMBERED.captures(node.stem());
        let name = numbered.as_ref().map_or(node.stem(), |parts| &parts[2]).to_owned();
        let id = numbered.map(|parts| parts[1].to_owned());
        rest.add(Label::new(node, Person { name, id, logins: Vec::new() }));
    }
    if rest.ids_are_shared() {
        rest.all.iter_mut().for_each(|label| label.person = Person::named(label.node.stem()));
    }
    // A folder such as `Section 2` beside others may hold a part of the class.
    rest.doubt_merges(|Label { node, .. }| {
        let is_shared = words::may_hold_several_students(node.stem());
        let children = if is_shared { node.children() } else { Vec::new() };
        children.into_iter().filter(may_be_a_student).map(|child| child.name.into()).collect()
    });
    rest.all.into_iter().for_each(|label| labels.add(label));
    SortedEntries { layout: DownloadLayout::Platform(platform), labels, strays }
}

/// Returns the files and folders in a level and outside it that have no label: those that are
/// students', and those that are nobody's.
fn unlabelled<'a, 'b>(
    level: &'b Level<'a>,
    labels: &Labels<'_>,
) -> (Vec<&'b Node<'a>>, Vec<StrayFile>) {
    let (mut students, mut strays) = (Vec::new(), Vec::new());
    let inside = level.children.iter().filter(|node| !labels.touches(node)).map(|it| (it, false));
    for (node, is_outside) in inside.chain(level.outside.iter().map(|node| (node, true))) {
        let is_paperwork = words::is_paperwork(node)
            || words::is_table(node) && (is_outside || !labels.all.is_empty())
            || is_outside && is_common_name(node.stem());
        if is_paperwork || is_outside && is_document(node.name) {
            strays.push(StrayFile { name: node.name.to_owned(), may_be_work: !is_paperwork });
        } else {
            students.push(node);
        }
    }
    (students, strays)
}

fn by_pattern<'a>(
    pattern: &LayoutPattern,
    levels: &[Level<'a>],
    cases: &Names<'_>,
) -> Option<SortedEntries<'a>> {
    let mut all = Vec::from_iter(levels.iter().map(|level| pattern.labels(&level.children)));
    let mut depth = all.iter().position(|labels| !labels.all.is_empty())?;
    // The pattern may also fit a folder that surely wraps the class.
    if let (inner, None) = class_depth(levels, cases)
        && all[depth].owners().len() == 1
        && !all[inner].all.is_empty()
    {
        depth = inner;
    }
    let mut labels = all.remove(depth);
    // Two sections may each have an `ann` or a `Team 1`. Only an id shows that they are the same.
    labels.doubt_merges(|label| {
        let (name, None) = label.owner() else { return Vec::new() };
        let sections = label.node.entries[0].0.name.split('/').skip(depth);
        vec![Vec::from_iter(sections.take(pattern.outer_folders).chain([name])).join("/")]
    });
    // A first `*` may have matched a folder that wraps the class, and `{name}` a section. Then the
    // labels from one folder further in show several people in one submission.
    if let Some(inner) = all.get(depth).filter(|_| pattern.outer_folders > 0) {
        labels.doubt_merges(|Label { node, .. }| {
            let names = node.entries.iter().filter_map(|it| Some(inner.of(it.0)?.owner().0));
            names.filter(|name| !is_common_name(name)).map(String::from).collect()
        });
    }
    let mut strays = Vec::new();
    add_strays(&levels[depth].outside, &labels, "", &mut strays);
    add_strays(&levels[depth].children, &labels, "", &mut strays);
    Some(SortedEntries { layout: DownloadLayout::Pattern(pattern.clone()), labels, strays })
}

/// Adds the outermost files and folders in which nothing has a label. `folder` ends in a slash.
fn add_strays(nodes: &[Node<'_>], labels: &Labels<'_>, folder: &str, strays: &mut Vec<StrayFile>) {
    for node in nodes {
        let name = format!("{folder}{}", node.name);
        if !labels.touches(node) {
            strays.push(StrayFile { name, may_be_work: !words::is_paperwork(node) });
        } else if node.entries.iter().any(|(entry, _)| labels.of(entry).is_none()) {
            add_strays(&node.children(), labels, &format!("{name}/"), strays);
        }
    }
}
