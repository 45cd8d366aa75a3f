//! How hard a case's optimum is sought, and whether a stated one agrees with it.

use crate::common::words::counted;
use crate::core::reader::Asked;
use crate::core::solver::DEFAULT_MAX_NODES;
use crate::core::verdict::{Accept, Optimum};
use crate::input::suite::Case;

/// A budget that is spent in a moment, and still proves the shallow boards of any size.
pub const QUICK_PROOF_NODES: u64 = 1_000_000;
/// Up to this many cells, every board is proven within seconds.
pub const MAX_EASY_CELLS: usize = 16;

/// Which optima to spend the whole of `max_nodes` on, before any answer is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proofs {
    /// The solver's own paths are wanted.
    All,
    /// Where a path can pass without the optimum, that only informs, and a large board would spend
    /// the budget in vain. An answer whose verdict does depend on it still gets the whole budget.
    Needed,
}

impl Proofs {
    pub fn budget(self, case: &Case) -> u64 {
        let max_nodes = case.settings.max_nodes;
        let is_costly =
            case.puzzle.size().cells() > MAX_EASY_CELLS && max_nodes == DEFAULT_MAX_NODES;
        if self == Proofs::Needed && is_costly && !needs_optimum(case) {
            QUICK_PROOF_NODES
        } else {
            max_nodes
        }
    }
}

fn needs_optimum(Case { settings, optimal, .. }: &Case) -> bool {
    let asks_only_a_path =
        settings.answer == Asked::Path && settings.search.is_none() && settings.min_depth <= 1;
    match settings.accept {
        Accept::Any => !asks_only_a_path,
        // A longer path would be measured against a stated optimum, so that must be checked.
        Accept::Moves(_) => !asks_only_a_path || optimal.is_some(),
        Accept::Optimal | Accept::Ratio(_) => true,
    }
}

impl Optimum {
    /// Whether the shortest path may take this many moves. `None` says that there is no path.
    pub fn allows(&self, moves: Option<usize>) -> bool {
        match *self {
            Optimum::Unproven { at_least, .. } => {
                moves.is_some_and(|moves| moves >= at_least && moves % 2 == at_least % 2)
            }
            _ => moves == self.moves(),
        }
    }

    /// What is proven, as a clause.
    pub fn in_words(&self) -> String {
        match self {
            Optimum::Unsolvable => "the board is unsolvable".into(),
            Optimum::Proven(path) => {
                format!("the shortest path takes {}", counted(path.len(), "move"))
            }
            Optimum::Unproven { at_least, .. } => {
                let kind = if at_least % 2 == 0 { "even" } else { "odd" };
                format!("the shortest path takes an {kind} number of moves, at least {at_least}")
            }
        }
    }
}
