//! Plays a list of moves from the start.
//!
//! A list may name the blank's directions or the tiles', and may run from the goal. Its words and
//! the rules of the puzzle decide which, and never a distance.

use tile_core::answer::{Action, Directions, Path, Step};
use tile_core::puzzle::Puzzle;

use crate::parts::{Mover, WrittenMove};
use crate::tokens::Meaning::*;
use crate::tokens::Meanings;
use crate::{Note, Reason, Unreadable};

pub struct MoveList {
    /// Never empty. Either each has a direction, or none has.
    pub written: Vec<WrittenMove>,
    /// Whose directions the text says that they are.
    pub mover: Option<Mover>,
    /// Whose directions the case asks for.
    pub asked: Directions,
    /// The words in its sentences and in its heading.
    pub words: Meanings,
}

/// One reading of a list.
pub struct Played {
    pub path: Path,
    pub note: Option<Note>,
    /// How many steps are legal, and move the tile that they name.
    pub legal: usize,
    pub solves: bool,
    pub doubt: Option<Unreadable>,
}

impl MoveList {
    fn is_tiles(&self) -> bool {
        self.written[0].direction.is_none()
    }

    fn doubted(&self, played: Played, reason: Reason) -> Played {
        let doubt = Unreadable::at(self.written[0].place, reason);
        Played { doubt: played.doubt.or(Some(doubt)), ..played }
    }

    /// Plays the moves forwards or backwards, as the words and the rules of the puzzle decide.
    pub fn play(&self, puzzle: &Puzzle) -> Played {
        let forwards = self.play_in_order(false, puzzle);
        let backwards = || self.play_in_order(true, puzzle);
        let is_legal = |played: &Played| played.legal == self.written.len();
        // A word such as `backtrack` or `parent` may mean "from the goal".
        let may_mark_the_order = self.words.has_any(&[Unknown, Statistic]);
        if self.words.has(Backwards) {
            let solution = Some(backwards()).filter(|played| played.solves);
            solution.unwrap_or_else(|| self.doubted(forwards, Reason::MayRunBackwards))
        } else if self.is_tiles() && !is_legal(&forwards) {
            Some(backwards()).filter(is_legal).unwrap_or(forwards)
        } else if !forwards.solves && may_mark_the_order && backwards().solves {
            self.doubted(forwards, Reason::SolvesBackwards)
        } else {
            forwards
        }
    }

    /// Directions are the blank's, unless the list or the case speaks of tiles, or only theirs solve
    /// the puzzle.
    fn play_in_order(&self, is_reversed: bool, puzzle: &Puzzle) -> Played {
        let names_tiles =
            self.written.iter().all(|step| step.tile.is_some()) && !self.counts_steps();
        let is_implied = names_tiles && !self.words.has(Blank) || self.asked == Directions::Tile;
        let of_tiles = self.mover.map_or(is_implied, |it| it == Mover::Tile) && !self.is_tiles();
        let first = self.replay(is_reversed, of_tiles, puzzle);
        if first.solves || self.is_tiles() {
            return first;
        }
        let second = self.replay(is_reversed, !of_tiles, puzzle);
        let is_surer =
            first.doubt.is_some() && second.doubt.is_none() && second.legal > first.legal;
        // If the list and the case agree on whose directions they are, the other kind is a fault.
        let is_agreed = self.asked == if of_tiles { Directions::Tile } else { Directions::Blank };
        // From the goal back to the start, the blank goes the way that the tiles came. And where
        // each tile is named, the directions only repeat what the tiles say.
        if second.solves && self.mover.is_some() && !is_agreed && !is_reversed && !names_tiles {
            self.doubted(first, Reason::BlankOrTile)
        } else if second.solves || is_surer {
            second
        } else {
            first
        }
    }

    /// Whether the numbers beside the directions are 1, 2, 3 and so on, and so are no tiles.
    fn counts_steps(&self) -> bool {
        let counts = |(step, number): (&WrittenMove, u16)| step.tile == Some(number);
        !self.is_tiles() && self.written.len() > 3 && self.written.iter().zip(1..999).all(counts)
    }

    /// With `of_tiles`, each direction is the one that a tile slides in, and not the blank.
    fn replay(&self, is_reversed: bool, of_tiles: bool, puzzle: &Puzzle) -> Played {
        let moves = &self.written;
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
        let checks_tiles = !self.counts_steps();
        let (mut board, mut legal, mut doubt) = (puzzle.start().clone(), 0, None);
        for step in &path.steps {
            let Some(direction) = step.action.move_from(&board) else { break };
            let blank = board.blank();
            board.slide(direction);
            let moved = u16::from(board.tiles()[blank]);
            if checks_tiles && nth(legal).tile.is_some_and(|named| named != moved) {
                doubt = Some(Unreadable::at(step.place, Reason::TileDisagrees));
                break;
            }
            legal += 1;
        }
        let note =
            is_reversed.then_some(Note::Reversed).or(of_tiles.then_some(Note::TileDirections));
        Played { solves: legal == moves.len() && board == *puzzle.goal(), path, note, legal, doubt }
    }

    /// Returns a doubt if the numbers of a failing list may not be tiles: a count in `up 2`, the
    /// cells that the blank visits, or figures among other boards.
    pub fn other_meaning_of_numbers(&self, played: &Played, puzzle: &Puzzle) -> Option<Unreadable> {
        let numbered = self.written.iter().find(|written| written.tile.is_some())?;
        if !self.is_tiles() {
            return (played.legal < 2 || self.written.iter().any(|written| written.tile.is_none()))
                .then(|| Unreadable::at(numbered.place, Reason::PossibleMove));
        }
        let are_neighbours = |[one, next]: &[WrittenMove; 2]| {
            let distance = one.tile.zip(next.tile).map_or(0, |(one, next)| one.abs_diff(next));
            [1, puzzle.size().columns()].contains(&distance.into())
        };
        let may_be_cells = self.written.array_windows().all(are_neighbours);
        let is_unsure = played.legal == 0 && (may_be_cells || self.words.has(Unknown));
        is_unsure.then(|| Unreadable::at(numbered.place, Reason::LooseNumbers))
    }
}

impl Played {
    /// Whether a move undoes the one before it.
    pub fn turns_back(&self, puzzle: &Puzzle) -> bool {
        let (moves, _) = self.path.replay(puzzle.start());
        moves.array_windows().any(|[one, next]| *next == one.opposite())
    }
}
