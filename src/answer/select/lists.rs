//! Lists of moves as paths, and the doubts about that reading.

use super::Candidate;
use super::boards::unread;
use crate::answer::scan::{Found, Label, Motion, MoveList, Scrap, ScrapKind};
use crate::answer::{Action, Note, Path, Place, Step, Unreadable};
use crate::puzzle::{Board, Move, Puzzle};

/// Moves that their author meant as one list, over one line or several.
pub struct List {
    /// Never empty.
    pub motions: Vec<Motion>,
    /// Where the moves of its last line begin.
    last_line: usize,
    pub is_lone_arrow: bool,
    /// Where the moves lead as the blank's and as the tiles', for as long as they are legal.
    ends: [Option<Board>; 2],
}

fn action(motion: &Motion, as_tiles: bool) -> Action {
    match motion.direction {
        Some(way) => Action::MoveBlank(if as_tiles { way.opposite() } else { way }),
        None => Action::SlideTile(motion.number.unwrap_or(0)),
    }
}

impl List {
    fn new(motions: &[Motion], puzzle: &Puzzle) -> List {
        let ends = [Some(puzzle.start().clone()), Some(puzzle.start().clone())];
        let mut list = List { motions: Vec::new(), last_line: 0, is_lone_arrow: false, ends };
        list.extend(motions);
        list
    }

    fn extend(&mut self, motions: &[Motion]) {
        self.last_line = self.motions.len();
        self.motions.extend_from_slice(motions);
        for (end, as_tiles) in self.ends.iter_mut().zip([false, true]) {
            *end = end.take().and_then(|mut board| {
                for motion in motions {
                    board.slide(action(motion, as_tiles).move_from(&board)?);
                }
                Some(board)
            });
        }
    }

    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        self.ends.iter().flatten().any(|end| end == puzzle.goal())
    }

    pub fn span(&self) -> (Place, Place) {
        (self.motions[0].place, self.motions[self.motions.len() - 1].place)
    }

    fn is_continued_by(&self, next: &MoveList, found: &Found, puzzle: &Puzzle) -> bool {
        let (end, begin) = (self.span().1, next.motions[0].place);
        let boards_before = |place: Place| found.grids.partition_point(|grid| grid.place < place);
        let has_prose = |below: u32| !found.prose_between(end.line, below).is_empty();
        if boards_before(end) != boards_before(begin) || self.is_in_prompt(found) {
            false
        } else if next.motions.len() == 1 && self.last_line + 1 == self.motions.len() {
            !(self.solves(puzzle) && has_prose(begin.line + 1))
        } else {
            let is_complete = self.solves(puzzle);
            !next.is_introduced && !has_prose(begin.line) && !is_complete && !self.is_lone_arrow
        }
    }

    fn names_each_direction_once(&self) -> bool {
        let names = |way: Move| self.motions.iter().any(|motion| motion.direction == Some(way));
        self.motions.len() == 4 && Move::ALL.into_iter().all(names)
    }

    /// Whether this is `up, down, left, right` in a sentence.
    fn is_in_prompt(&self, found: &Found) -> bool {
        let (begin, end) = self.span();
        self.names_each_direction_once()
            && self.motions[0].direction == self.motions[1].direction.map(Move::opposite)
            && !found.prose_between(begin.line.saturating_sub(1), end.line + 1).is_empty()
    }

    /// Whether this only tells what the four directions are.
    fn is_legend(&self, found: &Found, puzzle: &Puzzle) -> bool {
        let end = self.span().1;
        let is_followed = found.grids.last().is_some_and(|grid| grid.place > end)
            || found.lists.last().is_some_and(|list| list.motions[0].place > end);
        self.is_in_prompt(found)
            || is_followed && self.names_each_direction_once() && !self.solves(puzzle)
    }
}

pub fn lists(found: &Found, puzzle: &Puzzle) -> Vec<List> {
    let mut lists: Vec<List> = Vec::new();
    for next in &found.lists {
        match lists.last_mut() {
            Some(list) if list.is_continued_by(next, found, puzzle) => {
                list.extend(&next.motions);
                list.is_lone_arrow = false;
            }
            _ => lists.push(List {
                is_lone_arrow: next.is_lone_arrow,
                ..List::new(&next.motions, puzzle)
            }),
        }
    }
    lists.retain(|list| !list.is_legend(found, puzzle));
    lists
}

pub fn candidate(list: &List, found: &Found, puzzle: &Puzzle) -> Candidate {
    let names_tiles = names_tiles(&list.motions);
    let reaches_goal = |view: usize| list.ends[view].as_ref() == Some(puzzle.goal());
    let read = |as_tiles: bool| {
        let step = |motion: &Motion| Step { action: action(motion, as_tiles), place: motion.place };
        let path = Path { first: None, steps: list.motions.iter().map(step).collect() };
        let misnamed = names_tiles.then(|| misnamed_tile(&list.motions, &path, puzzle)).flatten();
        (path, misnamed)
    };
    let names_first_tile = || {
        let first = &list.motions[0];
        let way =
            action(first, true).move_from(puzzle.start()).filter(|_| first.direction.is_some());
        names_tiles
            && way.is_some()
            && way
                == first.number.and_then(|tile| Action::SlideTile(tile).move_from(puzzle.start()))
    };
    let as_tiles = !reaches_goal(0) && reaches_goal(1) || names_first_tile();
    let (mut path, misnamed) = read(as_tiles);
    let solves = path.solves(puzzle);
    let doubt = misnamed.or_else(|| doubt(list, solves, found, puzzle));
    path.first = other_start(list, solves, found, puzzle);
    let notes = [Note::MovesOnly].into_iter().chain(as_tiles.then_some(Note::TileDirections));
    Candidate {
        solves: solves && path.first.is_none(),
        reaches_goal: solves,
        is_numbered: false,
        span: list.span(),
        notes: notes.collect(),
        path,
        doubt,
    }
}

/// Whether the numbers beside directions are tiles, and do not just count the moves.
fn names_tiles(motions: &[Motion]) -> bool {
    let numbers = || {
        motions
            .iter()
            .enumerate()
            .filter_map(|(index, m)| Some((index, m.direction.and(m.number)?)))
    };
    let counts_from =
        |first: usize| numbers().all(|(index, number)| usize::from(number) == index + first);
    let has_all = numbers().count() + 1 >= motions.len();
    numbers().next().is_some() && !(has_all && (counts_from(0) || counts_from(1)))
}

fn misnamed_tile(motions: &[Motion], path: &Path, puzzle: &Puzzle) -> Option<Unreadable> {
    let mut board = puzzle.start().clone();
    for (motion, way) in motions.iter().zip(path.replay(puzzle.start()).0) {
        let gap = board.blank();
        board.slide(way);
        let moved = board.tiles()[gap];
        if let Some(named) = motion.number.filter(|&named| named != u16::from(moved)) {
            let cause = format!("this move names {named}, but its direction slides tile {moved}");
            return Some(Unreadable::at(motion.place, cause));
        }
    }
    None
}

/// Moves that were not read, or lines that could be joined in another way.
fn doubt(list: &List, solves: bool, found: &Found, puzzle: &Puzzle) -> Option<Unreadable> {
    let (begin, end) = list.span();
    let scraps = &found.scraps[found.scraps.partition_point(|it| it.place.line + 1 < begin.line)..];
    let mut near = scraps.iter().take_while(|scrap| scrap.place.line <= end.line + 1);
    let is_telling = |scrap: &&Scrap| match scrap.kind {
        ScrapKind::Direction | ScrapKind::PartialBoard => {
            !solves || (begin.line..=end.line).contains(&scrap.place.line)
        }
        ScrapKind::Oddity => true,
        ScrapKind::Backwards => !solves,
        ScrapKind::Numbers | ScrapKind::EmptyStep => false,
    };
    if let Some(scrap) = near.find(is_telling) {
        return Some(unread(scrap));
    }
    if let Some(count) = count_among_tiles(list, puzzle).filter(|_| !solves) {
        return Some(Unreadable::at(count.place, "this number may be a tile, or count the moves"));
    }
    let last_line = &list.motions[list.last_line..];
    let is_own_answer =
        list.last_line > 0 && last_line.len() > 1 && List::new(last_line, puzzle).solves(puzzle);
    is_own_answer.then(|| Unreadable::at(last_line[0].place, TWO_WAYS))
}

/// The first or last of some tiles, if it is the number of the others and those solve the puzzle.
fn count_among_tiles<'a>(list: &'a List, puzzle: &Puzzle) -> Option<&'a Motion> {
    let ends = [list.motions.split_first()?, list.motions.split_last()?];
    let counts = |(end, rest): &(&Motion, &[Motion])| {
        end.direction.is_none()
            && end.number.map(usize::from) == Some(rest.len())
            && List::new(rest, puzzle).solves(puzzle)
    };
    ends.into_iter().find(counts).map(|(end, _)| end)
}

const TWO_WAYS: &str = "these moves may be a new answer, or go on from the moves before them";

/// The doubt where the last list fails alone, but all lists together solve the puzzle.
pub fn doubt_of_joining(lists: &[List], puzzle: &Puzzle) -> Option<Unreadable> {
    let [_, .., last] = lists else { return None };
    let mut joined = List::new(&[], puzzle);
    lists.iter().for_each(|list| joined.extend(&list.motions));
    (joined.solves(puzzle) && !last.solves(puzzle)).then(|| Unreadable::at(last.span().0, TWO_WAYS))
}

/// The board that the moves begin at, where the text shows another and never the case's own.
fn other_start(
    list: &List,
    solves: bool,
    found: &Found,
    puzzle: &Puzzle,
) -> Option<(crate::answer::Tiles, Place)> {
    let first =
        found.grids.first().filter(|grid| grid.place < list.span().0 && !found.shows_start)?;
    let is_start = first.label == Some(Label::Start) || !solves && !first.is(puzzle.goal());
    is_start.then(|| (first.tiles.clone(), first.place))
}
