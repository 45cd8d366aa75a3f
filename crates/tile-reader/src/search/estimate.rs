//! Finds the one number that is a heuristic's value for the start.

use tile_core::answer::{
    Answer, Decimal, Path, Place, ReadContext, Take, Tiles, ValueName, Values,
};

use crate::candidates::{Candidate, doubts};
use crate::parts::{Parts, WrittenValue};
use crate::{Reason, Unreadable};

pub fn find(parts: &Parts, context: &ReadContext<'_>) -> Result<Option<Candidate>, Unreadable> {
    let mut estimates = estimates(parts);
    // Where there is no path, `-1` says so.
    estimates.retain(|estimate| {
        context.puzzle.is_solvable() || estimate.number != Decimal::rounded(-1.0)
    });
    let chosen =
        if context.take == Some(Take::Last) { estimates.last() } else { estimates.first() };
    let Some(&WrittenValue { number, place, .. }) = chosen else { return Ok(None) };
    let rival = estimates.iter().find(|other| other.number != number && context.take.is_none());
    if let Some(rival) = rival {
        return Err(Unreadable::at(rival.place, Reason::SecondAnswer { line: place.line }));
    }
    let first = Some((Tiles::Board(context.puzzle.start().clone()), place));
    let answer = Answer::Path(Path { first, steps: Vec::new() });
    let doubt = doubts::on_lines(parts, place.line, place.line)
        .or_else(|| doubts::around(parts, place.line, place.line));
    Ok(Some(Candidate::of_search(answer, place, place.line, true, doubt)))
}

/// The estimate that is written at `place`.
pub fn at(place: Place, parts: &Parts) -> Option<(Place, Values)> {
    let estimate = estimates(parts).into_iter().find(|estimate| estimate.place == place)?;
    Some((place, Values { h: Some(estimate.number), ..Values::default() }))
}

fn estimates(parts: &Parts) -> Vec<WrittenValue> {
    let named = parts.search.values.iter().filter(|value| value.name == ValueName::H);
    let mut estimates = Vec::from_iter(named.copied());
    // Among boards, a bare number is as likely their size.
    if estimates.is_empty() || parts.grids.is_empty() {
        let is_cell = |lone: &&WrittenValue| parts.has_board_on(lone.place.line, lone.place.line);
        estimates.extend(parts.search.lone_numbers.iter().filter(|lone| !is_cell(lone)));
    }
    estimates.sort_by_key(|estimate| estimate.place);
    estimates
}
