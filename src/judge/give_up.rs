//! `give_up_after`: skips the deeper cases after too many time-limits in a row.
//!
//! The rule looks only at the results, from the easiest case, so it gives the same whatever order
//! the cases ran in, and can be applied again to merged shards.

use std::collections::HashMap;

use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult};
use crate::texts::text;

/// Counts one program's time-limits in a row as its results come in, in any order.
pub struct GiveUp<'a> {
    cases: &'a [CaseRecord],
    verdicts: Vec<Option<Verdict>>,
    /// By part, since a slow search must not cost the points of a fast one.
    streaks: HashMap<&'a Option<String>, Streak>,
}

#[derive(Default)]
struct Streak {
    /// The solvable cases that are not counted yet, with the easiest last.
    uncounted: Vec<usize>,
    length: usize,
    longest: usize,
}

impl Streak {
    fn rules_out(&self, case: &CaseRecord) -> bool {
        case.solvable && case.give_up_after.is_some_and(|count| self.longest >= count.max(1))
    }
}

/// Returns the indices of the solvable cases, from the easiest.
fn by_ease(cases: &[CaseRecord]) -> Vec<usize> {
    let mut solvable = Vec::from_iter((0..cases.len()).filter(|&index| cases[index].solvable));
    solvable.sort_by_key(|&index| cases[index].simplicity());
    solvable
}

impl<'a> GiveUp<'a> {
    pub fn new(cases: &'a [CaseRecord]) -> GiveUp<'a> {
        let mut streaks = HashMap::<_, Streak>::new();
        for index in by_ease(cases).into_iter().rev() {
            streaks.entry(&cases[index].part).or_default().uncounted.push(index);
        }
        GiveUp { cases, verdicts: vec![None; cases.len()], streaks }
    }

    /// Whether a case that has no result yet is to be skipped, whatever results are still to come.
    pub fn rules_out(&self, index: usize) -> bool {
        let case = &self.cases[index];
        self.streaks.get(&case.part).is_some_and(|streak| streak.rules_out(case))
    }

    /// Counts results until the easiest case left in the part has none.
    pub fn record(&mut self, index: usize, verdict: Verdict) {
        self.verdicts[index] = Some(verdict);
        let streak = self.streaks.entry(&self.cases[index].part).or_default();
        while let Some(&easiest) = streak.uncounted.last() {
            match self.verdicts[easiest] {
                _ if streak.rules_out(&self.cases[easiest]) => {}
                Some(Verdict::Skipped) => {}
                Some(Verdict::TimeLimit) => streak.length += 1,
                Some(_) => streak.length = 0,
                None => return,
            }
            streak.longest = streak.longest.max(streak.length);
            streak.uncounted.pop();
        }
    }
}

/// Drops every result that comes after too many time-limits, as if its case had not been run.
pub fn give_up(cases: &[CaseRecord], results: &mut [CaseResult]) {
    let cases = &cases[..results.len().min(cases.len())];
    let mut rule = GiveUp::new(cases);
    for index in by_ease(cases) {
        if rule.rules_out(index) {
            results[index] = CaseResult { before: results[index].before, ..skipped(&cases[index]) };
        }
        rule.record(index, results[index].verdict);
    }
}

pub fn skipped(case: &CaseRecord) -> CaseResult {
    let count = case.give_up_after.unwrap_or(1).max(1);
    let message = text!(case.locale, "given-up", count = count);
    CaseResult::new(&case.id, case.solvable, case.optimal, Verdict::Skipped, message)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tile_core::puzzle::Puzzle;

    use super::*;
    use crate::judge::SolvedCase;
    use crate::lab::suite::Case;

    /// Four cases, from the easiest, that give up after two time-limits.
    fn cases() -> Vec<CaseRecord> {
        let puzzle = Puzzle::new("1230".parse().unwrap(), "1230".parse().unwrap()).unwrap();
        let record = SolvedCase::solve(Case::new("case", puzzle, Arc::default())).record();
        let of_depth =
            |depth| CaseRecord { optimal: Some(depth), give_up_after: Some(2), ..record.clone() };
        (0..4).map(of_depth).collect()
    }

    #[test]
    fn no_case_is_ruled_out_while_an_easier_one_is_still_running() {
        let cases = cases();
        let mut rule = GiveUp::new(&cases);
        rule.record(2, Verdict::TimeLimit);
        rule.record(1, Verdict::TimeLimit);
        assert!(!rule.rules_out(3));
        rule.record(0, Verdict::Accepted);
        assert!(rule.rules_out(3));
    }

    #[test]
    fn only_time_limits_in_a_row_drop_the_results_after_them() {
        use Verdict::{Accepted, Skipped, TimeLimit};
        let given_up = |verdicts: [Verdict; 4]| {
            let mut results = verdicts.map(|it| CaseResult::new("", true, None, it, String::new()));
            give_up(&cases(), &mut results);
            results.map(|result| result.verdict)
        };
        let in_a_row = given_up([TimeLimit, TimeLimit, Accepted, TimeLimit]);
        assert_eq!(in_a_row, [TimeLimit, TimeLimit, Skipped, Skipped]);
        let apart = [TimeLimit, Accepted, TimeLimit, Accepted];
        assert_eq!(given_up(apart), apart);
    }
}
