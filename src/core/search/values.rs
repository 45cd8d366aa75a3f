//! Checks the g, h and f that an answer writes beside a board.

use super::{Measure, Scored, SearchFinding, WrongValue};
use crate::core::puzzle::Board;
use crate::core::reader::{ValueName, Values};

/// One board of an answer.
#[derive(Clone, Copy, Debug)]
pub struct ShownBoard<'a> {
    /// Absent where the grid has a bad tile.
    pub board: Option<&'a Board>,
    pub values: Values,
}

/// The g that the values give for a board of this h, by themselves or by way of f.
pub fn claimed_g(values: Values, h: usize) -> Option<usize> {
    match values.g {
        Some(g) => g.whole(),
        None => values.f?.whole()?.checked_sub(h),
    }
}

/// Checks f last, as a wrong g or h is the likely cause of a wrong f.
pub fn check(
    step: usize,
    board: &Board,
    values: Values,
    (g, h): (usize, usize),
    measure: Measure,
) -> Result<(), SearchFinding> {
    for (name, right) in [(ValueName::G, g), (ValueName::H, h), (ValueName::F, g + h)] {
        if let Some(written) = values.get(name).filter(|written| written.whole() != Some(right)) {
            let right = Scored { board: board.clone(), g, h };
            let wrong = WrongValue { step, name, written, right, measure };
            return Err(SearchFinding::WrongValue(wrong));
        }
    }
    Ok(())
}
