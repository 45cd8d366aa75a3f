//! The `search` key: which search a case asks for, and the ways in which it may compute h.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::heuristic::CostTable;
use crate::puzzle::Board;

/// The name of the stat that counts the expanded boards.
pub const EXPANDED: &str = "expanded";

/// A count that a search reports, and that is held to a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Expanded,
    Generated,
}

impl Counted {
    pub const ALL: [Counted; 2] = [Counted::Expanded, Counted::Generated];

    /// The count's name under the key `stats`.
    pub fn name(self) -> &'static str {
        match self {
            Counted::Expanded => EXPANDED,
            Counted::Generated => "generated",
        }
    }
}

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
    Iddfs,
    Idastar,
}

impl SearchAlgorithm {
    pub fn uses_heuristic(self) -> bool {
        matches!(self, SearchAlgorithm::Astar | SearchAlgorithm::Idastar)
    }

    /// Whether the search starts again with ever greater bounds. Only its counts can be checked.
    pub fn deepens(self) -> bool {
        matches!(self, SearchAlgorithm::Iddfs | SearchAlgorithm::Idastar)
    }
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
    /// The heuristic that orders the search. The blind searches have none.
    pub fn guide(&self) -> Option<SearchHeuristic> {
        self.heuristic.filter(|_| self.algorithm.uses_heuristic())
    }

    /// Returns `count_blank`, or its default for the heuristic.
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

/// One way to compute h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub heuristic: Option<SearchHeuristic>,
    pub counts_blank: bool,
}

/// A board with its moves from the start, g, and its estimate, h.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    pub board: Board,
    pub g: usize,
    pub h: usize,
}

impl Measure {
    /// The measure of a search without a heuristic.
    pub const ZERO: Measure = Measure { heuristic: None, counts_blank: false };
    pub const MANHATTAN: Measure =
        Measure { heuristic: Some(SearchHeuristic::Manhattan), counts_blank: false };

    /// The tiles that add to h, each with what it adds, from tile 1. The blank comes last.
    pub fn terms(self, board: &Board, goal: &Board) -> Vec<(u8, usize)> {
        let table = self.costs(goal);
        let tiles = board.tiles().iter().enumerate();
        let mut terms = Vec::from_iter(tiles.map(|(cell, &tile)| (tile, table.cost(tile, cell))));
        terms.retain(|&(_, cost)| cost > 0);
        terms.sort_by_key(|&(tile, _)| (tile == 0, tile));
        terms
    }

    pub(super) fn costs(self, goal: &Board) -> CostTable {
        CostTable::new(goal, self.counts_blank, |distance| match self.heuristic {
            None => 0,
            Some(SearchHeuristic::Misplaced) => distance.manhattan.min(1),
            Some(SearchHeuristic::Manhattan) => distance.manhattan,
        })
    }

    pub fn h(self, board: &Board, goal: &Board) -> usize {
        self.costs(goal).h(board.tiles())
    }
}

impl Scored {
    pub fn f(&self) -> usize {
        self.g + self.h
    }
}
