//! The evidence for a verdict on a search.

use serde::{Deserialize, Serialize};
use tile_core::search::{ModelNode, SearchHabit};

use super::{TileGrid, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SearchEvidence {
    /// The answer, where a heuristic's value was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    /// The common mistake that would produce this answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<SearchHabit>,
    /// A faulty tree, with each parent before its children.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tree: Vec<TreeNode>,
    /// Whether `tree` holds only the part that is near the fault.
    #[serde(skip_serializing_if = "is_default")]
    pub tree_is_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TreeNode {
    pub board: TileGrid,
    /// An index in the tree. It is null for the root, and for a board that no move leads to.
    pub parent: Option<usize>,
    /// The board's place in the answer, from 0.
    pub step: Option<usize>,
    /// Such as `g=1 h=3 f=4`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub values: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<NodeMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum NodeMark {
    Fault,
    /// The answer lacks this board.
    Missing,
}

impl From<&ModelNode> for TreeNode {
    fn from(node: &ModelNode) -> TreeNode {
        let ModelNode { board, values, parent, step } = node;
        let values = values.to_string();
        TreeNode { board: board.into(), parent: *parent, step: *step, values, mark: None }
    }
}
