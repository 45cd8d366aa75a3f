//! What checking a search can find, and the verdict that each finding gets.

use serde::{Deserialize, Serialize};

use super::{ExpandedRange, Measure, Scored};
use crate::answer::{Decimal, ValueName};
use crate::puzzle::Board;
use crate::verdict::Verdict;

/// Steps count an answer's boards from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchFinding {
    Right,
    WrongStart,
    /// All is right so far.
    NotAtGoal {
        last_step: usize,
    },
    /// `best` are the frontier's first boards at that step, of `waiting` in all.
    OutOfOrder {
        step: usize,
        misstep: Misstep,
        best: Vec<Scored>,
        waiting: usize,
    },
    /// In a tree, no earlier board is one move from this one.
    NoParent {
        step: usize,
    },
    /// In a tree, this board is a child of one whose g and h add up to more than `bound`.
    NeedlessExpansion {
        step: usize,
        parent_step: usize,
        parent: Scored,
        bound: usize,
    },
    /// A tree lacks a child of the board at `step`.
    MissingChild {
        step: usize,
        parent: Scored,
        child: Board,
        is_on_shortest_path: bool,
    },
    WrongValue(WrongValue),
    /// An estimate is below 0, or above the optimum.
    Inadmissible,
    TooFewExpanded {
        at_least: usize,
    },
    TooManyExpanded {
        at_most: usize,
    },
    CountMissing,
    /// The budget ran out, or no range is proven for this search.
    Unproven,
}

/// Why a board of a trace does not come next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misstep {
    NotOnFrontier,
    NotLeast(Scored),
    Repeats { earlier_step: usize },
    AfterGoal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongValue {
    pub step: usize,
    pub name: ValueName,
    pub written: Decimal,
    pub right: Scored,
    pub measure: Measure,
}

/// A common mistake that would produce the whole of a wrong answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SearchHabit {
    CountsBlank,
    IgnoresG,
    ExpandsTwice,
}

impl SearchFinding {
    pub fn verdict(&self) -> Verdict {
        match self {
            SearchFinding::Right => Verdict::Accepted,
            SearchFinding::WrongStart => Verdict::WrongStart,
            SearchFinding::NotAtGoal { .. } => Verdict::NotAtGoal,
            SearchFinding::NoParent { .. } => Verdict::IllegalMove,
            SearchFinding::OutOfOrder { .. }
            | SearchFinding::NeedlessExpansion { .. }
            | SearchFinding::MissingChild { .. }
            | SearchFinding::TooFewExpanded { .. }
            | SearchFinding::TooManyExpanded { .. } => Verdict::WrongSearch,
            SearchFinding::WrongValue(_) | SearchFinding::Inadmissible => Verdict::WrongValue,
            SearchFinding::CountMissing => Verdict::Unreadable,
            SearchFinding::Unproven => Verdict::Unproven,
        }
    }

    /// The step at fault.
    pub fn step(&self) -> Option<usize> {
        match *self {
            SearchFinding::WrongStart | SearchFinding::Inadmissible => Some(0),
            SearchFinding::NotAtGoal { last_step: step }
            | SearchFinding::OutOfOrder { step, .. }
            | SearchFinding::NoParent { step }
            | SearchFinding::NeedlessExpansion { step, .. }
            | SearchFinding::MissingChild { step, .. }
            | SearchFinding::WrongValue(WrongValue { step, .. }) => Some(step),
            _ => None,
        }
    }

    /// How far into the answer all was right. A board's place is checked before its values, and
    /// what a tree lacks is checked last.
    pub(super) fn progress(&self) -> (usize, bool) {
        match self {
            SearchFinding::WrongValue(wrong) => (wrong.step, true),
            SearchFinding::NotAtGoal { .. } | SearchFinding::MissingChild { .. } => {
                (usize::MAX, false)
            }
            other => (other.step().unwrap_or(usize::MAX), false),
        }
    }
}

impl ExpandedRange {
    pub(super) fn judge(self, count: f64) -> SearchFinding {
        match self.at_most {
            _ if count < self.at_least as f64 => {
                SearchFinding::TooFewExpanded { at_least: self.at_least }
            }
            Some(at_most) if count > at_most as f64 => SearchFinding::TooManyExpanded { at_most },
            _ => SearchFinding::Right,
        }
    }
}
