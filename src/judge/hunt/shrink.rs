//! Shrinks a failing board to the simplest one that can be found.

use tile_core::sampling::{DepthIndex, DepthSample, SeededRng};

use super::trial::{Failure, Trials};

/// The boards to try at each smaller depth, pass by pass. The first passes come down quickly
/// where most boards fail, and the last takes in every 3x3 board of up to 8 moves.
const BOARDS_PER_DEPTH: [usize; 3] = [2, 16, 150];

/// The shallowest failure found for the same goal.
pub fn shrink(
    mut failure: Failure,
    depth_index: &DepthIndex,
    trials: &mut Trials,
    rng: &mut SeededRng,
) -> Failure {
    if !failure.solved_case.case.puzzle.is_solvable() {
        let simplest = depth_index.unsolvable(depth_index.goal());
        if simplest.puzzle == failure.solved_case.case.puzzle {
            return failure;
        }
        return trials.first_failure(vec![simplest]).unwrap_or(failure);
    }
    for count in BOARDS_PER_DEPTH {
        failure = shrink_along_path(failure, depth_index, trials);
        for depth in 0..failure.solved_case.optimum.moves().unwrap_or(0) {
            if trials.is_out_of_time() {
                return failure;
            }
            if let Some(simpler) =
                trials.first_failure(some_of_depth(depth_index, depth, count, rng))
            {
                failure = simpler;
                break;
            }
        }
    }
    shrink_along_path(failure, depth_index, trials)
}

/// What trips a search often lies further along the path, so the boards there are tried.
fn shrink_along_path(failure: Failure, depth_index: &DepthIndex, trials: &mut Trials) -> Failure {
    let path = failure.solved_case.optimum.path().unwrap_or_default();
    let on_the_way: Vec<_> = failure.solved_case.case.puzzle.start().walk(path).skip(1).collect();
    let from_the_goal = on_the_way.into_iter().rev().enumerate();
    let samples = from_the_goal.map(|(depth, board)| depth_index.sample(board, depth));
    trials.first_failure(samples).unwrap_or(failure)
}

/// All boards of the depth if there are `count` at most, or else that many at random.
fn some_of_depth(
    depth_index: &DepthIndex,
    depth: usize,
    count: usize,
    rng: &mut SeededRng,
) -> Vec<DepthSample> {
    match depth_index.layers().get(depth).filter(|layer| layer.len() <= count) {
        Some(layer) => layer.iter().map(|board| depth_index.sample(board.clone(), depth)).collect(),
        None => (0..count).filter_map(|_| depth_index.within(depth, rng)).collect(),
    }
}
