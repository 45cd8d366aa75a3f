//! Hands out cases from the easiest, and knows which are sure to be skipped.

use super::give_up::{Streak, by_difficulty};
use crate::record::{CaseRecord, CaseResult};

pub struct Queue<'a> {
    cases: &'a [CaseRecord],
    /// The unsolvable cases, which are never skipped, and then the others.
    order: Vec<usize>,
    /// The cases that are not handed out yet.
    waiting: std::vec::IntoIter<usize>,
    /// Up to here in `order`, every result is in and counted.
    counted: usize,
    streak: Streak,
    pub results: Vec<Option<CaseResult>>,
}

impl<'a> Queue<'a> {
    pub fn new(cases: &'a [CaseRecord], is_public_first: bool) -> Queue<'a> {
        let mut order: Vec<_> = (0..cases.len()).filter(|&index| !cases[index].solvable).collect();
        let counted = order.len();
        order.extend(by_difficulty(cases));
        let results = vec![None; cases.len()];
        let mut waiting = order.clone();
        waiting.sort_by_key(|&index| is_public_first && cases[index].hidden);
        Queue {
            cases,
            order,
            waiting: waiting.into_iter(),
            counted,
            streak: Streak::default(),
            results,
        }
    }

    /// A case's index, and whether it is ruled out already.
    pub fn next(&mut self) -> Option<(usize, bool)> {
        let index = self.waiting.next()?;
        Some((index, self.streak.rules_out(&self.cases[index])))
    }

    pub fn finish(&mut self, index: usize, result: CaseResult) {
        self.results[index] = Some(result);
        while let Some(&index) = self.order.get(self.counted)
            && let Some(result) = &self.results[index]
        {
            self.streak.count(&self.cases[index], result.verdict);
            self.counted += 1;
        }
    }
}
