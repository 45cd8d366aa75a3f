//! YAML files that people write: read within limits, with errors that give a line, and changed
//! without losing comments. No file can take long, or much memory, to be refused.
//!
//! [`tree`] turns a text into a [`Node`], [`line_of`] finds a value's line, and [`rewrite`] changes
//! values in a text.

mod lines;
mod write;

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use lines::{PathStep, item_lines, line_of};
use serde::Deserialize;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};
pub use write::{flow_style, rewrite, to_text};

const MAX_BYTES: usize = 2 << 20;
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 500_000;
const MAX_EXPANDED_BYTES: usize = 16 << 20;

const TOO_DEEP: &str = "is nested more than 32 levels deep; look for unclosed brackets";
const TOO_MANY_VALUES: &str = "holds more than 500,000 values or 16 MiB of text once aliases \
    are expanded; use fewer aliases, or split the file";

/// As the value of these keys, and in a list, `null` and `~` are text and not a missing value.
const KEYS_OF_TEXT: [&str; 3] = ["name", "blank", "separator"];
/// The same holds for every value in the maps under these keys.
const MAPS_OF_TEXTS: [&str; 3] = ["env", "environment", "files"];

/// A YAML value. Scalars are text as it was written, since YAML's guess at a type is often wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Empty,
    Text(String),
    List(Vec<Node>),
    /// In the file's order, with `<<` merged and no key twice.
    Map(Vec<(String, Node)>),
}

impl Node {
    /// The keys and values of a map. Any other node has none.
    pub fn entries(&self) -> &[(String, Node)] {
        match self {
            Node::Map(entries) => entries,
            _ => &[],
        }
    }
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub struct Error {
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
}

impl Error {
    pub fn new(line: Option<usize>, message: impl Into<String>) -> Error {
        Error { file: None, line, message: message.into() }
    }

    pub fn in_file(self, file: &Path) -> Error {
        Error { file: Some(file.to_owned()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

/// A file's bytes, up to one more than `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(1024);
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(None, format!("cannot be read: {error}")).in_file(path))?;
    Ok(bytes)
}

/// A file's text, if it is within the size limit.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path, MAX_BYTES)?;
    check_size(bytes.len()).map_err(|error| error.in_file(path))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let message = "is not UTF-8; save it as UTF-8 (the `encoding` key is for answers only)";
        return Err(Error::new(line.map(|index| index + 1), message).in_file(path));
    }
    Ok(text.into_owned())
}

pub fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_BYTES {
        return Err(Error::new(None, "is larger than 2 MiB; split it into several files"));
    }
    Ok(())
}

/// Reads text into a type that derives `Deserialize`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    // The tree is built for its checks: the limits, and keys given twice.
    tree(text)?;
    T::deserialize(first_document(text)).map_err(|error| explain(&error, text))
}

/// The one document in `text`. Empty documents, such as after a final `---`, do not count.
pub fn tree(text: &str) -> Result<Node, Error> {
    check_nesting(text)?;
    let build = |pass: &mut Pass, document| {
        let builder = NodeBuilder { pass, depth: 0, null_is_text: false, holds_texts: false };
        builder.deserialize(document).map_err(|why| explain(&why, text))
    };
    let (mut pass, mut tree) = (Pass::default(), Node::Empty);
    for (index, document) in serde_yaml::Deserializer::from_str(text).enumerate() {
        let node = build(&mut pass, document)?;
        if index == 0 {
            tree = node;
        } else if node != Node::Empty {
            let line = text.lines().skip(1).position(|line| line.starts_with("---"));
            let message = "`---` begins a second document; keep one to a file, or use a list";
            return Err(Error::new(line.map(|index| index + 2), message));
        }
    }
    if pass.typed_scalars.is_empty() {
        return Ok(tree);
    }
    // The first parser is gone by now. With both in memory, a small file costs twice the time.
    drop(tree);
    build(&mut Pass { values: 0, bytes: 0, ..pass }, first_document(text))
}

fn first_document(text: &str) -> serde_yaml::Deserializer<'_> {
    let first = serde_yaml::Deserializer::from_str(text).next();
    first.unwrap_or_else(|| serde_yaml::Deserializer::from_str(""))
}

/// One pass over a document. It counts an alias each time that it is used.
///
/// `serde_yaml` gives a scalar as it was written only to a caller that asks for a string, and
/// otherwise turns `1.10` into 1.1. So a first pass notes which scalars it was not given as text,
/// and a second pass asks for those as strings.
#[derive(Default)]
struct Pass {
    values: usize,
    bytes: usize,
    /// The scalars to ask for as strings, each by the count of values before it, in rising order.
    typed_scalars: Vec<usize>,
}

impl Pass {
    fn count<E: de::Error>(&mut self, text: &str) -> Result<(), E> {
        self.values += 1;
        self.bytes += text.len();
        if self.values > MAX_VALUES || self.bytes > MAX_EXPANDED_BYTES {
            return Err(E::custom(TOO_MANY_VALUES));
        }
        Ok(())
    }
}

struct NodeBuilder<'a> {
    pass: &'a mut Pass,
    depth: usize,
    null_is_text: bool,
    /// Whether this is one of the [`MAPS_OF_TEXTS`].
    holds_texts: bool,
}

impl NodeBuilder<'_> {
    /// Leaves this scalar to the second pass, and returns a placeholder.
    fn defer<E: de::Error>(self) -> Result<Node, E> {
        self.pass.typed_scalars.push(self.pass.values);
        self.visit_str("")
    }

    fn open_collection<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(E::custom(TOO_DEEP)) } else { self.pass.count("") }
    }

    fn child(&mut self, null_is_text: bool, holds_texts: bool) -> NodeBuilder<'_> {
        NodeBuilder { pass: self.pass, depth: self.depth, null_is_text, holds_texts }
    }
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if self.pass.typed_scalars.binary_search(&self.pass.values).is_err() {
            return deserializer.deserialize_any(self);
        }
        let text = String::deserialize(deserializer)?;
        self.pass.count(&text)?;
        Ok(if text.is_empty() { Node::Empty } else { Node::Text(text) })
    }
}

impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or keys")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        if self.null_is_text { self.defer() } else { self.pass.count("").map(|()| Node::Empty) }
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Node, E> {
        self.defer()
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Node, E> {
        self.defer()
    }

    fn visit_u128<E: de::Error>(self, _: u128) -> Result<Node, E> {
        self.defer()
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Node, E> {
        self.defer()
    }

    fn visit_i128<E: de::Error>(self, _: i128) -> Result<Node, E> {
        self.defer()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Node, E> {
        self.defer()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.pass.count(text).map(|()| Node::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Node, A::Error> {
        self.open_collection()?;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(self.child(true, false))? {
            list.push(item);
        }
        Ok(Node::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Node, A::Error> {
        self.open_collection()?;
        let (mut map, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let mut refuse_duplicate = |key: &str| match seen.insert(key.to_owned()) {
            true => Ok(()),
            false => Err(format!("duplicate key `{key}`; keep one of them")),
        };
        while let Some(key) = entries.next_key_seed(CheckedKey(&mut refuse_duplicate))? {
            self.pass.count(&key)?;
            let is_key = |known: &&str| key.eq_ignore_ascii_case(known);
            let null_is_text = self.holds_texts || KEYS_OF_TEXT.iter().any(is_key);
            let holds_texts = MAPS_OF_TEXTS.iter().any(is_key) || key == "<<" && self.holds_texts;
            match (key.as_str(), entries.next_value_seed(self.child(null_is_text, holds_texts))?) {
                ("<<", Node::List(sources)) => merged = sources,
                ("<<", source) => merged = vec![source],
                (_, value) => map.push((key, value)),
            }
        }
        for source in merged {
            let Node::Map(source) = source else {
                return Err(de::Error::custom("`<<` needs keys to merge, such as `<<: *defaults`"));
            };
            map.extend(source.into_iter().filter(|(key, _)| seen.insert(key.clone())));
        }
        Ok(Node::Map(map))
    }
}

/// Reads a key, and checks it while the parser is at it, so that an error has the key's line.
struct CheckedKey<'a>(&'a mut dyn FnMut(&str) -> Result<(), String>);

impl<'de> DeserializeSeed<'de> for CheckedKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for CheckedKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key (text that begins with `{` needs quotes)")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        (self.0)(key).map(|()| key.to_owned()).map_err(E::custom)
    }
}

/// The error for the first line with a typing mistake that the parser's messages do not explain.
pub fn typing_slip(text: &str) -> Option<Error> {
    text.lines().enumerate().find_map(|(index, line)| {
        let content = line.trim_start_matches([' ', '-']);
        let after_key = content.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let has_key = after_key.len() < content.len();
        let mut rest = after_key.chars();
        let message = match (rest.next()?, rest.next()) {
            ('\t', _) if !has_key => "this line is indented with a tab; use spaces",
            ('\u{3000}' | '\u{A0}', _) if !has_key => {
                "this line is indented with a special space; use ordinary spaces"
            }
            ('：', _) if has_key => "the colon after the key is full-width; type `:` and a space",
            (':', Some(next)) if has_key && !matches!(next, ' ' | '\t') => {
                "the colon after the key needs an ordinary space after it"
            }
            _ => return None,
        };
        Some(Error::new(Some(index + 1), message))
    })
}

/// The parser's error in a user's terms.
fn explain(error: &serde_yaml::Error, text: &str) -> Error {
    let line = error.location().map(|location| location.line());
    if let Some(slip) = typing_slip(text).filter(|slip| line.is_none() || slip.line <= line) {
        return slip;
    }
    let mut message = error.to_string();
    if let Some(location) = error.location() {
        let place = format!(" at line {} column {}", location.line(), location.column());
        message = message.replacen(&place, "", 1);
    }
    if message.contains(", while ") || message.contains("not allowed") {
        message = format!("not valid YAML: {message}; check the indentation, quotes and brackets");
    } else if message.starts_with("repetition limit") {
        message = TOO_MANY_VALUES.into();
    }
    Error::new(line, message)
}

/// Refuses deep nesting before the parser sees it, as the parser takes quadratic time over it.
fn check_nesting(text: &str) -> Result<(), Error> {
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

/// Follows YAML only far enough to tell a bracket that opens a value from one in a text.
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
    /// The deepest nesting that the next line reaches.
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
    fn scalars_are_text_as_written_wherever_they_stand() {
        let text = |text: &str| Node::Text(text.into());
        let tree = tree("a: &n 1.10\nb: [x, *n, ~]\nc: ~\nd: ''\nblank:\ne: 007\n---\n").unwrap();
        let values = Vec::from_iter(tree.entries().iter().map(|(_, value)| value.clone()));
        let list = Node::List(vec![text("x"), text("1.10"), text("~")]);
        assert_eq!(values, [text("1.10"), list, Node::Empty, text(""), Node::Empty, text("007")]);
    }

    #[test]
    fn a_second_document_is_refused_even_if_it_is_only_a_number() {
        assert_eq!(tree("a: 1\n---\n5\n").unwrap_err().line, Some(2));
    }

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
            assert!(tree(&text).is_ok(), "{item}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_however_it_is_written() {
        for level in ["[", "{a: ", "[\"]\", ", "[ # ]\n ", "[it's, ", "[&a ", "[\n"] {
            for before in
                ["", "a: ", "a: &b !c ", "--- ", "a: |\n  text\nb: ", "- a: text\n  b:\n    "]
            {
                let text = format!("{before}{}", level.repeat(40));
                assert!(check_nesting(&text).is_err(), "{text}");
            }
        }
        assert!(
            check_nesting(&"- ".repeat(40)).is_err() && check_nesting(&"? ".repeat(40)).is_err()
        );
    }
}
