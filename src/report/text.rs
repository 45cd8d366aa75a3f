//! Users' text, made safe to show.

use textwrap::WordSeparator;
use textwrap::core::Word;
use unicode_width::UnicodeWidthStr;

/// With the terminal report's indent, a line of this width fits 80 columns.
const WIDTH: usize = 75;
const BREAKS: [char; 6] = [' ', '，', '、', '。', '；', '：'];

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
            '\x7F'..='\u{9F}' | '\u{FFFE}' | '\u{FFFF}' => shown.push('\u{FFFD}'),
            // These break a line or change the direction of writing.
            '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => shown.push('\u{FFFD}'),
            _ => shown.push(character),
        }
    }
    shown
}

/// The [`visible`] text, broken into lines that fit a terminal where its words allow. Chinese has no
/// spaces, so a line may also end after a clause.
pub fn wrapped(text: &str) -> Vec<String> {
    let words =
        WordSeparator::Custom(|line| Box::new(line.split_inclusive(BREAKS).map(Word::from)));
    let options = textwrap::Options::new(WIDTH)
        .word_separator(words)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&visible(text), options).into_iter().map(String::from).collect()
}

/// `text` with spaces after it, to fill `width` cells.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
