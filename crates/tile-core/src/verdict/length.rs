//! Decides whether a legal path is short enough, and whether a stated length is right.

use super::{Criteria, Finding, Optimum, Shortest};
use crate::puzzle::Move;
use crate::solver::Reach;

/// Judges legal `moves` that end at the goal.
pub fn judge_legal_path(moves: &[Move], criteria: &Criteria<'_>) -> Finding {
    match *criteria.optimum {
        Optimum::Proven(ref path) => {
            compare(moves, path.len(), Shortest::Proven(path.clone()), criteria)
        }
        Optimum::Unproven { at_least, stated } => against_bounds(moves, at_least, stated, criteria),
        Optimum::Unsolvable => Finding::BeatsTheOptimum(Shortest::NoPath),
    }
}

fn compare(moves: &[Move], optimal: usize, shortest: Shortest, criteria: &Criteria<'_>) -> Finding {
    if moves.len() < optimal {
        Finding::BeatsTheOptimum(shortest)
    } else if moves.len() <= criteria.longest(optimal) {
        Finding::ShortEnough(shortest)
    } else {
        Finding::TooLong(shortest)
    }
}

/// The case's own search ran out of budget, but this path is an upper bound to search below.
fn against_bounds(
    moves: &[Move],
    at_least: usize,
    stated: Option<usize>,
    criteria: &Criteria<'_>,
) -> Finding {
    let is_shortest = || Finding::ShortEnough(Shortest::Proven(moves.to_vec()));
    if let Some(stated) = stated.filter(|&stated| moves.len() < stated) {
        return Finding::BeatsTheOptimum(Shortest::Stated(stated));
    }
    if moves.len() <= at_least {
        return is_shortest();
    }
    if moves.len() <= criteria.longest(at_least) {
        return Finding::ShortEnough(Shortest::AtLeast(at_least));
    }
    if let Some(stated) = stated {
        return compare(moves, stated, Shortest::Stated(stated), criteria);
    }
    // All paths between two boards are odd, or all are even, so a shorter one saves two moves.
    match (criteria.reach)(criteria.puzzle.start(), moves.len().saturating_sub(2)) {
        Reach::Beyond => is_shortest(),
        Reach::Within(path) => compare(moves, path.len(), Shortest::Proven(path), criteria),
        Reach::Unknown => {
            let at_most = length_without_undone_moves(moves);
            if moves.len() > criteria.longest(at_most) {
                Finding::TooLong(Shortest::AtMost(at_most))
            } else {
                Finding::PathUnproven { at_least }
            }
        }
    }
}

fn length_without_undone_moves(moves: &[Move]) -> usize {
    let mut kept: Vec<Move> = Vec::new();
    for &way in moves {
        if kept.pop_if(|last| *last == way.opposite()).is_none() {
            kept.push(way);
        }
    }
    kept.len()
}

/// Judges a number given for the shortest length. It is right or wrong, whatever `accept` says.
pub fn judge_stated(moves: usize, optimum: &Optimum) -> Finding {
    let (optimal, shortest) = match *optimum {
        Optimum::Proven(ref path) => (path.len(), Shortest::Proven(path.clone())),
        Optimum::Unsolvable => return Finding::WrongLength(Shortest::NoPath),
        Optimum::Unproven { at_least, .. } if moves < at_least => {
            return Finding::WrongLength(Shortest::AtLeast(at_least));
        }
        Optimum::Unproven { stated: Some(stated), .. } => (stated, Shortest::Stated(stated)),
        Optimum::Unproven { at_least, stated: None } => {
            return Finding::LengthUnproven { at_least };
        }
    };
    if moves == optimal { Finding::RightLength(shortest) } else { Finding::WrongLength(shortest) }
}
