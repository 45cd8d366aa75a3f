//! The tree of a YAML text. `serde_yaml` gives a scalar as it was written only to a caller that asks
//! for a string, and otherwise turns `1.10` into 1.1. So one pass finds the [`Shape`], and a second
//! asks for a string wherever the first found a scalar.

use std::collections::HashSet;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::limits::{Allowance, MAX_DEPTH, TOO_DEEP};

/// In these maps, as in a list, `null` and `~` are text for a program and not a missing value.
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

pub(super) enum Shape {
    Null,
    Scalar,
    List(Vec<Shape>),
    Map(Vec<Shape>),
}

/// The first pass. It also enforces the limits, and refuses a repeated key.
#[derive(Clone, Copy)]
pub(super) struct ShapeFinder<'a> {
    allowance: &'a Allowance,
    depth: usize,
}

impl<'a> ShapeFinder<'a> {
    pub fn new(allowance: &'a Allowance) -> ShapeFinder<'a> {
        ShapeFinder { allowance, depth: 0 }
    }

    fn deeper<E: de::Error>(self) -> Result<ShapeFinder<'a>, E> {
        self.allowance.spend(0)?;
        if self.depth == MAX_DEPTH {
            return Err(E::custom(TOO_DEEP));
        }
        Ok(ShapeFinder { depth: self.depth + 1, ..self })
    }

    fn scalar<E: de::Error>(self) -> Result<Shape, E> {
        self.allowance.spend(0).map(|()| Shape::Scalar)
    }
}

impl<'de> DeserializeSeed<'de> for ShapeFinder<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ShapeFinder<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or keys")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Shape, E> {
        self.allowance.spend(0).map(|()| Shape::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Shape, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_u128<E: de::Error>(self, _: u128) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_i128<E: de::Error>(self, _: i128) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Shape, E> {
        self.scalar()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        self.allowance.spend(text.len()).map(|()| Shape::Scalar)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        let (inner, mut shapes) = (self.deeper()?, Vec::new());
        while let Some(shape) = items.next_element_seed(inner)? {
            shapes.push(shape);
        }
        Ok(Shape::List(shapes))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        let (inner, mut shapes, mut seen) = (self.deeper()?, Vec::new(), HashSet::new());
        while let Some(key) = entries.next_key_seed(NewKey { seen: &mut seen })? {
            self.allowance.spend(key.len())?;
            shapes.push(entries.next_value_seed(inner)?);
        }
        Ok(Shape::Map(shapes))
    }
}

/// The second pass.
#[derive(Clone, Copy)]
pub(super) struct NodeBuilder<'a> {
    pub shape: &'a Shape,
    /// The first pass cannot see how long a number is, so this pass has an allowance too.
    pub allowance: &'a Allowance,
    pub null_is_text: bool,
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if let Shape::List(_) | Shape::Map(_) = self.shape {
            return deserializer.deserialize_any(self);
        }
        let text = String::deserialize(deserializer)?;
        self.allowance.spend(text.len())?;
        let is_missing =
            matches!(self.shape, Shape::Null) && (text.is_empty() || !self.null_is_text);
        Ok(if is_missing { Node::Empty } else { Node::Text(text) })
    }
}

impl<'a> NodeBuilder<'a> {
    fn children(self) -> &'a [Shape] {
        match self.shape {
            Shape::List(shapes) | Shape::Map(shapes) => shapes,
            Shape::Null | Shape::Scalar => &[],
        }
    }
}

impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or keys")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let mut list = Vec::new();
        for shape in self.children() {
            let null_is_text = matches!(shape, Shape::Null);
            list.extend(items.next_element_seed(NodeBuilder { shape, null_is_text, ..self })?);
        }
        Ok(Node::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let (mut map, mut merged) = (Vec::new(), Vec::new());
        for shape in self.children() {
            let key: String = entries.next_key()?.unwrap_or_default();
            let is_key = |known: &str| key.eq_ignore_ascii_case(known);
            let builder = match shape {
                Shape::Null if is_key("name") => NodeBuilder { shape: &Shape::Scalar, ..self },
                Shape::Null if is_key("blank") || is_key("separator") => {
                    NodeBuilder { shape, null_is_text: true, ..self }
                }
                Shape::Map(_) if key != "<<" => {
                    let null_is_text = MAPS_OF_TEXTS.into_iter().any(is_key);
                    NodeBuilder { shape, null_is_text, ..self }
                }
                _ => NodeBuilder { shape, ..self },
            };
            match (key.as_str(), entries.next_value_seed(builder)?) {
                ("<<", Node::List(sources)) => merged = sources,
                ("<<", source) => merged = vec![source],
                (_, value) => map.push((key, value)),
            }
        }
        let mut seen: HashSet<String> = map.iter().map(|(key, _)| key.clone()).collect();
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
