//! The `search` key: which search a case asks for.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Measure;

/// The name of the stat that counts the expanded boards.
pub const EXPANDED: &str = "expanded";

/// The search that a case asks for. Every tie-break and every order of moves is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SearchRules {
    pub algorithm: SearchAlgorithm,
    pub heuristic: Option<SearchHeuristic>,
    /// Null stands for `either` with misplaced tiles, and for `false` with Manhattan distance.
    pub count_blank: Option<CountBlank>,
    /// Whether a board may be expanded again.
    pub duplicates: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SearchAlgorithm {
    Bfs,
    Ucs,
    #[default]
    Astar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SearchHeuristic {
    Misplaced,
    Manhattan,
}

/// Whether the heuristic counts the blank as a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum CountBlank {
    True,
    False,
    /// One way throughout an answer.
    Either,
}

impl SearchRules {
    /// The heuristic that orders the search. BFS and uniform cost have none.
    pub fn guide(&self) -> Option<SearchHeuristic> {
        self.heuristic.filter(|_| self.algorithm == SearchAlgorithm::Astar)
    }

    pub fn blank_rule(&self) -> CountBlank {
        self.count_blank.unwrap_or(match self.heuristic {
            Some(SearchHeuristic::Misplaced) => CountBlank::Either,
            _ => CountBlank::False,
        })
    }

    /// The ways to compute the named heuristic, the plainest first.
    pub(super) fn named_measures(&self) -> Vec<Measure> {
        let ways: &[bool] = match self.blank_rule() {
            _ if self.heuristic.is_none() => &[],
            CountBlank::True => &[true],
            CountBlank::False => &[false],
            CountBlank::Either => &[false, true],
        };
        let measure = |&counts_blank| Measure { heuristic: self.heuristic, counts_blank };
        ways.iter().map(measure).collect()
    }

    /// The ways in which a right search may compute h, the plainest first. There is at least one.
    pub(super) fn measures(&self) -> Vec<Measure> {
        let mut measures = self.named_measures();
        if self.guide().is_none() {
            measures.insert(0, Measure::ZERO);
        }
        measures
    }

    /// Whether the boards that must and may be expanded are proven. The blank's own distance can
    /// add more than 1 to Manhattan distance, and A* then strays beyond them.
    pub fn has_proven_region(&self) -> bool {
        self.guide() != Some(SearchHeuristic::Manhattan) || self.blank_rule() == CountBlank::False
    }
}

impl fmt::Display for SearchAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for SearchHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for CountBlank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
