//! One student's results, files and decisions, as the page gets them.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::action::WrittenKeys;
use super::class::ReviewedClass;
use crate::grade::copies::WorkCopies;
use crate::lab::suite::values::plain;
use crate::lab::yaml::{self, Node};
use crate::record::{CaseRecord, Submission};
use crate::report::table;
use crate::report::text::visible;

#[derive(Serialize)]
pub struct WorkView<'a> {
    student: &'a str,
    name: String,
    revision: String,
    labels: Vec<String>,
    submission: &'a Submission,
    cases: &'a [CaseRecord],
    files: Vec<String>,
    /// Whether `files` are just what was graded.
    are_files_as_graded: bool,
    /// The entry's keys that say how to run or read the work, as YAML.
    run_keys: String,
    /// What a person has typed, by the cases' ids.
    answers: BTreeMap<&'a str, &'a str>,
    decided: Vec<DecidedKey>,
    /// Whether the entry, or a part of it, is set aside.
    is_entry_set_aside: bool,
}

/// One key of the entry, or one of its cases, which can be taken back on its own.
#[derive(Serialize)]
struct DecidedKey {
    key: String,
    case: Option<String>,
    yaml: String,
    time: Option<String>,
}

pub fn of<'a>(folder: &Path, class: &'a ReviewedClass, student: usize) -> WorkView<'a> {
    let (submission, stem) = (&class.results.submissions[student], &class.stems[student]);
    let entry = class.decisions.keys_of(student);
    let cases =
        class.decisions.entries.get(student).into_iter().flat_map(|entry| &entry.decision.cases);
    let copies = WorkCopies::of(folder);
    WorkView {
        student: stem,
        name: visible(&submission.title()),
        revision: class.revision(student),
        labels: table::labels(submission),
        submission,
        cases: &class.results.cases,
        files: copies.names(stem),
        are_files_as_graded: class.work(student).is_some_and(|work| copies.holds(stem, work)),
        run_keys: yaml::to_text(&entry.run_keys().0),
        answers: cases
            .filter_map(|(id, case)| Some((id.as_str(), case.answer.as_deref()?)))
            .collect(),
        decided: decided(&entry),
        is_entry_set_aside: !class.tied_entry(student).set_aside.is_empty(),
    }
}

fn decided(entry: &WrittenKeys) -> Vec<DecidedKey> {
    let mut decided = Vec::new();
    for (key, value) in entry.decided() {
        if plain(key) != "cases" {
            let (yaml, time) = (yaml::to_text(&[(key.clone(), value.clone())]), time_of(entry));
            decided.push(DecidedKey { key: key.clone(), case: None, yaml, time });
            continue;
        }
        for (case, keys) in value.entries() {
            let keys = WrittenKeys::of(Some(keys));
            let yaml =
                yaml::to_text(&[(case.clone(), Node::Map(keys.decided().cloned().collect()))]);
            decided.push(DecidedKey {
                key: key.clone(),
                case: Some(case.clone()),
                yaml,
                time: time_of(&keys),
            });
        }
    }
    decided
}

fn time_of(keys: &WrittenKeys) -> Option<String> {
    keys.text("time").map(str::to_owned)
}
