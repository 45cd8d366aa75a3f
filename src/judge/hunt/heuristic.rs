//! Tests a heuristic by itself: whether it overestimates, is inconsistent, and how much it knows.

use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, SeededRng};
use tile_core::search::Measure;

use super::trial::{Failure, Trials};
use crate::lab::generate::random_samples;

/// Every board is tried up to the first depth that has more than this many for one goal.
const WIDEST_LAYER: usize = 150;
const PAIRS_PER_ROUND: usize = 50;
/// Estimates are read to six places.
const ROUNDING: f64 = 1e-5;

/// A board that the program gave an acceptable value for.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub puzzle: Puzzle,
    pub depth: usize,
    pub h: f64,
}

/// What the values show, beyond any that is wrong by itself.
pub struct HeuristicReport {
    /// The pair nearest the goal whose values differ by more than their one move, the higher first.
    pub inconsistent: Option<[Estimate; 2]>,
    pub boards: usize,
    pub mean_h: f64,
    pub mean_manhattan: f64,
    pub mean_depth: f64,
    pub below_manhattan: usize,
    pub above_manhattan: usize,
}

/// Goes outwards from the goals, and then tries pairs of neighbours at random until time is up.
/// Unsolvable boards are left out, as no value is too high for them.
pub fn first_failure(
    depth_indexes: &[DepthIndex],
    tries_all: bool,
    trials: &mut Trials,
    rng: &mut SeededRng,
) -> Option<Failure> {
    for depth in 0.. {
        let layers =
            depth_indexes.iter().filter_map(|index| Some((index, index.layers().get(depth)?)));
        let is_wide = layers.clone().any(|(_, layer)| layer.len() > WIDEST_LAYER);
        let samples = Vec::from_iter(layers.flat_map(|(index, layer)| {
            layer.iter().map(move |board| index.sample(board.clone(), depth))
        }));
        if samples.is_empty() || is_wide && !tries_all {
            break;
        }
        let failure = trials.first_failure(samples);
        if failure.is_some() || trials.is_out_of_time() {
            return failure;
        }
    }
    while !tries_all && !trials.is_out_of_time() {
        let samples = random_samples(depth_indexes, rng).filter(|sample| sample.depth.is_some());
        let pairs =
            samples.take(PAIRS_PER_ROUND).flat_map(|sample| with_next_board(sample, trials));
        let pairs = Vec::from_iter(pairs.take_while(|_| !trials.is_out_of_time()));
        if let Some(failure) = trials.first_failure(pairs) {
            return Some(failure);
        }
    }
    None
}

/// The sample, and the board after the first move of a shortest path.
fn with_next_board(sample: DepthSample, trials: &Trials) -> Vec<DepthSample> {
    let solved = trials.solved_case(&sample);
    let Some([first, rest @ ..]) = solved.optimum.path() else { return vec![sample] };
    let next = sample.puzzle.start().after(*first).map(|board| DepthSample {
        puzzle: sample.puzzle.continued_from(board),
        depth: Some(rest.len()),
    });
    next.into_iter().chain([sample]).collect()
}

pub fn report(trials: &Trials) -> HeuristicReport {
    let all = &trials.estimates;
    let neighbours = |high: &Estimate| {
        let beside = Move::ALL.map(|way| high.puzzle.start().after(way));
        let estimate = |board: Board| all.get(&high.puzzle.continued_from(board));
        Vec::from_iter(beside.into_iter().flatten().filter_map(estimate))
    };
    let pairs =
        all.values().flat_map(|high| neighbours(high).into_iter().map(move |low| [high, low]));
    let inconsistent =
        pairs.filter(|[high, low]| high.h - low.h > 1.0 + ROUNDING).min_by_key(|[high, low]| {
            (high.depth + low.depth, high.puzzle.goal(), high.puzzle.start(), low.puzzle.start())
        });
    let manhattan = |Estimate { puzzle, .. }: &Estimate| {
        Measure::MANHATTAN.h(puzzle.start(), puzzle.goal()) as f64
    };
    let mean = |value: &dyn Fn(&Estimate) -> f64| {
        all.values().map(value).sum::<f64>() / all.len().max(1) as f64
    };
    HeuristicReport {
        inconsistent: inconsistent.map(|pair| pair.map(Estimate::clone)),
        boards: all.len(),
        mean_h: mean(&|estimate| estimate.h),
        mean_manhattan: mean(&manhattan),
        mean_depth: mean(&|estimate| estimate.depth as f64),
        below_manhattan: all.values().filter(|estimate| estimate.h < manhattan(estimate)).count(),
        above_manhattan: all.values().filter(|estimate| estimate.h > manhattan(estimate)).count(),
    }
}
