//! The boards that a right search may expand, and those among them that it must.

use serde::{Deserialize, Serialize};

use super::board_set::{BoardSet, Neighbours, blank_cell};
use super::measure::CostTable;
use super::{CountBlank, Measure, SearchRules};
use crate::puzzle::{Puzzle, Size};

/// The memory that the boards of one search may take.
const MAX_BYTES: usize = 256 << 20;
/// What a board takes beside its tiles.
const OVERHEAD_BYTES: usize = 12;

/// How many boards a right search expands. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExpandedRange {
    pub at_least: usize,
    /// Null where boards may be expanded again.
    pub at_most: Option<usize>,
}

/// The boards that may be expanded, numbered from the start outwards.
pub struct Region {
    pub boards: BoardSet,
    pub optimum: usize,
    /// The heuristic that orders the search, without the blank.
    pub measure: Measure,
    /// A board may be expanded if its distance from the start and its h add up to at most this.
    pub may_up_to: usize,
    /// It must be expanded if they add up to less than this.
    must_below: usize,
    costs: CostTable,
    /// For each distance from the start, the number of boards that are at most so far.
    layer_ends: Vec<usize>,
}

pub fn storable_boards(size: Size) -> usize {
    MAX_BYTES / (size.cells() + OVERHEAD_BYTES)
}

impl Region {
    /// Gives nothing if there are more than `max_nodes` such boards, or more than fit in memory.
    ///
    /// The heuristic is consistent, so a shortest way to a board of the region never leaves it.
    /// A breadth-first search that stays inside therefore finds true distances.
    pub fn explore(
        puzzle: &Puzzle,
        rules: &SearchRules,
        optimum: usize,
        max_nodes: u64,
    ) -> Option<Region> {
        let (must_below, may_up_to) = match (rules.guide(), rules.blank_rule()) {
            (None, _) => (optimum.saturating_sub(1), optimum),
            (Some(_), CountBlank::False) => (optimum, optimum),
            (Some(_), _) => (optimum.saturating_sub(1), optimum + 1),
        };
        let most = max_nodes.min(storable_boards(puzzle.size()) as u64) as usize;
        let measure = Measure { heuristic: rules.guide(), counts_blank: false };
        let costs = CostTable::new(measure, puzzle.goal());
        let mut boards = BoardSet::new(puzzle.size());
        let mut neighbours = Neighbours::new(puzzle.size());
        boards.add(puzzle.start().tiles());
        let (mut layer, mut layer_ends) = (0..1, vec![1]);
        // Looking boards up takes most of the time, so the move back to a parent is left out.
        let mut parents_blanks = vec![blank_cell(puzzle.start().tiles())];
        for distance in 1..=may_up_to {
            let is_inside =
                |tiles: &[u8]| measure == Measure::ZERO || distance + costs.h(tiles) <= may_up_to;
            for (number, parents_blank) in layer.clone().zip(std::mem::take(&mut parents_blanks)) {
                let blank = blank_cell(boards.tiles(number));
                neighbours.of(boards.tiles(number)).for_each(|tiles| {
                    if tiles[parents_blank] != 0 && is_inside(tiles) {
                        boards.add(tiles);
                    }
                });
                parents_blanks.resize(boards.len() - layer.end, blank);
                if boards.len() > most {
                    return None;
                }
            }
            layer = layer.end..boards.len();
            layer_ends.push(boards.len());
        }
        Some(Region { boards, optimum, measure, may_up_to, must_below, costs, layer_ends })
    }

    /// A board's distance from the start.
    pub fn distance(&self, number: usize) -> usize {
        self.layer_ends.partition_point(|&end| end <= number)
    }

    /// The numbers of the boards that every right search expands, from the nearest.
    pub fn must(&self) -> impl Iterator<Item = usize> {
        let layers = [0].iter().chain(&self.layer_ends).zip(&self.layer_ends).enumerate();
        layers.flat_map(move |(distance, (&first, &end))| {
            let sum = move |number| distance + self.costs.h(self.boards.tiles(number));
            (first..end).filter(move |&number| sum(number) < self.must_below)
        })
    }

    pub fn range(&self, rules: &SearchRules) -> ExpandedRange {
        ExpandedRange {
            at_least: self.must().count().max(self.optimum.saturating_sub(1)),
            at_most: if rules.duplicates { None } else { Some(self.boards.len()) },
        }
    }
}
