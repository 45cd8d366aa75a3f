//! Applies decisions to students who were graded earlier, without running anything.

use std::path::Path;

use anyhow::{Result, bail};

use super::folder::GradingFolder;
use super::score::decide;
use super::{Event, Instructions, Listener, SolvedCase, SolvedSuite, Warning};
use crate::core::puzzle::Board;
use crate::core::solver::Solver;
use crate::core::verdict::Verdict;
use crate::input::answers::Text;
use crate::input::download::Class;
use crate::input::overrides::{self, Decision, Override, StudentName};
use crate::record::{CaseRecord, CaseResult, OwnBoards, QuestionKind, Results, Submission};

/// Works from the record alone, without the case files.
#[derive(Default)]
pub struct Redecider {
    solver: Solver,
}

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
        match SolvedCase::from_record(case, &self.solver) {
            Ok(solved) => solved.judge_from(&self.solver, own_boards, text, false),
            Err(why) => {
                let CaseRecord { id, solvable, optimal, .. } = case;
                CaseResult::new(id, *solvable, *optimal, Verdict::JudgeError, why.to_string())
            }
        }
    }

    /// Scores a student by their entry in `decisions.yaml`. Returns true if the entry also says to
    /// run the work in another way than it was run.
    pub fn apply(
        &self,
        submission: &mut Submission,
        decisions: Override,
        cases: &[CaseRecord],
        listener: Listener<'_>,
    ) -> bool {
        let overrides = Override { decision: stored_overrides(submission), ..Override::default() };
        let mut not_run = Vec::new();
        let decision = prepare(submission, Instructions { overrides, decisions }, &mut not_run);
        let judge =
            |index: usize, own: Option<&_>, text: &_| self.judge_on(&cases[index], own, text);
        *submission = decide(std::mem::take(submission), decision, cases, judge, listener);
        !not_run.is_empty()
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
    let (redecider, mut not_run) = (Redecider::default(), Vec::new());
    for (submission, decisions) in submissions.iter_mut().zip(entries) {
        let may_change = decisions != Override::default() || own && submission.questions.is_some();
        if may_change && redecider.apply(submission, decisions, cases, listener) {
            not_run.push(submission.title());
        }
    }
    if !not_run.is_empty() {
        listener(Event::Warning(Warning::DecisionsNeedGrading { students: not_run }));
    }
    Ok(())
}

/// With `--only`, gives the `earlier` results of the students who are not `chosen`, scored by the
/// cases and the decisions as they are now.
pub fn keep_earlier(
    earlier: Option<Results>,
    class: &Class,
    chosen: &[usize],
    instructions: &[Instructions],
    suite: &SolvedSuite,
    listener: Listener<'_>,
) -> Result<Vec<Submission>> {
    let Some(Results { cases, submissions, .. }) = earlier else { return Ok(Vec::new()) };
    if cases.iter().map(CaseRecord::identity).ne(suite.records.iter().map(CaseRecord::identity)) {
        bail!("the earlier results have other cases than these; grade everyone, without --only");
    }
    let judge = |index, own: Option<&_>, text: &_| suite.judge_typed(index, own, text);
    let (mut kept, mut not_run) = (Vec::new(), Vec::new());
    for mut submission in submissions {
        let place = class
            .students
            .iter()
            .position(|student| (&student.name, &student.id) == (&submission.name, &submission.id));
        if place.is_some_and(|place| chosen.contains(&place)) {
            continue;
        }
        let decisions =
            place.map(|place| instructions[place].decisions.clone()).unwrap_or_default();
        let overrides = Override { decision: stored_overrides(&submission), ..Override::default() };
        let decision =
            prepare(&mut submission, Instructions { overrides, decisions }, &mut not_run);
        kept.push(decide(submission, decision, &suite.records, judge, listener));
    }
    let now = suite.digest();
    let is_outdated = |submission: &&Submission| {
        submission.graded_with.as_ref().is_none_or(|then| then.cases != now)
    };
    let students = Vec::from_iter(kept.iter().filter(is_outdated).map(Submission::title));
    if !students.is_empty() {
        listener(Event::Warning(Warning::OtherSettings { students }));
    }
    if !not_run.is_empty() {
        listener(Event::Warning(Warning::DecisionsNeedGrading { students: not_run }));
    }
    Ok(kept)
}

/// What `--overrides` decided when the student was graded.
fn stored_overrides(submission: &Submission) -> Decision {
    match &submission.graded_with {
        Some(graded_with) => graded_with.overrides.clone(),
        None => Decision {
            score: submission.set_score,
            comment: submission.comment.clone(),
            ..Decision::default()
        },
    }
}

/// Brings the submission's concerns up to date, and returns the decision that now holds. A student
/// whose work would have to be run again is added to `not_run`.
fn prepare(
    submission: &mut Submission,
    instructions: Instructions,
    not_run: &mut Vec<String>,
) -> Decision {
    submission.concerns = submission.all_concerns();
    let work = submission.handed_in.as_ref().and_then(|handed_in| handed_in.work.as_deref());
    let (instructions, outdated) = instructions.for_work(work);
    submission.concerns.retain(|concern| concern.kind != QuestionKind::OutdatedDecision);
    submission.concerns.extend(outdated);
    let graded_with = submission.graded_with.get_or_insert_default();
    graded_with.overrides = instructions.overrides.decision.clone();
    if graded_with.decided_keys != instructions.decided_keys_digest() {
        not_run.push(submission.title());
    }
    instructions.decision()
}
