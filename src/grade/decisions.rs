//! Applies what a person decided to work that is judged already. Nothing here runs a program.

use std::iter::zip;
use std::path::Path;

use anyhow::Result;
use tile_core::verdict::Verdict;

use super::folder::{GradingFolder, decisions_in};
use super::questions::Purpose;
use super::score::{Terms, record};
use super::ties::{Instructions, SeenResults, TiedInstructions};
use crate::intake::answers::Text;
use crate::judge::{How, Listener, SolvedCase, SolvedSuite, Work, judge, warn};
use crate::lab::overrides::{self, Override, StudentName};
use crate::lab::suite::scoring::Scoring;
use crate::record::{
    CaseRecord, CaseResult, Cause, GradedWith, HandedIn, JudgedWork, OwnBoards, QuestionKind,
    Results, Submission, shown,
};
use crate::words::first_few;

const MAX_STUDENTS_NAMED: usize = 5;

/// Scores students by their instructions.
pub struct Rescorer<'a> {
    cases: &'a [CaseRecord],
    scoring: &'a Scoring,
    /// Without it, a case is rebuilt from its record when an answer is typed for it.
    suite: Option<&'a SolvedSuite>,
    listener: Listener<'a>,
}

impl<'a> Rescorer<'a> {
    pub fn of_suite(
        suite: &'a SolvedSuite,
        scoring: &'a Scoring,
        listener: Listener<'a>,
    ) -> Rescorer<'a> {
        Rescorer { cases: &suite.records, scoring, suite: Some(suite), listener }
    }

    /// Works without the case files.
    pub fn of_records(
        cases: &'a [CaseRecord],
        scoring: &'a Scoring,
        listener: Listener<'a>,
    ) -> Rescorer<'a> {
        Rescorer { cases, scoring, suite: None, listener }
    }

    /// Judges what a person typed for the case at `index`, on the student's `boards` if they had any.
    pub fn judge_typed(&self, index: usize, boards: Option<&OwnBoards>, text: &str) -> CaseResult {
        let text = Text::decode(text.as_bytes(), encoding_rs::UTF_8);
        let (case, answer) = (&self.cases[index], Work::Answer(&text));
        if let Some(suite) = self.suite {
            return judge(&suite.solved_cases[index], answer, How { boards, ..suite.how() });
        }
        match SolvedCase::from_record(case) {
            Ok(solved) => judge(&solved, answer, How { boards, ..How::default() }),
            Err(why) => {
                let CaseRecord { id, solvable, optimal, .. } = case;
                CaseResult::new(id, *solvable, *optimal, Verdict::JudgeError, why.to_string())
            }
        }
    }

    /// Makes a student's record, with the `instructions` that hold in place of all earlier decisions.
    pub(super) fn score(
        &self,
        student: StudentName<'_>,
        mut work: JudgedWork,
        handed_in: Option<HandedIn>,
        graded_with: GradedWith,
        mut instructions: TiedInstructions,
    ) -> Submission {
        let decided = instructions.decision().cases;
        for (index, result) in work.results.iter_mut().enumerate() {
            if let Some(original) = result.original.take() {
                *result = *original;
            }
            if let Some(answer) = decided.get(&result.case).and_then(|case| case.answer.as_ref()) {
                let typed = self.judge_typed(index, result.own_boards().as_ref(), answer);
                let original = Some(Box::new(result.clone()));
                *result = CaseResult { file: Some("the grader's copy".into()), original, ..typed };
            }
        }
        let (cases, rubric) = (self.cases, &self.scoring.rubric);
        work.causes.extend(instructions.check_against(&work.results, &graded_with, cases, rubric));

        let mut decision = instructions.decision();
        for (case, result) in zip(cases, &mut work.results) {
            let decided = decision.cases.remove(&result.case).unwrap_or_default();
            // A person who reads "of 3.33" and gives 3.33 means all of the points.
            let meant = |points| if points == shown(case.points) { case.points } else { points };
            (result.set_points, result.comment) = (decided.points.map(meant), decided.comment);
        }
        let terms = Terms { decision, scoring: self.scoring.clone(), handed_in };
        let scored = record(student, work, terms, cases, Purpose::Grading);
        self.warn_of_too_many_points(&scored);
        Submission { graded_with: Some(instructions.recorded_in(graded_with)), ..scored }
    }

    /// Scores a stored student anew, with the overrides that they were graded with. Also returns
    /// whether `decisions.yaml` now says to run the work in another way than it was run.
    pub fn rescore(&self, stored: &Submission, instructions: Instructions) -> (Submission, bool) {
        let graded_with = stored.graded_with.clone().unwrap_or_default();
        let mut instructions =
            Instructions { overrides: stored_entry(&graded_with), ..instructions };
        if instructions.has_entry() {
            instructions.earlier.get_or_insert_with(|| SeenResults::of(stored, self.cases));
        }
        let instructions = instructions.for_work(stored.work());
        let needs_run = graded_with.decided_keys != instructions.decided_keys_digest();

        let mut concerns = stored.concerns.clone();
        let found_anew =
            [QuestionKind::OutdatedDecision, QuestionKind::OutdatedResults, QuestionKind::Late];
        concerns.retain(|concern| !found_anew.contains(&concern.kind));
        let mut work = JudgedWork::from(Submission { concerns, ..stored.clone() });
        if graded_with.is_outdated {
            work.causes.push(Cause::OutdatedResults);
        } else if needs_run {
            work.causes.push(Cause::OverrideNotRun);
        }
        let (handed_in, rerun) = (stored.handed_in.clone(), stored.rerun.clone());
        let scored = self.score(stored.student_name(), work, handed_in, graded_with, instructions);
        (Submission { rerun, effort: stored.effort.clone(), ..scored }, needs_run)
    }

    /// Rescores each student, and warns of those whose work has to be run again.
    pub(super) fn rescore_all(&self, students: Vec<(&mut Submission, Instructions)>) {
        let mut not_run = Vec::new();
        for (student, instructions) in students {
            let needs_run;
            (*student, needs_run) = self.rescore(student, instructions);
            not_run.extend(needs_run.then(|| student.title()));
        }
        let lead = "decisions.yaml changes how the work of these students is run";
        warn_about(self.listener, lead, &not_run, "that takes effect with the next `judge grade`");
    }

    /// Such points may be a bonus, or a slip of the finger.
    fn warn_of_too_many_points(&self, student: &Submission) {
        let check = |points: Option<f64>, most: f64, place: &str| {
            if let Some(points) = points.filter(|&points| points > most) {
                let (name, most) = (student.title(), shown(most));
                warn(self.listener, format!("{name} is given {points} of {most} points{place}"));
            }
        };
        for (case, result) in self.cases.iter().zip(&student.results) {
            check(result.set_points, case.points, &format!(" on {}", case.id));
        }
        for mark in &student.marks {
            check(mark.points, mark.max_points, &format!(" for {}", mark.item));
        }
        check(student.set_score, student.max_score, "");
    }
}

/// The entry that `--overrides` had when the student was graded, without the keys for running.
fn stored_entry(graded_with: &GradedWith) -> Override {
    let entry = graded_with.overrides_entry.clone().unwrap_or_default();
    let decision = graded_with.overrides.clone();
    Override { decision, revision: entry.revision, work: entry.written_work, ..Override::default() }
}

/// Warns `<lead>: <the first few names>; <remedy>`, unless there are no names.
pub(super) fn warn_about(listener: Listener<'_>, lead: &str, names: &[String], remedy: &str) {
    if !names.is_empty() {
        warn(listener, format!("{lead}: {}; {remedy}", first_few(names, MAX_STUDENTS_NAMED)));
    }
}

/// Returns an entry for each student. With no file, each is empty.
pub(super) fn read_entries(
    file: Option<&Path>,
    students: &[StudentName<'_>],
    ids: &[String],
    scoring: &Scoring,
) -> Result<Vec<Override>> {
    let empty = || Ok(vec![Override::default(); students.len()]);
    Ok(file.map_or_else(empty, |file| overrides::read(file, students, ids, scoring))?)
}

/// Returns each student's entries in the file of `overrides` and in the folder's decisions. With
/// `reads_last_results`, it adds what the person saw in the folder's last results.
pub(super) fn read_instructions(
    overrides: Option<&Path>,
    folder: &GradingFolder,
    students: &[StudentName<'_>],
    ids: &[String],
    scoring: &Scoring,
    reads_last_results: bool,
) -> Result<Vec<Instructions>> {
    let overrides = read_entries(overrides, students, ids, scoring)?;
    let decisions = read_entries(decisions_in(folder.path()).as_deref(), students, ids, scoring)?;
    let mut last_ties = folder.last_ties()?;
    let mut all = Vec::new();
    for (student, (overrides, decisions)) in students.iter().zip(zip(overrides, decisions)) {
        let last_ties = last_ties.remove(&student.title()).unwrap_or_default();
        all.push(Instructions { overrides, decisions, earlier: None, last_ties });
    }
    if reads_last_results
        && all.iter().any(Instructions::has_entry)
        && let Some(Results { cases, submissions, .. }) = folder.results()?
    {
        for (student, instructions) in zip(students, &mut all).filter(|(_, it)| it.has_entry()) {
            let stored = submissions.iter().find(|stored| stored.student_name() == *student);
            instructions.earlier = stored.map(|stored| SeenResults::of(stored, &cases));
        }
    }
    Ok(all)
}

/// Applies the folder's `decisions.yaml` to stored results. If they are the folder's last results,
/// a decision that was taken out of the file is undone too.
pub fn apply_decisions(
    results: &mut Results,
    folder: &GradingFolder,
    are_last_results: bool,
    listener: Listener<'_>,
) -> Result<()> {
    if results.is_class {
        let (names, ids) = (results.student_names(), results.case_ids());
        // Reading the last results again would only give `results`.
        let scoring = &results.scoring;
        let instructions =
            read_instructions(None, folder, &names, &ids, scoring, !are_last_results)?;
        let students = results.submissions.iter_mut().zip(instructions);
        // Results that do not name their cases may lack the facts behind their questions, so only a
        // decision is reason to score them anew.
        let is_safe = |with: &GradedWith| !with.cases.is_empty() || with.decisions_entry.is_some();
        let may_change = students.filter(|(student, instructions)| {
            instructions.has_entry() || are_last_results && student.graded_with.iter().any(is_safe)
        });
        Rescorer::of_records(&results.cases, scoring, listener).rescore_all(may_change.collect());
    }
    Ok(())
}
