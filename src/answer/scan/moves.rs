//! Moves on one line: `UULDR`, `up, up, left`, `上上左`, `↑↑←`, `6 down` or `tiles: 6 8 2`.

use std::ops::Range;

use super::fold::CONNECTOR;
use super::found::{Found, Motion, MoveList, Scrap, ScrapKind};
use super::line::{Kind, Line};
use super::words::Meaning;
use crate::answer::Place;
use crate::puzzle::{Move, Size};

/// Adds the line's lists of directions to `found`.
pub fn directions(line: &Line, found: &mut Found) {
    let count = line.tokens.len();
    let has_board = line.tokens.iter().any(|token| token.kind == Kind::Board);
    // Between boards or words, `→` only leads from one to the next.
    let arrows_are_moves =
        !has_board && (0..count).all(|index| spelled(line, index).next().is_none());
    let mut before = Before::default();
    let mut from = 0;
    for end in 0..=count {
        if end < count && !interrupts(line, end) {
            continue;
        }
        let stretch = from..end;
        before.has_cue |= stretch.clone().any(|index| line.meaning(index) == Some(Meaning::Moves));
        let motions = motions(line, stretch.clone(), arrows_are_moves);
        if is_list(line, &stretch, motions.len(), before) {
            let is_lone_arrow = motions.len() == 1 && line.is_spacer();
            let is_introduced = before.has_words || before.has_cue;
            found.lists.push(MoveList { motions, is_introduced, is_lone_arrow });
        } else {
            let is_word = |&index: &usize| {
                matches!(line.meaning(index), Some(Meaning::Direction(_)))
                    && spelled(line, index).next().is_some()
            };
            let scrap = |index| Scrap { kind: ScrapKind::Direction, place: line.place(index) };
            found.scraps.extend(stretch.filter(is_word).map(scrap));
        }
        before.pass(line, end);
        from = end + 1;
    }
}

/// What stands on the line before a stretch of moves.
#[derive(Clone, Copy, Default)]
struct Before {
    has_words: bool,
    has_cue: bool,
    is_mid_sentence: bool,
}

impl Before {
    fn pass(&mut self, line: &Line, index: usize) {
        let meaning = line.meaning(index);
        self.has_words |= meaning.is_some();
        self.has_cue |= meaning == Some(Meaning::Heading);
        self.is_mid_sentence = meaning.is_some_and(|meaning| meaning != Meaning::Heading);
    }
}

fn interrupts(line: &Line, index: usize) -> bool {
    match line.tokens[index].kind {
        Kind::Word(meaning) => !meaning.is_light() && spelled(line, index).next().is_none(),
        Kind::Sign(':' | '=') => !matches!(line.kind_before(index), Some(Kind::Number(_))),
        Kind::Board | Kind::Decimal => true,
        _ => false,
    }
}

/// Whether a stretch with `count` moves is a list, rather than words of a sentence.
fn is_list(line: &Line, stretch: &Range<usize>, count: usize, before: Before) -> bool {
    let ends_clause = line.meaning(stretch.end).is_none()
        || matches!(
            line.kind_before(stretch.end),
            Some(Kind::Sign('.' | ',' | ';' | '(' | '。') | Kind::Taken)
        );
    // Few English words are spelled with U, D, L and R alone, and none is long.
    let is_word = |index| line.meaning(index) == Some(Meaning::Other);
    let beyond_chance = if stretch.clone().any(is_word) { 5 } else { 3 };
    count > 0
        && (count >= beyond_chance
            || ends_clause && (!before.is_mid_sentence || before.has_cue && count > 1))
}

/// The moves that a word spells.
fn spelled(line: &Line, index: usize) -> impl Iterator<Item = Move> {
    let is_name = || matches!(line.kind(index + 1), Some(Kind::Sign('=' | ':')));
    let is_suffix = || line.is_glued(index) && line.text(index) == "rd";
    let (word, letters) = match line.meaning(index) {
        Some(Meaning::Direction(way)) => (Some(way), ""),
        Some(Meaning::Other | Meaning::Filler) if !is_name() && !is_suffix() => {
            let text = line.text(index);
            (None, if text.chars().all(|c| Move::from_letter(c).is_some()) { text } else { "" })
        }
        _ => (None, ""),
    };
    // The `up` of `U = up` explains a letter.
    let is_legend = index >= 2
        && matches!(line.kind(index - 1), Some(Kind::Sign('=' | ':')))
        && line.text(index - 2).chars().map(Move::from_letter).eq([word]);
    word.filter(|_| !is_legend).into_iter().chain(letters.chars().filter_map(Move::from_letter))
}

fn arrow(kind: Kind) -> Option<Move> {
    match kind {
        Kind::Sign('↑') => Some(Move::Up),
        Kind::Sign('↓') => Some(Move::Down),
        Kind::Sign('←') => Some(Move::Left),
        Kind::Sign('→') => Some(Move::Right),
        _ => None,
    }
}

/// The stretch's moves, each with the number written before it.
fn motions(line: &Line, stretch: Range<usize>, arrows_are_moves: bool) -> Vec<Motion> {
    let mut motions: Vec<Motion> = Vec::new();
    let mut number = None;
    for index in stretch {
        let kind = line.tokens[index].kind;
        let is_value = matches!(line.kind_before(index), Some(Kind::Sign('=' | ':')));
        if let (Kind::Number(value @ 1..), false) = (kind, is_value) {
            number = Some(u16::try_from(value).unwrap_or(u16::MAX));
        }
        let ways = spelled(line, index).chain(arrow(kind).filter(|_| arrows_are_moves));
        for (offset, way) in (0..).zip(ways) {
            let Place { line, column } = line.place(index);
            let place = Place { line, column: column + offset };
            motions.push(Motion { direction: Some(way), number: number.take(), place });
        }
    }
    let is_count =
        |number: Option<u16>| motions.len() > 1 && number.map(usize::from) == Some(motions.len());
    if motions.iter().skip(1).all(|motion| motion.number.is_none())
        && is_count(motions.first().and_then(|motion| motion.number))
    {
        motions[0].number = None;
    } else if !is_count(number)
        && let Some(last) = motions.last_mut()
    {
        last.number = last.number.or(number);
    }
    motions
}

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
