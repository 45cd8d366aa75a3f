//! Judges saved or typed answers, for `check` and for `grade`, and looks for answers in the text that
//! names no case, so that none is dropped in silence. Nothing is cached, as reading again costs less.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::OnceLock;

use tile_core::verdict::Verdict;

use crate::documents::DocumentFormat;
use crate::intake::answers::{AnswerPath, AnswerSet, UnplacedText, UnusedFile};
use crate::intake::download::{Files, Person};
use crate::judge::load::suite_root;
use crate::judge::{
    Event, Listener, SolvedSuite, Work, judge, judge_each, judge_saved, judge_worksheets, with_keys,
};
use crate::lab::case_names::{Names, is_answer_file};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{self, InputKeys};
use crate::record::{CaseRecord, CaseResult, Cause, JudgedWork};
use crate::texts::{InWords, Locale, text};

/// Text that names no case is tried on one case after another, up to this many bytes in all.
const MAX_BYTES_TRIED: usize = 4 << 20;
/// Judging even the shortest text costs about as much as reading this many bytes.
const LEAST_BYTES_COUNTED: usize = 200;

/// Judges the answers that `judge check` was given. `ids` are those of all cases, chosen or not.
pub fn check_answers(
    suite: &SolvedSuite,
    answers: &AnswerSet,
    ids: &[String],
    listener: Listener<'_>,
) -> JudgedWork {
    listener(Event::Judging(suite.solved_cases.len()));
    let checker = AnswerChecker::new(suite, ids, listener);
    let mut work = checker.judge_all(suite, answers, None);
    let mut unread = answers.unused().iter().filter(|file| file.is_left_to_a_person());
    let unread = unread.find(|file| !is_asked_about(file, &work.results));
    work.causes.extend(unread.map(|file| Cause::PossibleAnswer(file.to_string())));
    work.causes.extend(checker.unplaced_answer(suite, answers, &work.results));
    work
}

/// The file of typed answers that `main` names. A notebook is a program first, so `main` runs it.
pub fn chosen_file(keys: &RunKeys) -> Option<&str> {
    let main = keys.main.as_deref()?.to_str()?;
    let is_document =
        DocumentFormat::of_name(main).is_some_and(|it| it != DocumentFormat::Notebook);
    (is_answer_file(main) || is_document).then(|| main.trim_start_matches("./"))
}

pub struct AnswerChecker<'a> {
    pub suite: &'a SolvedSuite,
    /// The ids of all cases, chosen or not.
    pub ids: &'a [String],
    pub listener: Listener<'a>,
    /// Where only a part of a suite is judged, the ids of its other cases. Finding them takes
    /// loading the whole suite.
    other_ids: OnceLock<Vec<String>>,
}

impl<'a> AnswerChecker<'a> {
    pub fn new(suite: &'a SolvedSuite, ids: &'a [String], listener: Listener<'a>) -> Self {
        AnswerChecker { suite, ids, listener, other_ids: OnceLock::new() }
    }

    /// Judges the answers among a student's files.
    pub fn check_student(
        &self,
        student: &Person,
        files: &Files,
        keys: &RunKeys,
    ) -> io::Result<JudgedWork> {
        let chosen = match chosen_file(keys).map(|main| find_file(files, main)).transpose() {
            Ok(chosen) => chosen,
            Err(why) => return Ok(self.nothing_to_judge(why)),
        };
        // `main` chooses one sheet. If it names one case's file instead, that file stands for its set.
        let cases = Names::new(self.ids);
        let sheet = chosen.filter(|name| !cases.has_several() || cases.of_path(name).is_none());
        let mut answers = self.answers_in(files, sheet, keys)?;
        if let Some(chosen) = chosen {
            answers.prefer(chosen, &cases);
        }
        if answers.is_empty() {
            let locale = CaseRecord::locale_of(&self.suite.records);
            return Ok(self.nothing_to_judge(why_no_answers(
                files,
                sheet,
                answers.unused(),
                locale,
            )));
        }
        // Typed answers are to the cases as they are given, whatever input or goal a program has.
        let for_reading = RunKeys { goal: None, input: InputKeys::default(), ..keys.clone() };
        let suite = with_keys(self.suite, &for_reading);
        let mut work = self.judge_all(&suite, &answers, Some(student));

        let is_answer_missing = work.results.iter().any(|it| it.verdict == Verdict::Missing);
        let mut unused = answers.unused_in_doubt(is_answer_missing);
        unused.retain(|file| !is_asked_about(file, &work.results));
        if unused.is_empty() {
            work.causes.extend(unreadable_attempt(&suite, &answers, &work.results));
        }
        let is_heading = |file: &&UnusedFile| matches!(file, UnusedFile::Heading { .. });
        let has_heading = unused.iter().any(is_heading);
        for are_headings in [true, false] {
            let alike = unused.iter().filter(|file| is_heading(file) == are_headings);
            let places = Vec::from_iter(alike.map(ToString::to_string));
            if !places.is_empty() {
                work.causes.push(Cause::UnusedText { places, are_headings, is_answer_missing });
            }
        }
        // A question about headings lists them all, and stays open just as long.
        if !has_heading {
            work.causes.extend(self.unplaced_answer(&suite, &answers, &work.results));
        }
        Ok(work)
    }

    /// Returns the answers in all of a student's files, or `only` in the file of that name.
    pub fn answers_in(
        &self,
        files: &Files,
        only: Option<&str>,
        keys: &RunKeys,
    ) -> io::Result<AnswerSet> {
        let read = files.paths.iter().filter(|(name, _)| only.is_none_or(|only| only == *name));
        let read = read.map(|(name, path)| {
            (name.clone(), AnswerPath { shown: name.clone(), path: path.clone() })
        });
        let mut settings = self.suite.first_settings();
        keys.apply_to(&mut settings);
        AnswerSet::in_files(read.collect(), self.ids, &settings)
    }

    /// Gives `missing` for every case.
    pub fn nothing_to_judge(&self, why: String) -> JudgedWork {
        let results =
            judge_each(self.suite, self.listener, |_, case| case.result(Verdict::Missing, &why));
        JudgedWork { results, causes: vec![Cause::NothingToJudge(why)], ..JudgedWork::default() }
    }

    /// Judges each case's worksheet, or else its typed answer. `suite` has the student's keys.
    fn judge_all(
        &self,
        suite: &SolvedSuite,
        answers: &AnswerSet,
        student: Option<&Person>,
    ) -> JudgedWork {
        let (on_paper, causes) = judge_worksheets(self.suite, answers, self.ids, student);
        let results = judge_each(suite, self.listener, |index, case| {
            on_paper[index].clone().unwrap_or_else(|| judge_saved(case, answers, suite.how()))
        });
        JudgedWork { results, causes, ..JudgedWork::default() }
    }

    /// Finds text that names no case and yet holds an answer, such as a correction. `results` are
    /// those of the answers that were read.
    fn unplaced_answer(
        &self,
        suite: &SolvedSuite,
        AnswerSet { unplaced, leading, .. }: &AnswerSet,
        results: &[CaseResult],
    ) -> Option<Cause> {
        let has_missing = results.iter().any(|result| result.verdict == Verdict::Missing);
        let leading = if has_missing { &leading[..] } else { &[] };
        let bytes = unplaced
            .iter()
            .chain(leading)
            .map(|part| part.text.text.len().max(LEAST_BYTES_COUNTED));
        let cases_tried = (MAX_BYTES_TRIED / bytes.sum::<usize>().max(1)).max(1);
        let places: HashMap<_, _> = results.iter().map(|result| &result.case).zip(0..).collect();
        let unsolvable = Vec::from_iter(results.iter().filter(|result| !result.solvable));
        let has_said_no_path = !unsolvable.is_empty()
            && unsolvable.iter().all(|result| result.verdict == Verdict::Accepted);
        let holds_new_answer = |part: &&UnplacedText| {
            let indices = match &part.case {
                Some(id) => places.get(id).map_or(0..0, |&index| index..index + 1),
                None => 0..results.len().min(cases_tried),
            };
            let is_for_one_case = part.case.is_some() || results.len() == 1;
            // Notes often say again that a board has no path.
            let may_be_note = !is_for_one_case && part.title.is_none() && has_said_no_path;
            let mut holds_answer = false;
            for index in indices {
                let tried =
                    judge(&suite.solved_cases[index], Work::Output(&part.text), suite.how());
                let fits_case = is_for_one_case || tried.has_solution() && tried.moves > Some(0);
                let graded = &results[index];
                let is_repeat = (tried.verdict, tried.moves) == (graded.verdict, graded.moves);
                if fits_case && is_repeat || may_be_note && says_no_path(&tried) {
                    return false;
                }
                holds_answer |= shows_an_answer(&tried);
            }
            holds_answer
        };
        let headed = Vec::from_iter(leading.iter().filter(holds_new_answer));
        let is_named_already = |part: &UnplacedText| {
            part.title.is_none() && headed.iter().any(|it| it.file == part.file)
        };
        let others =
            unplaced.iter().filter(|part| !is_named_already(part) && holds_new_answer(part));
        let mut found = headed.iter().copied().chain(others).peekable();
        found.peek()?;
        let other_cases = Names::new(self.other_ids.get_or_init(|| other_ids(self.suite)));
        let unplaced = found.filter(|part| match &part.title {
            Some(title) => other_cases.id(title).is_none(),
            None => other_cases.of_path(&part.file).is_none(),
        });
        let places =
            Vec::from_iter(unplaced.map(|UnplacedText { file, title, text, .. }| match title {
                Some(title) => format!("{file}:{}: the text under `# {title}`", text.first_line),
                None => file.clone(),
            }));
        (!places.is_empty()).then_some(Cause::UnplacedAnswers(places))
    }
}

/// The ids of the cases that belong to the same suite and are not judged. Answers to them are not in
/// question.
fn other_ids(judged: &SolvedSuite) -> Vec<String> {
    let origin = judged.solved_cases.first().and_then(|solved| solved.case.origin.as_ref());
    let cases = origin.map(|origin| suite::load(&suite_root(&origin.file), 1).cases);
    let judged: HashSet<_> = judged.records.iter().map(|case| &case.id).collect();
    cases.into_iter().flatten().map(|case| case.id).filter(|id| !judged.contains(id)).collect()
}

/// Whether `file` is a document's figure, and each failure is a question that names the figure already.
fn is_asked_about(file: &UnusedFile, results: &[CaseResult]) -> bool {
    let mut failures = results.iter().filter(|result| result.verdict != Verdict::Accepted);
    matches!(file, UnusedFile::Figure(..))
        && failures.all(|result| {
            result.verdict == Verdict::Unreadable && result.file.as_deref() == Some(file.file())
        })
}

/// A start and a goal that only stand side by side read as a faulty path of one step.
fn shows_an_answer(result: &CaseResult) -> bool {
    match result.verdict {
        Verdict::Unreadable => result.has_several_answers(),
        Verdict::WrongStart | Verdict::IllegalMove => result.moves > Some(1),
        // A larger number is a year or a student's id.
        Verdict::WrongLength => result.moves < Some(1000),
        _ => result.moves != Some(0),
    }
}

fn says_no_path(result: &CaseResult) -> bool {
    result.verdict == Verdict::FalseNoAnswer
        || result.verdict == Verdict::Accepted && !result.solvable
}

/// Finds a file without headings that attempts an answer which cannot be read, as a correction in
/// prose does. It matters only where some answer fails.
fn unreadable_attempt(
    suite: &SolvedSuite,
    answers: &AnswerSet,
    results: &[CaseResult],
) -> Option<Cause> {
    let failed = results.iter().position(|result| result.verdict != Verdict::Accepted)?;
    let context = suite.solved_cases[failed].case.context(true);
    let unused = answers.unused().iter().filter(|file| matches!(file, UnusedFile::File(_)));
    let without_headings: HashSet<_> = unused.map(UnusedFile::file).collect();
    let mut texts = answers.unplaced.iter().filter(|it| without_headings.contains(&*it.file));
    let attempt = texts.find(|part| {
        let reading = tile_reader::read(&part.text.text, 1, &context);
        reading.answer.is_err_and(|why| !why.attempts_nothing())
    })?;
    Some(Cause::PossibleAnswer(attempt.file.clone()))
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

/// Says what a student handed in, where none of the files, or not the `only` one, holds an answer.
fn why_no_answers(
    files: &Files,
    only: Option<&str>,
    unused: &[UnusedFile],
    locale: Locale,
) -> String {
    let names = files.paths.keys().filter(|name| only.is_none_or(|only| only == *name));
    let describe = |name: &String| {
        let file = unused.iter().find(|file| file.file() == name && file.may_hold_an_answer());
        file.map_or_else(|| name.clone(), |file| file.in_words(locale))
    };
    let more = if names.clone().nth(4).is_some() { ", ..." } else { "" };
    let listed = locale.list(&Vec::from_iter(names.take(4).map(describe))) + more;
    let is_text = |file: &_| matches!(file, &UnusedFile::File(_) | &UnusedFile::Heading { .. });
    let holds = if listed.is_empty() {
        text!(locale, "holds-no-file")
    } else if unused.iter().any(is_text) {
        text!(locale, "holds-no-named-answer", files = listed)
    } else {
        text!(locale, "holds-no-answer", files = listed)
    };
    files.remarks.first().map_or(holds.clone(), |remark| format!("{holds}; {remark}"))
}
