//! A* as students write it, with a switch for each mistake and each free choice.
//!
//! The textbook searches are written to be read. This one runs some ten thousand times for a
//! suite, so it keeps its boards in one array and updates their hashes and estimates move by move.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use crate::puzzle::{Move, Puzzle, Size};

/// What a move costs. Estimates are in tenths of a move, so that weights need no floats.
pub const MOVE: usize = 10;

#[derive(Clone, Copy)]
pub struct Model {
    /// What one tile adds to the estimate.
    pub estimate: fn(Trip) -> usize,
    pub counts_blank: bool,
    /// Whether it passes over a shorter way to a board that is still waiting. No model goes back
    /// to a board that it has expanded.
    pub keeps_first_way: bool,
    /// The way in which the blank may step from one row's end to another row.
    pub wraps: Option<Move>,
    pub ties: (Prefer, Then),
    pub order: [Move; 4],
}

/// The way of one tile from its cell to its cell in the goal.
#[derive(Clone, Copy)]
pub struct Trip {
    pub rows: usize,
    pub columns: usize,
    /// The difference of the two cells' indices.
    pub cells: usize,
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

impl Trip {
    pub fn manhattan(self) -> usize {
        self.rows + self.columns
    }
}

impl Model {
    /// A* with Manhattan distance and no mistake.
    pub const SOUND: Model = Model {
        estimate: |trip| MOVE * trip.manhattan(),
        counts_blank: false,
        keeps_first_way: false,
        wraps: None,
        ties: (Prefer::Neither, Then::Oldest),
        order: Move::ALL,
    };

    pub fn search(&self, puzzle: &Puzzle, max_nodes: usize) -> Search {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let cost = self.costs(puzzle);
        let mut boards = puzzle.start().tiles().to_vec();
        let placed = || boards.iter().copied().zip(0..);
        let mut nodes = vec![Node {
            hash: placed().fold(0, |hash, (tile, cell)| hash ^ key(tile, cell)),
            blank: puzzle.start().blank(),
            estimate: placed().map(|(tile, cell)| cost(tile, cell)).sum(),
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
                let next = Node {
                    hash,
                    blank: to,
                    estimate: node.estimate + cost(tile, from) + cost(0, to)
                        - (cost(tile, to) + cost(0, from)),
                    path: Found { moves, is_legal: is_legal && node.path.is_legal },
                    ..node
                };
                let first = boards.len();
                boards.extend_from_within(tiles.clone());
                boards.swap(first + from, first + to);
                known.insert(hash, nodes.len());
                frontier.push(Reverse(self.rank(&next, &boards[first..], nodes.len())));
                nodes.push(next);
            }
        }
        Search { found: None, nodes: nodes.len() }
    }

    /// What a tile in a cell adds to the estimate.
    fn costs(&self, puzzle: &Puzzle) -> impl Fn(u8, usize) -> usize {
        let size = puzzle.size();
        let places: Vec<_> = (0..size.cells()).map(|cell| size.locate(cell)).collect();
        let mut homes = vec![0; size.cells()];
        for (cell, &tile) in puzzle.goal().tiles().iter().enumerate() {
            homes[usize::from(tile)] = cell;
        }
        move |tile, cell| {
            if tile == 0 && !self.counts_blank {
                return 0;
            }
            let home = homes[usize::from(tile)];
            (self.estimate)(Trip {
                rows: places[cell].0.abs_diff(places[home].0),
                columns: places[cell].1.abs_diff(places[home].1),
                cells: cell.abs_diff(home),
            })
        }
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
