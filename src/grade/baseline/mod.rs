//! Compares a run with an earlier one, or its variants with one of them.

mod effort;
mod stored;

pub use effort::Tolerance;
pub use stored::Baseline;
use stored::Entries;
use tile_core::verdict::Verdict;

use crate::record::{BaselineResult, CaseResult, Results, Submission};
use crate::words::{counted, first_few};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Worse,
    Fixed,
    /// The baseline has no such case.
    New,
    Same,
}

impl BaselineResult {
    fn of(result: &CaseResult) -> BaselineResult {
        BaselineResult { verdict: result.verdict, moves: result.moves }
    }

    fn legal_moves(self) -> Option<usize> {
        self.moves.filter(|_| self.verdict.has_legal_path())
    }

    fn is_worse_than(self, other: BaselineResult) -> bool {
        let lost_a_pass = other.verdict == Verdict::Accepted && self.verdict != Verdict::Accepted;
        let grew = |moves| self.legal_moves().is_none_or(|own| own > moves);
        lost_a_pass || other.legal_moves().is_some_and(grew)
    }

    fn describe(self) -> String {
        match self.legal_moves() {
            Some(moves) => format!("{}, {}", self.verdict, counted(moves, "move")),
            None => self.verdict.to_string(),
        }
    }
}

impl CaseResult {
    /// `was accepted, 5 moves; now suboptimal, 7 moves`.
    pub fn describe_change(&self) -> String {
        let now = BaselineResult::of(self).describe();
        self.before.map_or(now.clone(), |before| format!("was {}; now {now}", before.describe()))
    }

    /// Meaningful where the results have a baseline.
    pub fn change(&self) -> Change {
        match self.before {
            None => Change::New,
            Some(before) if BaselineResult::of(self).is_worse_than(before) => Change::Worse,
            Some(before) if before.is_worse_than(BaselineResult::of(self)) => Change::Fixed,
            Some(_) => Change::Same,
        }
    }
}

impl Results {
    /// Each way in which `baseline` may be of another run than was meant.
    pub fn mismatches(&self, baseline: &Baseline, is_filtered: bool) -> Vec<String> {
        let mut mismatches = Vec::new();
        let shared = self.cases.iter().filter(|case| baseline.has(case)).count();
        let gone = baseline.cases.len().saturating_sub(shared);
        if self.part.is_none() && baseline.is_shard {
            mismatches.push("the baseline is only one shard of its run".into());
        } else if self.part.is_none() && !is_filtered && gone > 0 {
            mismatches.push(format!("this run lacks {gone} of the baseline's cases"));
        }
        for submission in &self.submissions {
            if baseline.counterpart(submission, self).is_none() {
                mismatches.push(format!("the baseline has no results of {}", submission.title()));
            }
        }
        let absent = Vec::from_iter(baseline.absent_from(self).iter().map(|it| it.0.clone()));
        if self.part.is_none() && !absent.is_empty() {
            mismatches.push(format!("this run lacks the baseline's {}", first_few(&absent, 5)));
        }
        mismatches
    }

    /// The programs whose baseline would guard nothing, as they have nothing left to lose.
    pub fn solving_nothing(&self) -> impl Iterator<Item = &Submission> {
        let passes = |result: &CaseResult| {
            result.verdict == Verdict::Accepted || result.verdict.has_legal_path()
        };
        self.submissions.iter().filter(move |one| !self.is_class && !one.results.iter().any(passes))
    }

    /// Notes in each result what `baseline` had. A case whose boards were changed is a new one.
    pub fn compare_with(&mut self, baseline: &Baseline, tolerances: &[Tolerance]) {
        let is_known = Vec::from_iter(self.cases.iter().map(|case| baseline.has(case)));
        let counterparts = Vec::from_iter(
            self.submissions.iter().map(|submission| baseline.counterpart(submission, self)),
        );
        for (submission, old) in self.submissions.iter_mut().zip(counterparts) {
            compare(submission, old.unwrap_or(&Entries::new()), &is_known, tolerances);
        }
        (self.has_baseline, self.against, self.updates_baseline) = (true, None, false);
    }

    /// Takes the submission at `index` as the baseline of all.
    pub fn compare_against(&mut self, index: usize, tolerances: &[Tolerance]) {
        let chosen = &self.submissions[index];
        // One that solves nothing, as after a failed build, would excuse every failure.
        let works = chosen.results.iter().any(CaseResult::has_solution);
        let old = if works { stored::entries(chosen) } else { Entries::new() };
        (self.has_baseline, self.against) = (true, Some(chosen.name.clone()));
        let is_known = vec![true; self.cases.len()];
        for (place, submission) in self.submissions.iter_mut().enumerate() {
            compare(submission, &old, &is_known, if place == index { &[] } else { tolerances });
        }
    }
}

/// `is_known` tells for each case whether the baseline's has the same boards.
fn compare(
    submission: &mut Submission,
    old: &Entries,
    is_known: &[bool],
    tolerances: &[Tolerance],
) {
    let mut pairs = Vec::new();
    for (result, &is_known) in submission.results.iter_mut().zip(is_known) {
        let entry = old.get(&result.case).filter(|_| is_known);
        result.before = entry.map(|old| BaselineResult { verdict: old.verdict, moves: old.moves });
        if let Some(entry) = entry {
            pairs.push((&*result, entry));
        }
    }
    submission.effort = tolerances.iter().map(|tolerance| tolerance.check(&pairs)).collect();
}
