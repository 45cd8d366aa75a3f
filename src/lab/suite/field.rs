//! A YAML value that knows where it stands, so that any error about it can name its line.

use std::collections::HashSet;

use super::values::key_name;
use crate::lab::yaml::{self, Node, PathStep};

/// One of the functions in [`super::values`].
pub type Parser<T> = fn(&str) -> Result<T, String>;

/// What is wrong with the value at `path`.
#[derive(Debug)]
pub struct FieldError {
    pub path: Vec<PathStep>,
    pub message: String,
}

impl FieldError {
    /// This error with its line in `text`, the YAML that the value came from.
    pub(super) fn locate(mut self, text: &str) -> yaml::Error {
        let line = yaml::line_of(text, &self.path);
        let slip = yaml::typing_slip(text).filter(|slip| slip.line == line);
        let written = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
        if written.contains(" #") && self.message.contains(" tiles ") {
            self.message += " (in YAML, `#` begins a comment: write the blank as 0)";
        }
        slip.unwrap_or_else(|| yaml::Error::new(line, self.message))
    }
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub node: &'a Node,
    pub path: Vec<PathStep>,
}

impl<'a> Field<'a> {
    /// Parses a YAML text, and returns what `read` makes of its top value. An error gets its line.
    pub fn read_root<T>(
        text: &str,
        read: impl FnOnce(&Field<'_>) -> Result<T, FieldError>,
    ) -> Result<T, yaml::Error> {
        read(&Field::root(&yaml::tree(text)?)).map_err(|error| error.locate(text))
    }

    pub(super) fn root(node: &'a Node) -> Field<'a> {
        Field { node, path: Vec::new() }
    }

    fn child(&self, step: PathStep, node: &'a Node) -> Field<'a> {
        Field { node, path: self.path.iter().cloned().chain([step]).collect() }
    }

    /// A problem with this value, under its key's name.
    pub fn problem(&self, message: impl ToString) -> FieldError {
        let message = match self.path.last() {
            Some(PathStep::Key(key)) => format!("{key}: {}", message.to_string()),
            _ => message.to_string(),
        };
        FieldError { path: self.path.clone(), message }
    }

    pub fn text(&self) -> Result<&'a str, FieldError> {
        match self.node {
            Node::Text(text) => Ok(text),
            Node::Empty => Err(self.problem("the value is missing; write one, or remove the key")),
            Node::List(_) => Err(self.problem("expected one value, not a list")),
            Node::Map(_) => Err(self
                .problem("expected one value, not keys; text that begins with `{` needs quotes")),
        }
    }

    pub fn parse<T>(&self, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, FieldError> {
        parse(self.text()?).map_err(|message| self.problem(message))
    }

    /// Like [`Field::parse`], but an empty value or `null` gives `None`.
    pub fn parse_or_none<T>(&self, parse: Parser<T>) -> Result<Option<T>, FieldError> {
        if *self.node == Node::Empty { Ok(None) } else { self.parse(parse).map(Some) }
    }

    /// The items of a list. A single value is a list of one.
    pub fn items(&self) -> Vec<Field<'a>> {
        let item = |(item, index)| self.child(PathStep::Index(index), item);
        match self.node {
            Node::List(items) => items.iter().zip(0..).map(item).collect(),
            Node::Empty => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    /// The keys as written, and their values. `example` shows what is expected.
    pub fn entries(&self, example: &str) -> Result<Vec<(&'a str, Field<'a>)>, FieldError> {
        if matches!(self.node, Node::Text(_) | Node::List(_)) {
            return Err(self.problem(format!("expected keys, such as `{example}`")));
        }
        let entries = self.node.entries().iter();
        Ok(entries
            .map(|(key, value)| (&**key, self.child(PathStep::Key(key.clone()), value)))
            .collect())
    }

    /// The values under `known` keys, whatever their letter case. Any other key is a problem.
    pub fn keys(&self, known: &[&'static str], example: &str) -> Result<Keys<'a>, FieldError> {
        let mut seen = HashSet::new();
        let identify = |(written, value): (&str, Field<'a>)| {
            let name = key_name(written);
            let problem = |message| FieldError { path: value.path.clone(), message };
            let Some(&key) = known.iter().find(|key| **key == name) else {
                let remedy = match similar::get_close_matches(&*name, known, 1, 0.7).first() {
                    Some(close) => format!("did you mean `{close}`?"),
                    None => format!("the keys are {}", known.join(", ")),
                };
                return Err(problem(format!("unknown key `{written:.40}`; {remedy}")));
            };
            if !seen.insert(key) {
                return Err(problem(format!("duplicate key `{key}`; keep one of them")));
            }
            Ok((key, value))
        };
        self.entries(example)?.into_iter().map(identify).collect::<Result<_, _>>().map(Keys)
    }
}

/// The known keys that a map has, with their values, in the order in which they are written.
pub struct Keys<'a>(pub Vec<(&'static str, Field<'a>)>);

impl Keys<'_> {
    /// Returns what `read` makes of the value of `key`, or `None` if the map lacks that key.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field<'_>) -> Result<T, FieldError>,
    ) -> Result<Option<T>, FieldError> {
        self.0.iter().find(|(found, _)| *found == key).map(|(_, value)| read(value)).transpose()
    }

    /// Like [`Keys::read`], for a value that is one text.
    pub fn parse<T>(&self, key: &str, parse: Parser<T>) -> Result<Option<T>, FieldError> {
        self.read(key, |value| value.parse(parse))
    }
}
