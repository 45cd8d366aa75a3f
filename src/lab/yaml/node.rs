//! The tree of a YAML text, built within limits.
//!
//! `serde_yaml` gives a scalar as it was written only to a caller that asks for a string, and
//! otherwise turns `1.10` into 1.1. So a first pass notes which scalars it was not given as text,
//! and a second pass asks for those as strings.

use std::collections::HashSet;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

pub const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 500_000;
const MAX_EXPANDED_BYTES: usize = 16 << 20;

pub const TOO_DEEP: &str = "is nested more than 32 levels deep; look for unclosed brackets";
pub const TOO_MANY_VALUES: &str = "holds more than 500,000 values or 16 MiB of text once aliases \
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

/// One pass over a document. It counts an alias each time that it is used.
#[derive(Default)]
pub struct Pass {
    values: usize,
    bytes: usize,
    /// The scalars to ask for as strings, each by the count of values before it, in rising order.
    typed_scalars: Vec<usize>,
}

impl Pass {
    pub fn build(&mut self, document: serde_yaml::Deserializer<'_>) -> serde_yaml::Result<Node> {
        NodeBuilder { pass: self, depth: 0, null_is_text: false, holds_texts: false }
            .deserialize(document)
    }

    /// The second pass, if this one left any scalar without its text.
    pub fn second(self) -> Option<Pass> {
        (!self.typed_scalars.is_empty()).then_some(Pass { values: 0, bytes: 0, ..self })
    }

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
pub struct CheckedKey<'a>(pub &'a mut dyn FnMut(&str) -> Result<(), String>);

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
