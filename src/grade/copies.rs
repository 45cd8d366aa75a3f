//! Each student's unpacked work, left in `submissions/<student>/` for people and other tools.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use tile_runner::clutter::is_clutter;
use tile_runner::digest;
use walkdir::WalkDir;

use crate::intake::download::Files;
use crate::lab::grading_folder::{EDITED_SUBMISSIONS, STATE, SUBMISSIONS};

pub struct WorkCopies {
    grading_folder: PathBuf,
    pub(super) root: PathBuf,
    /// It has a [`CopyRecord`] for each student.
    records: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct CopyRecord {
    /// The digest of what was handed in.
    work: String,
    /// The digest of the copy as it was made.
    copy: String,
}

impl WorkCopies {
    /// If `submissions` is the teacher's own, such as the download, the copies are kept out of sight.
    pub fn of(grading_folder: &Path) -> WorkCopies {
        let state = grading_folder.join(STATE);
        let (usual, hidden) = (grading_folder.join(SUBMISSIONS), state.join(SUBMISSIONS));
        let records = state.join("copies");
        let is_taken = usual.symlink_metadata().is_ok() && !records.exists();
        let root = if is_taken || hidden.exists() { hidden } else { usual };
        WorkCopies { grading_folder: grading_folder.to_owned(), root, records }
    }

    pub fn folder(&self, student: &str) -> PathBuf {
        self.root.join(student)
    }

    /// The names of the student's files. Links are not followed.
    pub fn names(&self, student: &str) -> Vec<String> {
        files_in(&self.folder(student), false).into_iter().map(|(name, _)| name).collect()
    }

    /// Whether the student's copy is of this work, and still as it was made.
    pub fn holds(&self, student: &str, work: &str) -> bool {
        let now = digest_of(&self.folder(student), false);
        self.record(student).is_some_and(|record| record.work == work && record.copy == now)
    }

    /// Makes room for copies, and takes away those of everyone but `students`.
    pub(super) fn keep_only(&self, students: &[String]) -> io::Result<()> {
        fs::create_dir_all(&self.root)?;
        fs::create_dir_all(&self.records)?;
        for record in fs::read_dir(&self.records)? {
            let student = record?.file_name().to_string_lossy().into_owned();
            if !students.contains(&student) {
                self.take_away(&student)?;
                fs::remove_file(self.records.join(student))?;
            }
        }
        Ok(())
    }

    /// Copies the student's `work` unless it is there. The copy is drafted in `scratch`.
    pub(super) fn update(
        &self,
        student: &str,
        work: &str,
        files: &Files,
        scratch: &Path,
    ) -> io::Result<()> {
        let folder = self.folder(student);
        if folder.is_dir() && self.record(student).is_some_and(|record| record.work == work) {
            return Ok(());
        }
        let aside = tempfile::tempdir_in(scratch)?;
        let draft = aside.path().join("copy");
        fs::create_dir(&draft)?;
        files.lay_out(&draft)?;
        let record = CopyRecord { work: work.to_owned(), copy: digest_of(&draft, true) };
        self.take_away(student)?;
        fs::write(self.records.join(student), serde_json::to_vec(&record)?)?;
        fs::rename(draft, folder)
    }

    fn record(&self, student: &str) -> Option<CopyRecord> {
        serde_json::from_slice(&fs::read(self.records.join(student)).ok()?).ok()
    }

    /// Removes the student's copy, or moves it aside if it is not as the judge made it.
    fn take_away(&self, student: &str) -> io::Result<()> {
        let folder = self.folder(student);
        if folder.symlink_metadata().is_err() {
            return Ok(());
        }
        if self.record(student).is_some_and(|record| record.copy == digest_of(&folder, true)) {
            return fs::remove_dir_all(folder);
        }
        let edited = self.grading_folder.join(EDITED_SUBMISSIONS);
        fs::create_dir_all(&edited)?;
        let mut places = (1..).map(|number| edited.join(format!("{student}-{number}")));
        let free = places.find(|place| place.symlink_metadata().is_err());
        fs::rename(folder, free.unwrap_or_default())
    }
}

/// Each plain file's name and path, in order.
fn files_in(folder: &Path, with_clutter: bool) -> Vec<(String, PathBuf)> {
    let walk = WalkDir::new(folder).follow_root_links(false).min_depth(1).sort_by_file_name();
    let found =
        walk.into_iter().filter_entry(|entry| with_clutter || !is_clutter(entry.file_name()));
    let files = found.flatten().filter(|entry| entry.file_type().is_file());
    let named = |path: PathBuf| {
        let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
        (Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"), path)
    };
    files.map(|entry| named(entry.into_path())).collect()
}

fn digest_of(folder: &Path, with_clutter: bool) -> String {
    let files = files_in(folder, with_clutter).into_iter();
    digest::of(Vec::from_iter(files.map(|(name, path)| (name, digest::of_file(&path).ok()))))
}
