//! Judges saved or typed answers.

use tile_core::answer::{Place, ReadContext};
use tile_core::verdict::Verdict;
use tile_documents::document::Document;
use tile_reader::{Note, Reason, Unreadable};

use super::{Event, Listener, SolvedCase, SolvedSuite};
use crate::grade::score::{Purpose, assess};
use crate::intake::answers::{Handed, Saved};
use crate::lab::suite::Settings;
use crate::record::{CaseResult, Concern, QuestionKind, Submission};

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
    pub fn add_worksheets(
        &self,
        _results: &mut [CaseResult],
        _saved: &Saved,
        _ids: &[String],
        _student: Option<&crate::intake::download::Person>,
    ) -> Vec<Concern> {
        Vec::new()
    }

    /// Judges all that answers the case, which is `unreadable` unless it is one answer. The text is
    /// read by the `encoding` and the `take` of `settings`.
    pub fn check_one(&self, solved: &SolvedCase, saved: &Saved, settings: &Settings) -> CaseResult {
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
            tile_reader::read(&text.text, text.first_line, context).answer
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
                    are_alike && tile_reader::are_one_answer(one, other, context.puzzle)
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
