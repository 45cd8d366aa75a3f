//! Case files. [`load`] turns a folder of them into a [`Suite`] of [`Case`]s, each with an id and
//! with the [`Settings`] that it inherits.

mod case;
mod field;
mod input;
mod keys;
mod parts;
pub mod scoring;
pub mod values;
pub mod write;

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tile_core::parallel;
use tile_runner::clutter::is_clutter;
use walkdir::{DirEntry, WalkDir};

pub use self::case::{Case, MAX_EASY_CELLS, OutputPattern, QUICK_PROOF_NODES, Settings};
pub use self::field::{Field, FieldError, Keys};
pub use self::input::{Input, InputKeys, template};
use self::keys::MAX_ERRORS;
pub use self::keys::{Draft, accept, board, input_keys, words};
use self::parts::Part;
pub use self::values::Stated;
use crate::lab::grading_folder::is_decisions_or_copies;
use crate::lab::yaml::{self, Error};
use crate::texts::{InWords, Locale};

/// The cases of the good files at a path, and the errors in the bad ones.
#[derive(Debug)]
pub struct Suite {
    pub cases: Vec<Case>,
    pub errors: Vec<Error>,
}

/// Loads a folder of cases or one file. To find no case is an error.
pub fn load(path: &Path, threads: usize) -> Suite {
    let (Suite { mut cases, mut errors }, part_lists) = read_files(path, threads);
    let parts = Vec::from_iter(part_lists.iter().flat_map(|list| list.iter()));
    if errors.is_empty() && !parts.is_empty() {
        // A case is worth the same whether or not the rest of its part is loaded.
        let whole = folder_above(path, parts[0]).map(|folder| read_files(&folder, threads).0);
        errors = parts::share_totals(&mut cases, whole.as_ref().map(|it| &it.cases[..]), &parts);
        errors = whole.map(|it| it.errors).filter(|causes| !causes.is_empty()).unwrap_or(errors);
    }
    errors.extend(second_scoring(&cases));
    errors.extend(duplicates(&cases).take(MAX_ERRORS));
    // A program that was given in place of the cases has errors too, but they explain nothing.
    if cases.is_empty() && (errors.is_empty() || path.is_file() && !is_yaml(path)) {
        let message = "holds no case; give the cases first, as a .yaml file with a `start` and a \
                       `goal` or a folder of such files";
        errors.push(Error::new(None, message).in_file(path));
    }
    Suite { cases, errors }
}

/// Returns the cases at `path` with their points as written, and each list of parts that runs some.
fn read_files(path: &Path, threads: usize) -> (Suite, Vec<Arc<[Part]>>) {
    let mut errors = Vec::new();
    let files = case_files(path, &mut errors);
    let (mut cases, mut part_lists) = (Vec::with_capacity(files.len()), Vec::new());
    let read = |found: &CaseFile| {
        let text = yaml::read_text(&found.path).map_err(|error| vec![error])?;
        found.defaults.cases(&text, &found.path, &found.id)
    };
    for (found, read) in files.iter().zip(parallel::map(threads, &files, read)) {
        match read {
            Ok((more, parts)) => {
                cases.extend(more);
                if !parts.is_empty() && !part_lists.iter().any(|it| Arc::ptr_eq(it, &parts)) {
                    part_lists.push(parts);
                }
            }
            Err(more) => errors.extend(more.into_iter().map(|error| error.in_file(&found.path))),
        }
    }
    (Suite { cases, errors }, part_lists)
}

/// Returns the folder whose `suite.yaml` has this part, if `path` is only a piece of that folder.
fn folder_above(path: &Path, part: &Part) -> Option<PathBuf> {
    let (path, file) = (path.canonicalize().ok()?, part.file.with_file_name(".").canonicalize());
    file.ok()
        .filter(|folder| is_defaults(&part.file) && path != *folder && path.starts_with(folder))
}

/// A student gets one score, so all cases must agree on how it is made.
fn second_scoring(cases: &[Case]) -> Option<Error> {
    let first = &cases.first()?.settings.scoring;
    let other = cases.iter().find(|case| case.settings.scoring != *first)?;
    let message = "`rubric` and `late` are for the whole lab, but differ between this case and the \
                   first; write them once, in the topmost suite.yaml";
    Some(other.error_at("rubric", message.into()))
}

/// The cases in the text of one file that inherits nothing.
pub fn parse(text: &str) -> Result<Vec<Case>, Vec<Error>> {
    let (mut cases, parts) = Draft::default().cases(text, Path::new("case.yaml"), "case")?;
    let errors = parts::share_totals(&mut cases, None, &Vec::from_iter(parts.iter()));
    if errors.is_empty() { Ok(cases) } else { Err(errors) }
}

/// Ids must differ in more than letter case, as they name files on every system.
fn duplicates(cases: &[Case]) -> impl Iterator<Item = Error> {
    let mut seen = HashMap::new();
    cases.iter().filter_map(move |case| {
        let other: &Case = seen.insert(case.id.to_lowercase(), case)?;
        let file = other.origin.as_ref()?.file.display();
        let message =
            format!("the id `{}` is also that of a case in {file}; rename one of them", case.id);
        Some(case.error_at("name", message))
    })
}

struct CaseFile {
    path: PathBuf,
    id: String,
    defaults: Arc<Draft>,
}

/// What a folder hands down to the files and folders in it.
#[derive(Clone)]
struct Folder {
    /// The beginning of their ids.
    prefix: String,
    /// Absent below a bad `suite.yaml`.
    defaults: Option<Arc<Draft>>,
}

impl Folder {
    /// The folder at this absolute path. Errors name it as `shown`, the way that the user wrote it.
    fn at(absolute: &Path, shown: &Path, errors: &mut Vec<Error>) -> Folder {
        let root = root_of(absolute);
        let chain = Vec::from_iter(absolute.ancestors().take_while(|it| it.starts_with(root)));
        let mut folder = Folder { prefix: String::new(), defaults: Some(Arc::default()) };
        for above in chain.into_iter().rev() {
            let path = if above == absolute { shown } else { above };
            folder = folder.enter(path, above.file_name().filter(|_| above != root), errors);
        }
        folder
    }

    /// The folder at `path` within this one. Its `name` becomes a part of the ids.
    fn enter(&self, path: &Path, name: Option<&OsStr>, errors: &mut Vec<Error>) -> Folder {
        let mut inner = self.clone();
        inner.prefix.extend(name.map(|name| format!("{}/", name.to_string_lossy())));
        if let Some((file, inherited)) = defaults_file(path).zip(self.defaults.as_deref()) {
            let read = inherited.with_file(&file);
            inner.defaults = read.map_err(|error| errors.push(error)).ok().map(Arc::new);
        }
        inner
    }

    fn case_file(&self, path: PathBuf) -> Option<CaseFile> {
        let id = format!("{}{}", self.prefix, path.file_stem()?.to_string_lossy());
        Some(CaseFile { path, id, defaults: self.defaults.clone()? })
    }
}

/// The case files at `path`, in the order of their ids. Whatever is wrong goes to `errors`.
fn case_files(path: &Path, errors: &mut Vec<Error>) -> Vec<CaseFile> {
    let message = match path.canonicalize() {
        Ok(absolute) if absolute.is_dir() => return walk(path, &absolute, errors),
        Ok(absolute) if !is_defaults(path) => {
            let folder = folder_of(&absolute);
            return Vec::from_iter(Folder::at(folder, folder, errors).case_file(path.to_owned()));
        }
        Ok(_) => "holds only defaults; give its folder instead".into(),
        Err(why) => format!("cannot be read: {why}; give a folder of cases or one YAML file"),
    };
    errors.push(Error::new(None, message).in_file(path));
    Vec::new()
}

/// The case files in and below the folder at `path`.
fn walk(path: &Path, absolute: &Path, errors: &mut Vec<Error>) -> Vec<CaseFile> {
    let mut folders = HashMap::from([(path.to_owned(), Folder::at(absolute, path, errors))]);
    let mut files = Vec::new();
    let fail = |why: walkdir::Error| Error::new(None, why.to_string()).in_file(path);
    let is_wanted =
        |it: &DirEntry| !is_clutter(it.file_name()) && !is_decisions_or_copies(it.path());
    let entries = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
    for entry in entries.filter_entry(is_wanted) {
        let Ok(entry) = entry.map_err(|why| errors.push(fail(why))) else { continue };
        let Some(parent) = entry.path().parent().and_then(|it| folders.get(it)) else { continue };
        if entry.file_type().is_dir() {
            let folder = parent.enter(entry.path(), Some(entry.file_name()), errors);
            folders.insert(entry.into_path(), folder);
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
    let fail = |why| Error::new(None, format!("cannot be read: {why}")).in_file(path);
    let absolute = path.canonicalize().map_err(fail)?;
    let (folder, mut errors) = (folder_of(&absolute), Vec::new());
    let inherited = Folder::at(folder, folder, &mut errors).defaults.unwrap_or_default();
    match errors.pop() {
        Some(error) => Err(error),
        None if absolute.is_dir() => Ok(Draft::clone(&inherited)),
        None => inherited.with_file(path),
    }
}

/// The path itself if it is a folder, and otherwise the folder that holds it.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|_| !path.is_dir()).unwrap_or(path)
}

/// Ids and inheritance start at the topmost folder with a `suite.yaml`, so that a case is the same
/// however it is reached.
pub fn root_of(folder: &Path) -> &Path {
    folder.ancestors().filter(|above| defaults_file(above).is_some()).last().unwrap_or(folder)
}

/// The folder's `suite.yaml`, if it has one.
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
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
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

/// A file that an export takes along.
pub struct SourceFile {
    /// With slashes, from the folder at which ids and inheritance start.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The files that are needed to load the same `cases` somewhere else. They were loaded from `path`.
pub fn source_files<'a>(
    path: &Path,
    cases: impl IntoIterator<Item = &'a Case>,
) -> io::Result<Vec<SourceFile>> {
    let absolute = path.canonicalize()?;
    let root = root_of(folder_of(&absolute));
    let mut files: BTreeMap<PathBuf, PathBuf> = BTreeMap::new();
    let mut provided = BTreeMap::new();
    for case in cases {
        provided.extend(case.settings.program.provided.iter().map(|files| (files.folder(), files)));
        let Some(origin) = &case.origin else { continue };
        let below = origin.file.strip_prefix(path).unwrap_or(&origin.file);
        let file: PathBuf = absolute.components().chain(below.components()).collect();
        let folders = file.ancestors().skip(1).take_while(|above| above.starts_with(root));
        for needed in folders.filter_map(defaults_file).chain([file.clone()]) {
            files.insert(needed.strip_prefix(root).unwrap_or(&needed).to_owned(), needed);
        }
    }
    for (folder, provided) in provided {
        for needed in provided.paths().map_err(|why| io::Error::other(why.in_words(Locale::En)))? {
            let name = needed.strip_prefix(root).map_err(|_| {
                let (folder, root) = (folder.display(), root.display());
                io::Error::other(format!("to export the provided files, move {folder} into {root}"))
            })?;
            files.insert(name.to_owned(), needed.clone());
        }
    }
    let read = |(name, path): (PathBuf, PathBuf)| {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        Ok(SourceFile { name: parts.join("/"), bytes: fs::read(path)? })
    };
    files.into_iter().map(read).collect()
}
