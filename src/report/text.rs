//! Users' text, made safe to show.

use unicode_width::UnicodeWidthStr;

/// One line with nothing in it that a terminal or XML would act on. Tabs become spaces, and other
/// control characters their pictures, such as `␛`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut stop = 0;
    for character in text.chars() {
        match character {
            '\t' => {
                shown.extend(std::iter::repeat_n(' ', 8 - shown[stop..].width() % 8));
                stop = shown.len();
            }
            '\0'..='\x1F' => shown.extend(char::from_u32(0x2400 + character as u32)),
            '\x7F'..='\u{9F}'
            | '\u{FFFE}'
            | '\u{FFFF}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}' => {
                shown.push(char::REPLACEMENT_CHARACTER);
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// `text` broken at spaces into lines of at most `width` cells, where its words allow.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// `text` with spaces after it, to fill `width` cells.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// `1 student`, `5 students`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and 3 more`.
pub fn first_few(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((few, rest @ [_, ..])) => format!("{} and {} more", few.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
