//! Judges saved or typed answers.

use super::{Exam, Listener, Problem};
use crate::intake::{Handed, Saved};
use crate::results::{CaseResult, Submission};
use crate::verdict::{Judgement, Verdict};

impl Exam {
    pub fn check(&self, name: &str, saved: &Saved, listener: Listener<'_>) -> Submission {
        self.judge_each(name, listener, |problem| self.check_one(problem, saved))
    }

    fn check_one(&self, problem: &Problem, saved: &Saved) -> CaseResult {
        let Handed { file, text } = match saved.answer(&problem.case.id, &problem.case.settings) {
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
