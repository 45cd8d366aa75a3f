//! How hard a case's optimum is sought.

use tile_core::answer::Asked;
use tile_core::solver::DEFAULT_MAX_NODES;
use tile_core::verdict::Accept;

use crate::lab::suite::{Case, MAX_EASY_CELLS, QUICK_PROOF_NODES};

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
