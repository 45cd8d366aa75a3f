//! Checks CPU time, memory and stats against their tolerances.

use std::collections::BTreeSet;
use std::str::FromStr;

use anyhow::{Result, bail};
use tile_core::verdict::Verdict;

use super::stored::Entry;
use crate::lab::suite::Suite;
use crate::record::{CaseResult, EffortCheck, EffortStatus, Growth, Measure};

/// One item of `--tolerance`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tolerance {
    pub measure: Measure,
    pub ratio: f64,
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Tolerance, String> {
        let (name, ratio) = text
            .rsplit_once('=')
            .filter(|(name, _)| !name.trim().is_empty())
            .ok_or("write NAME=RATIO, such as memory=1.5,expanded=1.1")?;
        let ratio =
            ratio.trim().parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio >= 1.0);
        let ratio = ratio.ok_or("the ratio must be 1 or more; 1.1 allows a tenth more")?;
        Ok(Tolerance { measure: name.trim().to_owned().into(), ratio })
    }
}

impl Tolerance {
    /// Fails before the run if it names a stat that no case looks for.
    pub fn check_name(&self, suite: &Suite) -> Result<()> {
        let Measure::Stat(name) = &self.measure else { return Ok(()) };
        let stats = suite.cases.iter().flat_map(|case| case.settings.stats.keys());
        let stats = BTreeSet::from_iter(stats.map(String::as_str));
        if stats.contains(name.as_str()) || !suite.errors.is_empty() {
            return Ok(());
        }
        let known = Vec::from_iter(["cpu", "memory"].into_iter().chain(stats)).join(", ");
        bail!(
            "--tolerance: no case records a stat `{name}`; choose one of {known}, or add to \
             suite.yaml a line such as: stats: {{{name}: '{name}: (\\d+)'}}"
        )
    }

    /// `pairs` holds each result that the baseline has an entry for.
    pub(super) fn check(&self, pairs: &[(&CaseResult, &Entry)]) -> EffortCheck {
        let mut check = EffortCheck {
            measure: self.measure.clone(),
            tolerance: self.ratio,
            status: EffortStatus::Unrecorded,
            before: 0.0,
            now: 0.0,
            cases: 0,
            only_before: 0,
            only_now: 0,
            worst: None,
            rounds: 1,
        };
        for (result, old) in pairs {
            if result.verdict != Verdict::Accepted || old.verdict != Verdict::Accepted {
                continue;
            }
            match (old.value(&self.measure), Entry::of(result).value(&self.measure)) {
                (Some(before), Some(now)) => {
                    check.add_totals(1, before, now);
                    check.note_growth(Growth { case: result.case.clone(), before, now });
                }
                (Some(_), None) => check.only_before += 1,
                (None, Some(_)) => check.only_now += 1,
                (None, None) => {}
            }
        }
        check.status = check.decide();
        check
    }
}

impl EffortCheck {
    /// Whether the totals are further apart than the tolerance, however small they are.
    pub fn is_above_tolerance(&self) -> bool {
        // A stat may be negative, and 1.15 times 20 is a hair under 23 in binary.
        self.now - self.before > (self.tolerance - 1.0 + 1e-9) * self.before.abs()
    }

    /// Takes in the same check of another shard.
    pub(in crate::grade) fn merge(&mut self, other: &EffortCheck) {
        self.add_totals(other.cases, other.before, other.now);
        self.only_before += other.only_before;
        self.only_now += other.only_now;
        self.rounds = self.rounds.max(other.rounds);
        if let Some(growth) = &other.worst {
            self.note_growth(growth.clone());
        }
        self.status = self.decide();
    }

    fn add_totals(&mut self, cases: usize, before: f64, now: f64) {
        let combine = if self.measure == Measure::Memory { f64::max } else { |a, b| a + b };
        self.cases += cases;
        self.before = combine(self.before, before);
        self.now = combine(self.now, now);
    }

    fn note_growth(&mut self, growth: Growth) {
        let most = self.worst.as_ref().map_or(0.0, |worst| worst.now - worst.before);
        if growth.now - growth.before > most {
            self.worst = Some(growth);
        }
    }

    fn decide(&self) -> EffortStatus {
        let is_measurable = self.before.max(self.now).abs() >= self.measure.least_measurable();
        if is_measurable && self.is_above_tolerance() {
            EffortStatus::Exceeded
        } else if self.cases == 0 || self.only_before > 0 {
            EffortStatus::Unrecorded
        } else if is_measurable {
            EffortStatus::Within
        } else {
            EffortStatus::TooSmall
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::RunRecord;

    /// Each pair is a case's value in the baseline and now.
    fn status(tolerance: &str, values: &[(f64, f64)]) -> EffortStatus {
        let result = |value: f64| {
            let mut result = CaseResult::new("a", true, None, Verdict::Accepted, String::new());
            result.stats.insert("n".into(), serde_json::Number::from_f64(value).unwrap());
            let peak_memory_bytes = (value * f64::from(1 << 20)) as u64;
            result.run =
                Some(RunRecord { cpu_seconds: value, peak_memory_bytes, ..Default::default() });
            result
        };
        let both = values.iter().map(|&(before, now)| (result(now), Entry::of(&result(before))));
        let both = Vec::from_iter(both);
        let pairs = Vec::from_iter(both.iter().map(|(result, entry)| (result, entry)));
        tolerance.parse::<Tolerance>().unwrap().check(&pairs).status
    }

    #[test]
    fn sums_are_compared_and_for_memory_peaks() {
        let values = [(100.0, 100.0), (10.0, 100.0)];
        assert_eq!(status("n=1.5", &values), EffortStatus::Exceeded);
        assert_eq!(status("cpu=1.5", &values), EffortStatus::Exceeded);
        assert_eq!(status("memory=1.5", &values), EffortStatus::Within);
    }

    #[test]
    fn a_total_at_the_tolerance_passes() {
        assert_eq!(status("n=1.15", &[(20.0, 23.0)]), EffortStatus::Within);
        assert_eq!(status("n=1.15", &[(20.0, 24.0)]), EffortStatus::Exceeded);
        assert_eq!(status("n=1", &[(0.0, 0.0)]), EffortStatus::Within);
        assert_eq!(status("n=9", &[(0.0, 1.0)]), EffortStatus::Exceeded);
        assert_eq!(status("n=1.5", &[(-4.0, -4.0)]), EffortStatus::Within);
    }

    #[test]
    fn a_small_baseline_excuses_only_a_small_total() {
        assert_eq!(status("cpu=1.5", &[(0.01, 0.09)]), EffortStatus::TooSmall);
        assert_eq!(status("cpu=1.5", &[(0.01, 2.0)]), EffortStatus::Exceeded);
        assert_eq!(status("memory=1.5", &[(2.0, 7.0)]), EffortStatus::TooSmall);
        assert_eq!(status("memory=1.5", &[(2.0, 70.0)]), EffortStatus::Exceeded);
    }
}
