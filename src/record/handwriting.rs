//! What was read on a worksheet.

use serde::{Deserialize, Serialize};

use super::is_default;

/// It is empty for a case whose page is missing.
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
