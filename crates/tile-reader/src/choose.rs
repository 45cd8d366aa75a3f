//! Candidates to one answer.
//!
//! The strongest candidates count. They are one answer if they must get the same verdict. Otherwise
//! they are *rivals*, and the text is unreadable unless the case's `take` chooses among them.

use tile_core::answer::{Answer, ReadContext, Take};
use tile_core::puzzle::{Move, Puzzle};

use crate::candidates::{Candidate, Form, Strength};
use crate::{Note, Reason, Rival, Unreadable};

/// An unreadable answer lists at most this many rivals.
const MOST_LISTED: usize = 10;

/// Legal moves are no coincidence from this many on.
const FEWEST_TELLING_MOVES: usize = 4;

/// Returns the candidate that counts, if there is any. `candidates` are in the text's order.
pub fn choose(
    candidates: &[Candidate],
    context: &ReadContext<'_>,
) -> Option<Result<Candidate, Unreadable>> {
    let ReadContext { puzzle, take, .. } = *context;
    let strongest = candidates.iter().max_by_key(|candidate| {
        (candidate.strength, candidate.solves, candidate.form == Form::Boards)
    })?;
    let strong_moves = match &strongest.answer {
        Answer::Path(path) => Some(path.replay(puzzle.start()).0),
        _ => None,
    };
    let counts = |other: &&Candidate| is_rival(other, strongest, strong_moves.as_deref(), puzzle);
    let rivals = Vec::from_iter(candidates.iter().filter(counts));
    let differ =
        |[a, b]: &&[&Candidate; 2]| !agree((&a.answer, a.solves), (&b.answer, b.solves), context);
    let chosen = match (rivals.array_windows().find(differ), take) {
        // A doubt holds for all copies, unless it is only of how a list is to be read. Of sure
        // copies, boards show the most.
        (None, _) => rivals.iter().min_by_key(|copy| {
            let is_shared =
                copy.doubt.is_some() && !copy.is_list() || copy.has_doubt(Reason::Retracted);
            (!is_shared, copy.doubt.is_some(), copy.form != Form::Boards)
        })?,
        (_, Some(Take::First)) => rivals[0],
        (_, Some(Take::Last)) => rivals[rivals.len() - 1],
        (Some([_, second]), None) => {
            // A candidate's doubt may be all that sets the rivals apart.
            let doubt = rivals.iter().find_map(|rival| rival.doubt.clone());
            let doubt = doubt.unwrap_or(Unreadable::at(second.place, Reason::Rivals));
            return Some(Err(with_rivals(doubt, &rivals)));
        }
    };
    let mut chosen = Candidate::clone(chosen);
    chosen.notes.extend((rivals.len() > 1).then_some(Note::SeveralAnswers));
    Some(without_doubt(chosen))
}

/// Whether `other` counts beside the strongest candidate, which has these moves if it is a path.
fn is_rival(
    other: &Candidate,
    strongest: &Candidate,
    moves: Option<&[Move]>,
    puzzle: &Puzzle,
) -> bool {
    let is_chain = strongest.solves && strongest.form == Form::Boards;
    if is_chain && other.is_list() && !other.solves && other.doubt.is_some() {
        // Moves that may have been misread do not outweigh boards that solve the puzzle.
        false
    } else if other.solves && !strongest.solves {
        // Nothing is blamed while a right path may be meant, except a path that is surely the answer.
        let is_sure = strongest.strength == Strength::Strong && strongest.form != Form::Words;
        // A program may print a `>` before each board.
        let may_be_own = other.form == Form::Boards && other.has_doubt(Reason::Quoted);
        other.strength != Strength::Aside || may_be_own || !is_sure
    } else {
        let is_plausible = other.strength == Strength::Plausible;
        other.strength == strongest.strength
            || is_plausible && challenges(other, strongest.form, moves, puzzle)
    }
}

/// Whether a plausible path may be another answer than a strong one of this form, with these moves.
/// Neither the beginning of the strong path nor a path from another board is.
fn challenges(plausible: &Candidate, form: Form, strong: Option<&[Move]>, puzzle: &Puzzle) -> bool {
    let (Answer::Path(path), Some(strong)) = (&plausible.answer, strong) else {
        return !plausible.is_list();
    };
    let (moves, _) = path.replay(puzzle.start());
    let is_legal = moves.len() == path.steps.len();
    let is_telling = plausible.form == form
        || is_legal && moves.len() >= FEWEST_TELLING_MOVES && plausible.form != Form::Tiles;
    path.begins_at(puzzle.start()) && is_telling && !(is_legal && strong.starts_with(&moves))
}

/// Returns the candidate if nothing puts it in doubt. Otherwise it is the doubt's only rival.
pub fn without_doubt(mut chosen: Candidate) -> Result<Candidate, Unreadable> {
    match chosen.doubt.take() {
        Some(doubt) => Err(with_rivals(doubt, &[&chosen])),
        None => Ok(chosen),
    }
}

fn with_rivals(mut unreadable: Unreadable, rivals: &[&Candidate]) -> Unreadable {
    for Candidate { answer, place, last_line, .. } in rivals.iter().take(MOST_LISTED) {
        let rival = Rival { answer: answer.clone(), line: place.line, last_line: *last_line };
        unreadable.cause.rivals.push(rival);
    }
    unreadable
}

/// Whether the answers in two texts are one answer, and not rivals.
pub fn are_one_answer(one: &Answer, other: &Answer, context: &ReadContext<'_>) -> bool {
    let solves =
        |answer: &Answer| matches!(answer, Answer::Path(path) if path.solves(context.puzzle));
    agree((one, solves(one)), (other, solves(other)), context)
}

/// Whether two answers must get the same verdict. Each comes with whether it solves the puzzle.
fn agree(one: (&Answer, bool), other: (&Answer, bool), context: &ReadContext<'_>) -> bool {
    let start = context.puzzle.start();
    // The length that an answer states, or shows by a legal path to the goal.
    let length = |(answer, solves): (&Answer, bool)| match answer {
        Answer::Length(length, _) => Some(*length),
        Answer::Path(path) if solves => {
            Some(context.rules.move_cost.of(start, &path.replay(start).0))
        }
        _ => None,
    };
    match (one, other) {
        ((Answer::NoPath(_), _), (Answer::NoPath(_), _)) => true,
        ((Answer::Solvable(_), _), (Answer::Solvable(_), _)) => true,
        ((Answer::Path(a), false), (Answer::Path(b), false)) => {
            let have_same_moves =
                || a.steps.len() == b.steps.len() && a.replay(start) == b.replay(start);
            a.begins_at(start) == b.begins_at(start) && (!a.begins_at(start) || have_same_moves())
        }
        _ => length(one).is_some() && length(one) == length(other),
    }
}
