//! Recognises how a download is laid out, from all its names together, and labels each entry with
//! whose it is.

mod canvas;
mod ilias;
mod label;
mod pattern;
mod plain;
mod platform;
#[cfg(test)]
mod tests;
mod tree;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

pub use label::{EntryLabel, EntryLabels, EntryRole, LabelledEntry};
use pattern::LayoutPattern;
use platform::{NAMINGS, PlatformNaming};
pub use platform::{Platform, RepeatMark};
use tree::{FolderLevel, PathNode};
pub use words::{is_class_name, is_common_name, is_document_name, is_group_name};

use super::entry::ListedEntry;
use super::person::Person;
use super::remark::IdentityDoubt;
use crate::intake::answers::Names;

/// How the files of a download are named.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum DownloadLayout {
    Platform(Platform),
    Pattern(LayoutPattern),
}

/// A download's layout, and what follows from it.
pub struct SortedEntries<'a> {
    pub layout: DownloadLayout,
    pub labels: EntryLabels<'a>,
    /// Whether only each student's latest attempt counts.
    pub has_attempts: bool,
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
        match self {
            DownloadLayout::Platform(platform) => Some(*platform),
            DownloadLayout::Pattern(_) => None,
        }
    }
}

impl FromStr for DownloadLayout {
    type Err = String;

    fn from_str(text: &str) -> Result<DownloadLayout, String> {
        let names = Platform::ALL.map(|platform| platform.to_string().to_lowercase());
        if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
            Ok(DownloadLayout::Platform(Platform::ALL[index]))
        } else if text.contains('{') {
            LayoutPattern::parse(text).map(DownloadLayout::Pattern)
        } else {
            Err(format!(
                "give a pattern such as '{{id}}-{{name}}/**', or one of {}",
                names.join(", ")
            ))
        }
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

/// Returns nothing if no name fits the layout that the teacher has `chosen`.
pub fn sort_entries<'a>(
    entries: &'a [ListedEntry],
    chosen: Option<&DownloadLayout>,
    cases: &Names<'_>,
) -> Option<SortedEntries<'a>> {
    let levels = tree::levels(entries);
    match chosen {
        None => recognise(entries, &levels).or_else(|| Some(as_plain(&levels, cases, false))),
        Some(DownloadLayout::Pattern(pattern)) => by_pattern(pattern, &levels, cases),
        Some(DownloadLayout::Platform(platform)) => {
            let Some(naming) = NAMINGS.iter().find(|naming| naming.platform == *platform) else {
                return Some(as_plain(&levels, cases, true));
            };
            let labelled = levels.iter().map(|level| (level, platform_labels(naming, level, true)));
            let (level, labels) = labelled.rev().max_by_key(|(_, labels)| labels.owners().len())?;
            (!labels.0.is_empty()).then(|| as_platform(naming, level, labels))
        }
    }
}

/// The first platform whose names most of the students have.
fn recognise<'a>(entries: &[ListedEntry], levels: &[FolderLevel<'a>]) -> Option<SortedEntries<'a>> {
    for level in levels {
        for naming in NAMINGS.iter() {
            let mut labels = platform_labels(naming, level, false);
            if fits_the_whole(naming, level, &labels)
                && naming.is_marked(entries.iter().map(|entry| &entry.name[..]))
                && (naming.platform != Platform::Canvas || canvas::check_merges(&mut labels))
                && (naming.platform != Platform::Ilias || ilias::are_people(&labels))
            {
                return Some(as_platform(naming, level, labels));
            }
        }
    }
    None
}

fn fits_the_whole(
    naming: &PlatformNaming,
    level: &FolderLevel<'_>,
    labels: &EntryLabels<'_>,
) -> bool {
    if labels.0.is_empty() {
        return false;
    }
    let (fitting, others) =
        (labels.owners().len(), Leftovers::of(level, labels, true).students.len());
    if naming.unmistakable {
        fitting >= others
    } else {
        fitting > others && !labels.ids_are_shared()
    }
}

fn platform_labels<'a>(
    naming: &PlatformNaming,
    level: &FolderLevel<'a>,
    insists: bool,
) -> EntryLabels<'a> {
    let mut labels = EntryLabels::default();
    for rule in &naming.rules {
        rule.apply(&level.children, &mut labels);
    }
    match naming.platform {
        Platform::Canvas => canvas::add_labels(&level.children, insists, &mut labels),
        Platform::Ilias => ilias::take_off_late_marks(&mut labels),
        Platform::Sakai if !insists => doubt_second_folders(&mut labels),
        Platform::Blackboard => take_off_the_title(&mut labels),
        _ => {}
    }
    labels
}

/// Blackboard puts the assignment's title before each login. Both may have underscores, so the
/// title is taken to be what all the names begin with.
fn take_off_the_title(labels: &mut EntryLabels<'_>) {
    let Some(first) = labels.iter().next().map(|label| label.person.name.clone()) else { return };
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let is_shared = |title: &&str| labels.iter().all(|label| label.person.name.starts_with(title));
    let title_length = titles.find(is_shared).map_or(0, str::len);
    labels.edit(|label| {
        label.person.logins = pattern::possible_logins(&label.person.name);
        label.person.name.drain(..title_length);
        // A shorter login than that would be somebody else's.
        if title_length > 0 {
            label.person.logins.retain(|login| login.len() >= label.person.name.len());
        }
    });
}

/// Sakai gives a student one folder for their files. A second is the teacher's feedback, in a
/// language that the table lacks.
fn doubt_second_folders(labels: &mut EntryLabels<'_>) {
    let mut folders: BTreeMap<Person, BTreeSet<String>> = BTreeMap::new();
    for LabelledEntry { label, below } in labels.0.values() {
        let is_the_students_folder = label.source.starts_with(&label.person.name);
        if label.role == EntryRole::Work && !below.is_empty() && !is_the_students_folder {
            folders.entry(label.person.clone()).or_default().insert(label.source.clone());
        }
    }
    labels.edit(|label| {
        if let Some(names) = folders.get(&label.person).filter(|names| names.len() > 1) {
            label.doubt = Some(IdentityDoubt::MayBeSeveral(names.iter().cloned().collect()));
        }
    });
}

/// What does not fit the platform's names is read as in a plain download, since a teacher may add
/// the work that came by email.
fn as_platform<'a>(
    naming: &PlatformNaming,
    level: &FolderLevel<'a>,
    mut labels: EntryLabels<'a>,
) -> SortedEntries<'a> {
    let Leftovers { students, strays } = Leftovers::of(level, &labels, true);
    let mut added = plain::labels(&students);
    added.edit(|label| label.is_added = true);
    labels.0.extend(added.0);
    let layout = DownloadLayout::Platform(naming.platform);
    SortedEntries { layout, labels, has_attempts: naming.attempts, strays }
}

fn as_plain<'a>(levels: &[FolderLevel<'a>], cases: &Names<'_>, insists: bool) -> SortedEntries<'a> {
    let class_level = plain::class_level(levels, cases);
    let level = &levels[class_level.depth];
    let Leftovers { students, strays } = Leftovers::of(level, &EntryLabels::default(), false);
    let mut labels = plain::labels(&students);
    if insists {
        labels.edit(|label| label.doubt = None);
    } else if class_level.is_guess {
        labels.edit(|label| label.doubt = Some(IdentityDoubt::MayBeOne(level.folder.name.into())));
    }
    let owners = labels.owners();
    let numbered = owners.iter().filter(|(_, id)| id.is_some()).count();
    let platform = if 2 * numbered > owners.len() { Platform::Chaoxing } else { Platform::Plain };
    SortedEntries {
        layout: DownloadLayout::Platform(platform),
        labels,
        has_attempts: false,
        strays,
    }
}

fn by_pattern<'a>(
    pattern: &LayoutPattern,
    levels: &[FolderLevel<'a>],
    cases: &Names<'_>,
) -> Option<SortedEntries<'a>> {
    let labelled = |depth: usize| (depth, pattern.labels(&levels[depth].children));
    let mut found = (0..levels.len()).map(labelled).find(|(_, labels)| !labels.0.is_empty())?;
    // The pattern may also fit a folder that surely wraps the class.
    let class_level = plain::class_level(levels, cases);
    if class_level.depth > found.0 && !class_level.is_guess && found.1.owners().len() == 1 {
        let inner = labelled(class_level.depth);
        if !inner.1.0.is_empty() {
            found = inner;
        }
    }
    let (depth, mut labels) = found;
    if pattern.outer_folders > 0 && depth + 1 < levels.len() {
        doubt_sections(&mut labels, &labelled(depth + 1).1);
    }
    let mut strays = Vec::new();
    add_unlabelled(&levels[depth].outside, &labels, "", &mut strays);
    add_unlabelled(&levels[depth].children, &labels, "", &mut strays);
    let layout = DownloadLayout::Pattern(pattern.clone());
    Some(SortedEntries { layout, labels, has_attempts: false, strays })
}

/// A pattern's first `*` may have matched a folder that wraps the class, and its name a section.
/// Then the `inner` labels, from one folder further in, show several people in one submission.
fn doubt_sections(labels: &mut EntryLabels<'_>, inner: &EntryLabels<'_>) {
    let mut people: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (index, LabelledEntry { label, .. }) in &inner.0 {
        let (name, _) = label.owner();
        if let Some(outer) = labels.0.get(index)
            && !is_common_name(name)
        {
            people.entry(outer.label.source.clone()).or_default().insert(name.to_owned());
        }
    }
    labels.edit(|label| {
        if let Some(names) = people.get(&label.source).filter(|names| names.len() > 1) {
            label.doubt = Some(IdentityDoubt::MayBeSeveral(names.iter().cloned().collect()));
        }
    });
}

/// Adds the outermost files and folders in which nothing has a label. `folder` ends in a slash.
fn add_unlabelled(
    nodes: &[PathNode<'_>],
    labels: &EntryLabels<'_>,
    folder: &str,
    strays: &mut Vec<StrayFile>,
) {
    for node in nodes {
        let name = format!("{folder}{}", node.name);
        if !labels.touches(node) {
            strays.push(StrayFile { name, may_be_work: !words::is_paperwork(node) });
        } else if node.entries.iter().any(|entry| !labels.0.contains_key(&entry.index)) {
            add_unlabelled(&node.children(), labels, &format!("{name}/"), strays);
        }
    }
}

/// The files and folders, in a level and outside it, that have no label.
struct Leftovers<'a, 'b> {
    students: Vec<&'b PathNode<'a>>,
    strays: Vec<StrayFile>,
}

impl<'a, 'b> Leftovers<'a, 'b> {
    fn of(level: &'b FolderLevel<'a>, labels: &EntryLabels<'_>, is_platform: bool) -> Self {
        let mut leftovers = Leftovers { students: Vec::new(), strays: Vec::new() };
        for node in level.children.iter().filter(|node| !labels.touches(node)) {
            if words::is_paperwork(node) || is_platform && words::is_table(node) {
                leftovers.add_stray(node, false);
            } else {
                leftovers.students.push(node);
            }
        }
        for node in &level.outside {
            if words::is_common_name(node.stem()) || words::is_table(node) {
                leftovers.add_stray(node, false);
            } else if words::is_document(node) {
                leftovers.add_stray(node, true);
            } else {
                leftovers.students.push(node);
            }
        }
        leftovers
    }

    fn add_stray(&mut self, node: &PathNode<'_>, may_be_work: bool) {
        self.strays.push(StrayFile { name: node.name.to_owned(), may_be_work });
    }
}
