//! Turns a typed finding into a result with its sentences and evidence. No verdict is decided here.

mod illegal_step;
mod length;
mod panels;
mod path;
mod search;
mod search_tree;
mod search_values;
#[cfg(test)]
mod tests;

pub use search::{SearchAnswer, describe_count, describe_search};
use tile_core::answer::{Answer, Place};
use tile_core::puzzle::{Board, Move, Parity, Puzzle};
use tile_core::verdict::{Criteria, Finding, FormatDeviation, Optimum, Verdict, Written};

use crate::record::{Bounds, CaseResult, Excerpt, Moves};
use crate::words::counted;

/// Characters of a long line that are kept on either side of the fault.
const EXCERPT_MARGIN: usize = 40;

/// A result for which no answer was checked.
pub fn bare_result(case: &str, optimum: &Optimum, verdict: Verdict, message: String) -> CaseResult {
    let mut result =
        CaseResult::new(case, *optimum != Optimum::Unsolvable, optimum.moves(), verdict, message);
    if let Optimum::Unproven { at_least, .. } = *optimum {
        result.bounds = Some(Bounds { at_least, at_most: None });
    }
    result
}

pub fn describe(
    case: &str,
    finding: &Finding,
    answer: &Answer,
    criteria: &Criteria<'_>,
) -> CaseResult {
    let mut result =
        bare_result(case, criteria.optimum, finding.verdict(criteria.asked), String::new());
    match *answer {
        Answer::Path(ref path) => path::describe(&mut result, finding, path, criteria),
        Answer::Length(moves, place) => {
            result.set_place(Some(place));
            length::describe_stated(&mut result, finding, moves, criteria);
        }
        Answer::NoPath(place) => {
            result.set_place(Some(place));
            describe_no_path(&mut result, criteria);
        }
    }
    if *criteria.optimum == Optimum::Unsolvable {
        result.evidence.remarks.push(parity_argument(criteria.puzzle));
    }
    result
}

fn describe_no_path(result: &mut CaseResult, criteria: &Criteria<'_>) {
    match criteria.optimum {
        Optimum::Unsolvable => {
            result.message = "correctly reports that the board is unsolvable".into();
            return;
        }
        Optimum::Proven(path) => {
            result.message = format!("the board can be solved in {}", counted(path.len(), "move"));
            result.evidence.nearest = Some(Moves(path.clone()));
            result.evidence.remarks.extend(shortest_path_remark(path));
        }
        Optimum::Unproven { .. } => {
            result.message = "the board can be solved".into();
            result.evidence.remarks.push(parity_argument(criteria.puzzle));
        }
    }
    result.evidence.finding = Some("the answer says that there is no path".into());
    result.evidence.boards = panels::start_and_goal(criteria.puzzle);
}

/// Tells where an answer that is otherwise right leaves the lab format.
pub fn describe_bad_format(result: &mut CaseResult, deviation: FormatDeviation) {
    result.message = "the answer is right, but not in the lab format".into();
    result.set_place(Some(deviation.place));
    result.evidence.finding = Some(match deviation.expected {
        Some(line) => format!("expected the line `{line}`"),
        None => "expected the answer to end before this line".into(),
    });
}

/// The part of the answer's own line around `place`.
pub fn excerpt(written: Written<'_>, place: Place) -> Option<Excerpt> {
    let line = tile_core::answer::lines(written.text)
        .nth(place.line.checked_sub(written.first_line)? as usize)?;
    let column = (place.column as usize).saturating_sub(1);
    let skipped = column.saturating_sub(EXCERPT_MARGIN);
    let mut characters = line.chars().skip(skipped);
    let mut before = String::from(if skipped > 0 { "..." } else { "" });
    before.extend(characters.by_ref().take(column - skipped));
    let mut from: String = characters.by_ref().take(EXCERPT_MARGIN).collect();
    from.push_str(characters.next().map_or("", |_| "..."));
    Some(Excerpt { before, from })
}

fn shortest_path_remark(moves: &[Move]) -> Option<String> {
    (!moves.is_empty())
        .then(|| format!("a shortest path, as the blank's moves: {}", Moves(moves.to_vec())))
}

/// Explains why the goal can or cannot be reached.
fn parity_argument(puzzle: &Puzzle) -> String {
    let count = |board: &Board| {
        let parity = Parity::of(board);
        let kind = if parity.is_odd() { "odd" } else { "even" };
        match parity.blank_row {
            Some(row) => format!("{} + {row} = {} ({kind})", parity.inversions, parity.total()),
            None => format!("{} ({kind})", parity.inversions),
        }
    };
    let with_row = Parity::of(puzzle.start()).blank_row.map_or("", |_| ", and add the blank's row");
    let conclusion = if puzzle.is_solvable() {
        "Boards that agree in this can always be reached from each other"
    } else {
        "No move turns odd into even or back, so no path exists"
    };
    format!(
        "Read the tiles row by row, count the pairs in which the larger comes first{with_row}. \
         The start has {} and the goal {}. {conclusion}.",
        count(puzzle.start()),
        count(puzzle.goal()),
    )
}
