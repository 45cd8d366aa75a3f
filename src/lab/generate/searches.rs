//! Boards for a suite that checks the search, and so must keep every right search small.

use std::collections::HashSet;

use tile_core::answer::Asked;
use tile_core::sampling::{DepthSample, SeededRng};
use tile_core::search::{SearchCheck, SearchRules};
use tile_core::solver::{DEFAULT_MAX_NODES, Solver};
use tile_core::verdict::Optimum;

use super::sections::{CaseGroup, PlannedCase};
use super::{Depths, Goals, Plan};

/// A depth is given up after so many boards in a row that are taken or too hard.
const DRAWS_FOR_A_BOARD: usize = 12;

/// The most boards that a right search may expand: a tree is typed by hand, a trace must fit the
/// output limit, and a count must be reached in Python within the time limit.
fn most_expanded(asked: Asked) -> u64 {
    match asked {
        Asked::Tree => 25,
        Asked::Trace => 3_000,
        _ => 40_000,
    }
}

impl Plan {
    /// Up to `count` solvable boards, spread evenly over the depths from 2 that keep a search small.
    pub fn for_search(
        goals: &Goals,
        seed: u64,
        count: usize,
        wanted: Option<Depths>,
        asked: Asked,
        rules: SearchRules,
    ) -> Plan {
        let rng = &mut SeededRng::new(seed);
        let (depth_indexes, solver) = (goals.depth_indexes(rng, 1), Solver::default());
        let is_small = |DepthSample { puzzle, .. }: &DepthSample| {
            let optimum = &Optimum::of(solver.solve(puzzle, DEFAULT_MAX_NODES), None);
            SearchCheck { puzzle, optimum, rules, max_nodes: most_expanded(asked) }
                .range()
                .is_some()
        };
        let mut depths = Vec::from_iter(2..=depth_indexes[0].deepest());
        depths.retain(|&depth| wanted.is_none_or(|wanted| wanted.has(depth)));
        let (mut samples, mut taken) = (Vec::new(), HashSet::new());
        for depth_index in depth_indexes.iter().cycle() {
            if depths.is_empty() || samples.len() >= count {
                break;
            }
            depths.retain(|&depth| {
                let mut draws =
                    (0..DRAWS_FOR_A_BOARD).filter_map(|_| depth_index.exactly(depth, rng));
                let new =
                    draws.find(|sample| taken.insert(sample.puzzle.clone()) && is_small(sample));
                new.map(|sample| samples.push(sample)).is_some()
            });
        }
        samples.sort_by_key(|sample| sample.depth);
        let kept = count.min(samples.len());
        let entry = |number: usize| {
            let sample = samples[number * samples.len() / kept].clone();
            let name = format!("{}-depth-{}", number + 1, sample.depth.unwrap_or_default());
            PlannedCase { name, description: None, sample }
        };
        let section = CaseGroup {
            name: "boards",
            purpose: "Ever deeper boards, on each of which every right search stays small.",
            entries: (0..kept).map(entry).collect(),
        };
        Plan { main_goal: depth_indexes[0].goal().clone(), sections: vec![section] }
    }
}
