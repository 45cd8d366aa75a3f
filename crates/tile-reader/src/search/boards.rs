//! Finds the boards of a trace or a tree, without an echo before them or the path beside them.

use tile_core::answer::{Action, Answer, Asked, Path, Place, ReadContext, Step, Take};
use tile_core::puzzle::Puzzle;

use crate::candidates::{self, Candidate, doubts};
use crate::parts::{FragmentKind, Grid, Label, Parts, Title};
use crate::tokens::Meanings;
use crate::{Reason, Unreadable};

pub fn find(parts: &Parts, context: &ReadContext<'_>) -> Result<Option<Candidate>, Unreadable> {
    let puzzle = context.puzzle;
    let is_own = |grid: &&Grid| grid.title != Some(Title::Example);
    let mut grids = Vec::from_iter(parts.grids.iter().filter(is_own));
    drop_echo(&mut grids, parts, context);
    if grids.is_empty() {
        return Ok(candidates::no_moves(parts, puzzle));
    }
    let mut sections = sections(&grids, parts, context)?;
    if sections.iter().all(|section| is_path(section, puzzle)) {
        // A search that never strays prints the same boards as its path does.
        let titled = sections.iter().find(|section| section[0].title == Some(Title::Trace));
        sections = vec![titled.unwrap_or(&sections[0])];
    } else {
        sections.retain(|section| !is_path(section, puzzle));
    }
    let chosen = sections[if context.take == Some(Take::Last) { sections.len() - 1 } else { 0 }];
    let is_same = |other: &[&Grid]| {
        other.iter().map(|grid| &grid.tiles).eq(chosen.iter().map(|grid| &grid.tiles))
    };
    match sections.iter().find(|other| context.take.is_none() && !is_same(other)) {
        Some(rival) => {
            let reason = Reason::SecondAnswer { line: chosen[0].place.line };
            Err(Unreadable::at(rival[0].place, reason))
        }
        None => Ok(Some(candidate(chosen, parts, puzzle))),
    }
}

/// The words on a board's first line, or else above it.
fn heading(grid: &Grid, parts: &Parts) -> Option<Meanings> {
    let line = grid.place.line;
    parts.remark(line).or_else(|| parts.remark_above(line)).map(|remark| remark.words)
}

/// Drops the start and the goal where they only show the puzzle.
fn drop_echo(grids: &mut Vec<&Grid>, parts: &Parts, context: &ReadContext<'_>) {
    let (start, goal) = (context.puzzle.start(), context.puzzle.goal());
    let is_named =
        |grid: &Grid| grid.label == Some(Label::Goal) || grid.title == Some(Title::Prompt);
    let is_shown_again = |first: &Grid, second: &Grid| {
        let differs =
            || first.title != Some(Title::Trace) && heading(first, parts) != heading(second, parts);
        first.is(start) && second.is(start) && (context.asked == Asked::Tree || differs())
    };
    let is_puzzle = |first: &Grid, second: &Grid| {
        let is_whole_trace = first.title == Some(Title::Trace) && second.follows(first);
        first.is(start) && second.is(goal) && !is_whole_trace
    };
    // A program may show its input more than once, but not many times.
    for _ in 0..4 {
        let echo = match grids[..] {
            [first, second, third, ..] if is_puzzle(first, second) && third.is(start) => 0..2,
            [first, second, ..] if first.is(goal) && second.is(start) && is_named(first) => 0..1,
            [first, second, ..] if is_shown_again(first, second) => 0..1,
            [_, second, ..]
                if second.is(goal) && is_named(second) && !second.is_one_move_from(start) =>
            {
                1..2
            }
            _ => return,
        };
        grids.drain(echo);
    }
}

/// Cuts the boards where a trace reaches the goal, and where the start returns under a title.
fn sections<'a, 'b>(
    grids: &'a [&'b Grid],
    parts: &Parts,
    context: &ReadContext<'_>,
) -> Result<Vec<&'a [&'b Grid]>, Unreadable> {
    let puzzle = context.puzzle;
    let closing_path = closing_path(grids, parts, puzzle);
    let is_cut = |before: &Grid, grid: &Grid| {
        let has_new_title = grid.is(puzzle.start())
            && grid.title.is_some()
            && heading(before, parts) != heading(grid, parts);
        let begins_again = || grid.title == Some(Title::Answer) || before.is(puzzle.goal());
        context.asked == Asked::Trace && before.is(puzzle.goal())
            || has_new_title && begins_again()
            || closing_path == Some(grid.place)
    };
    let (mut sections, mut end) = (Vec::new(), 0);
    for section in grids.chunk_by(|before, grid| !is_cut(before, grid)) {
        let (first, begin) = (section[0], end);
        end += section.len();
        let is_goal_again = begin > 0 && section.len() == 1 && first.is(puzzle.goal());
        if is_goal_again {
            continue;
        } else if begin == 0 || first.is(puzzle.start()) || is_path(section, puzzle) {
            sections.push(section);
            continue;
        }
        // The search goes on after the goal, unless the words show that this is something else.
        let own_heading = heading(first, parts);
        let is_like_the_rest = |grid: &&Grid| heading(grid, parts) == own_heading;
        let goes_on = own_heading.is_none() || grids[..begin].iter().skip(1).any(is_like_the_rest);
        return match sections[..] {
            [only] if goes_on && only.len() == begin => Ok(vec![&grids[..end]]),
            _ => Err(Unreadable::at(first.place, Reason::BoardAfterAnswer)),
        };
    }
    Ok(sections)
}

/// Where the path begins that ends the text, if other words than the search's stand before it.
fn closing_path(grids: &[&Grid], parts: &Parts, puzzle: &Puzzle) -> Option<Place> {
    let first =
        grids.iter().rposition(|grid| grid.is(puzzle.start())).filter(|&first| first > 1)?;
    let words = heading(grids[first], parts);
    let is_set_apart =
        words.is_some() && grids[1..first].iter().all(|grid| heading(grid, parts) != words);
    (is_set_apart && is_path(&grids[first..], puzzle)).then_some(grids[first].place)
}

/// Whether the boards are a legal path between the start and the goal, in either direction. The
/// first board may be left out.
fn is_path(grids: &[&Grid], puzzle: &Puzzle) -> bool {
    let (first, last) = (grids[0], grids[grids.len() - 1]);
    let leads = |from, to| (first.is(from) || first.is_one_move_from(from)) && last.is(to);
    (leads(puzzle.start(), puzzle.goal()) || leads(puzzle.goal(), puzzle.start()))
        && grids.windows(2).all(|pair| pair[1].follows(pair[0]))
}

fn candidate(grids: &[&Grid], parts: &Parts, puzzle: &Puzzle) -> Candidate {
    let (first, last) = (grids[0], grids[grids.len() - 1]);
    let step = |grid: &&Grid| Step { action: Action::Show(grid.tiles.clone()), place: grid.place };
    let path = Path {
        first: Some((first.tiles.clone(), first.place)),
        steps: grids[1..].iter().map(step).collect(),
    };
    let reaches_goal = grids.iter().any(|grid| grid.is(puzzle.goal()));
    let on_own_lines = |grid: &&Grid| doubts::on_lines(parts, grid.place.line, grid.last_line);
    let on_value_lines = || {
        let lines = parts.search.values.iter().map(|value| value.place.line);
        let mut objections = lines.filter_map(|line| parts.remark(line)?.objection);
        objections.next().map(|objection| Unreadable::at(objection.place, Reason::Objection))
    };
    let partial = parts.fragments.iter().find(|part| part.kind == FragmentKind::PartialBoard);
    // Where there is no path, unknown words after the boards may say so.
    let conclusion = || {
        let may_conclude = !reaches_goal && !puzzle.is_solvable();
        doubts::on_lines(parts, last.last_line, u32::MAX).filter(|_| may_conclude)
    };
    let doubt = (grids.iter().find_map(on_own_lines))
        .or(partial.map(doubts::of_fragment))
        .or_else(on_value_lines)
        .or_else(|| doubts::around(parts, first.place.line, last.last_line))
        .or_else(conclusion);
    Candidate::of_search(Answer::Path(path), first.place, last.last_line, reaches_goal, doubt)
}
