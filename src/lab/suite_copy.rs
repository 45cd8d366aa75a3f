//! Writes case files that are derived from the teacher's: without the hidden cases, or with other
//! boards. They are written from the values alone, since a comment may hold anything.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::suite::{self, Case, SourceFile, values};
use super::yaml::{self, Node, PathStep};

type Entries = Vec<(String, Node)>;

/// The keys that belong to one board, and to no case that is modelled on it.
const BOARD_KEYS: [&str; 5] = ["name", "description", "start", "optimal", "cases"];

/// Returns the files from which the public ones of `cases` load, and no others. `cases` were
/// loaded from `path`.
pub fn public_files(path: &Path, cases: &[&Case]) -> Result<Vec<SourceFile>> {
    let public = Vec::from_iter(cases.iter().copied().filter(|case| !case.settings.hidden));
    let mut items = HashMap::<_, HashSet<_>>::new();
    for origin in public.iter().filter_map(|case| case.origin.as_ref()) {
        items.entry(&origin.file).or_default().extend(item_index(&origin.path));
    }
    let mut files = suite::source_files(path, public.iter().copied())?;
    let provided = public.iter().filter_map(|case| case.settings.program.provided.as_ref());
    let provided = HashSet::<_>::from_iter(provided.map(|files| files.folder()));
    let absolute = path.canonicalize()?;
    let root = suite::root_of(absolute.parent().filter(|_| path.is_file()).unwrap_or(&absolute));
    for file in &mut files {
        let source = root.join(&file.name);
        if source.ancestors().any(|above| provided.contains(above)) {
            continue;
        }
        let as_loaded = match source.strip_prefix(&absolute) {
            Ok(below) if path.is_dir() => path.join(below),
            _ => path.to_owned(),
        };
        let mut keys = read(&source)?;
        if value_of(&keys, "cases").is_some() || suite::is_defaults(&source) {
            keys.retain(|(key, _)| !is_key(key, "description") && !is_key(key, "name"));
            keys.retain(|(key, start)| !is_key(key, "start") || is_public_start(start, &public));
        }
        for (key, value) in &mut keys {
            match value {
                Node::List(list) if is_key(key, "cases") => {
                    keep_items(list, items.get(&as_loaded).unwrap_or(&HashSet::new()));
                }
                Node::Map(parts) if is_key(key, "parts") => keep_public_parts(parts, &public),
                _ => {}
            }
        }
        keys.retain(|(key, parts)| !is_key(key, "parts") || !parts.entries().is_empty());
        file.bytes = block_style(&keys).into();
    }
    Ok(files)
}

/// Keeps the cases at these indices. A case without a name keeps its number as its name.
fn keep_items(list: &mut Vec<Node>, kept: &HashSet<usize>) {
    let items = list.iter().enumerate().filter(|(index, _)| kept.contains(index));
    let named = |(index, item): (usize, &Node)| {
        let mut keys = item.entries().to_vec();
        if value_of(&keys, "name").is_none() {
            keys.insert(0, entry("name", index + 1));
        }
        Node::Map(keys)
    };
    *list = items.map(named).collect();
}

/// Drops the parts that have no public case, and the globs that name only hidden cases. A `total`
/// becomes that of the public cases, so that each case is worth what it is in grading.
fn keep_public_parts(parts: &mut Entries, public: &[&Case]) {
    parts.retain_mut(|(name, part)| {
        let is_in_part = |case: &&&Case| case.settings.part.as_deref() == Some(name.trim());
        let cases = Vec::from_iter(public.iter().filter(is_in_part));
        let is_public = |glob: &Node| {
            let Node::Text(glob) = glob else { return false };
            let filter = values::IdFilter::new(&[glob.trim().to_owned()]);
            cases
                .iter()
                .filter_map(|case| case.id.split_once('/'))
                .any(|(_, id)| filter.matches(id))
        };
        let Node::Map(keys) = part else { return !cases.is_empty() };
        for (key, value) in keys {
            match value {
                Node::List(globs) if is_key(key, "filter") => globs.retain(is_public),
                Node::Text(total) if is_key(key, "total") => {
                    let sum: f64 = cases.iter().map(|case| case.settings.points).sum();
                    // Scores have six decimals too.
                    *total = ((sum * 1e6).round() / 1e6).to_string();
                }
                _ => {}
            }
        }
        !cases.is_empty()
    });
}

/// Whether an inherited `start` is `any`, or is the board of a public case.
fn is_public_start(start: &Node, public: &[&Case]) -> bool {
    let Ok(start) = suite::board(&suite::Field { node: start, path: Vec::new() }) else {
        return true;
    };
    let mut boards = public.iter().map(|case| case.puzzle.start());
    boards.any(|board| start.board(Some(board.size())).is_ok_and(|start| start == *board))
}

/// Returns a list of the `boards`, each with its name, and with all other keys as
/// the file of `pattern` sets them for that case.
pub fn cases_like(pattern: &Case, boards: &[(String, &Case)]) -> Result<String> {
    let origin = pattern.origin.as_ref().context("the case is in no file")?;
    let mut keys = read(&origin.file)?;
    let mut own = match (value_of(&keys, "cases"), item_index(&origin.path)) {
        (Some(Node::List(items)), Some(index)) => items.get(index).map(|it| it.entries().to_vec()),
        _ => None,
    };
    for level in own.iter_mut().chain([&mut keys]) {
        level.retain(|(key, _)| !BOARD_KEYS.iter().any(|of_board| is_key(key, of_board)));
    }
    let item = |(name, case): &(String, &Case)| {
        let mut keys = vec![entry("name", name), entry("start", case.puzzle.start())];
        keys.extend(own.iter().flatten().cloned());
        Node::Map(keys)
    };
    keys.push(("cases".into(), Node::List(boards.iter().map(item).collect())));
    Ok(block_style(&keys))
}

fn read(file: &Path) -> Result<Entries, yaml::Error> {
    let tree = yaml::tree(&yaml::read_text(file)?).map_err(|error| error.in_file(file))?;
    Ok(tree.entries().to_vec())
}

/// The index of a case in its file's list.
fn item_index(path: &[PathStep]) -> Option<usize> {
    if let Some(PathStep::Index(index)) = path.last() { Some(*index) } else { None }
}

fn entry(key: &str, value: impl ToString) -> (String, Node) {
    (key.into(), Node::Text(value.to_string()))
}

fn is_key(written: &str, key: &str) -> bool {
    values::plain(written) == key
}

fn value_of<'a>(keys: &'a Entries, key: &str) -> Option<&'a Node> {
    keys.iter().find(|(written, _)| is_key(written, key)).map(|(_, value)| value)
}

/// A line for each key, also for the keys of each case in a list.
fn block_style(keys: &Entries) -> String {
    let lines = |entry: &(String, Node)| match entry {
        (key, Node::List(cases)) if is_key(key, "cases") => {
            let item =
                |case: &Node| yaml::to_text(case.entries()).trim_end().replace('\n', "\n    ");
            format!(
                "{key}:\n{}",
                String::from_iter(cases.iter().map(|it| format!("  - {}\n", item(it))))
            )
        }
        _ => yaml::to_text(std::slice::from_ref(entry)),
    };
    keys.iter().map(lines).collect()
}
