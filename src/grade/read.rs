//! Judges saved or typed answers.

use std::collections::{HashMap, HashSet};

use super::load::suite_root;
use super::score::{Purpose, assess};
use super::{Event, Listener, SolvedCase, SolvedSuite};
use crate::core::reader::{self, Note, Place, ReadContext, Reason, Unreadable};
use crate::core::verdict::Verdict;
use crate::input::answers::{Handed, Names, Saved, Stray, UnplacedText};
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
            Ok(answers) => answers,
            Err(error) => {
                return solved.result(Verdict::JudgeError, format!("cannot read {error}"));
            }
        };
        match &answers[..] {
            [] => solved.result(Verdict::Missing, "no answer was handed in"),
            [only] => self.judge_handed(solved, only, &context),
            several => self.judge_several(solved, several, &context),
        }
    }

    /// Texts that attempt no answer, such as notes on a case, count only if all are such.
    fn judge_several(
        &self,
        solved: &SolvedCase,
        answers: &[Handed],
        context: &ReadContext<'_>,
    ) -> CaseResult {
        let read = |handed: &Handed| {
            let text = handed.text.as_ref().map_err(Unreadable::clone)?;
            reader::read(&text.text, text.first_line, context).answer
        };
        let mut attempts = answers
            .iter()
            .map(|handed| (handed, read(handed)))
            .filter(|(_, answer)| !answer.as_ref().is_err_and(Unreadable::attempts_nothing));
        let Some((first, first_answer)) = attempts.next() else {
            return self.judge_handed(solved, &answers[0], context);
        };
        let mut result = self.judge_handed(solved, first, context);
        for (other, other_answer) in attempts {
            let other_result = self.judge_handed(solved, other, context);
            let are_alike = (result.verdict, result.moves, &result.start)
                == (other_result.verdict, other_result.moves, &other_result.start);
            let are_one = match (&first_answer, &other_answer) {
                (Ok(one), Ok(other)) => {
                    are_alike && reader::are_one_answer(one, other, context.puzzle)
                }
                // Either is a question already.
                (Err(_), Err(_)) => are_alike,
                _ => false,
            };
            if !are_one {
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
            let mut holds_answer = false;
            for index in indices {
                let (solved, graded) = (&self.solved_cases[index], &results[index]);
                let tried = self.judge_in(solved, &part.text, &solved.case.context(true));
                let is_this_cases =
                    is_for_one_case || tried.has_solution() && tried.moves > Some(0);
                let is_same = (tried.verdict, tried.moves) == (graded.verdict, graded.moves);
                // Notes often say again that a board has no path.
                let is_remark = !is_for_one_case && part.title.is_none() && has_said_no_path;
                if is_this_cases && is_same || is_remark && says_no_path(&tried) {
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
        let UnplacedText { file, title, text, .. } = found.find(|part| match &part.title {
            Some(title) => names.id(title).is_none(),
            None => names.of_path(&part.file).is_none(),
        })?;
        let place = match title {
            Some(title) => format!("{file}:{}: the text under `# {title}`", text.first_line),
            None => file.clone(),
        };
        let message = format!(
            "{place} holds an answer that was not judged; an answer needs a case's heading, or a \
             .txt file with the case's name"
        );
        Some(Concern::new(QuestionKind::UnknownHeading, message))
    }

    /// Finds a file without headings that attempts an answer which cannot be read, as a correction
    /// in prose does. It matters only where some answer fails.
    pub(super) fn doubtful_file(&self, saved: &Saved, results: &[CaseResult]) -> Option<Concern> {
        let failed = results.iter().position(|result| result.verdict != Verdict::Accepted)?;
        let context = self.solved_cases[failed].case.context(true);
        let strays = saved.strays.iter().filter(|stray| matches!(stray, Stray::File(_)));
        let without_headings: HashSet<_> = strays.map(Stray::file).collect();
        let is_doubtful = |part: &&UnplacedText| {
            without_headings.contains(part.file.as_str())
                && reader::read(&part.text.text, 1, &context)
                    .answer
                    .is_err_and(|why| !why.attempts_nothing())
        };
        let file = &saved.unplaced.iter().find(is_doubtful)?.file;
        let message = format!("{file} names no case, and may hold an answer that was not read");
        Some(Concern::new(QuestionKind::OverlookedWork, message))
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
        // A larger number is a year or a student's id.
        Verdict::WrongLength => result.moves < Some(1000),
        _ => result.moves != Some(0),
    }
}

fn says_no_path(result: &CaseResult) -> bool {
    result.verdict == Verdict::FalseNoAnswer
        || result.verdict == Verdict::Accepted && !result.solvable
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
