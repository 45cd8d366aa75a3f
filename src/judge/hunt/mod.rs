//! Looks for a board on which a program fails.

mod heuristic;
mod rounds;
mod shrink;
mod trial;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tile_core::answer::Asked;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, SeededRng, blank_last};

pub use self::heuristic::{Estimate, HeuristicReport};
use self::rounds::{every_board, layer, lists_all};
use self::shrink::shrink;
use self::trial::{Failure, Trials};
use crate::judge::{Builds, Listener, Options, SolvedSuite};
use crate::lab::generate::Goals;
use crate::lab::suite::{Case, Settings};
use crate::record::Outcome;

/// With no more solvable boards than this, rounds would soon repeat, so all are tried instead.
const FEW_BOARDS: usize = 2_000;
/// Each goal's index takes memory, so further goals wait for their share of the budget.
const GOALS_AT_ONCE: usize = 4;

pub struct Hunt {
    /// At least one, with the main one first and those of one size together.
    pub goals: Vec<Goals>,
    pub settings: Arc<Settings>,
    pub seed: u64,
    /// For finding and shrinking. A late failure gets up to a quarter more.
    pub budget: Option<Duration>,
    /// Whether to try every board. It needs a size whose boards can all be listed.
    pub all: bool,
}

/// What a hunt found.
pub struct HuntResult {
    pub runs: usize,
    /// The goals that the hunt came to.
    pub goals: Vec<Board>,
    /// The program passed every board of up to this depth, for every goal.
    pub all_to_depth: Option<usize>,
    /// The boards that failed after others in one process, and passed in a new one.
    pub depend_on_earlier: Vec<Puzzle>,
    pub counterexample: Option<Counterexample>,
    /// Whether the program passed every board that there is for the goals.
    pub is_proof: bool,
    /// Present where a heuristic was tested.
    pub heuristic: Option<HeuristicReport>,
}

impl HuntResult {
    /// Two neighbouring boards whose estimates are too far apart.
    pub fn inconsistent_pair(&self) -> Option<&[Estimate; 2]> {
        self.heuristic.as_ref()?.inconsistent.as_ref()
    }

    pub fn outcome(&self, hunt: &Hunt) -> Outcome {
        if self.counterexample.is_some() || self.inconsistent_pair().is_some() {
            Outcome::Failed
        } else if self.runs == 0 || hunt.all && !self.is_proof {
            Outcome::Undecided
        } else {
            Outcome::AllAccepted
        }
    }
}

pub struct Counterexample {
    pub failure: Failure,
    /// The depth of the first failure, before shrinking.
    pub first_depth: Option<usize>,
    /// Whether the program passed every shallower board for the same goal.
    pub is_shallowest: bool,
}

/// The depths of the boards that tell whether a program needs adapting, and which candidate is best.
const SMALL_SUITE_DEPTHS: [usize; 5] = [2, 5, 8, 11, 14];

impl Hunt {
    /// A few boards for the main goal, with the hunt's settings.
    pub fn small_suite(&self, options: Options) -> SolvedSuite {
        let rng = &mut SeededRng::new(self.seed);
        let index = self.goals[0].main_index(rng);
        let samples = SMALL_SUITE_DEPTHS.into_iter().filter_map(|depth| index.exactly(depth, rng));
        let case = |(number, sample): (usize, DepthSample)| {
            Case::new(number.to_string(), sample.puzzle, self.settings.clone())
        };
        SolvedSuite::prove(samples.enumerate().map(case).collect(), options, &|_| ())
            .expect("no case states an optimum")
    }

    /// A suite of one solved board, which says how the program is built.
    pub fn bare_suite(&self, options: Options) -> SolvedSuite {
        let goal = blank_last(self.goals[0].size());
        let puzzle = Puzzle::new(goal.clone(), goal).expect("a board has its own size");
        let case = Case::new("solved", puzzle, self.settings.clone());
        SolvedSuite::prove(vec![case], options, &|_| ()).expect("the case states no optimum")
    }

    /// `solved_suite` is the [bare one](Hunt::bare_suite), and its program is built.
    pub fn run(
        &self,
        solved_suite: &SolvedSuite,
        builds: &Builds<'_>,
        listener: Listener<'_>,
    ) -> HuntResult {
        let (threads, rng) = (solved_suite.options.jobs, &mut SeededRng::new(self.seed));
        let mut trials = Trials::new(solved_suite, builds, self.settings.clone(), listener);
        let of_one_size = self.goals.chunk_by(|one, next| one.size() == next.size());
        let groups = Vec::from_iter(of_one_size.flat_map(|goals| goals.chunks(GOALS_AT_ONCE)));
        let (mut goals, mut counterexample, mut end) = (Vec::new(), None, None);
        let (mut whole_layers, mut proven_groups) = (Vec::new(), 0);
        for (done, group) in groups.iter().enumerate() {
            if counterexample.is_some() || end.is_some_and(|end| Instant::now() >= end) {
                whole_layers.push(0);
                break;
            }
            let indexes =
                Vec::from_iter(group.iter().flat_map(|goals| goals.depth_indexes(rng, threads)));
            let now = Instant::now();
            end = end.or(self.budget.map(|budget| now + budget));
            let groups_left = (groups.len() - done) as u32;
            trials.deadline = end.map(|end| now + end.saturating_duration_since(now) / groups_left);
            counterexample = self.first_failure(&indexes, &mut trials, rng).and_then(|failure| {
                let goal = failure.solved_case.case.puzzle.goal();
                let index = indexes.iter().find(|index| index.goal() == goal)?;
                trials.deadline = end;
                Some(self.shrink(failure, index, &mut trials, rng))
            });
            goals.extend(indexes.iter().map(|index| index.goal().clone()));
            whole_layers.extend(indexes.iter().map(|index| passed_layers(index, &trials)));
            proven_groups += usize::from(self.has_passed_all(&indexes, &trials));
        }
        HuntResult {
            runs: trials.runs,
            goals,
            all_to_depth: whole_layers.into_iter().min().and_then(|layers| layers.checked_sub(1)),
            counterexample,
            is_proof: proven_groups == groups.len(),
            heuristic: self.tests_heuristic().then(|| heuristic::report(&trials)),
            depend_on_earlier: trials.depend_on_earlier,
        }
    }

    fn tests_heuristic(&self) -> bool {
        self.settings.answer == Asked::Heuristic
    }

    fn first_failure(
        &self,
        depth_indexes: &[DepthIndex],
        trials: &mut Trials,
        rng: &mut SeededRng,
    ) -> Option<Failure> {
        let solvable: usize = depth_indexes.iter().flat_map(DepthIndex::layers).map(Vec::len).sum();
        let tries_all = lists_all(depth_indexes) && (self.all || solvable <= FEW_BOARDS);
        if self.tests_heuristic() {
            heuristic::first_failure(depth_indexes, tries_all, trials, rng)
        } else if tries_all {
            trials.announce(2 * solvable);
            trials.first_failure(every_board(depth_indexes))
        } else {
            rounds::first_failure(depth_indexes, trials, rng)
        }
    }

    /// A heuristic is not asked about unsolvable boards.
    fn has_passed_all(&self, depth_indexes: &[DepthIndex], trials: &Trials) -> bool {
        let is_asked = |sample: &DepthSample| sample.depth.is_some() || !self.tests_heuristic();
        let mut asked = every_board(depth_indexes).take_while(is_asked);
        lists_all(depth_indexes) && asked.all(|sample| trials.passed.contains(&sample.puzzle))
    }

    fn shrink(
        &self,
        mut failure: Failure,
        depth_index: &DepthIndex,
        trials: &mut Trials,
        rng: &mut SeededRng,
    ) -> Counterexample {
        let first_depth = failure.solved_case.optimum.moves();
        if !failure.result.verdict.is_undecided() {
            let grace = self.budget.map(|budget| Instant::now() + budget / 4);
            trials.deadline = trials.deadline.max(grace);
            failure = shrink(failure, depth_index, trials, rng);
        }
        let depth = failure.solved_case.optimum.moves();
        let is_shallowest = depth.is_some_and(|depth| passed_layers(depth_index, trials) >= depth);
        Counterexample { failure, first_depth, is_shallowest }
    }
}

/// At how many depths, from the goal outwards, the program has passed every board.
fn passed_layers(depth_index: &DepthIndex, trials: &Trials) -> usize {
    let has_passed = |sample: DepthSample| trials.passed.contains(&sample.puzzle);
    let depths = 0..depth_index.layers().len();
    depths.take_while(|&depth| layer(depth_index, depth).all(has_passed)).count()
}
