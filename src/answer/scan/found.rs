//! What the scan finds, each thing with its place in the text.

use super::cells::{self, Cell};
use crate::answer::{Place, Tiles};
use crate::puzzle::{Board, Move, Size};

/// Each list is in the text's order.
#[derive(Debug, Default)]
pub struct Found {
    pub grids: Vec<Grid>,
    pub lists: Vec<MoveList>,
    pub claims: Vec<Claim>,
    pub scraps: Vec<Scrap>,
    pub prose: Vec<Prose>,
    /// Where the first thing of any kind is written.
    pub beginning: Option<Place>,
    pub shows_start: bool,
    /// The line at which the scan stopped, for too many moves.
    pub overflow: Option<Place>,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub tiles: Tiles,
    pub place: Place,
    pub last_line: u32,
    pub label: Option<Label>,
    /// Where its label is, if that stands above it.
    pub heading: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Start,
    Goal,
    Step(u32),
}

/// The moves written together on one line.
#[derive(Clone, Debug)]
pub struct MoveList {
    pub motions: Vec<Motion>,
    /// Whether words such as `path:` or `BFS:` come before it.
    pub is_introduced: bool,
    /// One arrow on a line of its own, which may only lead to the next board.
    pub is_lone_arrow: bool,
}

/// One move as written: a direction, the tile that moves, or both.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub direction: Option<Move>,
    pub number: Option<u16>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    NoAnswer,
    /// A `no` or `None` on a line of its own.
    Denial,
    Solvable,
    Length(usize),
    /// A number on a line of its own, which may be a length.
    LoneNumber(usize),
    /// A no-answer phrase that is negated, asked or conditional.
    Hedged,
}

/// Something that looks like a part of an answer but could not be read as one.
#[derive(Clone, Copy, Debug)]
pub struct Scrap {
    pub kind: ScrapKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrapKind {
    /// Most of a board.
    PartialBoard,
    /// Numbers that may be tiles.
    Numbers,
    /// A step number without a board.
    EmptyStep,
    /// A direction in a sentence.
    Direction,
    /// What may be a move or may change one: `lfet`, `twice`, `↗`, `or`.
    Oddity,
    /// A sign that the moves on its line run from the goal.
    Backwards,
}

/// A line that says more than a label or a move.
#[derive(Clone, Copy, Debug)]
pub struct Prose {
    pub line: u32,
    /// Whether it denies something, or reports a failure.
    pub is_negative: bool,
}

impl Grid {
    pub(super) fn new(cells: &[Cell], size: Size) -> Grid {
        let last_line = cells[cells.len() - 1].place.line;
        Grid {
            tiles: cells::tiles(cells, size),
            place: cells[0].place,
            last_line,
            label: None,
            heading: None,
        }
    }

    pub fn is(&self, board: &Board) -> bool {
        self.tiles.board() == Some(board)
    }

    pub fn is_one_move_from(&self, board: Option<&Board>) -> bool {
        board.zip(self.tiles.board()).is_some_and(|(from, to)| from.move_to(to).is_some())
    }

    pub fn number(&self) -> Option<u32> {
        match self.label {
            Some(Label::Step(number)) => Some(number),
            _ => None,
        }
    }

    pub fn is_labelled_first(&self) -> bool {
        matches!(self.label, Some(Label::Start | Label::Step(0)))
    }
}

impl MoveList {
    pub(super) fn new(motions: Vec<Motion>, is_introduced: bool) -> MoveList {
        MoveList { motions, is_introduced, is_lone_arrow: false }
    }
}

impl ScrapKind {
    pub fn is_about_moves(self) -> bool {
        matches!(self, ScrapKind::Direction | ScrapKind::Oddity | ScrapKind::Backwards)
    }
}

impl Scrap {
    pub(super) fn tiles(place: Place, is_most_of_a_board: bool) -> Scrap {
        let kind = if is_most_of_a_board { ScrapKind::PartialBoard } else { ScrapKind::Numbers };
        Scrap { kind, place }
    }
}

impl Found {
    pub fn last_claim(&self, kind: ClaimKind) -> Option<Place> {
        self.claims.iter().rfind(|claim| claim.kind == kind).map(|claim| claim.place)
    }

    /// The prose on the lines after `above` and before `below`.
    pub fn prose_between(&self, above: u32, below: u32) -> &[Prose] {
        let rest = &self.prose[self.prose.partition_point(|prose| prose.line <= above)..];
        &rest[..rest.partition_point(|prose| prose.line < below)]
    }
}
