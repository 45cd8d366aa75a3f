//! Puts the solver's own printed answers through the reader and the checker.

use tile_core::answer::{Asked, NO_ANSWER, lab_format};
use tile_core::verdict::{Optimum, Verdict};

use super::{Event, Listener, SolvedCase, SolvedSuite};
use crate::intake::answers::Text;
use crate::record::Submission;

impl SolvedSuite {
    pub fn run_reference(&self, listener: Listener<'_>) -> Submission {
        listener(Event::Judging(self.solved_cases.len()));
        let judge = |solved: &SolvedCase| match solved.reference_answer() {
            Ok(text) => {
                self.judge_reference(solved, &Text::decode(text.as_bytes(), encoding_rs::UTF_8))
            }
            Err(why) => solved.result(Verdict::Unproven, why),
        };
        self.submission("reference", self.judge_each(self.options.jobs, listener, judge))
    }
}

impl SolvedCase {
    /// What the solver prints for it, unless the budget ran out.
    pub fn reference_answer(&self) -> Result<String, String> {
        match (&self.optimum, self.case.settings.answer) {
            (Optimum::Proven(_) | Optimum::Unproven { .. }, asked) if asked.is_about_search() => {
                self.model_answer()
            }
            (Optimum::Proven(path), Asked::Path) => Ok(lab_format(self.case.puzzle.start(), path)),
            (Optimum::Proven(path), _) => Ok(path.len().to_string()),
            (Optimum::Unsolvable, _) => Ok(NO_ANSWER.to_owned()),
            (Optimum::Unproven { at_least, .. }, _) => Err(format!(
                "the shortest path takes at least {at_least} moves; raise `max_nodes` to find it"
            )),
        }
    }
}
