//! Adds the boards on which a program fails if it ignores a rule of the lab, and finds costs.

use std::collections::HashSet;

use tile_core::answer::{Asked, MoveCost};
use tile_core::parallel::{self, cores};
use tile_core::puzzle::Puzzle;
use tile_core::sampling::{DepthIndex, DepthSample, IGNORED_COSTS, SeededRng};
use tile_core::solver::Solver;
use tile_core::verdict::Optimum;

use super::groups::{CaseGroup, DRAWS_FOR_A_BOARD, PlannedCase};
use super::plan::{Depths, Goals, Plan};
use crate::lab::suite::{QUICK_PROOF_NODES, Settings};

const MAX_COST_TRAPS: usize = 20;
/// On few boards is the cheapest path longer than the shortest.
const DRAWS_FOR_A_COST_TRAP: usize = 100;

impl Plan {
    /// This plan, cut to `count` cases, with boards that test the rules of `settings`.
    pub fn with_rules(
        mut self,
        goals: &Goals,
        seed: u64,
        count: usize,
        depths: Option<Depths>,
        settings: &Settings,
    ) -> Plan {
        let (max_depth, has_costs) = (settings.rules.max_depth, settings.rules.has_costs());
        if max_depth.is_none() && !has_costs && settings.answer != Asked::Solvable {
            return self;
        }
        // The plan's own seed would draw the plan's own boards again.
        let rng = &mut SeededRng::new(!seed);
        let index = &goals.main_index(rng);
        let (mut cases, mut taken) = (Vec::new(), HashSet::new());
        let mut add = |kind: &str, most, draws: &mut dyn Iterator<Item = DepthSample>| {
            let new = draws.filter(|sample| taken.insert(sample.puzzle.clone())).take(most);
            let case = |(sample, number)| PlannedCase::new(format!("{kind}-{number}"), sample);
            cases.extend(new.zip(1..).map(case));
        };
        let is_wanted = |depth: &usize| depths.is_none_or(|depths| depths.has(*depth));
        for (kind, beyond) in [("beyond-the-limit", 1), ("at-the-limit", 0)] {
            let depth = max_depth.map(|depth| depth.saturating_add(beyond)).filter(is_wanted);
            let depth = depth.filter(|&depth| depth <= index.deepest());
            add(kind, 1, &mut depth.and_then(|depth| index.exactly(depth, rng)).into_iter());
        }
        let pool = Vec::from_iter((1..=index.deepest()).filter(is_wanted));
        if has_costs {
            let wanted = count.div_ceil(3).min(MAX_COST_TRAPS);
            let (first, last) = (*IGNORED_COSTS.depths.start(), *IGNORED_COSTS.depths.end());
            let mut likely = Vec::from_iter((first..=last).filter(|depth| pool.contains(depth)));
            likely.extend(pool.first().filter(|_| likely.is_empty()));
            let draws = draws(index, &likely, wanted * DRAWS_FOR_A_COST_TRAP, rng);
            let is_trap = |it: &DepthSample| cheapest(&it.puzzle).path().map(<[_]>::len) > it.depth;
            add("detour", wanted, &mut draws.filter(is_trap));
        }
        let unsolvable = match settings.answer {
            Asked::Solvable => count / 2,
            _ => usize::from(depths.is_none() && settings.search.is_none()),
        };
        let solvable = draws(index, &pool, unsolvable * DRAWS_FOR_A_BOARD, rng);
        add("unsolvable", unsolvable, &mut solvable.map(|it| index.unsolvable(it.puzzle.start())));

        cases.truncate(count);
        self.retain(|case| !taken.contains(&case.sample.puzzle));
        self.thin_out(count - cases.len());
        let purpose = "Boards on which a program fails if it ignores a rule of the lab.";
        self.groups.push(CaseGroup { name: "rules", purpose, cases });
        if has_costs {
            self.find_costs();
            self.retain(|case| case.optimal.is_some() || case.sample.depth.is_none());
        }
        self
    }

    /// Makes each case state the cost of its cheapest path, or nothing if that is not soon proven.
    pub fn find_costs(&mut self) {
        for group in &mut self.groups {
            let costs = parallel::map(cores(), &group.cases, |it| cheapest_cost(&it.sample.puzzle));
            group.cases.iter_mut().zip(costs).for_each(|(case, cost)| case.optimal = cost);
        }
    }

    fn retain(&mut self, is_kept: impl Fn(&PlannedCase) -> bool) {
        self.groups.iter_mut().for_each(|group| group.cases.retain(&is_kept));
    }
}

/// Up to `count` random boards of these depths.
fn draws(
    index: &DepthIndex,
    depths: &[usize],
    count: usize,
    rng: &mut SeededRng,
) -> impl Iterator<Item = DepthSample> {
    (0..count).filter_map(move |_| index.exactly(*rng.pick(depths)?, rng))
}

pub fn cheapest_cost(puzzle: &Puzzle) -> Option<usize> {
    cheapest(puzzle).path().map(|path| MoveCost::Tile.of(puzzle.start(), path))
}

fn cheapest(puzzle: &Puzzle) -> Optimum {
    Optimum::of(Solver::new(1).cheapest(puzzle, QUICK_PROOF_NODES), None)
}
