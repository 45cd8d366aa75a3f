//! Groups the boards into *chains*: runs of boards that their author meant as one path.

use crate::answer::scan::{ClaimKind, Found, Grid, Label};
use crate::puzzle::Puzzle;

#[derive(Debug)]
pub struct Chain<'a> {
    /// In the text's order, and never empty.
    pub grids: Vec<&'a Grid>,
    /// The first and the latest step number.
    numbers: Option<(u32, u32)>,
    has_passed_repeat: bool,
}

/// What a board is to the chain before it.
enum Link {
    Continues,
    /// Begins a new chain together with the board before it.
    FollowsLast,
    BeginsAnew,
    RepeatsGoal,
}

/// What comes after a board.
#[derive(Clone, Copy, Default)]
struct Later {
    number: Option<u32>,
    has_start: bool,
    has_boards: bool,
}

/// The index of the first of two boards that only repeat the input.
pub fn echo(found: &Found, puzzle: &Puzzle) -> Option<usize> {
    let grids = &found.grids;
    let index = grids.iter().position(|grid| grid.is(puzzle.start()) || grid.number().is_some())?;
    let [start, goal, later @ ..] = &grids[index..] else { return None };
    if start.number().is_some() || goal.number().is_some() || !goal.is(puzzle.goal()) {
        return None;
    }
    // Two boards one move apart and a count are a whole answer, unless they are named as the input.
    let may_be_path =
        goal.is_one_move_from(Some(puzzle.start())) && goal.label != Some(Label::Goal);
    let mut claims = found.claims.iter().filter(|claim| claim.place > goal.place);
    let is_followed = !later.is_empty()
        || found.lists.last().is_some_and(|list| list.motions[0].place.line > goal.last_line)
        || claims.any(|claim| claim.kind == ClaimKind::NoAnswer || !may_be_path);
    is_followed.then_some(index)
}

pub fn chains<'a>(found: &'a Found, puzzle: &Puzzle) -> Vec<Chain<'a>> {
    let grids = &found.grids
        [echo(found, puzzle).map_or(0, |index| first_after_echo(found, index, puzzle))..];
    let mut later = vec![Later::default(); grids.len()];
    for index in (1..grids.len()).rev() {
        later[index - 1] = Later {
            number: grids[index].number().or(later[index].number),
            has_start: later[index].has_start || grids[index].is(puzzle.start()),
            has_boards: true,
        };
    }
    let mut chains: Vec<Chain<'a>> = Vec::new();
    for (grid, later) in grids.iter().zip(later) {
        let Some(chain) = chains.last_mut() else {
            chains.push(Chain::of(&[grid]));
            continue;
        };
        match chain.link(grid, later, found, puzzle) {
            Link::Continues => chain.push(grid),
            Link::FollowsLast if chain.grids.len() == 1 => chain.push(grid),
            Link::FollowsLast => {
                let last = chain.grids.remove(chain.grids.len() - 1);
                chains.push(Chain::of(&[last, grid]));
            }
            Link::BeginsAnew => chains.push(Chain::of(&[grid])),
            Link::RepeatsGoal => chain.has_passed_repeat = true,
        }
    }
    chains
}

/// The echoed goal stays where a path goes backwards from it, or where it is the start too.
fn first_after_echo(found: &Found, echo: usize, puzzle: &Puzzle) -> usize {
    let keeps_goal = match &found.grids[echo + 2..] {
        [] => puzzle.start() == puzzle.goal() && found.last_claim(ClaimKind::NoAnswer).is_none(),
        rest @ [next, ..] => {
            let ends_at_start = rest[rest.len() - 1].is(puzzle.start());
            ends_at_start && next.is_one_move_from(Some(puzzle.goal()))
        }
    };
    echo + if keeps_goal { 1 } else { 2 }
}

impl<'a> Chain<'a> {
    fn of(grids: &[&'a Grid]) -> Chain<'a> {
        let mut chain = Chain { grids: Vec::new(), numbers: None, has_passed_repeat: false };
        grids.iter().for_each(|grid| chain.push(grid));
        chain
    }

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

    pub fn is_numbered(&self) -> bool {
        self.numbers.is_some()
    }

    pub fn counts_down(&self) -> bool {
        self.numbers.is_some_and(|(first, latest)| latest < first)
    }

    fn is_finished(&self, puzzle: &Puzzle) -> bool {
        self.last().is(puzzle.goal()) && self.grids.len() > 1
            || self.last().is(puzzle.goal()) && self.last().is_one_move_from(Some(puzzle.start()))
            || self.first().is(puzzle.goal()) && self.last().is(puzzle.start())
    }

    fn link(&self, grid: &Grid, later: Later, found: &Found, puzzle: &Puzzle) -> Link {
        match (self.numbers, grid.number()) {
            (Some(numbers), Some(number)) => {
                self.link_numbers(numbers, grid, number, later, puzzle)
            }
            (None, Some(number)) => self.link_first_number(grid, number, later, found, puzzle),
            (_, None) => self.link_unnumbered(grid, later, puzzle),
        }
    }

    /// Numbers that rise or count down are one path, whatever the boards under them.
    fn link_numbers(
        &self,
        (first, latest): (u32, u32),
        grid: &Grid,
        number: u32,
        later: Later,
        puzzle: &Puzzle,
    ) -> Link {
        let goes_on = grid.is_one_move_from(self.last().tiles.board()) && !self.is_finished(puzzle);
        let falls_next = later.number.is_some_and(|next| next < number);
        let restarts = if self.counts_down() {
            number > latest && latest <= 1 && !goes_on
        } else if number >= latest {
            number == latest
                && self.grids.len() == 1
                && grid.is(puzzle.start())
                && self.first().is(puzzle.start())
                && number == 0
        } else if first == latest {
            !falls_next && !grid.is_one_move_from(self.last().tiles.board())
        } else {
            number <= 1 && (!goes_on || grid.is(puzzle.start()))
                || falls_next && grid.is(puzzle.goal())
        };
        if restarts { Link::BeginsAnew } else { Link::Continues }
    }

    fn link_first_number(
        &self,
        grid: &Grid,
        number: u32,
        later: Later,
        found: &Found,
        puzzle: &Puzzle,
    ) -> Link {
        let last = self.last();
        let is_one_move = grid.is_one_move_from(last.tiles.board());
        let is_start = grid.is(puzzle.start());
        let begins_backwards = grid.is(puzzle.goal()) && !is_one_move && later.has_start;
        let counts_down = later.number.is_some_and(|next| next < number);
        let prose = found.prose_between(last.last_line, grid.place.line);
        if is_one_move
            && self.first().is(puzzle.goal())
            && !self.first().is(puzzle.start())
            && (counts_down || later.number.is_none())
        {
            return Link::Continues;
        }
        if number == 0 || counts_down && (is_start || begins_backwards) {
            return Link::BeginsAnew;
        }
        let follows = if last.label == Some(Label::Start) {
            // An initial board is taken at its word, unless words after it show that it was an echo.
            !(is_start || begins_backwards) || prose.is_empty()
        } else if number > 1 {
            return Link::Continues;
        } else if is_start || begins_backwards {
            false
        } else {
            let is_alone = self.grids.len() == 1 && prose.is_empty() && !last.is(puzzle.goal());
            is_alone
                || differences(last, puzzle) <= 2
                    && (last.is(puzzle.start()) || !last.is(puzzle.goal()))
        };
        if follows { Link::FollowsLast } else { Link::BeginsAnew }
    }

    fn link_unnumbered(&self, grid: &Grid, later: Later, puzzle: &Puzzle) -> Link {
        let is_one_move = grid.is_one_move_from(self.last().tiles.board());
        let is_finished = self.is_finished(puzzle);
        let runs_backwards = self.first().is(puzzle.goal()) && !is_finished;
        if grid.label == Some(Label::Start) && !runs_backwards {
            return Link::BeginsAnew;
        }
        if let (Some((_, latest)), Some(next)) = (self.numbers, later.number)
            && if self.counts_down() { next < latest } else { next > latest }
        {
            return Link::Continues;
        }
        if is_one_move && !(self.is_numbered() && is_finished) {
            Link::Continues
        } else if grid.is(puzzle.start()) || grid.label == Some(Label::Start) {
            let ends_path = runs_backwards && self.grids.len() > 1 && !later.has_boards;
            if ends_path { Link::Continues } else { Link::BeginsAnew }
        } else if grid.is(puzzle.goal()) && later.has_start {
            Link::BeginsAnew
        } else if grid.is(puzzle.goal()) && is_finished {
            if self.has_passed_repeat { Link::Continues } else { Link::RepeatsGoal }
        } else if self.is_numbered() {
            Link::BeginsAnew
        } else {
            Link::Continues
        }
    }
}

/// In how many cells the grid is not the start board.
fn differences(grid: &Grid, puzzle: &Puzzle) -> usize {
    let cells = grid.tiles.values().into_iter().zip(puzzle.start().tiles());
    cells.filter(|&(written, &tile)| written != u16::from(tile)).count()
}
