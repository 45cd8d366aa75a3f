//! Puts the solver's own printed answers through the reader and the checker.

use super::{Event, Exam, Listener, Problem};
use crate::answer::{Asked, NO_ANSWER, lab_format};
use crate::intake::Text;
use crate::results::Submission;
use crate::verdict::{Judgement, Optimum, Verdict};

impl Exam {
    pub fn run_reference(&self, listener: Listener<'_>) -> Submission {
        listener(Event::Judging(self.problems.len()));
        let judge = |problem: &Problem| problem.result(self.judge_reference(problem));
        self.submission("reference", self.judge_each(self.options.jobs, listener, judge))
    }

    fn judge_reference(&self, problem: &Problem) -> Judgement {
        match problem.reference_answer() {
            Ok(text) => {
                self.judge(problem, &Text { text, first_line: 1, is_malformed: false }, true)
            }
            Err(why) => Judgement::new(Verdict::Unproven, why),
        }
    }
}

impl Problem {
    /// What the solver prints for it, unless the budget ran out.
    pub fn reference_answer(&self) -> Result<String, String> {
        match (&self.optimum, self.case.settings.answer) {
            (Optimum::Proven(path), Asked::Path) => Ok(lab_format(self.case.puzzle.start(), path)),
            (Optimum::Proven(path), Asked::Length) => Ok(path.len().to_string()),
            (Optimum::Unsolvable, _) => Ok(NO_ANSWER.to_owned()),
            (Optimum::Unproven { at_least, .. }, _) => Err(format!(
                "the shortest path takes at least {at_least} moves; raise `max_nodes` to find it"
            )),
        }
    }
}
