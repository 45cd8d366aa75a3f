//! What changed since an earlier run.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult, Results, Submission};
use crate::verdict::{Verdict, count_moves};

/// The baseline's result on the same case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Before {
    pub verdict: Verdict,
    pub moves: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Worse,
    Mended,
    /// The baseline has no such case.
    New,
    Same,
}

impl Before {
    fn of(result: &CaseResult) -> Before {
        Before { verdict: result.verdict, moves: result.moves }
    }

    fn legal_moves(self) -> Option<usize> {
        self.moves.filter(|_| self.verdict.has_legal_path())
    }

    fn is_worse_than(self, other: Before) -> bool {
        let lost_a_pass = other.verdict == Verdict::Accepted && self.verdict != Verdict::Accepted;
        let grew = |moves| self.legal_moves().is_none_or(|own| own > moves);
        lost_a_pass || other.legal_moves().is_some_and(grew)
    }

    fn describe(self) -> String {
        match self.legal_moves() {
            Some(moves) => format!("{}, {}", self.verdict, count_moves(moves)),
            None => self.verdict.to_string(),
        }
    }
}

impl CaseResult {
    /// `was accepted, 5 moves; now suboptimal, 7 moves`.
    pub fn describe_change(&self) -> String {
        let now = Before::of(self).describe();
        self.before.map_or(now.clone(), |before| format!("was {}; now {now}", before.describe()))
    }

    /// Meaningful where the results have a baseline.
    pub fn change(&self) -> Change {
        match self.before {
            None => Change::New,
            Some(before) if Before::of(self).is_worse_than(before) => Change::Worse,
            Some(before) if before.is_worse_than(Before::of(self)) => Change::Mended,
            Some(_) => Change::Same,
        }
    }
}

impl Results {
    /// Each way in which `baseline` may be of another run than was meant.
    pub fn mismatches(&self, baseline: &Results) -> Vec<String> {
        let mut mismatches = Vec::new();
        let ours: HashSet<_> = self.cases.iter().map(CaseRecord::identity).collect();
        let gone = baseline.cases.iter().filter(|case| !ours.contains(&case.identity())).count();
        if self.part.is_none() && baseline.part.is_some() {
            mismatches.push("the baseline is only one shard of its run".into());
        } else if self.part.is_none() && gone > 0 {
            mismatches.push(format!("this run lacks {gone} of the baseline's cases"));
        }
        let unmatched = self.submissions.iter().filter(|it| self.former(it, baseline).is_none());
        mismatches
            .extend(unmatched.map(|it| format!("the baseline has no results of {}", it.title())));
        mismatches
    }

    fn former<'a>(&self, submission: &Submission, baseline: &'a Results) -> Option<&'a Submission> {
        let is_one_each = self.submissions.len() == 1 && baseline.submissions.len() == 1;
        let is_same = |old: &Submission| (&old.name, &old.id) == (&submission.name, &submission.id);
        baseline.submissions.iter().find(|old| is_one_each || is_same(old))
    }

    /// Notes in each result what `baseline` had. A case whose boards were changed is a new one.
    pub fn compare_with(&mut self, baseline: &Results) {
        let old_cases = baseline.cases.iter().enumerate();
        let places: HashMap<_, _> =
            old_cases.map(|(place, case)| (case.identity(), place)).collect();
        let formers = Vec::from_iter(self.submissions.iter().map(|it| self.former(it, baseline)));
        for (submission, old) in self.submissions.iter_mut().zip(formers) {
            for (case, result) in self.cases.iter().zip(&mut submission.results) {
                let place = places.get(&case.identity());
                result.before = old.zip(place).map(|(old, &place)| Before::of(&old.results[place]));
            }
        }
        self.has_baseline = true;
    }
}
