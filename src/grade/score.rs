//! Makes a submission's record from its verdicts: the score, the diagnoses and the questions.

use std::collections::HashMap;

use tile_core::verdict::Verdict;

use super::diagnose::diagnose;
use super::questions::{self, Purpose};
use crate::lab::overrides::{Decision, StudentName};
use crate::record::{
    Adaptation, CaseRecord, CaseResult, Cause, Diagnosis, DiagnosisCode, JudgedWork, QuestionKind,
    Submission, Subtotal, rounded,
};
use crate::texts::{Locale, text};

/// The record of work on which nobody's grade depends.
pub fn record_check(name: &str, work: JudgedWork, cases: &[CaseRecord]) -> Submission {
    record(StudentName { name, id: None }, work, Decision::default(), cases, Purpose::Checking)
}

/// The record of a nameless student's work, about which nothing was decided.
pub fn record_grade(work: JudgedWork, cases: &[CaseRecord]) -> Submission {
    record(StudentName { name: "", id: None }, work, Decision::default(), cases, Purpose::Grading)
}

/// The record that `whole` would have if the suite had only the `public_cases`, with these `results`.
/// It keeps the concerns and questions whose kind `is_shown`.
pub fn public_record(
    whole: &Submission,
    results: Vec<CaseResult>,
    public_cases: &[CaseRecord],
    is_shown: impl Fn(QuestionKind) -> bool,
) -> Submission {
    let shown = whole.concerns.iter().filter(|concern| is_shown(concern.kind));
    let work = JudgedWork {
        results,
        causes: shown.cloned().map(Cause::Recorded).collect(),
        program: whole.program.clone(),
        adaptation: whole.adaptation.clone(),
        probe_runs: 0,
    };
    let mut public =
        record(whole.student_name(), work, Decision::default(), public_cases, Purpose::Grading);
    let is_open = |kind| whole.questions.iter().any(|question| question.kind == kind);
    public.questions.retain(|question| is_shown(question.kind) && is_open(question.kind));
    // The override's scores would tell of the hidden cases.
    Submission { adaptation: None, ..public }
}

/// Every [`Submission`] is made here. The points that `decision` gives to single cases must be in
/// the results already.
pub(super) fn record(
    student: StudentName<'_>,
    work: JudgedWork,
    decision: Decision,
    cases: &[CaseRecord],
    purpose: Purpose,
) -> Submission {
    let mut subtotals = folder_subtotals(cases, &work.results);
    let earned: f64 = subtotals.iter().map(|folder| folder.score).sum();
    let adjustment = decision.adjust.as_ref().map_or(0.0, |adjust| adjust.points);
    let score = rounded((decision.score.unwrap_or(earned) + adjustment).max(0.0));
    let by_hand = rounded(score - earned);
    if by_hand != 0.0 {
        let folder = "(by hand)".into();
        subtotals.push(Subtotal { folder, score: by_hand, max_score: 0.0, by_hand: true });
    }
    let (diagnoses, locale) = (diagnose(cases, &work.results), CaseRecord::locale_of(cases));
    let scored = Submission {
        name: student.name.to_owned(),
        id: student.id.map(str::to_owned),
        score,
        max_score: rounded(cases.iter().map(|case| case.points).sum()),
        computed_score: work.score(cases),
        diagnoses: match work.proposal() {
            Some(proposal) => borne_out_by_probes(diagnoses, proposal, &work.results, locale),
            None => diagnoses,
        },
        subtotals,
        concerns: work.causes.into_iter().map(questions::concern).collect(),
        set_score: decision.score,
        adjust: decision.adjust,
        confirmed: decision.confirmed.unwrap_or(false),
        comment: decision.comment,
        program: work.program,
        adaptation: work.adaptation,
        probe_runs: work.probe_runs,
        results: work.results,
        ..Submission::default()
    };
    questions::ask(scored, cases, purpose)
}

/// The points in each folder, in the order of the cases.
fn folder_subtotals(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Subtotal> {
    let (mut subtotals, mut places) = (Vec::new(), HashMap::new());
    for (case, result) in cases.iter().zip(results) {
        let folder = case.id.split_once('/').map_or("", |(folder, _)| folder);
        let place = *places.entry(folder).or_insert_with(|| {
            subtotals.push(Subtotal { folder: folder.into(), ..Subtotal::default() });
            subtotals.len() - 1
        });
        subtotals[place].score += case.points_for(result);
        subtotals[place].max_score += case.points;
    }
    for Subtotal { score, max_score, .. } in &mut subtotals {
        (*score, *max_score) = (rounded(*score), rounded(*max_score));
    }
    subtotals
}

/// The verdicts of a program that got the wrong input say nothing about its search. So this keeps
/// only the diagnoses that agree with the proposed override.
fn borne_out_by_probes(
    mut diagnoses: Vec<Diagnosis>,
    Adaptation { keys, .. }: &Adaptation,
    results: &[CaseResult],
    locale: Locale,
) -> Vec<Diagnosis> {
    diagnoses.retain(|diagnosis| match diagnosis.code {
        DiagnosisCode::IgnoresInput => keys.replace.is_some() || keys.start.is_some(),
        DiagnosisCode::FixedGoal => keys.goal.is_some(),
        _ => false,
    });
    if let Some(goal) = keys.goal.as_ref().filter(|_| diagnoses.is_empty()) {
        // A crash comes from the input, and not from the goal.
        let is_explained = |verdict| ![Verdict::Accepted, Verdict::Crash].contains(&verdict);
        let failed = results.iter().filter(|result| is_explained(result.verdict));
        diagnoses.push(Diagnosis {
            code: DiagnosisCode::FixedGoal,
            message: text!(locale, "sign-goal-on-trial-boards", goal = goal.to_string()),
            advice: DiagnosisCode::FixedGoal.advice(locale),
            cases: failed.map(|result| result.case.clone()).collect(),
        });
    }
    diagnoses
}
