//! The second pass: decides which of the things found are the answer.
//!
//! Chains of boards and lists of moves each become a [`Candidate`]. The last one counts, unless
//! something casts doubt on it. A doubt is never settled by a guess: it makes the text unreadable.

mod boards;
mod chains;
mod length;
mod lists;
mod nothing;

use chains::Chain;
pub use chains::echo;
use lists::List;

use super::scan::{ClaimKind, Found, MAX_MOVES, ScrapKind};
use super::{Answer, Asked, Note, Path, Place, Question, Unreadable};
use crate::puzzle::{Move, Puzzle};

/// Something that may be the answer's path.
struct Candidate {
    path: Path,
    /// Where its first and its last step are written.
    span: (Place, Place),
    is_numbered: bool,
    /// Whether it ends at the goal, legally or not.
    reaches_goal: bool,
    solves: bool,
    notes: Vec<Note>,
    doubt: Option<Unreadable>,
}

pub fn select(
    found: &Found,
    question: &Question<'_>,
    notes: &mut Vec<Note>,
) -> Result<Answer, Unreadable> {
    let puzzle = question.puzzle;
    if let Some(place) = found.overflow {
        return Err(Unreadable::at(place, format!("the answer has more than {MAX_MOVES} moves")));
    }
    if question.asked == Asked::Length
        && let Some((moves, place)) = length::stated(found)?
    {
        return Ok(Answer::Length(moves, place));
    }
    let (attempts, lone): (Vec<_>, Vec<_>) = chains::chains(found, puzzle)
        .into_iter()
        .partition(|chain| boards::is_attempt(chain, puzzle));
    let mut candidates = candidates(&attempts, found, puzzle);
    if candidates.is_empty() {
        candidates.extend(shortest_of_answers(&lone, found, puzzle));
    }
    if let Some(place) = no_answer(&candidates, found, question.clean_exit)? {
        let has_more =
            !found.grids.is_empty() || found.prose.iter().any(|prose| prose.line != place.line);
        notes.extend(has_more.then_some(Note::ExtraOutput));
        return Ok(Answer::NoPath(place));
    }
    let last = candidates.pop().ok_or_else(|| nothing::why(found, question))?;
    if let Some(doubt) = last.doubt {
        return Err(doubt);
    }
    agrees_with_numbered(&last, &candidates, puzzle)?;
    is_no_afterword(&last, &candidates)?;
    ends_the_text(&last, &lone, puzzle)?;
    notes.extend(&last.notes);
    notes.extend((!candidates.is_empty()).then_some(Note::SeveralAnswers));
    notes.extend(has_extra_output(&last.path, found).then_some(Note::ExtraOutput));
    notes.extend(has_wrong_count(&last, found).then_some(Note::WrongCount));
    Ok(Answer::Path(last.path))
}

/// Every path in the text, in its order.
fn candidates(attempts: &[Chain<'_>], found: &Found, puzzle: &Puzzle) -> Vec<Candidate> {
    let mut candidates: Vec<_> =
        attempts.iter().map(|c| boards::candidate(c, found, puzzle)).collect();
    let mut lists = lists::lists(found, puzzle);
    // Moves written among a chain's boards are captions, and so are like ones just after it.
    let mut longest_caption = vec![0; attempts.len()];
    lists.retain(|list| {
        let (begin, _) = list.span();
        let Some(index) =
            attempts.partition_point(|chain| chain.first().place < begin).checked_sub(1)
        else {
            return attempts.is_empty() || list.motions.len() > 1;
        };
        if is_among(list, &attempts[index]) {
            longest_caption[index] = list.motions.len().max(longest_caption[index]);
            if list.solves(puzzle) && list.motions.len() > 1 && !candidates[index].solves {
                let cause = "these moves solve the puzzle, but the boards around them do not";
                candidates[index].doubt.get_or_insert(Unreadable::at(begin, cause));
            }
            return false;
        }
        let is_caption = list.is_lone_arrow || list.motions.len() <= longest_caption[index];
        !is_caption || list.motions.len() >= candidates[index].path.steps.len().max(2)
    });
    let mut of_lists: Vec<_> =
        lists.iter().map(|list| lists::candidate(list, found, puzzle)).collect();
    if let Some(last) = of_lists.last_mut() {
        last.doubt = last.doubt.take().or_else(|| lists::doubt_of_joining(&lists, puzzle));
    }
    candidates.extend(of_lists);
    candidates.sort_by_key(|candidate| candidate.span.0);
    candidates
}

fn is_among(list: &List, chain: &Chain<'_>) -> bool {
    let (begin, last) = (list.span().0, chain.last());
    begin < last.place || begin.line <= last.last_line && last.place.line < last.last_line
}

/// An answer of one board, or of none where the start is the goal.
fn shortest_of_answers(lone: &[Chain<'_>], found: &Found, puzzle: &Puzzle) -> Option<Candidate> {
    if let Some(chain) = lone.last() {
        let candidate = boards::candidate(chain, found, puzzle);
        let is_whole_text =
            found.grids.len() == 1 && found.prose.is_empty() && found.claims.is_empty();
        let is_begun = chain.first().is(puzzle.start()) || chain.first().is_labelled_first();
        return (candidate.solves || is_whole_text && is_begun).then_some(candidate);
    }
    let says_zero =
        found.last_claim(ClaimKind::Length(0)).or(found.last_claim(ClaimKind::LoneNumber(0)));
    let place = says_zero.filter(|_| puzzle.start() == puzzle.goal())?;
    Some(Candidate {
        path: Path::of_moves(&[]),
        span: (place, place),
        is_numbered: false,
        reaches_goal: true,
        solves: true,
        notes: vec![Note::StartOmitted],
        doubt: length::stated(found).err(),
    })
}

/// Where the text says that there is no answer, if that is its answer.
fn no_answer(
    candidates: &[Candidate],
    found: &Found,
    clean_exit: bool,
) -> Result<Option<Place>, Unreadable> {
    let is_whole_text = candidates.is_empty() && found.grids.is_empty() && found.prose.len() <= 1;
    let denial = found.last_claim(ClaimKind::Denial).filter(|place| {
        is_whole_text && found.claims.len() == 1 && Some(*place) == found.beginning
    });
    let Some(claim) = found.last_claim(ClaimKind::NoAnswer).or(denial) else { return Ok(None) };
    if let Some(path) = candidates.iter().rfind(|candidate| candidate.reaches_goal) {
        if claim < path.span.1 {
            return Ok(None);
        }
        let line = path.span.0.line;
        let cause =
            format!("this says that there is no answer, after a path to the goal from line {line}");
        return Err(Unreadable::at(claim, cause));
    }
    // A program that printed both and then failed may have got no further than its menu.
    if let Some(place) =
        found.last_claim(ClaimKind::Solvable).filter(|&it| it > claim || !clean_exit)
    {
        let cause =
            format!("this calls the puzzle solvable, but line {} says it is not", claim.line);
        return Err(Unreadable::at(place, cause));
    }
    let mut later = found.scraps.iter().filter(|scrap| scrap.place > claim);
    match later.find(|scrap| scrap.kind == ScrapKind::PartialBoard) {
        Some(scrap) => Err(boards::unread(scrap)),
        None => Ok(Some(claim)),
    }
}

/// Numbered steps are a deliberate answer, so one that follows them must be the same.
fn agrees_with_numbered(
    last: &Candidate,
    earlier: &[Candidate],
    puzzle: &Puzzle,
) -> Result<(), Unreadable> {
    let numbered = earlier.iter().rposition(|candidate| candidate.is_numbered);
    let Some(index) = numbered.filter(|_| !last.is_numbered) else { return Ok(()) };
    let outline = |candidate: &Candidate| {
        let path = &candidate.path;
        (path.begins_at(puzzle.start()), path.steps.len(), path.replay(puzzle.start()).0)
    };
    let expected = outline(&earlier[index]);
    match earlier[index + 1..].iter().chain([last]).find(|later| outline(later) != expected) {
        None => earlier[index].doubt.clone().map_or(Ok(()), Err),
        Some(other) => {
            let line = earlier[index].span.0.line;
            let cause =
                format!("this answer differs from the numbered steps that begin on line {line}");
            Err(Unreadable::at(other.span.0, cause))
        }
    }
}

/// A few letters or directions after a whole path may be a name, a legend or a remark.
fn is_no_afterword(last: &Candidate, earlier: &[Candidate]) -> Result<(), Unreadable> {
    let is_few = last.notes.contains(&Note::MovesOnly) && last.path.steps.len() <= Move::ALL.len();
    match earlier.iter().rfind(|candidate| candidate.solves).filter(|_| is_few && !last.solves) {
        Some(whole) => {
            let line = whole.span.0.line;
            let cause =
                format!("this may be more moves, or only words after the path from line {line}");
            Err(Unreadable::at(last.span.0, cause))
        }
        None => Ok(()),
    }
}

/// After the answer the puzzle may be shown again, but any other board may be one more step.
fn ends_the_text(last: &Candidate, lone: &[Chain<'_>], puzzle: &Puzzle) -> Result<(), Unreadable> {
    let is_list = last.notes.contains(&Note::MovesOnly);
    let end = is_list.then(|| last.path.replay(puzzle.start()).1);
    let is_recap = |chain: &Chain<'_>| {
        let grid = chain.first();
        chain.grids.len() == 2
            || grid.is(puzzle.goal())
            || end.as_ref().is_some_and(|end| grid.is(end) || grid.is(puzzle.start()))
    };
    match lone.iter().find(|chain| chain.first().place > last.span.1 && !is_recap(chain)) {
        Some(chain) => {
            let cause = "this board follows the answer; it may be one more step or a new answer";
            Err(Unreadable::at(chain.first().place, cause))
        }
        None => Ok(()),
    }
}

fn has_extra_output(path: &Path, found: &Found) -> bool {
    let mut lines: Vec<u32> =
        (0..=path.steps.len()).filter_map(|step| Some(path.place_of(step)?.line)).collect();
    lines.sort_unstable();
    let shown =
        path.steps.iter().filter(|step| matches!(step.action, super::Action::Show(_))).count();
    // A solved board may stand twice, as in the lab format.
    let boards = shown + usize::from(path.first.is_some()) + usize::from(path.steps.is_empty());
    found.grids.len() > boards
        || found.prose.iter().any(|prose| lines.binary_search(&prose.line).is_err())
}

fn has_wrong_count(last: &Candidate, found: &Found) -> bool {
    let mut lengths = found
        .claims
        .iter()
        .filter_map(|claim| match claim.kind {
            ClaimKind::Length(moves) => Some(moves),
            _ => None,
        })
        .peekable();
    last.solves && lengths.peek().is_some() && lengths.all(|moves| moves != last.path.steps.len())
}
