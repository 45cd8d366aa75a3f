//! The folder that a class is graded into. One run holds it at a time. The judge replaces or removes
//! only files that it wrote and that nobody has changed since.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};
use tile_runner::digest;

use super::ties::LastTies;
use crate::judge::{Cache, OutputStore};
use crate::lab::overrides::StudentName;
use crate::record::{Results, Submission};

pub use crate::lab::grading_folder::{DECISIONS, STATE};

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
/// The folder of the pages that students get.
pub const FEEDBACK: &str = "feedback";
/// The folder of the teacher's pages, which show hidden cases too.
pub const EVIDENCE: &str = "evidence";
const MANIFEST: &str = "written.json";
const MAX_STEM_CHARACTERS: usize = 50;
const TIES: &str = "ties.json";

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
        let open = || {
            let folder = GradingFolder::lock(path)?;
            let reports = [RESULTS, GRADES, INDEX].into_iter();
            let mut reports = reports.chain(has_gradebook.then_some(GRADEBOOK));
            reports.try_for_each(|name| folder.check_free(name)).map(|()| folder)
        };
        open().with_context(|| format!("cannot use the folder {}", path.display()))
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

    /// The results of the last run, if there was one.
    pub fn results(&self) -> Result<Option<Results>> {
        let path = self.path.join(RESULTS);
        path.exists().then(|| read_results(&path)).transpose()
    }

    /// How `results` change the scores of the last run.
    pub fn score_changes<'a>(&self, results: &'a Results) -> io::Result<Vec<ScoreChange<'a>>> {
        // Reading no more than this is much quicker than reading the whole record.
        #[derive(Deserialize)]
        struct Scores {
            submissions: Vec<StoredScore>,
        }
        let Some(json) = read_if_present(&self.path.join(RESULTS))? else { return Ok(Vec::new()) };
        let now = HashMap::<_, _>::from_iter(results.submissions.iter().map(|it| (it.title(), it)));
        let change = |before: StoredScore| {
            let student = StudentName { name: &before.name, id: before.id.as_deref() }.title();
            let after = now.get(&student).copied();
            let score = after.map(|after| (after.score, after.max_score));
            let has_changed = score != Some((before.score, before.max_score));
            has_changed.then_some(ScoreChange { student, before, after })
        };
        let Scores { submissions } = serde_json::from_slice(&json)?;
        Ok(submissions.into_iter().filter_map(change).collect())
    }

    /// The last ties of each student's entries, by title. Without them, an entry that returns after
    /// a run that lacked its file or its student would pass for a new one.
    pub fn last_ties(&self) -> io::Result<BTreeMap<String, LastTies>> {
        let json = read_if_present(&self.path.join(STATE).join(TIES))?.unwrap_or_default();
        // A damaged file is passed over, as the results have the ties too.
        Ok(serde_json::from_slice(&json).unwrap_or_default())
    }

    pub fn save_ties(&self, results: &Results) -> io::Result<()> {
        let mut all = self.last_ties()?;
        for student in &results.submissions {
            let Some(graded_with) = &student.graded_with else { continue };
            let last = all.entry(student.title()).or_default();
            last.overrides = graded_with.overrides_entry.clone().or(last.overrides.take());
            // `decisions.yaml` is read every time, so an entry that it lacks was taken back.
            last.decisions = graded_with.decisions_entry.clone();
        }
        all.retain(|_, last| *last != LastTies::default());
        self.save_state(TIES, &all)
    }

    /// A student's cached results, which are forgotten first if `fresh`.
    pub fn cache(&self, student: &str, fresh: bool) -> io::Result<Cache> {
        let name = digest::of_bytes(student.as_bytes()) + ".jsonl";
        let path = self.path.join(STATE).join("progress").join(name);
        if fresh && path.exists() {
            fs::remove_file(&path)?;
        }
        Cache::open(path)
    }

    pub fn clear_caches(&self) -> io::Result<()> {
        let progress = self.path.join(STATE).join("progress");
        fs::remove_dir_all(&progress).and_then(|()| fs::create_dir(progress))
    }

    /// Fails if a file of this name exists and is not as the judge wrote it.
    pub fn check_free(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_err() || self.is_as_written(name) {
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

    fn is_as_written(&self, name: &str) -> bool {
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
        self.save_state(MANIFEST, &self.manifest)?;

        let kept = std::mem::take(&mut self.kept);
        for name in self.manifest.keys().filter(|name| !staged.contains_key(*name)) {
            if !kept.contains(name) && self.is_as_written(name) {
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
        self.save_state(MANIFEST, &self.manifest)
    }

    /// Replaces one of the JSON files that the judge keeps for itself.
    pub fn save_state(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let draft = self.draft(|out| Ok(serde_json::to_writer_pretty(out, value)?))?;
        Ok(draft.persist(self.path.join(STATE).join(name))?)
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

pub fn read_results(path: &Path) -> Result<Results> {
    let read = || anyhow::Ok(Results::parse(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Returns what [`GradingFolder::save_state`] wrote, unless the file is missing or damaged.
pub fn read_state<T: DeserializeOwned>(folder: &Path, name: &str) -> Option<T> {
    serde_json::from_slice(&fs::read(folder.join(STATE).join(name)).ok()?).ok()
}

/// The path of `decisions.yaml`, if there is one. `decisions.yml` is taken for it too.
pub fn decisions_in(folder: &Path) -> Option<PathBuf> {
    let paths = [folder.join(DECISIONS), folder.join("decisions.yml")];
    paths.into_iter().find(|path| path.symlink_metadata().is_ok())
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

/// How a new run changes the score of the last one.
pub struct ScoreChange<'a> {
    pub student: String,
    pub before: StoredScore,
    /// Absent for a student who is no longer in the class.
    pub after: Option<&'a Submission>,
}

/// The fields of a stored [`Submission`] that say who got which score.
#[derive(Deserialize)]
pub struct StoredScore {
    name: String,
    id: Option<String>,
    pub score: f64,
    pub max_score: f64,
}

/// `<folder>/<student>.html` for each student.
pub fn page_files(folder: &str, students: &[StudentName<'_>]) -> Vec<String> {
    student_stems(students).iter().map(|stem| format!("{folder}/{stem}.html")).collect()
}

/// Returns a file name for each student. The names are valid on every system, and differ by more
/// than upper and lower case.
pub fn student_stems(students: &[StudentName<'_>]) -> Vec<String> {
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    for student in students {
        *namesakes.entry(stem(student.name).to_lowercase()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let file = |student: &StudentName<'_>| {
        let mut base = stem(student.name);
        if let Some(id) = student.id.filter(|_| namesakes[&base.to_lowercase()] > 1) {
            base = stem(&format!("{base}-{id}"));
        }
        let numbered = (2..).map(|number| format!("{base}-{number}"));
        let mut choices = [base.clone()].into_iter().chain(numbered);
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    students.iter().map(file).collect()
}

fn stem(name: &str) -> String {
    let kept =
        |c: char| if c.is_alphanumeric() || matches!(c, ' ' | '-' | '.' | '·') { c } else { '_' };
    let stem: String = name.chars().take(MAX_STEM_CHARACTERS).map(kept).collect();
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let unnumbered = first.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or_default();
    let is_device =
        ["con", "prn", "aux", "nul"].contains(&&*first) || ["com", "lpt"].contains(&unnumbered);
    if is_device || !stem.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        format!("_{stem}")
    } else {
        stem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_that_cannot_be_read_are_not_taken_for_none() {
        let path = tempfile::tempdir().unwrap();
        let folder = GradingFolder::open(path.path(), false).unwrap();
        assert!(folder.last_ties().unwrap().is_empty());
        fs::create_dir(path.path().join(STATE).join(TIES)).unwrap();
        assert!(folder.last_ties().is_err());
    }

    #[test]
    fn any_names_give_distinct_plain_files() {
        let names = ["Kim", "kim", "kim", "../x", "CON", "-rf", "", "学生 甲", "a?b", "a*b"];
        let student = |(index, name)| StudentName { name, id: (index == 1).then_some("7") };
        let files =
            page_files("feedback", &Vec::from_iter(names.into_iter().enumerate().map(student)));
        let stems =
            ["Kim", "kim-7", "kim-2", "_.._x", "_CON", "_-rf", "_", "学生 甲", "a_b", "a_b-2"];
        assert_eq!(files, stems.map(|stem| format!("feedback/{stem}.html")));
    }
}
