//! The doubts that apply to every kind of answer, and the likeliest reason that a text has none.
//!
//! Doubt is local: a retracting word counts in the answer's own sentences, in its label, and in the
//! sentences next to it.

use tile_core::answer::{Asked, Place, ReadContext};
use tile_core::puzzle::Puzzle;

use crate::parts::{
    Fragment, FragmentKind, Parts, Reach, Remark, Retraction, Statement, StatementKind, Title,
};
use crate::tokens::Meaning::*;
use crate::{Reason, Unreadable};

/// How many labels and lines of statistics may stand between an answer and a sentence next to it.
pub const NEAR: usize = 8;

/// Returns the word that retracts an answer, whose first and last part are at these places.
pub fn retraction(parts: &Parts, first: Place, last: Place) -> Option<Unreadable> {
    let own = parts.remarks_of(first, last);
    let is_at_an_end = |place: Place| place.line <= first.line || place.line >= last.line;
    let mut on_own_lines = own.iter().filter_map(|remark| remark.retraction);
    let within = on_own_lines.find(|found| found.word == Rejection || is_at_an_end(found.place));

    // A heading speaks of the answer below it, also through a label such as `Moves:`.
    let is_labelled = own.first().is_some_and(|remark| remark.title == Some(Title::Answer));
    let mut before = parts.remarks_before(first).iter().rev().take(NEAR);
    let heading =
        before.find(|it| it.is_prose() || it.moves > 0).filter(|it| it.is_heading && it.moves == 0);
    let points_down = |it: &&Remark| {
        !is_labelled
            && (it.is_short || it.words.has(Pointer) && it.words.has_any(&[Rejection, Solution]))
    };
    let above = parts.remark_before(first).filter(points_down).and_then(reaching_neighbours);

    // A line of statistics does not part an answer from the words after it.
    let later = parts.remarks_after(last).iter().take(NEAR);
    let next = later.clone().find(|remark| remark.retraction.is_some() || !remark.has_figures);
    let next_line = next.map_or(0, |remark| remark.place.line);
    let below = later.take_while(|it| it.place.line <= next_line).find_map(reaching_neighbours);
    let far_below = parts.last_far_retraction.filter(|found| found.place > last);

    let found = within.or(heading.and_then(|heading| heading.retraction)).or(above);
    let found = found.or(below).or(far_below)?;
    let reason = match found.word {
        Source => Reason::Attributed,
        Elsewhere => Reason::Elsewhere,
        _ => Reason::Retracted,
    };
    Some(Unreadable::at(found.place, reason))
}

fn reaching_neighbours(remark: &Remark) -> Option<Retraction> {
    remark.retraction.filter(|found| found.reach >= Reach::Neighbours)
}

/// Where there is no path, unknown words after boards that stop short may say so.
pub fn unread_conclusion(
    parts: &Parts,
    last: Place,
    reaches_goal: bool,
    puzzle: &Puzzle,
) -> Option<Unreadable> {
    if reaches_goal || puzzle.is_solvable() {
        return None;
    }
    let remark =
        parts.remarks_after(last).iter().take(NEAR).find(|remark| remark.unknown_words > 0)?;
    Some(Unreadable::at(remark.place, Reason::MayConclude))
}

/// Finds boards that could not be read under a title such as `Second attempt:`.
pub fn unread_answer(parts: &Parts) -> Option<Unreadable> {
    let is_answer = |fragment: &&Fragment| {
        let above = parts.remark_before(fragment.place).filter(|above| above.is_title());
        fragment.kind == FragmentKind::PartialBoard
            && above.is_some_and(|it| it.title == Some(Title::Answer))
    };
    parts.fragments.iter().find(is_answer).map(of_fragment)
}

pub fn of_fragment(fragment: &Fragment) -> Unreadable {
    let reason = match fragment.kind {
        FragmentKind::PartialBoard => Reason::PartialBoard,
        FragmentKind::Numbers => Reason::LooseNumbers,
        FragmentKind::EmptyStep => Reason::EmptyStep,
        FragmentKind::DoubtfulCell => Reason::DoubtfulCell,
    };
    Unreadable::at(fragment.place, reason)
}

/// Returns the likeliest reason why the text has no candidate.
pub fn why_none(parts: &Parts, context: &ReadContext<'_>) -> Unreadable {
    let Some(beginning) = parts.beginning else { return Unreadable::new(Reason::Empty) };
    let (size, asked) = (context.puzzle.size(), context.asked);
    if let Some(cell) = parts.fragments.iter().find(|it| it.kind == FragmentKind::DoubtfulCell) {
        return of_fragment(cell);
    }
    if let Some(partial) = parts.partial_board {
        return Unreadable::at(partial, Reason::NoBoardOfSize(size));
    }
    let of_statement = |said: &Statement| {
        let reason = match said.kind {
            StatementKind::Hedged => Reason::Hedged,
            StatementKind::Progress => Reason::OnlyProgress,
            _ if asked == Asked::Solvable => return None,
            StatementKind::Solvable => Reason::OnlySolvable(asked),
            StatementKind::Length(_) | StatementKind::Total(_) | StatementKind::Cost(_) => {
                Reason::OnlyLength
            }
            StatementKind::LoneNumber(_) if parts.grids.is_empty() => Reason::LoneNumber,
            _ => return None,
        };
        Some(Unreadable::at(said.place, reason))
    };
    let of_board = || {
        let grid = parts.grids.last()?;
        let is_given = grid.is_start || grid.is_goal;
        let reason = if is_given { Reason::OnlyPuzzle(asked) } else { Reason::LoneBoard(asked) };
        Some(Unreadable::at(grid.place, reason))
    };
    let reason = parts.statements.iter().rev().find_map(of_statement).or_else(of_board);
    reason.unwrap_or_else(|| {
        let is_said = |remark: &&Remark| !remark.is_heading && !remark.words.has(Prompt);
        let last = parts.remarks.iter().rfind(is_said).or(parts.remarks.last());
        Unreadable::at(last.map_or(beginning, |it| it.place), Reason::NothingFound(asked, size))
    })
}
