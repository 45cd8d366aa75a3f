//! Judges saved or typed answers.

use super::{Event, Exam, Listener, Problem};
use crate::intake::{Handed, Saved};
use crate::results::{CaseResult, Submission};
use crate::suite::Settings;
use crate::verdict::{Judgement, Verdict};

impl Exam {
    pub fn check(&self, name: &str, saved: &Saved, listener: Listener<'_>) -> Submission {
        listener(Event::Judging(self.problems.len()));
        let check = |problem: &Problem| self.check_one(problem, saved, &problem.case.settings);
        self.submission(name, self.judge_each(self.options.jobs, listener, check))
    }

    /// The answer's bytes are read by `settings`.
    pub(super) fn check_one(
        &self,
        problem: &Problem,
        saved: &Saved,
        settings: &Settings,
    ) -> CaseResult {
        let Handed { file, text } = match saved.answer(&problem.case.id, settings) {
            Ok(Some(handed)) => handed,
            Ok(None) => {
                return problem.result(Judgement::new(Verdict::Missing, "no answer was handed in"));
            }
            Err(error) => {
                return problem
                    .result(Judgement::new(Verdict::JudgeError, format!("cannot read {error}")));
            }
        };
        let judgement = text.map_or_else(Judgement::from, |text| self.judge(problem, &text, true));
        CaseResult { file: Some(file), ..problem.result(judgement) }
    }
}
