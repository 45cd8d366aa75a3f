//! A faulty search as IDA*, in which the order of the moves takes the place of ties.

use super::{FaultySearch, FoundPath, SearchRun};
use crate::puzzle::{Board, Move, Puzzle};
use crate::sampling::faulty_heuristic::{FaultyEstimator, MOVE};

struct Deepening<'a> {
    order: [Move; 4],
    estimator: FaultyEstimator,
    goal: &'a Board,
    board: Board,
    bound: usize,
    next_bound: usize,
    nodes_left: usize,
}

pub fn search(model: &FaultySearch, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
    let estimator = FaultyEstimator::new(model.heuristic, puzzle.goal());
    let estimate = estimator.whole(puzzle.start().tiles());
    let mut search = Deepening {
        order: model.order,
        estimator,
        goal: puzzle.goal(),
        board: puzzle.start().clone(),
        bound: 0,
        next_bound: estimate,
        nodes_left: max_nodes,
    };
    let mut moves = None;
    while moves.is_none() && search.nodes_left > 0 {
        search.bound = std::mem::replace(&mut search.next_bound, usize::MAX);
        moves = search.visit(0, estimate, None);
    }
    let found = moves.map(|moves| FoundPath { moves, is_legal: true });
    SearchRun { found, nodes: max_nodes - search.nodes_left }
}

impl Deepening<'_> {
    /// The length of the first path within the bound.
    fn visit(&mut self, depth: usize, estimate: usize, back: Option<Move>) -> Option<usize> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let cost = MOVE * depth + estimate;
        if cost > self.bound {
            self.next_bound = self.next_bound.min(cost);
            return None;
        }
        if estimate == 0 && self.board == *self.goal {
            return Some(depth);
        }
        self.order.into_iter().filter(|&way| Some(way) != back).find_map(|way| {
            let from = self.board.blank();
            let to = self.board.size().neighbour(from, way)?;
            let rest = estimate - self.estimator.part(self.board.tiles(), from, to);
            self.board.slide(way);
            let estimate = rest + self.estimator.part(self.board.tiles(), to, from);
            let moves = self.visit(depth + 1, estimate, Some(way.opposite()));
            self.board.slide(way.opposite());
            moves
        })
    }
}
