//! Judges a student's typed answers. They are never cached, as reading them again costs less.

use std::io;

use tile_core::verdict::Verdict;
use tile_documents::document::DocumentFormat;

use super::{Grader, MAX_FILES_NAMED};
use crate::intake::answers::{
    AnswerPath, AnswerSet, Names, UnusedFile, is_answer_file, is_document_file,
};
use crate::intake::download::{FileRemark, Files, Person};
use crate::judge::{judge_each, judge_saved, with_keys};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::Settings;
use crate::record::{Concern, QuestionKind, Submission};

/// The file of typed answers that `main` names.
pub fn chosen_file(keys: &RunKeys) -> Option<&str> {
    keys.main
        .as_deref()?
        .to_str()
        .filter(|main| is_written_answer(main))
        .map(|main| main.trim_start_matches("./"))
}

/// A notebook is a program first, so `main` runs it.
pub fn is_written_answer(name: &str) -> bool {
    is_answer_file(name)
        || DocumentFormat::of_name(name).is_some_and(|format| format != DocumentFormat::Notebook)
}

impl Grader<'_> {
    pub(super) fn check_answers(
        &self,
        student: &Person,
        files: &Files,
        keys: &RunKeys,
    ) -> io::Result<Submission> {
        let chosen = match chosen_file(keys).map(|main| find_file(files, main)).transpose() {
            Ok(chosen) => chosen,
            Err(why) => return Ok(self.unjudged(why)),
        };
        // `main` chooses one sheet. If it names one case's file instead, that file stands for its set.
        let cases = Names::new(self.ids);
        let sheet = chosen.filter(|name| !cases.has_several() || cases.of_path(name).is_none());
        let mut names = match sheet {
            Some(sheet) => vec![sheet],
            None => files.paths.keys().map(String::as_str).collect(),
        };
        let mut saved = self.saved_answers(files, &names, keys)?;
        if let Some(chosen) = chosen {
            saved.prefer(chosen, &cases);
        }
        if saved.is_empty() {
            return Ok(self.unjudged(nothing_to_judge(&names, &saved.strays, &files.remarks)));
        }
        // Typed answers are to the cases' own boards, so they get no stand-ins.
        let suite = &*with_keys(self.suite, &RunKeys { goal: None, ..keys.clone() });
        let mut results =
            judge_each(suite, self.listener, |_, solved| judge_saved(solved, &saved, suite.how()));
        let mut concerns = self.suite.add_worksheets(&mut results, &saved, self.ids, Some(student));
        let worksheets = saved.worksheet_files();
        names.retain(|name| !worksheets.contains(name));
        let has_missing = results.iter().any(|result| result.verdict == Verdict::Missing);
        let unread = suite.unread_answer(&saved, &results);
        let doubtful = suite.doubtful_file(&saved, &results);
        let overlooked = overlooked_work(saved.strays, &names, has_missing).or(doubtful);
        // A question about headings has them all, and stays open just as long.
        let is_asked =
            overlooked.as_ref().is_some_and(|it| it.kind == QuestionKind::UnknownHeading);
        concerns.extend(overlooked.into_iter().chain(unread.filter(|_| !is_asked)));
        Ok(Submission { concerns, results, ..Submission::default() })
    }

    pub(super) fn saved_answers(
        &self,
        files: &Files,
        names: &[&str],
        keys: &RunKeys,
    ) -> io::Result<AnswerSet> {
        let named = |&name: &&str| {
            (
                name.to_owned(),
                AnswerPath { shown: name.to_owned(), path: files.paths[name].clone() },
            )
        };
        let settings = with_own_keys(&self.suite.first_settings(), keys);
        AnswerSet::in_files(names.iter().map(named).collect(), self.ids, &settings)
    }
}

/// The file whose name is `main`, or ends with it.
fn find_file<'a>(files: &'a Files, main: &str) -> Result<&'a str, String> {
    if let Some((name, _)) = files.paths.get_key_value(main) {
        return Ok(name);
    }
    let (names, ending) = (files.paths.keys().map(String::as_str), format!("/{main}"));
    match Vec::from_iter(names.filter(|name| name.ends_with(&ending)))[..] {
        [] => Err(format!("it has no file named {main}")),
        [name] => Ok(name),
        ref several => Err(format!("it has several files named {main}: {}", several.join(", "))),
    }
}

/// A heading that names no case may stand above a part of an answer, and a picture may show one, so
/// they are always a concern. Any other file is a concern only where an answer is missing.
fn overlooked_work(
    mut strays: Vec<UnusedFile>,
    names: &[&str],
    has_missing: bool,
) -> Option<Concern> {
    let is_unread = |name: &str| {
        let is_listed = strays.iter().any(|stray| stray.file() == name);
        !is_answer_file(name) && !is_document_file(name) && !is_listed
    };
    let unread = names.iter().filter(|name| is_unread(name));
    let unread =
        Vec::from_iter(unread.take(MAX_FILES_NAMED).map(|&name| UnusedFile::File(name.into())));
    strays.extend(unread);
    let is_heading = |stray: &UnusedFile| matches!(stray, UnusedFile::Heading { .. });
    strays.retain(|stray| has_missing || is_heading(stray) || stray.is_left_to_a_person());
    if strays.is_empty() {
        return None;
    }
    let listed = Vec::from_iter(strays.iter().take(MAX_FILES_NAMED).map(UnusedFile::to_string));
    let lead = if has_missing {
        "answers are missing, and these name no case"
    } else if strays.iter().all(is_heading) {
        "these headings name no case, so the text under them was not read"
    } else {
        "these may hold answers that were not read"
    };
    // The text under such a heading may take back an answer that was accepted.
    let kind = if strays.iter().any(is_heading) {
        QuestionKind::UnknownHeading
    } else {
        QuestionKind::OverlookedWork
    };
    Some(Concern::new(kind, format!("{lead}: {}", listed.join(", "))))
}

fn nothing_to_judge(names: &[&str], strays: &[UnusedFile], remarks: &[FileRemark]) -> String {
    let more = if names.len() > 4 { ", ..." } else { "" };
    let described = |&name: &&str| {
        let stray = strays.iter().find(|stray| stray.is_left_to_a_person() && stray.file() == name);
        stray.map_or_else(|| name.to_owned(), UnusedFile::to_string)
    };
    let listed = Vec::from_iter(names.iter().take(4).map(described)).join(", ") + more;
    let holds = if names.is_empty() {
        "it holds no file".into()
    } else if strays
        .iter()
        .any(|stray| matches!(stray, UnusedFile::File(_) | UnusedFile::Heading { .. }))
    {
        format!("it holds no program, and no file or `#` heading is named after a case: {listed}")
    } else {
        format!("it holds no program and no typed answer, only {listed}")
    };
    remarks.first().map_or(holds.clone(), |remark| format!("{holds}; {remark}"))
}

fn with_own_keys(settings: &Settings, keys: &RunKeys) -> Settings {
    Settings {
        encoding: keys.encoding.unwrap_or(settings.encoding),
        take: keys.take.or(settings.take),
        ..settings.clone()
    }
}
