//! Checks the g, h and f that an answer writes beside a board.

use super::{Measure, Scored, SearchFinding, WrongValue};
use crate::answer::{Decimal, ValueName, Values};
use crate::puzzle::Board;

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
    // Without a heuristic, a sum may as well be the parent's cost and one move.
    let terms = values.f_terms.filter(|_| measure.heuristic.is_some());
    let (g_term, h_term) = terms.map(|terms| as_g_and_h(terms, (g, h))).unzip();
    for (name, written, right) in [
        (ValueName::G, values.g, g),
        (ValueName::H, values.h, h),
        (ValueName::G, g_term, g),
        (ValueName::H, h_term, h),
        (ValueName::F, values.f, g + h),
    ] {
        if let Some(written) = written.filter(|written| written.whole() != Some(right)) {
            let right = Scored { board: board.clone(), g, h };
            let wrong = WrongValue { step, name, written, right, measure };
            return Err(SearchFinding::WrongValue(wrong));
        }
    }
    Ok(())
}

/// A sum names g first, unless more of its terms are right the other way round.
fn as_g_and_h([first, second]: [Decimal; 2], (g, h): (usize, usize)) -> (Decimal, Decimal) {
    let right_terms = |as_g: Decimal, as_h: Decimal| {
        usize::from(as_g.whole() == Some(g)) + usize::from(as_h.whole() == Some(h))
    };
    if right_terms(second, first) > right_terms(first, second) {
        (second, first)
    } else {
        (first, second)
    }
}
