//! The evidence for a verdict.

use serde::{Deserialize, Serialize};
use tile_core::puzzle::Board;
use tile_reader::ExplainedLine;

use super::{Handwriting, Moves, SearchEvidence, TileGrid, is_default};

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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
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
    /// The shortest path that shares the longest beginning with the answer.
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
    pub board: TileGrid,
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
    pub board: TileGrid,
    pub moves: Moves,
}

/// How a step is illegal.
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
}

impl Panel {
    pub fn new(title: impl Into<String>, board: impl Into<TileGrid>) -> Panel {
        Panel { title: title.into(), board: board.into(), marked: Vec::new(), follows: false }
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
