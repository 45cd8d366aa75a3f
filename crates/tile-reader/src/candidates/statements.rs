//! The answers that are given in words: no path, solvable, no moves, or a length.

use tile_core::answer::{Answer, Asked, MoveCost, Path, Place, ReadContext};
use tile_core::puzzle::Puzzle;

use super::{Candidate, Form, Strength, doubts};
use crate::parts::{FragmentKind, Grid, Parts, Remark, Statement, StatementKind};
use crate::tokens::Meaning::{self, But, Legend, Method, Parity, Searched, Source, Writer};
use crate::{Note, Reason, Unreadable};

/// A sentence with more unknown words than this may be about anything.
const MOST_UNKNOWN_WORDS: usize = 3;

fn candidate(answer: Answer, place: Place, parts: &Parts) -> Candidate {
    let doubt = doubts::retraction(parts, place, place);
    Candidate { form: Form::Words, ..Candidate::new(answer, place, place.line, doubt) }
}

fn unknown_words(parts: &Parts, place: Place) -> usize {
    parts.remark_at(place).map_or(0, |remark| remark.unknown_words)
}

/// The claim that there is no path, if the text concludes so. `offer` is the end of its paths
/// to the goal and lists of moves.
pub fn no_path(
    parts: &Parts,
    offer: Option<Place>,
    context: &ReadContext<'_>,
) -> Option<Candidate> {
    use StatementKind::*;
    let puzzle = context.puzzle;
    let follows_offer = |said: &Statement| {
        let is_next = |end: Place| parts.remarks_between(end.line, said.place.line).is_empty();
        offer.is_some_and(|end| end < said.place && is_next(end))
    };
    let counts = |said: &&Statement| match said.kind {
        NoPath => true,
        GaveUp => offer.is_none_or(|end| end < said.place),
        ReachedLimit => offer.is_none(),
        Denial => offer.is_none() && puzzle.start() != puzzle.goal() || follows_offer(said),
        _ => false,
    };
    // A program may try several boards. A claim under one that has no path is about that board.
    let is_about_other_board = |said: &Statement| {
        let shown = &parts.grids[..parts.grids.partition_point(|grid| grid.place < said.place)];
        let board = |grid: &Grid| Some(puzzle.continued_from(grid.tiles.board()?.clone()));
        let last = shown.iter().rev().take(2).find(|grid| !grid.is_goal).and_then(board);
        last.is_some_and(|last| !last.is_solvable()) && puzzle.is_solvable()
    };
    let strength = |said: &Statement| {
        // Beside a path, other words make a claim a banner, or a report on another search.
        let most = if offer > Some(said.place) { 0 } else { MOST_UNKNOWN_WORDS };
        let is_plain = offer.is_none()
            || parts
                .remark_at(said.place)
                .is_some_and(|it| it.unknown_words <= most && !it.words.has(Method));
        if parts.aside_on(said.place.line).is_some() && !follows_offer(said) {
            Strength::Aside
        } else if follows_offer(said) || is_plain && !is_about_other_board(said) {
            Strength::Strong
        } else {
            Strength::Weak
        }
    };
    let claims = Vec::from_iter(parts.statements.iter().filter(counts));
    let claim = claims.iter().max_by_key(|said| strength(said))?;
    let mut candidate = candidate(Answer::NoPath(claim.place), claim.place, parts);
    // Beside a path, a claim that is taken back or supposed is no rival.
    let is_withdrawn = candidate.doubt.is_some() && offer.is_some() && !follows_offer(claim);
    candidate.strength = if is_withdrawn { Strength::Weak } else { strength(claim) };
    let is_stop = |said: &&&Statement| {
        matches!(said.kind, GaveUp | ReachedLimit) && strength(said) == strength(claim)
    };
    let stop = claims.iter().rfind(is_stop).map(|said| said.place);
    // On a solvable board the claim is wrong however it was meant, unless more boards follow.
    let doubt = if context.rules.max_depth.is_some() {
        // Stopping is a conclusion here, and may be right on any board.
        let later = later_board(parts, claim.place).filter(|_| puzzle.is_solvable());
        let may_be_stop = puzzle.is_solvable() || stop.is_some();
        let other = other_ending(parts, claims.last()?.place).filter(|_| may_be_stop);
        later.or(other).or_else(|| no_conclusion(parts, claim.place, None))
    } else if puzzle.is_solvable() {
        later_board(parts, claim.place)
    } else {
        no_conclusion(parts, claim.place, stop)
    };
    candidate.add_doubt(doubt.or_else(|| contradiction(parts, claim.place, context)));
    Some(candidate)
}

/// Finds what shows that the search did not end at `max_depth`, with its last claim at `claim`.
fn other_ending(parts: &Parts, claim: Place) -> Option<Unreadable> {
    let mut own = parts.statements.iter().filter(|said| parts.aside_on(said.place.line).is_none());
    own.find_map(|said| match said.kind {
        StatementKind::Breakdown => Some(Unreadable::at(said.place, Reason::Breakdown)),
        StatementKind::GoesOn if said.place > claim => {
            Some(Unreadable::at(said.place, Reason::GoesOn))
        }
        _ => None,
    })
}

/// Finds boards after a claim. They may be a path that was not read, or that of another puzzle.
fn later_board(parts: &Parts, claim: Place) -> Option<Unreadable> {
    let board =
        parts.grids.iter().find(|grid| grid.place > claim && !grid.is_start && !grid.is_goal);
    let board = board.map(|grid| Unreadable::at(grid.place, Reason::BoardAfterAnswer));
    let unread = match parts.fragments_from(claim) {
        [only] if only.kind != FragmentKind::PartialBoard => None,
        fragments => fragments.first(),
    };
    board.or(unread.map(doubts::of_fragment))
}

/// Finds what makes a claim less than a conclusion: giving up at `stop`, a legend, or a story about
/// the writer. A reason makes it one again.
fn no_conclusion(parts: &Parts, claim: Place, stop: Option<Place>) -> Option<Unreadable> {
    let has_reason = |remarks: &[Remark]| remarks.iter().any(|it| it.words.has(Parity));
    let stop = stop.filter(|&stop| stop >= claim || !has_reason(parts.remarks_of(stop, claim)));
    let is_legend = |above: &Remark| above.is_heading && above.words.has(Legend);
    let is_story = |it: &Remark| {
        let is_long = it.unknown_words > MOST_UNKNOWN_WORDS && !it.words.has(Searched);
        is_long && it.words.has_any(&[Writer, But, Source]) && !has_reason(&parts.remarks)
    };
    let is_unsure = parts.remark_before(claim).is_some_and(is_legend)
        || parts.remark_at(claim).is_some_and(is_story);
    let unsure = is_unsure.then(|| Unreadable::at(claim, Reason::MayConclude));
    stop.map(|stop| Unreadable::at(stop, Reason::GaveUp)).or(unsure)
}

/// Finds a statement that calls the puzzle solvable, though the one at `claim` denies that.
fn contradiction(parts: &Parts, claim: Place, context: &ReadContext<'_>) -> Option<Unreadable> {
    let is_unsolvable = !context.puzzle.is_solvable();
    let contradicts = |said: &&Statement| {
        let Some(remark) = parts.remark_at(said.place) else { return false };
        let is_plain = remark.unknown_words == 0 && is_unsolvable;
        match said.kind {
            _ if parts.aside_on(said.place.line).is_some() => false,
            // `Solvable:` is the label of a reply on the next line.
            StatementKind::Solvable if remark.is_heading && context.asked == Asked::Solvable => {
                false
            }
            // A program that printed both and then failed may have got no further than its menu.
            StatementKind::Solvable if said.place > claim || !context.clean_exit => {
                remark.unknown_words <= MOST_UNKNOWN_WORDS
            }
            StatementKind::Solvable => {
                is_plain && (remark.is_short || remark.words.has(Meaning::Solvable))
            }
            // A total may count the search, and so may a number that is larger than any path.
            StatementKind::Length(1..=80) => {
                let may_be_right = is_unsolvable || context.rules.max_depth.is_some();
                may_be_right && said.place > claim && !remark.words.has(Meaning::Total)
            }
            _ => false,
        }
    };
    let said = parts.statements.iter().find(contradicts)?;
    Some(Unreadable::at(said.place, Reason::Contradicts { line: claim.line }))
}

/// The claims that there is a path, where only that is asked.
pub fn solvable(parts: &Parts) -> impl Iterator<Item = Candidate> {
    // `Solvable:` is only a label, and `loaded successfully` is about something else.
    let is_claim = |it: &Remark| {
        let is_plain = it.unknown_words == 0 && !it.words.has(Meaning::Input);
        let is_named = it.words.has_any(&[Meaning::Solvable, Meaning::Solution]);
        let is_reply = !it.words.has_any(&[Meaning::Solved, Meaning::Solvable, Meaning::Solution]);
        !it.is_heading
            && (is_plain || is_reply || is_named && it.unknown_words <= MOST_UNKNOWN_WORDS)
    };
    let says_so = move |said: &&Statement| {
        let remark = parts.remark_at(said.place);
        match said.kind {
            StatementKind::Solvable => remark.is_none_or(is_claim),
            StatementKind::Length(0) => remark.is_some_and(|it| it.words.has(Meaning::Already)),
            _ => false,
        }
    };
    let claims = parts.statements.iter().filter(says_so);
    claims.map(|said| candidate(Answer::Solvable(said.place), said.place, parts))
}

/// The path of no moves on a solved board: `0 moves`, `already solved`, `[]`.
pub fn no_moves(parts: &Parts, puzzle: &Puzzle) -> Option<Candidate> {
    use StatementKind::*;
    let says_so = |said: &&Statement| match said.kind {
        Length(0) | Total(0) | Cost(0) => true,
        LoneNumber(0) => unknown_words(parts, said.place) == 0,
        // In a report, `Output:` heads a picture.
        EmptyList => {
            parts.asides.is_empty()
                && parts.remark_after(said.place).is_none_or(|next| next.unknown_words == 0)
        }
        _ => false,
    };
    let claim =
        parts.statements.iter().find(says_so).filter(|_| puzzle.start() == puzzle.goal())?;
    let mut candidate = empty_path(claim.place, parts);
    let other_length = parts.statements.iter().find(|said| matches!(said.kind, Length(1..)));
    let reason = Reason::Contradicts { line: claim.place.line };
    candidate.add_doubt(other_length.map(|said| Unreadable::at(said.place, reason)));
    Some(candidate)
}

pub fn empty_path(place: Place, parts: &Parts) -> Candidate {
    let candidate = candidate(Answer::Path(Path::of_moves(&[])), place, parts);
    Candidate { reaches_goal: true, solves: true, notes: vec![Note::StartOmitted], ..candidate }
}

/// The lengths that the text states, outside its `paths`. A cost or a depth is the length only
/// where no number is called the length or the answer. Beside a claim of no path, 0 is no length.
/// Where moves have costs, the length is the cost, and never a path's number of moves.
pub fn lengths(
    parts: &Parts,
    paths: &[Candidate],
    has_claim: bool,
    move_cost: MoveCost,
) -> Vec<Candidate> {
    let is_inside_path = |said: &Statement| {
        let line = said.place.line;
        let above = &paths[..paths.partition_point(|path| path.place.line <= line)];
        let Some(path) = above.last().filter(|path| path.solves) else { return false };
        let is_bare = matches!(said.kind, StatementKind::LoneNumber(_));
        line < path.last_line || is_bare && line == path.last_line
    };
    let outside = || parts.statements.iter().filter(|said| !is_inside_path(said));
    let has_named = outside().any(|said| matches!(said.kind, StatementKind::Length(_)));
    let has_cost = outside().any(|said| matches!(said.kind, StatementKind::Cost(_)));
    let counts_moves = |number: usize| {
        let has_so_many = |it: &Candidate| {
            it.solves && matches!(&it.answer, Answer::Path(path) if path.steps.len() == number)
        };
        move_cost == MoveCost::Tile && !has_cost && paths.iter().any(has_so_many)
    };
    let length = |&Statement { kind, place }: &Statement| {
        let moves = match kind {
            StatementKind::Cost(cost) => cost,
            _ if has_cost => return None,
            StatementKind::Length(moves) => moves,
            StatementKind::Total(moves) if !has_named => moves,
            StatementKind::LoneNumber(_) if unknown_words(parts, place) > 0 => return None,
            // Among boards, a bare number is as likely their size.
            StatementKind::LoneNumber(moves) if !has_named || parts.grids.is_empty() => moves,
            _ => return None,
        };
        let mut candidate = candidate(Answer::Length(moves, place), place, parts);
        // Another number in the sentence may change the length: `between 5 and 7 moves`.
        let other = parts
            .phrase_on(place.line, place.line)
            .filter(|phrase| phrase.is_tiles() && phrase.moves.len() <= 2 && phrase.place != place);
        candidate.add_doubt(other.map(|other| Unreadable::at(other.place, Reason::OtherNumber)));
        ((moves > 0 || !has_claim) && !counts_moves(moves)).then_some(candidate)
    };
    outside().filter_map(length).collect()
}
