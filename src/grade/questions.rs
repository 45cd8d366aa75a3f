//! Decides when a person must look at a submission. Every question is raised here.

use std::collections::HashSet;

use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::digest;
use tile_runner::language::CrashCause;

use super::Purpose;
use crate::grade::diagnose::diagnose;
use crate::record::{
    CaseRecord, CaseResult, Concern, Diagnosis, DiagnosisCode, Question, QuestionKind, RunRecord,
    Submission,
};

/// More typed answers than this that are all unreadable are taken to have one cause.
const MAX_SEPARATE_QUESTIONS: usize = 3;
/// Within one move of the goal, an echo of the input is a right answer.
const LEAST_TELLING_DEPTH: usize = 2;
/// A program that solves only one of so many boards may have that board built in.
const ENOUGH_TO_DOUBT_ONE_PATH: usize = 3;

pub fn open_questions(
    submission: &Submission,
    cases: &[CaseRecord],
    purpose: Purpose,
) -> Vec<Question> {
    let mut questions = all_questions(submission, cases, purpose);
    questions.retain(|question| !is_closed_by_decision(question.kind, submission));
    questions
}

/// Whether the `score` or `confirmed` that a person gave closes a question of this kind.
fn is_closed_by_decision(kind: QuestionKind, submission: &Submission) -> bool {
    match kind {
        QuestionKind::OutdatedDecision | QuestionKind::OutdatedResults => false,
        // `confirmed` lets the verdicts stand, and a case that the judge failed on has none.
        QuestionKind::JudgeError => submission.set_score.is_some(),
        _ => submission.is_settled(),
    }
}

fn all_questions(submission: &Submission, cases: &[CaseRecord], purpose: Purpose) -> Vec<Question> {
    let concerns =
        submission.concerns.iter().filter(|concern| is_open(concern.kind, &submission.results));
    let mut questions = Vec::from_iter(concerns.map(|concern| about_whole(submission, concern)));
    questions.extend(about_cases(submission, purpose));
    if let Some(found) = submission.proposal() {
        // The override is the answer to these.
        use QuestionKind::*;
        questions.retain(|question| {
            !matches!(
                question.kind,
                UnclearEntryPoint | Unreadable | KnownCrash | Slow | StoppedAfterAnswer
            )
        });
        if is_open(ProposedOverride, &submission.results) {
            let message = super::score::proposal::question(found, submission.max_score);
            questions.push(about_whole(submission, &Concern::new(ProposedOverride, message)));
        }
        return questions;
    }
    if purpose == Purpose::Grading
        && is_open(QuestionKind::Mismatched, &submission.results)
        && questions.iter().all(|question| question.kind != QuestionKind::Mismatched)
        && !explain_the_failures(&questions, submission)
        && let Some(message) = mismatch(submission, cases).or_else(|| one_estimate(submission))
    {
        questions.push(about_whole(submission, &Concern::new(QuestionKind::Mismatched, message)));
    }
    questions
}

/// Whether a question of this kind, about a whole submission, still matters to its score.
fn is_open(kind: QuestionKind, results: &[CaseResult]) -> bool {
    let mut undecided = results.iter().filter(|result| !result.is_decided_by_hand());
    match kind {
        QuestionKind::OutdatedDecision | QuestionKind::OutdatedResults | QuestionKind::Identity => {
            true
        }
        QuestionKind::OverlookedWork => undecided.any(|result| result.verdict != Verdict::Accepted),
        _ => undecided.next().is_some(),
    }
}

fn about_whole(submission: &Submission, Concern { kind, message }: &Concern) -> Question {
    let namesakes = submission.concerns.iter().filter(|concern| concern.kind == *kind);
    let number = namesakes.take_while(|concern| concern.message != *message).count();
    let id = question_id(submission, *kind, &number.to_string());
    Question { id, case: None, cases: Vec::new(), kind: *kind, message: message.clone() }
}

fn question_id(submission: &Submission, kind: QuestionKind, subject: &str) -> String {
    digest::of((&submission.name, &submission.id, kind, subject))[..12].to_owned()
}

fn kind_of(result: &CaseResult, purpose: Purpose) -> Option<QuestionKind> {
    // Handwriting may be misread, so it never fails without a person.
    if result.evidence.handwriting.is_some() && result.verdict != Verdict::Accepted {
        let has_page = result.file.is_some();
        return Some(if has_page { QuestionKind::Handwriting } else { QuestionKind::MissingPage });
    }
    let cause = result.run.as_ref().and_then(|run| run.known_cause.as_ref());
    let is_grading = purpose == Purpose::Grading;
    let has_note = |note| result.as_handed_in().notes.contains(&note);
    let is_slow = result.run.as_ref().and_then(RunRecord::seconds_to_be_right).is_some();
    match (result.verdict, cause) {
        (Verdict::JudgeError, _) => Some(QuestionKind::JudgeError),
        (Verdict::Unproven, _) => Some(QuestionKind::Unproven),
        (_, Some(CrashCause::Refused)) if is_grading => Some(QuestionKind::Refused),
        (Verdict::Unreadable, _) => Some(QuestionKind::Unreadable),
        (_, Some(CrashCause::Refused)) => None,
        (Verdict::Crash, Some(_)) => Some(QuestionKind::KnownCrash),
        (Verdict::TimeLimit, _) if is_slow => Some(QuestionKind::Slow),
        _ if !is_grading => None,
        _ if result.was_stopped_after_answer() => Some(QuestionKind::StoppedAfterAnswer),
        _ if has_note(Note::SharedProgram) => Some(QuestionKind::SharedProgram),
        _ if has_note(Note::ShallowStandIn) => Some(QuestionKind::ShallowStandIn),
        _ => None,
    }
}

impl CaseResult {
    /// Whether a limit or a signal followed a right answer. An error exit is neither.
    pub(in crate::grade) fn was_stopped_after_answer(&self) -> bool {
        self.notes.contains(&Note::AnswerWasRight)
            && self.run.as_ref().is_some_and(|run| run.exit_code.is_none())
    }
}

/// What the result's own message leaves out of a question.
fn further_facts(kind: QuestionKind, result: &CaseResult) -> String {
    match (kind, result.run.as_ref().and_then(RunRecord::seconds_to_be_right)) {
        (QuestionKind::Refused, _) => format!("; {}", CrashCause::Refused),
        (QuestionKind::StoppedAfterAnswer, _) => format!("; {}", Note::AnswerWasRight.meaning()),
        (QuestionKind::ShallowStandIn, _) => format!("; {}", Note::ShallowStandIn.meaning()),
        (QuestionKind::SharedProgram, _) => format!("; {}", Note::SharedProgram.meaning()),
        (_, Some(seconds)) => {
            format!("; with twice the time it is right, in {seconds:.1} s of CPU")
        }
        _ => String::new(),
    }
}

/// One cause on many cases is one question.
fn about_cases(submission: &Submission, purpose: Purpose) -> Vec<Question> {
    let mut doubtful = Vec::from_iter(
        submission.results.iter().filter_map(|result| Some((kind_of(result, purpose)?, result))),
    );
    doubtful.sort_by_key(|&(kind, _)| kind);
    let mut questions = Vec::new();
    for group in doubtful.chunk_by(|a, b| a.0 == b.0) {
        let kind = group[0].0;
        // A program misprints alike on every board, but each typed answer has a slip of its own.
        let is_typed = kind == QuestionKind::Unreadable
            && group.iter().all(|(_, result)| result.run.is_none());
        let is_separate =
            kind == QuestionKind::Handwriting || is_typed && group.len() <= MAX_SEPARATE_QUESTIONS;
        let size = if is_separate { 1 } else { group.len() };
        for cause in group.chunks(size) {
            let id = question_id(submission, kind, if size == 1 { &cause[0].1.case } else { "" });
            let open = Vec::from_iter(
                cause
                    .iter()
                    .map(|&(_, result)| result)
                    .filter(|result| result.set_points.is_none()),
            );
            let (case, message) = match open[..] {
                [] => continue,
                [only] => (Some(only.case.clone()), only.message.clone()),
                [first, ..] => (None, summary(first, open.len())),
            };
            let message = message + &further_facts(kind, open[0]);
            let cases = open.iter().map(|result| result.case.clone()).collect();
            questions.push(Question { id, case, cases, kind, message });
        }
    }
    questions
}

fn summary(example: &CaseResult, count: usize) -> String {
    let CaseResult { verdict, case, message, .. } = example;
    match count {
        1 => format!("{verdict} on {case}: {message}"),
        _ => format!("{verdict} on {count} cases, such as {case}: {message}"),
    }
}

fn is_telling(result: &CaseResult) -> bool {
    result.solvable && result.optimal.is_none_or(|depth| depth >= LEAST_TELLING_DEPTH)
}

/// Whether the other questions already ask about all that makes the submission look mismatched.
fn explain_the_failures(questions: &[Question], submission: &Submission) -> bool {
    let asked: HashSet<&String> = questions.iter().flat_map(|question| &question.cases).collect();
    let mut failures =
        submission.results.iter().filter(|result| is_telling(result) && !result.has_solution());
    questions.iter().any(|question| question.kind.is_obstacle())
        || !asked.is_empty()
            && failures.all(|result| asked.contains(&result.case) || result.is_decided_by_hand())
}

pub fn is_mismatched(submission: &Submission, cases: &[CaseRecord]) -> bool {
    mismatch(submission, cases).is_some()
}

/// Says why the score may tell more about how the work was run or read than about the work.
fn mismatch(submission: &Submission, cases: &[CaseRecord]) -> Option<String> {
    let results = Vec::from_iter(submission.results.iter().map(CaseResult::as_handed_in));
    let mut telling = Vec::from_iter(results.iter().copied().filter(|result| is_telling(result)));
    let depth = if telling.is_empty() { "" } else { " of depth 2 or more" };
    if telling.is_empty() {
        telling = results.clone();
    }
    let (solved, failed): (Vec<&CaseResult>, Vec<_>) =
        telling.iter().partition(|result| result.has_solution());
    let is_one_of_many = submission.program.is_some() && telling.len() >= ENOUGH_TO_DOUBT_ONE_PATH;
    let finding = match solved.len() {
        0 if telling.len() == 1 => Some(format!("it does not solve the only board{depth}")),
        0 => Some(format!("it solves none of the {} boards{depth}", telling.len())),
        1 if is_one_of_many => {
            Some(format!("it solves only 1 of the {} boards{depth}", telling.len()))
        }
        _ => None,
    };

    let diagnoses = if submission.results.iter().any(|result| result.original.is_some()) {
        &diagnose(cases, &Vec::from_iter(results.into_iter().cloned()))
    } else {
        &submission.diagnoses
    };
    let solves_another_puzzle = |diagnosis: &&Diagnosis| {
        matches!(diagnosis.code, DiagnosisCode::IgnoresInput | DiagnosisCode::FixedGoal)
    };
    match (diagnoses.iter().find(solves_another_puzzle), finding) {
        (Some(diagnosis), _) => Some(diagnosis.message.clone()),
        (None, Some(finding)) => Some(format!("{finding}; {}", commonest_failure(&failed)?)),
        (None, None) => None,
    }
}

/// A constant never overestimates by much, so it may pass without being a heuristic at all.
fn one_estimate(submission: &Submission) -> Option<String> {
    let results = submission.results.iter().map(CaseResult::as_handed_in);
    let estimates = Vec::from_iter(results.filter_map(|result| result.evidence.search.estimate));
    let [first, others @ ..] = &estimates[..] else { return None };
    let is_constant = !others.is_empty() && others.iter().all(|other| other == first);
    is_constant.then(|| format!("its heuristic is {first} on all {} boards", estimates.len()))
}

fn commonest_failure(failed: &[&CaseResult]) -> Option<String> {
    let mut tried = Vec::from_iter(failed.iter().copied());
    tried.sort_by_key(|result| (result.verdict, result.optimal));
    let groups = tried.chunk_by(|a, b| a.verdict == b.verdict);
    let commonest =
        groups.max_by_key(|group| (group[0].verdict != Verdict::Skipped, group.len()))?;
    Some(summary(commonest[0], commonest.len()))
}
