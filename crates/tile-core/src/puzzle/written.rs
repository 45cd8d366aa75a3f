//! Tiles and boards as people write them: in case files, in flags and in lists.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, BoardError, Puzzle, Size};
use super::goals::NamedGoal;

/// A board's tiles as written, or a goal's name. The size may still have to come from elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsizedBoard {
    /// Empty for a named goal.
    rows: Vec<Vec<usize>>,
    named: Option<NamedGoal>,
}

/// The ASCII twin of a full-width character, as Chinese and Japanese keyboards type them.
#[inline]
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        '\u{3000}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => ' ',
        '、' => ',',
        _ => character,
    }
}

/// The ways to write the blank, other than `0`.
const BLANKS: [&str; 15] =
    ["_", "__", "x", "X", "*", "#", ".", "-", "□", "空", "b", "B", "-1", "None", "null"];

/// Returns the tile that a word stands for: its number, or 0 for any way to write the blank.
pub fn tile(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| BLANKS.contains(&word).then_some(0))
}

/// Returns the board with these tiles, row by row. Where no tile is 0, the number of cells stands
/// for the blank, as in programs that count from 1 to 9.
pub fn board(size: Size, tiles: &[usize]) -> Result<Board, BoardError> {
    let blank = if tiles.contains(&0) { 0 } else { size.cells() };
    board_with_blank(size, tiles, blank)
}

fn board_with_blank(size: Size, tiles: &[usize], blank: usize) -> Result<Board, BoardError> {
    let mut bytes = [0; 256];
    for (byte, &tile) in bytes.iter_mut().zip(tiles) {
        let number = u8::try_from(if tile == blank { 0 } else { tile });
        *byte = number.map_err(|_| BoardError::TileOutOfRange { tile, size })?;
    }
    let found = tiles.len();
    Board::new(size, bytes.get(..found).ok_or(BoardError::TileCount { size, found })?)
}

impl UnsizedBoard {
    fn of_rows(rows: Vec<Vec<usize>>) -> UnsizedBoard {
        UnsizedBoard { rows, named: None }
    }

    /// The name of a goal that has no tiles until it has a size.
    pub fn name(&self) -> Option<&'static str> {
        self.named.map(NamedGoal::name)
    }

    /// The tiles as written, row by row.
    pub fn rows(&self) -> &[Vec<usize>] {
        &self.rows
    }

    /// The size that the rows show. One line, or one tile to a line, shows none.
    pub fn size(&self) -> Result<Option<Size>, BoardError> {
        if self.rows.len() == 1 || self.rows.iter().all(|row| row.len() == 1) {
            return Ok(None);
        }
        let expected = self.rows[0].len();
        if let Some(row) = self.rows.iter().position(|row| row.len() != expected) {
            let found = self.rows[row].len();
            return Err(BoardError::RaggedRows { row: row + 1, found, expected });
        }
        Size::new(self.rows.len(), expected).map(Some)
    }

    /// The board, in the stated size, or else the one that its rows show, or else square. A
    /// named goal with no stated size is 3x3.
    pub fn board(&self, stated: Option<Size>) -> Result<Board, BoardError> {
        if let Some(goal) = self.named {
            return Ok(goal.board(stated.map_or(Size::new(3, 3), Ok)?));
        }
        let tiles = self.rows.concat();
        let size = match (stated, self.size()?) {
            (Some(expected), Some(found)) if expected != found => {
                return Err(BoardError::SizeMismatch { expected, found });
            }
            (Some(size), _) | (None, Some(size)) => size,
            (None, None) => Size::square(tiles.len())?,
        };
        // In a case file, a board with no blank is more likely a slip than a convention.
        board_with_blank(size, &tiles, 0)
    }

    /// Finds the faults that do not depend on a size from elsewhere.
    pub fn check(&self) -> Result<(), BoardError> {
        match self.board(None) {
            Ok(_) | Err(BoardError::NotSquare { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// The puzzle, where the rows of one board give the size of the other too. An error comes
    /// with the word `start` or `goal`.
    pub fn puzzle(
        start: &UnsizedBoard,
        goal: &UnsizedBoard,
        stated: Option<Size>,
    ) -> Result<Puzzle, (&'static str, BoardError)> {
        let (in_start, in_goal) = (|error| ("start", error), |error| ("goal", error));
        let size = stated.or(start.size().map_err(in_start)?).or(goal.size().map_err(in_goal)?);
        let size = match start.named {
            Some(_) => Some(goal.board(size).map_err(in_goal)?.size()),
            None => size,
        };
        let start = start.board(size).map_err(in_start)?;
        let goal = goal.board(Some(start.size())).map_err(in_goal)?;
        Puzzle::new(start, goal).map_err(in_goal)
    }
}

/// For a stream of tiles that may hold part of a board, or more than one.
impl UnsizedBoard {
    /// Reads each word as a tile.
    pub fn of_numbers(text: &str) -> Result<UnsizedBoard, BoardError> {
        let plain: String = text.chars().map(narrow).collect();
        let number = |word| tile(word).ok_or_else(|| not_a_tile(word));
        let row = |words: Vec<_>| words.into_iter().map(number).collect();
        let rows = rows_of_words(&plain).into_iter().map(row).collect::<Result<_, _>>()?;
        Ok(UnsizedBoard::of_rows(rows))
    }

    /// Reads each word as a row of one-digit tiles, if the first word has three digits or more, or
    /// every word has two.
    pub fn of_digits(text: &str) -> Option<UnsizedBoard> {
        let plain: String = text.chars().map(narrow).collect();
        let words = rows_of_words(&plain).concat();
        let rows: Vec<Vec<usize>> = words.into_iter().map(digits).collect::<Result<_, _>>().ok()?;
        (rows.first()?.len() > 2 || rows.iter().all(|row| row.len() > 1))
            .then_some(UnsizedBoard::of_rows(rows))
    }

    /// Removes and returns the first so many tiles, or all if there are fewer.
    pub fn take(&mut self, mut tiles: usize) -> UnsizedBoard {
        let mut rows = Vec::new();
        for row in &mut self.rows {
            let count = tiles.min(row.len());
            if count > 0 {
                rows.push(row.drain(..count).collect());
            }
            tiles -= count;
        }
        self.rows.retain(|row| !row.is_empty());
        UnsizedBoard::of_rows(rows)
    }

    /// Returns the same tiles as one row, which shows no size.
    pub fn in_one_line(&self) -> UnsizedBoard {
        UnsizedBoard::of_rows(vec![self.rows.concat()])
    }
}

impl From<&Board> for UnsizedBoard {
    fn from(board: &Board) -> UnsizedBoard {
        let row = |tiles: &[u8]| tiles.iter().copied().map(usize::from).collect();
        UnsizedBoard::of_rows(board.tiles().chunks(board.size().columns()).map(row).collect())
    }
}

/// The rows as they were written: `1 2 3 / 4 5 0`.
impl fmt::Display for UnsizedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        let row = |tiles: &Vec<usize>| Vec::from_iter(tiles.iter().map(usize::to_string)).join(" ");
        f.write_str(&Vec::from_iter(self.rows.iter().map(row)).join(" / "))
    }
}

impl FromStr for UnsizedBoard {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<UnsizedBoard, BoardError> {
        let plain: String = text.chars().map(narrow).collect();
        let words = rows_of_words(&plain).concat();
        let name = words.join("-").to_lowercase().replace('_', "-");
        let is_a_word = |word: &&str| {
            word.len() > 3 && !word.contains(|c: char| c.is_ascii_digit()) && digits(word).is_err()
        };
        if let Some(goal) = NamedGoal::ALL.into_iter().find(|goal| goal.name() == name) {
            Ok(UnsizedBoard { rows: Vec::new(), named: Some(goal) })
        } else if words.is_empty() {
            Err(BoardError::Empty)
        } else if words.iter().all(is_a_word) {
            Err(BoardError::NotAName(words.join(" ").chars().take(24).collect()))
        } else if words.len() == 1 || are_rows_of_digits(&words) {
            Ok(UnsizedBoard::of_rows(words.into_iter().map(digits).collect::<Result<_, _>>()?))
        } else {
            UnsizedBoard::of_numbers(text)
        }
    }
}

fn rows_of_words(text: &str) -> Vec<Vec<&str>> {
    let between_tiles = |c: char| c.is_whitespace() || matches!(c, ',' | '[' | '(' | '|');
    text.split(['\n', '\r', '/', ';', ']', ')'])
        .map(|row| row.split(between_tiles).filter(|word| !word.is_empty()).collect())
        .filter(|words: &Vec<&str>| !words.is_empty())
        .collect()
}

/// Whether these are rows such as `283 164 705`, rather than padded tiles such as `01 02 03 00`.
fn are_rows_of_digits(words: &[&str]) -> bool {
    let mut characters: Vec<char> = words.iter().flat_map(|word| word.chars()).collect();
    let count = characters.len();
    characters.sort_unstable();
    characters.dedup();
    let long = |length: usize| words.iter().all(|word| word.chars().count() >= length);
    count <= 10 && (long(3) || long(2) && characters.len() == count)
}

fn digits(word: &str) -> Result<Vec<usize>, BoardError> {
    let digit = |c: char| tile(c.encode_utf8(&mut [0; 4]));
    let tiles: Option<Vec<usize>> = word.chars().map(digit).collect();
    tiles.ok_or_else(|| not_a_tile(word))
}

fn not_a_tile(word: &str) -> BoardError {
    BoardError::NotATile(word.chars().take(24).collect())
}

/// Reads rows by columns, such as `2x4`.
impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Size, BoardError> {
        let plain: String = text.chars().map(narrow).collect();
        let (rows, columns) = plain
            .split_once(['x', 'X', '×', '*'])
            .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()))
            .ok_or_else(|| BoardError::NotASize(text.to_owned()))?;
        Size::new(rows, columns)
    }
}

impl serde::Serialize for UnsizedBoard {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for UnsizedBoard {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Reads a board as case files spell its tiles. Without rows, it must be square.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        let written: UnsizedBoard = text.parse()?;
        written.name().map_or_else(|| written.board(None), |name| Err(not_a_tile(name)))
    }
}
