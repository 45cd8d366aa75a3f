//! One line as tokens: numbers, blanks, words and signs.

use std::ops::Range;

use super::fold::{CONNECTOR, Folded};
use super::words::{self, Meaning};
use crate::answer::Place;
use crate::puzzle::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number, perhaps padded or with a point: `8`, `08`, `8.`, `8.0`.
    Number(u32),
    /// A symbol for the blank, or `-1`.
    Blank,
    /// Digits with a blank symbol among them: `7_5`.
    Packed,
    /// Any other figure, such as a time.
    Decimal,
    Word(Meaning),
    Sign(char),
    /// Already read as a part of a board.
    Board,
    /// Already read as a label or a claim.
    Taken,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Bytes of the folded text.
    pub span: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Line {
    pub number: u32,
    pub folded: Folded,
    pub tokens: Vec<Token>,
}

pub fn is_blank_symbol(character: char) -> bool {
    matches!(character, '_' | '.' | '*' | 'x' | '#' | '-' | '□' | '空')
}

/// Whether `text` can be a row or a board written without spaces, a character to a tile.
pub fn is_packed(text: &str, size: Size) -> bool {
    let length = text.chars().count();
    let symbols = text.chars().filter(|&c| is_blank_symbol(c)).count();
    let is_own_tile = |digit: char| {
        digit.to_digit(10).is_none_or(|tile| (tile as usize) < size.cells())
            && text.matches(digit).count() == 1
    };
    let is_decimal = text.contains('.') && (size.columns() == 2 || !text.chars().all(is_own_tile));
    size.cells() <= 10
        && (length == size.columns() || length == size.cells())
        && (symbols == 0 || symbols == 1 && !text.contains('0') && !is_decimal)
        && text.chars().all(|c| c.is_ascii_digit() || is_blank_symbol(c))
}

impl Line {
    /// Replaces the content. `extra` are the case's own no-answer phrases, as tokens' texts.
    pub fn fill(&mut self, number: u32, text: &str, size: Size, extra: &[Vec<String>]) {
        self.number = number;
        self.split(text, size);
        self.join_phrases(extra);
    }

    /// Splits `text` into tokens, without looking up any word.
    pub fn split(&mut self, text: &str, size: Size) {
        self.folded.fill(text);
        self.tokens.clear();
        let text = self.folded.text.as_str();
        let mut at = 0;
        while let Some(character) = text[at..].chars().next() {
            if character == ' ' {
                at += 1;
                continue;
            }
            let (kind, length) = token(&text[..at], &text[at..], character, size);
            self.tokens.push(Token { kind, span: at as u32..(at + length) as u32 });
            at += length;
        }
    }

    /// Makes one token of each phrase, with its meaning.
    fn join_phrases(&mut self, extra: &[Vec<String>]) {
        let (mut read, mut written) = (0, 0);
        while read < self.tokens.len() {
            let (kind, count) = self.phrase_at(read, extra).unwrap_or((self.tokens[read].kind, 1));
            let span = self.tokens[read].span.start..self.tokens[read + count - 1].span.end;
            self.tokens[written] = Token { kind, span };
            read += count;
            written += 1;
        }
        self.tokens.truncate(written);
    }

    fn phrase_at(&self, index: usize, extra: &[Vec<String>]) -> Option<(Kind, usize)> {
        let texts = |count: usize| (index..self.tokens.len()).take(count).map(|at| self.text(at));
        if let Some(phrase) = extra.iter().find(|phrase| texts(phrase.len()).eq(phrase.iter())) {
            return Some((Kind::Word(Meaning::NoAnswer), phrase.len()));
        }
        self.meaning(index)?;
        let words = (index..).take_while(|&at| self.meaning(at).is_some()).map(|at| self.text(at));
        let is_letter = self.text(index).len() == 1;
        let (meaning, count) =
            words::longest_phrase(words).or(is_letter.then_some((Meaning::Filler, 1)))?;
        Some((Kind::Word(meaning), count))
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    pub fn kind_before(&self, index: usize) -> Option<Kind> {
        self.kind(index.checked_sub(1)?)
    }

    pub fn meaning(&self, index: usize) -> Option<Meaning> {
        match self.kind(index)? {
            Kind::Word(meaning) => Some(meaning),
            _ => None,
        }
    }

    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        (0..self.tokens.len()).filter_map(|index| self.meaning(index))
    }

    pub fn text(&self, index: usize) -> &str {
        let span = &self.tokens[index].span;
        &self.folded.text[span.start as usize..span.end as usize]
    }

    pub fn place(&self, index: usize) -> Place {
        let column = self.folded.origins[self.tokens[index].span.start as usize].column;
        Place { line: self.number, column }
    }

    /// Whether no space sets this token apart from the one before it.
    pub fn is_glued(&self, index: usize) -> bool {
        let token = self.tokens.get(index).filter(|_| index > 0);
        token.is_some_and(|token| self.tokens[index - 1].span.end == token.span.start)
    }

    pub fn mark(&mut self, tokens: Range<usize>, kind: Kind) {
        self.tokens[tokens].iter_mut().for_each(|token| token.kind = kind);
    }

    /// Whether the line says more than a label or a move would.
    pub fn is_prose(&self) -> bool {
        self.meanings().any(|meaning| !meaning.is_light())
    }

    /// Whether the line is empty or only draws something.
    pub fn is_spacer(&self) -> bool {
        self.tokens.iter().all(|token| matches!(token.kind, Kind::Sign(_) | Kind::Blank))
    }
}

impl Meaning {
    /// Whether the word can stand in a label or a list of moves without changing it.
    pub fn is_light(self) -> bool {
        use Meaning::*;
        matches!(self, Step | Move | Moves | Start | Goal | Tile | Gap | Direction(_) | Filler)
    }
}

/// The kind and the length of the token that `rest` begins with.
fn token(before: &str, rest: &str, first: char, size: Size) -> (Kind, usize) {
    let length_while = |test: &dyn Fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
    if matches!(first, '-' | '=' | '>') {
        let shaft = length_while(&|c| c == '-' || c == '=');
        let head = rest[shaft..].bytes().take_while(|&byte| byte == b'>').count();
        if head > 0 {
            return (Kind::Sign(CONNECTOR), shaft + head);
        } else if shaft > 2 {
            return (Kind::Sign('─'), shaft);
        }
    }
    let follows_word = before.ends_with(|c: char| c.is_ascii_alphanumeric());
    // In the row `2-8-3`, the `8-3` is no row with a blank.
    let is_hyphenated = rest.get(1..2) == Some("-")
        && before.strip_suffix('-').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    if (first.is_ascii_digit() || is_blank_symbol(first))
        && !follows_word
        && !is_hyphenated
        && let Some(figure) = figure(rest, size)
    {
        return figure;
    }
    if first.is_ascii_digit() {
        let length = length_while(&|c| c.is_ascii_digit());
        (Kind::Number(rest[..length].parse().unwrap_or(u32::MAX)), length)
    } else if first.is_alphabetic() && !words::is_ideograph(first) {
        (
            Kind::Word(Meaning::Other),
            length_while(&|c| c.is_alphabetic() && !words::is_ideograph(c)),
        )
    } else if first.is_alphabetic() {
        (Kind::Word(Meaning::Other), first.len_utf8())
    } else if is_blank_symbol(first) {
        (Kind::Sign(first), length_while(&|c| c == first))
    } else {
        (Kind::Sign(first), first.len_utf8())
    }
}

/// A run of digits and blank symbols that is one thing as a whole.
fn figure(rest: &str, size: Size) -> Option<(Kind, usize)> {
    const LONGEST: usize = 32;
    let in_figure = |c: &char| c.is_ascii_digit() || is_blank_symbol(*c);
    let length: usize = rest.chars().take(LONGEST).take_while(in_figure).map(char::len_utf8).sum();
    let (mut text, after) = rest.split_at(length);
    if after.starts_with('>') {
        text = text.trim_end_matches('-');
    }
    if text.starts_with(['x', '空']) && !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if !whole.is_empty() && digits(whole) && digits(fraction) {
        let is_whole = fraction.bytes().all(|digit| digit == b'0');
        if is_whole || !is_packed(text, size) {
            let number = Kind::Number(whole.parse().unwrap_or(u32::MAX));
            return Some((if is_whole { number } else { Kind::Decimal }, text.len()));
        }
    }
    if after.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    // A full stop may end the sentence that a board stands in.
    [text, text.strip_suffix('.').unwrap_or(text)].into_iter().find_map(|text| {
        let first = text.chars().next()?;
        let repeats = text.chars().all(|c| c == first) && text.chars().count() <= 2;
        if text == "-1" || text == "___" || repeats && is_blank_symbol(first) {
            Some((Kind::Blank, text.len()))
        } else {
            is_packed(text, size).then_some((Kind::Packed, text.len()))
        }
    })
}
