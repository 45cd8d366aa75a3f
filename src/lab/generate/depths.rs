//! Boards of chosen depths.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use tile_core::puzzle::Puzzle;
use tile_core::sampling::{DepthIndex, DepthSample, FLAWS, SeededRng, walk};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};

use super::sections::{self, CaseGroup, PlannedCase};
use super::traps::traps;
use super::{Goals, Plan};
use crate::judge::MAX_EASY_CELLS;
use crate::lab::suite::values;

const MAX_DEPTH: usize = 1_000;
/// A depth is given up after so many boards in a row that are taken.
const DRAWS_FOR_A_BOARD: usize = 30;
/// A deep board is sought by so many short walks, of which those that lead further are kept.
const WALKS_FOR_A_BOARD: usize = 400;
const MOVES_IN_A_WALK: usize = 8;
/// The budget for each board beyond 16 cells, where a proof can take hours.
const LARGE_BOARD_NODES: u64 = 20_000_000;

/// A range of depths, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depths {
    least: usize,
    /// Absent for `20..`.
    most: Option<usize>,
}

impl Depths {
    pub fn has(&self, depth: usize) -> bool {
        depth >= self.least && self.most.is_none_or(|most| depth <= most)
    }

    /// The depths to draw from. An open range ends where the index does.
    fn listed(&self, index: &DepthIndex) -> Vec<usize> {
        (self.least..=self.most.unwrap_or(index.deepest().max(self.least))).collect()
    }

    /// The end of the range, if the plan has no board so deep.
    pub fn missed_by(&self, plan: &Plan) -> Option<usize> {
        self.most.filter(|&most| plan.samples().all(|(_, sample)| sample.depth < Some(most)))
    }
}

impl FromStr for Depths {
    type Err = String;

    fn from_str(text: &str) -> Result<Depths, String> {
        let text = values::plain(text);
        let ends = ["..=", "..", "-"].iter().find_map(|between| text.split_once(between));
        let (least, most) = ends.unwrap_or((&text, &text));
        let end = |end: &str| match end.trim() {
            "" if text.contains("..") => Ok(None),
            end => end.parse().ok().filter(|&depth| depth <= MAX_DEPTH).map(Some).ok_or(format!(
                "write the least and the greatest depth, up to {MAX_DEPTH}, as in 10..20"
            )),
        };
        match (end(least)?.unwrap_or(0), end(most)?) {
            (least, Some(most)) if most < least => {
                Err(format!("write the smaller depth first: {most}..{least}"))
            }
            (least, most) => Ok(Depths { least, most }),
        }
    }
}

impl fmt::Display for Depths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..", self.least)?;
        self.most.map_or(Ok(()), |most| most.fmt(f))
    }
}

impl Plan {
    /// Up to `count` solvable boards: some traps, and the rest spread evenly over the depths.
    pub fn of_depths(
        goals: &Goals,
        seed: u64,
        count: usize,
        depths: Depths,
        threads: usize,
    ) -> Plan {
        let rng = &mut SeededRng::new(seed);
        let indexes = goals.depth_indexes(rng, threads);
        let room = count / 4;
        let may_be_trapped = FLAWS.iter().any(|flaw| flaw.depths.clone().any(|it| depths.has(it)));
        let mut traps =
            if room > 0 && may_be_trapped { traps(&indexes, count, rng, threads) } else { vec![] };
        traps.retain(|trap| trap.sample.depth.is_some_and(|depth| depths.has(depth)));
        let mut taken = HashSet::new();
        traps.retain(|trap| taken.len() < room && taken.insert(trap.sample.puzzle.clone()));

        let mut draws = Draws { solver: Solver::new(threads), rng, taken };
        let mut samples = draws.spread(&indexes, depths.listed(&indexes[0]), count - traps.len());
        samples.sort_by_key(|sample| sample.depth);
        let of_one_depth = samples.chunk_by(|a, b| a.depth == b.depth);
        let entry = |(sample, number): (&DepthSample, usize)| {
            let name = format!("depth-{}-{number}", sample.depth.unwrap_or_default());
            PlannedCase { name, description: None, sample: sample.clone() }
        };
        let boards = CaseGroup {
            name: "boards",
            purpose: "Random boards, spread evenly over the depths.",
            entries: of_one_depth.flat_map(|samples| samples.iter().zip(1..)).map(entry).collect(),
        };
        let mut sections = vec![boards, sections::traps(traps)];
        sections.retain(|section| !section.entries.is_empty());
        Plan { main_goal: indexes[0].goal().clone(), sections }
    }
}

/// Draws boards, each once.
struct Draws<'a> {
    solver: Solver,
    rng: &'a mut SeededRng,
    taken: HashSet<Puzzle>,
}

impl Draws<'_> {
    /// Goes round the depths and the goals. A depth is dropped when it has no more boards.
    fn spread(
        &mut self,
        indexes: &[DepthIndex],
        mut depths: Vec<usize>,
        count: usize,
    ) -> Vec<DepthSample> {
        let mut samples = Vec::new();
        while samples.len() < count && !depths.is_empty() {
            for depth in evenly(&depths, count - samples.len()) {
                let in_turn = indexes.iter().cycle().skip(samples.len()).take(indexes.len());
                if let Some(sample) =
                    in_turn.into_iter().find_map(|index| self.new_board(index, depth))
                {
                    samples.push(sample);
                } else if depth > indexes[0].deepest() {
                    depths.retain(|&other| other < depth);
                    break;
                } else {
                    depths.retain(|&other| other != depth);
                }
            }
        }
        samples
    }

    fn new_board(&mut self, index: &DepthIndex, depth: usize) -> Option<DepthSample> {
        for _ in 0..DRAWS_FOR_A_BOARD {
            let sample = board_at_depth(index, depth, &self.solver, self.rng)?;
            if self.taken.insert(sample.puzzle.clone()) {
                return Some(sample);
            }
        }
        // A small layer may have one board left, which chance need not find.
        let mut layer = index.layers().get(depth)?.iter().map(|it| index.sample(it.clone(), depth));
        layer.find(|sample| self.taken.insert(sample.puzzle.clone()))
    }
}

/// Up to `count` of the depths, evenly apart and with both ends.
fn evenly(depths: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(depths.len());
    let last = depths.len() - 1;
    (0..count).rev().map(|step| depths[last - step * last / (count - 1).max(1)]).collect()
}

/// A random board of this depth. Beyond the layers, it walks away from the goal until the
/// solver proves it deep enough, and then goes back along a shortest path.
fn board_at_depth(
    index: &DepthIndex,
    depth: usize,
    solver: &Solver,
    rng: &mut SeededRng,
) -> Option<DepthSample> {
    let cells = index.goal().size().cells();
    if depth < index.layers().len() || cells <= super::MAX_INDEXED_CELLS {
        return index.within(depth, rng);
    }
    let max_nodes = if cells <= MAX_EASY_CELLS { DEFAULT_MAX_NODES } else { LARGE_BOARD_NODES };
    let (mut board, mut reached) = (index.goal().clone(), 0);
    for _ in 0..WALKS_FOR_A_BOARD {
        let further = walk(&board, MOVES_IN_A_WALK + rng.below(2), rng);
        let puzzle = index.sample(further.clone(), 0).puzzle;
        let Solution::Optimal(path) = solver.solve(&puzzle, max_nodes) else { return None };
        if let Some(excess) = path.len().checked_sub(depth) {
            let start = path[..excess].iter().try_fold(further, |at, &way| at.after(way))?;
            return Some(index.sample(start, depth));
        }
        if path.len() >= reached {
            (board, reached) = (further, path.len());
        }
    }
    None
}
