//! Judges saved or typed answers.

use super::score::{Purpose, assess};
use super::{Event, Listener, SolvedCase, SolvedSuite};
use crate::core::reader::ReadContext;
use crate::core::verdict::Verdict;
use crate::input::answers::{Handed, Saved};
use crate::input::document::Document;
use crate::input::suite::Settings;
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

    /// The answer is read by the `encoding` and the `take` of `settings`.
    pub(super) fn check_one(
        &self,
        solved: &SolvedCase,
        saved: &Saved,
        settings: &Settings,
    ) -> CaseResult {
        let Handed { file, text, document } = match saved.answer(&solved.case.id, settings) {
            Ok(Some(handed)) => handed,
            Ok(None) => return solved.result(Verdict::Missing, "no answer was handed in"),
            Err(error) => {
                return solved.result(Verdict::JudgeError, format!("cannot read {error}"));
            }
        };
        let result = match text {
            Ok(text) => {
                let context = ReadContext { take: settings.take, ..solved.case.context(true) };
                let mut result = self.judge_in(solved, &text, &context);
                solved.check_count(&mut result);
                if let Some(document) = &document {
                    cite(&mut result, document);
                }
                result
            }
            Err(unreadable) => solved.unreadable(&unreadable),
        };
        CaseResult { file: Some(file), ..result }
    }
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
