//! Reads a run of boards as a path, and weighs that path as an answer.

use std::ops::Range;

use tile_core::answer::{Answer, Path, Place};
use tile_core::puzzle::Puzzle;

use super::doubts::{self, NEAR};
use super::runs::BoardRun;
use super::{Candidate, Strength};
use crate::parts::{
    Fragment, FragmentKind, Grid, Parts, Remark, StatementKind, Title, path_of_boards,
};
use crate::tokens::Meaning::*;
use crate::{Note, Reason, Unreadable};

/// Two boards in the wrong order make three jumps. Unlabelled boards with more show a search.
const MOST_JUMPS_OF_A_SLIP: usize = 3;

pub fn candidate(run: &BoardRun<'_>) -> Candidate {
    let (parts, puzzle, first, last) = (run.parts, run.puzzle, run.first(), run.last());
    let grids = forward(run);
    let path = path(&grids, puzzle);
    let notes = [
        run.is_reversed().then_some(Note::Reversed),
        run.is_misnumbered().then_some(Note::Misnumbered),
        path.first.is_none().then_some(Note::StartOmitted),
    ];
    let (solves, reaches_goal) = (path.solves(puzzle), grids[grids.len() - 1].is_goal);
    let doubt = doubts::retraction(parts, first.label_place.unwrap_or(first.place), last.end())
        .or_else(|| unread_step(run, &grids, &path, solves).map(doubts::of_fragment))
        .or_else(|| {
            if solves { goal_after_failure(&grids, parts) } else { needless_board(&grids, puzzle) }
        })
        .or_else(|| unexplained_step_zero(grids[0], &path, parts))
        .or_else(|| searched_board(run).filter(|_| !reaches_goal))
        .or_else(|| step_after(run))
        .or_else(|| doubts::unread_conclusion(parts, last.end(), reaches_goal, puzzle));
    Candidate {
        strength: strength(run, &grids, solves),
        reaches_goal,
        solves,
        notes: notes.into_iter().flatten().collect(),
        ..Candidate::new(Answer::Path(path), first.place, last.last_line, doubt)
    }
}

/// `grids` are the run's boards in forward order.
fn strength(run: &BoardRun<'_>, grids: &[&Grid], solves: bool) -> Strength {
    let start = run.puzzle.start();
    let leads_on = grids.iter().take(2).any(|grid| grid.is_one_move_from(start));
    let is_labelled = run.first().title == Some(Title::Answer) || run.last().number().is_some();
    let jumps = grids.array_windows().filter(|[one, next]| !next.follows(one)).count();
    let is_path_like = is_labelled || grids.len() > 1 && jumps == 0;
    if run.first().is_example() || grids.iter().all(|grid| grid.tiles.board().is_none()) {
        Strength::Weak
    } else if !solves && run.is_trace() || !is_labelled && jumps > MOST_JUMPS_OF_A_SLIP {
        Strength::Trace
    } else if solves || leads_on || is_path_like && run.is_like_start(grids[0]) {
        Strength::Strong
    } else if is_path_like {
        Strength::Plausible
    } else {
        Strength::Weak
    }
}

/// A board that is shown alone is an answer if it solves the puzzle, or is the whole text. A board
/// that is called the input is no answer, unless the text goes on to call the puzzle solved.
pub fn path_of_one_board(displays: &[BoardRun<'_>], parts: &Parts) -> Option<Candidate> {
    let success = parts.statements.iter().rfind(|said| said.kind == StatementKind::Solvable);
    let is_alone = parts.grids.len() == 1
        && parts.statements.is_empty()
        && !parts.remarks.iter().any(Remark::is_prose);
    let is_echo = |grid: &&Grid| {
        grid.title == Some(Title::Input) && success.is_none_or(|said| said.place < grid.place)
    };
    displays.iter().rev().find_map(|run| {
        let (grid, candidate) = (run.first(), candidate(run));
        let is_path = candidate.solves || is_alone && (grid.is_start || grid.is_labelled_first());
        (is_path && !grid.is_example() && !run.grids.iter().all(is_echo)).then_some(candidate)
    })
}

/// A step 0 that is one move from the start may be a wrong start, unless its label names a move.
fn unexplained_step_zero(first: &Grid, path: &Path, parts: &Parts) -> Option<Unreadable> {
    let caption = parts.phrase_on(first.top_line(), first.place.line);
    let is_taken_as_move = path.first.is_none() && first.number() == Some(0);
    (is_taken_as_move && caption.is_none_or(|caption| caption.is_tiles()))
        .then(|| Unreadable::at(first.place, Reason::StepZero))
}

/// Where a failing path is followed by another choice for its last step, both may be successors.
fn searched_board(run: &BoardRun<'_>) -> Option<Unreadable> {
    let [.., before, last] = run.grids[..] else { return None };
    let is_other_choice =
        |next: &Grid| next.follows(before) && next.tiles != last.tiles && next.label.is_none();
    let next = run.later_boards().first().filter(|next| !next.is_start);
    next.is_some_and(is_other_choice).then(|| Unreadable::at(last.place, Reason::SearchedBoard))
}

/// Finds a board or a move right after the run that may be one more step.
fn step_after(run: &BoardRun<'_>) -> Option<Unreadable> {
    let (parts, last, later) = (run.parts, run.last(), run.later_boards());
    let is_step = |next: &&Grid| {
        let is_recap = next.is_goal || next.is_start && (last.is_start || later.len() > 1);
        !(is_recap || next.follows_prose || next.label.is_some() || next.title.is_some())
    };
    let board = later.first().filter(is_step).map(|next| (next.place, Reason::BoardAfterAnswer));
    let sentence = parts.remark_after(last.end()).filter(|next| next.goes_on && next.moves > 0);
    let (place, reason) = board.or(sentence.map(|next| (next.place, Reason::SentenceMayAddMove)))?;
    Some(Unreadable::at(place, reason))
}

/// Returns the run's boards in forward order. Showing the start or the goal again makes no step.
fn forward<'a>(run: &BoardRun<'a>) -> Vec<&'a Grid> {
    let mut grids = run.grids.clone();
    if run.is_reversed() {
        grids.reverse();
    }
    let starts = grids.iter().take_while(|grid| grid.is_start).count();
    grids.drain(..starts.saturating_sub(1));
    let goals = grids.iter().rev().take_while(|grid| grid.is_goal).count();
    grids.truncate(grids.len() - goals.saturating_sub(1));
    grids
}

/// The path through `grids`, which may leave the start out.
fn path(grids: &[&Grid], puzzle: &Puzzle) -> Path {
    // Steps may be counted from 0, so step 0 need not be the start.
    let counts_from_zero =
        || grids[0].number() == Some(0) && path_of_boards(None, grids).solves(puzzle);
    let omits_start = grids[0].is_one_move_from(puzzle.start())
        && (!grids[0].is_labelled_first() || counts_from_zero());
    let first = (!omits_start).then_some(grids[0]);
    path_of_boards(first, &grids[usize::from(!omits_start)..])
}

/// Finds a fragment that may be a step. Any fragment at a path's first fault may be the step that is
/// missing, and most of a board may be the wrong step of a right path.
fn unread_step<'a>(
    run: &BoardRun<'a>,
    grids: &[&Grid],
    path: &Path,
    solves: bool,
) -> Option<&'a Fragment> {
    let start = run.puzzle.start();
    let (mut from, mut to) = if solves {
        (path.first.as_ref().map(|_| grids[0]), None)
    } else if path.begins_at(start) {
        let fault = path.replay(start).0.len() + usize::from(path.first.is_some());
        (grids[..fault].last().copied(), grids.get(fault).copied())
    } else {
        (Some(grids[0]).filter(|first| first.is_labelled_first()), Some(grids[0]))
    };
    if run.is_reversed() {
        (from, to) = (to, from);
    }
    let reach = surroundings(run);
    let rest = run.parts.fragments_from(from.map_or(reach.start, |grid| grid.place));
    let near = &rest[..rest.partition_point(|it| it.place < to.map_or(reach.end, Grid::end))];
    let is_step = |&at: &usize| match near[at].kind {
        FragmentKind::PartialBoard | FragmentKind::DoubtfulCell => true,
        FragmentKind::Numbers => !solves || at > 0 && near[at - 1].kind == FragmentKind::EmptyStep,
        FragmentKind::EmptyStep => !solves,
    };
    (0..near.len()).rfind(is_step).map(|at| &near[at])
}

/// The text from the board or prose before the run to the board or prose after it.
fn surroundings(run: &BoardRun<'_>) -> Range<Place> {
    let (parts, first, last) = (run.parts, run.first(), run.last());
    let boards_before = parts.grids.partition_point(|grid| grid.place < first.place);
    let is_in_board = |line: u32| parts.interrupted_lines.binary_search(&line).is_ok();
    let prose = |it: &Remark| (it.is_prose() && !is_in_board(it.place.line)).then_some(it.place);
    let words = parts.remarks_before(first.place).iter().rev().take(NEAR).find_map(prose);
    let board = parts.grids[..boards_before].last().map(|grid| grid.place);
    let above = board.max(words.map(|words| Place { column: u32::MAX, ..words }));
    let words = parts.remarks_after(last.end()).iter().take(NEAR).find_map(prose);
    let below = words.into_iter().chain(run.later_boards().first().map(|grid| grid.place));
    above.unwrap_or_default()..below.min().unwrap_or(Place { line: u32::MAX, column: 0 })
}

/// After `Not solved. Expected:` the goal is no step, though it may be one move away.
fn goal_after_failure(grids: &[&Grid], parts: &Parts) -> Option<Unreadable> {
    let [.., before, last] = grids else { return None };
    let remarks = parts.remarks_between(before.last_line, last.place.line);
    let is_negative = |remark: &Remark| {
        remark.words.has_any(&[Not, Cannot, Failure, GaveUp])
            || remark.is_heading && remark.retraction.is_some()
    };
    (last.number().is_none() && remarks.iter().any(is_negative))
        .then(|| Unreadable::at(last.place, Reason::GoalAfterFailure))
}

/// Finds a board that may be no step, if the failing path is right without such boards.
fn needless_board(grids: &[&Grid], puzzle: &Puzzle) -> Option<Unreadable> {
    let has_numbers = grids.iter().any(|grid| grid.number().is_some());
    let goal = grids.iter().position(|grid| grid.is_goal)?;
    let is_repeat = |at: usize| grids.get(at).is_some_and(|grid| grid.tiles == grids[at - 1].tiles);
    let is_extra = |at: usize| {
        let grid = grids[at];
        let is_stray = at > goal && (grids[goal + 1].tiles.board().is_none() || grid.follows_prose);
        let is_aside = grid.number().is_none() && at != goal && (has_numbers || is_stray);
        // In `A -> B` over `B -> C`, the second `B` is only carried over from the line above.
        let ends_pair = at > 1
            && grids[at - 2].place.line == grids[at - 1].place.line
            && grids[at - 1].last_line < grid.place.line;
        is_aside || is_repeat(at) && (ends_pair || is_repeat(2) && is_repeat(4))
    };
    let (extra, kept): (Vec<_>, Vec<_>) = (0..grids.len()).partition(|&at| at > 0 && is_extra(at));
    let (first, kept) = (*extra.first()?, Vec::from_iter(kept.into_iter().map(|at| grids[at])));
    let reason = if first > goal { Reason::BoardAfterAnswer } else { Reason::NeedlessBoard };
    path(&kept, puzzle).solves(puzzle).then(|| Unreadable::at(grids[first].place, reason))
}
