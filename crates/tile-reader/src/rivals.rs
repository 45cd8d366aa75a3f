//! The last step: candidates to one answer.
//!
//! Several candidates are one answer if they must get the same verdict. Otherwise they are rivals,
//! and their order never decides between them unless the case's `take` says so.

use tile_core::answer::{Answer, Take};
use tile_core::puzzle::Puzzle;

use super::candidates::Candidate;
use super::{Note, Reason, Rival, RivalKind, Unreadable};

/// An unreadable answer lists at most this many rivals.
const MOST_LISTED: usize = 10;

/// `candidates` are in the text's order, and there is at least one.
pub fn choose(
    mut candidates: Vec<Candidate>,
    take: Option<Take>,
    puzzle: &Puzzle,
) -> Result<Candidate, Unreadable> {
    let has_several = candidates.len() > 1;
    let all_agree = candidates.windows(2).all(|pair| agree(&pair[0], &pair[1], puzzle));
    let index = match take {
        _ if all_agree => best_of_equals(&candidates),
        Some(Take::First) => 0,
        Some(Take::Last) => candidates.len() - 1,
        None => return Err(disagreement(&candidates, puzzle)),
    };
    let mut chosen = candidates.swap_remove(index);
    if has_several {
        chosen.notes.push(Note::SeveralAnswers);
    }
    chosen.doubt.take().map_or(Ok(chosen), Err)
}

fn agree(one: &Candidate, other: &Candidate, puzzle: &Puzzle) -> bool {
    are_one((&one.answer, one.solves), (&other.answer, other.solves), puzzle)
}

/// Whether the answers in two texts are one answer, and not rivals.
pub fn are_one_answer(one: &Answer, other: &Answer, puzzle: &Puzzle) -> bool {
    let solves = |answer: &Answer| matches!(answer, Answer::Path(path) if path.solves(puzzle));
    are_one((one, solves(one)), (other, solves(other)), puzzle)
}

/// Each answer comes with whether it is a legal path to the goal.
fn are_one(one: (&Answer, bool), other: (&Answer, bool), puzzle: &Puzzle) -> bool {
    let start = puzzle.start();
    match (one, other) {
        ((Answer::NoPath(_), _), (Answer::NoPath(_), _)) => true,
        ((Answer::Path(a), false), (Answer::Path(b), false)) => {
            let have_same_moves =
                || a.steps.len() == b.steps.len() && a.replay(start) == b.replay(start);
            a.begins_at(start) == b.begins_at(start) && (!a.begins_at(start) || have_same_moves())
        }
        _ => length(one).is_some() && length(one) == length(other),
    }
}

/// The length that an answer states, or shows by a legal path to the goal.
fn length((answer, solves): (&Answer, bool)) -> Option<usize> {
    match answer {
        Answer::Length(moves, _) => Some(*moves),
        Answer::Path(path) if solves => Some(path.steps.len()),
        _ => None,
    }
}

/// An unknown word beside one copy of an answer leaves the other copies sure. Any other doubt
/// holds for all. Of sure copies, boards show the most.
fn best_of_equals(candidates: &[Candidate]) -> usize {
    let rank = |index: &usize| match &candidates[*index].doubt {
        Some(doubt) if !doubt.is(Reason::Unexplained) => 0,
        None if !candidates[*index].notes.contains(&Note::MovesOnly) => 1,
        None => 2,
        Some(_) => 3,
    };
    (0..candidates.len()).min_by_key(rank).unwrap_or(0)
}

/// The first doubt if there is one, since it may be all that sets the rivals apart.
fn disagreement(candidates: &[Candidate], puzzle: &Puzzle) -> Unreadable {
    let differing = candidates.windows(2).find(|pair| !agree(&pair[0], &pair[1], puzzle));
    let place = differing.map(|pair| pair[1].place);
    let doubt = candidates.iter().find_map(|candidate| candidate.doubt.clone());
    let mut unreadable = doubt.unwrap_or(Unreadable { place, ..Unreadable::new(Reason::Rivals) });
    let rival = |candidate: &Candidate| Rival {
        line: candidate.place.line,
        last_line: candidate.last_line,
        kind: match &candidate.answer {
            Answer::NoPath(_) => RivalKind::NoPath,
            Answer::Length(..) => RivalKind::Length,
            Answer::Path(_) if candidate.solves => RivalKind::PathToGoal,
            Answer::Path(_) => RivalKind::FaultyPath,
        },
        moves: match &candidate.answer {
            Answer::NoPath(_) => None,
            Answer::Length(moves, _) => Some(*moves),
            Answer::Path(path) => Some(path.steps.len()),
        },
    };
    unreadable.cause.rivals = candidates.iter().take(MOST_LISTED).map(rival).collect();
    unreadable
}
