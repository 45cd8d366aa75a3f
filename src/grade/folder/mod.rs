//! The folder that a class is graded into. One run holds it at a time. The judge replaces or removes
//! only files that it wrote and that nobody has changed since.

mod copies;
mod names;
mod scores;
mod ties;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
pub use copies::WorkCopies;
pub use names::{page_files, student_stems};
pub use scores::ScoreChange;
use tempfile::{NamedTempFile, TempPath};
use tile_runner::digest;

use super::cache::CacheFile;
use crate::judge::outputs::OutputStore;
pub use crate::lab::grading_folder::{DECISIONS, STATE};
use crate::record::Results;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
/// The folder of the students' own pages.
pub const FEEDBACK: &str = "feedback";
/// The folder of the teacher's pages, which show hidden cases too.
pub const EVIDENCE: &str = "evidence";
const MANIFEST: &str = "written.json";

/// The digests that each of the judge's files may have. There are two while it is being replaced.
type Manifest = BTreeMap<String, BTreeSet<String>>;

pub struct GradingFolder {
    path: PathBuf,
    manifest: Manifest,
    is_manifest_damaged: bool,
    /// Each file that is ready to take its place, with its digest.
    staged: BTreeMap<String, (TempPath, String)>,
    /// The files of the last run that are still up to date.
    kept: BTreeSet<String>,
    _lock: File,
}

impl GradingFolder {
    /// Locks the folder, and fails now if its reports could not be written later.
    pub fn open(path: &Path, has_gradebook: bool) -> Result<GradingFolder> {
        let reports: &[&str] = if has_gradebook {
            &[RESULTS, GRADES, INDEX, GRADEBOOK]
        } else {
            &[RESULTS, GRADES, INDEX]
        };
        let check = |folder: GradingFolder| {
            reports.iter().try_for_each(|name| folder.check_free(name)).map(|()| folder)
        };
        GradingFolder::lock(path)
            .and_then(check)
            .with_context(|| format!("cannot use the folder {}", path.display()))
    }

    fn lock(path: &Path) -> io::Result<GradingFolder> {
        let state = path.join(STATE);
        fs::create_dir_all(state.join("progress"))?;
        let lock = File::create(state.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another run of the judge is using it"),
            TryLockError::Error(error) => error,
        })?;
        let manifest = read_if_present(&state.join(MANIFEST))?
            .map(|bytes| serde_json::from_slice::<Manifest>(&bytes));
        let folder = GradingFolder {
            path: path.into(),
            is_manifest_damaged: matches!(manifest, Some(Err(_))),
            manifest: manifest.and_then(Result::ok).unwrap_or_default(),
            staged: BTreeMap::new(),
            kept: BTreeSet::new(),
            _lock: lock,
        };
        // A run that was killed leaves its scratch folder behind.
        let _ = fs::remove_dir_all(folder.scratch());
        fs::create_dir_all(folder.scratch())?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A folder that is emptied after the run.
    pub fn scratch(&self) -> PathBuf {
        self.path.join(STATE).join("scratch")
    }

    pub fn decisions(&self) -> Option<PathBuf> {
        decisions_in(&self.path)
    }

    /// The results of the last run, if there was one.
    pub fn results(&self) -> Result<Option<Results>> {
        let path = self.path.join(RESULTS);
        let read =
            || anyhow::Ok(read_if_present(&path)?.as_deref().map(Results::parse).transpose()?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// How `results` change the scores of the last run.
    pub fn score_changes(&self, results: &Results) -> io::Result<Vec<ScoreChange>> {
        match read_if_present(&self.path.join(RESULTS))? {
            Some(earlier) => Ok(scores::changes(&earlier, results)?),
            None => Ok(Vec::new()),
        }
    }

    /// A student's cached results, which are forgotten first if `fresh`.
    pub fn cache(&self, student: &str, fresh: bool) -> io::Result<CacheFile> {
        let name = digest::of_bytes(student.as_bytes()) + ".jsonl";
        let path = self.path.join(STATE).join("progress").join(name);
        if fresh && path.exists() {
            fs::remove_file(&path)?;
        }
        CacheFile::open(path)
    }

    pub fn clear_caches(&self) -> io::Result<()> {
        let progress = self.path.join(STATE).join("progress");
        fs::remove_dir_all(&progress).and_then(|()| fs::create_dir(progress))
    }

    /// Fails if something that is not the judge's has this name.
    pub fn check_free(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_err() || self.is_ours(name) {
            return Ok(());
        }
        let why = if self.is_manifest_damaged {
            format!(
                "may have been edited, and {STATE}/{MANIFEST}, which would tell, is damaged; move the \
                 reports and the folders `feedback` and `evidence` away, and grade again"
            )
        } else if self.manifest.contains_key(name) {
            "was changed after the judge wrote it; move it away, or choose another folder".into()
        } else {
            "was not written by the judge; move it away, or choose another folder".into()
        };
        Err(io::Error::other(format!("{} {why}", path.display())))
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.path.join(name);
        let is_inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let is_file = is_inside && path.symlink_metadata().is_ok_and(|found| found.is_file());
        let digests = self.manifest.get(name).filter(|_| is_file);
        digests.is_some_and(|ours| digest::of_file(&path).is_ok_and(|found| ours.contains(&found)))
    }

    /// Writes a file aside. It takes its place on [`commit`](GradingFolder::commit).
    pub fn stage(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let draft = self.draft(write)?;
        let digest = digest::of_file(&draft)?;
        self.staged.insert(name.to_owned(), (draft, digest));
        Ok(())
    }

    /// Lets a file of the last run outlast the next commit. Returns false if there is no such file.
    pub fn keep(&mut self, name: &str) -> bool {
        let is_there = self.manifest.contains_key(name) && self.path.join(name).exists();
        if is_there {
            self.kept.insert(name.to_owned());
        }
        is_there
    }

    /// Puts the staged files in place, and removes the earlier ones that would now be out of date.
    pub fn commit(&mut self) -> io::Result<()> {
        let staged = std::mem::take(&mut self.staged);
        staged.keys().try_for_each(|name| self.check_free(name))?;
        for (name, (_, digest)) in &staged {
            self.manifest.entry(name.clone()).or_default().insert(digest.clone());
        }
        self.save_manifest()?;

        let kept = std::mem::take(&mut self.kept);
        for name in self.manifest.keys().filter(|name| !staged.contains_key(*name)) {
            if !kept.contains(name) && self.is_ours(name) {
                fs::remove_file(self.path.join(name))?;
            }
        }
        self.manifest.retain(|name, _| kept.contains(name));
        for (name, (draft, digest)) in staged {
            let path = self.path.join(&name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            draft.persist(path)?;
            self.manifest.insert(name, BTreeSet::from([digest]));
        }
        self.save_manifest()
    }

    fn save_manifest(&self) -> io::Result<()> {
        let draft = self.draft(|out| Ok(serde_json::to_writer_pretty(out, &self.manifest)?))?;
        Ok(draft.persist(self.path.join(STATE).join(MANIFEST))?)
    }

    fn draft(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<TempPath> {
        let mut out = io::BufWriter::with_capacity(1 << 16, draft_in(&self.scratch())?);
        write(&mut out)?;
        let file = out.into_inner()?;
        file.as_file().sync_all()?;
        Ok(file.into_temp_path())
    }
}

impl Drop for GradingFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.scratch());
    }
}

/// The path of `decisions.yaml`, if there is one. `decisions.yml` is taken for it too.
pub fn decisions_in(folder: &Path) -> Option<PathBuf> {
    let path = folder.join(DECISIONS);
    [path.clone(), path.with_extension("yml")]
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
}

/// The whole outputs that are kept in a grading folder.
pub fn outputs_in(folder: &Path) -> OutputStore {
    OutputStore::at(folder.join(STATE).join("outputs"))
}

/// A temporary file that, unlike most, has the permissions of an ordinary one.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}
