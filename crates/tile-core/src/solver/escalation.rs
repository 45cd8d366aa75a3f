//! Climbs from no tables to the strongest, as far as the work at hand pays for them.
//!
//! *Level* 0 is the search without tables, and level `n` uses the shape's `n`th tier. A position
//! climbs from level 0 and leaves each level after a fixed number of nodes, so what a budget
//! proves depends on nothing but the position.
//!
//! Where the budget cannot run out, every level gives the same proof. Then a position starts at
//! the strongest level that is built, and the whole batch decides when to build the next.

use std::collections::HashMap;
use std::sync::Mutex;

use super::budget::{Effort, NodeBudget};
use super::canonical::{GoalClass, Position};
use super::conflict::ConflictSearch;
use super::deepening::{Proof, deepen};
use super::patterns::PatternSearch;
use super::store::Store;
use super::{DEFAULT_MAX_NODES, ProofProgress, table_tiers};
use crate::parallel::lock;

/// What to prove about a position.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Paths longer than this are of no interest.
    pub ceiling: usize,
    pub max_nodes: u64,
    /// How many more positions of the class are waiting.
    pub waiting: usize,
    pub progress: &'a dyn Fn(ProofProgress),
}

#[derive(Default)]
pub struct Escalation {
    threads: usize,
    store: Store,
    /// For each class and level, the searches there that no budget bound.
    tallies: Mutex<HashMap<(GoalClass, usize), Tally>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    positions: u64,
    nodes: u64,
}

impl Tally {
    /// How many more nodes to search before paying `price` for the next level.
    fn patience(self, price: u64, waiting: usize) -> u64 {
        // Climb when the waiting positions, at the average so far, would cost the price. An
        // average means little until a part of the price has been spent.
        let limit = match waiting as u64 {
            0 => price,
            waiting => (price.saturating_mul(self.positions + 1) / waiting).max(price / 16),
        };
        limit.saturating_sub(self.nodes).min(price)
    }
}

impl Escalation {
    pub fn new(threads: usize) -> Escalation {
        Escalation { threads, ..Escalation::default() }
    }

    /// The proof for a solvable position, and what it took.
    pub fn prove(&self, position: &Position, request: Request) -> (Proof, Effort) {
        let class = position.class;
        let tiers = table_tiers::of(class.size);
        let unbounded = is_always_proven(class) && request.max_nodes >= DEFAULT_MAX_NODES;
        let (max_nodes, mut level) = if unbounded {
            (u64::MAX, self.store.strongest(class).map_or(0, |tier| tier + 1))
        } else {
            (request.max_nodes, 0)
        };
        let (mut floor, mut budget) = (0, NodeBudget::new(0));
        loop {
            let patience = match tiers.get(level) {
                None => u64::MAX,
                Some(next) if unbounded => {
                    let tally = lock(&self.tallies).get(&(class, level)).copied();
                    tally.unwrap_or_default().patience(next.price, request.waiting)
                }
                Some(next) => next.price,
            };
            let before = budget.effort.generated;
            budget.limit = before.saturating_add(patience).min(max_nodes);
            let proof = self.search(position, level, floor, &mut budget, request);
            if unbounded {
                self.record((class, level), &proof, budget.effort.generated - before);
            }
            match proof {
                Proof::Spent(bound) if budget.limit < max_nodes => {
                    (floor, level) = (bound, level + 1);
                }
                proof => return (proof, budget.effort),
            }
        }
    }

    fn record(&self, key: (GoalClass, usize), proof: &Proof, nodes: u64) {
        let mut tallies = lock(&self.tallies);
        let tally = tallies.entry(key).or_default();
        *tally = match proof {
            // The next level is paid for. Should it be evicted, it must earn its place again.
            Proof::Spent(_) => Tally::default(),
            _ => Tally { positions: tally.positions + 1, nodes: tally.nodes + nodes },
        };
    }

    fn search(
        &self,
        position: &Position,
        level: usize,
        floor: usize,
        budget: &mut NodeBudget,
        request: Request,
    ) -> Proof {
        let Some(tier) = level.checked_sub(1) else {
            return deepen(&mut ConflictSearch::new(position), floor, request.ceiling, budget);
        };
        let heuristic = self.store.get((position.class, tier), self.threads, request.progress);
        deepen(&mut PatternSearch::new(&heuristic, position), floor, request.ceiling, budget)
    }
}

/// Whether the hardest boards of the shape are so far inside the default budget that it is waived.
fn is_always_proven(GoalClass { size, .. }: GoalClass) -> bool {
    size.cells() <= 12 || (size.rows(), size.columns()) == (4, 4)
}
