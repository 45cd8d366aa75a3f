//! The queue of questions and one student's work, as the page gets them.

use std::collections::BTreeMap;
use std::iter::zip;
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use tile_runner::digest;

use super::class::ReviewedClass;
use super::decisions::WrittenKeys;
use super::override_words::{in_words, sentences};
use crate::grade::copies::WorkCopies;
use crate::lab::overrides::RunKeys;
use crate::lab::suite::scoring::LateRule;
use crate::lab::suite::values::plain;
use crate::lab::yaml::{self, Node};
use crate::record::{CaseRecord, CaseResult, OwnBoards, Question, QuestionKind, Submission, shown};
use crate::report::overview;
use crate::report::text::visible;
use crate::texts::Locale;

/// The open questions by cause, in an order that no decision changes, and a row for each student.
pub fn queue(folder: &Path, class: &ReviewedClass) -> Value {
    let mut causes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut students = Vec::new();
    for (index, submission) in class.results.submissions.iter().enumerate() {
        let student = &class.stems[index];
        for question in &submission.questions {
            let place =
                submission.marks.iter().position(|it| question.item.as_ref() == Some(&it.item));
            let cause = (question.kind, place, detail(question, submission));
            let items = causes.entry(cause).or_default();
            items.push(json!({"student": student, "question": question}));
        }
        let about_verdicts =
            submission.questions.iter().filter(|it| !it.kind.is_beside_the_verdicts());
        students.push(json!({
            "student": student,
            "name": visible(&submission.title()),
            "score": shown(submission.score),
            "max_score": shown(submission.max_score),
            "proposed_score": submission.proposal().map(|proposal| shown(proposal.score)),
            "computed_score": submission.computed_score,
            "revision": class.revision(index),
            "questions": submission.questions.len(),
            "questions_about_verdicts": about_verdicts.count(),
            "is_decided": class.decisions.keys_of(index).decided().next().is_some(),
            "is_waiting_to_run": class.to_run.contains(&index),
        }));
    }
    let group = |((kind, _, detail), items)| json!({"title": title(kind), "detail": detail, "items": items});
    let groups = Vec::from_iter(causes.into_iter().map(group));
    let folder = digest::of(folder.to_string_lossy());
    json!({"folder": folder, "version": class.version, "groups": groups, "students": students})
}

/// Returns what tells the causes of one kind of question apart.
fn detail(question: &Question, submission: &Submission) -> String {
    let mut results =
        submission.results.iter().filter(|result| question.cases.contains(&result.case));
    let detail = match question.kind {
        QuestionKind::KnownCrash => results.find_map(|result| result.run.as_ref()?.cause.clone()),
        QuestionKind::JudgeError => results.next().map(|result| result.message.clone()),
        QuestionKind::Unreadable => question.case.clone(),
        QuestionKind::Rubric => question.item.clone(),
        QuestionKind::Mismatched => {
            let diagnosis =
                submission.diagnoses.first().map(|diagnosis| diagnosis.code.to_string());
            let commonest = submission.tally().into_iter().max_by_key(|&(_, count)| count);
            diagnosis.or_else(|| commonest.map(|(verdict, _)| format!("mostly {verdict}")))
        }
        _ => None,
    };
    visible(&detail.unwrap_or_default())
}

fn title(kind: QuestionKind) -> String {
    let title = match kind {
        QuestionKind::UnclearEntryPoint => "Unclear which file to run",
        QuestionKind::TypedAnswersBesideProgram => "Typed answers beside a program",
        QuestionKind::OverlookedWork => "Something was left out",
        QuestionKind::UnknownHeading => "Text that names no case",
        QuestionKind::OutdatedDecision => "A decision is out of date",
        QuestionKind::Unreadable => "Unreadable answer",
        QuestionKind::KnownCrash => "Crash that may be this machine's",
        QuestionKind::Mismatched => "Solves hardly any board",
        QuestionKind::Late => "How many days late",
        QuestionKind::Rubric => "To be marked",
        _ => {
            let name = kind.to_string().replace('-', " ");
            return name[..1].to_uppercase() + &name[1..];
        }
    };
    title.to_owned()
}

#[derive(Serialize)]
pub struct WorkView<'a> {
    student: &'a str,
    name: String,
    revision: String,
    labels: Vec<String>,
    /// The score of each part and item, if the lab has any.
    components: Option<String>,
    cases_maximum: f64,
    late_rule: Option<&'a LateRule>,
    /// For each item, the comments that the class has been given, each once and with its mark.
    saved_comments: BTreeMap<&'a str, Vec<(&'a str, f64)>>,
    submission: &'a Submission,
    cases: &'a [CaseRecord],
    /// The boards that a typed answer is judged on, where they are not the case's.
    own_boards: BTreeMap<&'a str, Value>,
    files: Vec<String>,
    /// Whether `files` are just what was graded.
    are_files_as_graded: bool,
    /// The entry's keys that say how to run or read the work, as YAML.
    run_keys: String,
    /// What a person has typed, by the cases' ids.
    answers: BTreeMap<&'a str, &'a str>,
    decided: Vec<Value>,
    /// The ways to run the work that the judge found, from the best.
    proposals: Vec<Value>,
    /// What to know before accepting the best one.
    caution: Option<&'static str>,
    /// Whether the entry, or a part of it, is set aside.
    is_entry_set_aside: bool,
}

pub fn work<'a>(folder: &Path, class: &'a ReviewedClass, student: usize) -> WorkView<'a> {
    let (submission, stem) = (&class.results.submissions[student], &class.stems[student]);
    let entry = class.decisions.keys_of(student);
    let cases =
        class.decisions.entries.get(student).into_iter().flat_map(|entry| &entry.decision.cases);
    let copies = WorkCopies::of(folder);
    let own_boards = |(case, result): (&'a CaseRecord, &CaseResult)| {
        let OwnBoards { start, goal } = result.own_boards()?;
        let goal = goal.as_ref().unwrap_or(&case.goal);
        Some((case.id.as_str(), json!({"start": start, "goal": goal})))
    };
    WorkView {
        student: stem,
        name: visible(&submission.title()),
        revision: class.revision(student),
        labels: overview::labels(submission),
        components: submission.components_line(Locale::En),
        cases_maximum: shown(submission.cases_maximum()),
        late_rule: class.results.scoring.late.as_ref(),
        saved_comments: saved_comments(&class.results.submissions),
        submission,
        cases: &class.results.cases,
        own_boards: zip(&class.results.cases, &submission.results).filter_map(own_boards).collect(),
        files: copies.names(stem),
        are_files_as_graded: class.work(student).is_some_and(|work| copies.holds(stem, work)),
        run_keys: yaml::to_text(&entry.run_keys().0),
        answers: cases
            .filter_map(|(id, case)| Some((id.as_str(), case.answer.as_deref()?)))
            .collect(),
        decided: decided(&entry, &class.entry(student).run),
        proposals: proposals(submission),
        caution: submission.proposal().and_then(|proposal| proposal.why_not_applied?.caution()),
        is_entry_set_aside: !class.tied_entry(student).set_aside.is_empty(),
    }
}

/// In the order of the students, so that a comment keeps its key while the grader goes down the list.
fn saved_comments(students: &[Submission]) -> BTreeMap<&str, Vec<(&str, f64)>> {
    let mut saved: BTreeMap<_, Vec<(&str, f64)>> = BTreeMap::new();
    for mark in students.iter().flat_map(|student| &student.marks) {
        let known = saved.entry(mark.item.as_str()).or_default();
        let given = mark.comment.as_deref().zip(mark.points);
        known.extend(given.filter(|(comment, _)| known.iter().all(|(other, _)| other != comment)));
    }
    saved
}

fn proposals(submission: &Submission) -> Vec<Value> {
    let Some(found) = &submission.adaptation else { return Vec::new() };
    let proposal = |name: &str, score: f64, keys: &RunKeys| json!({"name": name, "score": shown(score), "words": in_words(keys), "yaml": keys.to_yaml()});
    match &found.candidates[..] {
        [] | [_] if found.applied => Vec::new(),
        [] | [_] => vec![proposal("this override", found.score, &found.keys)],
        several => several.iter().map(|it| proposal(&it.name, it.score, &it.keys)).collect(),
    }
}

/// Lists each key of the entry, and each of its cases and marks, as these can be taken back one by one.
fn decided(entry: &WrittenKeys, run_keys: &RunKeys) -> Vec<Value> {
    let (mut decided, mut sentences) = (Vec::new(), BTreeMap::from_iter(sentences(run_keys)));
    if entry.text("confirmed") == Some("true") {
        sentences.insert("confirmed", "The score is confirmed.".into());
    }
    for (key, value) in entry.decided() {
        let words = sentences.get(&*plain(key));
        let mut add = |case: Option<&String>, value: Node, time: Option<&str>| {
            let yaml = yaml::to_text(&[(case.unwrap_or(key).clone(), value)]);
            decided.push(
                json!({"key": key, "case": case, "words": words, "yaml": yaml, "time": time}),
            );
        };
        match &*plain(key) {
            "cases" => {
                for (case, keys) in value.entries() {
                    let keys = WrittenKeys::of(Some(keys));
                    add(
                        Some(case),
                        Node::Map(keys.decided().cloned().collect()),
                        keys.text("time"),
                    );
                }
            }
            "marks" => {
                value.entries().iter().for_each(|(it, mark)| add(Some(it), mark.clone(), None))
            }
            _ => add(None, value.clone(), entry.text("time")),
        }
    }
    decided
}
