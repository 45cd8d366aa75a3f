//! Finds the case files of a suite, each with its id and the defaults that it inherits.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::draft::Draft;
use super::file;
use crate::yaml::{self, Error};

pub struct CaseFile {
    pub path: PathBuf,
    pub id: String,
    pub defaults: Arc<Draft>,
}

/// What a folder hands down to the files and folders in it.
#[derive(Clone, Default)]
struct Heritage {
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
        let heritage = heritage_of(absolute.parent().unwrap_or(&absolute), None, errors);
        return heritage.case_file(path.to_owned()).into_iter().collect();
    }
    let mut folders =
        HashMap::from([(path.to_owned(), heritage_of(&absolute, Some(path), errors))]);
    let mut files = Vec::new();
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_ignored(entry.file_name())) {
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
            let heritage = parent.enter(entry.path(), true, errors);
            folders.insert(entry.into_path(), heritage);
        } else if is_yaml(entry.path()) && !is_defaults(entry.path()) {
            files.extend(parent.case_file(entry.into_path()));
        }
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
    let inherited = heritage_of(folder, None, &mut errors).defaults.unwrap_or_default();
    match errors.pop() {
        Some(error) => Err(error),
        None if absolute.is_dir() => Ok(Draft::clone(&inherited)),
        None => yaml::read_text(path)
            .and_then(|text| file::defaults(&text, &inherited))
            .map_err(|error| error.in_file(path)),
    }
}

/// Ids and inheritance start at the topmost folder with a `suite.yaml`, so that a case is the same
/// however it is reached.
pub fn root_of(folder: &Path) -> &Path {
    folder.ancestors().filter(|above| defaults_file(above).is_some()).last().unwrap_or(folder)
}

/// `shown` is the folder as the user wrote it.
fn heritage_of(folder: &Path, shown: Option<&Path>, errors: &mut Vec<Error>) -> Heritage {
    let root = root_of(folder);
    let chain: Vec<&Path> = folder.ancestors().take_while(|it| it.starts_with(root)).collect();
    let mut heritage = Heritage { prefix: String::new(), defaults: Some(Arc::default()) };
    for (depth, &above) in chain.iter().rev().enumerate() {
        let name = above.file_name().filter(|_| depth > 0);
        let path = shown.filter(|_| above == folder).unwrap_or(above);
        heritage = heritage.enter(path, false, errors);
        heritage.prefix.extend(name.map(|name| format!("{}/", name.to_string_lossy())));
    }
    heritage
}

impl Heritage {
    fn enter(&self, folder: &Path, extends_ids: bool, errors: &mut Vec<Error>) -> Heritage {
        let mut heritage = self.clone();
        if let Some(name) = folder.file_name().filter(|_| extends_ids) {
            heritage.prefix = format!("{}{}/", self.prefix, name.to_string_lossy());
        }
        if let Some((path, inherited)) = defaults_file(folder).zip(self.defaults.as_deref()) {
            let read = yaml::read_text(&path).and_then(|text| file::defaults(&text, inherited));
            heritage.defaults =
                read.map_err(|error| errors.push(error.in_file(&path))).ok().map(Arc::new);
        }
        heritage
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

fn is_defaults(path: &Path) -> bool {
    is_yaml(path) && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("suite"))
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

/// Hidden files, and what macOS adds to archives.
pub fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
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
