//! The answers that are given in words: no path, no moves, or a length.

use tile_core::answer::{Answer, Path, Place, ReadContext};
use tile_core::puzzle::Puzzle;

use super::{Candidate, doubts};
use crate::parts::{FragmentKind, Parts, Statement, StatementKind};
use crate::tokens::Meaning::{self, Legend, NoAnswer, Not, Parity, Pointer, Prompt, Writer};
use crate::{Note, Reason, Unreadable};

fn candidate(answer: Answer, place: Place, parts: &Parts) -> Candidate {
    let doubt = doubts::on_line(parts, place.line).or_else(|| other_number(parts, place));
    Candidate::new(answer, place, place.line, doubt)
}

/// A number beside a statement is explained as a tile, but it may change the statement.
fn other_number(parts: &Parts, place: Place) -> Option<Unreadable> {
    let phrase = parts.phrase_on(place.line, place.line)?;
    let is_other = phrase.is_tiles() && phrase.moves.len() <= 2 && phrase.place != place;
    is_other.then(|| Unreadable::at(phrase.place, Reason::Unexplained))
}

/// The claim that there is no path, if the text concludes so. `offer` is the line of its first path
/// to the goal or list of moves.
pub fn no_path(parts: &Parts, offer: Option<u32>, context: &ReadContext<'_>) -> Option<Candidate> {
    use StatementKind::*;
    let is_solved = context.puzzle.start() == context.puzzle.goal();
    let is_explained = |said: &Statement| doubts::on_line(parts, said.place.line).is_none();
    let counts = |said: &&Statement| match (said.kind, offer) {
        // Above a path, words that cannot be read are a banner.
        (NoPath | GaveUp, Some(line)) => is_explained(said) || said.place.line >= line,
        (NoPath | GaveUp | ReachedLimit, None) => true,
        (Denial, None) => !is_solved && is_explained(said),
        _ => false,
    };
    let claims: Vec<&Statement> = parts.statements.iter().filter(counts).collect();
    let claim = claims.iter().rfind(|said| is_explained(said)).or(claims.last())?;
    let mut candidate = candidate(Answer::NoPath(claim.place), claim.place, parts);

    let objection = |said: &&Statement| {
        let doubt = doubts::on_line(parts, said.place.line)?;
        (doubt.is(Reason::Objection) && said.place > claim.place).then_some(doubt)
    };
    let stop = claims.iter().find(|said| matches!(said.kind, GaveUp | ReachedLimit));
    let gave_up = stop.map(|said| Unreadable::at(said.place, Reason::GaveUp));
    // On a solvable board the claim is wrong however it was meant.
    let no_conclusion = gave_up.or_else(|| not_a_conclusion(parts, claim.place));
    let mut later = parts.fragments.iter().filter(|fragment| fragment.place > claim.place);
    let partial = later.find(|fragment| fragment.kind == FragmentKind::PartialBoard);
    candidate.doubt = (candidate.doubt)
        .or_else(|| claims.iter().find_map(objection))
        .or(no_conclusion.filter(|_| !context.puzzle.is_solvable()))
        .or_else(|| contradiction(parts, claim.place, context))
        .or(partial.map(doubts::of_fragment));
    Some(candidate)
}

/// The words that make a claim of no path into a legend, or into a report on the writer's search.
fn not_a_conclusion(parts: &Parts, claim: Place) -> Option<Unreadable> {
    let words = parts.words_on(claim.line);
    if words.has(Writer) && words.has(Not) && !words.has(NoAnswer) {
        return Some(Unreadable::at(claim, Reason::GaveUp));
    }
    let above = parts.remark_above(claim.line);
    if above.is_some_and(|above| above.is_heading && above.words.has(Legend)) {
        return Some(Unreadable::at(claim, Reason::Hedged));
    }
    let below = parts.remark_below(claim.line)?;
    let is_about_claim =
        below.words.has_any(&[Writer, Pointer]) && !below.words.has_any(&[Parity, Prompt]);
    below.unexplained.filter(|_| is_about_claim).map(|place| doubts::of_token(parts, place))
}

/// Finds a statement that calls the puzzle solvable, though the one at `claim` denies that.
fn contradiction(parts: &Parts, claim: Place, context: &ReadContext<'_>) -> Option<Unreadable> {
    let is_unsolvable = !context.puzzle.is_solvable();
    let says_solvable = |said: &&Statement| {
        let is_plain = parts.remark(said.place.line).is_some_and(|remark| {
            remark.unexplained.is_none() && (remark.is_short || remark.words.has(Meaning::Solvable))
        });
        // A program that printed both and then failed may have got no further than its menu.
        let is_certain = said.place.line >= claim.line || !context.clean_exit;
        said.kind == StatementKind::Solvable && (is_certain || is_plain && is_unsolvable)
    };
    // A total may count the search, and so may a number that is larger than any shortest path.
    let is_later_length = |said: &&Statement| {
        let is_total = parts.words_on(said.place.line).has(Meaning::Total);
        matches!(said.kind, StatementKind::Length(1..=80)) && said.place > claim && !is_total
    };
    let length = parts.statements.iter().find(is_later_length).filter(|_| is_unsolvable);
    let said = parts.statements.iter().find(says_solvable).or(length)?;
    Some(Unreadable::at(said.place, Reason::Contradicts { line: claim.line }))
}

/// The path of no moves on a solved board: `0 moves`, `already solved`, `[]`.
pub fn no_moves(parts: &Parts, puzzle: &Puzzle) -> Option<Candidate> {
    use StatementKind::*;
    if puzzle.start() != puzzle.goal() {
        return None;
    }
    let is_followed_by_prose = |place: Place| {
        parts.remark_below(place.line).is_some_and(|remark| remark.unexplained.is_some())
    };
    let says_so = |said: &&Statement| match said.kind {
        Length(0) | Total(0) | LoneNumber(0) => true,
        EmptyList => !is_followed_by_prose(said.place),
        _ => false,
    };
    let claims = parts.statements.iter().filter(says_so);
    let candidates = claims.map(|said| empty_path(said.place, parts));
    let mut best = candidates.min_by_key(|candidate| candidate.doubt.is_some())?;
    let other_length = parts.statements.iter().find(|said| matches!(said.kind, Length(1..)));
    let reason = Reason::Contradicts { line: best.first_line };
    best.doubt = best.doubt.or(other_length.map(|said| Unreadable::at(said.place, reason)));
    Some(best)
}

pub fn empty_path(place: Place, parts: &Parts) -> Candidate {
    let candidate = candidate(Answer::Path(Path::of_moves(&[])), place, parts);
    Candidate { reaches_goal: true, solves: true, notes: vec![Note::StartOmitted], ..candidate }
}

/// The lengths that the text states, outside its `paths`. A cost or a depth is the length only
/// where no number is called the length or the answer.
pub fn lengths(parts: &Parts, paths: &[Candidate]) -> Vec<Candidate> {
    let is_inside_path = |said: &Statement| {
        let line = said.place.line;
        let above = &paths[..paths.partition_point(|path| path.first_line <= line)];
        let Some(path) = above.last().filter(|path| path.solves) else { return false };
        let is_bare = matches!(said.kind, StatementKind::LoneNumber(_));
        line < path.last_line || is_bare && line == path.last_line
    };
    let outside = || parts.statements.iter().filter(|said| !is_inside_path(said));
    let has_named = outside().any(|said| matches!(said.kind, StatementKind::Length(_)));
    let length = |said: &Statement| match said.kind {
        StatementKind::Length(moves) => Some(moves),
        StatementKind::Total(moves) if !has_named => Some(moves),
        // Among boards, a bare number is as likely their size.
        StatementKind::LoneNumber(moves) if !has_named || parts.grids.is_empty() => Some(moves),
        _ => None,
    };
    let stated = outside().filter_map(|said| Some((length(said)?, said.place)));
    stated.map(|(moves, place)| candidate(Answer::Length(moves, place), place, parts)).collect()
}
