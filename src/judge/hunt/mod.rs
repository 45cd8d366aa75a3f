//! [`Hunt`] looks for a board on which a program fails, and shrinks it to the simplest such board.

mod trials;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tile_core::answer::Asked;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, SeededRng, blank_last};
use tile_runner::language::NotBuilt;
pub use trials::{Estimate, Failure, HeuristicReport};
use trials::{Tally, Trials};

use super::event::Event;
use super::job::ProgramJob;
use super::solved::{Options, Proofs, SolvedSuite};
use crate::lab::generate::{Goals, basic_groups, random_samples, traps_until};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Case, Settings};
use crate::record::Outcome;
use crate::texts::InWords;

/// With no more solvable boards than this, rounds would soon repeat, so all are tried instead.
const FEW_BOARDS: usize = 2_000;
/// Each goal's index takes memory, so further goals wait for their share of the budget.
const GOALS_AT_ONCE: usize = 4;
/// The depths of the boards that tell whether a program needs adapting, and which candidate is best.
const SMALL_SUITE_DEPTHS: [usize; 5] = [2, 5, 8, 11, 14];

/// The boards nearest the goals that come before any trap.
const FIRST_NEAREST_BOARDS: usize = 40;
const TRAPS_PER_ROUND: usize = 100;
/// The first round has this many of the nearest boards, and as many random ones.
const BOARDS_PER_ROUND: usize = 400;
/// Making traps takes seconds, so rounds grow until a fast program spends most of its time running.
const GROWTH: usize = 4;
const MAX_GROWTHS: u32 = 4;

/// A heuristic gets every board up to the first depth that has more than this many for one goal.
const WIDEST_LAYER: usize = 150;
const PAIRS_PER_ROUND: usize = 50;

/// The boards to try at each smaller depth, pass by pass of shrinking. The first passes come down
/// quickly where most boards fail, and the last takes in every 3x3 board of up to 8 moves.
const BOARDS_PER_DEPTH: [usize; 3] = [2, 16, 150];

pub struct Hunt {
    /// At least one, with the main one first and those of one size together.
    pub goals: Vec<Goals>,
    pub settings: Arc<Settings>,
    pub seed: u64,
    /// The time for finding and shrinking. A late failure gets up to a quarter more.
    pub budget: Option<Duration>,
    /// Whether to try every board. That needs a size whose boards can all be listed.
    pub all: bool,
}

/// What a hunt found.
pub struct HuntResult {
    pub outcome: Outcome,
    pub tally: Tally,
    /// The goals that were tried before the hunt ended.
    pub goals: Vec<Board>,
    /// The program passed every board of up to this depth, for every goal.
    pub all_to_depth: Option<usize>,
    pub counterexample: Option<Counterexample>,
    /// Whether the program passed every board that there is for the goals.
    pub is_proof: bool,
    /// Present where a heuristic was tested.
    pub heuristic: Option<HeuristicReport>,
}

pub struct Counterexample {
    pub failure: Failure,
    /// The depth of the first failure, before shrinking.
    pub first_depth: Option<usize>,
    /// Whether the program passed every shallower board for the same goal.
    pub is_shallowest: bool,
}

impl Hunt {
    /// Returns a few boards for the main goal, on which to adapt to the program.
    pub fn small_suite(&self, options: Options) -> SolvedSuite {
        let rng = &mut SeededRng::new(self.seed);
        let index = self.goals[0].main_index(rng);
        let samples = SMALL_SUITE_DEPTHS.into_iter().filter_map(|depth| index.exactly(depth, rng));
        self.suite_of(samples.map(|sample| sample.puzzle).collect(), options)
    }

    /// Returns a suite of one solved board. A job needs it only for the settings that build the program.
    pub fn bare_suite(&self, options: Options) -> SolvedSuite {
        let goal = blank_last(self.goals[0].size());
        let puzzle = Puzzle::new(goal.clone(), goal).expect("a board has its own size");
        self.suite_of(vec![puzzle], options)
    }

    fn suite_of(&self, puzzles: Vec<Puzzle>, options: Options) -> SolvedSuite {
        let case =
            |(puzzle, id): (_, usize)| Case::new(id.to_string(), puzzle, self.settings.clone());
        let cases = puzzles.into_iter().zip(0..).map(case).collect();
        SolvedSuite::prove(cases, Proofs::All, options, &|_| ()).expect("no case states an optimum")
    }

    /// The job's suite is the [bare one](Hunt::bare_suite). Fails if the program cannot be built.
    pub fn run(&self, job: &ProgramJob<'_>, keys: &RunKeys) -> Result<HuntResult> {
        let program = &job.prepare(keys, "");
        (job.listener)(Event::Building);
        program.builds.build_all();
        if let Some(failure) = program.builds.failures().next() {
            let why = failure.in_words(self.settings.locale);
            match failure {
                NotBuilt::Failed { errors, .. } => bail!("{why}\n{errors}"),
                _ if program.builds.needs_main() => bail!("{why}; choose one with --main"),
                _ => bail!(why),
            }
        }
        let trials =
            Trials { program, settings: &self.settings, deadline: None, tally: Tally::default() };
        Ok(Search { hunt: self, trials, rng: SeededRng::new(self.seed) }.run())
    }
}

/// A hunt under way. The order of the boards depends on the seed alone, never on the clock.
struct Search<'a> {
    hunt: &'a Hunt,
    trials: Trials<'a>,
    rng: SeededRng,
}

impl Search<'_> {
    fn run(mut self) -> HuntResult {
        let (hunt, threads) = (self.hunt, self.trials.program.job.suite.options.jobs);
        let of_one_size = hunt.goals.chunk_by(|one, next| one.size() == next.size());
        let groups = Vec::from_iter(of_one_size.flat_map(|goals| goals.chunks(GOALS_AT_ONCE)));
        let (mut goals, mut counterexample, mut end) = (Vec::new(), None, None);
        let (mut whole_layers, mut proven_groups) = (Vec::new(), 0);
        for (done, group) in groups.iter().enumerate() {
            if counterexample.is_some() || end.is_some_and(|end| Instant::now() >= end) {
                whole_layers.push(0);
                break;
            }
            let indexes =
                group.iter().flat_map(|goals| goals.depth_indexes(&mut self.rng, threads));
            let indexes = Vec::from_iter(indexes);
            let (now, left) = (Instant::now(), (groups.len() - done) as u32);
            end = end.or(hunt.budget.map(|budget| now + budget));
            self.trials.deadline = end.map(|end| now + end.saturating_duration_since(now) / left);
            counterexample = self.first_failure(&indexes).and_then(|failure| {
                let goal = failure.solved_case.case.puzzle.goal();
                let index = indexes.iter().find(|index| index.goal() == goal)?;
                self.trials.deadline =
                    end.max(hunt.budget.map(|budget| Instant::now() + budget / 4));
                Some(self.counterexample(failure, index))
            });
            goals.extend(indexes.iter().map(|index| index.goal().clone()));
            whole_layers.extend(indexes.iter().map(|index| self.passed_layers(index)));
            proven_groups += usize::from(self.has_passed_all(&indexes));
        }

        let heuristic = self.tests_heuristic().then(|| self.trials.tally.heuristic_report());
        let is_inconsistent =
            heuristic.as_ref().is_some_and(|report| report.inconsistent.is_some());
        let (tally, is_proof) = (self.trials.tally, proven_groups == groups.len());
        let outcome = if counterexample.is_some() || is_inconsistent {
            Outcome::Failed
        } else if tally.runs == 0 || hunt.all && !is_proof {
            Outcome::Undecided
        } else {
            Outcome::AllAccepted
        };
        let all_to_depth = whole_layers.into_iter().min().and_then(|layers| layers.checked_sub(1));
        HuntResult { outcome, tally, goals, all_to_depth, counterexample, is_proof, heuristic }
    }

    fn tests_heuristic(&self) -> bool {
        self.hunt.settings.answer == Asked::Heuristic
    }

    fn first_failure(&mut self, indexes: &[DepthIndex]) -> Option<Failure> {
        let solvable: usize = indexes.iter().flat_map(DepthIndex::layers).map(Vec::len).sum();
        let tries_all = lists_all(indexes) && (self.hunt.all || solvable <= FEW_BOARDS);
        if self.tests_heuristic() {
            self.try_heuristic(indexes, tries_all)
        } else if tries_all {
            self.trials.announce(2 * solvable);
            self.trials.first_failure(every_board(indexes))
        } else {
            self.try_in_rounds(indexes)
        }
    }

    /// Tries a generated suite's boards. Then, until time is up or no board is left, each round
    /// tries new traps, random boards, and the nearest boards that are left.
    fn try_in_rounds(&mut self, indexes: &[DepthIndex]) -> Option<Failure> {
        let Search { trials, rng, .. } = self;
        let mut nearest = every_board(indexes).peekable();
        let entries = basic_groups(indexes, rng).into_iter().flat_map(|group| group.cases);
        let first =
            entries.map(|entry| entry.sample).chain(nearest.by_ref().take(FIRST_NEAREST_BOARDS));
        let mut failure = trials.first_failure(simplest_first(first));
        for round in 0.. {
            let has_tried_all = lists_all(indexes) && nearest.peek().is_none();
            if failure.is_some() || trials.is_out_of_time() || has_tried_all {
                break;
            }
            let (growth, jobs) =
                (GROWTH.pow(MAX_GROWTHS.min(round)), trials.program.job.suite.options.jobs);
            let traps =
                traps_until(indexes, TRAPS_PER_ROUND, rng, jobs, &|| trials.is_out_of_time());
            failure = trials.first_failure(simplest_first(traps.into_iter().map(|it| it.sample)));
            // A large board's depth takes a search, so only a few are drawn before they are tried.
            let try_random = |_| {
                let samples = random_samples(indexes, rng).take(BOARDS_PER_ROUND);
                let in_time = simplest_first(samples.take_while(|_| !trials.is_out_of_time()));
                trials.first_failure(in_time)
            };
            failure = failure.or_else(|| (0..growth).find_map(try_random));
            let next_nearest = nearest.by_ref().take(growth * BOARDS_PER_ROUND);
            failure = failure.or_else(|| trials.first_failure(next_nearest));
        }
        failure
    }

    /// Goes outwards from the goals, and then tries pairs of neighbours at random until time is up.
    /// Unsolvable boards are left out, as no value is too high for them.
    fn try_heuristic(&mut self, indexes: &[DepthIndex], tries_all: bool) -> Option<Failure> {
        let (Search { trials, rng, .. }, mut failure) = (self, None);
        for depth in 0.. {
            let widest = indexes.iter().filter_map(|it| it.layers().get(depth)).map(Vec::len).max();
            let is_tried = widest.is_some_and(|widest| tries_all || widest <= WIDEST_LAYER);
            if !is_tried || failure.is_some() || trials.is_out_of_time() {
                break;
            }
            failure =
                trials.first_failure(indexes.iter().flat_map(|index| index.samples_at(depth)));
        }
        while failure.is_none() && !tries_all && !trials.is_out_of_time() {
            let samples = random_samples(indexes, rng).filter(|sample| sample.depth.is_some());
            let pairs = samples.take(PAIRS_PER_ROUND).flat_map(|it| with_next_board(it, trials));
            let in_time = Vec::from_iter(pairs.take_while(|_| !trials.is_out_of_time()));
            failure = trials.first_failure(in_time);
        }
        failure
    }

    fn counterexample(&mut self, mut failure: Failure, index: &DepthIndex) -> Counterexample {
        let first_depth = failure.solved_case.optimum.moves();
        if !failure.result.verdict.is_undecided() {
            failure = self.shrink(failure, index);
        }
        let depth = failure.solved_case.optimum.moves();
        let is_shallowest = depth.is_some_and(|depth| self.passed_layers(index) >= depth);
        Counterexample { failure, first_depth, is_shallowest }
    }

    /// Returns the shallowest failure that can be found for the same goal.
    fn shrink(&mut self, mut failure: Failure, index: &DepthIndex) -> Failure {
        if !failure.solved_case.case.puzzle.is_solvable() {
            let simplest = Some(index.unsolvable(index.goal()));
            let untried = simplest.filter(|it| it.puzzle != failure.solved_case.case.puzzle);
            return self.trials.first_failure(untried).unwrap_or(failure);
        }
        for count in BOARDS_PER_DEPTH {
            failure = self.shrink_along_path(failure, index);
            let mut shallower = 0..failure.solved_case.optimum.moves().unwrap_or(0);
            failure =
                shallower.find_map(|depth| self.try_depth(index, depth, count)).unwrap_or(failure);
        }
        self.shrink_along_path(failure, index)
    }

    /// What trips a search often lies further along the path, so the boards there are tried.
    fn shrink_along_path(&mut self, failure: Failure, index: &DepthIndex) -> Failure {
        let path = failure.solved_case.optimum.path().unwrap_or_default();
        let on_the_way = Vec::from_iter(failure.solved_case.case.puzzle.start().walk(path).skip(1));
        let from_the_goal = on_the_way.into_iter().rev().enumerate();
        let samples = from_the_goal.map(|(depth, board)| index.sample(board, depth));
        self.trials.first_failure(samples).unwrap_or(failure)
    }

    /// Tries all boards of the depth if there are `count` at most, or else that many at random.
    fn try_depth(&mut self, index: &DepthIndex, depth: usize, count: usize) -> Option<Failure> {
        if index.layers().get(depth).is_some_and(|boards| boards.len() <= count) {
            return self.trials.first_failure(index.samples_at(depth));
        }
        let draws = (0..count).take_while(|_| !self.trials.is_out_of_time());
        let samples = Vec::from_iter(draws.filter_map(|_| index.within(depth, &mut self.rng)));
        self.trials.first_failure(samples)
    }

    /// Returns at how many depths, from the goal outwards, the program has passed every board.
    fn passed_layers(&self, index: &DepthIndex) -> usize {
        let has_passed = |sample: DepthSample| self.trials.tally.passed.contains(&sample.puzzle);
        (0..index.layers().len())
            .take_while(|&depth| index.samples_at(depth).all(has_passed))
            .count()
    }

    /// A heuristic is not asked about unsolvable boards.
    fn has_passed_all(&self, indexes: &[DepthIndex]) -> bool {
        let is_asked = |sample: &DepthSample| sample.depth.is_some() || !self.tests_heuristic();
        let mut asked = every_board(indexes).take_while(is_asked);
        lists_all(indexes) && asked.all(|sample| self.trials.tally.passed.contains(&sample.puzzle))
    }
}

/// Returns the board after the first move of a shortest path, and the sample.
fn with_next_board(sample: DepthSample, trials: &Trials<'_>) -> Vec<DepthSample> {
    let solved = trials.solved_case(&sample);
    let Some([first, rest @ ..]) = solved.optimum.path() else { return vec![sample] };
    let next = sample.puzzle.start().after(*first).map(|board| sample.puzzle.continued_from(board));
    let next = next.map(|puzzle| DepthSample { puzzle, depth: Some(rest.len()) });
    next.into_iter().chain([sample]).collect()
}

/// Whether the indexes hold every solvable board.
fn lists_all(indexes: &[DepthIndex]) -> bool {
    indexes.iter().all(DepthIndex::is_complete)
}

/// Returns the listed boards from the shallowest and then, if those are all, the unsolvable ones.
fn every_board(indexes: &[DepthIndex]) -> impl Iterator<Item = DepthSample> {
    let depths = indexes.iter().map(|index| index.layers().len()).max().unwrap_or(0);
    let solvable = (0..depths)
        .flat_map(move |depth| indexes.iter().flat_map(move |index| index.samples_at(depth)));
    let complete = if lists_all(indexes) { indexes } else { &[] };
    let unsolvable = complete
        .iter()
        .flat_map(|index| index.layers().iter().flatten().map(|board| index.unsolvable(board)));
    solvable.chain(unsolvable)
}

/// Unsolvable boards come last, as they may each take a whole time limit.
fn simplest_first(samples: impl Iterator<Item = DepthSample>) -> Vec<DepthSample> {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by_key(|sample| sample.depth.unwrap_or(usize::MAX));
    samples
}
