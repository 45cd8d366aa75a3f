//! Grids and moves as the record stores them: `2 8 3 / 1 6 4 / 7 0 5` and `UULDR`.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tile_core::puzzle::{Board, Move, Size};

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
        let tiles: Vec<u8> = tiles.collect::<Option<Vec<u8>>>()?;
        Board::new(self.size, &tiles).ok()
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
        TileGrid {
            size: board.size(),
            values: board.tiles().iter().map(|&tile| u16::from(tile)).collect(),
        }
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
