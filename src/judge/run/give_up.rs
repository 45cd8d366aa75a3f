//! Applies `give_up_after`. It looks at the results alone, so it gives the same whatever order the
//! cases ran in, and can be applied again to merged shards.

use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult};

/// The indices of the solvable cases, from the easiest. Those of unproven length come last.
pub fn by_difficulty(cases: &[CaseRecord]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..cases.len()).filter(|&index| cases[index].solvable).collect();
    order.sort_by_key(|&index| cases[index].simplicity());
    order
}

/// The time-limits in a row, over results taken [`by_difficulty`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Streak {
    current: usize,
    longest: usize,
}

impl Streak {
    /// Whether this case is to be skipped. Once true, it stays so whatever is counted next.
    pub fn rules_out(&self, case: &CaseRecord) -> bool {
        case.solvable && case.give_up_after.is_some_and(|count| self.longest >= count.max(1))
    }

    pub fn count(&mut self, case: &CaseRecord, verdict: Verdict) {
        if verdict != Verdict::Skipped && !self.rules_out(case) {
            self.current = if verdict == Verdict::TimeLimit { self.current + 1 } else { 0 };
            self.longest = self.longest.max(self.current);
        }
    }
}

/// Makes `skipped` every result that comes after too many time-limits. Scores are not touched.
pub fn give_up(cases: &[CaseRecord], results: &mut [CaseResult]) {
    let mut streak = Streak::default();
    for index in by_difficulty(cases) {
        let (case, Some(result)) = (&cases[index], results.get_mut(index)) else { continue };
        if streak.rules_out(case) {
            *result = CaseResult { before: result.before, ..skipped(case) };
        }
        streak.count(case, result.verdict);
    }
}

pub fn skipped(case: &CaseRecord) -> CaseResult {
    let streak = match case.give_up_after {
        Some(count @ 2..) => format!("{count} time-limits in a row on boards"),
        _ => "a time-limit on a board".into(),
    };
    let message = format!("given up after {streak} no deeper than this");
    CaseResult::new(&case.id, case.solvable, case.optimal, Verdict::Skipped, message)
}
