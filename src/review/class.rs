//! The class's results in memory, kept in step with `results.json` and `decisions.yaml`.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};
use tile_runner::digest;

use super::decisions::{self, DecisionsFile, GivenPoints, GraderAction, Occasion, WrittenKeys};
use super::reply::Rejection;
use crate::grade::folder::{RESULTS, read_results, student_stems};
use crate::grade::{Instructions, Rescorer, SeenResults};
use crate::lab::case_names::Names;
use crate::lab::overrides::{Override, SEEN};
use crate::lab::yaml;
use crate::record::{CaseResult, Results, Submission, TiedEntry, shown};

/// A file's time and size, which tell whether it was replaced.
pub type FileStamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct ReviewedClass {
    pub results: Results,
    pub results_stamp: FileStamp,
    /// A digest of the cases' ids, boards and points, and of the rubric and the late rule.
    cases_revision: String,
    /// The name of each student's pages and folder, which stands for them in addresses.
    pub stems: Vec<String>,
    pub decisions: DecisionsFile,
    /// Why the files cannot be followed. No decision is taken until that is put right.
    pub problem: Option<String>,
    /// The students whose reports are behind.
    pub unreported: BTreeSet<usize>,
    /// The students whose work has not been run as their entry now says.
    pub to_run: BTreeSet<usize>,
    /// A number that rises with every change, so that a page can tell when to load again.
    pub version: u64,
}

pub fn file_stamp(path: &Path) -> FileStamp {
    let found = path.metadata().ok()?;
    Some((found.modified().ok()?, found.len()))
}

pub fn results_stamp(folder: &Path) -> FileStamp {
    file_stamp(&folder.join(RESULTS))
}

impl ReviewedClass {
    pub fn load(folder: &Path) -> Result<ReviewedClass> {
        let (path, results_stamp) = (folder.join(RESULTS), results_stamp(folder));
        let remedy = "give a folder that `judge grade --out` wrote";
        let results = read_results(&path).map_err(|why| anyhow!("{why:#}; {remedy}"))?;
        if !results.is_class {
            bail!("{} is not of a class; only `judge grade` asks questions", path.display());
        }
        let stems = student_stems(&results.student_names());
        let cases = results.cases.iter().map(|case| (case.identity(), case.points));
        let cases_revision = digest::of((Vec::from_iter(cases), &results.scoring));
        let mut class = ReviewedClass {
            stems,
            results,
            results_stamp,
            cases_revision,
            ..ReviewedClass::default()
        };
        class.read_decisions(folder);
        Ok(class)
    }

    pub fn is_in_step(&self, folder: &Path) -> bool {
        self.problem.is_none()
            && self.results_stamp == results_stamp(folder)
            && decisions::read_text(folder).is_ok_and(|text| text == self.decisions.text)
    }

    /// Takes in what a person or another command has written since.
    pub fn catch_up(&mut self, folder: &Path) {
        if self.results_stamp == results_stamp(folder) {
            return self.read_decisions(folder);
        }
        match ReviewedClass::load(folder) {
            Ok(class) => *self = ReviewedClass { version: self.version + 1, ..class },
            Err(error) => self.problem = Some(format!("{error:#}")),
        }
    }

    fn read_decisions(&mut self, folder: &Path) {
        let read = decisions::read_text(folder).and_then(|text| {
            let in_file = |error: yaml::Error| error.in_file(&decisions::path_in(folder));
            DecisionsFile::parse(text, &self.results).map_err(in_file)
        });
        self.problem = read.map(|file| self.adopt(file)).err().map(|why| why.to_string());
    }

    /// Scores again each student whose entry differs in `decisions`.
    pub fn adopt(&mut self, decisions: DecisionsFile) {
        let before = std::mem::replace(&mut self.decisions, decisions);
        for student in 0..self.stems.len() {
            if before.entries.get(student) != Some(&self.decisions.entries[student]) {
                self.rescore(student, None);
            }
        }
        self.version += 1;
    }

    /// Scores a student by the decisions as they are now, and by new verdicts if they were `regraded`.
    pub fn rescore(&mut self, student: usize, regraded: Option<&Submission>) {
        let Results { cases, scoring, submissions, .. } = &self.results;
        let instructions =
            Instructions { decisions: self.entry(student), ..Instructions::default() };
        let (graded, needs_run) = Rescorer::of_records(cases, scoring, &|_| ())
            .rescore(regraded.unwrap_or(&submissions[student]), instructions);
        if needs_run {
            self.to_run.insert(student);
        } else {
            self.to_run.remove(&student);
        }
        if graded != self.results.submissions[student] {
            self.results.submissions[student] = graded;
            self.unreported.insert(student);
        }
    }

    pub fn find(&self, stem: &str) -> Result<usize, Rejection> {
        let student = self.stems.iter().position(|known| known == stem);
        student.ok_or_else(|| Rejection::not_found("The class has no such student."))
    }

    fn find_case(&self, id: &str) -> Result<usize, Rejection> {
        let case = self.results.cases.iter().position(|case| case.id == id);
        case.ok_or_else(|| Rejection::not_found("The suite has no such case."))
    }

    pub fn result(&self, stem: &str, case: &str) -> Result<&CaseResult, Rejection> {
        Ok(&self.results.submissions[self.find(stem)?].results[self.find_case(case)?])
    }

    /// The verdict that a typed answer would get, if it were saved for the student.
    pub fn judge_typed(
        &self,
        stem: Option<&str>,
        case: &str,
        text: &str,
    ) -> Result<CaseResult, Rejection> {
        let result = stem.map(|stem| self.result(stem, case)).transpose()?;
        let boards = result.and_then(CaseResult::own_boards);
        let rescorer = Rescorer::of_records(&self.results.cases, &self.results.scoring, &|_| ());
        Ok(rescorer.judge_typed(self.find_case(case)?, boards.as_ref(), text))
    }

    /// The digests of the cases as each student was graded on them.
    pub fn cases_digests(&self) -> Vec<String> {
        let graded_with = self.results.submissions.iter().flat_map(|student| &student.graded_with);
        graded_with.map(|graded_with| graded_with.cases.clone()).collect()
    }

    /// The digest of what the student handed in.
    pub fn work(&self, student: usize) -> Option<&str> {
        self.results.submissions[student].work()
    }

    fn seen(&self, student: usize) -> SeenResults {
        SeenResults::of(&self.results.submissions[student], &self.results.cases)
    }

    /// The student's entry in `decisions.yaml`.
    pub fn entry(&self, student: usize) -> Override {
        self.decisions.entries.get(student).cloned().unwrap_or_default()
    }

    /// The student's title, and the instructions to grade them again with this entry.
    pub fn regrade(&self, student: usize, decisions: Override) -> (String, Instructions) {
        let title = self.results.submissions[student].title();
        let earlier = Some(self.seen(student));
        (title, Instructions { decisions, earlier, ..Instructions::default() })
    }

    /// What the student's entry is tied to, and which parts of it are set aside.
    pub fn tied_entry(&self, student: usize) -> TiedEntry {
        let graded_with = self.results.submissions[student].graded_with.as_ref();
        graded_with.and_then(|graded_with| graded_with.decisions_entry.clone()).unwrap_or_default()
    }

    /// The student's entry, written so that putting it back later does not count as an edit.
    pub fn keys_to_restore(&self, student: usize) -> WrittenKeys {
        let (mut keys, entry) = (self.decisions.keys_of(student), self.tied_entry(student));
        if keys.get(SEEN).is_some() || !entry.set_aside.is_empty() {
            keys.tie_to(&entry.ties);
        }
        keys
    }

    /// Returns a digest of the student's entry and work, followed by a digest of their results.
    pub fn revision(&self, student: usize) -> String {
        let Submission { results, computed_score, .. } = &self.results.submissions[student];
        let verdicts = Vec::from_iter(results.iter().map(|result| result.verdict));
        self.entry_revision(student) + &digest::of((&self.cases_revision, verdicts, computed_score))
    }

    fn entry_revision(&self, student: usize) -> String {
        let entry = self.decisions.entries.get(student);
        let decided = entry.map(|entry| (&entry.run, &entry.decision, &entry.work));
        digest::of((decided, self.work(student)))
    }

    /// Whether all that `action` is about is still as it was at `revision`.
    pub fn is_as_seen(&self, student: usize, revision: &str, action: &GraderAction) -> bool {
        match action {
            // The decision that is undone may itself have changed the results since.
            GraderAction::Restore { .. } => revision.starts_with(&self.entry_revision(student)),
            _ => revision == self.revision(student),
        }
    }

    /// More points than the most may be a slip of the finger, so the grader must call them a bonus.
    fn check_points(&self, student: usize, action: &GraderAction) -> Result<(), Rejection> {
        let check = |points: f64, most: f64, what: &str| {
            if points <= most.max(shown(most)) {
                return Ok(());
            }
            let most = shown(most);
            Err(Rejection::invalid(format!(
                "{points} is more than the {most} that {what} is worth. Correct it, or tick Bonus."
            )))
        };
        match action {
            GraderAction::Score(GivenPoints { points, is_bonus: false, .. }) => {
                check(*points, self.results.submissions[student].max_score, "the whole work")
            }
            GraderAction::Points { cases, given: GivenPoints { points, is_bonus: false, .. } } => {
                let ids = BTreeSet::from_iter(cases);
                let mut chosen = self.results.cases.iter().filter(|case| ids.contains(&case.id));
                chosen.try_for_each(|case| check(*points, case.points, &case.id))
            }
            GraderAction::Mark { item, given: GivenPoints { points, is_bonus: false, .. } } => {
                let mut chosen = self.results.scoring.rubric.iter().filter(|it| it.name == *item);
                chosen.try_for_each(|chosen| check(*points, chosen.points, item))
            }
            _ => Ok(()),
        }
    }

    /// The file as it would be after each action on its student.
    pub fn decisions_after(
        &self,
        actions: &[(usize, &GraderAction)],
    ) -> Result<DecisionsFile, Rejection> {
        if let Some(problem) = &self.problem {
            return Err(Rejection::invalid(format!("Put this right first: {problem}")));
        }
        let ids = self.results.case_ids();
        let cases = &Names::new(&ids);
        let time = &humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let mut changed = Vec::new();
        for &(student, action) in actions {
            self.check_points(student, action)?;
            let (results, entry) = (self.seen(student), self.tied_entry(student));
            let occasion = Occasion { cases, work: self.work(student), results, entry, time };
            let keys = action.apply(self.decisions.keys_of(student), &occasion);
            changed.push((student, keys.map_err(Rejection::invalid)?));
        }
        let file = self.decisions.with_entries(changed, &self.results);
        file.map_err(|error| Rejection::invalid(error.message))
    }
}
