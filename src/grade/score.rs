//! Makes a submission's record from its verdicts: the score, the diagnoses and the questions.

use std::collections::HashMap;

use tile_core::verdict::Verdict;

use super::diagnose::diagnose;
use super::questions::{self, Purpose};
use crate::judge::{SolvedSuite, parts_of};
use crate::lab::overrides::{Decision, StudentName};
use crate::lab::suite::scoring::{LateRule, Scoring, StatedTime};
use crate::record::{
    Adaptation, CaseRecord, CaseResult, Cause, Diagnosis, DiagnosisCode, HandedIn, ItemRecord,
    JudgedWork, Lateness, QuestionKind, Submission, Subtotal, SubtotalKind, rounded,
};
use crate::texts::{Locale, text};

/// All that makes a score, beside the verdicts. By default there is nothing.
#[derive(Default)]
pub(super) struct Terms {
    pub decision: Decision,
    pub scoring: Scoring,
    pub handed_in: Option<HandedIn>,
}

/// The suite's rubric and late rule, which all its cases have alike.
pub fn scoring_of(suite: &SolvedSuite) -> Scoring {
    let first = suite.solved_cases.first();
    first.map(|solved| Scoring::clone(&solved.case.settings.scoring)).unwrap_or_default()
}

/// The record of work on which nobody's grade depends.
pub fn record_check(name: &str, work: JudgedWork, cases: &[CaseRecord]) -> Submission {
    record(StudentName { name, id: None }, work, Terms::default(), cases, Purpose::Checking)
}

/// The record of a nameless student's work, about which nothing was decided.
pub fn record_grade(work: JudgedWork, cases: &[CaseRecord]) -> Submission {
    record(StudentName { name: "", id: None }, work, Terms::default(), cases, Purpose::Grading)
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
        record(whole.student_name(), work, Terms::default(), public_cases, Purpose::Grading);
    let is_open = |kind| whole.questions.iter().any(|question| question.kind == kind);
    public.questions.retain(|question| is_shown(question.kind) && is_open(question.kind));
    // The override's scores would tell of the hidden cases.
    Submission { adaptation: None, ..public }
}

/// Every [`Submission`] is made here. The points that the decision gives to single cases must be in
/// the results already.
pub(super) fn record(
    student: StudentName<'_>,
    mut work: JudgedWork,
    Terms { mut decision, scoring, handed_in }: Terms,
    cases: &[CaseRecord],
    purpose: Purpose,
) -> Submission {
    let marks = Vec::from_iter(scoring.rubric.into_iter().map(|item| {
        let mark = decision.marks.remove(&item.name);
        ItemRecord {
            item: item.name,
            description: item.description,
            points: mark.as_ref().map(|mark| mark.points),
            max_points: item.points,
            comment: mark.and_then(|mark| mark.comment),
        }
    }));
    let mut subtotals = folder_subtotals(cases, &work.results);
    subtotals.extend(marks.iter().map(|mark| Subtotal {
        max_score: mark.max_points,
        ..subtotal(&mark.item, SubtotalKind::Rubric, mark.points.unwrap_or(0.0))
    }));
    let earned: f64 = subtotals.iter().map(|subtotal| subtotal.score).sum();
    let max_score = rounded(subtotals.iter().map(|subtotal| subtotal.max_score).sum());

    let (on_time, mut cost) = (decision.score.unwrap_or(earned), 0.0);
    let lateness = scoring.late.map(|rule| {
        let (days, doubt) = match (decision.days_late, &handed_in) {
            (None, Some(handed_in)) => days_late(handed_in, &rule),
            (days, _) => (days.unwrap_or(0), None),
        };
        work.causes.extend(doubt);
        cost = on_time * (rule.per_day * f64::from(days)).min(1.0);
        Lateness { days, cost: rounded(cost), by_hand: decision.days_late.is_some() }
    });
    subtotals.extend((cost > 0.0).then(|| subtotal("(late)", SubtotalKind::Late, -cost)));
    let adjustment = decision.adjust.as_ref().map_or(0.0, |adjust| adjust.points);
    let score = (on_time - cost + adjustment).max(0.0);
    let by_hand = score - (earned - cost);
    if rounded(by_hand) != 0.0 {
        let row = subtotal("(by hand)", SubtotalKind::default(), by_hand);
        subtotals.push(Subtotal { by_hand: true, ..row });
    }
    // Rounding comes last, so that thirds add up to a whole.
    for Subtotal { score, max_score, .. } in &mut subtotals {
        (*score, *max_score) = (rounded(*score), rounded(*max_score));
    }
    let (diagnoses, locale) =
        (diagnose_each_part(cases, &work.results), CaseRecord::locale_of(cases));
    let scored = Submission {
        name: student.name.to_owned(),
        id: student.id.map(str::to_owned),
        score: rounded(score),
        max_score,
        computed_score: work.score(cases),
        diagnoses: match work.proposal() {
            Some(proposal) => borne_out_by_probes(diagnoses, proposal, &work.results, locale),
            None => diagnoses,
        },
        subtotals,
        marks,
        lateness,
        handed_in,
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

/// Each part runs another search, so one's passes say nothing about another's failures. A fault of
/// several parts is told once, with the evidence of the first.
fn diagnose_each_part(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    let mut all: Vec<Diagnosis> = Vec::new();
    for part in parts_of(cases) {
        let lead = String::from_iter(cases[part.start].part.iter().map(|name| format!("{name}: ")));
        for found in diagnose(&cases[part.clone()], &results[part]) {
            match all.iter_mut().find(|earlier| earlier.code == found.code) {
                Some(earlier) => earlier.cases.extend(found.cases),
                None => all.push(Diagnosis { message: lead.clone() + &found.message, ..found }),
            }
        }
    }
    all
}

/// Returns the fewest days late that the download allows, with a cause if there may be more.
fn days_late(handed_in: &HandedIn, rule: &LateRule) -> (u32, Option<Cause>) {
    let Some(time) = handed_in.time.clone() else {
        return (0, handed_in.late.then_some(Cause::LateWithoutTime));
    };
    let Ok(stated) = StatedTime::parse(&time) else {
        return (0, Some(Cause::UnreadableTime(time)));
    };
    let (days, has_zone) = (stated.days_after(&rule.due), stated.has_zone());
    let fewest = *days.start();
    (fewest, (*days.end() > fewest).then_some(Cause::UnknownZone { time, has_zone, days }))
}

fn subtotal(name: &str, kind: SubtotalKind, score: f64) -> Subtotal {
    Subtotal { folder: name.into(), kind, score, ..Subtotal::default() }
}

/// The points in each part or folder, in the order of the cases.
fn folder_subtotals(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Subtotal> {
    let (mut subtotals, mut places) = (Vec::new(), HashMap::new());
    for (case, result) in cases.iter().zip(results) {
        let folder = case.id.split_once('/').map_or("", |(folder, _)| folder);
        let place = *places.entry(folder).or_insert_with(|| {
            let kind = if case.part.is_some() { SubtotalKind::Part } else { SubtotalKind::Folder };
            subtotals.push(subtotal(folder, kind, 0.0));
            subtotals.len() - 1
        });
        subtotals[place].score += case.points_for(result);
        subtotals[place].max_score += case.points;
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
