//! One review of a grading folder: takes decisions, and lets runs and reports follow them.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde_json::{Value, json};
use tile_core::parallel::lock;

use super::class::{FileStamp, ReviewedClass, results_stamp};
use super::decisions::{EntryChange, GraderAction};
use super::reply::Rejection;
use crate::documents::GridPng;
use crate::export::stage_reports;
use crate::export::uploads::Filler;
use crate::grade::folder::{GradingFolder, STATE};
use crate::grade::{ClassJob, Instructions, grade_students_again};
use crate::judge::Event;
use crate::lab::yaml;
use crate::record::Submission;
use crate::words::first_few;

/// How often to look for edits by hand, and to try again what failed.
const PAUSE: Duration = Duration::from_secs(1);
const MAX_STUDENTS_NAMED: usize = 3;

/// A file, its page if it is a PDF, and its state.
type ScanPage = (PathBuf, Option<usize>, FileStamp);

pub struct ReviewSession {
    /// The canonical path of the grading folder.
    pub(super) path: PathBuf,
    /// How the class was graded, or why that is not known.
    job: Result<ClassJob>,
    gradebook: Option<Filler>,
    class: RwLock<ReviewedClass>,
    /// Runs and reports take turns, as each locks the grading folder.
    folder_turn: Mutex<()>,
    activity: Mutex<Activity>,
    /// Wakes the thread that follows the decisions.
    news: (SyncSender<()>, Mutex<Receiver<()>>),
    /// The page that was last read for its grids, which a browser asks for one by one.
    pub(super) last_grids: Mutex<(ScanPage, Vec<GridPng>)>,
    /// While it is held, no other review can open the folder.
    _lock: File,
}

/// What goes on in the background.
#[derive(Clone, Default)]
struct Activity {
    running: Option<RunProgress>,
    run_failure: Option<String>,
    report_failure: Option<String>,
}

#[derive(Clone, Serialize)]
struct RunProgress {
    students: String,
    done: usize,
    total: usize,
}

impl ReviewSession {
    pub fn open(
        path: &Path,
        job: Result<ClassJob>,
        gradebook: Option<Filler>,
    ) -> Result<ReviewSession> {
        let class = RwLock::new(ReviewedClass::load(path)?);
        let state = path.join(STATE);
        let review_lock = std::fs::create_dir_all(&state)
            .and_then(|()| File::create(state.join("review-lock")))
            .with_context(|| format!("cannot write into {}", path.display()))?;
        if review_lock.try_lock().is_err() {
            bail!("another `judge review` has {} open; use that one, or stop it", path.display());
        }
        let (sender, receiver) = sync_channel(1);
        Ok(ReviewSession {
            path: path.canonicalize()?,
            job,
            gradebook,
            class,
            folder_turn: Mutex::default(),
            activity: Mutex::default(),
            news: (sender, Mutex::new(receiver)),
            last_grids: Mutex::default(),
            _lock: review_lock,
        })
    }

    /// Says so if the gradebook is withheld until `--scale` tells what is meant.
    pub fn why_no_gradebook(&self) -> Option<String> {
        let unsettled = self.gradebook.as_ref()?.factor(&self.read().results).err()?;
        Some(unsettled.to_string())
    }

    fn read(&self) -> RwLockReadGuard<'_, ReviewedClass> {
        self.class.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The class, in step with its files, to be changed.
    fn write(&self) -> RwLockWriteGuard<'_, ReviewedClass> {
        let mut class = self.class.write().unwrap_or_else(PoisonError::into_inner);
        if !class.is_in_step(&self.path) {
            class.catch_up(&self.path);
        }
        class
    }

    /// The class, in step with its files.
    pub(super) fn current(&self) -> RwLockReadGuard<'_, ReviewedClass> {
        if !self.read().is_in_step(&self.path) {
            drop(self.write());
        }
        self.read()
    }

    pub(super) fn status(&self) -> Value {
        let class = self.current();
        let Activity { running, run_failure, report_failure } = lock(&self.activity).clone();
        let problems =
            Vec::from_iter([&class.problem, &run_failure, &report_failure].into_iter().flatten());
        let is_reported = class.unreported.is_empty() && class.to_run.is_empty();
        json!({
            "version": class.version,
            "running": running,
            "is_reported": is_reported,
            "problems": problems,
        })
    }

    /// Saves all the changes, or none. Returns the changes that undo these.
    pub(super) fn decide(&self, changes: Vec<EntryChange>) -> Result<Value, Rejection> {
        let mut class = self.write();
        let mut actions = Vec::new();
        for EntryChange { student, revision, action } in &changes {
            let student = class.find(student)?;
            if !class.is_as_seen(student, revision, action) {
                let name = class.results.submissions[student].title();
                return Err(Rejection::conflict(format!(
                    "The work of {name}, its results or the decisions about it were changed \
                     elsewhere. Look again."
                )));
            }
            actions.push((student, action));
        }
        let decisions = class.decisions_after(&actions)?;
        decisions.save(&self.path, &class.decisions)?;

        let restore = |&(student, _): &(usize, _)| (student, class.keys_to_restore(student));
        let earlier = Vec::from_iter(actions.iter().map(restore));
        class.adopt(decisions);
        let undo = earlier.into_iter().map(|(student, keys)| EntryChange {
            student: class.stems[student].clone(),
            revision: class.revision(student),
            action: GraderAction::Restore { yaml: yaml::to_text(&keys.0) },
        });
        self.wake();
        Ok(json!({"undo": Vec::from_iter(undo)}))
    }

    /// Grades a student with other keys, and saves nothing.
    pub(super) fn try_override(&self, stem: &str, yaml: String) -> Result<Submission, Rejection> {
        let regrade = {
            let class = self.current();
            let student = class.find(stem)?;
            let mut decisions =
                class.decisions_after(&[(student, &GraderAction::SetKeys { yaml })])?;
            class.regrade(student, decisions.entries.swap_remove(student))
        };
        Ok(self.grade(vec![regrade], false)?.remove(0))
    }

    /// Runs a student's work again without the cache, as after a missing module was installed.
    pub(super) fn run_afresh(&self, stem: &str) -> Result<(), Rejection> {
        let student = self.current().find(stem)?;
        self.run(|_| vec![student], true)?;
        self.wake();
        Ok(())
    }

    fn wake(&self) {
        // If the channel is full, the thread will wake anyway.
        let _ = self.news.0.try_send(());
    }

    /// Runs what the decisions ask for and writes the reports, for as long as the review lasts.
    pub(super) fn follow_decisions(&self) -> ! {
        let mut failed_version = None;
        loop {
            self.report();
            let class = self.current();
            let (version, has_runs) = (class.version, !class.to_run.is_empty());
            drop(class);
            // A run that failed would fail again, until something has changed.
            if !has_runs {
                lock(&self.activity).run_failure = None;
            } else if failed_version != Some(version) {
                let failure = self.run(|class| class.to_run.iter().copied().collect(), false).err();
                failed_version = failure.as_ref().map(|_| version);
                let lead = "The decision is saved, but the work could not be run with it";
                lock(&self.activity).run_failure = failure.map(|why| format!("{lead}: {why:#}"));
                continue;
            }
            let _ = lock(&self.news.1).recv_timeout(PAUSE);
        }
    }

    fn run(&self, choose: impl FnOnce(&ReviewedClass) -> Vec<usize>, fresh: bool) -> Result<()> {
        let students = {
            let class = self.current();
            let regrade = |student| class.regrade(student, class.entry(student));
            Vec::from_iter(choose(&class).into_iter().map(regrade))
        };
        let graded = self.grade(students, fresh)?;
        let mut class = self.write();
        for new in &graded {
            let mut names = class.results.submissions.iter().map(Submission::student_name);
            if let Some(student) = names.position(|name| name == new.student_name()) {
                class.rescore(student, Some(new));
            }
        }
        class.version += 1;
        Ok(())
    }

    fn grade(&self, regrades: Vec<(String, Instructions)>, fresh: bool) -> Result<Vec<Submission>> {
        let job = self.job.as_ref().map_err(|why| anyhow!("{why:#}"))?;
        let _turn = lock(&self.folder_turn);
        let titles = Vec::from_iter(regrades.iter().map(|(title, _)| title.clone()));
        let students = first_few(&titles, MAX_STUDENTS_NAMED);
        lock(&self.activity).running = Some(RunProgress { students, done: 0, total: 0 });
        let count = |event| match (event, &mut lock(&self.activity).running) {
            (Event::Judging(more), Some(progress)) => progress.total += more,
            (Event::Judged, Some(progress)) => progress.done += 1,
            _ => {}
        };
        let (digests, records, scoring) = {
            let class = self.read();
            (class.cases_digests(), class.results.cases.clone(), class.results.scoring.clone())
        };
        let job = ClassJob { fresh, ..job.clone() };
        let graded = grade_students_again(&job, &digests, records, scoring, regrades, &count);
        lock(&self.activity).running = None;
        graded
    }

    fn report(&self) {
        let is_behind = !self.current().unreported.is_empty();
        let failure = if is_behind { self.write_reports().err() } else { None };
        lock(&self.activity).report_failure = failure
            .map(|error| format!("The decisions are saved, but the reports are behind: {error:#}"));
    }

    /// A copy of the results is written, so that no decision waits for the disk.
    fn write_reports(&self) -> Result<()> {
        let _turn = lock(&self.folder_turn);
        let mut folder = GradingFolder::open(&self.path, self.gradebook.is_some())?;
        let (results, students) = {
            let class = self.current();
            (class.results.clone(), class.unreported.clone())
        };
        let has_changed = |student| students.contains(&student);
        stage_reports(&mut folder, &results, self.gradebook.as_ref(), has_changed)?;
        let mut class = self.write();
        let committed = folder.commit();
        class.results_stamp = results_stamp(&self.path);
        committed?;
        for student in students {
            if class.results.submissions.get(student) == results.submissions.get(student) {
                class.unreported.remove(&student);
            }
        }
        Ok(())
    }
}
