//! A chain of boards as a path, and the doubts about that reading.

use super::Candidate;
use super::chains::Chain;
use crate::answer::scan::{Found, Grid, Label, Scrap, ScrapKind};
use crate::answer::{Action, Note, Path, Place, Step, Unreadable};
use crate::puzzle::Puzzle;

/// Whether the boards are an attempt at a path, and not the puzzle or a sample shown on its own.
pub fn is_attempt(chain: &Chain<'_>, puzzle: &Puzzle) -> bool {
    let is_given = |grid: &Grid| grid.is(puzzle.start()) || grid.is(puzzle.goal());
    chain.is_numbered()
        || match chain.grids[..] {
            [_] => false,
            [a, b] => !is_given(a) || !is_given(b) || a.is_one_move_from(b.tiles.board()),
            _ => true,
        }
}

pub fn candidate(chain: &Chain<'_>, found: &Found, puzzle: &Puzzle) -> Candidate {
    let mut notes = Vec::new();
    let mut grids = chain.grids.clone();
    let is_reversed = is_reversed(chain, puzzle);
    if is_reversed {
        grids.reverse();
        notes.push(Note::Reversed);
    }
    if is_misnumbered(chain) {
        notes.push(Note::Misnumbered);
    }
    // The lab format shows a solved board twice.
    if grids.len() == 2
        && grids.iter().all(|grid| grid.is(puzzle.start()) && grid.is(puzzle.goal()))
    {
        grids.pop();
    }
    let path = path(&grids, puzzle);
    if path.first.is_none() {
        notes.push(Note::StartOmitted);
    }
    let solves = path.solves(puzzle);
    let forward = Forward { grids: &grids, is_reversed, found };
    let doubt = if solves {
        forward.doubt_of_right_path(&path)
    } else {
        forward.doubt_of_fault(&path, puzzle)
    };
    Candidate {
        reaches_goal: grids[grids.len() - 1].is(puzzle.goal()),
        is_numbered: chain.is_numbered(),
        span: (chain.first().place, chain.last().place),
        path,
        solves,
        notes,
        doubt,
    }
}

fn is_reversed(chain: &Chain<'_>, puzzle: &Puzzle) -> bool {
    let (first, last) = (chain.first(), chain.last());
    if chain.grids.len() == 1 || first.is_labelled_first() {
        false
    } else if first.is(puzzle.start()) {
        first.is(puzzle.goal()) && chain.counts_down()
    } else {
        first.is(puzzle.goal())
            || last.is(puzzle.start())
            || chain.counts_down() && !last.is(puzzle.goal())
    }
}

fn is_misnumbered(chain: &Chain<'_>) -> bool {
    let number = |grid: &Grid| grid.number().or((grid.label == Some(Label::Start)).then_some(0));
    let step = if chain.counts_down() { -1 } else { 1 };
    let mut pairs = chain.grids.windows(2).filter_map(|pair| number(pair[0]).zip(number(pair[1])));
    pairs.any(|(a, b)| i64::from(b) - i64::from(a) != step)
}

fn path(grids: &[&Grid], puzzle: &Puzzle) -> Path {
    let omits_start =
        !grids[0].is_labelled_first() && grids[0].is_one_move_from(Some(puzzle.start()));
    let step = |grid: &&Grid| Step { action: Action::Show(grid.tiles.clone()), place: grid.place };
    Path {
        first: (!omits_start).then(|| (grids[0].tiles.clone(), grids[0].place)),
        steps: grids[usize::from(!omits_start)..].iter().map(step).collect(),
    }
}

/// A chain's boards in forward order.
struct Forward<'a> {
    grids: &'a [&'a Grid],
    is_reversed: bool,
    found: &'a Found,
}

impl Forward<'_> {
    /// A board that could not be read may be the wrong step of an otherwise right path.
    fn doubt_of_right_path(&self, path: &Path) -> Option<Unreadable> {
        let gaps = usize::from(path.first.is_some())..=self.grids.len();
        let unread_board = gaps.map(|index| self.scraps_before(index)).find_map(|scraps| {
            let under_number = scraps.windows(2).find(|pair| {
                (pair[0].kind, pair[1].kind) == (ScrapKind::EmptyStep, ScrapKind::Numbers)
            });
            let partial = scraps.iter().find(|scrap| scrap.kind == ScrapKind::PartialBoard);
            partial.or(under_number.map(|pair| &pair[1])).map(unread)
        });
        unread_board.or_else(|| self.doubt_of_last_board())
    }

    /// After `Not solved. Expected:` the goal is no step, though it may be one move away.
    fn doubt_of_last_board(&self) -> Option<Unreadable> {
        let [.., before, last] = self.grids else { return None };
        let prose = self.found.prose_between(before.last_line, last.place.line);
        let cause = "this board follows a failure, and may only show the goal";
        (last.number().is_none() && prose.iter().any(|prose| prose.is_negative))
            .then(|| Unreadable::at(last.place, cause))
    }

    /// The fault may be ours, where something that could not be read stands at it.
    fn doubt_of_fault(&self, path: &Path, puzzle: &Puzzle) -> Option<Unreadable> {
        let (legal, end) = path.replay(puzzle.start());
        let index = if path.begins_at(puzzle.start()) {
            legal.len() + usize::from(path.first.is_some())
        } else {
            0
        };
        let scraps = self.scraps_before(index).iter();
        let mut scraps = scraps.filter(|scrap| !scrap.kind.is_about_moves());
        let faulty = self.grids.get(index);
        if faulty.is_some_and(|grid| grid.is_labelled_first() && index == 0) {
            return None;
        }
        let is_stray = |grid: &&&Grid| {
            let before = self.grids[index - 1];
            let has_title = !self.found.prose_between(before.last_line, grid.place.line).is_empty();
            grid.number().is_none() && (grid.tiles.board().is_none() || has_title)
        };
        let stray = faulty.filter(|_| index > 0 && end == *puzzle.goal()).filter(is_stray);
        let stray =
            stray.map(|it| Unreadable::at(it.place, "this follows the goal, and may be no step"));
        let doubt = scraps.next_back().map(unread).or(stray);
        doubt
            .or_else(|| self.doubt_of_unnumbered(puzzle))
            .or_else(|| self.doubt_of_carrying(puzzle))
    }

    /// In `A -> B` over `B -> C`, the second `B` may only be carried over from the line above.
    fn doubt_of_carrying(&self, puzzle: &Puzzle) -> Option<Unreadable> {
        let is_carried = |index: usize| match self.grids[..=index] {
            [.., earlier, before, grid] => {
                let is_repeat = grid.tiles == before.tiles && grid.number().is_none();
                is_repeat
                    && earlier.place.line == before.place.line
                    && before.last_line < grid.place.line
            }
            _ => false,
        };
        let (carried, kept): (Vec<_>, Vec<_>) =
            (0..self.grids.len()).partition(|&it| is_carried(it));
        let first = self.grids[*carried.first()?];
        let kept: Vec<&Grid> = kept.into_iter().map(|index| self.grids[index]).collect();
        let cause =
            "this board repeats the last one above it, and the path is legal only without it";
        path(&kept, puzzle).solves(puzzle).then(|| Unreadable::at(first.place, cause))
    }

    fn doubt_of_unnumbered(&self, puzzle: &Puzzle) -> Option<Unreadable> {
        let last = self.grids.len() - 1;
        let is_kept = |&(index, grid): &(usize, &&Grid)| {
            grid.number().is_some()
                || index == 0
                || index == last && !self.grids[..last].iter().any(|g| g.is(puzzle.goal()))
        };
        let (kept, extra): (Vec<_>, Vec<_>) = self.grids.iter().enumerate().partition(is_kept);
        let kept: Vec<&Grid> = kept.into_iter().map(|(_, grid)| *grid).collect();
        let cause = "this board has no step number, and the path is legal only without such boards";
        let is_numbered = kept.iter().any(|grid| grid.number().is_some());
        let (_, first) = extra.first().filter(|_| is_numbered)?;
        path(&kept, puzzle).solves(puzzle).then(|| Unreadable::at(first.place, cause))
    }

    /// The scraps between the board at `index` and the one before it. At either end of the chain
    /// they reach to the next board of the text.
    fn scraps_before(&self, index: usize) -> &[Scrap] {
        let place = |index: Option<usize>| Some(self.grids.get(index?)?.place);
        let (mut above, mut below) = (place(index.checked_sub(1)), place(Some(index)));
        if self.is_reversed {
            (above, below) = (below, above);
        }
        let all = &self.found.grids;
        let position = |place: Place| all.partition_point(|grid| grid.place < place);
        let above = above.or_else(|| Some(all[..position(below?)].last()?.place));
        let below = below.or_else(|| Some(all.get(position(above?) + 1)?.place));
        let scraps = &self.found.scraps;
        let scraps = &scraps[scraps.partition_point(|scrap| Some(scrap.place) < above)..];
        &scraps[..scraps.partition_point(|scrap| below.is_none_or(|below| scrap.place < below))]
    }
}

pub fn unread(scrap: &Scrap) -> Unreadable {
    let cause = match scrap.kind {
        ScrapKind::PartialBoard => {
            "this is not a whole board; look for a missing or extra row or tile"
        }
        ScrapKind::Numbers => "these numbers may be tiles, but they make no whole board",
        ScrapKind::EmptyStep => "this step has no board that could be read",
        ScrapKind::Direction => "this word may be a move, but it is not in a list of moves",
        ScrapKind::Oddity => "this may be a move or change one; write each move out, and only once",
        ScrapKind::Backwards => "the moves may run from the goal; list them from the start",
    };
    Unreadable::at(scrap.place, cause)
}
