//! Paths that are legal but long.

use tile_core::verdict::Verdict;

use super::moves::lacks_a_move;
use super::survey::{Attempt, Explanation, Survey, share};

/// From this depth on, boards tell searches apart: a greedy one gets shallower ones right.
const DEEP: usize = 12;
/// Over deep boards, A* with a weight of 5 averages about 1.4 times the optimum, and greedy
/// search from 1.7 up.
const FAR_TOO_LONG: f64 = 1.55;
/// No heuristic leads astray on a board as shallow as this.
const TOO_SHALLOW_TO_MISJUDGE: usize = 3;
const ENOUGH_PATHS: usize = 5;
/// Among fewer paths, one long one may as well come of a move that is never tried.
const ENOUGH_FOR_ONE_FAULT: usize = 15;
/// Fewer saved answers than this may have been worked by hand, where a detour is only a slip.
const ENOUGH_SAVED_PATHS: usize = 20;
/// A path of so many times the optimum tells on its own.
const BEYOND_ANY_WEIGHT: usize = 10;

pub fn not_shortest_search(survey: &Survey<'_>) -> Option<Explanation> {
    let (paths, long) = (paths(survey), survey.failures(is_long));
    let (moves, depth) =
        long.iter().filter_map(|attempt| lengths(attempt)).max_by_key(|(a, b)| a * 100 / b)?;
    let is_enough = are_enough(&paths) || moves >= BEYOND_ANY_WEIGHT * depth;
    if !is_enough || long.len() < 2 || !is_far_too_long(&paths) {
        return None;
    }
    let message = format!(
        "Its search is probably greedy or depth-first: too long on {}, at worst {moves} moves \
         where {depth} would do.",
        share(long.len(), paths.len(), "answered board")
    );
    // Such a search may also find a path that is too long to print, or lose its way for good.
    let lost = survey.failures(|attempt| attempt.depth().is_some() && attempt.is_stopped());
    Some(Explanation::new(message, long.into_iter().chain(lost)))
}

pub fn overestimates(survey: &Survey<'_>) -> Option<Explanation> {
    let (paths, long) = (paths(survey), survey.failures(is_long));
    let shallowest = long.first()?.depth()?;
    let excess = long
        .iter()
        .filter_map(|attempt| lengths(attempt))
        .map(|(moves, depth)| moves - depth)
        .max()?;
    if !are_enough(&paths)
        || long.len() == 1 && paths.len() < ENOUGH_FOR_ONE_FAULT
        || shallowest <= TOO_SHALLOW_TO_MISJUDGE
        || is_far_too_long(&paths)
        || lacks_a_move(survey, &long)
    {
        return None;
    }
    let message = format!(
        "Its heuristic probably overestimates, or it settles for the first way to a board: at most \
         {excess} moves too long on {}, and on none below depth {shallowest}.",
        share(long.len(), paths.len(), "answered board")
    );
    Some(Explanation::new(message, long))
}

/// The attempts with a legal path, or a length that one could have.
fn paths<'a>(survey: &'a Survey<'_>) -> Vec<&'a Attempt<'a>> {
    survey.open().filter(|attempt| lengths(attempt).is_some()).collect()
}

fn are_enough(paths: &[&Attempt<'_>]) -> bool {
    let were_run = paths.iter().any(|attempt| attempt.result.run.is_some());
    paths.len() >= if were_run { ENOUGH_PATHS } else { ENOUGH_SAVED_PATHS }
}

/// The answer's length and the shortest.
fn lengths(attempt: &Attempt<'_>) -> Option<(usize, usize)> {
    let (moves, depth) = attempt.result.moves.zip(attempt.depth())?;
    let is_legal = attempt.result.verdict.has_legal_path()
        || attempt.is(Verdict::WrongLength) && moves % 2 == depth % 2;
    (is_legal && moves >= depth).then_some((moves, depth))
}

fn is_long(attempt: &Attempt<'_>) -> bool {
    !attempt.is(Verdict::BadFormat) && lengths(attempt).is_some_and(|(moves, depth)| moves > depth)
}

/// A depth-first search with a bound is at its worst on shallow boards, a greedy one on deep ones.
fn is_far_too_long(paths: &[&Attempt<'_>]) -> bool {
    let is_far_from = |least: usize| {
        let lengths = paths
            .iter()
            .filter_map(|attempt| lengths(attempt))
            .filter(|&(_, depth)| depth >= least);
        let ratios: Vec<f64> = lengths.map(|(moves, depth)| moves as f64 / depth as f64).collect();
        let long = ratios.iter().filter(|&&ratio| ratio > 1.0).count();
        2 * long > ratios.len() && ratios.iter().sum::<f64>() >= FAR_TOO_LONG * ratios.len() as f64
    };
    is_far_from(DEEP) || is_far_from(0)
}
