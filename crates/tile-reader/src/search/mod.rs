//! Reads the answers that only a lab on search asks for: a trace, a tree, or an estimate.
//!
//! Each is handed on as a [`Path`] of boards, which need not be one move apart. An
//! estimate is the start alone, with its h.

mod attach;
mod boards;
mod estimate;

use tile_core::answer::{Answer, Asked, Path, Place, ReadContext, Values};

use super::candidates::{self, Candidate};
use super::parts::{FragmentKind, Parts};
use super::{Reason, Unreadable};

/// The values of an answer's boards, by the places of the boards, in the order of the text.
pub type BoardValues = Vec<(Place, Values)>;

pub fn choose(parts: &Parts, context: &ReadContext<'_>) -> Result<Candidate, Unreadable> {
    let mut fragments = parts.fragments.iter();
    if let Some(cell) = fragments.find(|fragment| fragment.kind == FragmentKind::DoubtfulCell) {
        return Err(Unreadable::at(cell.place, Reason::DoubtfulCell));
    }
    let offer = match context.asked {
        Asked::Heuristic => estimate::find(parts, context),
        _ => boards::find(parts, context),
    };
    let complete = offer.as_ref().ok().and_then(Option::as_ref).filter(|offer| offer.reaches_goal);
    let complete_line = complete.map(|offer| offer.first_line);
    // The `-1` that is an estimate is no claim as well.
    let claim = candidates::no_path(parts, complete_line, context)
        .filter(|claim| Some(claim.first_line) != complete_line);
    let mut chosen = match (claim, complete_line) {
        (Some(claim), Some(line)) if context.puzzle.is_solvable() => {
            return Err(Unreadable::at(claim.place, Reason::Contradicts { line }));
        }
        (Some(claim), _) => claim,
        (None, _) => offer?.ok_or_else(|| why_none(parts, context))?,
    };
    chosen.doubt.take().map_or(Ok(chosen), Err)
}

fn why_none(parts: &Parts, context: &ReadContext<'_>) -> Unreadable {
    let unreadable = candidates::why_none(parts, context);
    match unreadable.place {
        Some(place) if unreadable.is(Reason::LoneNumber) || unreadable.is(Reason::OnlyLength) => {
            Unreadable::at(place, Reason::NothingFound(context.asked, context.puzzle.size()))
        }
        _ => unreadable,
    }
}

/// The values that belong to the boards of `answer`.
pub fn values_of(
    candidate: &Candidate,
    parts: &Parts,
    asked: Asked,
) -> Result<BoardValues, Unreadable> {
    // A fault in a path comes before its values.
    let is_checked = candidate.solves || asked.is_about_search();
    match &candidate.answer {
        _ if !is_checked => Ok(Vec::new()),
        Answer::Path(path) if asked == Asked::Heuristic => {
            Ok(Vec::from_iter(path.place_of(0).and_then(|place| estimate::at(place, parts))))
        }
        Answer::Path(path) if !parts.search.values.is_empty() => attach::attach(path, parts),
        _ => Ok(Vec::new()),
    }
}

/// What could make a right trace or tree look wrong: something among its boards that was not read
/// as one, or boards that are listed for another purpose.
pub fn doubt_of_fault(path: &Path, parts: &Parts, asked: Asked) -> Option<Unreadable> {
    let (first, last) = (path.place_of(0)?, path.place_of(path.steps.len())?);
    let is_among = |place: &Place| (first..last).contains(place);
    let list = parts.search.other_lists.iter().copied().find(is_among);
    let mut fragments = parts.fragments.iter().filter(|fragment| is_among(&fragment.place));
    let fragment = fragments
        .find(|fragment| asked == Asked::Trace || fragment.kind != FragmentKind::EmptyStep);
    let list = list.map(|place| Unreadable::at(place, Reason::OtherBoards));
    list.or(fragment.map(candidates::doubts::of_fragment))
}
