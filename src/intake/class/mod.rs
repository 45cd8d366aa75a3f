//! A class's download, as a folder or an archive, to its students and their files.

mod archive;
mod files;
mod naming;
mod roster;

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use archive::{Archive, Entry, Kind};
use encoding_rs::{Encoding, UTF_8};
pub use files::Files;
use roster::{Roster, roster};
use walkdir::WalkDir;

use super::names::Names;

/// Everyone who handed something in, each once.
#[derive(Debug)]
pub struct Class {
    pub students: Vec<Student>,
    /// A file name that is not in the expected encoding, if there is one.
    pub malformed_name: Option<String>,
}

#[derive(Debug)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// Archives among them are still packed.
    pub files: Files,
}

/// How to read a download.
#[derive(Clone, Copy)]
pub struct Download<'a> {
    /// The suite's.
    pub ids: &'a [String],
    /// Of file names.
    pub encoding: &'static Encoding,
    /// Where archives are unpacked.
    pub scratch: &'a Path,
    /// The canonical paths in a folder that are nobody's.
    pub left_out: &'a [PathBuf],
}

impl Class {
    /// The class in a folder or an archive.
    pub fn at(path: &Path, download: Download<'_>) -> io::Result<Class> {
        let class = match path.is_dir() {
            true => Class::in_folder(path, download)?,
            false => Class::in_archive(path, &path.to_string_lossy(), download)?,
        };
        Ok(class.in_lone_archive(download).unwrap_or(class))
    }

    /// Where the only submission is one archive with a platform's names in it, that is the class.
    fn in_lone_archive(&self, download: Download<'_>) -> Option<Class> {
        let [Student { id: None, files, .. }] = &self.students[..] else { return None };
        let (name, path) = files.paths.first_key_value().filter(|_| files.paths.len() == 1)?;
        let inner = Class::in_archive(path, name, download).ok()?;
        inner.students.iter().any(|student| student.id.is_some()).then_some(inner)
    }

    fn in_folder(folder: &Path, download: Download<'_>) -> io::Result<Class> {
        let Download { ids, encoding, left_out, .. } = download;
        let (entries, paths) = list(folder, left_out, encoding)?;
        let Roster { mut students, claims } = roster(&entries, &Names::new(ids));
        for (claim, path) in claims.into_iter().zip(paths) {
            if let Some((student, entry)) = claim {
                students[student].files.paths.insert(entry.name, path);
            }
        }
        Ok(Class::new(students, entries))
    }

    /// The files are unpacked once the names have shown whose they are.
    fn in_archive(path: &Path, name: &str, download: Download<'_>) -> io::Result<Class> {
        let Download { ids, encoding, scratch, .. } = download;
        if archive::stem(name).is_none() {
            return Err(io::Error::other("give a folder, a .zip or a .tar.gz"));
        }
        let archive = Archive { path, name, encoding, max_bytes: u64::MAX };
        let mut entries = Vec::new();
        archive.visit(|entry, _| {
            entries.push(entry);
            ControlFlow::Continue(())
        })?;
        let Roster { mut students, claims } = roster(&entries, &Names::new(ids));
        let (mut claims, mut stored) = (claims.into_iter(), Ok(()));
        archive.visit(|_, content| {
            if let Some((student, entry)) = claims.next().flatten()
                && students[student].files.refusal.is_none()
            {
                stored = students[student].files.store(&entry, content, scratch);
            }
            if stored.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        stored.map(|()| Class::new(students, entries))
    }

    fn new(students: Vec<Student>, entries: Vec<Entry>) -> Class {
        let malformed = entries.into_iter().find(|entry| entry.is_malformed);
        Class { students, malformed_name: malformed.map(|entry| entry.name) }
    }

    /// The index of the student with this id, name, or `name (id)`. The error says what to write.
    pub fn find(&self, text: &str) -> Result<usize, String> {
        let wanted = crate::suite::values::plain(text);
        let is_it = |text: &str| crate::suite::values::plain(text) == wanted;
        let tests: [&dyn Fn(&Student) -> bool; 3] = [
            &|student| student.id.as_deref() == Some(text) || student.title() == text,
            &|student| student.name == text,
            &|student| is_it(&student.name) || student.id.as_deref().is_some_and(is_it),
        ];
        let matching = |test: &dyn Fn(&Student) -> bool| {
            Vec::from_iter((0..self.students.len()).filter(|&index| test(&self.students[index])))
        };
        match &tests.into_iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default()[..]
        {
            [index] => Ok(*index),
            [] => {
                let names: Vec<&str> = self.students.iter().map(|it| it.name.as_str()).collect();
                let close = similar::get_close_matches(text, &names, 1, 0.6);
                let hint = close.first().map(|name| format!("; did you mean `{name}`?"));
                Err(format!("no student has the name or id `{text}`{}", hint.unwrap_or_default()))
            }
            several => {
                let titles: Vec<_> =
                    several.iter().map(|&index| self.students[index].title()).collect();
                Err(format!("`{text}` fits several students; write `{}`", titles.join("` or `")))
            }
        }
    }
}

impl Student {
    /// The one whose whole submission is `folder`.
    pub fn in_folder(name: &str, folder: &Path) -> io::Result<Student> {
        let (entries, paths) = list(folder, &[], UTF_8)?;
        let mut files = Files::default();
        for (entry, path) in entries.into_iter().zip(paths) {
            if files.admit(&entry) {
                files.paths.insert(entry.name, path);
            }
        }
        Ok(Student { name: name.to_owned(), id: None, late: false, files })
    }

    pub fn title(&self) -> String {
        title(&self.name, self.id.as_deref())
    }
}

/// The name, with the id if there is one.
pub fn title(name: &str, id: Option<&str>) -> String {
    id.map_or_else(|| name.to_owned(), |id| format!("{name} ({id})"))
}

/// A folder's entries and their paths. Links are not followed.
fn list(
    folder: &Path,
    left_out: &[PathBuf],
    encoding: &'static Encoding,
) -> io::Result<(Vec<Entry>, Vec<PathBuf>)> {
    let root = folder.canonicalize()?;
    let (mut entries, mut paths) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(&root).min_depth(1).into_iter().filter_entry(|found| {
        !left_out.iter().any(|path| path == found.path())
            && !files::is_clutter(&found.file_name().to_string_lossy())
    });
    for found in walk {
        let found = found.map_err(io::Error::other)?;
        let (kind, size) = match found.file_type() {
            kind if kind.is_dir() => (Kind::Folder, 0),
            kind if kind.is_file() => (Kind::File, found.path().metadata()?.len()),
            _ => (Kind::Link, 0),
        };
        let name = found.path().strip_prefix(&root).unwrap_or(found.path()).as_os_str();
        // A name that the system itself can spell needs no encoding.
        let encoding = if name.to_str().is_some() { UTF_8 } else { encoding };
        entries.push(Entry::new(name.as_encoded_bytes(), encoding, kind, size));
        paths.push(found.into_path());
    }
    Ok((entries, paths))
}
