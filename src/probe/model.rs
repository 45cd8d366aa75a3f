//! A* as students write it, with a switch for each mistake and each free choice.
//!
//! The textbook searches are written to be read. This one runs some ten thousand times for a
//! suite, so it keeps its boards in one array and updates their hashes and estimates move by move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use super::deepening;
use super::estimate::{Estimator, Heuristic, MOVE};
use crate::puzzle::{Move, Puzzle, Size};

#[derive(Clone, Copy)]
pub struct Model {
    pub heuristic: Heuristic,
    /// Whether it is IDA* instead, which has no more than a heuristic and an order.
    pub deepens: bool,
    /// Whether it passes over a shorter way to a board that is still waiting. No model goes back
    /// to a board that it has expanded.
    pub keeps_first_way: bool,
    /// The way in which the blank may step from one row's end to another row.
    pub wraps: Option<Move>,
    pub ties: (Prefer, Then),
    pub order: [Move; 4],
}

/// The first rule among boards of equal priority.
#[derive(Clone, Copy)]
pub enum Prefer {
    Neither,
    Deeper,
    Shallower,
}

/// The last rule.
#[derive(Clone, Copy)]
pub enum Then {
    Oldest,
    Newest,
    /// As tuples of tiles compare.
    LowestTiles,
    /// As a heap that compares priorities alone.
    Arbitrary,
}

pub struct Search {
    /// Absent where the nodes ran out.
    pub found: Option<Found>,
    pub nodes: usize,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub moves: usize,
    pub is_legal: bool,
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    blank: usize,
    estimate: usize,
    path: Found,
    is_expanded: bool,
    is_superseded: bool,
}

impl Model {
    /// A* with Manhattan distance and no mistake.
    pub const SOUND: Model = Model {
        heuristic: Heuristic::MANHATTAN,
        deepens: false,
        keeps_first_way: false,
        wraps: None,
        ties: (Prefer::Neither, Then::Oldest),
        order: Move::ALL,
    };

    pub fn search(&self, puzzle: &Puzzle, max_nodes: usize) -> Search {
        let method = if self.deepens { deepening::search } else { Model::best_first };
        method(self, puzzle, max_nodes)
    }

    fn best_first(&self, puzzle: &Puzzle, max_nodes: usize) -> Search {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let estimator = Estimator::new(self.heuristic, puzzle.goal());
        let mut boards = puzzle.start().tiles().to_vec();
        let mut nodes = vec![Node {
            hash: boards.iter().zip(0..).fold(0, |hash, (&tile, cell)| hash ^ key(tile, cell)),
            blank: puzzle.start().blank(),
            estimate: estimator.whole(&boards),
            path: Found { moves: 0, is_legal: true },
            is_expanded: false,
            is_superseded: false,
        }];
        let mut known = HashMap::<u64, usize, BuildHasherDefault<AsItIs>>::default();
        known.insert(nodes[0].hash, 0);
        let mut frontier = BinaryHeap::from([Reverse(0)]);

        while let Some(Reverse(rank)) = frontier.pop().filter(|_| nodes.len() < max_nodes) {
            let index = rank as u32 as usize;
            let (node, tiles) = (nodes[index], index * cells..(index + 1) * cells);
            if node.is_superseded {
                continue;
            }
            if boards[tiles.clone()] == *puzzle.goal().tiles() {
                return Search { found: Some(node.path), nodes: nodes.len() };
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
                let next = Node {
                    hash,
                    blank: to,
                    estimate: rest + estimator.part(board, to, from),
                    path: Found { moves, is_legal: is_legal && node.path.is_legal },
                    ..node
                };
                known.insert(hash, nodes.len());
                frontier.push(Reverse(self.rank(&next, board, nodes.len())));
                nodes.push(next);
            }
        }
        Search { found: None, nodes: nodes.len() }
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

    fn replaces(&self, rival: &Node, moves: usize) -> bool {
        moves < rival.path.moves && !rival.is_expanded && !self.keeps_first_way
    }

    /// From the highest bits: the priority, the two rules for ties, and the node's index.
    fn rank(&self, node: &Node, tiles: &[u8], index: usize) -> u128 {
        let depth = node.path.moves as u16;
        let preferred = match self.ties.0 {
            Prefer::Neither => 0,
            Prefer::Deeper => !depth,
            Prefer::Shallower => depth,
        };
        let digit = |number: u64, &tile: &u8| number << 4 | u64::from(tile.min(15));
        let then = match self.ties.1 {
            Then::Oldest => 0,
            Then::Newest => u64::from(!(index as u32)),
            Then::LowestTiles => tiles.iter().take(12).fold(0, digit),
            Then::Arbitrary => node.hash >> 16,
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
struct AsItIs(u64);

impl Hasher for AsItIs {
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
