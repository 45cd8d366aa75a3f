//! Groups the boards into *runs*, which their author meant to be read one after another, and reads
//! a run as a path.

use std::collections::HashSet;

use tile_core::answer::{Answer, Path, Place};
use tile_core::puzzle::Puzzle;

use super::{Candidate, doubts};
use crate::parts::{
    Fragment, FragmentKind, Grid, Label, MoveNotation, Parts, Remark, StatementKind, Title,
    path_of_boards,
};
use crate::tokens::Meaning;
use crate::{Note, Reason, Unreadable};

/// A prompt may show a sample start and a sample goal.
const MOST_SAMPLES: usize = 2;

/// Boards that are to be read one after another.
pub struct BoardRun<'a> {
    /// In the text's order, and never empty.
    pub grids: Vec<&'a Grid>,
    /// The first and the latest step number.
    numbers: Option<(u32, u32)>,
    parts: &'a Parts,
    puzzle: &'a Puzzle,
}

/// What a board is to the run before it.
enum Link {
    Continues,
    /// Begins a new run together with the board before it, which has no number.
    FollowsLast,
    BeginsAnew,
}

/// A board, and what comes after it.
#[derive(Clone, Copy)]
struct Next<'a> {
    grid: &'a Grid,
    board_after: Option<&'a Grid>,
    number_after: Option<u32>,
    start_comes_later: bool,
}

/// The index of the first of two boards that only repeat the input.
pub fn echo(parts: &Parts) -> Option<usize> {
    let grids = &parts.grids;
    let index = grids.iter().position(|grid| grid.is_start || grid.number().is_some())?;
    let [start, goal, later @ ..] = &grids[index..] else { return None };
    if start.number().or(goal.number()).is_some() || !goal.is_goal {
        return None;
    }
    // Only a prompt's samples can stand before an echo.
    let ends_path =
        grids[..index].last().is_some_and(|before| index > MOST_SAMPLES || start.follows(before));
    if ends_path || goal.title == Some(Title::Answer) && !later.is_empty() {
        return None;
    }
    // Two boards one move apart may be a whole answer, unless the second is named as the goal.
    let may_be_path = goal.follows(start) && goal.label != Some(Label::Goal);
    if may_be_path && start.title == Some(Title::Answer) {
        return None;
    }
    let has_claim = parts.statements.iter().any(|said| {
        let is_about_length = !matches!(said.kind, StatementKind::NoPath | StatementKind::GaveUp);
        let is_success = said.kind == StatementKind::Solvable;
        said.place > goal.place && !is_success && !(may_be_path && is_about_length)
    });
    let moves_from = if may_be_path { goal.last_line } else { start.last_line };
    let has_moves = parts.phrases.iter().any(|phrase| {
        let is_lone = phrase.moves.len() == 1 && phrase.words.is_empty();
        let is_ornament =
            is_lone && matches!(phrase.notation, MoveNotation::Arrows | MoveNotation::Tiles);
        phrase.place.line > moves_from && !is_ornament
    });
    (!later.is_empty() || has_moves || has_claim).then_some(index)
}

pub fn runs<'a>(parts: &'a Parts, puzzle: &'a Puzzle) -> Vec<BoardRun<'a>> {
    let first = echo(parts).map_or(0, |index| first_after_echo(parts, index, puzzle));
    let grids = &parts.grids[first..];
    // A start under a later title belongs to another answer.
    let mut start_comes_later = vec![false; grids.len()];
    for (index, grid) in grids.iter().enumerate().skip(1).rev() {
        let has_start = grid.is_start || start_comes_later[index];
        start_comes_later[index - 1] = has_start && grid.title != Some(Title::Answer);
    }
    let mut numbered =
        grids.iter().enumerate().filter(|(_, grid)| grid.number().is_some()).peekable();
    let mut runs: Vec<BoardRun<'a>> = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        numbered.next_if(|(at, _)| *at == index);
        let next = Next {
            grid,
            board_after: grids.get(index + 1),
            number_after: numbered.peek().and_then(|(_, later)| later.number()),
            start_comes_later: start_comes_later[index],
        };
        let new_run =
            |grids| BoardRun { grids, numbers: grid.number().map(|it| (it, it)), parts, puzzle };
        match runs.last_mut().map(|run| (run.link(next), run)) {
            Some((Link::FollowsLast, run)) if run.grids.len() > 1 => {
                let last = run.grids.remove(run.grids.len() - 1);
                runs.push(new_run(vec![last, grid]));
            }
            Some((Link::Continues | Link::FollowsLast, run)) => run.push(grid),
            Some((Link::BeginsAnew, _)) | None => runs.push(new_run(vec![grid])),
        }
    }
    runs
}

/// Returns the index of the first board after the echo. The echoed goal is kept if a path goes
/// backwards from it, or if it is the start too.
fn first_after_echo(parts: &Parts, echo: usize, puzzle: &Puzzle) -> usize {
    let keeps_goal = match &parts.grids[echo + 2..] {
        [] => puzzle.start() == puzzle.goal(),
        rest @ [next, ..] => {
            let is_path_anew = next.is_start && rest.len() > 1;
            let ends_at_start = rest[rest.len() - 1].is_start;
            ends_at_start && next.is_one_move_from(puzzle.goal()) && !is_path_anew
        }
    };
    echo + if keeps_goal { 1 } else { 2 }
}

impl<'a> BoardRun<'a> {
    fn push(&mut self, grid: &'a Grid) {
        self.grids.push(grid);
        if let Some(number) = grid.number() {
            self.numbers = Some((self.numbers.map_or(number, |(first, _)| first), number));
        }
    }

    pub fn first(&self) -> &'a Grid {
        self.grids[0]
    }

    pub fn last(&self) -> &'a Grid {
        self.grids[self.grids.len() - 1]
    }

    fn counts_down(&self) -> bool {
        self.numbers.is_some_and(|(first, latest)| latest < first)
    }

    /// Whether the boards are those that a search looked at, and not a path.
    pub fn is_trace(&self) -> bool {
        self.first().title == Some(Title::Trace) || self.branches()
    }

    /// Whether the run only shows the puzzle, a sample or one board.
    pub fn is_display(&self) -> bool {
        let is_given = |grid: &Grid| grid.is_start || grid.is_goal;
        let is_sample = self.first().is_example() && !self.first().is_start;
        let is_one_board = self.grids.iter().all(|grid| grid.tiles == self.first().tiles);
        match self.grids[..] {
            _ if is_sample => true,
            _ if self.numbers.is_some() => false,
            [first, second] if !second.follows(first) => {
                let is_named =
                    first.label == Some(Label::Start) && second.label == Some(Label::Goal);
                is_named || is_one_board || is_given(first) && is_given(second)
            }
            _ => is_one_board,
        }
    }

    /// Whether each board is one move from an earlier one, and some board not from the last.
    fn branches(&self) -> bool {
        let jumps = |pair: &[&Grid]| !pair[1].follows(pair[0]) && pair[1].tiles != pair[0].tiles;
        if !self.grids.windows(2).any(jumps) {
            return false;
        }
        let mut seen = HashSet::new();
        self.grids.iter().all(|grid| {
            let Some(board) = grid.tiles.board() else { return false };
            let has_parent = seen.is_empty() || board.neighbours().any(|next| seen.contains(&next));
            seen.insert(board.clone());
            has_parent
        })
    }

    /// Whether the run has arrived: at the goal, or at the start if it began at the goal.
    fn is_finished(&self) -> bool {
        let (first, last) = (self.first(), self.last());
        let has_left_start = || !first.is_goal || last.is_one_move_from(self.puzzle.start());
        first.is_goal && last.is_start || last.is_goal && has_left_start()
    }

    /// Whether `grid` is one move from the last board of an unfinished run.
    fn goes_on_with(&self, grid: &Grid) -> bool {
        grid.follows(self.last()) && !self.is_finished()
    }

    fn link(&self, next: Next<'_>) -> Link {
        let counts_on = self.counts_on(next);
        let is_new_title = next.grid.title == Some(Title::Answer) && self.last().title.is_none();
        let continues = match (self.numbers, next.grid.number()) {
            _ if (is_new_title || !counts_on) && self.is_ended_by_title(next) => false,
            _ if counts_on => true,
            (Some(numbers), Some(number)) => !self.numbers_restart(numbers, number, next),
            (None, Some(number)) => return self.link_first_number(number, next),
            (_, None) => self.takes_unnumbered(next),
        };
        if continues { Link::Continues } else { Link::BeginsAnew }
    }

    /// Numbers that rise or count down are one path, whatever the boards under and between them.
    fn counts_on(&self, next: Next<'_>) -> bool {
        let is_initial = next.grid.label == Some(Label::Start);
        let number = next.grid.number().or(next.number_after.filter(|_| !is_initial));
        let Some(((_, latest), number)) = self.numbers.zip(number) else { return false };
        if self.counts_down() { number < latest } else { number > latest }
    }

    /// A title ends a run, unless it stands above the first or the last step of a path.
    fn is_ended_by_title(&self, next: Next<'_>) -> bool {
        let (grid, last) = (next.grid, self.last());
        let is_after_sample = matches!(self.first().title, Some(Title::Example | Title::Prompt))
            && self.grids.len() == 1
            && grid.is_start
            && self.parts.has_prose_between(last, grid);
        let goes_on = self.goes_on_with(grid);
        let leads_back = next.board_after.is_some_and(|after| after.follows(grid));
        let is_last_step = grid.is_goal && goes_on && !leads_back;
        let is_given = grid.is_start || grid.is_goal;
        let is_step_one = last.is_labelled_first() && grid.number() == Some(1) && !is_given;
        let is_first_step = self.grids.len() == 1 && (goes_on && !grid.is_start || is_step_one);
        let is_trace = self.first().title == Some(Title::Trace);
        match grid.title {
            _ if is_after_sample => true,
            // A title that every board has ends nothing.
            title if title == last.title && goes_on && !grid.is_start => false,
            Some(Title::Trace) => !is_trace && !goes_on,
            Some(Title::Example) => !goes_on,
            Some(Title::Answer) => !is_last_step && !is_first_step,
            Some(Title::Prompt) | None => false,
        }
    }

    /// Whether a board whose `number` does not count on from the run's numbers begins a new run.
    fn numbers_restart(&self, (first, latest): (u32, u32), number: u32, next: Next<'_>) -> bool {
        let grid = next.grid;
        let goes_on = self.goes_on_with(grid);
        let falls_next = next.number_after.is_some_and(|after| after < number);
        if self.counts_down() {
            number > latest && latest <= 1 && !goes_on
        } else if number == latest {
            number <= 1 && grid.is_start && !goes_on
        } else if first == latest {
            !falls_next && !grid.follows(self.last())
        } else {
            let begins_forwards = number <= 1 && (!goes_on || grid.is_start);
            begins_forwards || falls_next && grid.is_goal
        }
    }

    /// The link of the first numbered board to a run that has no numbers.
    fn link_first_number(&self, number: u32, next: Next<'_>) -> Link {
        let (grid, last) = (next.grid, self.last());
        let counts_down = next.number_after.is_some_and(|after| after < number);
        let is_from_goal = self.first().is_goal && !self.first().is_start;
        if grid.follows(last) && is_from_goal && (counts_down || next.number_after.is_none()) {
            return Link::Continues;
        }
        let begins_backwards = grid.is_goal && !grid.follows(last) && next.start_comes_later;
        let can_begin = grid.is_start || begins_backwards;
        if number == 0 || counts_down && can_begin {
            return Link::BeginsAnew;
        }
        let is_adjacent = !self.parts.has_prose_between(last, grid);
        let follows = if last.label == Some(Label::Start) {
            // A board called initial begins the path, unless words after it make it an echo.
            !can_begin || is_adjacent
        } else if number > 1 {
            return Link::Continues;
        } else if can_begin {
            false
        } else if last.is_goal {
            last.is_start
        } else {
            let cells = last.tiles.values().into_iter().zip(self.puzzle.start().tiles());
            let differences = cells.filter(|&(written, &tile)| written != u16::from(tile)).count();
            let is_like_start = differences <= 2 && self.first().title != Some(Title::Trace);
            is_like_start || self.grids.len() == 1 && is_adjacent
        };
        if follows { Link::FollowsLast } else { Link::BeginsAnew }
    }

    /// Whether a board without a number continues the run.
    fn takes_unnumbered(&self, next: Next<'_>) -> bool {
        let grid = next.grid;
        let is_finished = self.is_finished();
        let runs_backwards = self.first().is_goal && !is_finished;
        let is_initial = grid.label == Some(Label::Start);
        let is_numbered = self.numbers.is_some();
        if is_initial && !runs_backwards {
            false
        } else if grid.follows(self.last()) {
            !(is_numbered && is_finished)
        } else if grid.is_start || is_initial {
            let is_apart = |after: &Grid| after.title.is_some() || after.tiles == grid.tiles;
            let is_last = next.board_after.is_none_or(is_apart);
            let ends_path = runs_backwards && self.grids.len() > 1 && is_last;
            let is_within_trace = self.first().title == Some(Title::Trace) && grid.title.is_some();
            ends_path || is_within_trace
        } else if grid.is_goal && (next.start_comes_later || is_finished) {
            false
        } else {
            !is_numbered
        }
    }

    /// Reads the run as a path.
    pub fn candidate(&self) -> Candidate {
        let (mut grids, is_reversed) = (self.grids.clone(), self.is_reversed());
        if is_reversed {
            grids.reverse();
        }
        drop_repeated_ends(&mut grids);
        let path = path(&grids, self.puzzle);
        let notes = [
            is_reversed.then_some(Note::Reversed),
            self.is_misnumbered().then_some(Note::Misnumbered),
            path.first.is_none().then_some(Note::StartOmitted),
        ];
        let solves = path.solves(self.puzzle);
        let forward =
            Forward { grids: &grids, is_reversed, parts: self.parts, puzzle: self.puzzle };
        let doubt = doubts::on_boards(self.parts, &self.grids).or_else(|| {
            if solves { forward.doubt_of_right_path(&path) } else { forward.doubt_of_fault(&path) }
        });
        Candidate {
            first_line: self.first().top_line(),
            reaches_goal: grids[grids.len() - 1].is_goal,
            solves,
            notes: notes.into_iter().flatten().collect(),
            ..Candidate::new(Answer::Path(path), self.first().place, self.last().last_line, doubt)
        }
    }

    /// Whether the boards are written from the goal to the start.
    fn is_reversed(&self) -> bool {
        let (first, last) = (self.first(), self.last());
        if self.grids.len() == 1 || first.label == Some(Label::Start) {
            false
        } else if first.is_start {
            first.is_goal && self.counts_down()
        } else if first.is_labelled_first() {
            first.is_goal && last.is_start
        } else {
            first.is_goal || last.is_start || self.counts_down() && !last.is_goal
        }
    }

    fn is_misnumbered(&self) -> bool {
        let number = |grid: &Grid| grid.number().or(grid.is_labelled_first().then_some(0));
        let step = if self.counts_down() { -1 } else { 1 };
        let mut pairs = self.grids.array_windows().filter_map(|[a, b]| number(a).zip(number(b)));
        pairs.any(|(before, after)| i64::from(after) - i64::from(before) != step)
    }
}

/// Showing the start or the goal again makes no step. The lab format does it for a solved board.
fn drop_repeated_ends(grids: &mut Vec<&Grid>) {
    let starts = grids.iter().take_while(|grid| grid.is_start).count();
    grids.drain(..starts.saturating_sub(1));
    let goals = grids.iter().rev().take_while(|grid| grid.is_goal).count();
    grids.truncate(grids.len() - goals.saturating_sub(1));
}

/// The path through `grids`, which may leave the start out.
fn path(grids: &[&Grid], puzzle: &Puzzle) -> Path {
    let omits_start = !grids[0].is_labelled_first() && grids[0].is_one_move_from(puzzle.start());
    if omits_start {
        path_of_boards(None, grids)
    } else {
        path_of_boards(Some(grids[0]), &grids[1..])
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

    /// Returns a doubt if the fault may come from a misreading, such as of a board at the fault.
    fn doubt_of_fault(&self, path: &Path) -> Option<Unreadable> {
        let (legal, end) = path.replay(self.puzzle.start());
        let begins_right = path.begins_at(self.puzzle.start());
        let index = if begins_right { legal.len() + usize::from(path.first.is_some()) } else { 0 };
        if index == 0 && self.grids[0].is_labelled_first() {
            return None;
        }
        if let Some(fragment) = self.fragments_before(index).last() {
            return Some(doubts::of_fragment(fragment));
        }
        let faulty = self.grids.get(index).filter(|_| index > 0);
        if let Some(grid) = faulty.filter(|grid| grid.number().is_none()) {
            let has_title = self.parts.has_prose_between(self.grids[index - 1], grid);
            if end == *self.puzzle.goal() && (grid.tiles.board().is_none() || has_title) {
                return Some(Unreadable::at(grid.place, Reason::BoardAfterAnswer));
            }
        }
        let has_numbers = self.grids.iter().any(|grid| grid.number().is_some());
        let unnumbered = self.needless_board(|index| has_numbers && self.is_unnumbered(index));
        let repeated = || self.needless_board(|index| self.is_carried_over(index));
        let doubt = unnumbered.map(|place| Unreadable::at(place, Reason::UnnumberedBoard));
        doubt.or_else(|| Some(Unreadable::at(repeated()?, Reason::RepeatedBoard)))
    }

    /// The place of the first board that `is_extra` accepts, if the path is right without them all.
    fn needless_board(&self, is_extra: impl Fn(usize) -> bool) -> Option<Place> {
        let first = (0..self.grids.len()).find(|&index| is_extra(index))?;
        let kept = (0..self.grids.len()).filter(|&index| !is_extra(index));
        let kept = Vec::from_iter(kept.map(|index| self.grids[index]));
        path(&kept, self.puzzle).solves(self.puzzle).then_some(self.grids[first].place)
    }

    fn is_unnumbered(&self, index: usize) -> bool {
        let is_last = index + 1 == self.grids.len();
        let is_first_goal = || !self.grids[..index].iter().any(|grid| grid.is_goal);
        index > 0 && self.grids[index].number().is_none() && !(is_last && is_first_goal())
    }

    /// In `A -> B` over `B -> C`, the second `B` may only be carried over from the line above.
    fn is_carried_over(&self, index: usize) -> bool {
        let [.., earlier, before, grid] = self.grids[..=index] else { return false };
        let ends_pair =
            earlier.place.line == before.place.line && before.last_line < grid.place.line;
        let is_twice = |at: usize| self.grids[at].tiles == self.grids[at + 1].tiles;
        let is_each_twice = self.grids.len() > 4 && is_twice(1) && is_twice(3);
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
