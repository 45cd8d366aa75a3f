//! Chooses the boards of a suite: a mix of all kinds, boards of chosen depths, or boards on which a
//! search stays small. The same seed gives the same boards on every machine.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use tile_core::answer::Asked;
use tile_core::parallel::{self, cores};
use tile_core::puzzle::{Board, Puzzle, Size};
use tile_core::sampling::{self, DepthIndex, DepthSample, FLAWS, MAX_INDEXED_CELLS, SeededRng};
use tile_core::search::{SearchCheck, SearchRules};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};
use tile_core::verdict::Optimum;
use tile_runner::digest;

use super::groups::{self, CaseGroup, PlannedCase, basic_groups, random_samples};
use super::traps::traps_until;
use crate::lab::suite::{MAX_EASY_CELLS, values};

/// More traps would only catch the same faults again.
const MAX_TRAPS: usize = 60;
const SECRET_NAME_DIGITS: usize = 12;
const MAX_DEPTH: usize = 1_000;
/// A depth is given up after so many boards in a row that the plan has already.
const DRAWS_FOR_A_DEPTH: usize = 30;
/// The same for a suite about a search, where a board may also be too hard.
const DRAWS_FOR_A_SEARCH: usize = 12;
/// A deep board is sought by so many short walks, of which those that lead further are kept.
const WALKS_FOR_A_BOARD: usize = 400;
const MOVES_IN_A_WALK: usize = 8;
/// The budget for each board beyond 16 cells, where a proof can take hours.
const LARGE_BOARD_NODES: u64 = 20_000_000;

/// The goals that boards are made for.
#[derive(Clone, Debug)]
pub enum Goals {
    One(Board),
    /// The three usual goals and a shuffled one, which between them have both parities.
    Several(Size),
}

impl Goals {
    pub fn size(&self) -> Size {
        match self {
            Goals::One(goal) => goal.size(),
            Goals::Several(size) => *size,
        }
    }

    /// An index for each goal, the main one first.
    pub fn depth_indexes(&self, rng: &mut SeededRng, threads: usize) -> Vec<DepthIndex> {
        parallel::map(threads, &self.named(rng), |(name, goal)| DepthIndex::new(name, goal))
    }

    pub fn main_index(&self, rng: &mut SeededRng) -> DepthIndex {
        let (name, goal) = &self.named(rng)[0];
        DepthIndex::new(name, goal)
    }

    /// Each goal with its name. The first is the main one.
    fn named(&self, rng: &mut SeededRng) -> Vec<(&'static str, Board)> {
        let size = match self {
            Goals::One(goal) => return vec![("goal", goal.clone())],
            Goals::Several(size) => *size,
        };
        let blank_last = sampling::blank_last(size);
        let mut goals = vec![
            ("blank-last", blank_last.clone()),
            ("spiral", sampling::spiral(size)),
            ("blank-first", sampling::blank_first(size)),
            ("shuffled", shuffled(&blank_last, rng)),
        ];
        // Labs on the 8-puzzle usually have the spiral.
        if (size.rows(), size.columns()) == (3, 3) {
            goals.swap(0, 1);
        }
        goals
    }
}

/// A goal that `other` cannot reach, with the blank on the top edge, where no usual goal has it.
fn shuffled(other: &Board, rng: &mut SeededRng) -> Board {
    let mut cells: Vec<usize> = (0..other.size().cells()).filter(|&cell| cell != 1).collect();
    rng.shuffle(&mut cells);
    let goal = sampling::numbered(other.size(), cells.into_iter().chain([1]));
    let is_reached = Puzzle::new(other.clone(), goal.clone()).is_ok_and(|it| it.is_solvable());
    if is_reached { sampling::unsolvable_twin(&goal) } else { goal }
}

/// A range of depths, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depths {
    least: usize,
    /// Absent for `20..`.
    most: Option<usize>,
}

impl Depths {
    pub const ALL: Depths = Depths { least: 0, most: None };

    /// The depths within a search's limit, and a few beyond.
    pub fn around(max_depth: usize) -> Depths {
        Depths { least: 0, most: Some(max_depth.saturating_add(3).min(MAX_DEPTH)) }
    }

    pub fn has(&self, depth: usize) -> bool {
        depth >= self.least && self.most.is_none_or(|most| depth <= most)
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

/// The boards of a suite, each puzzle once.
pub struct Plan {
    pub(super) main_goal: Board,
    pub(super) groups: Vec<CaseGroup>,
}

impl Plan {
    /// `count` cases of all kinds, or fewer if the puzzle is too small. None is an `avoided` puzzle.
    pub fn mixed(goals: &Goals, seed: u64, count: usize, avoided: &HashSet<Puzzle>) -> Plan {
        let rng = &mut SeededRng::new(seed);
        let indexes = goals.depth_indexes(rng, cores());
        let mut plan = Plan { main_goal: indexes[0].goal().clone(), groups: Vec::new() };
        for group in basic_groups(&indexes, rng) {
            plan.add(group, avoided);
        }

        let room = count.saturating_sub(plan.cases()).max(count / 4).min(MAX_TRAPS);
        let traps = traps_until(&indexes, room, rng, cores(), &|| false);
        plan.thin_out(count - traps.len());
        plan.add(groups::traps(traps), avoided);

        let (room, mut taken) = (count - plan.cases(), plan.taken(avoided));
        let draws = random_samples(&indexes, rng).take(room * groups::DRAWS_FOR_A_BOARD);
        let new = draws.filter(|sample| taken.insert(sample.puzzle.clone()));
        plan.add(groups::random(new.take(room).collect()), avoided);
        plan
    }

    /// Up to `count` solvable boards: up to `room` traps, and the rest spread evenly over the depths.
    pub fn of_depths(goals: &Goals, seed: u64, count: usize, room: usize, depths: Depths) -> Plan {
        let rng = &mut SeededRng::new(seed);
        let indexes = goals.depth_indexes(rng, cores());
        let (mut traps, mut taken) = (Vec::new(), HashSet::new());
        if room > 0 && FLAWS.iter().any(|flaw| flaw.depths.clone().any(|it| depths.has(it))) {
            traps = traps_until(&indexes, count, rng, cores(), &|| false);
        }
        traps.retain(|trap| trap.sample.depth.is_some_and(|depth| depths.has(depth)));
        traps.retain(|trap| taken.len() < room && taken.insert(trap.sample.puzzle.clone()));

        let mut samples = spread(&indexes, depths, count - traps.len(), taken, rng);
        samples.sort_by_key(|sample| sample.depth);
        let of_one_depth = samples.chunk_by(|a, b| a.depth == b.depth);
        let case = |(sample, number): (&DepthSample, usize)| {
            let name = format!("depth-{}-{number}", sample.depth.unwrap_or_default());
            PlannedCase::new(name, sample.clone())
        };
        let cases = of_one_depth.flat_map(|samples| samples.iter().zip(1..)).map(case).collect();
        let purpose = "Random boards, spread evenly over the depths.";
        let mut plan = Plan::of_boards(indexes[0].goal(), purpose, cases);
        plan.groups.push(groups::traps(traps));
        plan
    }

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
        let (indexes, solver) = (goals.depth_indexes(rng, 1), Solver::default());
        // A tree is typed by hand, a trace must fit the output limit, and a count must be reached
        // in Python within the time limit. A search that deepens visits each board many times.
        let max_nodes = match asked {
            Asked::Tree => 25,
            Asked::Trace => 3_000,
            _ if rules.algorithm.deepens() => 1_500,
            _ => 40_000,
        };
        let is_small = |DepthSample { puzzle, .. }: &DepthSample| {
            let optimum = &Optimum::of(solver.solve(puzzle, DEFAULT_MAX_NODES), None);
            SearchCheck { puzzle, optimum, rules, max_nodes }.range().is_some()
        };
        let mut depths = Vec::from_iter(2..=indexes[0].deepest());
        depths.retain(|&depth| wanted.is_none_or(|wanted| wanted.has(depth)));
        let (mut samples, mut taken) = (Vec::new(), HashSet::new());
        for index in indexes.iter().cycle() {
            if depths.is_empty() || samples.len() >= count {
                break;
            }
            depths.retain(|&depth| {
                let mut draws = (0..DRAWS_FOR_A_SEARCH).filter_map(|_| index.exactly(depth, rng));
                let new = draws.find(|it| taken.insert(it.puzzle.clone()) && is_small(it));
                new.map(|sample| samples.push(sample)).is_some()
            });
        }
        samples.sort_by_key(|sample| sample.depth);
        let kept = count.min(samples.len());
        let case = |number: usize| {
            let sample = samples[number * samples.len() / kept].clone();
            let name = format!("{}-depth-{}", number + 1, sample.depth.unwrap_or_default());
            PlannedCase::new(name, sample)
        };
        let purpose = "Ever deeper boards, on each of which every right search stays small.";
        Plan::of_boards(indexes[0].goal(), purpose, (0..kept).map(case).collect())
    }

    /// A plan whose cases are all in one file.
    pub(super) fn of_boards(goal: &Board, purpose: &'static str, cases: Vec<PlannedCase>) -> Plan {
        Plan { main_goal: goal.clone(), groups: vec![CaseGroup { name: "boards", purpose, cases }] }
    }

    pub fn cases(&self) -> usize {
        self.groups.iter().map(|group| group.cases.len()).sum()
    }

    /// Each case's id and board.
    pub fn samples(&self) -> impl Iterator<Item = (String, &DepthSample)> {
        self.groups.iter().flat_map(|group| {
            let cases = group.cases.iter();
            cases.map(|case| (format!("{}/{}", group.name, case.name), &case.sample))
        })
    }

    /// The same boards in one list, with names that only the `seed` gives and in the order of those
    /// names. Each board's former id, which tells its kind, goes into its description.
    pub fn with_secret_names(self, seed: u64) -> Plan {
        let mut cases = Vec::new();
        for group in self.groups {
            for mut case in group.cases {
                let kind = format!("{}/{}", group.name, case.name);
                case.name = format!("h{}", &digest::of((seed, &kind))[..SECRET_NAME_DIGITS]);
                case.description = Some(kind);
                cases.push(case);
            }
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        let purpose = "The names are random, so that a typed answer cannot guess one.";
        Plan::of_boards(&self.main_goal, purpose, cases)
    }

    /// The puzzles that are in the plan already, or are to be avoided.
    fn taken(&self, avoided: &HashSet<Puzzle>) -> HashSet<Puzzle> {
        self.samples().map(|(_, sample)| &sample.puzzle).chain(avoided).cloned().collect()
    }

    fn add(&mut self, mut group: CaseGroup, avoided: &HashSet<Puzzle>) {
        let mut taken = self.taken(avoided);
        group.cases.retain(|case| taken.insert(case.sample.puzzle.clone()));
        self.groups.push(group);
    }

    /// Leaves `count` cases at most. The largest groups shrink first, and each keeps an even
    /// spread that ends with its last case.
    pub(super) fn thin_out(&mut self, count: usize) {
        let mut shares = Vec::from_iter(self.groups.iter().map(|group| group.cases.len()));
        for _ in count..self.cases() {
            if let Some(largest) = shares.iter_mut().max() {
                *largest -= 1;
            }
        }
        for (group, share) in self.groups.iter_mut().zip(shares) {
            let (all, mut seen) = (group.cases.len(), 0);
            group.cases.retain(|_| {
                seen += 1;
                seen * share / all > (seen - 1) * share / all
            });
        }
    }
}

/// Up to `count` boards that are not `taken`. It goes round the depths and the goals, and drops a
/// depth that has no more boards. An open range of depths ends where the main goal's index does.
fn spread(
    indexes: &[DepthIndex],
    wanted: Depths,
    count: usize,
    mut taken: HashSet<Puzzle>,
    rng: &mut SeededRng,
) -> Vec<DepthSample> {
    let (solver, deepest) = (Solver::new(cores()), indexes[0].deepest());
    let mut new_board = |index: &DepthIndex, depth: usize| {
        for _ in 0..DRAWS_FOR_A_DEPTH {
            let sample = board_at_depth(index, depth, &solver, rng)?;
            if taken.insert(sample.puzzle.clone()) {
                return Some(sample);
            }
        }
        // A small layer may have one board left, which chance need not find.
        let mut layer = index.layers().get(depth)?.iter().map(|it| index.sample(it.clone(), depth));
        layer.find(|sample| taken.insert(sample.puzzle.clone()))
    };
    let mut depths =
        Vec::from_iter(wanted.least..=wanted.most.unwrap_or(deepest.max(wanted.least)));
    let mut samples = Vec::new();
    while samples.len() < count && !depths.is_empty() {
        for depth in evenly(&depths, count - samples.len()) {
            let mut in_turn = indexes.iter().cycle().skip(samples.len()).take(indexes.len());
            if let Some(sample) = in_turn.find_map(|index| new_board(index, depth)) {
                samples.push(sample);
            } else if depth > deepest {
                depths.retain(|&other| other < depth);
                break;
            } else {
                depths.retain(|&other| other != depth);
            }
        }
    }
    samples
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
    if depth < index.layers().len() || cells <= MAX_INDEXED_CELLS {
        return index.within(depth, rng);
    }
    let max_nodes = if cells <= MAX_EASY_CELLS { DEFAULT_MAX_NODES } else { LARGE_BOARD_NODES };
    let (mut board, mut reached) = (index.goal().clone(), 0);
    for _ in 0..WALKS_FOR_A_BOARD {
        let further = sampling::walk(&board, MOVES_IN_A_WALK + rng.below(2), rng);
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
