//! The doubts that apply to every kind of answer, and the likeliest reason that a text has none.

use tile_core::answer::{Place, ReadContext};

use crate::parts::{
    Fragment, FragmentKind, Grid, Objection, Parts, Remark, Statement, StatementKind,
};
use crate::tokens::Meaning::*;
use crate::{Reason, Unreadable};

/// The first token on these lines that nothing explains.
pub fn on_lines(parts: &Parts, first: u32, last: u32) -> Option<Unreadable> {
    let remarks = parts.remarks_on(first, last);
    remarks.iter().find_map(|remark| Some(of_token(parts, remark.unexplained?)))
}

pub fn on_line(parts: &Parts, line: u32) -> Option<Unreadable> {
    on_lines(parts, line, line)
}

/// The first token beside one of these boards that nothing explains.
pub fn on_boards(parts: &Parts, grids: &[&Grid]) -> Option<Unreadable> {
    grids.iter().find_map(|grid| on_lines(parts, grid.place.line, grid.last_line))
}

/// An objection on the token's line says more than an unknown word does.
pub fn of_token(parts: &Parts, place: Place) -> Unreadable {
    match parts.remark(place.line).and_then(|remark| remark.objection) {
        Some(objection) => Unreadable::at(objection.place, Reason::Objection),
        None => Unreadable::at(place, Reason::Unexplained),
    }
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

/// The last word such as `wrong` in the text. It may take back anything before it.
pub fn last_rejection(parts: &Parts) -> Option<Place> {
    let objections = parts.remarks.iter().filter_map(|remark| remark.objection);
    objections.rev().find(|objection| objection.word == Rejection).map(|objection| objection.place)
}

/// Prose on other lines is passed over, unless it stands right beside an answer and objects to it.
pub fn beside(parts: &Parts, first_line: u32, last_line: u32) -> Option<Unreadable> {
    let above = parts.remark_above(first_line).and_then(|above| objection(above, above.is_heading));
    above.or_else(|| objection(parts.remark_below(last_line)?, false))
}

/// A rejection after the answer begins, or an objection right beside it.
pub fn around(parts: &Parts, first_line: u32, last_line: u32) -> Option<Unreadable> {
    let rejection = last_rejection(parts).filter(|place| place.line >= first_line);
    let rejection = rejection.map(|place| Unreadable::at(place, Reason::Objection));
    rejection.or_else(|| beside(parts, first_line, last_line))
}

/// A heading speaks of the answer below it, even if boards that are only shown stand between them.
pub fn in_heading(parts: &Parts, last_line_before: u32, first_line: u32) -> Option<Unreadable> {
    let remarks = parts.remarks_between(last_line_before, first_line);
    let last_prose = remarks.iter().rfind(|remark| remark.is_prose());
    objection(last_prose.filter(|remark| remark.is_heading)?, true)
}

/// The remark's objection, if that is aimed at the answer next to the remark.
fn objection(remark: &Remark, is_heading: bool) -> Option<Unreadable> {
    let Objection { word, place, is_about_answer } = remark.objection?;
    let is_about_answer = is_about_answer || is_heading && word != Contrast;
    let has_other_subject = remark.words.has_any(&[Prompt, Parity]);
    let objects = word == Rejection || remark.is_short || is_about_answer && word != Condition;
    (objects && !has_other_subject).then(|| Unreadable::at(place, Reason::Objection))
}

/// Returns the likeliest reason why the text has no candidate.
pub fn why_none(parts: &Parts, context: &ReadContext<'_>) -> Unreadable {
    let Some(beginning) = parts.beginning else { return Unreadable::new(Reason::Empty) };
    let (size, asked) = (context.puzzle.size(), context.asked);
    if let Some(partial) = parts.first_fragment(FragmentKind::PartialBoard) {
        return Unreadable::at(partial.place, Reason::NoBoardOfSize(size));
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
        let is_given = grid.is_start || grid.is_goal;
        let reason = if is_given { Reason::OnlyPuzzle(asked) } else { Reason::LoneBoard(asked) };
        Some(Unreadable::at(grid.place, reason))
    };
    let reason = parts.statements.iter().rev().find_map(of_statement).or_else(of_board);
    reason.unwrap_or_else(|| {
        let on_last_line = parts.remarks.last().and_then(|last| on_line(parts, last.line)?.place);
        Unreadable::at(on_last_line.unwrap_or(beginning), Reason::NothingFound(asked, size))
    })
}
