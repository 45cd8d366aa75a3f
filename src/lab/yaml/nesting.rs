//! Refuses deep nesting before the parser sees it, as the parser takes quadratic time over it.
//!
//! This follows YAML only far enough to tell a bracket that opens a value from one in a text.

use super::Error;
use super::limits::{MAX_DEPTH, TOO_DEEP};

pub fn check(text: &str) -> Result<(), Error> {
    let mut scanner = NestingScanner::default();
    let mut number = 1;
    for line in text.split_inclusive(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        if scanner.deepest_in(line.as_bytes()) > MAX_DEPTH {
            return Err(Error::new(Some(number), TOO_DEEP));
        }
        number += usize::from(line.ends_with('\n'));
    }
    Ok(())
}

#[derive(Default)]
struct NestingScanner {
    open_brackets: usize,
    open_quote: Option<u8>,
    /// Whether text without quotes has begun, in which a quote is an ordinary character.
    in_text: bool,
    /// The column of the last key or dash. A text goes on in the lines that are indented further.
    owner_column: Option<usize>,
}

impl NestingScanner {
    fn deepest_in(&mut self, line: &[u8]) -> usize {
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        if self.in_text && self.open_brackets == 0 {
            let continues = self.owner_column.is_some_and(|column| indent > column);
            if continues || line.trim_ascii().is_empty() {
                return 0;
            }
            self.in_text = false;
        }
        let (mut deepest, mut dashes, mut value_column) = (0, 0, indent);
        let mut column = indent;
        while let Some(&byte) = line.get(column) {
            let is_last_of_word = line.get(column + 1).is_none_or(u8::is_ascii_whitespace);
            let is_first_of_word = column == 0 || line[column - 1].is_ascii_whitespace();
            let in_brackets = self.open_brackets > 0;
            match (byte, self.open_quote) {
                (b'\\', Some(b'"')) => column += 1,
                (_, Some(quote)) if byte == quote => self.open_quote = None,
                (_, Some(_)) => {}
                (b'#', _) if is_first_of_word => break,
                (b'"' | b'\'', _) if !self.in_text => self.open_quote = Some(byte),
                (b'[' | b'{', _) if in_brackets || !self.in_text => {
                    (self.open_brackets, self.in_text) = (self.open_brackets + 1, false);
                }
                (b']' | b'}', _) if in_brackets => {
                    (self.open_brackets, self.in_text) = (self.open_brackets - 1, false);
                }
                (b',', _) if in_brackets => self.in_text = false,
                (b':', _) if in_brackets && (is_last_of_word || !self.in_text) => {
                    self.in_text = false
                }
                (b':', _) if is_last_of_word => {
                    dashes += usize::from(column == value_column);
                    (self.owner_column, self.in_text) = (Some(value_column), false);
                    value_column = column + 2;
                }
                (b'-' | b'?', _) if is_last_of_word && !self.in_text => {
                    (self.owner_column, dashes) = (Some(column), dashes + 1);
                    value_column = column + 2;
                }
                // An anchor, a tag or a document's `---` stands before the value.
                _ if !self.in_text
                    && (b"&!".contains(&byte) || column == 0 && line.starts_with(b"---")) =>
                {
                    let is_in_name =
                        |byte: &&u8| !byte.is_ascii_whitespace() && !b"[]{},".contains(byte);
                    column += line[column + 1..].iter().take_while(is_in_name).count();
                }
                _ => self.in_text |= !byte.is_ascii_whitespace(),
            }
            deepest = deepest.max(dashes).max(self.open_brackets);
            column += 1;
        }
        deepest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_texts_and_comments_open_nothing() {
        let items = [
            "- description: depth in [0, 10)\n",
            "- description: \"[0, 10) \\\" [\"\n",
            "- description: '[0, 10) isn''t {'\n",
            "- {description: \"[0, 10)\", name: it's}\n",
            "- description: |\n    [0, 10)\n\n    \"{ a: [\n  name: x\n",
            "- description:\n    depth in\n    [0, 10)\n",
            "- start: [1, 2, # [0, 10)\n    3, 0] # [\n",
        ];
        for item in items {
            let text = format!("cases:\n{}", item.repeat(100));
            assert!(super::super::tree(&text).is_ok(), "{item}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_however_it_is_written() {
        for level in ["[", "{a: ", "[\"]\", ", "[ # ]\n ", "[it's, ", "[&a ", "[\n"] {
            for before in
                ["", "a: ", "a: &b !c ", "--- ", "a: |\n  text\nb: ", "- a: text\n  b:\n    "]
            {
                let text = format!("{before}{}", level.repeat(40));
                assert!(check(&text).is_err(), "{text}");
            }
        }
        assert!(check(&"- ".repeat(40)).is_err() && check(&"? ".repeat(40)).is_err());
    }
}
