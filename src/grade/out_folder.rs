//! The folder that a class is graded into. One run holds it at a time, and only files that the
//! judge wrote, and nobody has changed since, are ever replaced or removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::Journal;
use crate::digest;

const STATE: &str = ".tile-judge";

/// The digests that each of our files may have. There are two while it is being replaced.
type Manifest = BTreeMap<String, BTreeSet<String>>;

pub struct OutFolder {
    path: PathBuf,
    manifest: Manifest,
    /// Each file that is ready to take its place, with its digest.
    staged: BTreeMap<String, (PathBuf, String)>,
    _lock: File,
}

impl OutFolder {
    pub fn open(path: &Path) -> io::Result<OutFolder> {
        let state = path.join(STATE);
        fs::create_dir_all(state.join("progress"))?;
        let lock = File::create(state.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another run of the judge is using it"),
            TryLockError::Error(error) => error,
        })?;
        let manifest = match fs::read(state.join("written.json")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Manifest::new(),
            bytes => serde_json::from_slice(&bytes?)?,
        };
        let folder =
            OutFolder { path: path.into(), manifest, staged: BTreeMap::new(), _lock: lock };
        // A run that was killed leaves its own behind.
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

    /// A student's saved progress, which is forgotten first if `fresh`.
    pub fn journal(&self, student: &str, fresh: bool) -> io::Result<Journal> {
        let name = digest::of_bytes(student.as_bytes()) + ".jsonl";
        let path = self.path.join(STATE).join("progress").join(name);
        if fresh && path.exists() {
            fs::remove_file(&path)?;
        }
        Journal::open(path)
    }

    /// Forgets everyone's saved progress.
    pub fn start_over(&self) -> io::Result<()> {
        let progress = self.path.join(STATE).join("progress");
        fs::remove_dir_all(&progress).and_then(|()| fs::create_dir(progress))
    }

    /// Fails if something that is not ours has this name.
    pub fn check_free(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_err() || self.is_ours(name) {
            return Ok(());
        }
        let how = match self.manifest.contains_key(name) {
            true => "was changed after the judge wrote it",
            false => "was not written by the judge",
        };
        let remedy = "move it away, or choose another folder";
        Err(io::Error::other(format!("{} {how}; {remedy}", path.display())))
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.path.join(name);
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let is_file = is_inside && path.symlink_metadata().is_ok_and(|found| found.is_file());
        let digests = self.manifest.get(name).filter(|_| is_file);
        digests.is_some_and(|ours| digest::of_file(&path).is_ok_and(|found| ours.contains(&found)))
    }

    /// Writes a file aside. It takes its place on [`commit`](OutFolder::commit).
    pub fn stage(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let draft = self.scratch().join(format!("report-{}", self.staged.len()));
        write_whole(&draft, write)?;
        let digest = digest::of_file(&draft)?;
        self.staged.insert(name.to_owned(), (draft, digest));
        Ok(())
    }

    /// Puts the staged files in place, and removes our earlier ones that would now be out of date.
    pub fn commit(&mut self) -> io::Result<()> {
        let staged = std::mem::take(&mut self.staged);
        staged.keys().try_for_each(|name| self.check_free(name))?;
        for (name, (_, digest)) in &staged {
            self.manifest.entry(name.clone()).or_default().insert(digest.clone());
        }
        self.save_manifest()?;
        for name in self.manifest.keys().filter(|name| !staged.contains_key(*name)) {
            if self.is_ours(name) {
                fs::remove_file(self.path.join(name))?;
            }
        }
        self.manifest.clear();
        for (name, (draft, digest)) in staged {
            let path = self.path.join(&name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            fs::rename(draft, path)?;
            self.manifest.insert(name, BTreeSet::from([digest]));
        }
        self.save_manifest()
    }

    fn save_manifest(&self) -> io::Result<()> {
        let draft = self.scratch().join("written.json");
        write_whole(&draft, |out| Ok(serde_json::to_writer_pretty(out, &self.manifest)?))?;
        fs::rename(draft, self.path.join(STATE).join("written.json"))
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.scratch());
    }
}

fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, File::create(path)?);
    write(&mut out)?;
    out.into_inner()?.sync_all()
}
