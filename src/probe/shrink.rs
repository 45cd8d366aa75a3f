//! From one failing board to the simplest that can be found.

use super::atlas::{Atlas, Sample};
use super::dice::Dice;
use super::trial::{Failure, Trials};

/// The boards to try at each smaller depth, pass by pass. The first passes come down quickly
/// where most boards fail, and the last takes in every 3x3 board of up to 8 moves.
const BOARDS_PER_DEPTH: [usize; 3] = [2, 16, 150];

/// The shallowest failure found for the same goal.
pub fn shrink(
    mut failure: Failure,
    atlas: &Atlas,
    trials: &mut Trials,
    dice: &mut Dice,
) -> Failure {
    if !failure.problem.case.puzzle.is_solvable() {
        let simplest = atlas.unsolvable(atlas.goal());
        let is_other = simplest.puzzle != failure.problem.case.puzzle;
        let simpler = trials.first_failure(Vec::from_iter(is_other.then_some(simplest)));
        return simpler.unwrap_or(failure);
    }
    for count in BOARDS_PER_DEPTH {
        failure = descend(failure, atlas, trials);
        for depth in 0..failure.problem.optimum.moves().unwrap_or(0) {
            if trials.is_out_of_time() {
                return failure;
            }
            if let Some(simpler) = trials.first_failure(some_of_depth(atlas, depth, count, dice)) {
                failure = simpler;
                break;
            }
        }
    }
    descend(failure, atlas, trials)
}

/// What trips a search often lies further along the path, so the boards there are tried.
fn descend(failure: Failure, atlas: &Atlas, trials: &mut Trials) -> Failure {
    let path = failure.problem.optimum.path().unwrap_or_default();
    let on_the_way: Vec<_> = failure.problem.case.puzzle.start().walk(path).skip(1).collect();
    let from_the_goal = on_the_way.into_iter().rev().enumerate();
    let samples = from_the_goal.map(|(depth, board)| atlas.sample(board, depth));
    trials.first_failure(samples.collect()).unwrap_or(failure)
}

/// All boards of the depth if there are `count` at most, or else that many at random.
fn some_of_depth(atlas: &Atlas, depth: usize, count: usize, dice: &mut Dice) -> Vec<Sample> {
    match atlas.layers().get(depth).filter(|layer| layer.len() <= count) {
        Some(layer) => layer.iter().map(|board| atlas.sample(board.clone(), depth)).collect(),
        None => (0..count).filter_map(|_| atlas.within(depth, dice)).collect(),
    }
}
