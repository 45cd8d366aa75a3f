//! Writes YAML, and changes the values in a text that a person also edits. The lines of values
//! that stay the same are kept as they are, and so is every comment.

use std::ops::Range;

use serde::Serialize;
use serde_yaml::Value;

use super::{Error, Node, tree};

type Entries = [(String, Node)];

/// `text`, changed to hold `wanted`. The result is parsed again, so it never holds anything else.
pub fn rewrite(text: &str, wanted: &Entries) -> Result<String, Error> {
    let old = tree(text)?;
    let mut rewriter = Rewriter { lines: text.lines().collect(), tree: &old, written: Vec::new() };
    let (all, entries) = (0..rewriter.lines.len(), old.entries());
    match rewriter.spans(all.clone(), entries) {
        Some(spans) => rewriter.merge(all, &spans, entries, wanted),
        None => {
            rewriter.keep_comments(all, 0);
            rewriter.written.extend(block(wanted, 0));
        }
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let rewritten = String::from_iter(rewriter.written.iter().flat_map(|line| [line, ending]));
    if tree(&rewritten).is_ok_and(|found| have_same_entries(found.entries(), wanted)) {
        return Ok(rewritten);
    }
    let message = "this change would alter other entries too, as when they share an `&anchor`; \
                   make it by hand";
    Err(Error::new(None, message))
}

/// The entries as a YAML text.
pub fn to_text(entries: &Entries) -> String {
    String::from_iter(block(entries, 0).into_iter().map(|line| line + "\n"))
}

/// Copies the old `lines`, whose values are `tree`, to `written`, and changes them on the way.
struct Rewriter<'a> {
    lines: Vec<&'a str>,
    tree: &'a Node,
    written: Vec<String>,
}

impl Rewriter<'_> {
    /// The lines of each entry, if `range` has them in block style.
    fn spans(&self, range: Range<usize>, entries: &Entries) -> Option<Vec<Range<usize>>> {
        let content = Vec::from_iter(range.clone().filter(|&line| has_content(self.lines[line])));
        let depth = content.first().map_or(0, |&line| indent(self.lines[line]));
        let begins_entry = |&line: &usize| {
            let text = self.lines[line];
            indent(text) == depth && !text[depth..].starts_with("- ")
        };
        let starts = Vec::from_iter(content.iter().copied().filter(begins_entry));
        let is_plain_key =
            |&line: &usize| !self.lines[line][depth..].starts_with(['{', '}', ']', '<', '?']);
        if starts.len() != entries.len() || !starts.iter().all(is_plain_key) {
            return None;
        }
        let ends = starts.iter().skip(1).copied().chain([range.end]);
        let span = |(&start, end): (&usize, usize)| {
            let is_inside = |&line: &usize| {
                let text = self.lines[line];
                has_content(text) || indent(text) > depth && !text.trim().is_empty()
            };
            start..(start..end).rfind(is_inside).unwrap_or(start) + 1
        };
        Some(starts.iter().zip(ends).map(span).collect())
    }

    /// Writes the lines of `range`, where the `old` entries have these `spans`, with the `new` entries.
    fn merge(&mut self, range: Range<usize>, spans: &[Range<usize>], old: &Entries, new: &Entries) {
        let depth = spans.first().map_or(0, |span| indent(self.lines[span.start]));
        let mut next = range.start;
        for (span, (key, was)) in spans.iter().zip(old) {
            self.keep(next..span.start);
            match value_of(new, key) {
                None => self.keep_comments(span.clone(), depth),
                Some(now) if is_same(was, now) => self.keep(span.clone()),
                Some(now) => self.change(span.clone(), key, was, now),
            }
            next = span.end;
        }
        if spans.is_empty() {
            self.keep(range.clone());
            next = range.end;
        }
        for (key, value) in new.iter().filter(|(key, _)| value_of(old, key).is_none()) {
            self.written.extend(entry(key, value, depth));
        }
        self.keep(next..range.end);
    }

    /// Writes an entry whose value has changed. A map in block style is merged key by key.
    fn change(&mut self, span: Range<usize>, key: &str, was: &Node, now: &Node) {
        let (head, body) = (span.start, span.start + 1..span.end);
        let comment = self.comment(head);
        let code = self.lines[head].strip_suffix(&comment).unwrap_or_default();
        let is_block = !was.entries().is_empty() && !code.contains('{');
        if is_block
            && !now.entries().is_empty()
            && let Some(spans) = self.spans(body.clone(), was.entries())
        {
            self.keep(head..head + 1);
            return self.merge(body, &spans, was.entries(), now.entries());
        }
        let depth = indent(code);
        self.keep_comments(body, depth);
        let mut lines = entry(key, now, depth);
        if !comment.is_empty() {
            lines[0] = format!("{}  {comment}", lines[0]);
        }
        self.written.extend(lines);
    }

    fn keep(&mut self, range: Range<usize>) {
        self.written.extend(self.lines[range].iter().map(|&line| line.to_owned()));
    }

    fn keep_comments(&mut self, range: Range<usize>, depth: usize) {
        for line in range {
            let comment = self.comment(line);
            if !comment.is_empty() {
                self.written.push(format!("{:depth$}{comment}", ""));
            }
        }
    }

    /// The comment that ends a line, or nothing. A `#` begins one if doubling it changes no value.
    fn comment(&self, line: usize) -> String {
        let text = self.lines[line];
        let begins_comment = |&place: &usize| {
            let doubled = format!("{}#{}", &text[..place], &text[place..]);
            let mut lines = self.lines.clone();
            lines[line] = &doubled;
            tree(&(lines.join("\n") + "\n")).is_ok_and(|found| found == *self.tree)
        };
        let place = text.match_indices('#').map(|(place, _)| place).find(begins_comment);
        place.map(|place| text[place..].to_owned()).unwrap_or_default()
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn has_content(line: &str) -> bool {
    let is_marker = line.starts_with("---") || line.starts_with("...");
    !is_marker && line.trim_start().starts_with(|first| first != '#')
}

fn value_of<'a>(entries: &'a Entries, key: &str) -> Option<&'a Node> {
    entries.iter().find(|(other, _)| other == key).map(|(_, value)| value)
}

/// Whether the nodes are equal, apart from the order of keys.
fn is_same(a: &Node, b: &Node) -> bool {
    match (a, b) {
        (Node::Map(a), Node::Map(b)) => have_same_entries(a, b),
        _ => a == b,
    }
}

fn have_same_entries(a: &Entries, b: &Entries) -> bool {
    let is_in_b =
        |(key, value): &(String, Node)| value_of(b, key).is_some_and(|other| is_same(value, other));
    a.len() == b.len() && a.iter().all(is_in_b)
}

fn block(entries: &Entries, depth: usize) -> Vec<String> {
    entries.iter().flat_map(|(key, value)| entry(key, value, depth)).collect()
}

fn entry(key: &str, value: &Node, depth: usize) -> Vec<String> {
    let head = format!("{:depth$}{}:", "", scalar(key));
    match value.entries() {
        [] => vec![format!("{head} {}", flow(value))],
        entries => [vec![head], block(entries, depth + 2)].concat(),
    }
}

fn flow(node: &Node) -> String {
    match node {
        Node::Empty => "null".into(),
        Node::Text(text) => scalar(text),
        Node::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Node::Map(entries) => {
            let pairs =
                entries.iter().map(|(key, value)| format!("{}: {}", scalar(key), flow(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
    }
}

/// The text without quotes if YAML reads it back the same, and otherwise in quotes.
fn scalar(text: &str) -> String {
    let is_simple =
        text.chars().all(|letter| letter.is_alphanumeric() || " -_./()".contains(letter));
    if is_simple && tree(text).is_ok_and(|read| read == Node::Text(text.into())) {
        return text.into();
    }
    quoted(text)
}

/// A value as one line of YAML, with all its texts in quotes.
pub fn flow_style(value: impl Serialize) -> String {
    let entry = |(key, value): (Value, Value)| match key.as_str() {
        Some(word) if word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            format!("{word}: {}", flow_style(value))
        }
        _ => format!("{}: {}", flow_style(key), flow_style(value)),
    };
    match serde_yaml::to_value(value).expect("the value is plain data") {
        Value::Mapping(map) => {
            format!("{{{}}}", Vec::from_iter(map.into_iter().map(entry)).join(", "))
        }
        Value::Sequence(list) => {
            format!("[{}]", Vec::from_iter(list.into_iter().map(flow_style)).join(", "))
        }
        Value::String(text) => quoted(&text),
        other => serde_json::to_string(&other).expect("a scalar has a JSON form"),
    }
}

/// Any text as a YAML string of printable characters on one line.
fn quoted(text: &str) -> String {
    let is_unprintable = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' | '\r' | '\t' => letter.escape_default().to_string(),
        _ if is_unprintable(letter) => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str, wanted: &str) -> String {
        rewrite(text, tree(wanted).unwrap().entries()).unwrap()
    }

    #[test]
    fn only_the_lines_of_changed_values_are_written_anew() {
        let text = "# Week 1\nann:   # asked by mail\n    score:  3   # generous\n    main: 'a.py'\n\n# Bob next\nbob: {score: 1}\n";
        let wanted =
            "{ann: {score: 4, main: a.py, comment: Fine}, bob: {score: 1}, cy: {score: 0}}";
        let expected = "# Week 1\nann:   # asked by mail\n    score: 4  # generous\n    main: 'a.py'\n    comment: Fine\n\n# Bob next\nbob: {score: 1}\ncy:\n  score: 0\n";
        assert_eq!(rewritten(text, wanted), expected);
    }

    #[test]
    fn comments_outlive_their_values_and_text_is_not_taken_for_one() {
        let text =
            "ann: {comment: 'see #1'} # mine\nbob:\n  # why\n  answer: |\n    # step\n    U\n";
        let expected = "ann:  # mine\n  comment: \"see #1\"\n  score: 1\n# why\n";
        assert_eq!(rewritten(text, "ann: {comment: 'see #1', score: 1}"), expected);
    }

    #[test]
    fn every_style_of_file_takes_a_change_and_keeps_its_comment() {
        let texts = [
            "# note",
            "---\n# note\n",
            "{} # note",
            "{\n  \"a\": {\"score\": 2} # note\n}\n",
            "a: {\n  score: 2, # note\n}\n",
            "a:\r\n  flags:\r\n  - x # note\r\n  score: 2\r\n",
            "  a: # note\n",
            "a:\n  score: 2\n# note\n...\n",
            "b: &b {score: 2}\na:\n  <<: *b # note\n",
        ];
        for text in texts {
            let changed = rewritten(text, "a: {score: 1, flags: [y]}");
            assert!(changed.contains("# note"), "{text:?} became {changed:?}");
            assert_eq!(changed.contains('\r'), text.contains('\r'));
        }
    }

    #[test]
    fn any_text_is_read_back_as_it_was_written() {
        let texts = [
            "",
            " a",
            "007",
            "1e3",
            "1.50",
            "null",
            "- x",
            "-",
            "---",
            "a: b",
            "\"\\\n\t\0\u{85}\u{2028}",
            "学生",
        ];
        for text in texts {
            let entries = [(text.to_owned(), Node::Text(text.into()))];
            assert_eq!(tree(&to_text(&entries)).unwrap().entries(), entries);
        }
    }

    #[test]
    fn scalars_keep_their_spelling_when_their_line_is_written_anew() {
        let wanted = "a: {flags: [2.50, True, 0xff, ~], score: 1}";
        let expected = "a:\n  flags: [2.50, True, 0xff, \"~\"]\n  score: 1\n";
        assert_eq!(rewritten("a: {flags: [2.50, True, 0xff, ~]}", wanted), expected);
    }

    #[test]
    fn a_change_that_would_reach_another_entry_is_refused() {
        let wanted = tree("{a: {score: 1}, b: {score: 2}}").unwrap();
        assert!(rewrite("a: &late\n  score: 2\nb: *late\n", wanted.entries()).is_err());
    }
}
