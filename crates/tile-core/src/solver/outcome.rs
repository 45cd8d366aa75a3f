//! What a search may spend, and what it reports.

use crate::puzzle::Move;

/// The nodes that one proof may generate, unless a case or a flag says otherwise.
pub const DEFAULT_MAX_NODES: u64 = 500_000_000;

/// What the solver proved about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A shortest path.
    Optimal(Vec<Move>),
    /// No path leads to the goal.
    Unsolvable,
    /// A path exists, but the budget ran out before a shortest one was found.
    Unproven {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

/// Whether the goal lies within some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It does, by this shortest path.
    Within(Vec<Move>),
    Beyond,
    /// The budget ran out.
    Unknown,
}

/// How one search under caps ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchOutcome {
    Path(Vec<Move>),
    Unsolvable,
    /// A path exists, but none was found within the cap on depth.
    TooDeep,
    /// A path exists, but the nodes ran out.
    OutOfNodes {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

impl SearchOutcome {
    /// For a search that had no cap on depth.
    pub fn into_solution(self) -> Solution {
        match self {
            SearchOutcome::Path(path) => Solution::Optimal(path),
            SearchOutcome::Unsolvable => Solution::Unsolvable,
            SearchOutcome::OutOfNodes { at_least } => Solution::Unproven { at_least },
            SearchOutcome::TooDeep => unreachable!("a solution has no ceiling"),
        }
    }

    pub fn into_reach(self) -> Reach {
        match self {
            SearchOutcome::Path(path) => Reach::Within(path),
            SearchOutcome::Unsolvable | SearchOutcome::TooDeep => Reach::Beyond,
            SearchOutcome::OutOfNodes { .. } => Reach::Unknown,
        }
    }
}

/// How far a long piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofProgress {
    /// One set of tables, in per cent. A batch may build several.
    Tables { done: usize, total: usize },
    /// The distinct boards of a batch.
    Boards { done: usize, total: usize },
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Boards whose moves were tried.
    pub expanded: u64,
    /// Boards that those moves led to.
    pub generated: u64,
}

/// Counts nodes against a limit.
#[derive(Clone, Copy)]
pub struct NodeBudget {
    pub effort: Effort,
    /// The most nodes that may be generated.
    pub limit: u64,
}

#[derive(Debug)]
pub struct OutOfNodes;

impl NodeBudget {
    pub fn new(limit: u64) -> NodeBudget {
        NodeBudget { effort: Effort::default(), limit }
    }

    /// Counts nodes that are about to be generated, if the limit allows them.
    #[inline(always)]
    pub fn generate(&mut self, nodes: u64) -> Result<(), OutOfNodes> {
        let generated = self.effort.generated + nodes;
        if generated > self.limit {
            return Err(OutOfNodes);
        }
        self.effort.generated = generated;
        Ok(())
    }
}
