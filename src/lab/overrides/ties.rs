//! What an entry was decided about. The entry holds only while these facts do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_core::verdict::Verdict;
use tile_runner::digest;

use crate::lab::suite::{Field, FieldError, values};
use crate::lab::yaml::{self, Node};

/// The key under which `judge review` writes an entry's ties.
pub const SEEN: &str = "seen";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Ties {
    /// The digest of the work, to which the whole entry is tied.
    pub work: Option<String>,
    /// For `score` and `confirmed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<ScoreTie>,
    /// For each case that has `points`, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cases: BTreeMap<String, CaseTie>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ScoreTie {
    /// What the verdicts earned.
    pub earned: f64,
    pub maximum: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseTie {
    pub verdict: Verdict,
    pub worth: f64,
}

/// Hashes an entry as it is written, whatever its layout and the order of its keys. Stored ties
/// name their entry by this digest, so every later version must compute the same one.
pub fn revision<'a>(keys: impl IntoIterator<Item = &'a (String, Node)>) -> String {
    let of_value = |value: &Node| match value {
        Node::Empty => String::new(),
        Node::Text(text) => digest::of(text),
        Node::List(items) => {
            let numbered = (0..).map(|index: usize| index.to_string()).zip(items.iter().cloned());
            revision(&Vec::from_iter(numbered))
        }
        Node::Map(keys) => revision(keys),
    };
    digest::of(BTreeMap::from_iter(keys.into_iter().map(|(key, value)| (key, of_value(value)))))
}

fn revision_without_seen(keys: &[(String, Node)]) -> String {
    revision(keys.iter().filter(|(key, _)| values::plain(key) != SEEN))
}

impl Ties {
    /// The value of `seen` for an entry with these keys. The work has a key of its own.
    pub fn to_seen(&self, keys: &[(String, Node)]) -> Node {
        let text = |key: &str, value: String| (key.to_owned(), Node::Text(value));
        let mut seen = vec![text("entry", revision_without_seen(keys))];
        if let Some(ScoreTie { earned, maximum }) = self.score {
            seen.extend([text("earned", earned.to_string()), text("maximum", maximum.to_string())]);
        }
        let of_case = |(id, CaseTie { verdict, worth }): (&String, &CaseTie)| {
            let tie = vec![text("verdict", verdict.to_string()), text("worth", worth.to_string())];
            (id.clone(), Node::Map(tie))
        };
        if !self.cases.is_empty() {
            seen.push(("cases".into(), Node::Map(self.cases.iter().map(of_case).collect())));
        }
        Node::Map(seen)
    }

    /// Reads the `seen` of an entry with these keys. Returns nothing if a person has edited the
    /// entry since, as the edit is about what that person saw.
    pub(super) fn from_seen(
        seen: &Field<'_>,
        keys: &[(String, Node)],
    ) -> Result<Option<Ties>, FieldError> {
        let (mut ties, mut is_unedited) = (Ties::default(), false);
        for (key, field) in seen.keys(&["entry", "earned", "maximum", "cases"], "earned: 18")? {
            match key {
                "entry" => is_unedited = field.text()? == revision_without_seen(keys),
                "earned" => ties.score.get_or_insert_default().earned = read_number(&field)?,
                "maximum" => ties.score.get_or_insert_default().maximum = read_number(&field)?,
                _cases => {
                    for (id, tie) in field.entries("textbook: {verdict: missing, worth: 1}")? {
                        ties.cases.insert(id.to_owned(), read_case_tie(&tie)?);
                    }
                }
            }
        }
        Ok(is_unedited.then_some(ties))
    }
}

fn read_case_tie(field: &Field<'_>) -> Result<CaseTie, FieldError> {
    let mut tie = CaseTie { verdict: Verdict::Missing, worth: 0.0 };
    for (key, value) in field.keys(&["verdict", "worth"], "verdict: missing")? {
        match key {
            "verdict" => {
                tie.verdict = value.parse(|name| yaml::parse(name).map_err(|why| why.message))?;
            }
            _worth => tie.worth = read_number(&value)?,
        }
    }
    Ok(tie)
}

fn read_number(field: &Field<'_>) -> Result<f64, FieldError> {
    field.parse(|text| text.parse().map_err(|_| "expected a number".to_owned()))
}
