//! A faulty search as A*.
//!
//! The textbook searches are written to be read. This one runs some ten thousand times for a
//! suite, so it keeps its boards in one array and updates their hashes and estimates move by move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use super::{DepthTieBreak, FaultySearch, FoundPath, LastTieBreak, SearchRun};
use crate::puzzle::{Move, Puzzle, Size};
use crate::sampling::faulty_heuristic::{FaultyEstimator, MOVE};

#[derive(Clone, Copy)]
struct SearchNode {
    hash: u64,
    blank: usize,
    estimate: usize,
    path: FoundPath,
    is_expanded: bool,
    is_superseded: bool,
}

impl FaultySearch {
    pub(super) fn best_first(&self, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let estimator = FaultyEstimator::new(self.heuristic, puzzle.goal());
        let mut boards = puzzle.start().tiles().to_vec();
        let mut nodes = vec![SearchNode {
            hash: boards.iter().zip(0..).fold(0, |hash, (&tile, cell)| hash ^ key(tile, cell)),
            blank: puzzle.start().blank(),
            estimate: estimator.whole(&boards),
            path: FoundPath { moves: 0, is_legal: true },
            is_expanded: false,
            is_superseded: false,
        }];
        let mut known = HashMap::<u64, usize, BuildHasherDefault<IdentityHasher>>::default();
        known.insert(nodes[0].hash, 0);
        let mut frontier = BinaryHeap::from([Reverse(0)]);

        while let Some(Reverse(rank)) = frontier.pop().filter(|_| nodes.len() < max_nodes) {
            let index = rank as u32 as usize;
            let (node, tiles) = (nodes[index], index * cells..(index + 1) * cells);
            if node.is_superseded {
                continue;
            }
            if boards[tiles.clone()] == *puzzle.goal().tiles() {
                return SearchRun { found: Some(node.path), nodes: nodes.len() };
            }
            nodes[index].is_expanded = true;
            for way in self.order {
                let Some((to, is_legal)) = self.step(size, node.blank, way) else { continue };
                let (from, tile) = (node.blank, boards[tiles.start + to]);
                let hash = node.hash ^ key(tile, to) ^ key(tile, from);
                let moves = node.path.moves + 1;
                if let Some(&rival) = known.get(&hash) {
                    if !self.replaces(&nodes[rival], moves) {
                        continue;
                    }
                    nodes[rival].is_superseded = true;
                }
                let first = boards.len();
                boards.extend_from_within(tiles.clone());
                let board = &mut boards[first..];
                let rest = node.estimate - estimator.part(board, from, to);
                board.swap(from, to);
                let next = SearchNode {
                    hash,
                    blank: to,
                    estimate: rest + estimator.part(board, to, from),
                    path: FoundPath { moves, is_legal: is_legal && node.path.is_legal },
                    ..node
                };
                known.insert(hash, nodes.len());
                frontier.push(Reverse(self.rank(&next, board, nodes.len())));
                nodes.push(next);
            }
        }
        SearchRun { found: None, nodes: nodes.len() }
    }

    /// The cell that the blank goes to, and whether it may.
    fn step(&self, size: Size, blank: usize, way: Move) -> Option<(usize, bool)> {
        match size.neighbour(blank, way) {
            Some(cell) => Some((cell, true)),
            None if self.wraps != Some(way) => None,
            None if way == Move::Left => Some((blank.checked_sub(1)?, false)),
            None => (blank + 1 < size.cells()).then_some((blank + 1, false)),
        }
    }

    fn replaces(&self, rival: &SearchNode, moves: usize) -> bool {
        moves < rival.path.moves && !rival.is_expanded && !self.keeps_first_way
    }

    /// From the highest bits: the priority, the two rules for ties, and the node's index.
    fn rank(&self, node: &SearchNode, tiles: &[u8], index: usize) -> u128 {
        let depth = node.path.moves as u16;
        let preferred = match self.ties.0 {
            DepthTieBreak::Neither => 0,
            DepthTieBreak::Deeper => !depth,
            DepthTieBreak::Shallower => depth,
        };
        let digit = |number: u64, &tile: &u8| number << 4 | u64::from(tile.min(15));
        let then = match self.ties.1 {
            LastTieBreak::Oldest => 0,
            LastTieBreak::Newest => u64::from(!(index as u32)),
            LastTieBreak::LowestTiles => tiles.iter().take(12).fold(0, digit),
            LastTieBreak::Arbitrary => node.hash >> 16,
        };
        let priority = (MOVE * node.path.moves + node.estimate) as u128;
        priority << 96 | u128::from(preferred) << 80 | u128::from(then) << 32 | index as u128
    }
}

/// A board's hash is the exclusive or of these, which are SplitMix64's outputs.
fn key(tile: u8, cell: usize) -> u64 {
    if tile == 0 {
        return 0;
    }
    let mut bits = (u64::from(tile) << 8 | cell as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// For keys that are hashes already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are of type u64");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}
