//! The open questions, grouped by cause, as the page gets them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::class::ReviewedClass;
use crate::record::{Question, QuestionKind, Submission};
use crate::report::text::visible;

#[derive(Serialize)]
pub struct QueueView<'a> {
    version: u64,
    groups: Vec<CauseGroup<'a>>,
    students: Vec<StudentRow<'a>>,
}

#[derive(Serialize)]
struct CauseGroup<'a> {
    title: String,
    /// What sets it apart from other causes of its kind.
    detail: String,
    items: Vec<QueueItem<'a>>,
}

#[derive(Serialize)]
struct QueueItem<'a> {
    student: &'a str,
    question: &'a Question,
}

#[derive(Serialize)]
struct StudentRow<'a> {
    student: &'a str,
    name: String,
    score: f64,
    max_score: f64,
    revision: String,
    questions: usize,
    is_decided: bool,
    is_waiting_to_run: bool,
}

pub fn of(class: &ReviewedClass) -> QueueView<'_> {
    let mut causes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut students = Vec::new();
    for (index, (submission, student)) in
        class.results.submissions.iter().zip(&class.stems).enumerate()
    {
        for question in submission.open_questions() {
            let cause = (question.kind, detail(question, submission));
            causes.entry(cause).or_default().push(QueueItem { student, question });
        }
        students.push(StudentRow {
            student,
            name: visible(&submission.title()),
            score: submission.score,
            max_score: submission.max_score,
            revision: class.revision(index),
            questions: submission.open_questions().len(),
            is_decided: class.decisions.keys_of(index).decided().next().is_some(),
            is_waiting_to_run: class.to_run.contains(&index),
        });
    }
    let group = |((kind, detail), items)| CauseGroup { title: title(kind), detail, items };
    let mut groups = Vec::from_iter(causes.into_iter().map(group));
    groups.sort_by_key(|group| Reverse(group.items.len()));
    QueueView { version: class.version, groups, students }
}

/// Questions of one kind have the same cause if this is the same.
fn detail(question: &Question, submission: &Submission) -> String {
    let mut results =
        submission.results.iter().filter(|result| question.cases.contains(&result.case));
    let detail = match question.kind {
        QuestionKind::KnownCrash => results.find_map(|result| result.run.as_ref()?.cause.clone()),
        QuestionKind::JudgeError => results.next().map(|result| result.message.clone()),
        QuestionKind::Unreadable => question.case.clone(),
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

pub fn title(kind: QuestionKind) -> String {
    let title = match kind {
        QuestionKind::UnclearEntryPoint => "Unclear which file to run",
        QuestionKind::TypedAnswersBesideProgram => "Typed answers beside a program",
        QuestionKind::OverlookedWork => "Something was left out",
        QuestionKind::UnknownHeading => "Text that names no case",
        QuestionKind::OutdatedDecision => "A decision is out of date",
        QuestionKind::Unreadable => "Unreadable answer",
        QuestionKind::KnownCrash => "Crash that may be this machine's",
        QuestionKind::Mismatched => "Solves hardly any board",
        _ => {
            let name = kind.to_string().replace('-', " ");
            return name[..1].to_uppercase() + &name[1..];
        }
    };
    title.to_owned()
}
