//! The likeliest reason that a text holds no answer.

use super::boards::unread;
use crate::answer::scan::{ClaimKind, Found, ScrapKind};
use crate::answer::{Asked, Question, Unreadable};

pub fn why(found: &Found, question: &Question<'_>) -> Unreadable {
    let Some(beginning) = found.beginning else {
        return Unreadable { place: None, cause: "the answer is empty".into() };
    };
    let puzzle = question.puzzle;
    let wanted = if question.asked == Asked::Length { "length" } else { "path" };
    let scrap = |kind: ScrapKind| found.scraps.iter().find(|scrap| scrap.kind == kind);
    if let Some(scrap) = scrap(ScrapKind::PartialBoard) {
        let Unreadable { place, cause } = unread(scrap);
        return Unreadable { place, cause: format!("{cause} (the puzzle is {})", puzzle.size()) };
    }
    let of_claim = found.claims.iter().rev().find_map(|claim| {
        let cause = match claim.kind {
            ClaimKind::Hedged => {
                "this is negated, asked or conditional, so it claims nothing".into()
            }
            ClaimKind::Solvable => format!("this calls the puzzle solvable, but gives no {wanted}"),
            ClaimKind::Length(_) => "this gives a length, but the case asks for the path".into(),
            ClaimKind::LoneNumber(_) if found.grids.is_empty() => {
                "a lone number is no path; for one tile's move, write `tiles:` before it".into()
            }
            _ => return None,
        };
        Some(Unreadable::at(claim.place, cause))
    });
    let of_board = || {
        let grid = found.grids.last()?;
        let cause = if grid.is(puzzle.start()) || grid.is(puzzle.goal()) {
            format!("this repeats the puzzle, and no {wanted} follows")
        } else {
            format!("this board stands alone, and is no {wanted}")
        };
        Some(Unreadable::at(grid.place, cause))
    };
    of_claim.or_else(of_board).or_else(|| scrap(ScrapKind::Direction).map(unread)).unwrap_or_else(|| {
        let cause = match question.asked {
            Asked::Length => "found no length and no `no answer`; write, say, `5 moves`".into(),
            Asked::Path => format!(
                "found no {} board, no moves and no `no answer`; tile numbers need `tiles:` before them",
                puzzle.size()
            ),
        };
        Unreadable::at(beginning, cause)
    })
}
