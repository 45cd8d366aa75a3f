//! Remembers proofs, so that a board that a whole class asks about is searched once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::budget::Effort;
use super::canonical::Position;
use super::deepening::Proof;
use crate::parallel::lock;

/// A proof of fewer nodes is found again in microseconds, and is not worth its memory.
const WORTH_KEEPING: u64 = 500;

type Slot = Arc<Mutex<Option<Proof>>>;

/// Proofs by position and budget.
#[derive(Default)]
pub struct Memo(Mutex<HashMap<(Position, u64), Slot>>);

impl Memo {
    /// A proof that settles whether the goal is within `ceiling` moves, as far as the budget can.
    /// If there is none yet, `prove` gives it while others who ask wait.
    pub fn recall(
        &self,
        key: (Position, u64),
        ceiling: usize,
        prove: impl FnOnce() -> (Proof, Effort),
    ) -> (Proof, Effort) {
        let slot = Arc::clone(lock(&self.0).entry(key.clone()).or_default());
        let mut known = lock(&slot);
        match &*known {
            Some(Proof::AtLeast(bound)) if *bound <= ceiling => {}
            Some(proof) => return (proof.clone(), Effort::default()),
            None => {}
        }
        let (proof, effort) = prove();
        if effort.generated < WORTH_KEEPING {
            lock(&self.0).remove(&key);
        }
        (known.insert(proof).clone(), effort)
    }
}
