//! The depth-first search under pattern tables.
//!
//! Nearly every table read misses the cache. So the search takes a batch of nodes off its stack
//! and handles their children in stages, each of which prefetches for the next. Children replace
//! their parents in order, which keeps the stack sorted by path and by depth: the first goal to
//! reach the top is the one that a plain depth-first search would have found.

use std::array;

use super::MAX_CELLS;
use super::automaton::{BARRED, State};
use super::heuristic::{Heuristic, MAX_PATTERNS};
use super::layouts::Regions;
use super::table::{Placement, Table, bit_of};
use super::vector::prefetch;
use crate::puzzle::Move;
use crate::solver::deepening::{Pass, Search};
use crate::solver::frame::Position;

/// Nodes expanded together. Node counts, and so what a budget proves, depend on it.
const BATCH: usize = 64;

/// How many moves of its path a node remembers. The rest are found again from there.
const OPENING: usize = 32;

/// Room for [`MAX_CELLS`] that spares bounds checks.
const CELLS: usize = MAX_CELLS.next_power_of_two();

pub struct PatternSearch<'a> {
    heuristic: &'a Heuristic,
    start: Position,
    /// For each view and tile, the tile's pattern and that pattern's table.
    patterns: [[(usize, Table<'a>); CELLS]; 2],
    /// For each view and cell, where it appears.
    cells: [[u8; CELLS]; 2],
    /// What each move adds to the blank's cell.
    offsets: [i8; 4],
    /// The start in each view: its patterns, and the sum of their distances.
    root: [([Placement; MAX_PATTERNS], usize); 2],
}

#[derive(Clone, Copy)]
struct Node<const PATTERNS: usize> {
    placements: [[Placement; PATTERNS]; 2],
    /// The blank's cell holds whichever tile was there last.
    tiles: [u8; CELLS],
    /// The first moves of the path, two bits each.
    opening: u64,
    /// For each view, how many more moves may go uphill within the bound.
    slack: [i8; 2],
    depth: u16,
    state: State,
    blank: u8,
}

/// A child, while its table reads are under way.
#[derive(Clone, Copy)]
struct Child<'a> {
    regions: &'a Regions,
    word: &'a u64,
    placements: [Placement; 2],
    slack: [i8; 2],
    state: State,
    way: u8,
    blank: u8,
    tile: u8,
    /// The view to read next.
    view: u8,
}

/// Some of a batch's children. Filling it takes no branch, as none could be predicted.
struct Picks {
    indices: [u8; 4 * BATCH],
    count: usize,
}

impl Picks {
    #[inline(always)]
    fn push_if(&mut self, index: usize, wanted: bool) {
        self.indices[self.count % (4 * BATCH)] = index as u8;
        self.count += usize::from(wanted);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.indices[..self.count].iter().map(|&index| usize::from(index))
    }
}

impl<'a> PatternSearch<'a> {
    pub fn new(heuristic: &'a Heuristic, start: &Position) -> PatternSearch<'a> {
        let views = heuristic.views.each_ref();
        let cells = views.map(|view| array::from_fn(|cell| view.cells[cell % MAX_CELLS]));
        let patterns = views.map(|view| {
            let tables: Vec<_> = view.partition.iter().map(|&goal| heuristic.table(goal)).collect();
            array::from_fn(|tile| {
                let name = view.cells[tile % MAX_CELLS] % CELLS as u8;
                let pattern = tables.iter().position(|table| table.goal >> name & 1 == 1);
                (pattern.unwrap_or(0), tables[pattern.unwrap_or(0)])
            })
        });
        let root = views.map(|view| {
            let mut tiles = start.tiles.clone();
            for (cell, &tile) in start.tiles.iter().enumerate() {
                tiles[usize::from(view.cells[cell])] = view.cells[usize::from(tile)];
            }
            let (mut placements, mut sum) = ([Placement::default(); MAX_PATTERNS], 0);
            for (placement, &goal) in placements.iter_mut().zip(&view.partition) {
                let table = heuristic.table(goal);
                *placement = table.locate(&tiles, view.cells[start.blank]);
                sum += table.distance(*placement, view.cells[start.blank]);
            }
            (placements, sum)
        });
        let columns = heuristic.class.size.columns() as i8;
        let offsets = [-columns, columns, -1, 1];
        PatternSearch { heuristic, start: start.clone(), patterns, cells, offsets, root }
    }

    /// Gives only the opening of the path that it finds.
    #[inline(always)]
    fn explore<const PATTERNS: usize>(&self, bound: usize, nodes: &mut u64) -> Pass {
        let mut stack = vec![Node::<PATTERNS> {
            placements: self.root.map(|(placements, _)| array::from_fn(|index| placements[index])),
            tiles: array::from_fn(|cell| self.start.tiles.get(cell).copied().unwrap_or(0)),
            opening: 0,
            slack: self.root.map(|(_, sum)| ((bound - sum) / 2) as i8),
            depth: 0,
            state: self.start.blank as State,
            blank: self.start.blank as u8,
        }];
        let mut parents = [stack[0]; BATCH];
        let table = &self.patterns[0][0].1;
        let mut children = [Child {
            regions: table.layouts.regions(table.goal),
            word: &0,
            placements: Default::default(),
            slack: [0; 2],
            state: 0,
            way: 0,
            blank: 0,
            tile: 0,
            view: 0,
        }; 4 * BATCH];
        let [mut picks, mut survivors] = [(); 2].map(|()| Picks { indices: [0; _], count: 0 });

        while let Some(top) = stack.last() {
            if usize::from(top.depth) == bound {
                let way = |index| Move::ALL[(top.opening >> (2 * index)) as usize % 4];
                return Pass::Found((0..bound.min(OPENING)).map(way).collect());
            }
            let count = stack.len().min(BATCH);
            parents[..count].copy_from_slice(&stack[stack.len() - count..]);
            stack.truncate(stack.len() - count);

            self.list_moves(&parents[..count], &mut picks);
            let Some(left) = nodes.checked_sub(picks.count as u64) else { return Pass::OutOfNodes };
            *nodes = left;
            for index in picks.iter() {
                self.begin(&parents, index, &mut children[index]);
            }
            self.read(&mut children, &picks, &mut survivors);
            for index in survivors.iter() {
                let child = &mut children[index];
                self.aim(&parents[index / 4], child, 1 - child.view);
            }
            self.read(&mut children, &survivors, &mut picks);
            for index in picks.iter() {
                self.push(&mut stack, &parents[index / 4], &children[index]);
            }
        }
        Pass::Exhausted
    }

    /// Child `4 * p + m` is parent `p` after move `m`. The last listed ends on top of the stack.
    #[inline(always)]
    fn list_moves<const PATTERNS: usize>(&self, parents: &[Node<PATTERNS>], picks: &mut Picks) {
        picks.count = 0;
        for (index, parent) in parents.iter().enumerate() {
            let next = self.heuristic.automaton.next(parent.state);
            for way in (0..4).rev() {
                picks.push_if(4 * index + way, next[way] != BARRED);
            }
        }
    }

    #[inline(always)]
    fn begin<const PATTERNS: usize>(
        &self,
        parents: &[Node<PATTERNS>; BATCH],
        index: usize,
        child: &mut Child<'a>,
    ) {
        let (parent, way) = (&parents[index / 4], index % 4);
        child.way = way as u8;
        child.state = self.heuristic.automaton.next(parent.state)[way];
        child.blank = parent.blank.wrapping_add_signed(self.offsets[way]);
        child.tile = parent.tiles[usize::from(child.blank) % CELLS];
        child.slack = parent.slack;
        // Half of all children fail, and the view with less slack mostly shows it alone.
        self.aim(parent, child, u8::from(parent.slack[1] < parent.slack[0]));
    }

    /// Makes the child's move in one view.
    #[inline(always)]
    fn aim<const PATTERNS: usize>(&self, parent: &Node<PATTERNS>, child: &mut Child<'a>, view: u8) {
        child.view = view;
        let view = usize::from(view % 2);
        let (pattern, table) = &self.patterns[view][usize::from(child.tile) % CELLS];
        let seen = |cell: u8| self.cells[view][usize::from(cell) % CELLS];
        let moved =
            table.moved(parent.placements[view][*pattern], seen(child.blank), seen(parent.blank));
        child.placements[view] = moved;
        child.regions = table.regions(moved);
        prefetch(child.regions);
    }

    /// Reads each child's entry in the view that it aims at, and keeps those within the bound.
    #[inline(always)]
    fn read(&self, children: &mut [Child<'a>; 4 * BATCH], picks: &Picks, kept: &mut Picks) {
        for index in picks.iter() {
            let child = &mut children[index];
            let view = usize::from(child.view % 2);
            let (_, table) = &self.patterns[view][usize::from(child.tile) % CELLS];
            let layout = child.regions.layout(self.cells[view][usize::from(child.blank) % CELLS]);
            child.word = table.word(layout, child.placements[view].order);
            prefetch(child.word);
        }
        kept.count = 0;
        for index in picks.iter() {
            let child = &mut children[index];
            let view = usize::from(child.view % 2);
            let placement = &mut child.placements[view];
            let bit = bit_of(*child.word, placement.order);
            child.slack[view] -= i8::from(placement.is_below(bit));
            placement.phase = placement.next_phase(bit);
            kept.push_if(index, child.slack[view] >= 0);
        }
    }

    #[inline(always)]
    fn push<const PATTERNS: usize>(
        &self,
        stack: &mut Vec<Node<PATTERNS>>,
        parent: &Node<PATTERNS>,
        child: &Child<'a>,
    ) {
        let node = stack.push_mut(*parent);
        for view in 0..2 {
            let (pattern, _) = self.patterns[view][usize::from(child.tile) % CELLS];
            node.placements[view][pattern] = child.placements[view];
        }
        node.tiles[usize::from(parent.blank) % CELLS] = child.tile;
        node.opening =
            parent.opening | u64::from(child.way).unbounded_shl(2 * u32::from(parent.depth));
        node.slack = child.slack;
        node.depth = parent.depth + 1;
        node.state = child.state;
        node.blank = child.blank;
        prefetch(self.heuristic.automaton.next(child.state));
    }
}

impl Search for PatternSearch<'_> {
    fn estimate(&self) -> usize {
        self.root[0].1.max(self.root[1].1)
    }

    fn pass(&mut self, bound: usize, nodes: &mut u64) -> Pass {
        let [first, second] = &self.heuristic.views;
        // Nodes are copied often, so they hold no more patterns than they must.
        let pass = self.heuristic.cpu.run(
            #[inline(always)]
            || match first.partition.len().max(second.partition.len()) {
                ..=3 => self.explore::<3>(bound, nodes),
                4 => self.explore::<4>(bound, nodes),
                _ => self.explore::<MAX_PATTERNS>(bound, nodes),
            },
        );
        match pass {
            Pass::Found(mut path) if bound > OPENING => {
                // This repeats a sliver of a search that is paid for, so it is not charged.
                let mut rest = PatternSearch::new(self.heuristic, &self.start.after(&path));
                let Pass::Found(ending) = rest.pass(bound - OPENING, &mut { u64::MAX }) else {
                    unreachable!("the opening led to the goal")
                };
                path.extend(ending);
                Pass::Found(path)
            }
            pass => pass,
        }
    }
}
