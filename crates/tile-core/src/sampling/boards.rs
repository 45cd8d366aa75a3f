//! Seeded random numbers, the goals that courses usually set, and boards at known depths from a goal.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::faulty_search::CORRECT;
use crate::puzzle::{Board, Move, Puzzle};
pub use crate::puzzle::{blank_first, blank_last, numbered, spiral};

/// Uses the generator's raw bits alone: `rand` keeps those stable, but not its sampling.
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn new(seed: u64) -> SeededRng {
        SeededRng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Up to this many cells, an index holds every solvable board.
pub const MAX_INDEXED_CELLS: usize = 9;
/// On larger boards, it ends with the first layer of this many.
const WIDEST_LAYER: usize = 3_000;
/// Beyond the layers, boards come from random walks of up to this many moves.
const LONGEST_WALK: usize = 32;
/// A walk is kept if A* with Manhattan distance solves it in this many nodes, which takes Python
/// about a second.
const STUDENT_NODES: usize = 50_000;
const WALKS_FOR_A_DEPTH: usize = 80;

/// A puzzle with its depth: the length of a shortest path, if there is a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DepthSample {
    pub puzzle: Puzzle,
    pub depth: Option<usize>,
}

/// The boards at each depth from one goal: all of them on small puzzles, and the nearest on others.
pub struct DepthIndex {
    /// The goal's name, for the ids of generated cases.
    pub name: &'static str,
    solved: Puzzle,
    /// All boards of each depth from 0, sorted.
    layers: Vec<Vec<Board>>,
}

impl DepthIndex {
    pub fn new(name: &'static str, goal: &Board) -> DepthIndex {
        let solved = Puzzle::new(goal.clone(), goal.clone()).expect("the sizes are equal");
        let mut depth_index = DepthIndex { name, solved, layers: vec![vec![goal.clone()]] };
        loop {
            let depth = depth_index.layers.len() - 1;
            let last = &depth_index.layers[depth];
            if !depth_index.is_complete() && last.len() >= WIDEST_LAYER {
                return depth_index;
            }
            let mut next: Vec<Board> = last.iter().flat_map(Board::neighbours).collect();
            next.sort_unstable();
            next.dedup();
            // Every move changes the depth by one, so a neighbour is either closer or new.
            next.retain(|board| !depth_index.is_closer(board, depth));
            if next.is_empty() {
                return depth_index;
            }
            depth_index.layers.push(next);
        }
    }

    /// Whether the layers hold every solvable board.
    pub fn is_complete(&self) -> bool {
        self.goal().size().cells() <= MAX_INDEXED_CELLS
    }

    pub fn goal(&self) -> &Board {
        self.solved.goal()
    }

    /// The greatest depth at which boards can be drawn.
    pub fn deepest(&self) -> usize {
        if self.is_complete() { self.layers.len() - 1 } else { LONGEST_WALK }
    }

    /// All boards of each depth from 0, as far as they are listed.
    pub fn layers(&self) -> &[Vec<Board>] {
        &self.layers
    }

    /// Whether `board` is in the layer before that of `depth`.
    pub fn is_closer(&self, board: &Board, depth: usize) -> bool {
        let layer = depth.checked_sub(1).and_then(|depth| self.layers.get(depth));
        layer.is_some_and(|layer| layer.binary_search(board).is_ok())
    }

    pub fn sample(&self, start: Board, depth: usize) -> DepthSample {
        DepthSample { puzzle: self.solved.continued_from(start), depth: Some(depth) }
    }

    /// Returns all listed boards of one depth.
    pub fn samples_at(&self, depth: usize) -> impl Iterator<Item = DepthSample> {
        let boards = self.layers.get(depth).into_iter().flatten();
        boards.map(move |board| self.sample(board.clone(), depth))
    }

    /// The unsolvable twin of a solvable board.
    pub fn unsolvable(&self, solvable: &Board) -> DepthSample {
        DepthSample { puzzle: self.solved.continued_from(unsolvable_twin(solvable)), depth: None }
    }

    /// A random board of exactly this depth.
    pub fn exactly(&self, depth: usize, rng: &mut SeededRng) -> Option<DepthSample> {
        // A long walk tends to end closer than its length, so later ones go further.
        let mut walks = (0..WALKS_FOR_A_DEPTH).map(|attempt| depth + attempt / 8 % 5 * 2);
        walks.find_map(|moves| self.within(moves, rng).filter(|sample| sample.depth == Some(depth)))
    }

    /// A random board of this depth or, beyond the layers, perhaps a smaller one.
    pub fn within(&self, depth: usize, rng: &mut SeededRng) -> Option<DepthSample> {
        if self.is_complete() || depth < self.layers.len() {
            return Some(self.sample(rng.pick(self.layers.get(depth)?)?.clone(), depth));
        }
        self.measured(walk(self.goal(), depth, rng))
    }

    /// A board a move or two from a solvable one.
    pub fn near(&self, board: &Board, rng: &mut SeededRng) -> Option<DepthSample> {
        self.measured(walk(board, 1 + rng.below(2), rng))
    }

    fn measured(&self, start: Board) -> Option<DepthSample> {
        let listed = self.layers.iter().position(|layer| layer.binary_search(&start).is_ok());
        let puzzle = self.solved.continued_from(start);
        let searched = || Some(CORRECT.search(&puzzle, STUDENT_NODES).found?.moves);
        Some(DepthSample { depth: Some(listed.or_else(searched)?), puzzle })
    }
}

/// The end of a random walk that never takes a move straight back.
pub fn walk(from: &Board, moves: usize, rng: &mut SeededRng) -> Board {
    let (mut board, mut back) = (from.clone(), None);
    for _ in 0..moves {
        let mut ways = Move::ALL;
        rng.shuffle(&mut ways);
        let taken = ways.into_iter().find(|&way| Some(way) != back && board.slide(way));
        back = taken.map(Move::opposite);
    }
    board
}

/// The board with tiles 1 and 2 exchanged, which no moves lead to.
pub fn unsolvable_twin(board: &Board) -> Board {
    let exchanged = |&tile: &u8| if matches!(tile, 1 | 2) { 3 - tile } else { tile };
    let tiles: Vec<u8> = board.tiles().iter().map(exchanged).collect();
    Board::new(board.size(), &tiles).expect("an exchange keeps each tile once")
}
