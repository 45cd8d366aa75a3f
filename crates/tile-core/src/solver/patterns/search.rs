//! The depth-first search under pattern tables.
//!
//! Nearly every table read misses the cache. So the search takes a batch of nodes off its stack
//! and handles their children in stages, each of which prefetches for the next. Children replace
//! their parents in order, which keeps the stack sorted by path and by depth: the first goal to
//! reach the top is the one that a plain depth-first search would have found.
//!
//! Arrays have powers of two as their lengths, so that `%` can stand in for a bounds check.

use std::array;

use super::heuristic::{MAX_PATTERNS, State, TableHeuristic};
use super::layouts::{MAX_CELLS, Regions, Slide};
use super::table::{PatternTable, Placement, bit_of};
use super::vector::prefetch;
use crate::puzzle::Move;
use crate::solver::deepening::{BoundedSearch, Pass};
use crate::solver::outcome::NodeBudget;
use crate::solver::position::Position;

/// Nodes expanded together. Node counts, and so what a budget proves, depend on it.
const BATCH: usize = 32;

/// Child `4 * p + m` of a batch is its parent `p` after move `m`.
const CHILDREN: usize = 4 * BATCH;

/// How many moves of its path a node remembers. The rest are found again from there.
const OPENING: usize = 32;

const CELLS: usize = MAX_CELLS.next_power_of_two();

/// Pattern `p` of view `v` has slot `2 * p + v`.
const MAX_SLOTS: usize = (2 * MAX_PATTERNS).next_power_of_two();

pub struct PatternSearch<'a> {
    heuristic: &'a TableHeuristic,
    start: Position,
    /// For each tile and view, the tile's pattern.
    patterns: [[PatternLookup<'a>; 2]; CELLS],
    /// For each cell of the blank, move and view.
    steps: [[[ViewMove; 2]; 4]; CELLS],
    /// The start's patterns, by slot.
    placements: [Placement; MAX_SLOTS],
    /// The sum of their distances in each view.
    estimates: [usize; 2],
}

#[derive(Clone, Copy)]
struct PatternLookup<'a> {
    table: PatternTable<'a>,
    slot: usize,
}

/// A move from one cell, in one view.
#[derive(Clone, Copy)]
struct ViewMove {
    slide: Slide,
    /// Where the blank goes, and where that appears in the view.
    cell: u8,
    seen: u8,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct PatternNode<const SLOTS: usize> {
    placements: [Placement; SLOTS],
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

/// A child in one view, while its table read is under way.
#[derive(Clone, Copy)]
struct PendingLookup<'a> {
    pattern: &'a PatternLookup<'a>,
    regions: &'a Regions,
    word: &'a u64,
    placement: Placement,
    slack: i8,
    /// Where the blank appears in this view.
    blank: u8,
    child: u8,
}

impl<'a> PatternSearch<'a> {
    pub fn new(heuristic: &'a TableHeuristic, start: &Position) -> PatternSearch<'a> {
        let (size, views) = (heuristic.class.size, &heuristic.views);
        let any = PatternLookup { table: heuristic.table(views[0].partition[0]), slot: 0 };
        let mut patterns = [[any; 2]; CELLS];
        let (mut placements, mut estimates) = ([Placement::default(); MAX_SLOTS], [0; 2]);
        for (side, view) in views.iter().enumerate() {
            let mut tiles = start.tiles.clone();
            for (cell, &tile) in start.tiles.iter().enumerate() {
                tiles[usize::from(view.cells[cell])] = view.cells[usize::from(tile)];
            }
            for (index, &goal) in view.partition.iter().enumerate() {
                let (table, slot) = (heuristic.table(goal), 2 * index + side);
                for tile in (0..size.cells()).filter(|&tile| goal >> view.cells[tile] & 1 == 1) {
                    patterns[tile][side] = PatternLookup { table, slot };
                }
                placements[slot] = table.locate(&tiles, view.cells[start.blank]);
                estimates[side] += table.distance(placements[slot], view.cells[start.blank]);
            }
        }
        let steps = array::from_fn(|blank| {
            let blank = blank % size.cells();
            Move::ALL.map(|direction| {
                let cell = size.neighbour(blank, direction).unwrap_or(blank);
                views.each_ref().map(|view| {
                    let seen = view.cells[cell];
                    ViewMove { slide: Slide::new(seen, view.cells[blank]), cell: cell as u8, seen }
                })
            })
        });
        PatternSearch { heuristic, start: start.clone(), patterns, steps, placements, estimates }
    }

    /// Gives only the opening of the path that it finds.
    #[inline(always)]
    fn explore<const SLOTS: usize>(&self, bound: usize, budget: &mut NodeBudget) -> Pass {
        let root = PatternNode::<SLOTS> {
            placements: array::from_fn(|slot| self.placements[slot]),
            tiles: array::from_fn(|cell| self.start.tiles.get(cell).copied().unwrap_or(0)),
            opening: 0,
            slack: self.estimates.map(|estimate| ((bound - estimate) / 2) as i8),
            depth: 0,
            state: self.start.blank as State,
            blank: self.start.blank as u8,
        };
        let (mut stack, mut parents) = (vec![root], [root; BATCH]);
        // Any probe will do to fill the arrays.
        let way = self.heuristic.automaton.next(root.state).ways[0];
        let [mut firsts, mut seconds] = [[self.probe(&root, way, 0); CHILDREN]; 2];
        let mut buffers = [[0; CHILDREN]; 3];

        while let Some(top) = stack.last() {
            if usize::from(top.depth) == bound {
                let way = |index| Move::ALL[(top.opening >> (2 * index)) as usize % 4];
                return Ok(Some((0..bound.min(OPENING)).map(way).collect()));
            }
            let count = stack.len().min(BATCH);
            let base = stack.len() - count;
            parents[..count].copy_from_slice(&stack[base..]);
            stack.truncate(base);
            let parent = |child: u8| &parents[usize::from(child) / 4 % BATCH];

            let [children, halfway, passed] = &mut buffers;
            let children = self.children(&parents[..count], children);
            budget.generate(children.len() as u64)?;
            budget.effort.expanded += count as u64;

            // Half of all children fail, and the view with less slack mostly shows it alone.
            let tighter = |node: &PatternNode<SLOTS>| usize::from(node.slack[1] < node.slack[0]);
            for (probe, &child) in firsts.iter_mut().zip(children) {
                *probe = self.probe(parent(child), child, tighter(parent(child)));
            }
            let halfway = read(&mut firsts[..children.len()], halfway);
            for (probe, &index) in seconds.iter_mut().zip(halfway) {
                let PendingLookup { child, pattern, .. } = firsts[usize::from(index)];
                *probe = self.probe(parent(child), child, 1 - pattern.slot % 2);
            }
            let passed = read(&mut seconds[..halfway.len()], passed);

            stack.extend(passed.iter().map(|&index| *parent(seconds[usize::from(index)].child)));
            for (node, &index) in stack[base..].iter_mut().zip(passed) {
                let index = usize::from(index);
                self.descend(node, [&firsts[usize::from(halfway[index])], &seconds[index]]);
            }
        }
        Ok(None)
    }

    /// The last child ends on top of the stack, so each parent's moves are listed backwards.
    #[inline(always)]
    fn children<'b, const SLOTS: usize>(
        &self,
        parents: &[PatternNode<SLOTS>],
        children: &'b mut [u8; CHILDREN],
    ) -> &'b [u8] {
        let mut count = 0;
        for (index, parent) in (0..).zip(parents) {
            let next = self.heuristic.automaton.next(parent.state);
            let four = u32::from_ne_bytes(next.ways) + index * u32::from_ne_bytes([4; 4]);
            children[count..count + 4].copy_from_slice(&four.to_ne_bytes());
            count += usize::from(next.count);
        }
        &children[..count]
    }

    /// Makes a child's move in one view, on the one pattern that it changes.
    #[inline(always)]
    fn probe<const SLOTS: usize>(
        &self,
        parent: &PatternNode<SLOTS>,
        child: u8,
        view: usize,
    ) -> PendingLookup<'_> {
        let step = &self.steps[usize::from(parent.blank) % CELLS][usize::from(child % 4)][view];
        let tile = parent.tiles[usize::from(step.cell) % CELLS];
        let pattern = &self.patterns[usize::from(tile) % CELLS][view];
        let placement = pattern.table.moved(parent.placements[pattern.slot % SLOTS], step.slide);
        let regions = pattern.table.regions(placement);
        prefetch(regions);
        let slack = parent.slack[view];
        PendingLookup { pattern, regions, word: &0, placement, slack, blank: step.seen, child }
    }

    /// Turns a copy of a parent into the child that both probes have passed.
    #[inline(always)]
    fn descend<const SLOTS: usize>(
        &self,
        node: &mut PatternNode<SLOTS>,
        probes: [&PendingLookup; 2],
    ) {
        let (blank, way) = (usize::from(node.blank) % CELLS, usize::from(probes[0].child % 4));
        node.opening |= (way as u64).unbounded_shl(2 * u32::from(node.depth));
        node.depth += 1;
        node.state = self.heuristic.automaton.next(node.state).states[way];
        prefetch(self.heuristic.automaton.next(node.state));
        node.blank = self.steps[blank][way][0].cell;
        node.tiles[blank] = node.tiles[usize::from(node.blank) % CELLS];
        for probe in probes {
            node.placements[probe.pattern.slot % SLOTS] = probe.placement;
            node.slack[probe.pattern.slot % 2] = probe.slack;
        }
    }
}

/// Reads each probe's entry, and lists the probes that are still within the bound.
#[inline(always)]
fn read<'b>(probes: &mut [PendingLookup], kept: &'b mut [u8; CHILDREN]) -> &'b [u8] {
    for probe in &mut *probes {
        let layout = probe.regions.layout(probe.blank);
        probe.word = probe.pattern.table.word(layout, probe.placement.order);
        prefetch(probe.word);
    }
    let mut count = 0;
    for (index, probe) in probes.iter_mut().enumerate() {
        let bit = bit_of(*probe.word, probe.placement.order);
        probe.slack -= i8::from(probe.placement.is_below(bit));
        probe.placement.phase = probe.placement.next_phase(bit);
        // A branch here could not be predicted.
        kept[count % CHILDREN] = index as u8;
        count += usize::from(probe.slack >= 0);
    }
    &kept[..count]
}

impl BoundedSearch for PatternSearch<'_> {
    fn estimate(&self) -> usize {
        self.estimates[0].max(self.estimates[1])
    }

    fn pass(&mut self, bound: usize, budget: &mut NodeBudget) -> Pass {
        // Nodes are copied often, so they hold no more slots than they must.
        let few = self.heuristic.views.iter().all(|view| view.partition.len() <= 4);
        let pass = self.heuristic.cpu.run(
            #[inline(always)]
            || {
                if few {
                    self.explore::<8>(bound, budget)
                } else {
                    self.explore::<MAX_SLOTS>(bound, budget)
                }
            },
        );
        let Some(mut path) = pass? else { return Ok(None) };
        if bound > OPENING {
            // This repeats a sliver of a search that is paid for, so it is not charged.
            let mut rest = PatternSearch::new(self.heuristic, &self.start.after(&path));
            let ending = rest.pass(bound - OPENING, &mut NodeBudget::new(u64::MAX))?;
            path.extend(ending.expect("the opening led to the goal"));
        }
        Ok(Some(path))
    }
}
