//! Decides when a person must look at a submission, for `check`, `run` and `grade` alike.
//!
//! A question has one of three sources: a [`Cause`] that judging found, a verdict that is in doubt,
//! or results that as a whole look *mismatched*, as if the program expected another input or goal.

use std::collections::{BTreeMap, HashSet};

use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::language::CrashCause;

use super::diagnose::diagnose;
use crate::judge::parts_of;
use crate::record::{
    CaseRecord, CaseResult, Cause, Concern, Diagnosis, DiagnosisCode, ItemRecord, JudgedWork,
    Question, QuestionKind as Kind, RunRecord, Submission,
};
use crate::texts::{InWords, Locale};
use crate::words::first_few;

const MAX_PLACES_NAMED: usize = 12;
/// More typed answers than this that are all unreadable are taken to have one cause.
const MAX_SEPARATE_QUESTIONS: usize = 3;
/// Within one move of the goal, an echo of the input is a right answer.
const LEAST_TELLING_DEPTH: usize = 2;
/// A program that solves only one of so many boards may have that board built in.
const ENOUGH_TO_DOUBT_ONE_PATH: usize = 3;

/// Why a submission is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A student's grade depends on it, so no zero goes unquestioned.
    Grading,
    Checking,
}

/// Puts a cause into words.
pub(super) fn concern(cause: Cause) -> Concern {
    let texts = match &cause {
        Cause::UnusedText { places, are_headings: true, .. } | Cause::UnplacedAnswers(places) => {
            Some(places.len())
        }
        _ => None,
    };
    let (kind, message) = match cause {
        Cause::Recorded(concern) => return concern,
        Cause::NothingToJudge(why) => (Kind::NothingToJudge, why),
        Cause::UnclearEntryPoint(why) => (Kind::UnclearEntryPoint, why),
        Cause::LeftOut(why) => (Kind::OverlookedWork, why),
        Cause::UnreadPage(why) => (Kind::UnreadPage, why),
        Cause::Identity(why) => (Kind::Identity, why),
        Cause::Mismatched(why) => (Kind::Mismatched, why),
        Cause::OutdatedDecision(why) => (Kind::OutdatedDecision, why),
        Cause::TypedAnswersBesideProgram => (
            Kind::TypedAnswersBesideProgram,
            "the program answers nothing, but there are typed answers too".into(),
        ),
        Cause::UnusedMain(main) => (
            Kind::OverlookedWork,
            format!(
                "`main: {}` was not run, since the work has every program that the suite names",
                main.display()
            ),
        ),
        Cause::UnusedText { places, are_headings, is_answer_missing } => {
            let lead = if is_answer_missing {
                "answers are missing, and these name no case"
            } else {
                "these name no case or could not be read, and may hold answers"
            };
            // The text under such a heading may take back an answer that was accepted.
            let kind = if are_headings { Kind::UnknownHeading } else { Kind::OverlookedWork };
            (kind, format!("{lead}: {}", first_few(&places, MAX_PLACES_NAMED)))
        }
        Cause::UnplacedAnswers(places) => (
            Kind::UnknownHeading,
            format!(
                "{} {} an answer that was not judged; an answer needs a case's heading, or \
                 a .txt file with the case's name",
                first_few(&places, MAX_PLACES_NAMED),
                if places.len() == 1 { "holds" } else { "each hold" }
            ),
        ),
        Cause::PossibleAnswer(file) => {
            (Kind::OverlookedWork, format!("{file} may hold an answer that was not read"))
        }
        Cause::UnusedNotebookCode => (
            Kind::OverlookedWork,
            "the written answers were judged, since the notebook's code earns less; to see how, \
             name the notebook as `main`"
                .into(),
        ),
        Cause::SavedOutput { notebook, why } => {
            (Kind::SavedOutput, format!("the saved output of {notebook} was judged, but {why}"))
        }
        Cause::ProbeFailed(why) => {
            (Kind::JudgeError, format!("the search for its input stopped: {why}"))
        }
        Cause::OutdatedResults => (
            Kind::OutdatedResults,
            "the work, the cases or the judge have changed since the work was graded".into(),
        ),
        Cause::LateWithoutTime => {
            (Kind::Late, "the work is marked late, and the download states no time".into())
        }
        Cause::UnreadableTime(time) => {
            (Kind::Late, format!("the download states the time `{time:.60}`, which cannot be read"))
        }
        Cause::UnknownZone { time, has_zone, days } => {
            let (fewest, most) = days.into_inner();
            let why = if has_zone {
                "`due` names no zone; add one, such as America/Chicago"
            } else {
                "that time names no zone; write `due` without one, by the platform's clock"
            };
            let days = format!("{fewest} to {most} days late");
            (Kind::Late, format!("the work came at {time}, which is {days}, since {why}"))
        }
        Cause::OverrideNotRun => (
            Kind::OutdatedResults,
            "the work has not yet been run as decisions.yaml now says".into(),
        ),
    };
    Concern { kind, message, texts }
}

/// Completes a scored submission with its open questions, and with whether its score is final.
pub(super) fn ask(scored: Submission, cases: &[CaseRecord], purpose: Purpose) -> Submission {
    let mut questions = all_questions(&scored, cases, purpose);
    questions.retain(|question| !is_closed(question, &scored));
    let is_undecided = |result: &CaseResult| result.verdict.is_undecided();
    let incomplete = match purpose {
        Purpose::Grading => !questions.is_empty(),
        // Here an unreadable answer simply fails, as its author can put it right and try again.
        Purpose::Checking => scored.has_obstacle() || scored.results.iter().any(is_undecided),
    };
    Submission { questions, incomplete, ..scored }
}

/// Whether a person's decisions answer the question, or leave it no points to change.
fn is_closed(question: &Question, submission: &Submission) -> bool {
    let Submission { set_score, confirmed, results, .. } = submission;
    let mut undecided = results.iter().filter(|result| !result.is_decided_by_hand());
    match question.kind {
        // Lateness also costs a share of a score that was set by hand.
        Kind::OutdatedDecision | Kind::OutdatedResults | Kind::Late => false,
        Kind::Rubric => set_score.is_some(),
        // `confirmed` lets the verdicts stand, and a case that the judge failed on has none.
        kind if set_score.is_some() || *confirmed && kind != Kind::JudgeError => true,
        kind if kind == Kind::Identity || !question.cases.is_empty() => false,
        Kind::OverlookedWork => undecided.all(|result| result.verdict == Verdict::Accepted),
        Kind::UnknownHeading if has_a_case_for_each_text(submission) => true,
        _ => undecided.next().is_none(),
    }
}

/// Whether a person has decided as many `missing` cases as there are texts that name no case. Any
/// further text may take back an answer.
fn has_a_case_for_each_text(submission: &Submission) -> bool {
    let concerns = submission.concerns.iter().filter(|it| it.kind == Kind::UnknownHeading);
    let texts: Option<usize> = concerns.map(|concern| concern.texts).sum();
    let decided = submission.results.iter().filter(|result| result.is_decided_by_hand());
    let filled = decided.filter(|result| result.as_handed_in().verdict == Verdict::Missing);
    texts.is_some_and(|texts| texts <= filled.count())
}

fn all_questions(submission: &Submission, cases: &[CaseRecord], purpose: Purpose) -> Vec<Question> {
    let about_whole = |Concern { kind, message, .. }: Concern| {
        let of_same_kind = submission.concerns.iter().filter(|concern| concern.kind == kind);
        let number = of_same_kind.take_while(|concern| concern.message != message).count();
        let id = Question::id(submission.student_name(), kind, &number.to_string());
        Question::about_whole(id, kind, message)
    };
    let mut questions = Vec::from_iter(submission.concerns.iter().cloned().map(about_whole));
    questions.extend(about_cases(submission, purpose));
    if let Some(proposal) = submission.proposal() {
        // These failures may all come from the wrong input, so the override is the one question.
        use Kind::{KnownCrash, Slow, StoppedAfterAnswer, UnclearEntryPoint, Unreadable};
        let superseded = [UnclearEntryPoint, Unreadable, KnownCrash, Slow, StoppedAfterAnswer];
        questions.retain(|question| !superseded.contains(&question.kind));
        let message = proposal.describe(submission.cases_maximum());
        questions.push(about_whole(Concern::new(Kind::ProposedOverride, message)));
    } else if purpose == Purpose::Grading
        && let Some(why) = unasked_mismatch(submission, cases, &questions)
    {
        questions.push(about_whole(concern(Cause::Mismatched(why))));
    }
    for ItemRecord { item, .. } in submission.marks.iter().filter(|mark| mark.points.is_none()) {
        let id = Question::id(submission.student_name(), Kind::Rubric, item);
        let question = Question::about_whole(id, Kind::Rubric, format!("{item} is not marked yet"));
        questions.push(Question { item: Some(item.clone()), ..question });
    }
    questions
}

/// The kind of question that a result raises, if any.
fn doubt_about(result: &CaseResult, purpose: Purpose) -> Option<Kind> {
    // Handwriting may be misread, so it never fails without a person.
    if result.evidence.handwriting.is_some() && result.verdict != Verdict::Accepted {
        return Some(if result.file.is_some() { Kind::Handwriting } else { Kind::MissingPage });
    }
    let cause = result.run.as_ref().and_then(|run| run.known_cause.as_ref());
    let is_grading = purpose == Purpose::Grading;
    let has_note = |note| result.as_handed_in().notes.contains(&note);
    let is_slow = result.run.as_ref().and_then(RunRecord::seconds_to_be_right).is_some();
    match (result.verdict, cause) {
        (Verdict::JudgeError, _) => Some(Kind::JudgeError),
        (Verdict::Unproven, _) => Some(Kind::Unproven),
        (_, Some(CrashCause::Refused)) if is_grading => Some(Kind::Refused),
        (Verdict::Unreadable, _) => Some(Kind::Unreadable),
        (_, Some(CrashCause::Refused)) => None,
        (Verdict::Crash, Some(_)) => Some(Kind::KnownCrash),
        (Verdict::TimeLimit, _) if is_slow => Some(Kind::Slow),
        _ if !is_grading => None,
        _ if result.was_stopped_after_answer() => Some(Kind::StoppedAfterAnswer),
        _ if has_note(Note::SharedProgram) => Some(Kind::SharedProgram),
        _ if has_note(Note::ShallowStandIn) => Some(Kind::ShallowStandIn),
        _ => None,
    }
}

/// One doubt about many cases is one question.
fn about_cases(submission: &Submission, purpose: Purpose) -> Vec<Question> {
    let mut by_kind: BTreeMap<Kind, Vec<&CaseResult>> = BTreeMap::new();
    for result in &submission.results {
        if let Some(kind) = doubt_about(result, purpose) {
            by_kind.entry(kind).or_default().push(result);
        }
    }
    let mut questions = Vec::new();
    for (kind, results) in by_kind {
        // A program misprints alike on every board, but each typed answer has a slip of its own.
        let is_typed = kind == Kind::Unreadable && results.iter().all(|it| it.run.is_none());
        let is_separate =
            kind == Kind::Handwriting || is_typed && results.len() <= MAX_SEPARATE_QUESTIONS;
        for group in results.chunks(if is_separate { 1 } else { results.len() }) {
            let subject = if let [only] = group { &only.case } else { "" };
            let id = Question::id(submission.student_name(), kind, subject);
            let open = Vec::from_iter(group.iter().filter(|result| result.set_points.is_none()));
            let (case, message) = match open[..] {
                [] => continue,
                [only] => (Some(only.case.clone()), only.message.clone()),
                [first, ..] => (None, summary(first, open.len())),
            };
            let message = message + &further_facts(kind, open[0]);
            let cases = open.iter().map(|result| result.case.clone()).collect();
            questions.push(Question { id, case, cases, item: None, kind, message });
        }
    }
    questions
}

/// What a question adds to the result's message.
fn further_facts(kind: Kind, result: &CaseResult) -> String {
    match (kind, result.run.as_ref().and_then(RunRecord::seconds_to_be_right)) {
        (Kind::Refused, _) => format!("; {}", CrashCause::Refused.in_words(Locale::En)),
        (Kind::StoppedAfterAnswer, _) => format!("; {}", Note::AnswerWasRight.in_words(Locale::En)),
        (Kind::ShallowStandIn, _) => format!("; {}", Note::ShallowStandIn.in_words(Locale::En)),
        (Kind::SharedProgram, _) => format!("; {}", Note::SharedProgram.in_words(Locale::En)),
        (_, Some(seconds)) => {
            format!("; with twice the time it is right, in {seconds:.1} s of CPU")
        }
        _ => String::new(),
    }
}

fn summary(example: &CaseResult, count: usize) -> String {
    let CaseResult { verdict, case, message, .. } = example;
    match count {
        1 => format!("{verdict} on {case}: {message}"),
        _ => format!("{verdict} on {count} cases, such as {case}: {message}"),
    }
}

/// Whether the board is deep enough that solving it shows a search.
fn is_telling(result: &CaseResult) -> bool {
    result.solvable && result.optimal.is_none_or(|depth| depth >= LEAST_TELLING_DEPTH)
}

/// Says why some part's results look mismatched, unless the `questions` ask about those already.
fn unasked_mismatch(
    submission: &Submission,
    cases: &[CaseRecord],
    questions: &[Question],
) -> Option<String> {
    let has_obstacle = questions.iter().any(|question| question.kind.is_obstacle());
    let mut found = parts_of(cases).filter_map(|part| {
        let (cases, results) = (&cases[part.clone()], &submission.results[part]);
        // A missing program explains only its own part.
        let is_hindered =
            has_obstacle && (cases[0].part.is_none() || results.iter().all(|it| it.run.is_none()));
        if is_hindered || cover_the_failures(questions, results) {
            return None;
        }
        Some((cases[0].part.as_deref(), mismatch_as_handed_in(submission, cases, results)?))
    });
    let (part, why) = found.next()?;
    let lead = String::from_iter(part.map(|name| format!("in the part {name}: ")));
    let others = Vec::from_iter(found.filter_map(|(part, _)| part)).join(", ");
    Some(if others.is_empty() { lead + &why } else { format!("{lead}{why}; see also {others}") })
}

/// Whether the questions already ask about all that would make the results look mismatched.
fn cover_the_failures(questions: &[Question], results: &[CaseResult]) -> bool {
    let asked: HashSet<&String> = questions.iter().flat_map(|question| &question.cases).collect();
    let mut failures = results.iter().filter(|result| is_telling(result) && !result.has_solution());
    questions.iter().any(|it| it.kind == Kind::Mismatched)
        || !asked.is_empty()
            && failures.all(|result| asked.contains(&result.case) || result.is_decided_by_hand())
}

/// Whether a program's score may tell more about how it was run than about its search.
pub fn is_mismatched(work: &JudgedWork, cases: &[CaseRecord]) -> bool {
    let diagnoses = diagnose(cases, &work.results);
    mismatch(cases, &work.results, &diagnoses, work.program.is_some()).is_some()
}

/// Answers that a person typed say nothing about the work, so they are left out here.
/// `cases` and `results` are those of one part.
fn mismatch_as_handed_in(
    submission: &Submission,
    cases: &[CaseRecord],
    results: &[CaseResult],
) -> Option<String> {
    let Submission { diagnoses, program, .. } = submission;
    let is_whole = results.len() == submission.results.len();
    if is_whole && results.iter().all(|result| result.original.is_none()) {
        return mismatch(cases, results, diagnoses, program.is_some())
            .or_else(|| one_estimate(results));
    }
    let results = Vec::from_iter(results.iter().map(CaseResult::as_handed_in).cloned());
    mismatch(cases, &results, &diagnose(cases, &results), program.is_some())
        .or_else(|| one_estimate(&results))
}

/// Says why the results look mismatched, if they do.
fn mismatch(
    cases: &[CaseRecord],
    results: &[CaseResult],
    diagnoses: &[Diagnosis],
    is_program: bool,
) -> Option<String> {
    let other_puzzle = [DiagnosisCode::IgnoresInput, DiagnosisCode::FixedGoal];
    if let Some(diagnosis) = diagnoses.iter().find(|it| other_puzzle.contains(&it.code)) {
        return Some(diagnosis.message.clone());
    }
    // Beyond `max_depth`, a program that always gives up is right.
    let is_within = |(case, result): &(&CaseRecord, &CaseResult)| {
        case.rules.path.max_depth.zip(result.optimal).is_none_or(|(limit, depth)| depth <= limit)
    };
    let results = cases.iter().zip(results).filter(is_within).map(|(_, result)| result);
    let has_telling = results.clone().any(is_telling);
    let counted = results.filter(|result| is_telling(result) || !has_telling);
    let (solved, mut failed): (Vec<_>, Vec<_>) = counted.partition(|result| result.has_solution());
    let depth = if has_telling { " of depth 2 or more" } else { "" };
    let finding = match (solved.len(), solved.len() + failed.len()) {
        (0, 1) => format!("it does not solve the only board{depth}"),
        (0, boards) => format!("it solves none of the {boards} boards{depth}"),
        (1, boards @ ENOUGH_TO_DOUBT_ONE_PATH..) if is_program => {
            format!("it solves only 1 of the {boards} boards{depth}")
        }
        _ => return None,
    };
    failed.sort_by_key(|result| (result.verdict, result.optimal));
    let by_verdict = failed.chunk_by(|a, b| a.verdict == b.verdict);
    let commonest =
        by_verdict.max_by_key(|group| (group[0].verdict != Verdict::Skipped, group.len()))?;
    // If nothing was built, the number of failed boards would only distract from the error.
    if solved.is_empty() && commonest[0].verdict == Verdict::BuildFailed {
        return Some(format!("it does not build: {}", commonest[0].message));
    }
    Some(format!("{finding}; {}", summary(commonest[0], commonest.len())))
}

/// A constant never overestimates by much, so it may pass without being a heuristic at all.
fn one_estimate(results: &[CaseResult]) -> Option<String> {
    let estimates = Vec::from_iter(results.iter().filter_map(|it| it.evidence.search.estimate));
    let [first, others @ ..] = &estimates[..] else { return None };
    let is_constant = !others.is_empty() && others.iter().all(|other| other == first);
    is_constant.then(|| format!("its heuristic is {first} on all {} boards", estimates.len()))
}
