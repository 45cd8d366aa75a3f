//! Checks how a path was found: the order of expansion, the tree, the values and the node count.
//!
//! No answer is compared with one reference run. A trace is replayed on its own frontier, and a
//! tree or a count is held against the boards that any right search must or may expand.
//! docs/searches.md has the proofs. Like `verdict`, this reads no file and writes no sentence.

mod board_set;
mod check;
mod finding;
mod frontier;
mod measure;
mod model;
mod region;
mod rules;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod values;

pub use check::SearchCheck;
pub use finding::{Misstep, SearchFinding, SearchHabit, WrongValue};
pub use measure::{Measure, Scored};
pub use model::{ModelNode, ModelSearch, model_text};
pub use region::ExpandedRange;
pub use rules::{CountBlank, EXPANDED, SearchAlgorithm, SearchHeuristic, SearchRules};
pub use tree::parents;
pub use values::ShownBoard;
