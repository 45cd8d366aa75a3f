//! Applies decisions to students who were graded earlier, without running anything.

use std::io;
use std::path::Path;

use anyhow::{Result, bail};
use tile_core::puzzle::Board;
use tile_core::verdict::Verdict;
use tile_runner::digest;

use super::decide::decide;
use super::folder::GradingFolder;
use super::ties::TiedInstructions;
use super::warning::Warning;
use super::{Instructions, SeenResults};
use crate::intake::answers::Text;
use crate::intake::download::{Class, Student};
use crate::judge::{How, THIS_BUILD, Work, judge};
use crate::judge::{Listener, SolvedCase, SolvedSuite, warn};
use crate::lab::overrides::{self, Decision, Override, StudentName};
use crate::record::{
    CaseRecord, CaseResult, Concern, GradedWith, OwnBoards, QuestionKind, Results, Submission,
};

/// Works from the record alone, without the case files.
#[derive(Default)]
pub struct Redecider {}

impl Redecider {
    /// The verdict on an answer that a person typed.
    pub fn judge(
        &self,
        case: &CaseRecord,
        personal_start: Option<&Board>,
        text: &Text,
    ) -> CaseResult {
        let own_boards = personal_start.map(|start| OwnBoards { start: start.clone(), goal: None });
        self.judge_on(case, own_boards.as_ref(), text)
    }

    fn judge_on(
        &self,
        case: &CaseRecord,
        own_boards: Option<&OwnBoards>,
        text: &Text,
    ) -> CaseResult {
        match SolvedCase::from_record(case) {
            Ok(solved) => {
                judge(&solved, Work::Answer(text), How { boards: own_boards, explain: false })
            }
            Err(why) => {
                let CaseRecord { id, solvable, optimal, .. } = case;
                CaseResult::new(id, *solvable, *optimal, Verdict::JudgeError, why.to_string())
            }
        }
    }

    /// Scores a student by their entry in `decisions.yaml`, and by the overrides that they were
    /// graded with. Returns true if the entry also says to run the work in another way than it was run.
    pub fn apply(
        &self,
        submission: &mut Submission,
        instructions: Instructions,
        cases: &[CaseRecord],
        listener: Listener<'_>,
    ) -> bool {
        let (instructions, needs_run) = prepare(submission, instructions, cases);
        let judge =
            |index: usize, own: Option<&_>, text: &_| self.judge_on(&cases[index], own, text);
        *submission = decide(std::mem::take(submission), instructions, cases, judge, listener);
        needs_run
    }
}

/// An entry for each student. With no file, each is empty.
pub fn read_entries(
    file: Option<&Path>,
    students: &[StudentName<'_>],
    ids: &[String],
) -> Result<Vec<Override>> {
    Ok(match file {
        Some(file) => overrides::read(file, students, ids)?,
        None => vec![Override::default(); students.len()],
    })
}

/// What a person could see of this student in the `stored` results.
pub fn seen_in(stored: Option<&Results>, student: StudentName<'_>) -> Option<SeenResults> {
    let Results { cases, submissions, .. } = stored?;
    let submission = submissions.iter().find(|submission| submission.student_name() == student)?;
    Some(SeenResults::of(submission, cases))
}

/// Applies the folder's `decisions.yaml` to stored results. If they are the folder's `own`, a
/// decision that was taken out of the file is undone too.
pub fn apply_decisions(
    results: &mut Results,
    folder: &GradingFolder,
    own: bool,
    listener: Listener<'_>,
) -> Result<()> {
    if !results.is_class {
        return Ok(());
    }
    let Results { cases, submissions, .. } = results;
    let ids = Vec::from_iter(cases.iter().map(|case| case.id.clone()));
    let names = Vec::from_iter(submissions.iter().map(Submission::student_name));
    let entries = read_entries(folder.decisions().as_deref(), &names, &ids)?;
    let replaced = if own || folder.decisions().is_none() { None } else { folder.results()? };
    let mut all_last_ties = folder.last_ties()?;
    let (redecider, mut not_run) = (Redecider::default(), Vec::new());
    for (submission, decisions) in submissions.iter_mut().zip(entries) {
        let may_change = !decisions.is_empty() || own && submission.graded_with.is_some();
        let earlier = seen_in(replaced.as_ref(), submission.student_name());
        let last_ties = all_last_ties.remove(&submission.title()).unwrap_or_default();
        let instructions =
            Instructions { decisions, earlier, last_ties, ..Instructions::default() };
        if may_change && redecider.apply(submission, instructions, cases, listener) {
            not_run.push(submission.title());
        }
    }
    if !not_run.is_empty() {
        warn(listener, Warning::DecisionsNeedGrading { students: not_run });
    }
    Ok(())
}

/// With `--only`, gives the `earlier` results of the students who are not `chosen`, scored by the
/// cases and the decisions as they are now. `work_of` gives the digest of a student's present work.
pub fn keep_earlier(
    earlier: Results,
    class: &Class,
    chosen: &[usize],
    instructions: &[Instructions],
    suite: &SolvedSuite,
    work_of: impl Fn(&Student) -> io::Result<String>,
    listener: Listener<'_>,
) -> Result<Vec<Submission>> {
    let Results { cases, submissions, .. } = earlier;
    if cases.iter().map(CaseRecord::identity).ne(suite.records.iter().map(CaseRecord::identity)) {
        bail!("the earlier results have other cases than these; grade everyone, without --only");
    }
    let judge = |index: usize, boards: Option<&_>, text: &_| {
        judge(&suite.solved_cases[index], Work::Answer(text), How { boards, ..suite.how() })
    };
    let cases_digest = suite.digest();
    let (mut kept, mut with_other_settings, mut not_run) = (Vec::new(), Vec::new(), Vec::new());
    for mut submission in submissions {
        let place = class
            .students
            .iter()
            .position(|student| (&student.name, &student.id) == (&submission.name, &submission.id));
        if place.is_some_and(|place| chosen.contains(&place)) {
            continue;
        }
        let work = place.map(|place| work_of(&class.students[place])).transpose()?;
        let has_other_work = work.is_some() && work.as_deref() != submission.work();
        let then = graded_with(&mut submission);
        let has_other_settings = then.cases != cases_digest;
        then.is_outdated = has_other_work || has_other_settings || then.judge != *THIS_BUILD;
        if has_other_settings {
            with_other_settings.push(submission.title());
        }

        let own = place.map(|place| instructions[place].clone()).unwrap_or_default();
        let (instructions, needs_run) = prepare(&mut submission, own, &cases);
        if needs_run {
            not_run.push(submission.title());
        }
        kept.push(decide(submission, instructions, &suite.records, judge, listener));
    }
    if !with_other_settings.is_empty() {
        warn(listener, Warning::OtherSettings { students: with_other_settings });
    }
    if !not_run.is_empty() {
        warn(listener, Warning::DecisionsNeedGrading { students: not_run });
    }
    Ok(kept)
}

/// A record from before `decisions.yaml` existed has what `--overrides` decided only as its effect.
fn graded_with(submission: &mut Submission) -> &mut GradedWith {
    let (score, comment) = (submission.set_score, submission.comment.clone());
    let overrides = Decision { score, comment, ..Decision::default() };
    submission.graded_with.get_or_insert(GradedWith { overrides, ..GradedWith::default() })
}

/// What `--overrides` decided when the student was graded.
fn stored_overrides(graded_with: &GradedWith) -> Override {
    let decision = graded_with.overrides.clone();
    let (revision, work) = match &graded_with.overrides_entry {
        Some(entry) => (entry.revision.clone(), entry.written_work.clone()),
        None if decision == Decision::default() => return Override::default(),
        None => (digest::of(&decision), None),
    };
    Override { decision, revision, work, ..Override::default() }
}

/// Brings the submission's concerns up to date. Returns its instructions, and whether they say to
/// run the work in another way than it was run. `cases` are those that it was last scored by.
/// Without `earlier` results, the person saw the submission's own.
fn prepare(
    submission: &mut Submission,
    mut instructions: Instructions,
    cases: &[CaseRecord],
) -> (TiedInstructions, bool) {
    submission.concerns = submission.all_concerns();
    let stored = graded_with(submission).clone();
    instructions.overrides = stored_overrides(&stored);
    if instructions.has_entry() {
        instructions.earlier.get_or_insert_with(|| SeenResults::of(submission, cases));
    }
    let instructions = instructions.for_work(submission.work());

    let needs_run = stored.decided_keys != instructions.decided_keys_digest();
    let why_outdated = if stored.is_outdated {
        Some("the work, the cases or the judge have changed since the work was graded")
    } else {
        needs_run.then_some("the work has not yet been run as decisions.yaml now says")
    };
    submission.concerns.retain(|concern| concern.kind != QuestionKind::OutdatedResults);
    submission
        .concerns
        .extend(why_outdated.map(|why| Concern::new(QuestionKind::OutdatedResults, why)));
    (instructions, needs_run)
}
