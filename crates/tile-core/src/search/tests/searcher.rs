//! A search as a student might write it: a list for the frontier, and a scan for the least.

use std::collections::HashMap;

use crate::puzzle::{Board, Move, Puzzle};
use crate::sampling::SeededRng;
use crate::search::SearchHeuristic;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub board: Board,
    pub g: usize,
    pub h: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Searcher {
    pub heuristic: Option<SearchHeuristic>,
    pub counts_blank: bool,
    pub moves: [Move; 4],
    pub tests_on_generation: bool,
    /// Whether it knows only not to undo the last move.
    pub has_no_closed_set: bool,
    pub ignores_g: bool,
}

#[derive(Default)]
pub struct SearchLog {
    /// The expanded boards, and then the goal.
    pub trace: Vec<Node>,
    /// The start, and each child of each expanded board.
    pub tree: Vec<Node>,
    /// For each step of the trace, a waiting board that was worse than the one taken.
    pub worse: Vec<Option<Node>>,
}

impl Searcher {
    pub fn random(
        heuristic: Option<SearchHeuristic>,
        counts_blank: bool,
        rng: &mut SeededRng,
    ) -> Searcher {
        let mut moves = Move::ALL;
        rng.shuffle(&mut moves);
        let tests_on_generation = rng.below(2) == 0;
        let (has_no_closed_set, ignores_g) = (false, false);
        Searcher {
            heuristic,
            counts_blank,
            moves,
            tests_on_generation,
            has_no_closed_set,
            ignores_g,
        }
    }

    pub fn node(&self, board: Board, g: usize, goal: &Board) -> Node {
        let width = goal.size().columns();
        let mut h = 0;
        for (cell, tile) in board.tiles().iter().enumerate() {
            let home = goal.tiles().iter().position(|other| other == tile).unwrap();
            let away =
                (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width);
            h += match self.heuristic.filter(|_| *tile != 0 || self.counts_blank) {
                Some(SearchHeuristic::Misplaced) => away.min(1),
                Some(SearchHeuristic::Manhattan) => away,
                None => 0,
            };
        }
        Node { board, g, h }
    }

    /// Ties are broken at random.
    pub fn run(&self, puzzle: &Puzzle, rng: &mut SeededRng) -> SearchLog {
        let goal = puzzle.goal();
        let start = self.node(puzzle.start().clone(), 0, goal);
        let mut log = SearchLog { tree: vec![start.clone()], ..SearchLog::default() };
        let mut best = HashMap::from([(start.board.clone(), 0)]);
        let mut open = vec![(start, None)];
        let f = |node: &Node| if self.ignores_g { node.h } else { node.g + node.h };
        loop {
            let least = open.iter().map(|(node, _)| f(node)).min().unwrap();
            let ties = Vec::from_iter((0..open.len()).filter(|&at| f(&open[at].0) == least));
            let (node, last_move) = open.swap_remove(*rng.pick(&ties).unwrap());
            let mut others = open.iter().map(|(other, _)| other);
            log.worse.push(others.find(|other| f(other) > least && other.board != *goal).cloned());
            log.trace.push(node.clone());
            if node.board == *goal {
                return log;
            }
            for way in self.moves {
                let Some(board) = node.board.after(way) else { continue };
                let child = self.node(board, node.g + 1, goal);
                log.tree.push(child.clone());
                if self.tests_on_generation && child.board == *goal {
                    log.trace.push(child);
                    return log;
                }
                if self.has_no_closed_set {
                    if last_move != Some(way.opposite()) {
                        open.push((child, Some(way)));
                    }
                } else if best.get(&child.board).is_none_or(|&g| child.g < g && !self.ignores_g) {
                    if best.insert(child.board.clone(), child.g).is_some() {
                        open.retain(|(other, _)| other.board != child.board);
                    }
                    open.push((child, Some(way)));
                }
            }
        }
    }
}
