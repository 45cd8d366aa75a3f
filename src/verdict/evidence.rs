//! What a verdict shows for itself.

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::answer::{Action, ExplainedLine, Path, Tiles};
use crate::puzzle::{Board, Move, Parity, Puzzle, Size};

/// Enough to see what a search trace is doing.
const MAX_STRETCHES: usize = 100;
const MAX_MOVES: usize = 20_000;

/// Boards are written as `2 8 3 / 1 6 4 / 7 0 5`, and moves as the blank's letters, `UULDR`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Evidence {
    /// What is wrong at the result's line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Excerpt>,
    /// The boards to show side by side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<Panel>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The answer's path. A legal one is a single stretch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Stretch>,
    /// Whether the answer goes on beyond `path`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub path_is_cut: bool,
    /// The shortest path that shares the longest beginning with the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<String>,
    /// What each line was read as, when that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reading: Vec<ExplainedLine>,
}

/// A part of the answer's own line, split where the fault begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Excerpt {
    pub before: String,
    pub from: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Panel {
    pub title: String,
    /// It may have a repeated or an impossible tile.
    pub board: String,
    /// The cells to point out, counted row by row from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<usize>,
    /// Whether the path leads here from the panel before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows: bool,
}

/// A board and the legal moves from it. Each later stretch begins with an illegal step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stretch {
    pub board: String,
    pub moves: String,
}

impl Panel {
    pub(super) fn new(title: impl Into<String>, board: &Board) -> Panel {
        Panel { title: title.into(), board: board.to_string(), marked: Vec::new(), follows: false }
    }

    pub(super) fn step(step: usize, board: &Board) -> Panel {
        Panel::new(step_name(step), board)
    }
}

impl Stretch {
    /// The stretch's boards, as text.
    pub fn boards(&self) -> Vec<String> {
        let moves: Vec<Move> = self.moves.chars().filter_map(Move::from_letter).collect();
        match self.board.parse::<Board>() {
            Ok(board) => board.walk(&moves).map(|board| board.to_string()).collect(),
            Err(_) => vec![self.board.clone()],
        }
    }
}

impl Evidence {
    pub(super) fn set_nearest(&mut self, moves: &[Move]) {
        self.nearest = Some(moves.iter().map(|way| way.letter()).collect());
    }

    pub(super) fn set_path(&mut self, path: &Path, start: &Board) {
        let begin =
            |tiles: &Tiles| Stretch { board: spell(tiles, start.size()), moves: String::new() };
        let first =
            path.first.as_ref().map_or_else(|| Tiles::Board(start.clone()), |(t, _)| t.clone());
        let mut stretch = begin(&first);
        let mut board = first.board().cloned();
        for (index, step) in path.steps.iter().enumerate() {
            let legal = board
                .as_mut()
                .and_then(|board| step.action.move_from(board).filter(|&way| board.slide(way)));
            match (legal, &step.action) {
                (Some(way), _) if index < MAX_MOVES => stretch.moves.push(way.letter()),
                (None, Action::Show(tiles)) if self.path.len() + 1 < MAX_STRETCHES => {
                    self.path.push(std::mem::replace(&mut stretch, begin(tiles)));
                    board = tiles.board().cloned();
                }
                _ => {
                    self.path_is_cut = true;
                    break;
                }
            }
        }
        self.path.push(stretch);
    }
}

pub fn step_name(step: usize) -> String {
    if step == 0 { "initial".into() } else { format!("step {step}") }
}

/// Any grid, as a board is displayed.
pub fn spell(tiles: &Tiles, size: Size) -> String {
    match tiles {
        Tiles::Board(board) => board.to_string(),
        Tiles::Garbled(garbled) => size.join(&garbled.values, " ", " / "),
    }
}

/// The cells in which a grid is not `board`.
pub fn differing_cells(tiles: &Tiles, board: &Board) -> Vec<usize> {
    let cells = tiles.values().into_iter().zip(board.tiles()).enumerate();
    cells
        .filter(|&(_, (written, &tile))| written != u16::from(tile))
        .map(|(cell, _)| cell)
        .collect()
}

pub fn start_and_goal(puzzle: &Puzzle) -> Vec<Panel> {
    vec![Panel::new("start", puzzle.start()), Panel::new("goal", puzzle.goal())]
}

pub fn shortest_path(moves: &[Move]) -> Option<String> {
    let letters: String = moves.iter().map(|way| way.letter()).collect();
    (!moves.is_empty()).then(|| format!("a shortest path, as the blank's moves: {letters}"))
}

/// Why the goal can or cannot be reached.
pub fn parity(puzzle: &Puzzle) -> String {
    let count = |board: &Board| {
        let parity = Parity::of(board);
        let kind = if parity.is_odd() { "odd" } else { "even" };
        match parity.blank_row {
            Some(row) => format!("{} + {row} = {} ({kind})", parity.inversions, parity.total()),
            None => format!("{} ({kind})", parity.inversions),
        }
    };
    let with_row = Parity::of(puzzle.start()).blank_row.map_or("", |_| ", and add the blank's row");
    let conclusion = if puzzle.is_solvable() {
        "Boards that agree in this can always be reached from each other"
    } else {
        "No move turns odd into even or back, so no path exists"
    };
    format!(
        "Read the tiles row by row, count the pairs in which the larger comes first{with_row}. \
         The start has {} and the goal {}. {conclusion}.",
        count(puzzle.start()),
        count(puzzle.goal()),
    )
}
