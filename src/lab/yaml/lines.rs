//! Finds the line of a value. `serde_yaml` tells lines only in errors, so this parses the text
//! again and fails on purpose at the value.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::CheckedKey;

/// To find one item's line costs a pass over the file.
const MAX_SOUGHT_ITEMS: usize = 50;

/// One step from a node to a value in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

/// The line of the key or item at `path`, or of the nearest one that holds it.
pub fn line_of(text: &str, path: &[PathStep]) -> Option<usize> {
    let document = serde_yaml::Deserializer::from_str(text).next()?;
    Some(Seek(path).deserialize(document).err()?.location()?.line())
}

/// Follows the path, and fails at its end. A scalar fails too, as this visitor takes none.
struct Seek<'a>(&'a [PathStep]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rest of the path")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [PathStep::Index(index), rest @ ..] = self.0 {
            for _ in 0..*index {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(Seek(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if let [PathStep::Key(wanted), rest @ ..] = self.0 {
            let mut stop_at_target = |key: &str| {
                if key == wanted && rest.is_empty() { Err("here".into()) } else { Ok(()) }
            };
            while let Some(key) = entries.next_key_seed(CheckedKey(&mut stop_at_target))? {
                if key == *wanted {
                    return entries.next_value_seed(Seek(rest));
                }
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Err(de::Error::custom("here"))
    }
}

/// The line of each of the `count` items of the list at `path`, which is one key at the top.
pub fn item_lines(text: &str, path: &[PathStep], count: usize) -> Vec<Option<usize>> {
    if let [PathStep::Key(key)] = path {
        let lines = dash_lines(text, key);
        if lines.len() == count {
            return lines.into_iter().map(Some).collect();
        }
    }
    // The list is in brackets, or comes from an alias.
    if count > MAX_SOUGHT_ITEMS {
        return vec![line_of(text, path); count];
    }
    (0..count).map(|index| line_of(text, &[path, &[PathStep::Index(index)]].concat())).collect()
}

/// The numbers of the lines below `key` that begin with a dash, indented like the first of them.
fn dash_lines(text: &str, key: &str) -> Vec<usize> {
    let lines = (1..).zip(text.lines());
    let below = lines.skip_while(|(_, line)| !line.starts_with(key)).skip(1);
    let within = below.take_while(|(_, line)| !line.starts_with(char::is_alphabetic));
    let dashes = Vec::from_iter(within.filter_map(|(number, line)| {
        let content = line.trim_start_matches(' ');
        (content == "-" || content.starts_with("- ")).then(|| (number, line.len() - content.len()))
    }));
    dashes.iter().filter(|(_, indent)| *indent == dashes[0].1).map(|&(number, _)| number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_is_found_in_either_style_of_list() {
        let lines = |text| item_lines(text, &[PathStep::Key("cases".into())], 2);
        let block =
            "goal: 1\ncases:\n# c\n  - no_answer:\n      - no\n\n  -\n    a: 1\nargs:\n  - x";
        assert_eq!(lines(block), [Some(4), Some(7)]);
        assert_eq!(lines("cases:\r\n- a: 1\r\n- a: 2\r\n"), [Some(2), Some(3)]);
        assert_eq!(lines("cases: [\n  {a: 1},\n\n  {a: 2}]"), [Some(2), Some(4)]);
    }
}
