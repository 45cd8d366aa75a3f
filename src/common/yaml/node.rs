use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::limits::{Allowance, MAX_DEPTH, TOO_DEEP};

/// A YAML value. Scalars are text, since YAML's guess at a type is often wrong for a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Empty,
    Text(String),
    List(Vec<Node>),
    /// In the file's order, with `<<` merged and no key twice.
    Map(Vec<(String, Node)>),
}

#[derive(Clone, Copy)]
pub(super) struct NodeBuilder<'a> {
    allowance: &'a Allowance,
    depth: usize,
}

impl<'a> NodeBuilder<'a> {
    pub fn new(allowance: &'a Allowance) -> NodeBuilder<'a> {
        NodeBuilder { allowance, depth: 0 }
    }

    fn deeper<E: de::Error>(self) -> Result<NodeBuilder<'a>, E> {
        self.allowance.spend(0)?;
        if self.depth == MAX_DEPTH {
            return Err(E::custom(TOO_DEEP));
        }
        Ok(NodeBuilder { depth: self.depth + 1, ..self })
    }

    fn text<E: de::Error>(self, value: impl ToString) -> Result<Node, E> {
        let text = value.to_string();
        self.allowance.spend(text.len())?;
        Ok(Node::Text(text))
    }
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or keys")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.allowance.spend(0).map(|()| Node::Empty)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let inner = self.deeper()?;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(inner)? {
            list.push(item);
        }
        Ok(Node::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let inner = self.deeper()?;
        let (mut map, mut merged) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key_seed(NewKey { seen: &mut seen })? {
            self.allowance.spend(key.len())?;
            // A name is taken as written, or `1.10` would become `1.1`.
            let value = if key.eq_ignore_ascii_case("name") {
                inner.text(entries.next_value::<String>()?)?
            } else {
                entries.next_value_seed(inner)?
            };
            match (key.as_str(), value) {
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

/// Refuses a repeated key while the parser is at it, so that the error has the key's own line.
struct NewKey<'a> {
    seen: &'a mut HashSet<String>,
}

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key (text that begins with `{` needs quotes)")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        if !self.seen.insert(key.to_owned()) {
            return Err(E::custom(format!("duplicate key `{key}`; keep one of them")));
        }
        Ok(key.to_owned())
    }
}
