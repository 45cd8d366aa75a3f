//! Up to nine cells, one pattern holds every tile, so its table has all distances.

use std::sync::{Arc, OnceLock};

use super::layers::{Bundle, Tables};
use super::layouts::{Layouts, Slide};
use super::orders::MAX_TILES;
use super::vector::Cpu;
use crate::puzzle::Move;
use crate::solver::budget::Effort;
use crate::solver::canonical::{GoalClass, Position};

const MAX_CELLS: usize = MAX_TILES + 1;

/// The tables of all distances, by the number of cells (which fixes the shape) and the home.
#[derive(Default)]
pub struct ExactTables([[OnceLock<Box<Exact>>; MAX_CELLS]; MAX_CELLS + 1]);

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
