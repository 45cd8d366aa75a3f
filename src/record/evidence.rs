//! The evidence for a verdict: boards and paths, a search tree, or what was read on a worksheet.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tile_core::puzzle::{Board, Move, Size};
use tile_core::search::{ModelNode, SearchHabit};
use tile_reader::ExplainedLine;

use super::is_default;
use crate::texts::{Locale, text};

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
    /// In a document, the page, table or cell of the result's line, as `judge read` counts lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// The boards to show side by side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<Panel>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The answer's path. A legal one is a single stretch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Stretch>,
    /// Whether the answer goes on beyond `path`.
    #[serde(skip_serializing_if = "is_default")]
    pub path_is_cut: bool,
    /// Where `path` is cut before the step at fault: the step at which `resumed_path` begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed_at: Option<usize>,
    /// The last steps up to the one at fault, where `path` is cut before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resumed_path: Vec<Stretch>,
    /// The answer's last board, where `path` is cut before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub end: Option<Board>,
    /// The shortest path that shares the longest beginning with the answer. It begins at the result's
    /// `start`, or else at the case's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Moves>,
    #[serde(skip_serializing_if = "is_default")]
    pub search: SearchEvidence,
    /// What each line was read as, when that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reading: Vec<ExplainedLine>,
    /// What was read on the case's worksheet, if the author handed in worksheets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handwriting: Option<Handwriting>,
}

/// A part of the answer's line, split where the fault begins.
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
    pub board: TileGrid,
    /// The cells to point out, counted row by row from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<usize>,
    /// Whether the path leads here from the panel before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: bool,
}

/// A board and the legal moves from it. Each later stretch begins with an illegal step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stretch {
    pub board: TileGrid,
    pub moves: Moves,
}

/// How a step is illegal, or how the whole path is turned round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    Diagonal,
    /// The blank leaves one row's end for the next row's beginning, or the other way.
    RowWrap,
    /// A tile that is not beside the blank moves into it.
    Jump,
    TilesSwapped,
    StepsSkipped,
    NothingMoved,
    BadTile,
    OffTheBoard,
    /// Several tiles move, and no few moves explain it.
    Unrelated,
    /// The path solves the puzzle when it is read from its end.
    Backwards,
    /// The path solves the puzzle when each direction is the opposite one.
    OppositeDirections,
}

impl Panel {
    pub fn new(title: impl Into<String>, board: impl Into<TileGrid>) -> Panel {
        Panel { title: title.into(), board: board.into(), marked: Vec::new(), follows: false }
    }

    pub fn goal(goal: &Board, locale: Locale) -> Panel {
        Panel::new(text!(locale, "panel-goal"), goal)
    }

    pub fn start_and_goal(start: &Board, goal: &Board, locale: Locale) -> Vec<Panel> {
        vec![Panel::new(text!(locale, "panel-start"), start), Panel::goal(goal, locale)]
    }
}

impl Stretch {
    /// The stretch's boards. It has none where it begins with a garbled grid.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.board.board().into_iter().flat_map(|first| first.walk(&self.moves.0))
    }
}

impl Evidence {
    pub fn first_board(&self) -> Option<Board> {
        self.path.first()?.board.board()
    }

    /// The board that the whole answer ends at, however much of it `path` keeps.
    pub fn last_board(&self) -> Option<Board> {
        if self.path_is_cut { self.end.clone() } else { self.path.last()?.boards().last() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SearchEvidence {
    /// The answer, where a heuristic's value was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    /// The common mistake that would produce this answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<SearchHabit>,
    /// A faulty tree, with each parent before its children.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tree: Vec<TreeNode>,
    /// Whether `tree` holds only the part that is near the fault.
    #[serde(skip_serializing_if = "is_default")]
    pub tree_is_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TreeNode {
    pub board: TileGrid,
    /// An index in the tree. It is null for the root, and for a board that no move leads to.
    pub parent: Option<usize>,
    /// The board's place in the answer, from 0.
    pub step: Option<usize>,
    /// Such as `g=1 h=3 f=4`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub values: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<NodeMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum NodeMark {
    Fault,
    /// The answer lacks this board.
    Missing,
}

impl From<&ModelNode> for TreeNode {
    fn from(node: &ModelNode) -> TreeNode {
        let ModelNode { board, values, parent, step } = node;
        let values = values.to_string();
        TreeNode { board: board.into(), parent: *parent, step: *step, values, mark: None }
    }
}

/// What was read on a worksheet. It is empty for a case whose page is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Handwriting {
    /// The grids that were written in, in order.
    pub boards: Vec<WrittenBoard>,
    /// Whether the box that says that no path exists has a mark.
    #[serde(skip_serializing_if = "is_default")]
    pub says_no_path: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WrittenBoard {
    pub file: String,
    /// The page's number, where the file is a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The number that is printed above the grid.
    pub step: usize,
    /// Row by row, with 0 for the blank. They need not make a board.
    pub tiles: Vec<u8>,
    /// The cells that are unclear or repeat a tile, counted row by row from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<usize>,
    /// The cells that are in doubt whatever the others hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unclear: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_crossed_out: bool,
}

/// What was written for a board. It may have a repeated or an impossible tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct TileGrid {
    pub size: Size,
    pub values: Vec<u16>,
}

/// The blank's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct Moves(pub Vec<Move>);

impl TileGrid {
    /// The board, unless some tile is repeated or impossible.
    pub fn board(&self) -> Option<Board> {
        let tiles = self.values.iter().map(|&value| u8::try_from(value).ok());
        Board::new(self.size, &tiles.collect::<Option<Vec<u8>>>()?).ok()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.values.chunks(self.size.columns())
    }

    fn parse(text: &str) -> Option<TileGrid> {
        let rows = text.split('/').count();
        let words = text.split([' ', '/']).filter(|word| !word.is_empty());
        let values: Vec<u16> = words.map(|word| word.parse::<u16>().ok()).collect::<Option<_>>()?;
        let size = Size::new(rows, values.len() / rows).ok()?;
        (size.cells() == values.len()).then_some(TileGrid { size, values })
    }
}

impl From<&Board> for TileGrid {
    fn from(board: &Board) -> TileGrid {
        let values = board.tiles().iter().map(|&tile| u16::from(tile)).collect();
        TileGrid { size: board.size(), values }
    }
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.size.join(&self.values, " ", " / "))
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TileGrid, D::Error> {
        let text = String::deserialize(deserializer)?;
        TileGrid::parse(&text).ok_or_else(|| D::Error::custom("expected rows of tiles"))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|way| way.letter()).collect::<String>())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        let moves: Option<_> =
            String::deserialize(deserializer)?.chars().map(Move::from_letter).collect();
        moves.map(Moves).ok_or_else(|| D::Error::custom("expected the letters U, D, L and R"))
    }
}
