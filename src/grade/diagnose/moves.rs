//! A move that a program never makes has no code of its own, but its long paths and its false
//! `no answer` must not be put down to other causes.

use std::collections::HashSet;

use tile_core::puzzle::Move;

use super::survey::{Attempt, Survey};

/// Fewer moves than this for each cell may leave some out by chance.
const MOVES_PER_CELL: usize = 10;
const ENOUGH_FIRST_MOVES: usize = 15;

/// Whether each failure's shortest path needs a move that the program was never seen to make:
/// from that cell, or as its first.
pub fn lacks_a_move(survey: &Survey<'_>, failures: &[&Attempt<'_>]) -> bool {
    let own = survey.all().filter(|attempt| attempt.result.verdict.has_legal_path());
    let own = own
        .filter_map(|attempt| Some(route(attempt, &attempt.result.evidence.path.first()?.moves.0)));
    let own: Vec<_> = own.filter(|route| !route.is_empty()).collect();
    let made: HashSet<_> = own.iter().flatten().collect();
    let made_first: HashSet<_> = own.iter().map(|route| route[0].1).collect();
    let seen: usize = own.iter().map(Vec::len).sum();
    let needs_another = |failure: &&Attempt| {
        let route =
            route(failure, failure.result.evidence.nearest.as_ref().map_or(&[], |moves| &moves.0));
        let lacks_any = seen >= MOVES_PER_CELL * failure.puzzle.size().cells()
            && route.iter().any(|step| !made.contains(step));
        let lacks_first = own.len() >= ENOUGH_FIRST_MOVES
            && route.first().is_some_and(|(_, way)| !made_first.contains(way));
        lacks_any || lacks_first
    };
    failures.iter().all(needs_another)
}

/// Each move with the cell that it takes the blank from.
fn route(attempt: &Attempt<'_>, moves: &[Move]) -> Vec<(usize, Move)> {
    let (size, mut blank) = (attempt.puzzle.size(), attempt.puzzle.start().blank());
    let step = |way| {
        let to = size.neighbour(blank, way)?;
        Some((std::mem::replace(&mut blank, to), way))
    };
    moves.iter().copied().map_while(step).collect()
}
