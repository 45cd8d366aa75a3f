//! Records a faulty tree, so that a page can draw it.

use tile_core::answer::Tiles;
use tile_core::puzzle::Size;
use tile_core::search::{SearchFinding, ShownBoard, parents};

use super::panels::grid;
use crate::record::{NodeMark, SearchEvidence, TreeNode};

/// Of a larger tree, only the way to the fault is kept, with the children along it.
const MAX_NODES: usize = 150;

pub fn draw_tree(
    evidence: &mut SearchEvidence,
    tiles: &[&Tiles],
    boards: &[ShownBoard<'_>],
    finding: &SearchFinding,
    size: Size,
) {
    let Some(fault) = finding.step() else { return };
    let parents = parents(boards);
    let mut steps = Vec::from_iter(0..parents.len());
    if steps.len() > MAX_NODES {
        let way = std::iter::successors(Some(fault), |&step| parents[step]);
        let way = Vec::from_iter(way.take(MAX_NODES / 4));
        let is_near = |step: usize| parents[step].is_some_and(|parent| way.contains(&parent));
        let (mut kept, others): (Vec<_>, Vec<_>) =
            steps.iter().partition(|step| way.contains(step));
        kept.extend(others.into_iter().filter(|&step| is_near(step)).take(MAX_NODES - way.len()));
        kept.sort_unstable();
        steps = kept;
        evidence.tree_is_cut = true;
    }
    let index_of = |step: usize| steps.binary_search(&step).ok();
    let is_at_fault = |step| step == fault && !matches!(finding, SearchFinding::NotAtGoal { .. });
    let node = |&step: &usize| TreeNode {
        board: grid(tiles[step], size),
        parent: parents[step].and_then(index_of),
        step: Some(step),
        values: boards[step].values.to_string(),
        mark: is_at_fault(step).then_some(NodeMark::Fault),
    };
    evidence.tree = steps.iter().map(node).collect();
    if let SearchFinding::MissingChild { child, .. } = finding {
        evidence.tree.push(TreeNode {
            board: child.into(),
            parent: index_of(fault),
            step: None,
            values: String::new(),
            mark: Some(NodeMark::Missing),
        });
    }
}
