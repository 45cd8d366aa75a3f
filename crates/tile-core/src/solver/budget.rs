//! Counts nodes against a budget.

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Boards whose moves were tried.
    pub expanded: u64,
    /// Boards that those moves led to.
    pub generated: u64,
}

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
