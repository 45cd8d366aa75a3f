//! A run of boards as a path, and the doubts about that reading.

use tile_core::answer::{Action, Answer, Path, Place, Step};
use tile_core::puzzle::Puzzle;

use super::runs::BoardRun;
use super::{Candidate, doubts};
use crate::parts::{Fragment, FragmentKind, Grid, Label, Parts, Remark};
use crate::tokens::Meaning;
use crate::{Note, Reason, Unreadable};

pub fn candidate(run: &BoardRun<'_>, parts: &Parts, puzzle: &Puzzle) -> Candidate {
    let mut notes = Vec::new();
    let mut grids = run.grids.clone();
    let is_reversed = is_reversed(run, puzzle);
    if is_reversed {
        grids.reverse();
        notes.push(Note::Reversed);
    }
    if is_misnumbered(run) {
        notes.push(Note::Misnumbered);
    }
    drop_repeated_ends(&mut grids, puzzle);
    let path = path(&grids, puzzle);
    if path.first.is_none() {
        notes.push(Note::StartOmitted);
    }
    let solves = path.solves(puzzle);
    let forward = Forward { grids: &grids, is_reversed, parts, puzzle };
    let first_line = run.first().label_place.unwrap_or(run.first().place).line;
    let on_own_lines = |grid: &&Grid| doubts::on_lines(parts, grid.place.line, grid.last_line);
    let doubt = run.grids.iter().find_map(on_own_lines).or_else(|| {
        if solves { forward.doubt_of_right_path(&path) } else { forward.doubt_of_fault(&path) }
    });
    Candidate {
        reaches_goal: grids[grids.len() - 1].is(puzzle.goal()),
        first_line,
        last_line: run.last().last_line,
        place: run.first().place,
        answer: Answer::Path(path),
        solves,
        notes,
        doubt,
    }
}

/// Showing the start or the goal again makes no step. The lab format does it for a solved board.
fn drop_repeated_ends(grids: &mut Vec<&Grid>, puzzle: &Puzzle) {
    let starts = grids.iter().take_while(|grid| grid.is(puzzle.start())).count();
    grids.drain(..starts.saturating_sub(1));
    let goals = grids.iter().rev().take_while(|grid| grid.is(puzzle.goal())).count();
    grids.truncate(grids.len() - goals.saturating_sub(1));
}

fn is_reversed(run: &BoardRun<'_>, puzzle: &Puzzle) -> bool {
    let (first, last) = (run.first(), run.last());
    if run.grids.len() == 1 || first.label == Some(Label::Start) {
        false
    } else if first.is(puzzle.start()) {
        first.is(puzzle.goal()) && run.counts_down()
    } else if first.is_labelled_first() {
        first.is(puzzle.goal()) && last.is(puzzle.start())
    } else {
        let counts_down_to_start = run.counts_down() && !last.is(puzzle.goal());
        first.is(puzzle.goal()) || last.is(puzzle.start()) || counts_down_to_start
    }
}

fn is_misnumbered(run: &BoardRun<'_>) -> bool {
    let number = |grid: &Grid| grid.number().or((grid.label == Some(Label::Start)).then_some(0));
    let step = if run.counts_down() { -1 } else { 1 };
    let mut pairs = run.grids.windows(2).filter_map(|pair| number(pair[0]).zip(number(pair[1])));
    pairs.any(|(before, after)| i64::from(after) - i64::from(before) != step)
}

fn path(grids: &[&Grid], puzzle: &Puzzle) -> Path {
    let omits_start = !grids[0].is_labelled_first() && grids[0].is_one_move_from(puzzle.start());
    let step = |grid: &&Grid| Step { action: Action::Show(grid.tiles.clone()), place: grid.place };
    Path {
        first: (!omits_start).then(|| (grids[0].tiles.clone(), grids[0].place)),
        steps: grids[usize::from(!omits_start)..].iter().map(step).collect(),
    }
}

/// A run's boards in forward order.
struct Forward<'a> {
    grids: &'a [&'a Grid],
    is_reversed: bool,
    parts: &'a Parts,
    puzzle: &'a Puzzle,
}

impl Forward<'_> {
    /// A board that could not be read may be the wrong step of an otherwise right path.
    fn doubt_of_right_path(&self, path: &Path) -> Option<Unreadable> {
        let unread_board = |fragments: &[Fragment]| {
            let under_number = fragments.windows(2).find(|pair| {
                (pair[0].kind, pair[1].kind) == (FragmentKind::EmptyStep, FragmentKind::Numbers)
            });
            let partial = fragments.iter().find(|part| part.kind == FragmentKind::PartialBoard);
            partial.or(under_number.map(|pair| &pair[1])).map(doubts::of_fragment)
        };
        let mut gaps = usize::from(path.first.is_some())..=self.grids.len();
        let doubt = gaps.find_map(|index| unread_board(self.fragments_before(index)));
        doubt.or_else(|| self.doubt_of_last_board())
    }

    /// After `Not solved. Expected:` the goal is no step, though it may be one move away.
    fn doubt_of_last_board(&self) -> Option<Unreadable> {
        use Meaning::{Doubt, Failure, GaveUp, Not};
        let [.., before, last] = self.grids else { return None };
        let remarks = self.parts.remarks_between(before.last_line, last.place.line);
        let is_negative = |remark: &Remark| remark.words.has_any(&[Not, Failure, GaveUp, Doubt]);
        (last.number().is_none() && remarks.iter().any(is_negative))
            .then(|| Unreadable::at(last.place, Reason::GoalAfterFailure))
    }

    /// The fault may be the reader's, where something that it could not read stands at it.
    fn doubt_of_fault(&self, path: &Path) -> Option<Unreadable> {
        let (legal, end) = path.replay(self.puzzle.start());
        let begins_right = path.begins_at(self.puzzle.start());
        let index = if begins_right { legal.len() + usize::from(path.first.is_some()) } else { 0 };
        let faulty = self.grids.get(index);
        if index == 0 && self.grids[0].is_labelled_first() {
            return None;
        }
        if let Some(fragment) = self.fragments_before(index).last() {
            return Some(doubts::of_fragment(fragment));
        }
        if let Some(grid) = faulty.filter(|grid| index > 0 && grid.number().is_none()) {
            let has_title = self.parts.has_prose_between(self.grids[index - 1], grid);
            if end == *self.puzzle.goal() && (grid.tiles.board().is_none() || has_title) {
                return Some(Unreadable::at(grid.place, Reason::BoardAfterAnswer));
            }
        }
        let doubt = self.doubt_without(Self::is_unnumbered, Reason::UnnumberedBoard);
        doubt.or_else(|| self.doubt_without(Self::is_carried_over, Reason::RepeatedBoard))
    }

    /// Boards that may be no steps are a doubt if the path is right without them.
    fn doubt_without(
        &self,
        is_extra: fn(&Self, usize) -> bool,
        reason: Reason,
    ) -> Option<Unreadable> {
        let first = (0..self.grids.len()).find(|&index| is_extra(self, index))?;
        let kept = (0..self.grids.len()).filter(|&index| !is_extra(self, index));
        let kept: Vec<&Grid> = kept.map(|index| self.grids[index]).collect();
        let has_steps =
            reason == Reason::RepeatedBoard || kept.iter().any(|grid| grid.number().is_some());
        (has_steps && path(&kept, self.puzzle).solves(self.puzzle))
            .then(|| Unreadable::at(self.grids[first].place, reason))
    }

    fn is_unnumbered(&self, index: usize) -> bool {
        let is_last = index + 1 == self.grids.len();
        let is_first_goal = || !self.grids[..index].iter().any(|grid| grid.is(self.puzzle.goal()));
        index > 0 && self.grids[index].number().is_none() && !(is_last && is_first_goal())
    }

    /// In `A -> B` over `B -> C`, the second `B` may only be carried over from the line above.
    fn is_carried_over(&self, index: usize) -> bool {
        let [.., earlier, before, grid] = self.grids[..=index] else { return false };
        let ends_pair =
            earlier.place.line == before.place.line && before.last_line < grid.place.line;
        let is_in_pairs = self.grids.len() > 3 && self.grids[1].tiles == self.grids[2].tiles;
        let is_each_twice = is_in_pairs
            && self.grids.get(4).is_some_and(|fifth| fifth.tiles == self.grids[3].tiles);
        grid.tiles == before.tiles && (ends_pair || is_each_twice)
    }

    /// The fragments between the board at `index` and the one before it. At either end of the run
    /// they reach to the next board of the text.
    fn fragments_before(&self, index: usize) -> &[Fragment] {
        let place = |index: Option<usize>| Some(self.grids.get(index?)?.place);
        let (mut above, mut below) = (place(index.checked_sub(1)), place(Some(index)));
        if self.is_reversed {
            (above, below) = (below, above);
        }
        let all = &self.parts.grids;
        let position = |place: Place| all.partition_point(|grid| grid.place < place);
        let above = above.or_else(|| Some(all[..position(below?)].last()?.place));
        let below = below.or_else(|| Some(all.get(position(above?) + 1)?.place));
        let fragments = &self.parts.fragments;
        let rest = &fragments[fragments.partition_point(|fragment| Some(fragment.place) < above)..];
        &rest[..rest.partition_point(|fragment| below.is_none_or(|below| fragment.place < below))]
    }
}
