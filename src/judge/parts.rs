//! Where each part of a lab lies among the cases.

use std::ops::Range;

use super::solved::SolvedSuite;
use crate::record::CaseRecord;

/// Returns the indices of each part's cases. The cases of no part count as one more part.
pub fn parts_of(cases: &[CaseRecord]) -> impl Iterator<Item = Range<usize>> {
    cases.chunk_by(|a, b| a.part == b.part).scan(0, |end, part| {
        *end += part.len();
        Some(*end - part.len()..*end)
    })
}

impl SolvedSuite {
    /// Returns the suite of the cases at these indices.
    pub fn part(&self, indices: Range<usize>) -> SolvedSuite {
        SolvedSuite {
            solved_cases: self.solved_cases[indices.clone()].to_vec(),
            records: self.records[indices].to_vec(),
            entry_points: self.entry_points.clone(),
            ..*self
        }
    }
}
