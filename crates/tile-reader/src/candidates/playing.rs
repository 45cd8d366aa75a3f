//! A list of moves as a path. A list may name the blank's directions or the tiles', and may run
//! from the goal; its words and the rules of the puzzle decide which, and never a distance.

use tile_core::answer::{Action, Path, Place, Step};
use tile_core::puzzle::Puzzle;

use crate::parts::WrittenMove;
use crate::tokens::Meaning::{Backwards, Blank, Statistic, Tile, Unknown};
use crate::tokens::Meanings;
use crate::{Note, Reason, Unreadable};

/// One reading of a list.
pub struct Played {
    pub path: Path,
    pub notes: Vec<Note>,
    /// How many steps are legal, and move the tile that they name.
    pub legal: usize,
    pub solves: bool,
    pub doubt: Option<Unreadable>,
}

impl Played {
    /// The step after the first visit to the goal, if the path goes on from there.
    pub fn step_after_goal(&self, puzzle: &Puzzle) -> Option<Place> {
        let (moves, _) = self.path.replay(puzzle.start());
        let visit = puzzle.start().walk(&moves).position(|board| board == *puzzle.goal())?;
        self.path.steps.get(visit).map(|step| step.place)
    }

    fn doubted(self, place: Place, reason: Reason) -> Played {
        Played { doubt: self.doubt.or(Some(Unreadable::at(place, reason))), ..self }
    }
}

/// One move or more, and the words around them.
struct WordedMoves<'a> {
    moves: &'a [WrittenMove],
    words: Meanings,
}

impl WordedMoves<'_> {
    fn place(&self) -> Place {
        self.moves[0].place
    }

    fn is_tiles(&self) -> bool {
        self.moves[0].direction.is_none()
    }
}

pub fn play(moves: &[WrittenMove], words: Meanings, puzzle: &Puzzle) -> Played {
    let list = &WordedMoves { moves, words };
    let forwards = in_order(list, false, puzzle);
    if list.words.has(Backwards) {
        let backwards = in_order(list, true, puzzle);
        if backwards.solves {
            backwards
        } else {
            forwards.doubted(list.place(), Reason::MayRunBackwards)
        }
    } else if list.is_tiles() && forwards.legal < list.moves.len() {
        let backwards = in_order(list, true, puzzle);
        if backwards.legal == list.moves.len() { backwards } else { forwards }
    } else if !forwards.solves && may_mark_the_order(words) && in_order(list, true, puzzle).solves {
        forwards.doubted(list.place(), Reason::SolvesBackwards)
    } else {
        forwards
    }
}

/// A word that says nothing of moves, such as `backtrack` or `parent`, may mean "from the goal".
fn may_mark_the_order(words: Meanings) -> bool {
    words.has(Unknown) || words.has(Statistic)
}

/// Directions are the blank's, unless the list speaks of tiles or only theirs solve the puzzle.
fn in_order(list: &WordedMoves<'_>, is_reversed: bool, puzzle: &Puzzle) -> Played {
    let names_tiles =
        list.moves.iter().all(|step| step.tile.is_some()) && !counts_steps(list.moves);
    let of_tiles =
        (list.words.has(Tile) || names_tiles) && !list.words.has(Blank) && !list.is_tiles();
    let is_stated = of_tiles || list.words.has(Blank) && !list.words.has(Tile);
    let first = replay(list.moves, is_reversed, of_tiles, puzzle);
    if first.solves || list.is_tiles() {
        return first;
    }
    let second = replay(list.moves, is_reversed, !of_tiles, puzzle);
    // From the goal back to the start, the blank goes the way that the tiles came.
    if second.solves && is_stated && !is_reversed {
        first.doubted(list.place(), Reason::BlankOrTile)
    } else if second.solves
        || first.doubt.is_some() && second.doubt.is_none() && second.legal > first.legal
    {
        second
    } else {
        first
    }
}

/// Whether the numbers beside the directions are 1, 2, 3 and so on, and so are no tiles.
fn counts_steps(moves: &[WrittenMove]) -> bool {
    let is_own_number = |(step, number): (&WrittenMove, usize)| {
        step.direction.is_some() && step.tile.map(usize::from) == Some(number)
    };
    moves.len() > 3 && moves.iter().zip(1..).all(is_own_number)
}

fn replay(moves: &[WrittenMove], is_reversed: bool, of_tiles: bool, puzzle: &Puzzle) -> Played {
    let nth = |index: usize| &moves[if is_reversed { moves.len() - 1 - index } else { index }];
    let step = |written: &WrittenMove| {
        let action = match written.direction {
            Some(direction) if of_tiles => Action::MoveBlank(direction.opposite()),
            Some(direction) => Action::MoveBlank(direction),
            None => Action::SlideTile(written.tile.unwrap_or_default()),
        };
        Step { action, place: written.place }
    };
    let path = Path { first: None, steps: (0..moves.len()).map(nth).map(step).collect() };
    let checks_tiles = !counts_steps(moves);
    let (mut board, mut legal, mut doubt) = (puzzle.start().clone(), 0, None);
    for step in &path.steps {
        let Some(direction) = step.action.move_from(&board) else { break };
        let blank = board.blank();
        board.slide(direction);
        if checks_tiles
            && nth(legal).tile.is_some_and(|tile| tile != u16::from(board.tiles()[blank]))
        {
            doubt = Some(Unreadable::at(step.place, Reason::TileDisagrees));
            break;
        }
        legal += 1;
    }
    let mut notes = Vec::new();
    if is_reversed {
        notes.push(Note::Reversed);
    } else if of_tiles {
        notes.push(Note::TileDirections);
    }
    Played { solves: legal == moves.len() && board == *puzzle.goal(), path, notes, legal, doubt }
}
