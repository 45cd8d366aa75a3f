//! YAML files, read within limits and with errors that give a line. The only user of `serde_yaml`.

mod items;
mod limits;
mod nesting;
mod node;
mod rewrite;
mod seek;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use items::item_lines;
pub use limits::check_size;
pub use node::Node;
pub use rewrite::{rewrite, to_text};
pub use seek::{PathStep, line_of};
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde_yaml::Deserializer;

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

/// Reads a file into a type that derives `Deserialize`.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    parse(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// Reads text into a type that derives `Deserialize`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    // The tree is built for its checks: the limits, and keys given twice.
    tree(text)?;
    T::deserialize(first_document(text)).map_err(|error| explain(&error, text))
}

/// A file's text, if it is within the size limit.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let fail = |line, message: String| Error::new(line, message).in_file(path);
    let mut bytes = Vec::with_capacity(1024);
    File::open(path)
        .and_then(|file| file.take(limits::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(None, format!("cannot be read: {error}")))?;
    limits::check_size(bytes.len()).map_err(|error| error.in_file(path))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let message = "is not UTF-8; save it as UTF-8 (the `encoding` key is for answers only)";
        return Err(fail(line.map(|index| index + 1), message.into()));
    }
    Ok(text.into_owned())
}

/// The one document in `text`. Empty documents, such as after a final `---`, do not count.
pub fn tree(text: &str) -> Result<Node, Error> {
    nesting::check(text)?;
    let shape = shape_of(text)?;
    if let node::Shape::Null = shape {
        return Ok(Node::Empty);
    }
    // The first parser is gone by now. With both in memory, a small file costs twice the time.
    let allowance = &limits::Allowance::default();
    node::NodeBuilder { shape: &shape, allowance, null_is_text: false }
        .deserialize(first_document(text))
        .map_err(|error| explain(&error, text))
}

fn first_document(text: &str) -> Deserializer<'_> {
    Deserializer::from_str(text).next().unwrap_or_else(|| Deserializer::from_str(""))
}

fn shape_of(text: &str) -> Result<node::Shape, Error> {
    let allowance = limits::Allowance::default();
    let mut documents = Deserializer::from_str(text).map(|document| {
        node::ShapeFinder::new(&allowance)
            .deserialize(document)
            .map_err(|error| explain(&error, text))
    });
    let first = documents.next().transpose()?.unwrap_or(node::Shape::Null);
    for later in documents {
        if !matches!(later?, node::Shape::Null) {
            let line = text.lines().skip(1).position(|line| line.starts_with("---"));
            let message = "`---` begins a second document; keep one to a file, or use a list";
            return Err(Error::new(line.map(|index| index + 2), message));
        }
    }
    Ok(first)
}

/// The first line with a slip that YAML's own errors do not name.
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
        message = limits::TOO_MANY_VALUES.into();
    }
    Error::new(line, message)
}
