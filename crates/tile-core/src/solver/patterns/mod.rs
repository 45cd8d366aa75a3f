//! Additive pattern tables at one bit an entry, and the search that uses them.
//!
//! A *pattern* is a set of up to eight tiles. Its table gives the fewest moves *of those tiles*
//! that bring them home, while the other tiles move for free. Patterns that share no tile can be
//! added up, and the sum never exceeds the true distance.
//!
//! 1. An entry is a *layout* (the cells that the pattern occupies, and which of the regions
//!    between them holds the blank) and an *order* (its tiles, read row by row). See [`layouts`].
//! 2. A move along a row keeps the order, and a move between rows rotates a short run of it. Both
//!    do the same to every order of a layout, so a breadth-first search can hold a layout's orders
//!    as a row of bits and move them all at once. [`orders`] numbers them so that a rotation takes
//!    a 64-bit word to a word, which [`vector`] does in three byte shuffles.
//! 3. Each move changes the distance by exactly one. So the next layer of that search is the
//!    neighbours less the layer before, with no visited set, and bit 1 of a distance is enough to
//!    tell uphill from downhill. [`table`] builds and reads those bits.
//! 4. A [`heuristic`] looks at the board in two *views*, mostly itself and its mirror image, and
//!    takes the larger sum.
//! 5. The [`search`] skips the move sequences that an automaton knows to be redundant, and
//!    expands nodes in batches so that their table reads overlap.
//!
//! Up to nine cells, one pattern holds every tile, so [`ExactTables`] have all distances.

mod heuristic;
mod layouts;
mod orders;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod vector;

use std::sync::{Arc, OnceLock};

use super::outcome::Effort;
use super::position::{GoalClass, Position};
use crate::puzzle::Move;
use layouts::{Layouts, Slide};
use orders::MAX_TILES;
use table::{Bundle, Tables};
use vector::Cpu;

pub use heuristic::{Blueprint, Partition, TableHeuristic};
pub use layouts::MAX_CELLS;
pub use search::PatternSearch;

pub const MAX_EXACT_CELLS: usize = MAX_TILES + 1;

/// The tables of all distances, by the number of cells (which fixes the shape) and the home.
#[derive(Default)]
pub struct ExactTables([[OnceLock<Box<Exact>>; MAX_EXACT_CELLS]; MAX_EXACT_CELLS + 1]);

struct Exact {
    tables: Tables,
    /// The moves from each cell, and the cells that they lead to.
    ways: Vec<Vec<(Move, u8)>>,
}

impl ExactTables {
    /// The first shortest path of a solvable position, if its board is small enough.
    pub fn path(&self, position: &Position) -> Option<(Vec<Move>, Effort)> {
        let class = position.class;
        let slot = &self.0.get(class.size.cells())?[usize::from(class.home)];
        slot.get_or_init(|| Box::new(Exact::new(class))).walk_downhill(position)
    }
}

impl Exact {
    fn new(GoalClass { size, home }: GoalClass) -> Exact {
        let layouts = Arc::new(Layouts::new(size, size.cells() - 1));
        let goals = vec![((1 << size.cells()) - 1) ^ (1 << home)];
        let ways_from = |cell| {
            let way = |direction| Some((direction, size.neighbour(cell, direction)? as u8));
            Move::ALL.into_iter().filter_map(way).collect()
        };
        Exact {
            tables: Bundle { layouts, goals, home }.build(Cpu::detect(), 1, &|_| ()),
            ways: (0..size.cells()).map(ways_from).collect(),
        }
    }

    fn walk_downhill(&self, position: &Position) -> Option<(Vec<Move>, Effort)> {
        let table = self.tables.iter().next()?;
        let mut blank = position.blank as u8;
        let mut previous = blank;
        let mut at = table.locate(&position.tiles, blank);
        let mut path = Vec::with_capacity(32);
        let mut generated = 0;
        'walk: loop {
            for &(direction, cell) in &self.ways[usize::from(blank)] {
                if cell == previous {
                    continue;
                }
                generated += 1;
                let mut next = table.moved(at, Slide::new(cell, blank));
                let bit = table.bit(table.regions(next).layout(cell), next.order);
                if !at.is_below(bit) {
                    next.phase = at.next_phase(bit);
                    (at, previous, blank) = (next, blank, cell);
                    path.push(direction);
                    continue 'walk;
                }
            }
            // Only the goal has no lower neighbour.
            let expanded = path.len() as u64 + 1;
            return Some((path, Effort { expanded, generated }));
        }
    }
}
