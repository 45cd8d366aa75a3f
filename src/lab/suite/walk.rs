//! Finds the case files of a suite, each with its id and the defaults that it inherits.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tile_runner::clutter::is_clutter;
use walkdir::WalkDir;

use super::draft::Draft;
use super::file;
use crate::lab::grading_folder::is_decisions_or_copies;
use crate::lab::yaml::{self, Error};

pub struct CaseFile {
    pub path: PathBuf,
    pub id: String,
    pub defaults: Arc<Draft>,
}

/// What a folder hands down to the files and folders in it.
#[derive(Clone, Default)]
struct FolderDefaults {
    /// The beginning of their ids.
    prefix: String,
    /// Absent below a bad `suite.yaml`.
    defaults: Option<Arc<Draft>>,
}

/// The case files at `path` in the order of their ids. Whatever is wrong goes to `errors`.
pub fn case_files(path: &Path, errors: &mut Vec<Error>) -> Vec<CaseFile> {
    let fail = |message: String| Error::new(None, message).in_file(path);
    let absolute = match path.canonicalize() {
        Ok(absolute) => absolute,
        Err(error) => {
            errors.push(fail(format!(
                "cannot be read: {error}; give a folder of cases or one YAML file"
            )));
            return Vec::new();
        }
    };
    if !absolute.is_dir() {
        if is_defaults(path) {
            errors.push(fail("holds only defaults; give its folder instead".into()));
            return Vec::new();
        }
        let folder_defaults = defaults_of(absolute.parent().unwrap_or(&absolute), None, errors);
        return folder_defaults.case_file(path.to_owned()).into_iter().collect();
    }
    let mut folders =
        HashMap::from([(path.to_owned(), defaults_of(&absolute, Some(path), errors))]);
    let mut files = Vec::new();
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
    let is_left_out = |entry: &walkdir::DirEntry| {
        is_clutter(entry.file_name()) || is_decisions_or_copies(entry.path())
    };
    for entry in walk.filter_entry(|entry| !is_left_out(entry)) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                errors.push(fail(error.to_string()));
                continue;
            }
        };
        let Some(parent) = entry.path().parent().and_then(|parent| folders.get(parent)) else {
            continue;
        };
        if entry.file_type().is_dir() {
            let folder_defaults = parent.enter(entry.path(), true, errors);
            folders.insert(entry.into_path(), folder_defaults);
        } else if is_yaml(entry.path()) && !is_defaults(entry.path()) {
            files.extend(parent.case_file(entry.into_path()));
        }
    }
    // The provided files may be YAML too, and are not cases.
    let programs = folders.values().filter_map(|folder| folder.defaults.as_ref());
    let provided: HashSet<_> = programs
        .filter_map(|draft| Some(draft.settings.program.provided.as_ref()?.folder()))
        .collect();
    if !provided.is_empty() {
        files.retain(|file| {
            let real = file.path.canonicalize().unwrap_or_default();
            !real.ancestors().any(|above| provided.contains(above))
        });
    }
    files.sort_unstable_by(|a, b| natural_order(&a.id, &b.id).then_with(|| a.path.cmp(&b.path)));
    files
}

/// What a case inherits in this folder, or beside this file of defaults.
pub fn defaults_at(path: &Path) -> Result<Draft, Error> {
    let absolute = path
        .canonicalize()
        .map_err(|error| Error::new(None, format!("cannot be read: {error}")).in_file(path))?;
    let folder = absolute.parent().filter(|_| !absolute.is_dir()).unwrap_or(&absolute);
    let mut errors = Vec::new();
    let inherited = defaults_of(folder, None, &mut errors).defaults.unwrap_or_default();
    match errors.pop() {
        Some(error) => Err(error),
        None if absolute.is_dir() => Ok(Draft::clone(&inherited)),
        None => yaml::read_text(path)
            .and_then(|text| file::defaults(&text, path, &inherited))
            .map_err(|error| error.in_file(path)),
    }
}

/// Ids and inheritance start at the topmost folder with a `suite.yaml`, so that a case is the same
/// however it is reached.
pub fn root_of(folder: &Path) -> &Path {
    folder.ancestors().filter(|above| defaults_file(above).is_some()).last().unwrap_or(folder)
}

/// `shown` is the folder as the user wrote it.
fn defaults_of(folder: &Path, shown: Option<&Path>, errors: &mut Vec<Error>) -> FolderDefaults {
    let root = root_of(folder);
    let chain: Vec<&Path> =
        folder.ancestors().take_while(|above| above.starts_with(root)).collect();
    let mut folder_defaults =
        FolderDefaults { prefix: String::new(), defaults: Some(Arc::default()) };
    for (depth, &above) in chain.iter().rev().enumerate() {
        let name = above.file_name().filter(|_| depth > 0);
        let path = shown.filter(|_| above == folder).unwrap_or(above);
        folder_defaults = folder_defaults.enter(path, false, errors);
        folder_defaults.prefix.extend(name.map(|name| format!("{}/", name.to_string_lossy())));
    }
    folder_defaults
}

impl FolderDefaults {
    fn enter(&self, folder: &Path, extends_ids: bool, errors: &mut Vec<Error>) -> FolderDefaults {
        let mut folder_defaults = self.clone();
        if let Some(name) = folder.file_name().filter(|_| extends_ids) {
            folder_defaults.prefix = format!("{}{}/", self.prefix, name.to_string_lossy());
        }
        if let Some((path, inherited)) = defaults_file(folder).zip(self.defaults.as_deref()) {
            let read =
                yaml::read_text(&path).and_then(|text| file::defaults(&text, &path, inherited));
            folder_defaults.defaults =
                read.map_err(|error| errors.push(error.in_file(&path))).ok().map(Arc::new);
        }
        folder_defaults
    }

    fn case_file(&self, path: PathBuf) -> Option<CaseFile> {
        let id = format!("{}{}", self.prefix, path.file_stem()?.to_string_lossy());
        Some(CaseFile { path, id, defaults: self.defaults.clone()? })
    }
}

pub fn defaults_file(folder: &Path) -> Option<PathBuf> {
    let names = ["suite", "Suite", "SUITE"].into_iter();
    let names = names
        .flat_map(|stem| ["yaml", "yml", "YAML", "YML"].map(|ending| format!("{stem}.{ending}")));
    names.map(|name| folder.join(name)).find(|path| path.is_file())
}

/// Whether this is the name of a folder's `suite.yaml`.
pub fn is_defaults(path: &Path) -> bool {
    is_yaml(path) && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("suite"))
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

/// Orders `depth-2` before `depth-10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let chunks = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        chunks
            .map(|chunk| (if chunk[0].is_ascii_digit() { chunk.len() } else { usize::MAX }, chunk))
    }
    parts(a).cmp(parts(b))
}
