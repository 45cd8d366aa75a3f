//! One student's files, within limits.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::Encoding;
use tile_runner::digest;
use tile_runner::language::LANGUAGES;

use super::archive::{self, Allowance, Archive};
use super::entry::{EntryKind, Fetched, ListedEntry, MAX_NAME_BYTES, NotRead, WantedEntries};
use super::remark::{FileRemark, LeftOutBecause, Refusal};
use crate::intake::answers::{is_answer_file, is_document_file};

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
const MAX_NESTING: usize = 3;
/// Archives have a limit of their own, because they may be mostly clutter.
const MAX_ARCHIVE_BYTES: u64 = 1 << 30;
const MAX_REMARKS: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Where each file is, by its name within the submission.
    pub paths: BTreeMap<String, PathBuf>,
    /// The first few files that were left out or renamed.
    pub remarks: Vec<FileRemark>,
    pub refusal: Option<Refusal>,
    count: usize,
    bytes: u64,
    archive_bytes: u64,
    /// What its archives have taken so far, those that failed included.
    spent: Allowance,
}

impl Files {
    /// The remarks on files whose absence may cost the student points.
    pub fn doubts(&self) -> impl Iterator<Item = &FileRemark> {
        self.remarks.iter().filter(|remark| remark.is_doubt() && self.refusal.is_none())
    }

    pub(super) fn remark(&mut self, remark: FileRemark) {
        // Harmless remarks must not crowd out a doubt.
        let alike = self.remarks.iter().filter(|other| other.is_doubt() == remark.is_doubt());
        if alike.count() < MAX_REMARKS && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub(super) fn leave_out(&mut self, file: &str, why: LeftOutBecause) {
        self.remark(FileRemark::LeftOut { file: file.to_owned(), why });
    }

    /// Counts an entry against the limits, and tells whether it is a file to keep.
    pub(super) fn admit(&mut self, entry: &ListedEntry) -> bool {
        if entry.kind == EntryKind::Folder || entry.name.is_empty() || entry.is_clutter() {
            return false;
        }
        if let Some(folder) = entry.generated_folder() {
            let name = &entry.name;
            let may_be_work =
                || LANGUAGES.is_code(name) || is_answer_file(name) || is_document_file(name);
            if entry.levels_below_generated == Some(0) && may_be_work() {
                self.leave_out(name, LeftOutBecause::InGeneratedFolder);
            }
            self.leave_out(folder, LeftOutBecause::Generated);
            return false;
        }
        self.count += 1;
        let is_archive = archive::stem(&entry.name).is_some();
        let total = if is_archive { &mut self.archive_bytes } else { &mut self.bytes };
        *total = total.saturating_add(entry.size);
        if self.count > MAX_FILES {
            self.refusal.get_or_insert(Refusal::TooManyFiles);
        } else if self.bytes > MAX_BYTES || self.archive_bytes > MAX_ARCHIVE_BYTES {
            self.refusal.get_or_insert(Refusal::TooLarge);
        }
        if self.refusal.is_some() {
            return false;
        }
        let Some(why) = reason_to_leave_out(entry) else { return true };
        self.leave_out(&entry.name, why);
        false
    }

    /// Adds a file that was admitted.
    pub(super) fn add(&mut self, name: String, fetched: Fetched) {
        match fetched {
            Ok(path) => drop(self.paths.insert(name, path)),
            Err(cause) => self.leave_out(&name, LeftOutBecause::Unreadable(cause)),
        }
    }

    /// Replaces every archive with what it holds, which is stored in `scratch`, unless the
    /// student's program opens that archive itself. An error is the machine's.
    pub fn unpacked(mut self, encoding: &'static Encoding, scratch: &Path) -> io::Result<Files> {
        for level in 1.. {
            let packed = self.archives_to_unpack();
            let is_archive = |name: &String, _: &mut PathBuf| packed.contains(name);
            let archives: Vec<_> = self.paths.extract_if(.., is_archive).collect();
            if level > MAX_NESTING && !archives.is_empty() {
                self.refusal.get_or_insert(Refusal::NestedTooDeeply);
            }
            for (name, path) in &archives {
                let archive =
                    Archive { path, name, encoding, allowance: Allowance::after(self.spent) };
                if self.refusal.is_none() {
                    self.unpack(&archive, archives.len() == 1, scratch)?;
                }
            }
            if archives.is_empty() || self.refusal.is_some() {
                self.paths.extend(archives);
                break;
            }
        }
        if self.paths.is_empty() && self.refusal.is_none() {
            self.refusal = self.first_unreadable();
        }
        Ok(self)
    }

    /// The archives whose names no source file has in a string.
    fn archives_to_unpack(&self) -> BTreeSet<String> {
        let mut archives: BTreeSet<_> =
            self.paths.keys().filter(|name| archive::stem(name).is_some()).cloned().collect();
        for (name, path) in &self.paths {
            if !archives.is_empty() && LANGUAGES.is_code(name) {
                let source = fs::read(path).unwrap_or_default();
                let source = String::from_utf8_lossy(&source);
                let file_names: BTreeSet<_> = archives.iter().map(|name| file_name(name)).collect();
                let strings = source.split(['"', '\'', '/', '\\']);
                let named: BTreeSet<_> = strings.filter(|text| file_names.contains(text)).collect();
                archives.retain(|name| !named.contains(file_name(name)));
            }
        }
        archives
    }

    fn first_unreadable(&self) -> Option<Refusal> {
        self.remarks.iter().find_map(|remark| match remark {
            FileRemark::LeftOut { file, why: LeftOutBecause::Unreadable(cause) } => {
                Some(Refusal::Unreadable { file: file.clone(), cause: cause.clone() })
            }
            _ => None,
        })
    }

    fn unpack(&mut self, archive: &Archive<'_>, is_alone: bool, scratch: &Path) -> io::Result<()> {
        // Its files count instead of it.
        self.count -= 1;
        let entries = match archive.list(&mut self.spent) {
            Ok(entries) => entries,
            Err(cause) => return self.add_unread(archive, cause),
        };
        let (mut names, mut wanted) = (Vec::new(), WantedEntries::new());
        for (index, entry) in entries.into_iter().enumerate() {
            if self.admit(&entry) {
                wanted.insert(index, entry.size);
                names.push(entry.name);
            } else if self.refusal.is_some() {
                return Ok(());
            }
        }
        let unpacked = match archive.unpack(&wanted, scratch)? {
            Ok(unpacked) => unpacked,
            Err(cause) => return self.add_unread(archive, cause),
        };
        let beside = &archive.name[..archive.name.rfind('/').map_or(0, |slash| slash + 1)];
        let clashes = names.iter().any(|name| self.paths.contains_key(&format!("{beside}{name}")));
        let folder =
            if is_alone && !clashes { beside.into() } else { format!("{}/", archive.name) };
        for (name, fetched) in names.iter().zip(unpacked.into_values()) {
            self.add(format!("{folder}{name}"), fetched);
        }
        Ok(())
    }

    fn add_unread(&mut self, archive: &Archive<'_>, cause: NotRead) -> io::Result<()> {
        self.add(archive.name.to_owned(), Err(cause));
        Ok(())
    }

    /// The digests of the files whose names count, in the order of their names.
    pub fn digests(&self, counts: impl Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let counted = self.paths.iter().filter(|(name, _)| counts(name));
        counted.map(|(_, path)| digest::of_file(path)).collect()
    }

    /// Copies the files into `folder` under their names.
    pub fn lay_out(&self, folder: &Path) -> io::Result<()> {
        for (name, source) in &self.paths {
            // An archive can give a file and a folder the same name. The folder wins.
            let as_folder = format!("{name}/");
            let next = self.paths.range(as_folder.clone()..).next();
            if next.is_none_or(|(other, _)| !other.starts_with(&as_folder)) {
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::copy(source, path)?;
            }
        }
        Ok(())
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn reason_to_leave_out(entry: &ListedEntry) -> Option<LeftOutBecause> {
    let is_impossible = |part: &str| part.len() > 255 || part.contains(char::is_control);
    if entry.kind == EntryKind::Link {
        Some(LeftOutBecause::Link)
    } else if entry.name.split('/').any(|part| part == "..") {
        Some(LeftOutBecause::LeadsOutside)
    } else if entry.name.len() > MAX_NAME_BYTES || entry.name.split('/').any(is_impossible) {
        Some(LeftOutBecause::ImpossibleName)
    } else {
        None
    }
}
