//! Shows how a board's g, h or f comes about.

use tile_core::answer::{Asked, ValueName};
use tile_core::puzzle::Board;
use tile_core::search::{Measure, SearchCheck, SearchHeuristic, WrongValue};

use super::panels::at_step;
use crate::record::{CaseResult, Panel};
use crate::words::counted;

/// Adds the remarks, and gives the message and the boards to show.
pub fn describe_wrong_value(
    result: &mut CaseResult,
    wrong: &WrongValue,
    asked: Asked,
    check: &SearchCheck<'_>,
) -> (String, Vec<Panel>) {
    let WrongValue { step, name, written, ref right, measure } = *wrong;
    let (board, goal) = (&right.board, check.puzzle.goal());
    let value = match name {
        ValueName::G => right.g.to_string(),
        ValueName::H => right.h.to_string(),
        ValueName::F => format!("{} + {} = {}", right.g, right.h, right.f()),
    };
    let remarks = &mut result.evidence.remarks;
    if name != ValueName::H {
        let moves = counted(right.g, "move");
        remarks.push(format!("g counts the moves from the start, and {moves} led to this board."));
    }
    let mut panels = vec![at_step(step, board)];
    if name != ValueName::G {
        remarks.push(sum_of_tiles(measure, board, goal));
        let terms = measure.terms(board, goal);
        panels[0].marked =
            terms.iter().filter_map(|&(tile, _)| board.cell_of(tile.into())).collect();
        panels.push(Panel::new("goal", goal));
    }
    let message = format!("{name} is {value}, not {written}");
    if asked == Asked::Heuristic {
        (message, panels)
    } else {
        (format!("step {step}: {message}"), panels)
    }
}

/// The heuristic's value, tile by tile.
pub fn sum_of_tiles(measure: Measure, board: &Board, goal: &Board) -> String {
    let terms = measure.terms(board, goal);
    let total: usize = terms.iter().map(|(_, cost)| cost).sum();
    let name = |tile: u8| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let blank = if measure.counts_blank { "" } else { " The blank is not counted." };
    match measure.heuristic {
        None => "This search has no heuristic, so h is 0.".into(),
        Some(_) if terms.is_empty() => "Every tile is in its place, so h is 0.".into(),
        Some(SearchHeuristic::Misplaced) => {
            let names = Vec::from_iter(terms.iter().map(|&(tile, _)| name(tile)));
            format!("Out of place: {}. That makes {total}.{blank}", names.join(", "))
        }
        Some(SearchHeuristic::Manhattan) => {
            let term = |&(tile, cost): &(u8, usize)| format!("{cost} ({})", name(tile));
            let sum = Vec::from_iter(terms.iter().map(term)).join(" + ");
            format!(
                "Manhattan distance adds the rows and columns between each tile and its place: \
                 {sum} = {total}.{blank}"
            )
        }
    }
}
