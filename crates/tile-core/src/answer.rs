//! What a case asks for and what an answer claims, with no trace of how the answer was written.
//!
//! The reader makes an [`Answer`] from a text, and `verdict` judges it. An answer about a search also
//! has [`Values`] beside its boards. [`lab_format`] writes a path as the lab's handout shows it.

use std::fmt;

use crate::puzzle::{Board, Move, Puzzle};

/// All that the reader may know about a case.
#[derive(Clone, Copy, Debug)]
pub struct ReadContext<'a> {
    pub puzzle: &'a Puzzle,
    pub asked: Asked,
    /// More ways to say that there is no answer.
    pub no_answer: &'a [String],
    /// After a failed exit, a bare `fail` speaks of the program and not of the puzzle.
    pub clean_exit: bool,
    /// The symbol for the blank that the case sets, if any.
    pub blank: Option<&'a str>,
    /// Which answer counts where a text holds several. Without this, the text is unreadable.
    pub take: Option<Take>,
    pub rules: PathRules,
}

impl<'a> ReadContext<'a> {
    /// The context of a case that sets nothing else.
    pub fn new(puzzle: &'a Puzzle, asked: Asked) -> ReadContext<'a> {
        let rules = PathRules::default();
        ReadContext {
            puzzle,
            asked,
            no_answer: &[],
            clean_exit: true,
            blank: None,
            take: None,
            rules,
        }
    }
}

/// Which of several answers that differ counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Take {
    First,
    Last,
}

/// What an answer must give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Asked {
    #[default]
    Path,
    Length,
    /// The expanded boards in order, the goal last.
    Trace,
    Tree,
    /// A heuristic's value for the start.
    Heuristic,
    /// Whether there is a path.
    Solvable,
}

impl Asked {
    /// Whether the answer tells how a path is sought, and not what the path is.
    pub fn is_about_search(self) -> bool {
        matches!(self, Asked::Trace | Asked::Tree | Asked::Heuristic)
    }
}

/// The value of the key `answer`.
impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// A course's own rules about a path. Each field is the key of the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PathRules {
    pub directions: Directions,
    /// The depth at which a search must stop.
    pub max_depth: Option<usize>,
    pub move_cost: MoveCost,
}

impl PathRules {
    pub fn is_default(&self) -> bool {
        *self == PathRules::default()
    }

    /// Whether a path's length is its cost, and not its number of moves.
    pub fn has_costs(&self) -> bool {
        self.move_cost == MoveCost::Tile
    }
}

/// Whose motion a direction names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Directions {
    Blank,
    Tile,
    /// One way throughout an answer.
    #[default]
    Either,
}

impl Directions {
    /// Returns the direction that names the blank's move `way`. It also reads such a direction.
    pub fn name_of(self, way: Move) -> Move {
        if self == Directions::Tile { way.opposite() } else { way }
    }
}

/// The value of the key `directions`.
impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// What one move adds to a path's cost.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MoveCost {
    #[default]
    One,
    /// The number of the tile that slides.
    Tile,
}

impl MoveCost {
    /// Returns the cost of legal `moves` from `start`.
    pub fn of(self, start: &Board, moves: &[Move]) -> usize {
        if self == MoveCost::One {
            return moves.len();
        }
        let mut board = start.clone();
        let slid_tile = |&way: &Move| {
            let cell = board.blank();
            board.slide(way);
            usize::from(board.tiles()[cell])
        };
        moves.iter().map(slid_tile).sum()
    }
}

/// A line and a character in it, both counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

/// What was claimed for one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Path(Path),
    NoPath(Place),
    Length(usize, Place),
    /// Says that there is a path, where only that was asked.
    Solvable(Place),
}

/// A path in forward order, which may well be illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The first board, where the author wrote one. Otherwise the path begins at the start.
    pub first: Option<(Tiles, Place)>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    pub place: Place,
}

/// The three ways to write a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Show(Tiles),
    MoveBlank(Move),
    SlideTile(u16),
}

/// A grid of the right shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tiles {
    Board(Board),
    Garbled(Box<Garbled>),
}

/// A grid with a repeated or an impossible tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garbled {
    pub values: Vec<u16>,
    pub places: Vec<Place>,
}

impl Tiles {
    #[inline]
    pub fn board(&self) -> Option<&Board> {
        match self {
            Tiles::Board(board) => Some(board),
            Tiles::Garbled(_) => None,
        }
    }

    pub fn values(&self) -> Vec<u16> {
        match self {
            Tiles::Board(board) => board.tiles().iter().map(|&tile| u16::from(tile)).collect(),
            Tiles::Garbled(garbled) => garbled.values.clone(),
        }
    }
}

impl Action {
    /// Returns the move that this step makes from `board`, if the step is legal there.
    #[inline]
    pub fn move_from(&self, board: &Board) -> Option<Move> {
        match self {
            Action::Show(tiles) => board.move_to(tiles.board()?),
            Action::MoveBlank(way) => board.size().neighbour(board.blank(), *way).map(|_| *way),
            Action::SlideTile(tile) => board.direction_of(board.cell_of(*tile)?),
        }
    }
}

impl Path {
    /// The path that makes `moves` from the start, for an answer that was never text.
    pub fn of_moves(moves: &[Move]) -> Path {
        let step = |&way| Step { action: Action::MoveBlank(way), place: Place::default() };
        Path { first: None, steps: moves.iter().map(step).collect() }
    }

    pub fn begins_at(&self, start: &Board) -> bool {
        self.first.as_ref().is_none_or(|(tiles, _)| tiles.board() == Some(start))
    }

    /// The legal moves from `start` before the first illegal step, and the board that they lead to.
    pub fn replay(&self, start: &Board) -> (Vec<Move>, Board) {
        let mut board = start.clone();
        let mut moves = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let Some(way) = step.action.move_from(&board) else { break };
            board.slide(way);
            moves.push(way);
        }
        (moves, board)
    }

    /// Returns the first board, which is `start` unless the author wrote one.
    pub fn first_grid(&self, start: &Board) -> Tiles {
        self.first.as_ref().map_or_else(|| Tiles::Board(start.clone()), |(tiles, _)| tiles.clone())
    }

    /// Returns the first board and the one after each step. After an illegal step they go on from
    /// the board that it shows, and end if it shows none.
    pub fn grids(&self, start: &Board) -> impl Iterator<Item = Tiles> {
        let mut actions = self.steps.iter().map(|step| &step.action);
        std::iter::successors(Some(self.first_grid(start)), move |before| match actions.next()? {
            Action::Show(tiles) => Some(tiles.clone()),
            action => before.board()?.after(action.move_from(before.board()?)?).map(Tiles::Board),
        })
    }

    /// Returns the board after the last step, as [`grids`](Path::grids) has it.
    pub fn last_board(&self, start: &Board) -> Option<Board> {
        self.grids(start).nth(self.steps.len())?.board().cloned()
    }

    /// Whether every step is legal, from the start to the goal.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let (moves, end) = self.replay(puzzle.start());
        self.begins_at(puzzle.start()) && moves.len() == self.steps.len() && end == *puzzle.goal()
    }

    /// Where step `step` is written; step 0 is the first board.
    pub fn place_of(&self, step: usize) -> Option<Place> {
        match step {
            0 => self.first.as_ref().map(|(_, place)| *place),
            _ => self.steps.get(step - 1).map(|step| step.place),
        }
    }
}

const SCALE: i64 = 1_000_000;

/// A number to six places, so that a float's rounding error does not make 4 more than 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    millionths: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values {
    pub g: Option<Decimal>,
    pub h: Option<Decimal>,
    pub f: Option<Decimal>,
    /// The two numbers that f is written as the sum of.
    pub f_terms: Option<[Decimal; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueName {
    G,
    H,
    F,
}

impl Decimal {
    pub fn rounded(number: f64) -> Decimal {
        Decimal { millionths: (number * SCALE as f64).round() as i64 }
    }

    /// Returns the number, if it is a whole number and not negative.
    pub fn whole(self) -> Option<usize> {
        usize::try_from(self.millionths / SCALE).ok().filter(|_| self.millionths % SCALE == 0)
    }
}

impl From<usize> for Decimal {
    fn from(number: usize) -> Decimal {
        Decimal::rounded(number as f64)
    }
}

impl From<Decimal> for f64 {
    fn from(number: Decimal) -> f64 {
        number.millionths as f64 / SCALE as f64
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl ValueName {
    pub const ALL: [ValueName; 3] = [ValueName::G, ValueName::H, ValueName::F];
}

impl fmt::Display for ValueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ValueName::G => "g",
            ValueName::H => "h",
            ValueName::F => "f",
        })
    }
}

impl Values {
    pub fn get(mut self, name: ValueName) -> Option<Decimal> {
        *self.slot(name)
    }

    pub fn slot(&mut self, name: ValueName) -> &mut Option<Decimal> {
        match name {
            ValueName::G => &mut self.g,
            ValueName::H => &mut self.h,
            ValueName::F => &mut self.f,
        }
    }
}

/// The values that are present: `g=1 h=3 f=4`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |name| Some(format!("{name}={}", self.get(name)?));
        f.write_str(&Vec::from_iter(ValueName::ALL.into_iter().filter_map(written)).join(" "))
    }
}

/// What the lab format prints for an unsolvable puzzle.
pub const NO_ANSWER: &str = "no answer";

/// The words that answer `answer: solvable` in the lab format, each yes with its no.
pub const YES_AND_NO: [[&str; 2]; 3] = [["yes", "no"], ["true", "false"], ["1", "0"]];

/// A path in the lab format. The lab's programs show a solved board twice, so this does too.
pub fn lab_format(start: &Board, moves: &[Move]) -> String {
    let steps = start.walk(moves).skip(usize::from(!moves.is_empty()));
    labelled([start.clone()].into_iter().chain(steps).map(|board| board.joined(" ", "\n")))
}

/// Writes each grid under its label in the lab format.
pub(crate) fn labelled(grids: impl Iterator<Item = String>) -> String {
    let with_label = |(step, grid)| match step {
        0 => format!("initial\n{grid}\n"),
        _ => format!("step {step}\n{grid}\n"),
    };
    grids.enumerate().map(with_label).collect()
}

/// The text's lines, whichever system ended them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}']))
}
