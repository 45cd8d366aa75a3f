//! Grades a notebook, which is both a program and, in its saved output, a written answer.

use std::io;

use super::{Grader, WorkKind};
use crate::core::verdict::Verdict;
use crate::exec::language::notebook::is_notebook;
use crate::grade::Event;
use crate::record::{CaseResult, Concern, QuestionKind, Submission};

impl Grader<'_> {
    /// Chooses between the `written` answers and the results that `run` gives. The code is not run
    /// where it could earn no more.
    pub(super) fn written_or_run(
        &self,
        mut written: Submission,
        run: impl FnOnce() -> io::Result<Submission>,
    ) -> io::Result<(WorkKind, Submission)> {
        let mut files = written.results.iter().filter_map(|result| result.file.clone());
        let notebook = files.find(|file| is_notebook(file));
        let is_right = written.results.iter().all(|result| result.verdict == Verdict::Accepted);
        if is_right && notebook.is_none() {
            return Ok((WorkKind::TypedAnswers, written));
        }
        (self.listener)(Event::Judging(self.suite.solved_cases.len()));
        let ran = run()?;
        if self.merit(&ran) >= self.merit(&written) {
            return Ok((WorkKind::Program, ran));
        }
        if let Some(notebook) = notebook {
            let message = format!(
                "the saved output of {notebook} was judged, since its code does worse when it is \
                 run; to see how, name it as `main`"
            );
            written.concerns.push(Concern::new(QuestionKind::SavedOutput, message));
        }
        Ok((WorkKind::TypedAnswers, written))
    }

    /// The points that it earns or would with a proposed override, and then its number of answers.
    fn merit(&self, submission: &Submission) -> (f64, usize) {
        let cases = self.suite.records.iter().zip(&submission.results);
        let points: f64 = cases.map(|(case, result)| case.computed_points(result)).sum();
        let proposed = submission.proposal().map_or(0.0, |proposal| proposal.score);
        let is_answer =
            |result: &&CaseResult| result.moves.is_some() || result.evidence.handwriting.is_some();
        (points.max(proposed), submission.results.iter().filter(is_answer).count())
    }
}
