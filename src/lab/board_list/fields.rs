//! Splits a line into fields, and finds where a list's lines have their board.

use std::collections::BTreeMap;
use std::ops::Range;

use tile_core::puzzle::{Board, Size, UnsizedBoard, narrow};

/// A longer line holds no board, and would be slow to search.
const MAX_FIELDS: usize = 2_000;

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// This character, except within quotes or brackets.
    Outside(char),
    /// Spaces and all punctuation, so that each tile is a field.
    Any,
}

impl Delimiter {
    /// From the one that keeps the most together.
    const ALL: [Delimiter; 5] = [
        Delimiter::Outside('\t'),
        Delimiter::Outside(';'),
        Delimiter::Outside(','),
        Delimiter::Outside('|'),
        Delimiter::Any,
    ];

    pub fn split(self, line: &str) -> Vec<&str> {
        let Delimiter::Outside(delimiter) = self else {
            let is_gap = |c: char| c.is_whitespace() || ",;:=|/()[]{}\"'>".contains(narrow(c));
            let words = line.split(is_gap).filter(|word| !word.is_empty());
            return words.take(MAX_FIELDS).collect();
        };
        let (mut depth, mut is_quoted) = (0_usize, false);
        let ends_field = |c: char| {
            match c {
                '"' => is_quoted = !is_quoted,
                '(' | '[' | '{' if !is_quoted => depth += 1,
                ')' | ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == delimiter && depth == 0 && !is_quoted
        };
        let is_wrapping = |c: char| c.is_whitespace() || "\"'`".contains(c);
        line.split(ends_field)
            .map(|field| field.trim_matches(is_wrapping))
            .take(MAX_FIELDS)
            .collect()
    }
}

/// The board that begins at the first of `fields`, and how many it takes. It is the largest that
/// can be read there. Without a `size` it is square, unless its rows show otherwise.
pub fn board_at(fields: &[&str], size: Option<Size>) -> Option<(Board, usize)> {
    let sizes = (2..=16).rev().filter_map(|side| Size::new(side, side).ok());
    let sizes = sizes.filter(|_| size.is_none()).chain(size);
    let of_tiles = sizes.clone().find_map(|size| {
        let tiles = fields.get(..size.cells())?.iter().map(|field| tile(field));
        Some((Board::new(size, &tiles.collect::<Option<Vec<_>>>()?).ok()?, size.cells()))
    });
    // One field for the whole board, or one for each row.
    let mut spans = sizes.map(Size::rows).filter(|&rows| rows <= 5).chain([1]);
    of_tiles.or_else(|| spans.find_map(|span| Some((board_in(fields.get(..span)?, size)?, span))))
}

fn tile(field: &str) -> Option<u8> {
    match field {
        "_" | "x" | "X" | "*" | "." | "-" | "b" | "B" | "None" | "null" => Some(0),
        _ => field.strip_suffix(".0").unwrap_or(field).parse().ok(),
    }
}

/// Each of `fields` is a row, unless there is just one.
fn board_in(fields: &[&str], size: Option<Size>) -> Option<Board> {
    if fields.len() > 1 && fields.iter().any(|field| field.len() < 2) {
        return None;
    }
    let mut text = fields.join("/").replace(['{', '}'], " ").replace(['b', 'B', '-'], "0");
    // A spreadsheet takes 012345678 for a number, and drops its 0.
    if text.len() == 8 && text.bytes().all(|digit| matches!(digit, b'1'..=b'8')) {
        text.insert(0, '0');
    }
    text.parse::<UnsizedBoard>().ok()?.board(size).ok()
}

/// Where the lines of a list have their first board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub delimiter: Delimiter,
    /// The fields of the board, on a typical line.
    pub place: Range<usize>,
    /// The number of fields on that line.
    pub width: usize,
    /// The size of its board.
    pub size: Size,
}

pub enum NoLayout {
    NoBoard,
    /// The board could begin at either of two fields.
    Ambiguous,
}

impl Layout {
    /// An id or a length can make a board of the wrong fields on one line, but not on most. So
    /// each line votes, with more weight for a larger board.
    pub fn of(lines: &[&str], size: Option<Size>) -> Result<Layout, NoLayout> {
        let mut best: Option<(usize, Layout, bool)> = None;
        for delimiter in Delimiter::ALL {
            let mut votes = BTreeMap::<usize, Vec<Layout>>::new();
            for fields in lines.iter().map(|line| delimiter.split(line)) {
                for first in 0..fields.len() {
                    if let Some((board, span)) = board_at(&fields[first..], size) {
                        let (place, width) = (first..first + span, fields.len());
                        let layout = Layout { delimiter, place, width, size: board.size() };
                        votes.entry(first).or_default().push(layout);
                    }
                }
            }
            for layouts in votes.into_values() {
                let weight = layouts.iter().map(|layout| layout.size.cells()).sum();
                let count = |one: &&Layout| layouts.iter().filter(|other| other == one).count();
                let typical = layouts.iter().max_by_key(count).expect("it has a vote");
                match &mut best {
                    Some((most, leader, is_tied)) if weight <= *most => {
                        *is_tied |= weight == *most && leader.overlaps(typical);
                    }
                    _ => best = Some((weight, typical.clone(), false)),
                }
            }
        }
        match best {
            Some((_, layout, false)) => Ok(layout),
            Some(_) => Err(NoLayout::Ambiguous),
            None => Err(NoLayout::NoBoard),
        }
    }

    fn overlaps(&self, later: &Layout) -> bool {
        self.delimiter == later.delimiter && self.place.contains(&later.place.start)
    }

    /// The line's board and its fields. A line with a wrong tile may still begin with a smaller
    /// board, so another size counts only if the line is shorter or longer by just as much, for
    /// a start alone or with its goal.
    pub fn board_on(&self, fields: &[&str], size: Option<Size>) -> Option<(Board, Range<usize>)> {
        let first = self.place.start;
        let typical = || board_at(fields.get(first..)?, Some(self.size));
        let other = || {
            let (board, span) = board_at(fields.get(first..)?, size)?;
            let fits =
                |boards| fields.len() + boards * self.place.len() == self.width + boards * span;
            (fits(1) || fits(2)).then_some((board, span))
        };
        let (board, span) = if fields.len() == self.width {
            typical().or_else(other)
        } else {
            other().or_else(typical)
        }?;
        Some((board, first..first + span))
    }
}
