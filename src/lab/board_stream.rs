//! Reads a start and a goal from a stream of tiles in any layout, as `judge solve` takes them. It
//! stops at the last tile, since the sender may keep the pipe open until the answer comes.

use std::collections::HashSet;
use std::io::{ErrorKind, Read};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::UTF_8;
use tile_core::puzzle::{BoardError, Puzzle, Size, UnsizedBoard};

/// Several times what two boards of the largest size take.
const MAX_BYTES: usize = 16 << 10;

/// What is known of the puzzle before the stream is read.
pub struct KnownBoards<'a> {
    pub start: Option<&'a UnsizedBoard>,
    pub goal: Option<&'a UnsizedBoard>,
    pub size: Option<Size>,
}

/// What the stream has held so far, if it has no mistake.
enum PartialInput {
    Complete(Puzzle),
    /// Says what is lacking.
    Partial(String),
}

impl KnownBoards<'_> {
    /// The boards that must come from the stream, in words.
    pub fn missing(&self) -> Option<&'static str> {
        match (self.start, self.goal) {
            (Some(_), Some(_)) => None,
            (Some(_), None) => Some("the goal"),
            (None, Some(_)) => Some("the start"),
            (None, None) => Some("the start and then the goal"),
        }
    }

    /// Reads the missing boards from `input`, and returns the puzzle. `source` names it in errors.
    pub fn complete(&self, mut input: impl Read, source: &str) -> Result<Puzzle> {
        if let (Some(start), Some(goal)) = (self.start, self.goal) {
            return self.puzzle(start, goal);
        }
        for (name, flag) in [("start", self.start), ("goal", self.goal)] {
            let checked = flag.map_or(Ok(()), |board| match self.size {
                Some(size) => board.board(Some(size)).map(drop),
                None => board.check(),
            });
            checked.with_context(|| format!("--{name}"))?;
        }
        let (mut bytes, mut tried) = (Vec::new(), 0);
        while bytes.len() <= MAX_BYTES {
            let mut buffer = [0; 4096];
            let count = match input.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                count => count.with_context(|| format!("cannot read {source}"))?,
            };
            bytes.extend(&buffer[..count]);
            let (text, ..) = UTF_8.decode(&bytes);
            // Line by line, so that what follows the boards never matters, whenever it arrives.
            for (end, _) in text.match_indices(['\n', '\r']) {
                if end > tried {
                    tried = end;
                    if let PartialInput::Complete(puzzle) = self.read(&text[..end], false)? {
                        return Ok(puzzle);
                    }
                }
            }
            match self.read(&text, count == 0) {
                Ok(PartialInput::Complete(puzzle)) => return Ok(puzzle),
                Ok(PartialInput::Partial(lack)) if count == 0 => bail!("{source} ended {lack}"),
                Err(error) if count == 0 => return Err(error),
                // The last tile may have more digits to come.
                _ => {}
            }
        }
        bail!("the first {} KiB of {source} do not hold the boards", MAX_BYTES >> 10)
    }

    /// Words are tiles. Only where that fails are they rows of digits, such as `283 164 705`.
    fn read(&self, text: &str, has_ended: bool) -> Result<PartialInput> {
        let numbers = UnsizedBoard::of_numbers(text)
            .map_err(Into::into)
            .and_then(|all| self.split(&all, has_ended));
        match numbers {
            Ok(PartialInput::Complete(_)) => return numbers,
            Ok(PartialInput::Partial(_)) if !has_ended => return numbers,
            _ => {}
        }
        let Some(digits) = UnsizedBoard::of_digits(text) else { return numbers };
        match self.split(&digits, has_ended) {
            complete @ Ok(PartialInput::Complete(_)) => complete,
            // Three digits in a word are rarely a tile, and two mostly are.
            digits_read if digits.rows()[0].len() > 2 => digits_read,
            partial @ Ok(_) if !has_ended => partial,
            _ => numbers,
        }
    }

    /// Cuts the missing boards from all the tiles in the stream.
    fn split(&self, all: &UnsizedBoard, has_ended: bool) -> Result<PartialInput> {
        let tiles = all.rows().concat();
        let Some(cells) = self.cells(&tiles, has_ended)? else {
            return Ok(PartialInput::Partial(match tiles.len() {
                0 => format!("with no board; send {}", self.missing().unwrap_or_default()),
                _ => "after one board; send the goal after the start, or give --goal".into(),
            }));
        };
        let (mut rest, mut boards) = (all.clone(), Vec::new());
        for (name, flag) in [("start", self.start), ("goal", self.goal)] {
            let board = flag.cloned().unwrap_or_else(|| self.laid_out(rest.take(cells)));
            let tiles = board.rows().concat();
            if let Some(tile) = tiles.iter().find(|&&tile| tile >= cells) {
                bail!("the {name} has a tile {tile}; use 1 to {}, and 0 for the blank", cells - 1);
            }
            if tiles.len() < cells && board.name().is_none() {
                let lack = format!("after {} of the {name}'s {cells} tiles", tiles.len());
                return Ok(PartialInput::Partial(lack));
            }
            boards.push(board);
        }
        self.puzzle(&boards[0], &boards[1]).map(PartialInput::Complete)
    }

    /// How many tiles a board has. Unless a flag says so, the first repeated tile begins the goal.
    /// Beside a named goal only the stream's end tells, as the top rows of a board may be a board.
    fn cells(&self, tiles: &[usize], has_ended: bool) -> Result<Option<usize>> {
        let of_flag = self.start.or(self.goal).and_then(|board| match board.name() {
            Some(_) => (has_ended && !tiles.is_empty()).then_some(tiles.len()),
            None => Some(board.rows().concat().len()),
        });
        if let Some(cells) = self.size.map(Size::cells).or(of_flag) {
            return Ok(Some(cells));
        }
        if let Some(tile) = tiles.iter().find(|&&tile| u8::try_from(tile).is_err()) {
            bail!(BoardError::NotATile(tile.to_string()));
        }
        let mut seen = HashSet::new();
        let Some(cells) = tiles.iter().position(|tile| !seen.insert(tile)) else { return Ok(None) };
        if let Some(missing) = (0..cells).find(|tile| !seen.contains(tile)) {
            let tile = tiles[cells];
            bail!("{tile} appears again before the start has its {missing}; write each tile once");
        }
        Ok(Some(cells))
    }

    /// Lines count as rows only where they are regular, and no flag shows the size.
    fn laid_out(&self, board: UnsizedBoard) -> UnsizedBoard {
        let shows_size = |board: &UnsizedBoard| matches!(board.size(), Ok(Some(_)));
        let is_settled = self.size.is_some() || self.start.or(self.goal).is_some_and(shows_size);
        if shows_size(&board) && !is_settled { board } else { board.in_one_line() }
    }

    fn puzzle(&self, start: &UnsizedBoard, goal: &UnsizedBoard) -> Result<Puzzle> {
        UnsizedBoard::puzzle(start, goal, self.size)
            .map_err(|(name, error)| anyhow!("the {name}: {error}"))
    }
}
