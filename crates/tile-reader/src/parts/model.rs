//! The parts of a text. Each list is in the order of the text.

use std::ops::Range;

use tile_core::answer::{Action, Directions, Path, Place, Step, Tiles};
use tile_core::puzzle::{Board, Move, Puzzle};

use super::search::SearchParts;
use crate::asides::Aside;
use crate::tokens::{Meaning, Meanings};

#[derive(Debug, Default)]
pub struct Parts {
    pub grids: Vec<Grid>,
    /// The moves of all phrases, end to end.
    pub moves: Vec<WrittenMove>,
    pub phrases: Vec<MovePhrase>,
    pub statements: Vec<Statement>,
    pub fragments: Vec<Fragment>,
    /// The first fragment that is most of a board.
    pub partial_board: Option<Place>,
    /// The lines on which words stand in a row or a board.
    pub interrupted_lines: Vec<u32>,
    /// The sentences with a word that is no step number.
    pub remarks: Vec<Remark>,
    /// The last retraction that reaches all the text above it.
    pub last_far_retraction: Option<Retraction>,
    pub asides: Vec<Aside>,
    /// The dots that may stand for steps which are left out.
    pub ellipses: Vec<Place>,
    /// The first token of the text.
    pub beginning: Option<Place>,
    /// Empty unless the case is about a search.
    pub search: SearchParts,
    /// Whose motion a direction names, by the case.
    pub directions: Directions,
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
    /// Whether words other than a label stand between the board and the one before.
    pub follows_prose: bool,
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
    Input,
    Example,
}

/// A direction, a tile, or both.
#[derive(Clone, Copy, Debug)]
pub struct WrittenMove {
    pub direction: Option<Move>,
    pub tile: Option<u16>,
    pub place: Place,
}

/// Moves in one sentence and in one notation.
#[derive(Clone, Debug, Default)]
pub struct MovePhrase {
    /// A part of [`Parts::moves`].
    pub moves: Range<usize>,
    pub place: Place,
    pub notation: MoveNotation,
    pub step_number: Option<u32>,
    /// The meanings of the words in its sentence.
    pub words: Meanings,
    /// Whether a word such as `answer` or `BFS` comes before the moves.
    pub is_offered: bool,
    /// Whether any label comes before the moves.
    pub has_label: bool,
    /// Whether its sentence says more than a label and the moves.
    pub is_in_prose: bool,
    /// Whether the words among the moves leave room for a misreading.
    pub is_loose: bool,
    /// A token in its sentence that may be one more move, or may change the moves.
    pub stray: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveNotation {
    Letters,
    Words,
    Arrows,
    #[default]
    Tiles,
}

/// Whose motion a direction names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Blank,
    Tile,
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
    /// Under `max_depth`: an error, or a stop for time, memory or another limit than the depth.
    Breakdown,
    /// Under `max_depth`: the search goes deeper, or finds the goal.
    GoesOn,
    /// There is no path at some depth.
    Progress,
    Solvable,
    /// A claim that is negated, asked or conditional.
    Hedged,
    Length(usize),
    /// A cost, a depth or a total, which is the length unless another is given.
    Total(usize),
    /// A number that is called a cost, where moves have costs.
    Cost(usize),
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

/// A summary of the words in one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Where the sentence begins.
    pub place: Place,
    pub words: Meanings,
    /// How many words are not in the vocabulary, and are in no label or prompt.
    pub unknown_words: usize,
    pub retraction: Option<Retraction>,
    /// How many moves the sentence names. A number counts only where it is called a tile or a move.
    pub moves: usize,
    /// Whether the sentence begins with a word such as `then`.
    pub goes_on: bool,
    /// Whether the sentence may add to moves next to it, or change them: `then left`, `lfet`, `twice`.
    pub adds_move: bool,
    pub mover: Option<Mover>,
    pub title: Option<Title>,
    /// Whether the sentence ends with a colon or is a Markdown heading, and so speaks of what follows.
    pub is_heading: bool,
    pub is_short: bool,
    /// Whether the sentence gives a length or a statistic.
    pub has_figures: bool,
}

/// A word that takes an answer back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retraction {
    pub word: Meaning,
    pub place: Place,
    pub reach: Reach,
}

/// Where the answer that a word takes back may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// In the word's sentence, or under it if that is a heading: `maybe`.
    Sentence,
    /// Also in the sentence before or after: `wrong`.
    Neighbours,
    /// Also anywhere before: `ignore the above`.
    AllAbove,
}

impl Grid {
    /// A grid of which nothing else is known yet.
    pub fn new(tiles: Tiles, place: Place, last_line: u32) -> Grid {
        Grid {
            tiles,
            is_start: false,
            is_goal: false,
            place,
            last_line,
            label: None,
            label_place: None,
            title: None,
            follows_prose: false,
        }
    }

    /// The end of the board's last line.
    pub fn end(&self) -> Place {
        Place { line: self.last_line, column: u32::MAX }
    }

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

    pub fn is_long(&self) -> bool {
        self.moves.len() > 1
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

    /// Whether the sentence may be the title of what follows it.
    pub fn is_title(&self) -> bool {
        (self.is_heading || self.is_short) && self.moves == 0
    }
}

impl Parts {
    pub fn mark_start_and_goal(&mut self, puzzle: &Puzzle) {
        for grid in &mut self.grids {
            grid.is_start = grid.tiles.board() == Some(puzzle.start());
            grid.is_goal = grid.tiles.board() == Some(puzzle.goal());
        }
    }

    /// The remarks from line `first` to line `last`, both included.
    pub fn remarks_on(&self, first: u32, last: u32) -> &[Remark] {
        let rest =
            &self.remarks[self.remarks.partition_point(|remark| remark.place.line < first)..];
        &rest[..rest.partition_point(|remark| remark.place.line <= last)]
    }

    /// The remarks on the lines after `above` and before `below`.
    pub fn remarks_between(&self, above: u32, below: u32) -> &[Remark] {
        self.remarks_on(above.saturating_add(1), below.saturating_sub(1))
    }

    /// The sentence that `place` is in.
    pub fn remark_at(&self, place: Place) -> Option<&Remark> {
        let begun = &self.remarks[..self.remarks.partition_point(|remark| remark.place <= place)];
        begun.last().filter(|remark| remark.place.line == place.line)
    }

    /// The sentences before the one that `place` is in.
    pub fn remarks_before(&self, place: Place) -> &[Remark] {
        let place = self.remark_at(place).map_or(place, |remark| remark.place);
        &self.remarks[..self.remarks.partition_point(|remark| remark.place < place)]
    }

    /// The sentences after the one that `place` is in.
    pub fn remarks_after(&self, place: Place) -> &[Remark] {
        &self.remarks[self.remarks.partition_point(|remark| remark.place <= place)..]
    }

    /// The sentences from the one that `first` is in to the one that `last` is in.
    pub fn remarks_of(&self, first: Place, last: Place) -> &[Remark] {
        let end = self.remarks.len() - self.remarks_after(last).len();
        &self.remarks[self.remarks_before(first).len().min(end)..end]
    }

    /// The sentence before `place`, if no board stands between them.
    pub fn remark_before(&self, place: Place) -> Option<&Remark> {
        let remark = self.remarks_before(place).last()?;
        (!self.has_board_on(remark.place.line, place.line.saturating_sub(1))).then_some(remark)
    }

    /// The sentence after `place`, if no board stands between them.
    pub fn remark_after(&self, place: Place) -> Option<&Remark> {
        let remark = self.remarks_after(place).first()?;
        (!self.has_board_on(place.line + 1, remark.place.line)).then_some(remark)
    }

    pub fn aside_on(&self, line: u32) -> Option<&Aside> {
        let next = self.asides.partition_point(|aside| *aside.lines.end() < line);
        self.asides.get(next).filter(|aside| aside.lines.contains(&line))
    }

    /// The first phrase of moves on the lines from `first` to `last`.
    pub fn phrase_on(&self, first: u32, last: u32) -> Option<&MovePhrase> {
        let next = self.phrases.partition_point(|phrase| phrase.place.line < first);
        self.phrases.get(next).filter(|phrase| phrase.place.line <= last)
    }

    pub fn has_board_on(&self, first: u32, last: u32) -> bool {
        let next = self.grids.partition_point(|grid| grid.last_line < first);
        self.grids.get(next).is_some_and(|grid| grid.place.line <= last) && first <= last
    }

    pub fn fragments_from(&self, place: Place) -> &[Fragment] {
        &self.fragments[self.fragments.partition_point(|fragment| fragment.place < place)..]
    }
}
