//! Combines what `--overrides` and `decisions.yaml` say about one student.

use crate::common::digest;
use crate::input::overrides::{Decision, Override, RunKeys};
use crate::record::{Concern, QuestionKind};

/// `overrides` wins over `decisions`, key by key.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Instructions {
    pub overrides: Override,
    pub decisions: Override,
}

impl Instructions {
    /// Sets aside each entry that was made for other work than this, and says so.
    pub fn for_work(mut self, work: Option<&str>) -> (Instructions, Vec<Concern>) {
        let mut concerns = Vec::new();
        for (entry, file) in
            [(&mut self.overrides, "the overrides"), (&mut self.decisions, "decisions.yaml")]
        {
            if entry.work.is_some() && entry.work.as_deref() != work {
                *entry = Override::default();
                let message = format!(
                    "the work has changed since its entry in {file} was made, so the entry is set aside"
                );
                concerns.push(Concern::new(QuestionKind::OutdatedDecision, message));
            }
        }
        (self, concerns)
    }

    pub fn run_keys(&self) -> RunKeys {
        self.overrides.run.clone().over(self.decisions.run.clone())
    }

    pub fn decision(&self) -> Decision {
        self.overrides.decision.clone().over(self.decisions.decision.clone())
    }

    /// Hashes the keys in `decisions.yaml` that take a run to apply, if there are any.
    pub fn decided_keys_digest(&self) -> Option<String> {
        (self.decisions.run != RunKeys::default()).then(|| digest::of(&self.decisions.run))
    }
}
