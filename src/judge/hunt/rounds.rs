//! The order in which a hunt tries boards.

use tile_core::sampling::{DepthIndex, DepthSample, SeededRng};

use super::trial::{Failure, Trials};
use crate::lab::generate::MAX_INDEXED_CELLS;
use crate::lab::generate::traps_until;
use crate::lab::generate::{basic_groups, random_samples};

const TRAPS_PER_ROUND: usize = 100;
/// The boards nearest the goals that come before any trap.
const FIRST_NEAREST_BOARDS: usize = 40;
/// The nearest boards in the first round, and again the random ones.
const BOARDS_PER_ROUND: usize = 400;
/// Making traps takes seconds, so rounds grow until a fast program spends most of its time running.
const GROWTH: usize = 4;
const MAX_GROWTHS: u32 = 4;

/// A generated suite's boards. Then, until time is up or no board is left: new traps, the nearest
/// boards that are left, and random ones. Only the seed decides the order, and no clock.
pub fn first_failure(
    depth_indexes: &[DepthIndex],
    trials: &mut Trials,
    rng: &mut SeededRng,
) -> Option<Failure> {
    let mut nearest = every_board(depth_indexes).peekable();
    let entries = basic_groups(depth_indexes, rng).into_iter().flat_map(|group| group.cases);
    let first =
        entries.map(|entry| entry.sample).chain(nearest.by_ref().take(FIRST_NEAREST_BOARDS));
    let mut failure = trials.first_failure(simplest_first(first));
    let (threads, is_complete) = (trials.solved_suite.options.jobs, lists_all(depth_indexes));
    for round in 0.. {
        if failure.is_some() || trials.is_out_of_time() || is_complete && nearest.peek().is_none() {
            break;
        }
        let count = BOARDS_PER_ROUND * GROWTH.pow(MAX_GROWTHS.min(round));
        let is_late = || trials.is_out_of_time();
        let traps = traps_until(depth_indexes, TRAPS_PER_ROUND, rng, threads, &is_late);
        failure = trials.first_failure(simplest_first(traps.into_iter().map(|trap| trap.sample)));
        failure = failure.or_else(|| random_failure(depth_indexes, count, trials, rng));
        failure = failure.or_else(|| trials.first_failure(nearest.by_ref().take(count)));
    }
    failure
}

fn random_failure(
    depth_indexes: &[DepthIndex],
    count: usize,
    trials: &mut Trials,
    rng: &mut SeededRng,
) -> Option<Failure> {
    // A large board's depth takes a search, so only a few are drawn before they are tried.
    (0..count / BOARDS_PER_ROUND).find_map(|_| {
        let samples = random_samples(depth_indexes, rng).take(BOARDS_PER_ROUND);
        let in_time = simplest_first(samples.take_while(|_| !trials.is_out_of_time()));
        trials.first_failure(in_time)
    })
}

/// Whether the indexes hold every solvable board.
pub fn lists_all(depth_indexes: &[DepthIndex]) -> bool {
    depth_indexes.iter().all(|index| index.goal().size().cells() <= MAX_INDEXED_CELLS)
}

/// The listed boards from the shallowest and then, where those are all, the unsolvable ones.
pub fn every_board(depth_indexes: &[DepthIndex]) -> impl Iterator<Item = DepthSample> {
    let depths = depth_indexes.iter().map(|index| index.layers().len()).max().unwrap_or(0);
    let solvable = (0..depths)
        .flat_map(move |depth| depth_indexes.iter().flat_map(move |index| layer(index, depth)));
    let complete = if lists_all(depth_indexes) { depth_indexes } else { &[] };
    let unsolvable = complete
        .iter()
        .flat_map(|index| index.layers().iter().flatten().map(|board| index.unsolvable(board)));
    solvable.chain(unsolvable)
}

/// All listed boards of one depth.
pub fn layer(depth_index: &DepthIndex, depth: usize) -> impl Iterator<Item = DepthSample> {
    let boards = depth_index.layers().get(depth).into_iter().flatten();
    boards.map(move |board| depth_index.sample(board.clone(), depth))
}

/// Unsolvable boards come last, as they may each take a whole time limit.
fn simplest_first(samples: impl Iterator<Item = DepthSample>) -> Vec<DepthSample> {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by_key(|sample| sample.depth.unwrap_or(usize::MAX));
    samples
}
