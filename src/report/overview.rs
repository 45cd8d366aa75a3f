//! What is seen only across results: totals, common faults and identical work.

use std::collections::{BTreeMap, HashSet};

use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult, Results, Submission, rounded};

/// What programs are compared by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub accepted: usize,
    /// The moves of its legal paths, over those of the shortest.
    pub length_ratio: Option<f64>,
    pub cpu_seconds: f64,
    /// The most of any run, if there was one.
    pub peak_memory_bytes: Option<u64>,
}

impl Totals {
    pub fn of(results: &[CaseResult]) -> Totals {
        let runs = || results.iter().filter_map(|result| result.run.as_ref());
        let legal = results.iter().filter(|result| result.verdict.has_legal_path());
        let lengths = legal.filter_map(|result| result.moves.zip(result.optimal));
        let (moves, optimal) = lengths.fold((0.0, 0.0), |sum, (moves, optimal)| {
            (sum.0 + moves as f64, sum.1 + optimal as f64)
        });
        Totals {
            accepted: results.iter().filter(|result| result.verdict == Verdict::Accepted).count(),
            length_ratio: (optimal > 0.0).then(|| moves / optimal),
            cpu_seconds: runs().map(|run| run.cpu_seconds).sum(),
            peak_memory_bytes: runs().map(|run| run.peak_memory_bytes).max(),
        }
    }
}

impl Results {
    /// Each diagnosis, and each verdict that none explains, with how many submissions have it.
    /// The commonest comes first.
    pub fn common_faults(&self) -> Vec<(String, usize)> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for submission in self.submissions.iter().filter(|submission| submission.obstacle.is_none())
        {
            let mut verdicts: Vec<Verdict> =
                submission.unexplained().map(|index| submission.results[index].verdict).collect();
            verdicts.retain(|verdict| !verdict.is_undecided() && *verdict != Verdict::Skipped);
            verdicts.sort_unstable();
            verdicts.dedup();
            let codes = submission.diagnoses.iter().map(|diagnosis| diagnosis.code.to_string());
            for fault in codes.chain(verdicts.iter().map(Verdict::to_string)) {
                *counts.entry(fault).or_default() += 1;
            }
        }
        let mut faults = Vec::from_iter(counts);
        faults.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        faults
    }

    /// The groups of submissions that are byte for byte the same, by their indices.
    pub fn identical(&self) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            if let Some(digest) =
                submission.handed_in.as_ref().and_then(|handed_in| handed_in.digest.as_ref())
            {
                groups.entry(digest).or_default().push(index);
            }
        }
        let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        groups.sort();
        groups
    }

    /// The middle score, among those that are complete.
    pub fn median_score(&self) -> Option<f64> {
        let complete = self.submissions.iter().filter(|submission| !submission.incomplete);
        let mut scores: Vec<f64> = complete.map(|submission| submission.score).collect();
        scores.sort_by(f64::total_cmp);
        let upper = scores.get(scores.len() / 2)?;
        Some(rounded(upper.midpoint(scores[(scores.len() - 1) / 2])))
    }
}

impl Submission {
    /// How often each verdict was given.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        let mut tally = BTreeMap::new();
        self.results.iter().for_each(|result| *tally.entry(result.verdict).or_default() += 1);
        tally
    }

    /// The one result that stands for all, where there was nothing to run or read.
    pub fn sole_result(&self) -> Option<&CaseResult> {
        let first =
            self.results.first().filter(|_| self.program.is_some() || self.obstacle.is_some())?;
        let is_unjudged = |result: &CaseResult| {
            result.run.is_none() && result.original.is_none() && result.set_points.is_none()
        };
        self.results
            .iter()
            .all(|result| is_unjudged(result) && result.verdict == first.verdict)
            .then_some(first)
    }

    /// The indices of the failures that are worth showing, in the order to show them: the simplest
    /// of each cause and of each other verdict, and then the unexplained from simple to hard.
    pub fn telling_failures(&self, cases: &[CaseRecord]) -> Vec<usize> {
        let simplicity = |&index: &usize| cases[index].simplicity();
        let place = |id: &String| self.results.iter().position(|result| result.case == *id);
        let mut unexplained: Vec<usize> = self.unexplained().collect();
        unexplained.sort_by_key(simplicity);
        let mut seen = HashSet::new();
        let (mut first, others): (Vec<_>, Vec<_>) =
            unexplained.into_iter().partition(|&index| seen.insert(self.results[index].verdict));
        first.extend(self.diagnoses.iter().filter_map(|diagnosis| place(diagnosis.cases.first()?)));
        first.sort_by_key(|index| {
            (self.results[*index].verdict == Verdict::Skipped, simplicity(index))
        });
        [first, others].concat()
    }

    /// The indices of the failures that no diagnosis explains.
    fn unexplained(&self) -> impl Iterator<Item = usize> {
        let explained: HashSet<&String> =
            self.diagnoses.iter().flat_map(|diagnosis| &diagnosis.cases).collect();
        (0..self.results.len()).filter(move |&index| {
            let result = &self.results[index];
            result.verdict != Verdict::Accepted && !explained.contains(&result.case)
        })
    }
}
