//! Moves given as the tiles that slide: `tiles: 6 8 2`, or `6 8 2` alone.

use super::fold::CONNECTOR;
use super::found::Motion;
use super::line::{Kind, Line};
use super::words::Meaning;
use crate::answer::Place;
use crate::puzzle::Size;

/// The tiles listed after a word such as `tiles`, if that is what the line is.
pub fn named_tiles(line: &Line, size: Size) -> Option<Vec<Motion>> {
    let first = line.tokens.iter().position(|token| matches!(token.kind, Kind::Number(_)));
    let first = first.unwrap_or(line.tokens.len());
    let lead = || (0..first).filter_map(|index| line.meaning(index));
    let fits = |meaning: Meaning| meaning.is_light() || meaning == Meaning::Heading;
    let has_direction = line.meanings().any(|meaning| matches!(meaning, Meaning::Direction(_)));
    if has_direction || !lead().all(fits) || !lead().any(|meaning| meaning == Meaning::Tile) {
        return None;
    }
    let mut motions = Vec::new();
    for index in first..line.tokens.len() {
        match line.tokens[index].kind {
            Kind::Number(0) | Kind::Packed => return None,
            Kind::Number(_) if line.meaning(index + 1) == Some(Meaning::Moves) => break,
            Kind::Number(_) => motions.extend(tiles_of(line, index, size)),
            Kind::Word(meaning) if !meaning.is_light() => return None,
            _ => {}
        }
    }
    motions.iter().all(|motion| motion.number != Some(0)).then_some(motions)
}

/// The line's numbers, if it holds nothing else and all of them are tiles.
pub fn bare_tiles(line: &Line, size: Size) -> Option<Vec<Motion>> {
    let mut motions = Vec::new();
    for (index, token) in line.tokens.iter().enumerate() {
        match token.kind {
            // The `2.` of `2. 8` numbers the move.
            Kind::Number(_)
                if index == 0 && line.tokens.len() == 2 && line.text(0).ends_with('.') => {}
            Kind::Number(tile) if (1..size.cells() as u32).contains(&tile) => {
                motions.extend(tiles_of(line, index, size));
            }
            Kind::Sign(',' | ';' | '-' | '\t' | '[' | ']' | '→' | '。' | CONNECTOR) => {}
            _ => return None,
        }
    }
    Some(motions)
}

/// Whether bare numbers are laid out as the rows of boards with a gap for the blank.
pub fn are_in_rows(tiles: &[Motion], size: Size) -> bool {
    let lengths = || tiles.chunk_by(|a, b| a.place.line == b.place.line).map(<[_]>::len);
    lengths().count() >= 2 * size.rows()
        && lengths().max() == Some(size.columns())
        && lengths().min() >= Some(size.columns() - 1)
}

/// The tile that a number names, or one for each digit where no tile has two.
fn tiles_of(line: &Line, index: usize, size: Size) -> Vec<Motion> {
    let Kind::Number(value) = line.tokens[index].kind else { return Vec::new() };
    let place = line.place(index);
    let motion = |(offset, tile)| Motion {
        direction: None,
        number: Some(tile),
        place: Place { column: place.column + offset, ..place },
    };
    if size.cells() <= 10 && value >= 100 {
        let digits = line.text(index).chars().filter_map(|c| c.to_digit(10).map(|d| d as u16));
        return (0..).zip(digits).map(motion).collect();
    }
    vec![motion((0, u16::try_from(value).unwrap_or(u16::MAX)))]
}
