//! Directions on one line: `UULDR`, `up, up, left`, `上上左`, `↑↑←` or `6 down`.

use std::ops::Range;

use super::found::{Found, Motion, MoveList, Scrap, ScrapKind};
use super::line::{Kind, Line};
use super::oddities;
use super::words::Meaning;
use crate::answer::Place;
use crate::puzzle::Move;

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
            let oddity = oddities::in_list(line, &stretch, &motions);
            found.scraps.extend(oddity.map(|place| Scrap { kind: ScrapKind::Oddity, place }));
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
        // `up, up, left (UUL)` is one list twice.
        Kind::Sign('(') => index + 1 < line.tokens.len() && spelled(line, index + 1).count() > 1,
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
    // The `U` of `up (U)` repeats the word.
    let is_gloss = index >= 2
        && line.kind(index - 1) == Some(Kind::Sign('('))
        && line.kind(index + 1) == Some(Kind::Sign(')'))
        && letters
            .chars()
            .map(|c| Move::from_letter(c).map(Meaning::Direction))
            .eq([line.meaning(index - 2)]);
    let letters = letters.chars().filter(move |_| !is_gloss);
    word.filter(|_| !is_legend).into_iter().chain(letters.filter_map(Move::from_letter))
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
