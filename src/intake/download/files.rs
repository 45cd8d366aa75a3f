//! One student's files, within limits, and what was left out of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tile_runner::digest;
use tile_runner::language::LANGUAGES;

use super::archive::{self, Allowance, Archive, file_name};
use super::entry::{Entry, EntryKind, MAX_NAME_BYTES, NotRead};
use crate::lab::case_names::{is_answer_file, is_document_file};

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
const MAX_NESTING: usize = 3;
/// Archives have a separate limit, because they may be mostly clutter.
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
}

/// What was done to one of a student's files.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileRemark {
    #[error("{file} was taken as {to}")]
    Renamed { file: String, to: String },
    #[error("{file:.100} was left out: {why}")]
    LeftOut { file: String, why: LeftOutBecause },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LeftOutBecause {
    #[error("it is a link")]
    Link,
    #[error("it would lie outside the submission")]
    LeadsOutside,
    #[error("no file can have its name")]
    ImpossibleName,
    #[error("it {0}")]
    Unreadable(NotRead),
    #[error("it is a virtual environment or a build tree")]
    Generated,
    /// It is a source or an answer at the top of such a folder, where no tool puts one.
    #[error("it lies in a virtual environment or a build tree")]
    InGeneratedFolder,
    #[error("it belongs to an earlier attempt")]
    EarlierAttempt,
    #[error("it belongs to an earlier attempt, but the latest lacks its answer")]
    EarlierAnswer,
    /// A later file had this name before the platform marked it. Unless the mark `is_sure` to be the
    /// platform's, both files may have been needed.
    #[error("a later {name} replaces it")]
    Resubmitted { name: String, is_sure: bool },
    #[error("another file in the submission has the same name")]
    NameTaken,
}

/// Why nothing of a submission is judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it has more than 10,000 files")]
    TooManyFiles,
    #[error("it unpacks to more than 256 MiB")]
    TooLarge,
    #[error("its archives are nested more than 3 deep")]
    NestedTooDeeply,
    /// No file is left but this one.
    #[error("{file} {cause}")]
    Unreadable { file: String, cause: NotRead },
}

impl FileRemark {
    /// Whether the student may have lost points by it.
    pub fn is_doubt(&self) -> bool {
        use LeftOutBecause::*;
        let FileRemark::LeftOut { why, .. } = self else { return false };
        matches!(why, Unreadable(_) | InGeneratedFolder | EarlierAnswer | NameTaken)
            || matches!(why, Resubmitted { is_sure: false, .. })
    }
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

    /// Counts an entry against the limits, and returns whether it is a file to keep.
    pub(super) fn admit(&mut self, entry: &Entry) -> bool {
        let name = &entry.name;
        if entry.kind == EntryKind::Folder || name.is_empty() || entry.is_clutter() {
            return false;
        }
        if let Some(folder) = entry.generated_folder() {
            if entry.levels_below_generated == Some(0)
                && (LANGUAGES.is_code(name) || is_answer_file(name) || is_document_file(name))
            {
                self.leave_out(name, LeftOutBecause::InGeneratedFolder);
            }
            self.leave_out(folder, LeftOutBecause::Generated);
            return false;
        }
        self.count += 1;
        let is_archive = archive::stem(name).is_some();
        let total = if is_archive { &mut self.archive_bytes } else { &mut self.bytes };
        *total = total.saturating_add(entry.size);
        let is_impossible = |part: &str| part.len() > 255 || part.contains(char::is_control);
        if self.count > MAX_FILES {
            self.refusal.get_or_insert(Refusal::TooManyFiles);
        } else if self.bytes > MAX_BYTES || self.archive_bytes > MAX_ARCHIVE_BYTES {
            self.refusal.get_or_insert(Refusal::TooLarge);
        } else if entry.kind == EntryKind::Link {
            self.leave_out(name, LeftOutBecause::Link);
        } else if name.split('/').any(|part| part == "..") {
            self.leave_out(name, LeftOutBecause::LeadsOutside);
        } else if name.len() > MAX_NAME_BYTES || name.split('/').any(is_impossible) {
            self.leave_out(name, LeftOutBecause::ImpossibleName);
        } else {
            return true;
        }
        false
    }

    /// Adds a file that was admitted, or the remark that it cannot be read.
    pub(super) fn add(&mut self, name: String, content: Result<PathBuf, NotRead>) {
        let opened = content.and_then(|path| match File::open(&path) {
            Ok(_) => Ok(path),
            Err(error) => Err(NotRead::CannotOpen(error.kind())),
        });
        match opened {
            Ok(path) => drop(self.paths.insert(name, path)),
            Err(cause) => self.leave_out(&name, LeftOutBecause::Unreadable(cause)),
        }
    }

    /// Replaces every archive with what it holds, which is stored in `scratch`, unless the
    /// student's program opens that archive itself. An error is this machine's.
    pub fn unpacked(mut self, encoding: &'static Encoding, scratch: &Path) -> io::Result<Files> {
        // What the archives have taken so far, those that failed included.
        let mut spent = Allowance::default();
        for level in 1.. {
            let packed = self.archives_to_unpack();
            let archives =
                Vec::from_iter(self.paths.extract_if(.., |name, _| packed.contains(name)));
            if level > MAX_NESTING && !archives.is_empty() {
                self.refusal.get_or_insert(Refusal::NestedTooDeeply);
            }
            for (name, path) in &archives {
                let allowance = Allowance::after(spent);
                let archive = Archive { path, name, encoding, scratch, allowance };
                if self.refusal.is_none()
                    && let Err(cause) = self.unpack(&archive, archives.len() == 1, &mut spent)?
                {
                    self.leave_out(name, LeftOutBecause::Unreadable(cause));
                }
            }
            if archives.is_empty() || self.refusal.is_some() {
                self.paths.extend(archives);
                break;
            }
        }
        if self.paths.is_empty() && self.refusal.is_none() {
            self.refusal = self.remarks.iter().find_map(|remark| match remark.clone() {
                FileRemark::LeftOut { file, why: LeftOutBecause::Unreadable(cause) } => {
                    Some(Refusal::Unreadable { file, cause })
                }
                _ => None,
            });
        }
        Ok(self)
    }

    /// Returns the archives whose names no source file has in a string.
    fn archives_to_unpack(&self) -> BTreeSet<String> {
        let mut archives: BTreeSet<_> =
            self.paths.keys().filter(|name| archive::stem(name).is_some()).cloned().collect();
        for (name, path) in &self.paths {
            if !archives.is_empty() && LANGUAGES.is_code(name) {
                let source = fs::read(path).unwrap_or_default();
                let source = String::from_utf8_lossy(&source);
                let strings = source.split(['"', '\'', '/', '\\']);
                let named =
                    BTreeSet::from_iter(strings.filter(|text| archive::stem(text).is_some()));
                archives.retain(|name| !named.contains(file_name(name)));
            }
        }
        archives
    }

    /// The files of an archive that `is_alone` take its place. Any others go into a folder of the
    /// archive's name. The inner error says why the archive as a whole was not read.
    fn unpack(
        &mut self,
        archive: &Archive<'_>,
        is_alone: bool,
        spent: &mut Allowance,
    ) -> io::Result<Result<(), NotRead>> {
        // Its files count instead of it.
        self.count -= 1;
        let mut entries = match archive.list(spent) {
            Ok(entries) => entries,
            Err(cause) => return Ok(Err(cause)),
        };
        entries.retain(|entry| self.refusal.is_none() && self.admit(entry));
        if self.refusal.is_some() {
            return Ok(Ok(()));
        }
        let beside = &archive.name[..archive.name.len() - file_name(archive.name).len()];
        let is_taken = |entry: &Entry| self.paths.contains_key(&format!("{beside}{}", entry.name));
        let has_room = is_alone && !entries.iter().any(is_taken);
        let folder = if has_room { beside.to_owned() } else { format!("{}/", archive.name) };
        Ok(archive.unpack(&mut entries)?.map(|()| {
            for Entry { name, content, .. } in entries {
                self.add(format!("{folder}{name}"), content);
            }
        }))
    }

    /// Returns the digests of the files whose names count, in the order of their names.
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
