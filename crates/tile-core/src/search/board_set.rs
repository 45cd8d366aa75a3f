//! Boards of one size, stored end to end and numbered in the order in which they were added.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::puzzle::{Board, Move, Size};

/// The memory that the boards of one search may take.
const MAX_BYTES: usize = 256 << 20;
/// What a board takes beside its tiles.
const OVERHEAD_BYTES: usize = 12;

/// The order of the textbook's figures.
const MOVE_ORDER: [Move; 4] = [Move::Left, Move::Up, Move::Right, Move::Down];

/// A search looks at millions of boards, so they share one allocation.
pub struct BoardSet {
    size: Size,
    tiles: Vec<u8>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl BoardSet {
    pub fn new(size: Size) -> BoardSet {
        BoardSet { size, tiles: Vec::new(), numbers: HashTable::new(), hasher: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn tiles(&self, number: usize) -> &[u8] {
        let cells = self.size.cells();
        &self.tiles[number * cells..][..cells]
    }

    pub fn board(&self, number: usize) -> Board {
        Board::new(self.size, self.tiles(number)).expect("only boards are added")
    }

    pub fn find(&self, tiles: &[u8]) -> Option<usize> {
        let is_same = |&number: &u32| self.tiles(number as usize) == tiles;
        self.numbers.find(self.hasher.hash_one(tiles), is_same).map(|&number| number as usize)
    }

    /// The board's number, which is the old [`len`](BoardSet::len) if the board is new.
    pub fn add(&mut self, tiles: &[u8]) -> usize {
        let next = self.len();
        let stored = |&number: &u32| &self.tiles[number as usize * tiles.len()..][..tiles.len()];
        let is_same = |number: &u32| stored(number) == tiles;
        let hash_of = |number: &u32| self.hasher.hash_one(stored(number));
        match self.numbers.entry(self.hasher.hash_one(tiles), is_same, hash_of) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(next as u32);
                self.tiles.extend_from_slice(tiles);
                next
            }
        }
    }
}

pub fn blank_cell(tiles: &[u8]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap_or(0)
}

/// Makes the boards that are one move from a board, in one buffer.
pub struct Neighbours {
    /// For each cell, the cells beside it.
    beside: Vec<Vec<usize>>,
    tiles: Vec<u8>,
}

impl Neighbours {
    pub fn new(size: Size) -> Neighbours {
        let beside =
            |cell| MOVE_ORDER.iter().filter_map(|&way| size.neighbour(cell, way)).collect();
        Neighbours { beside: (0..size.cells()).map(beside).collect(), tiles: vec![0; size.cells()] }
    }

    pub fn of(&mut self, tiles: &[u8]) -> &mut Neighbours {
        self.tiles.copy_from_slice(tiles);
        self
    }

    pub fn for_each(&mut self, mut visit: impl FnMut(&[u8])) {
        let blank = blank_cell(&self.tiles);
        for &cell in &self.beside[blank] {
            self.tiles.swap(blank, cell);
            visit(&self.tiles);
            self.tiles.swap(blank, cell);
        }
    }

    /// Returns the numbers of the neighbours that are in `set`.
    pub fn within(&mut self, set: &BoardSet) -> Vec<usize> {
        let mut numbers = Vec::new();
        self.for_each(|tiles| numbers.extend(set.find(tiles)));
        numbers
    }
}

/// Returns how many boards of this size one search may keep.
pub fn storable_boards(size: Size) -> usize {
    MAX_BYTES / (size.cells() + OVERHEAD_BYTES)
}
