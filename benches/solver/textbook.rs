//! The built-in baseline for the 15-puzzle, and its boards. It shares no code with the judge.
//!
//! It is plain IDA* with three additive pattern tables of five tiles, which ignore the blank. It
//! never undoes its last move, and prunes nothing else. The goal has the blank first.

use std::collections::VecDeque;

pub type Tiles = [u8; 16];

const PATTERNS: [[u8; 5]; 3] = [[1, 2, 3, 6, 7], [4, 5, 8, 9, 12], [10, 11, 13, 14, 15]];

/// Solvable boards, each as likely as any other. They are the same on every machine.
pub fn random_boards(mut seed: u64, count: usize) -> Vec<Tiles> {
    let shuffled = || {
        let mut tiles: Tiles = std::array::from_fn(|cell| cell as u8);
        for last in (1..16).rev() {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            tiles.swap(last, (seed >> 33) as usize % (last + 1));
        }
        tiles
    };
    std::iter::repeat_with(shuffled).filter(is_solvable).take(count).collect()
}

/// Each move is one exchange, and takes the blank one cell further or nearer.
fn is_solvable(tiles: &Tiles) -> bool {
    let smaller_after = |cell: usize| tiles[cell..].iter().filter(|&&it| it < tiles[cell]).count();
    let blank = cell_of(tiles, 0);
    ((0..16).map(smaller_after).sum::<usize>() + blank / 4 + blank % 4).is_multiple_of(2)
}

fn cell_of(tiles: &Tiles, tile: u8) -> usize {
    tiles.iter().position(|&other| other == tile).expect("every tile is there")
}

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let ways = [(cell >= 4, -4), (!cell.is_multiple_of(4), -1), (cell % 4 < 3, 1), (cell < 12, 4)];
    ways.into_iter().filter(|way| way.0).map(move |(_, step)| cell.wrapping_add_signed(step))
}

/// Four bits for the cell of each of a pattern's tiles.
fn index_of(cells: [usize; 5]) -> usize {
    cells.iter().enumerate().map(|(slot, cell)| cell << (4 * slot)).sum()
}

fn table(pattern: [u8; 5]) -> Vec<u8> {
    let mut distances = vec![u8::MAX; 1 << 20];
    let home = pattern.map(usize::from);
    distances[index_of(home)] = 0;
    let mut queue = VecDeque::from([home]);
    while let Some(cells) = queue.pop_front() {
        for slot in 0..cells.len() {
            for free in neighbours(cells[slot]).filter(|cell| !cells.contains(cell)) {
                let mut next = cells;
                next[slot] = free;
                if distances[index_of(next)] == u8::MAX {
                    distances[index_of(next)] = distances[index_of(cells)] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

pub struct Textbook {
    tables: [Vec<u8>; 3],
    /// For each tile, its pattern and the place of its bits.
    slots: [(usize, usize); 16],
}

impl Textbook {
    pub fn build() -> Textbook {
        let mut slots = [(0, 0); 16];
        for (pattern, tiles) in PATTERNS.iter().enumerate() {
            for (slot, &tile) in tiles.iter().enumerate() {
                slots[usize::from(tile)] = (pattern, 4 * slot);
            }
        }
        Textbook { tables: PATTERNS.map(table), slots }
    }

    /// The length of a shortest path.
    pub fn solve(&self, mut tiles: Tiles) -> usize {
        let indexes = PATTERNS.map(|pattern| index_of(pattern.map(|tile| cell_of(&tiles, tile))));
        let blank = cell_of(&tiles, 0);
        let mut lengths = (self.estimate(indexes)..).step_by(2);
        let found = lengths.find(|&moves| self.reaches(&mut tiles, indexes, (blank, blank), moves));
        found.expect("the board is solvable")
    }

    fn estimate(&self, indexes: [usize; 3]) -> usize {
        self.tables.iter().zip(indexes).map(|(table, index)| usize::from(table[index])).sum()
    }

    fn reaches(
        &self,
        tiles: &mut Tiles,
        indexes: [usize; 3],
        (blank, came_from): (usize, usize),
        moves: usize,
    ) -> bool {
        match self.estimate(indexes) {
            0 => return true,
            estimate if estimate > moves => return false,
            _ => {}
        }
        neighbours(blank).filter(|&cell| cell != came_from).any(|cell| {
            let (pattern, shift) = self.slots[usize::from(tiles[cell])];
            let mut next = indexes;
            next[pattern] ^= (cell ^ blank) << shift;
            tiles.swap(blank, cell);
            let is_found = self.reaches(tiles, next, (cell, blank), moves - 1);
            tiles.swap(blank, cell);
            is_found
        })
    }
}
