//! A text as a person sees it on a terminal or a page. Letter case and punctuation stay.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::puzzle::narrow;

/// The length of the terminal escape code that `text` begins with.
pub fn escape_code(text: &str) -> Option<usize> {
    let code = text.strip_prefix('\x1b')?.as_bytes();
    let (opening, middle) = if code.starts_with(b"[") { (1, b' '..b'@') } else { (0, b' '..b'0') };
    let length = opening + code[opening..].iter().take_while(|byte| middle.contains(byte)).count();
    let has_final = length > 0 && code.get(length).is_some_and(u8::is_ascii_graphic);
    Some(1 + length + usize::from(has_final))
}

/// Returns `text` with spaces in place of what its escape codes strike out or conceal. Every byte
/// keeps its offset.
pub fn without_struck(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return text.into();
    }
    let (mut shown, mut rest, mut style) = (String::new(), text, TerminalStyle::default());
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(escape_code(rest).unwrap_or(first.len_utf8()));
        style.apply(piece);
        if (style.is_struck || style.is_concealed) && first != '\x1b' && !first.is_whitespace() {
            shown += &" ".repeat(piece.len());
        } else {
            shown += piece;
        }
        rest = after;
    }
    shown.into()
}

#[derive(Default)]
struct TerminalStyle {
    is_struck: bool,
    is_concealed: bool,
}

impl TerminalStyle {
    /// Obeys `code`, if it is an escape code that sets the style.
    fn apply(&mut self, code: &str) {
        let Some(settings) = code.strip_prefix("\x1b[").and_then(|it| it.strip_suffix('m')) else {
            return;
        };
        let number = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u8>().ok() };
        let mut numbers = settings.split(';').map(number);
        while let Some(number) = numbers.next() {
            match number {
                Some(0) => *self = TerminalStyle::default(),
                Some(8 | 28) => self.is_concealed = number == Some(8),
                Some(9 | 29) => self.is_struck = number == Some(9),
                // A colour follows: 5 and an index, or 2 and red, green and blue.
                Some(38 | 48 | 58) => {
                    let count = if numbers.next() == Some(Some(2)) { 3 } else { 1 };
                    numbers.nth(count - 1);
                }
                _ => {}
            }
        }
    }
}

/// Returns `text` without escape codes and characters of no width. Letters and digits have ASCII
/// width, every space but a tab is a plain one, and every line ends in `\n`.
pub fn as_seen(text: &str) -> Cow<'_, str> {
    if is_plain(text) { text.into() } else { characters(text).map(|(_, seen)| seen).collect() }
}

/// Returns the bytes of `text` that stand at `range` in [`as_seen`].
pub fn source_of(text: &str, range: Range<usize>) -> Range<usize> {
    let source = |wanted: usize| {
        let mut passed = 0;
        let is_beyond = |(_, seen): &(usize, char)| {
            passed += seen.len_utf8();
            passed > wanted
        };
        characters(text).find(is_beyond).map_or(text.len(), |(offset, _)| offset)
    };
    if is_plain(text) { range } else { source(range.start)..source(range.end) }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
}

/// Each character that is seen, with its offset in `text`.
fn characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let is_wide_digit = |character| ('０'..='９').contains(&character);
    let (mut next, mut end_of_returns) = (0, 0);
    text.char_indices().filter_map(move |(offset, character)| {
        let (before, rest) = text.split_at(offset);
        if offset < next {
            return None;
        } else if let Some(length) = escape_code(rest) {
            next = offset + length;
            return None;
        }
        let seen = match character {
            '\r' if offset >= end_of_returns => {
                // Any number of returns before a line feed make one line end, as in `answer::lines`.
                end_of_returns = text.len() - rest.trim_start_matches('\r').len();
                if text[end_of_returns..].starts_with('\n') {
                    next = end_of_returns + 1;
                }
                '\n'
            }
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => '\n',
            '\t' => '\t',
            '，' | '．' if before.ends_with(is_wide_digit) => narrow(character),
            _ if character.is_whitespace() => ' ',
            _ if character.width().unwrap_or(0) == 0 => return None,
            _ if character.is_alphanumeric() => narrow(character),
            _ => character,
        };
        Some((offset, seen))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::lines;

    #[test]
    fn only_what_is_seen_remains() {
        for (text, seen) in [
            ("\x1b[1;31mNodes\x1b(B\x1b[m: 4\u{200b}2", "Nodes: 42"),
            ("节点：１，２３４．５，Ｕ\u{a0}\tx", "节点：1,234.5,U \tx"),
            ("\u{feff}a\x1b[\nb\x1b", "a\nb"),
        ] {
            assert_eq!(as_seen(text), seen);
        }
    }

    #[test]
    fn struck_and_concealed_text_becomes_spaces() {
        for (text, seen) in [
            ("a\x1b[9mb\nc\x1b[0md", "a \n d"),
            ("\x1b[1;8;31ma\x1b[29mb\x1b[28mc", "  c"),
            ("\x1b[09m上\x1b[ma", "   a"),
            ("\x1b[38;5;9ma\x1b[48;2;8;9;8mb\x1b[38:5:9mc\x1b[9Ad\x1b[90me", "abcde"),
            ("\x1b[38;2;0;0;0;9ma", " "),
        ] {
            let shown = without_struck(text);
            assert_eq!((&*as_seen(&shown), shown.len()), (seen, text.len()), "{text:?}");
        }
    }

    #[test]
    fn lines_keep_their_numbers() {
        let text = "a\r\nb\r\r\nc\rd\r\re\u{2028}f\n\ng";
        assert!(as_seen(text).lines().eq(lines(text)));
    }

    #[test]
    fn a_part_is_traced_to_its_source_with_the_marks_on_it() {
        let text = "\x1b[1mpath:\r\nＵU\u{336} end";
        assert_eq!(&text[source_of(text, 6..8)], "ＵU\u{336}");
        assert_eq!(source_of(text, 12..12), text.len()..text.len());
    }
}
