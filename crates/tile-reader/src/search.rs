//! Reads the answers that only a lab on search asks for: a trace, a tree, or an estimate.
//!
//! Each is handed on as a [`Path`] of boards, which need not be one move apart. An
//! estimate is the start alone, with its h.

use std::collections::HashSet;

use tile_core::answer::{
    Answer, Asked, Decimal, Path, Place, ReadContext, Take, Tiles, ValueName, Values,
};
use tile_core::puzzle::Puzzle;

use crate::candidates::{self, Candidate, doubts};
use crate::parts::FragmentKind::{DoubtfulCell, EmptyStep, PartialBoard};
use crate::parts::{Field, Grid, Mark, Parts, Title, path_of_boards};
use crate::tokens::Meanings;
use crate::tree::{self, Tree};
use crate::{Reason, Unreadable, parts};

/// What an answer says of its boards.
#[derive(Default)]
pub struct Details {
    /// By the places of the boards, in the order of the text.
    pub values: Vec<(Place, Values)>,
    /// For each step of a tree, the step of its stated parent.
    pub parents: Vec<Option<usize>>,
    /// What could make a right answer look wrong.
    pub doubt_of_fault: Option<Unreadable>,
}

/// Returns the trace, tree or estimate in `parts`, or the claim that there is no path.
pub fn choose(parts: &Parts, context: &ReadContext<'_>) -> Result<Candidate, Unreadable> {
    let offer = match context.asked {
        Asked::Heuristic => find_estimate(parts, context),
        _ => find_boards(parts, context).map(|grids| match grids[..] {
            [] => candidates::no_moves(parts, context.puzzle),
            _ => Some(candidate(&grids, parts, context.puzzle)),
        }),
    };
    let complete = offer.iter().flatten().find(|offer| offer.reaches_goal);
    let line = complete.map(|offer| offer.place.line);
    // The `-1` that is an estimate is no claim as well.
    let claim = candidates::no_path(parts, complete.map(Candidate::end), context);
    match (claim.filter(|claim| Some(claim.place.line) != line), line) {
        (Some(claim), Some(line)) if context.puzzle.is_solvable() => {
            Err(Unreadable::at(claim.place, Reason::Contradicts { line }))
        }
        (Some(claim), _) => Ok(claim),
        (None, _) => offer?.ok_or_else(|| {
            let mut unreadable = candidates::why_none(parts, context);
            // These two messages speak of a path.
            if unreadable.is(Reason::LoneNumber) || unreadable.is(Reason::OnlyLength) {
                unreadable.cause.reason =
                    Reason::NothingFound(context.asked, context.puzzle.size());
            }
            unreadable
        }),
    }
}

/// Returns the values and the parents that belong to the boards of `candidate`.
pub fn details(candidate: &Candidate, parts: &Parts, asked: Asked) -> Result<Details, Unreadable> {
    // A fault in a path comes before its values.
    let is_checked = candidate.solves || asked.is_about_search();
    let (Answer::Path(path), true) = (&candidate.answer, is_checked) else {
        return Ok(Details::default());
    };
    if asked == Asked::Heuristic {
        let estimate = estimates(parts).into_iter().find(|it| it.place == candidate.place);
        let values =
            estimate.map(|it| (it.place, Values { h: Some(it.number()), ..Values::default() }));
        return Ok(Details { values: Vec::from_iter(values), ..Details::default() });
    }
    let tree = Tree::new(candidates::step_places(path).chain(parts.search.nodes.clone()), parts);
    let span = path.place_of(0)..path.place_of(path.steps.len());
    let is_among = |place: &Place| asked.is_about_search() && span.contains(&Some(*place));
    let list = parts.search.other_lists.iter().copied().find(is_among);
    let mut fragments = parts.fragments.iter().filter(|fragment| is_among(&fragment.place));
    let fragment = fragments.find(|it| asked == Asked::Trace || it.kind != EmptyStep);
    let stray = |place| Unreadable::at(place, Reason::StrayValue);
    let list = list.map(|place| Unreadable::at(place, Reason::OtherBoards));
    let doubt_of_fault =
        list.or(fragment.map(doubts::of_fragment)).or(tree.shared_value.map(stray));
    let parents = if asked == Asked::Tree { tree.parents(asked).map_err(unclear)? } else { vec![] };
    Ok(Details { values: tree.values().map_err(stray)?, parents, doubt_of_fault })
}

/// Returns the answer to a path case. `plain` is what `parts` gave. If the text may be a tree, it is
/// read again as one, and if the tree gives a path, its parts replace `parts`.
pub fn path_of_tree_or(
    plain: Result<Candidate, Unreadable>,
    parts: &mut Parts,
    text: &str,
    first_line: u32,
    context: &ReadContext<'_>,
) -> Result<Candidate, Unreadable> {
    let (solves, has_links) = (plain.as_ref().is_ok_and(|it| it.solves), parts.search.has_links);
    let jumps = || parts.grids.windows(2).any(|pair| !pair[1].follows(&pair[0]));
    let may_be_tree =
        if solves { has_links && parts.grids.len() > 2 } else { has_links || jumps() };
    if context.asked == Asked::Path && may_be_tree
        && let Ok(mut again) = parts::find(text, first_line, &as_tree(context), true)
        // In a right path without names, a `from 3` tells of something else.
        && (!solves || tree::has_field(&again.search.marks, &[Field::Name]))
        && let Some(chosen) = choose_path(&mut again, context)
    {
        *parts = again;
        return chosen;
    }
    plain
}

fn as_tree<'a>(context: &ReadContext<'a>) -> ReadContext<'a> {
    ReadContext { asked: Asked::Tree, ..*context }
}

/// The tree's path takes the place of the candidates that its boards and its names would make.
fn choose_path(
    parts: &mut Parts,
    context: &ReadContext<'_>,
) -> Option<Result<Candidate, Unreadable>> {
    let grids = find_boards(parts, &as_tree(context)).ok().filter(|it| it.len() > 1)?;
    let tree = Tree::new(grids.iter().map(|grid| grid.place), parts);
    let (path, mut own) = (tree.path().transpose()?, candidate(&grids, parts, context.puzzle));
    let steps = Vec::from_iter(path.iter().flatten().map(|&node| grids[node]));
    let boards = path_of_boards(Some(grids[0]), &steps);
    (own.solves, own.answer) = (boards.solves(context.puzzle), Answer::Path(boards));
    own.doubt = own.doubt.or(path.err().map(unclear));
    candidates::set_aside(&mut own, parts);

    let mut answers = candidates::find(parts, context);
    // Parents that are unclear do no harm to a right path that is written out.
    if own.doubt.is_some() && tree.lists.is_empty() && answers.iter().any(|other| other.solves) {
        return None;
    }
    let lists = HashSet::<u32>::from_iter(tree.lists.iter().map(|list| list[0].place.line));
    let is_own = |line| (own.place.line..=own.last_line).contains(&line) || lists.contains(&line);
    answers.retain(|it| !matches!(it.answer, Answer::Path(_)) || !is_own(it.place.line));
    answers.insert(answers.partition_point(|other| other.place < own.place), own);
    parts.search.nodes = grids.iter().map(|grid| grid.place).collect();
    crate::choose::choose(&answers, context)
}

fn unclear(place: Place) -> Unreadable {
    Unreadable::at(place, Reason::UnclearParent)
}

/// Returns the boards of the trace or tree, without an echo and without the path that it found.
fn find_boards<'a>(
    parts: &'a Parts,
    context: &ReadContext<'_>,
) -> Result<Vec<&'a Grid>, Unreadable> {
    let (puzzle, is_trace) = (context.puzzle, context.asked == Asked::Trace);
    let mut grids = Vec::from_iter(parts.grids.iter().filter(|grid| !grid.is_example()));
    let differ = |one: &Grid, other: &Grid| heading(one, parts) != heading(other, parts);
    // The search begins at the last start of those that come before any other board.
    let given = grids.iter().take_while(|grid| grid.is_start || grid.is_goal).count();
    let is_root = |&at: &usize| match grids[..=at] {
        // A trace may expand the start twice, and a path of one move may be written backwards.
        [.., before, start] if before.is_start => {
            start.is_start && (!is_trace || differ(before, start))
        }
        _ => grids[at].is_start && at + 1 < grids.len(),
    };
    let root = (0..given).rfind(is_root);
    grids.drain(..root.unwrap_or(0));
    // A goal right after the start is an echo, unless one move reaches it.
    if matches!(grids[..], [start, goal, ..] if start.is_start && goal.is_goal && !goal.follows(start))
    {
        grids.remove(1);
    }
    // A closing path has other words before it than the boards of the search have.
    let is_set_apart = |at: usize| {
        heading(grids[at], parts).is_some()
            && grids[1..at].iter().all(|grid| differ(grid, grids[at]))
    };
    let last_start = grids.iter().rposition(|grid| grid.is_start).filter(|&at| at > 1);
    let closing_path = last_start.filter(|&at| is_set_apart(at) && is_path(&grids[at..], puzzle));
    let is_cut = |before: &Grid, grid: &Grid| {
        let is_new = || heading(grid, parts).is_some() && differ(grid, grids[1]);
        let is_given = grid.is_start || grid.is_goal || grid.is_one_move_from(puzzle.start());
        let begins_again = grid.is_start && (grid.title == Some(Title::Answer) || before.is_goal);
        is_trace && before.is_goal && (is_given || is_new())
            || begins_again && grid.title.is_some() && differ(before, grid)
            || closing_path.is_some_and(|at| grids[at].place == grid.place)
    };
    let sections = Vec::from_iter(grids.chunk_by(|before, grid| !is_cut(before, grid)));
    let Some((first, later)) = sections.split_first() else { return Ok(Vec::new()) };
    let is_search = |section: &&[&Grid]| !is_path(section, puzzle);
    let is_recap = |section: &&[&Grid]| matches!(section, [goal] if goal.is_goal);
    let others = later.iter().copied().filter(|it| is_search(it) && !is_recap(it));
    if let Some(more) = others.clone().find(|section| !section[0].is_start) {
        return Err(Unreadable::at(more[0].place, Reason::BoardAfterAnswer));
    }
    let searches = Vec::from_iter(Some(*first).filter(is_search).into_iter().chain(others));
    // A search that never strays prints the same boards as its path does.
    let titled = sections.iter().find(|it| it[0].title == Some(Title::Trace) && !is_recap(it));
    let is_same = |one: &&[&Grid], other: &&[&Grid]| {
        one.iter().map(|it| &it.tiles).eq(other.iter().map(|it| &it.tiles))
    };
    let chosen = take(&searches, context, is_same, |section| section[0].place)?;
    Ok(chosen.or(titled).unwrap_or(first).to_vec())
}

/// Returns the answer that counts. Answers that differ are unreadable, unless the case says which.
fn take<'a, T>(
    answers: &'a [T],
    context: &ReadContext<'_>,
    is_same: impl Fn(&T, &T) -> bool,
    place: impl Fn(&T) -> Place,
) -> Result<Option<&'a T>, Unreadable> {
    let second = |line| Reason::SecondAnswer { line };
    match (context.take, answers.iter().find(|other| !is_same(other, &answers[0]))) {
        (None, Some(rival)) => Err(Unreadable::at(place(rival), second(place(&answers[0]).line))),
        (Some(Take::Last), _) => Ok(answers.last()),
        _ => Ok(answers.first()),
    }
}

/// The words on a board's first line, or else above it.
fn heading(grid: &Grid, parts: &Parts) -> Option<Meanings> {
    let line = grid.place.line;
    let beside = parts.remarks_on(line, line).first();
    beside.or_else(|| parts.remark_before(grid.place)).map(|remark| remark.words)
}

/// Whether the boards are a legal path between the start and the goal, in either direction. The
/// first board may be left out.
fn is_path(grids: &[&Grid], puzzle: &Puzzle) -> bool {
    let (first, last) = (grids[0], grids[grids.len() - 1]);
    let leaves_start = first.is_start || first.is_one_move_from(puzzle.start());
    let leaves_goal = first.is_goal || first.is_one_move_from(puzzle.goal());
    (leaves_start && last.is_goal || leaves_goal && last.is_start)
        && grids.windows(2).all(|pair| pair[1].follows(pair[0]))
}

fn candidate(grids: &[&Grid], parts: &Parts, puzzle: &Puzzle) -> Candidate {
    let (first, last) = (grids[0], grids[grids.len() - 1]);
    let path = path_of_boards(Some(first), &grids[1..]);
    let reaches_goal = grids.iter().any(|grid| grid.is_goal);
    let mut fragments = parts.fragments.iter();
    let unread = fragments.find(|it| matches!(it.kind, PartialBoard | DoubtfulCell));
    let doubt = doubts::retraction(parts, first.place, last.end())
        .or(unread.map(doubts::of_fragment))
        .or_else(|| doubts::unread_conclusion(parts, last.end(), reaches_goal, puzzle));
    let candidate = Candidate::new(Answer::Path(path), first.place, last.last_line, doubt);
    Candidate { reaches_goal, ..candidate }
}

fn find_estimate(
    parts: &Parts,
    context: &ReadContext<'_>,
) -> Result<Option<Candidate>, Unreadable> {
    let mut estimates = estimates(parts);
    // Where there is no path, `-1` says so.
    estimates.retain(|it| it.number() != Decimal::rounded(-1.0) || context.puzzle.is_solvable());
    let chosen =
        take(&estimates, context, |one, other| one.number() == other.number(), |it| it.place)?;
    let Some(&&Mark { place, .. }) = chosen else { return Ok(None) };
    let first = Some((Tiles::Board(context.puzzle.start().clone()), place));
    let answer = Answer::Path(Path { first, steps: Vec::new() });
    let doubt = doubts::retraction(parts, place, place);
    Ok(Some(Candidate { reaches_goal: true, ..Candidate::new(answer, place, place.line, doubt) }))
}

fn estimates(parts: &Parts) -> Vec<&Mark> {
    let named = parts.search.marks.iter().filter(|mark| mark.field == Field::Value(ValueName::H));
    let mut estimates = Vec::from_iter(named);
    // Among boards, a bare number is as likely their size.
    if estimates.is_empty() || parts.grids.is_empty() {
        let is_cell = |lone: &&Mark| parts.has_board_on(lone.place.line, lone.place.line);
        estimates.extend(parts.search.lone_numbers.iter().filter(|lone| !is_cell(lone)));
    }
    estimates.sort_by_key(|estimate| estimate.place);
    estimates
}
