//! What the second step finds. Each list is in the order of the text.

use std::ops::Range;

use tile_core::answer::{Action, Path, Place, Step, Tiles};
use tile_core::puzzle::{Board, Move};

use super::search::SearchParts;
use crate::tokens::{Meaning, Meanings};

#[derive(Debug, Default)]
pub struct Parts {
    pub grids: Vec<Grid>,
    /// The moves of all phrases, end to end.
    pub moves: Vec<WrittenMove>,
    pub phrases: Vec<MovePhrase>,
    pub statements: Vec<Statement>,
    pub fragments: Vec<Fragment>,
    /// The lines with a word that is no step number, or with an unexplained token.
    pub remarks: Vec<Remark>,
    /// The dots that may stand for steps which are left out.
    pub ellipses: Vec<Place>,
    /// The first token of the text.
    pub beginning: Option<Place>,
    /// Empty unless the case is about a search.
    pub search: SearchParts,
}

/// Cells in the shape of a board, which may have a bad tile.
#[derive(Debug)]
pub struct Grid {
    pub tiles: Tiles,
    /// Whether the tiles are the puzzle's start.
    pub is_start: bool,
    /// Whether the tiles are the puzzle's goal.
    pub is_goal: bool,
    pub place: Place,
    pub last_line: u32,
    pub label: Option<Label>,
    /// Where the label is, if it stands above the board.
    pub label_place: Option<Place>,
    /// The last title since the board before.
    pub title: Option<Title>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Start,
    Goal,
    Step(u32),
}

/// What a line says about the boards or moves that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Answer,
    Trace,
    Prompt,
    Example,
}

/// A direction, a tile, or both.
#[derive(Clone, Copy, Debug)]
pub struct WrittenMove {
    pub direction: Option<Move>,
    pub tile: Option<u16>,
    pub place: Place,
}

/// Moves on one line, in one notation, with no word between them.
#[derive(Clone, Debug)]
pub struct MovePhrase {
    /// A part of [`Parts::moves`].
    pub moves: Range<usize>,
    pub place: Place,
    pub notation: MoveNotation,
    pub wording: Wording,
    pub step_number: Option<u32>,
    /// Whether a label such as `BFS:` comes right before the phrase.
    pub has_list_label: bool,
    /// The meanings of the words on its line.
    pub words: Meanings,
    /// The first token on its line that has no place in a list of moves.
    pub unexplained: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveNotation {
    Letters,
    Words,
    Arrows,
    Tiles,
}

/// How much room the words among the moves on a line leave for a misreading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wording {
    /// Only signs stand between the moves.
    Bare,
    /// Words such as `then` do.
    Joined,
    /// Other words do, or a count of repeats.
    Free,
}

/// Something that a line says about the answer as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    NoPath,
    /// `no`, `None`, `not solved`: says that there is no path only if nothing else is offered.
    Denial,
    /// The search stopped at a limit.
    ReachedLimit,
    /// The writer stopped.
    GaveUp,
    /// There is no path at some depth.
    Progress,
    Solvable,
    /// A claim that is negated, asked or conditional.
    Hedged,
    Length(usize),
    /// A cost, a depth or a total, which is the length unless another is given.
    Total(usize),
    LoneNumber(usize),
    /// `[]`, or a label such as `moves:` with nothing after it.
    EmptyList,
}

/// Something that looks like a part of a path, and could not be read as one.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    pub kind: FragmentKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FragmentKind {
    /// Most of a board.
    PartialBoard,
    /// Numbers that may be tiles.
    Numbers,
    /// A step number without a board.
    EmptyStep,
    /// A tile with a question mark.
    DoubtfulCell,
}

/// A summary of the words on one line.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub line: u32,
    pub words: Meanings,
    /// The first token that nothing explains.
    pub unexplained: Option<Place>,
    pub objection: Option<Objection>,
    /// A token that may be a move or change one, such as `lfet`, `twice` or `↗`.
    pub possible_move: Option<Place>,
    pub title: Option<Title>,
    /// Whether the line ends with a colon, and so speaks of what follows.
    pub is_heading: bool,
    pub is_short: bool,
}

/// A word of negation, doubt or rejection that nothing explains.
#[derive(Clone, Copy, Debug)]
pub struct Objection {
    pub word: Meaning,
    pub place: Place,
    /// Whether its clause has a subject such as `this`, `I` or `the path`.
    pub is_about_answer: bool,
}

impl Grid {
    pub fn is_one_move_from(&self, board: &Board) -> bool {
        self.tiles.board().is_some_and(|shown| board.move_to(shown).is_some())
    }

    pub fn follows(&self, before: &Grid) -> bool {
        before.tiles.board().is_some_and(|board| self.is_one_move_from(board))
    }

    pub fn number(&self) -> Option<u32> {
        self.label?.number()
    }

    pub fn is_example(&self) -> bool {
        self.title == Some(Title::Example)
    }

    /// The line of the label above the board, or else the board's first line.
    pub fn top_line(&self) -> u32 {
        self.label_place.unwrap_or(self.place).line
    }

    pub fn is_labelled_first(&self) -> bool {
        matches!(self.label, Some(Label::Start | Label::Step(0)))
    }
}

/// Returns the path that begins with the board `first`, if any, and shows a board for each step.
pub fn path_of_boards(first: Option<&Grid>, steps: &[&Grid]) -> Path {
    let step = |grid: &&Grid| Step { action: Action::Show(grid.tiles.clone()), place: grid.place };
    let first = first.map(|grid| (grid.tiles.clone(), grid.place));
    Path { first, steps: steps.iter().map(step).collect() }
}

impl Label {
    pub fn number(self) -> Option<u32> {
        if let Label::Step(number) = self { Some(number) } else { None }
    }
}

impl MovePhrase {
    pub fn is_tiles(&self) -> bool {
        self.notation == MoveNotation::Tiles
    }
}

impl Fragment {
    pub(super) fn of_cells(place: Place, is_most_of_a_board: bool) -> Fragment {
        let kind =
            if is_most_of_a_board { FragmentKind::PartialBoard } else { FragmentKind::Numbers };
        Fragment { kind, place }
    }
}

impl Remark {
    /// Whether the line says more than the label of a step would.
    pub fn is_prose(&self) -> bool {
        !self.words.is_within(Meanings::LIGHT)
    }
}

impl Parts {
    /// The remarks from line `first` to line `last`, both included.
    pub fn remarks_on(&self, first: u32, last: u32) -> &[Remark] {
        let rest = &self.remarks[self.remarks.partition_point(|remark| remark.line < first)..];
        &rest[..rest.partition_point(|remark| remark.line <= last)]
    }

    /// The remarks on the lines after `above` and before `below`.
    pub fn remarks_between(&self, above: u32, below: u32) -> &[Remark] {
        self.remarks_on(above.saturating_add(1), below.saturating_sub(1))
    }

    pub fn has_prose_between(&self, above: &Grid, below: &Grid) -> bool {
        self.remarks_between(above.last_line, below.place.line).iter().any(Remark::is_prose)
    }

    pub fn remark(&self, line: u32) -> Option<&Remark> {
        self.remarks_on(line, line).first()
    }

    /// The meanings of the words in the line's remark.
    pub fn words_on(&self, line: u32) -> Meanings {
        self.remark(line).map(|remark| remark.words).unwrap_or_default()
    }

    /// The nearest remark above `line`, if no board or move stands between them.
    pub fn remark_above(&self, line: u32) -> Option<&Remark> {
        let remark = self.remarks_on(0, line.checked_sub(1)?).last()?;
        self.is_clear(remark.line, line - 1).then_some(remark)
    }

    /// The nearest remark below `line`, if no board or move stands between them.
    pub fn remark_below(&self, line: u32) -> Option<&Remark> {
        let remark = self.remarks_on(line.checked_add(1)?, u32::MAX).first()?;
        self.is_clear(line + 1, remark.line).then_some(remark)
    }

    /// Whether no board or move is on the lines from `first` to `last`.
    fn is_clear(&self, first: u32, last: u32) -> bool {
        !self.has_board_on(first, last) && self.phrase_on(first, last).is_none()
    }

    /// The first phrase of moves on the lines from `first` to `last`.
    pub fn phrase_on(&self, first: u32, last: u32) -> Option<&MovePhrase> {
        let next = self.phrases.partition_point(|phrase| phrase.place.line < first);
        self.phrases.get(next).filter(|phrase| phrase.place.line <= last)
    }

    pub fn has_board_on(&self, first: u32, last: u32) -> bool {
        let next = self.grids.partition_point(|grid| grid.last_line < first);
        self.grids.get(next).is_some_and(|grid| grid.place.line <= last)
    }

    pub fn first_fragment(&self, kind: FragmentKind) -> Option<&Fragment> {
        self.fragments.iter().find(|fragment| fragment.kind == kind)
    }
}
