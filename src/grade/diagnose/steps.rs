//! Illegal steps that show how they came about.

use std::collections::HashSet;

use tile_core::puzzle::{Board, Move};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey};
use crate::record::Fault;
use crate::words::counted;

/// One jump that fits may be a slip of the pen.
const ENOUGH_JUMPS: usize = 3;

pub fn prints_search_order(survey: &Survey<'_>) -> Option<Explanation> {
    let illegal = survey.failures(|attempt| attempt.is(Verdict::IllegalMove));
    let traces: Vec<_> =
        illegal.iter().filter_map(|&attempt| Some((attempt, jumps_back(attempt)?))).collect();
    let jumps: usize = traces.iter().map(|(_, jumps)| jumps).sum();
    if jumps < ENOUGH_JUMPS || 2 * traces.len() < illegal.len() {
        return None;
    }
    let message = format!(
        "It probably prints the boards in the order of its search, not the path: on {}, each \
         illegal step goes back to a branch from an earlier board.",
        counted(traces.len(), "board")
    );
    // A trace may be too long to print, and one with no jump in it is a path with detours.
    let long = survey
        .failures(|attempt| attempt.is(Verdict::OutputLimit) || attempt.is(Verdict::Suboptimal));
    Some(Explanation::new(message, traces.into_iter().map(|(attempt, _)| attempt).chain(long)))
}

/// The number of illegal steps, if each leads to an earlier board or beside one.
fn jumps_back(attempt: &Attempt<'_>) -> Option<usize> {
    let (mut seen, mut last, mut jumps) = (HashSet::<Board>::new(), None, 0);
    for stretch in &attempt.result.evidence.path {
        let boards = Vec::from_iter(stretch.boards());
        let first = boards.first()?;
        if last.as_ref().is_some_and(|last| last != first) {
            let mut beside = Move::ALL.into_iter().filter_map(|way| first.after(way));
            if !seen.contains(first) && !beside.any(|board| seen.contains(&board)) {
                return None;
            }
            jumps += 1;
        }
        last = boards.last().cloned();
        seen.extend(boards);
    }
    (jumps > 0).then_some(jumps)
}

pub fn row_wrap(survey: &Survey<'_>) -> Option<Explanation> {
    let illegal = survey.failures(|attempt| attempt.is(Verdict::IllegalMove));
    let wrapping =
        survey.failures(|attempt| attempt.is(Verdict::IllegalMove) && wraps(attempt) == Some(true));
    // A list of moves does not show where the blank went, so it takes more of those to be sure.
    let is_shown =
        wrapping.iter().any(|attempt| attempt.result.evidence.fault != Some(Fault::OffTheBoard));
    let is_sure = if is_shown {
        2 * wrapping.len() >= illegal.len()
    } else {
        wrapping.len() >= ENOUGH_JUMPS && wrapping.len() == illegal.len()
    };
    let message = format!(
        "Its moves probably wrap round the edges: on {}, the blank leaves one edge for the \
         opposite one.",
        counted(wrapping.len(), "board")
    );
    is_sure.then(|| Explanation::new(message, wrapping))
}

/// Whether the first illegal step is what an index without its bounds would make.
fn wraps(attempt: &Attempt<'_>) -> Option<bool> {
    let evidence = &attempt.result.evidence;
    let before = evidence.boards.first()?.board.board()?;
    let (size, from) = (before.size(), before.blank());
    let is_next_in_the_list =
        |to: usize| from.abs_diff(to) == 1 && before.direction_of(to).is_none();
    match evidence.fault? {
        Fault::OffTheBoard => {
            let mut beside = (0..size.cells()).filter(|&to| is_next_in_the_list(to));
            Some(beside.next().is_some())
        }
        Fault::RowWrap | Fault::Jump | Fault::Diagonal => {
            let to = evidence.boards.get(1)?.board.board()?.blank();
            let ((row, column), (to_row, to_column)) = (size.locate(from), size.locate(to));
            let apart = (row.abs_diff(to_row), column.abs_diff(to_column));
            let (height, width) = (size.rows() - 1, size.columns() - 1);
            Some(
                is_next_in_the_list(to)
                    || [(0, width), (height, 0), (height, width)].contains(&apart),
            )
        }
        _ => Some(false),
    }
}
