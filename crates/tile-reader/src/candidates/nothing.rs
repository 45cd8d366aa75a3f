//! The likeliest reason that a text has no candidate.

use tile_core::answer::ReadContext;

use super::doubts;
use crate::parts::{FragmentKind, Parts, Statement, StatementKind};
use crate::{Reason, Unreadable};

pub fn why_none(parts: &Parts, context: &ReadContext<'_>) -> Unreadable {
    let Some(beginning) = parts.beginning else { return Unreadable::new(Reason::Empty) };
    let (puzzle, asked) = (context.puzzle, context.asked);
    if let Some(partial) =
        parts.fragments.iter().find(|part| part.kind == FragmentKind::PartialBoard)
    {
        return Unreadable::at(partial.place, Reason::NoBoardOfSize(puzzle.size()));
    }
    let of_statement = |said: &Statement| {
        let reason = match said.kind {
            StatementKind::Hedged => Reason::Hedged,
            StatementKind::Progress => Reason::OnlyProgress,
            StatementKind::Solvable => Reason::OnlySolvable(asked),
            StatementKind::Length(_) | StatementKind::Total(_) => Reason::OnlyLength,
            StatementKind::LoneNumber(_) if parts.grids.is_empty() => Reason::LoneNumber,
            _ => return None,
        };
        Some(Unreadable::at(said.place, reason))
    };
    let of_board = || {
        let grid = parts.grids.last()?;
        let is_given = grid.is(puzzle.start()) || grid.is(puzzle.goal());
        let reason = if is_given { Reason::OnlyPuzzle(asked) } else { Reason::LoneBoard(asked) };
        Some(Unreadable::at(grid.place, reason))
    };
    let of_last_line = || {
        let line = parts.remarks.last()?.line;
        doubts::on_lines(parts, line, line).and_then(|doubt| doubt.place)
    };
    let reason = parts.statements.iter().rev().find_map(of_statement).or_else(of_board);
    reason.unwrap_or_else(|| {
        Unreadable::at(
            of_last_line().unwrap_or(beginning),
            Reason::NothingFound(asked, puzzle.size()),
        )
    })
}
