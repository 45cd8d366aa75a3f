//! Judges saved or typed answers.

use std::collections::HashSet;

use super::load::suite_root;
use super::score::{Purpose, assess};
use super::{Event, Listener, SolvedCase, SolvedSuite};
use crate::core::reader::{self, Note, Place, ReadContext, Reason, Unreadable};
use crate::core::verdict::Verdict;
use crate::input::answers::{Handed, Names, Saved, UnplacedText};
use crate::input::document::Document;
use crate::input::suite::{self, Settings};
use crate::record::{CaseResult, Concern, QuestionKind, Submission};

/// Text that names no case is tried on one case after another, up to this many bytes in all.
const MAX_BYTES_TRIED: usize = 4 << 20;
/// Judging even the shortest text costs about as much as reading this many bytes.
const LEAST_BYTES_COUNTED: usize = 200;

impl SolvedSuite {
    /// `ids` are those of all cases, chosen or not.
    pub fn check(
        &self,
        name: &str,
        saved: &Saved,
        ids: &[String],
        listener: Listener<'_>,
    ) -> Submission {
        listener(Event::Judging(self.solved_cases.len()));
        let check = |solved: &SolvedCase| self.check_one(solved, saved, &solved.case.settings);
        let mut results = self.judge_each(self.options.jobs, listener, check);
        let mut concerns = self.add_worksheets(&mut results, saved, ids, None);
        if let Some(stray) = saved.strays.iter().find(|stray| stray.is_left_to_a_person()) {
            let message = format!("{stray} may hold an answer that was not read");
            concerns.push(Concern::new(QuestionKind::OverlookedWork, message));
        }
        concerns.extend(self.unread_answer(saved, &results));
        let submission =
            Submission { name: name.to_owned(), results, concerns, ..Submission::default() };
        assess(submission, &self.records, Purpose::Checking)
    }

    #[cfg(not(feature = "documents"))]
    pub(super) fn add_worksheets(
        &self,
        _results: &mut [CaseResult],
        _saved: &Saved,
        _ids: &[String],
        _student: Option<&crate::input::download::Person>,
    ) -> Vec<Concern> {
        Vec::new()
    }

    /// Judges all that answers the case, which is `unreadable` unless it is one answer. The text is
    /// read by the `encoding` and the `take` of `settings`.
    pub(super) fn check_one(
        &self,
        solved: &SolvedCase,
        saved: &Saved,
        settings: &Settings,
    ) -> CaseResult {
        let context = ReadContext { take: settings.take, ..solved.case.context(true) };
        let answers = match saved.answers(&solved.case.id, settings) {
            Ok(answers) => without_empty_attempts(answers, &context),
            Err(error) => {
                return solved.result(Verdict::JudgeError, format!("cannot read {error}"));
            }
        };
        let Some((first, others)) = answers.split_first() else {
            return solved.result(Verdict::Missing, "no answer was handed in");
        };
        let mut result = self.judge_handed(solved, first, &context);
        for other in others {
            let other_result = self.judge_handed(solved, other, &context);
            let are_alike = (result.verdict, result.moves, &result.start)
                == (other_result.verdict, other_result.moves, &other_result.start);
            if !are_alike || !are_one_answer(first, other, &context) {
                return answered_twice(solved, first, other);
            }
            result.add_note(Note::SeveralAnswers);
        }
        result
    }

    fn judge_handed(
        &self,
        solved: &SolvedCase,
        Handed { file, text, document }: &Handed,
        context: &ReadContext<'_>,
    ) -> CaseResult {
        let result = match text {
            Ok(text) => {
                let mut result = self.judge_in(solved, text, context);
                solved.check_count(&mut result);
                if let Some(document) = document {
                    cite(&mut result, document);
                }
                result
            }
            Err(unreadable) => solved.unreadable(unreadable),
        };
        CaseResult { file: Some(file.clone()), ..result }
    }

    /// Finds text that names no case and yet holds an answer, such as a correction. `results` are
    /// those of the answers that were read.
    pub(super) fn unread_answer(&self, saved: &Saved, results: &[CaseResult]) -> Option<Concern> {
        let bytes = saved.unplaced.iter().map(|part| part.text.text.len().max(LEAST_BYTES_COUNTED));
        let cases_tried = (MAX_BYTES_TRIED / bytes.sum::<usize>().max(1)).max(1);
        let holds_new_answer = |part: &&UnplacedText| {
            let mut holds_answer = false;
            for (solved, graded) in self.solved_cases.iter().zip(results).take(cases_tried) {
                let tried = self.judge_in(solved, &part.text, &solved.case.context(true));
                let is_this_cases =
                    results.len() == 1 || tried.has_solution() && tried.moves > Some(0);
                if is_this_cases && (tried.verdict, tried.moves) == (graded.verdict, graded.moves) {
                    return false;
                }
                holds_answer |= shows_an_answer(&tried);
            }
            holds_answer
        };
        let mut found = saved.unplaced.iter().filter(holds_new_answer).peekable();
        found.peek()?;
        let ids = self.ids_of_other_cases();
        let names = Names::new(&ids);
        let UnplacedText { file, title, text } = found.find(|part| match &part.title {
            Some(title) => names.id(title).is_none(),
            None => names.of_path(&part.file).is_none(),
        })?;
        let place = match title {
            Some(title) => format!("{file}:{}: the text under `# {title}`", text.first_line),
            None => format!("{file}: text under no heading"),
        };
        let message = format!("{place} holds an answer but names no case, so it was not judged");
        Some(Concern::new(QuestionKind::UnknownHeading, message))
    }

    /// Where only a part of a suite was named, answers to its other cases are not in question.
    fn ids_of_other_cases(&self) -> Vec<String> {
        let origin = self.solved_cases.first().and_then(|solved| solved.case.origin.as_ref());
        let cases = origin.map(|origin| suite::load(&suite_root(&origin.file), 1).cases);
        let judged: HashSet<_> = self.records.iter().map(|case| &case.id).collect();
        cases.into_iter().flatten().map(|case| case.id).filter(|id| !judged.contains(id)).collect()
    }
}

/// A start and a goal that only stand side by side read as a faulty path of one step.
fn shows_an_answer(result: &CaseResult) -> bool {
    match result.verdict {
        Verdict::Unreadable => !result.rivals.is_empty(),
        Verdict::WrongStart | Verdict::IllegalMove => result.moves > Some(1),
        _ => result.moves != Some(0),
    }
}

/// Leaves out the texts that attempt no answer, such as notes on a case, unless all are such.
fn without_empty_attempts(mut answers: Vec<Handed>, context: &ReadContext<'_>) -> Vec<Handed> {
    let attempts = |handed: &Handed| {
        let Ok(text) = &handed.text else { return true };
        let answer = reader::read(&text.text, text.first_line, context).answer;
        !answer.is_err_and(|why| why.attempts_nothing())
    };
    if answers.len() > 1 && answers.iter().any(attempts) {
        answers.retain(attempts);
    }
    answers
}

/// Two texts that are both unreadable count as one, since either is a question already.
fn are_one_answer(one: &Handed, other: &Handed, context: &ReadContext<'_>) -> bool {
    let read = |handed: &Handed| {
        let text = handed.text.as_ref().ok()?;
        reader::read(&text.text, text.first_line, context).answer.ok()
    };
    match (read(one), read(other)) {
        (Some(one), Some(other)) => reader::are_one_answer(&one, &other, context.puzzle),
        (one, other) => one.is_none() && other.is_none(),
    }
}

fn answered_twice(solved: &SolvedCase, first: &Handed, second: &Handed) -> CaseResult {
    let line_of = |handed: &Handed| handed.text.as_ref().ok().map(|text| text.first_line);
    let reason = match line_of(second).filter(|_| first.file == second.file) {
        Some(line) => Reason::AlsoAnsweredOn { line },
        None => Reason::AlsoAnsweredIn { file: second.file.clone() },
    };
    let place = line_of(first).map(|line| Place { line, column: 1 });
    let result = solved.unreadable(&Unreadable { place, ..Unreadable::new(reason) });
    CaseResult { file: Some(first.file.clone()), ..result }
}

/// Tells where in the document the result points, and what in it may hold a better answer.
fn cite(result: &mut CaseResult, document: &Document) {
    result.evidence.location = result.line.and_then(|line| match document.location_of(line) {
        Some(location) => Some(location.to_string()),
        // A fault in a board is reported at its label.
        None => Some(format!("just above {}", document.location_of(line + 1)?)),
    });
    if let Some(figure) = document.main_figure().filter(|_| result.verdict != Verdict::Accepted) {
        result.message += &format!("; the file also has {figure}, which was not read");
    }
}
