//! One file that answers several cases, each under a heading such as `# basics/textbook`.

use std::ops::Range;

use super::names::Names;
use crate::answer::{is_known, lines};
use crate::suite::values::plain;

/// Headings that name no case are compared with every id, so only this many are.
const MAX_GUESSES: usize = 200;

/// The text under a heading.
pub struct Section<'a> {
    /// The case, or the heading where it only looks like one.
    pub case: Result<&'a str, String>,
    pub heading_line: u32,
    pub bytes: Range<usize>,
    /// How many `#` its heading has.
    level: usize,
}

impl Section<'_> {
    /// Whether a `line` of `text` is a heading beside its own, with one word that no answer has.
    fn is_ended_by(&self, line: &str, title: &str, text: &str) -> bool {
        let letters = title.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_name = !title.contains(' ') && !letters.is_empty() && !is_known(letters);
        let has_answer = || !text[self.bytes.start..offset(line, text)].trim().is_empty();
        is_name && level(line) <= self.level && has_answer()
    }
}

/// A heading that looks like an id ends a section too, or the answer under a mistyped id would be
/// taken for a part of the answer above it.
pub fn sections<'a>(text: &str, names: &Names<'a>) -> Vec<Section<'a>> {
    let mut sections: Vec<Section<'a>> = Vec::new();
    let mut guesses = 0..MAX_GUESSES;
    for (heading_line, line) in (1..).zip(lines(text)) {
        let Some(title) = title(line) else { continue };
        let case = match names.id(&title) {
            Some(id) => Ok(id),
            None if guesses.next().is_some() && names.resembles_id(&title) => Err(title),
            None if sections.last().is_some_and(|it| it.is_ended_by(line, &title, text)) => {
                Err(title)
            }
            None => continue,
        };
        let begin = offset(line, text);
        if let Some(above) = sections.last_mut() {
            above.bytes.end = begin;
        }
        sections.push(Section {
            case,
            heading_line,
            bytes: begin + line.len()..text.len(),
            level: level(line),
        });
    }
    sections
}

fn offset(line: &str, text: &str) -> usize {
    line.as_ptr().addr() - text.as_ptr().addr()
}

fn level(heading: &str) -> usize {
    heading.trim_start().chars().take_while(|c| matches!(c, '#' | '＃')).count()
}

fn title(line: &str) -> Option<String> {
    let title = line.trim_start().strip_prefix(['#', '＃']).filter(|title| title.len() < 300)?;
    let title = plain(title);
    let title = title.trim_matches(['#', ' ', '\t', '`', '*', ':']);
    let title = title.strip_suffix(".yaml").unwrap_or(title);
    Some(title.strip_prefix("case ").unwrap_or(title).to_owned())
}
