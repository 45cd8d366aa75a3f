//! Reads a class's download, a folder or an archive, into its students and their files.
//!
//! The entries are listed, the layout labels each with whose it is, the roster decides which ones
//! count, and only those are unpacked.

mod archive;
mod attempts;
#[cfg(feature = "documents")]
mod class_scan;
mod entry;
mod files;
mod layout;
mod listing;
mod metadata;
mod person;
mod remark;
mod roster;
mod student;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use archive::Allowance;
use encoding_rs::Encoding;
use entry::{Fetched, WantedEntries};
pub use files::Files;
pub use layout::{DownloadLayout, Platform, StrayFile, is_group_name};
use listing::DownloadListing;
pub use person::{Person, title};
pub use remark::FileRemark;
use remark::{IdentityDoubt, LeftOutBecause};
use roster::{EntryUse, Roster};
pub use student::Student;
use tile_runner::digest;

use super::answers::Names;
use crate::lab::suite::natural_order;

/// A platform's file about the submissions is not read if it is larger.
const MAX_METADATA_BYTES: u64 = 256 << 20;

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
        #[cfg(feature = "documents")]
        if let Some(students) = class_scan::students_in(path, download.scratch)? {
            let (students, layout) =
                (in_order(students), DownloadLayout::Platform(Platform::Plain));
            return Ok(Class { students, layout, strays: Vec::new(), malformed_name: None });
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let listing = if path.is_dir() {
            DownloadListing::of_folder(path, download.left_out, download.encoding)?
        } else if archive::stem(&name).is_some() {
            DownloadListing::of_archive(path, &name, download.encoding, Allowance::CLASS)?
        } else {
            return Err(io::Error::other("give a folder, or a zip, 7z, rar or tar archive"));
        };
        if let Some(class) = Class::in_listing(&listing, download)? {
            return Ok(class.in_lone_archive(download).unwrap_or(class));
        }
        let as_plain = Class::in_listing(&listing, Download { layout: None, ..download })?;
        as_plain.and_then(|class| class.in_lone_archive(download)).ok_or_else(|| {
            let first = listing.entries.iter().find(|entry| !entry.is_clutter());
            let example =
                first.map(|entry| format!(", such as {}", entry.name)).unwrap_or_default();
            io::Error::other(format!("--layout fits none of its names{example}"))
        })
    }

    /// Where the only submission is one archive with a class in it, this returns that class.
    fn in_lone_archive(&self, download: Download<'_>) -> Option<Class> {
        let [Student { id: None, name: stem, files, .. }] = &self.students[..] else { return None };
        let (name, path) = files.paths.first_key_value().filter(|_| files.paths.len() == 1)?;
        archive::stem(name)?;
        let listing =
            DownloadListing::of_archive(path, name, download.encoding, Allowance::ARCHIVE).ok()?;
        let inner = Class::in_listing(&listing, download).ok()??;
        let people = inner.students.iter().filter(|student| !layout::is_common_name(&student.name));
        let is_plain_class =
            layout::is_class_name(stem) && 2 * people.count() > inner.students.len();
        (inner.layout.platform() != Some(Platform::Plain) || is_plain_class).then_some(inner)
    }

    /// Returns nothing if no name fits the layout that was asked for.
    fn in_listing(
        listing: &DownloadListing<'_>,
        download: Download<'_>,
    ) -> io::Result<Option<Class>> {
        let (entries, cases) = (&listing.entries, Names::new(download.ids));
        let Some(sorted) = layout::sort_entries(entries, download.layout, &cases) else {
            return Ok(None);
        };
        let mut students =
            fetch_files(Roster::of(&sorted, entries, &cases), listing, download.scratch)?;
        if sorted.layout.platform() == Some(Platform::Gradescope) {
            name_submitters(&mut students, listing, download.scratch)?;
        }
        #[cfg(feature = "documents")]
        let students = sort_scans(students, download.scratch)?;
        let students = in_order(students);
        let malformed = entries.iter().find(|entry| entry.is_malformed);
        let malformed_name = malformed.map(|entry| entry.name.clone());
        Ok(Some(Class { students, layout: sorted.layout, strays: sorted.strays, malformed_name }))
    }
}

/// Every page of a teacher's scan is searched, so a PDF that is past a student's limit must first
/// show that it is one.
#[cfg(feature = "documents")]
fn sort_scans(mut students: Vec<Student>, scratch: &Path) -> io::Result<Vec<Student>> {
    let is_past_limit = |student: &mut Student| {
        let paths = &student.files.paths;
        student.id.is_none()
            && paths.len() == 1
            && paths.values().any(|path| tile_documents::scan::is_one_students_pdf_past_limit(path))
    };
    let mut not_searched: Vec<Student> = students.extract_if(.., is_past_limit).collect();
    not_searched.extend(class_scan::sort_scans(students, scratch)?);
    Ok(not_searched)
}

fn in_order(mut students: Vec<Student>) -> Vec<Student> {
    students.sort_by(|a, b| {
        natural_order(&a.name.to_lowercase(), &b.name.to_lowercase())
            .then_with(|| (&a.name, &a.id).cmp(&(&b.name, &b.id)))
    });
    keep_apart(&mut students);
    students
}

/// Gives the roster's students their files.
fn fetch_files(
    roster: Roster,
    listing: &DownloadListing<'_>,
    scratch: &Path,
) -> io::Result<Vec<Student>> {
    let Roster { mut students, mut uses } = roster;
    uses.retain(|&index, entry_use| match *entry_use {
        EntryUse::Work(student, _) | EntryUse::Copy(student, _) => {
            students[student].files.refusal.is_none()
        }
        EntryUse::Receipt(_) => listing.entries[index].size <= MAX_METADATA_BYTES,
    });
    let wanted = uses.keys().map(|&index| (index, listing.entries[index].size)).collect();
    let (mut copies, mut receipts) = (Vec::new(), Vec::new());
    for (entry_use, fetched) in
        uses.into_values().zip(listing.fetch(&wanted, scratch)?.into_values())
    {
        match entry_use {
            EntryUse::Work(student, name) => students[student].files.add(name, fetched),
            EntryUse::Copy(student, name) => copies.push((student, name, fetched)),
            EntryUse::Receipt(student) => receipts.push((student, fetched)),
        }
    }
    for (student, name, copy) in copies {
        let files = &mut students[student].files;
        if !has_same_bytes(files.paths.get(&name), &copy)? {
            files.leave_out(&name, LeftOutBecause::NameTaken);
        }
    }
    for (student, receipt) in receipts {
        match receipt {
            Ok(path) => metadata::read_receipt(&path, &mut students[student], scratch)?,
            Err(cause) => students[student].files.add("the receipt".into(), Err(cause)),
        }
    }
    Ok(students)
}

fn has_same_bytes(original: Option<&PathBuf>, copy: &Fetched) -> io::Result<bool> {
    let (Some(original), Ok(copy)) = (original, copy) else { return Ok(false) };
    Ok(digest::of_file(original)? == digest::of_file(copy)?)
}

fn name_submitters(
    students: &mut [Student],
    listing: &DownloadListing<'_>,
    scratch: &Path,
) -> io::Result<()> {
    let lists = listing.entries.iter().enumerate().filter(|(_, entry)| {
        entry.name.rsplit('/').next() == Some(metadata::SUBMITTERS_FILE)
            && entry.size <= MAX_METADATA_BYTES
    });
    // A file of that name further in would be a student's own.
    let outermost = lists.min_by_key(|(_, entry)| entry.name.matches('/').count());
    let wanted = WantedEntries::from_iter(outermost.map(|(index, entry)| (index, entry.size)));
    for fetched in listing.fetch(&wanted, scratch)?.into_values() {
        let unreadable = |cause| format!("{} {cause}", metadata::SUBMITTERS_FILE);
        metadata::read_submitters(
            &fetched.map_err(unreadable).map_err(io::Error::other)?,
            students,
        )?;
    }
    Ok(())
}

/// Numbers the students who would have the same title, and doubts those who share an id.
fn keep_apart(students: &mut [Student]) {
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
}
