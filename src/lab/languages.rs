//! Reads the file that `--languages` names.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};
use tile_runner::language::{Language, Languages};

use super::yaml::{self, Node};

/// The built-in languages, with those of `file` added or laid over them key by key.
pub fn read(file: &Path) -> Result<Languages, yaml::Error> {
    let text = yaml::read_text(file)?;
    // Read as languages first, while a mistake still has its line.
    yaml::parse::<BTreeMap<String, Language>>(&text).map_err(|error| error.in_file(file))?;
    let tree = yaml::tree(&text)?;
    serde_json::from_value(Value::Object(as_written(tree.entries())))
        .map_err(|error| error.to_string())
        .and_then(Languages::extended_by)
        .map_err(|why| yaml::Error::new(None, why).in_file(file))
}

/// The entries as JSON, in which scalars are text, apart from the few that a language takes as
/// numbers or truth values.
fn as_written(entries: &[(String, Node)]) -> Map<String, Value> {
    fn value(key: &str, node: &Node) -> Value {
        match node {
            Node::Empty => Value::Null,
            Node::Text(text) if ["classes", "headroom", "when_signal"].contains(&key) => {
                yaml::parse(text).unwrap_or_default()
            }
            Node::Text(text) => text.as_str().into(),
            Node::List(items) => items.iter().map(|item| value(key, item)).collect(),
            Node::Map(entries) => Value::Object(as_written(entries)),
        }
    }
    entries.iter().map(|(key, node)| (key.clone(), value(key, node))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn scalars_stay_as_they_were_written() {
        let text = "{flags: [2.50, True, ~], environment: {N: 0xff}, headroom: 64}";
        assert_eq!(
            Value::Object(as_written(yaml::tree(text).unwrap().entries())),
            json!({"flags": ["2.50", "True", "~"], "environment": {"N": "0xff"}, "headroom": 64})
        );
    }
}
