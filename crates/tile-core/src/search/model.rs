//! One right search, as a model answer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Write;

use super::SearchRules;
use super::frontier::{Frontier, Generated, Priority};
use super::region::storable_boards;
use crate::answer::Values;
use crate::puzzle::{Board, Puzzle};

/// A search that has reached the goal. It moves the blank left, up, right and down. Of boards with
/// one priority it takes that with the least h, and then the oldest, as the textbook's figure does.
pub struct ModelSearch {
    frontier: Frontier,
    /// The numbers of the expanded boards, and then the goal's.
    order: Vec<usize>,
    has_heuristic: bool,
}

/// A board in a model's trace or tree.
pub struct ModelNode {
    pub board: Board,
    pub values: Values,
    /// Its parent's index, in a tree.
    pub parent: Option<usize>,
    /// Its place in the trace, if it has one.
    pub step: Option<usize>,
}

impl ModelSearch {
    /// Gives nothing if the goal is not reached within `max_nodes` boards, or as many as fit.
    pub fn run(puzzle: &Puzzle, rules: &SearchRules, max_nodes: u64) -> Option<ModelSearch> {
        let most = max_nodes.min(storable_boards(puzzle.size()) as u64 / 4);
        let mut frontier = Frontier::new(puzzle, rules.measures()[0], Priority::of(rules));
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut order = Vec::new();
        while frontier.boards.len() as u64 <= most {
            let Reverse((_, _, number)) = queue.pop()?;
            if frontier.generated[number].expansion.is_some() {
                continue;
            }
            order.push(number);
            if frontier.boards.tiles(number) == puzzle.goal().tiles() {
                let has_heuristic = rules.guide().is_some();
                return Some(ModelSearch { frontier, order, has_heuristic });
            }
            frontier.expand(number, order.len() - 1, |number, child| {
                queue.push(Reverse((child.g + child.h, child.h, number)));
            });
        }
        None
    }

    pub fn expanded(&self) -> usize {
        self.order.len() - 1
    }

    /// The boards that moves have led to, each counted once.
    pub fn generated(&self) -> usize {
        self.frontier.boards.len() - 1
    }

    /// The length of the path that it found.
    pub fn moves(&self) -> usize {
        self.frontier.generated[self.order[self.expanded()]].g
    }

    /// The expanded boards in order, and then the goal.
    pub fn trace(&self) -> Vec<ModelNode> {
        let node = |(step, &number)| self.node(number, None, Some(step));
        self.order.iter().enumerate().map(node).collect()
    }

    /// Every generated board, each followed by all that descend from it.
    pub fn tree(&self) -> Vec<ModelNode> {
        let generated = &self.frontier.generated;
        let mut children = vec![Vec::new(); generated.len()];
        for (number, board) in generated.iter().enumerate() {
            if let Some(parent) = board.parent {
                children[parent].push(number);
            }
        }
        let (mut nodes, mut stack) = (Vec::new(), vec![(0, None)]);
        while let Some((number, parent)) = stack.pop() {
            stack.extend(children[number].iter().rev().map(|&child| (child, Some(nodes.len()))));
            let step = if self.order.last() == Some(&number) {
                Some(self.expanded())
            } else {
                generated[number].expansion.map(|expansion| expansion.step)
            };
            nodes.push(self.node(number, parent, step));
        }
        nodes
    }

    fn node(&self, number: usize, parent: Option<usize>, step: Option<usize>) -> ModelNode {
        let Generated { g, h, expansion, .. } = self.frontier.generated[number];
        let g = expansion.map_or(g, |expansion| expansion.g);
        let values = if self.has_heuristic {
            Values { g: Some(g.into()), h: Some(h.into()), f: Some((g + h).into()), f_terms: None }
        } else {
            Values { g: Some(g.into()), ..Values::default() }
        };
        ModelNode { board: self.frontier.boards.board(number), values, parent, step }
    }
}

/// A trace or a tree as an answer: a board to a line, and each child indented below its parent.
pub fn model_text(nodes: &[ModelNode]) -> String {
    let (mut text, mut indents) = (String::new(), Vec::new());
    for ModelNode { board, values, parent, .. } in nodes {
        let indent = parent.map_or(0, |parent| indents[parent] + 2);
        indents.push(indent);
        let _ = writeln!(text, "{:indent$}{board}  {values}", "");
    }
    text
}
