//! What checking a search can find, and the check of the g, h and f written beside a board.

use serde::{Deserialize, Serialize};

use super::rules::{Counted, Measure, Scored};
use crate::answer::{Decimal, ValueName, Values};
use crate::puzzle::Board;
use crate::verdict::Verdict;

/// Steps count an answer's boards from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchFinding {
    Right,
    WrongStart,
    /// Every board is right, but the goal is not among them.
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
    /// In a tree, this board is not one move from its stated parent.
    WrongParent {
        step: usize,
        parent_step: usize,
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
    TooFewNodes {
        at_least: usize,
    },
    TooManyNodes,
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
            SearchFinding::NoParent { .. } | SearchFinding::WrongParent { .. } => {
                Verdict::IllegalMove
            }
            SearchFinding::OutOfOrder { .. }
            | SearchFinding::NeedlessExpansion { .. }
            | SearchFinding::MissingChild { .. }
            | SearchFinding::TooFewNodes { .. }
            | SearchFinding::TooManyNodes => Verdict::WrongSearch,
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
            | SearchFinding::WrongParent { step, .. }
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
    /// Returns the range of a count. Each expanded board but the start was generated, as was the
    /// goal, and a board has at most four children.
    pub fn of(self, counted: Counted) -> ExpandedRange {
        match counted {
            Counted::Expanded => self,
            Counted::Generated => {
                ExpandedRange { at_most: self.at_most.map(|most| 1 + 4 * most), ..self }
            }
        }
    }

    pub(super) fn judge(self, count: f64) -> SearchFinding {
        match self.at_most {
            _ if count < self.at_least as f64 => {
                SearchFinding::TooFewNodes { at_least: self.at_least }
            }
            Some(at_most) if count > at_most as f64 => SearchFinding::TooManyNodes,
            _ => SearchFinding::Right,
        }
    }
}

/// How many boards a right search expands. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExpandedRange {
    pub at_least: usize,
    /// Null where boards may be expanded again.
    pub at_most: Option<usize>,
}

/// One board of an answer.
#[derive(Clone, Copy, Debug)]
pub struct ShownBoard<'a> {
    /// Absent where the grid has a bad tile.
    pub board: Option<&'a Board>,
    pub values: Values,
    /// The earlier step that a tree states as the parent.
    pub parent: Option<usize>,
}

/// Returns the g that is written for a board, or else the written f less the board's true `h`.
pub fn claimed_g(values: Values, h: usize) -> Option<usize> {
    match values.g {
        Some(g) => g.whole(),
        None => values.f?.whole()?.checked_sub(h),
    }
}

/// Checks f last, as a wrong g or h is the likely cause of a wrong f.
pub fn check_values(
    step: usize,
    board: &Board,
    values: Values,
    (g, h): (usize, usize),
    measure: Measure,
) -> Result<(), SearchFinding> {
    // Without a heuristic, a sum may as well be the parent's cost and one move.
    let terms = values.f_terms.filter(|_| measure.heuristic.is_some());
    let (g_term, h_term) = terms.map(|terms| as_g_and_h(terms, (g, h))).unzip();
    for (name, written, right) in [
        (ValueName::G, values.g, g),
        (ValueName::H, values.h, h),
        (ValueName::G, g_term, g),
        (ValueName::H, h_term, h),
        (ValueName::F, values.f, g + h),
    ] {
        if let Some(written) = written.filter(|written| written.whole() != Some(right)) {
            let right = Scored { board: board.clone(), g, h };
            let wrong = WrongValue { step, name, written, right, measure };
            return Err(SearchFinding::WrongValue(wrong));
        }
    }
    Ok(())
}

/// A sum names g first, unless more of its terms are right the other way round.
fn as_g_and_h([first, second]: [Decimal; 2], (g, h): (usize, usize)) -> (Decimal, Decimal) {
    let right_terms = |as_g: Decimal, as_h: Decimal| {
        usize::from(as_g.whole() == Some(g)) + usize::from(as_h.whole() == Some(h))
    };
    if right_terms(second, first) > right_terms(first, second) {
        (second, first)
    } else {
        (first, second)
    }
}
