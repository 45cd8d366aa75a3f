//! Reads a class's download, a folder or an archive, into its students and their files. The main
//! type is [`Class`].
//!
//! The entries are listed, the layout labels each entry with its owner, a [`Selection`] decides which
//! entries count, and only those are unpacked.

mod archive;
mod class_scan;
mod entry;
mod files;
mod layout;
mod selection;
mod student;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use archive::{Allowance, Archive};
use encoding_rs::Encoding;
use entry::{Entry, NotRead};
pub use files::Files;
use layout::SortedEntries;
pub use layout::{DownloadLayout, StrayFile, is_group_name};
use selection::{MAX_METADATA_BYTES, Selection};
use student::{IdentityDoubt, SUBMITTERS_FILE};
pub use student::{Person, Platform, Student};

use crate::lab::case_names::Names;
use crate::lab::suite::natural_order;
use crate::words::bare_words;

/// Everyone who handed something in, each once, in the order of their names.
#[derive(Debug)]
pub struct Class {
    pub students: Vec<Student>,
    pub layout: DownloadLayout,
    pub strays: Vec<StrayFile>,
    /// A file name that is not in the expected encoding, if there is one.
    pub malformed_name: Option<String>,
}

/// How to read a download.
#[derive(Clone, Copy)]
pub struct Download<'a> {
    /// The ids of the suite's cases.
    pub ids: &'a [String],
    /// The layout, if it is not to be recognised.
    pub layout: Option<&'a DownloadLayout>,
    /// The encoding of file names.
    pub encoding: &'static Encoding,
    /// Where archives are unpacked.
    pub scratch: &'a Path,
    /// The canonical paths in a folder that are nobody's.
    pub left_out: &'a [PathBuf],
}

impl Class {
    /// The class in a folder, an archive or a scan of worksheets.
    pub fn at(path: &Path, download: Download<'_>) -> io::Result<Class> {
        let Download { encoding, scratch, .. } = download;
        if let Some(students) = class_scan::students_in(path, scratch)? {
            let (students, layout) =
                (in_order(students), DownloadLayout::Platform(Platform::Plain));
            return Ok(Class { students, layout, strays: Vec::new(), malformed_name: None });
        }
        let name = &path.file_name().unwrap_or_default().to_string_lossy();
        let archive = Archive { path, name, encoding, scratch, allowance: Allowance::CLASS };
        let (entries, archive) = if path.is_dir() {
            (entry::list_folder(path, download.left_out, encoding)?, None)
        } else if archive::stem(name).is_some() {
            (archive.list(&mut Allowance::default()).map_err(download_error)?, Some(&archive))
        } else {
            return Err(io::Error::other("give a folder, or a zip, 7z, rar or tar archive"));
        };
        let cases = Names::new(download.ids);
        let sorted = layout::sort_entries(&entries, download.layout, &cases);
        let is_misfit = sorted.is_none();
        // A layout that fits no name may be meant for the names in a lone archive.
        let sorted = sorted.unwrap_or_else(|| layout::recognise(&entries, &cases));
        let class = Class::of(sorted, &entries, archive, download)?;
        match class.in_lone_archive(download) {
            None if is_misfit => {
                let first = entries.iter().find(|entry| !entry.is_clutter());
                let example = first.map_or(String::new(), |it| format!(", such as {}", it.name));
                Err(io::Error::other(format!("--layout fits none of its names{example}")))
            }
            inner => Ok(inner.unwrap_or(class)),
        }
    }

    /// Where the only submission is one archive with a class in it, returns that class.
    fn in_lone_archive(&self, download: Download<'_>) -> Option<Class> {
        let [Student { id: None, name: stem, files, .. }] = &self.students[..] else { return None };
        let (name, path) = files.paths.first_key_value().filter(|_| files.paths.len() == 1)?;
        archive::stem(name)?;
        let Download { encoding, scratch, .. } = download;
        let archive = Archive { path, name, encoding, scratch, allowance: Allowance::ARCHIVE };
        let entries = archive.list(&mut Allowance::default()).ok()?;
        let sorted = layout::sort_entries(&entries, download.layout, &Names::new(download.ids));
        Class::of(sorted.filter(|it| it.is_a_class(stem))?, &entries, Some(&archive), download).ok()
    }

    /// Unpacks the entries that count, if they are in an `archive`, and gives them to their students.
    fn of(
        sorted: SortedEntries<'_>,
        entries: &[Entry],
        archive: Option<&Archive<'_>>,
        download: Download<'_>,
    ) -> io::Result<Class> {
        let mut selection = Selection::of(&sorted, &Names::new(download.ids));
        let SortedEntries { layout, strays, .. } = sorted;
        let is_gradescope = layout.platform() == Some(Platform::Gradescope);
        let submitters = if is_gradescope { list_of_submitters(entries) } else { None };
        selection.wanted.extend(submitters.cloned());
        if let Some(archive) = archive {
            archive.unpack(&mut selection.wanted)?.map_err(download_error)?;
        }
        let submitters = selection.wanted.pop_if(|_| submitters.is_some());
        let mut students = selection.into_students(download.scratch)?;
        if let Some(Entry { content, .. }) = submitters {
            let path =
                content.map_err(|why| io::Error::other(format!("{SUBMITTERS_FILE} {why}")))?;
            student::read_submitters(&path, &mut students)?;
        }
        let students = in_order(class_scan::sort_scans(students, download.scratch)?);
        let malformed_name = entries.iter().find(|it| it.is_malformed).map(|it| it.name.clone());
        Ok(Class { students, layout, strays, malformed_name })
    }
}

fn download_error(cause: NotRead) -> io::Error {
    io::Error::other(format!("it {cause}"))
}

/// Returns Gradescope's list. A file of that name further in would be a student's.
fn list_of_submitters(entries: &[Entry]) -> Option<&Entry> {
    let lists = entries.iter().filter(|entry| {
        archive::file_name(&entry.name) == SUBMITTERS_FILE && entry.size <= MAX_METADATA_BYTES
    });
    lists.min_by_key(|entry| entry.name.matches('/').count())
}

/// Sorts the students, numbers those who would have the same title, and doubts those who share an id.
fn in_order(mut students: Vec<Student>) -> Vec<Student> {
    let key = |student: &Student| bare_words(&student.name).join(" ");
    students.sort_by(|a, b| {
        natural_order(&key(a), &key(b)).then_with(|| (&a.name, &a.id).cmp(&(&b.name, &b.id)))
    });
    let mut times_seen: HashMap<String, usize> = HashMap::new();
    let mut first_with_id: HashMap<String, usize> = HashMap::new();
    for index in 0..students.len() {
        let count = times_seen.entry(students[index].title()).or_default();
        *count += 1;
        if *count > 1 {
            students[index].name += &format!(" [{count}]");
        }
        let Some(id) = students[index].id.clone() else { continue };
        let first = *first_with_id.entry(id).or_insert(index);
        if first != index {
            for (one, other) in [(first, index), (index, first)] {
                let doubt = IdentityDoubt::SharedId(students[other].name.clone());
                students[one].identity_doubt.get_or_insert(doubt);
            }
        }
    }
    students
}
