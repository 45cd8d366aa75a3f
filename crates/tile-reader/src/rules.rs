//! What is written with a path, held to a course's own rules: its directions, and its cost.

use tile_core::answer::{Action, Answer, Directions, Path, Place, ReadContext, Step};
use tile_core::puzzle::Move;

use crate::candidates::step_places;
use crate::parts::{MoveNotation, MovePhrase, Parts, Statement, StatementKind};
use crate::tokens::Meaning;
use crate::tokens::Meaning::{Blank, Example, Going, Instance, Legend, Prompt, Tile};
use crate::{Reason, Rival, Unreadable};

/// If the text gives a right path only in the other kind of direction than the case asks for, as
/// a list or beside its boards, the answer becomes what those directions mean by the case's rule.
/// Returns a doubt if each move has a direction beside it, and they are of neither kind.
pub fn hold_to_directions(
    answer: &mut Answer,
    parts: &Parts,
    context: &ReadContext<'_>,
) -> Option<Unreadable> {
    let (asked, puzzle) = (context.rules.directions, context.puzzle);
    let Answer::Path(path) = answer else { return None };
    // From the goal back to the start, each kind of direction looks like the other.
    let runs_forwards = step_places(path).is_sorted() && !path.steps.is_empty();
    if asked == Directions::Either || !runs_forwards || !path.solves(puzzle) {
        return None;
    }
    let (moves, written) = (path.replay(puzzle.start()).0, directions(path, parts));
    let find = |read: fn(Move) -> Move| {
        written.windows(moves.len()).find(|list| {
            list.iter().map(|&(way, _)| read(asked.name_of(way))).eq(moves.iter().copied())
        })
    };
    if find(|way| way).is_some() {
        return None;
    } else if let Some(opposite) = find(Move::opposite) {
        let step = |&(way, place)| Step { action: Action::MoveBlank(asked.name_of(way)), place };
        *path = Path { first: None, steps: opposite.iter().map(step).collect() };
        return None;
    }
    let (line, end) = (step_places(path).min()?.line, step_places(path).max()?);
    let last_board = parts.grids.iter().find(|grid| grid.place == end);
    let last_line = last_board.map_or(end.line, |grid| grid.last_line);
    // Arrows may only join the boards.
    let is_caption = |&&(_, place): &&(Move, Place)| {
        let phrase = parts.phrase_on(place.line, place.line);
        (line.saturating_sub(2)..=last_line + 2).contains(&place.line)
            && phrase.is_some_and(|phrase| phrase.notation != MoveNotation::Arrows)
    };
    let captions = Vec::from_iter(written.iter().filter(is_caption));
    // Stray directions may stand among the right ones.
    let mut rest = captions.iter();
    let agree = moves.iter().all(|&way| rest.any(|&&(said, _)| said == asked.name_of(way)));
    if agree || captions.len() < moves.len() {
        return None;
    }
    let mut doubt = Unreadable::at(captions[0].1, Reason::OtherDirections);
    doubt.cause.rivals.push(Rival { answer: answer.clone(), line, last_line });
    Some(doubt)
}

/// Returns the directions in the text that may name the moves of `path`.
fn directions(path: &Path, parts: &Parts) -> Vec<(Move, Place)> {
    let is_listed = |phrase: &MovePhrase| {
        let first = parts.moves[phrase.moves.start].place;
        path.steps.binary_search_by_key(&first, |step| step.place).is_ok()
    };
    let may_name_moves = |phrase: &MovePhrase| {
        let is_ornament = phrase.notation == MoveNotation::Arrows && !phrase.is_long();
        let is_named = phrase.words.has_any(&[Meaning::Move, Meaning::Moves, Going, Blank, Tile]);
        let is_other = phrase.words.has_any(&[Legend, Prompt, Instance, Example])
            || parts.aside_on(phrase.place.line).is_some()
            || phrase.moves.len() > path.steps.len();
        (is_named || !phrase.is_in_prose && !is_ornament) && !is_other
    };
    let phrases = parts.phrases.iter().filter(|phrase| is_listed(phrase) || may_name_moves(phrase));
    let moves = phrases.flat_map(|phrase| &parts.moves[phrase.moves.clone()]);
    moves.filter_map(|written| Some((written.direction?, written.place))).collect()
}

/// Returns a doubt if the text states costs, and none of them is that of the legal path in `answer`.
pub fn other_cost(answer: &Answer, parts: &Parts, context: &ReadContext<'_>) -> Option<Unreadable> {
    let (Answer::Path(path), start) = (answer, context.puzzle.start()) else { return None };
    let (line, last_line) = (step_places(path).min()?.line, step_places(path).max()?.line);
    let cost = context.rules.move_cost.of(start, &path.replay(start).0);
    let as_cost = |said: &Statement| match said.kind {
        StatementKind::Cost(stated) => Some((stated, said.place)),
        _ => None,
    };
    let costs = Vec::from_iter(parts.statements.iter().filter_map(as_cost));
    // The costs may also be those of the single steps.
    let sum: usize = costs.iter().map(|&(stated, _)| stated).sum();
    let agrees = sum == cost || costs.iter().any(|&(stated, _)| stated == cost);
    let &(stated, place) = costs.last().filter(|_| !agrees)?;
    let mut doubt = Unreadable::at(place, Reason::OtherCost { stated, cost });
    doubt.cause.rivals.push(Rival { answer: answer.clone(), line, last_line });
    Some(doubt)
}
