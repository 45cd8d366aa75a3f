//! A second copy of every entry's ties, which outlasts a run that lacks the entry's file, the
//! student or the last results. An entry that returns would otherwise pass for a new one.

use std::collections::BTreeMap;
use std::io;

use super::{GradingFolder, STATE, read_if_present};
use crate::grade::score::LastTies;
use crate::record::Results;

const FILE: &str = "ties.json";

impl GradingFolder {
    /// By the students' titles. A damaged file is passed over, as the results have the ties too.
    pub fn last_ties(&self) -> io::Result<BTreeMap<String, LastTies>> {
        let bytes = read_if_present(&self.path.join(STATE).join(FILE))?;
        Ok(serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default())
    }

    pub fn save_ties(&self, results: &Results) -> io::Result<()> {
        let mut all = self.last_ties()?;
        for student in &results.submissions {
            let Some(graded_with) = &student.graded_with else { continue };
            let last = all.entry(student.title()).or_default();
            last.overrides = graded_with.overrides_entry.clone().or(last.overrides.take());
            // `decisions.yaml` is read every time, so an entry that it lacks was taken back.
            last.decisions = graded_with.decisions_entry.clone();
        }
        all.retain(|_, last| *last != LastTies::default());
        let draft = self.draft(|out| Ok(serde_json::to_writer_pretty(out, &all)?))?;
        Ok(draft.persist(self.path.join(STATE).join(FILE))?)
    }
}
