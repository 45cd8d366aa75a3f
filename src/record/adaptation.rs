//! The way to run a program that the judge found by trial.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Adaptation {
    /// That of the best candidate.
    #[serde(rename = "override")]
    pub keys: OverrideKeys,
    /// What the submission earns with the override.
    pub score: f64,
    /// Whether the submission's results are those with the override.
    pub applied: bool,
    /// Why `--adapt` does not apply it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hindrance: Option<Hindrance>,
    /// Every way that was found to run the submission, from the best.
    pub candidates: Vec<CandidateRecord>,
    /// How `replace` changes the source for a probe, as a unified diff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Hindrance {
    /// The program states a length where a path was asked for.
    LengthOnly,
    RandomStart,
    /// Its moves begin at a probe's start, but never come near a goal.
    NeverArrives,
    /// On a case that it fails, some way to run it gave a right answer and then met a limit.
    StoppedAfterAnswer,
    /// A stand-in is not as deep as its case.
    ShallowStandIn,
    /// One program would stand for several that the suite asks for.
    SharedProgram,
    /// It scores less than it does as specified.
    ScoresLess,
    /// A person gave it another `input`.
    ContradictsOverride,
    /// Only `--adapt=best` chooses among candidates that score differently.
    CandidatesDiffer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CandidateRecord {
    pub name: String,
    pub score: f64,
    #[serde(rename = "override")]
    pub keys: OverrideKeys,
}

/// An override as it is written in a file of overrides or decisions, under a student's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct OverrideKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub input: WrittenInput,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub adapted: bool,
}

/// An override's `input`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WrittenInput {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directory: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
}

impl Hindrance {
    /// What is amiss with the program, where the hindrance is about the program.
    pub fn fault(self) -> Option<&'static str> {
        Some(match self {
            Hindrance::LengthOnly => "it states a length, and shows no path",
            Hindrance::RandomStart => "it solves a random board of its own, not the case's",
            Hindrance::NeverArrives => "its moves begin at the start, but lead to no goal",
            Hindrance::StoppedAfterAnswer => {
                "it can print a right answer, but then meets a limit or a signal"
            }
            Hindrance::ShallowStandIn => {
                "it has its own goal, and some stand-ins are not as deep as their cases"
            }
            Hindrance::SharedProgram => "one program stands for several that the suite asks for",
            Hindrance::ScoresLess
            | Hindrance::ContradictsOverride
            | Hindrance::CandidatesDiffer => {
                return None;
            }
        })
    }
}

impl OverrideKeys {
    /// One line of YAML in flow style, such as `{goal: "1 2 3 / 4 5 6 / 7 8 0"}`.
    pub fn to_yaml(&self) -> String {
        flow(&serde_yaml::to_value(self).expect("the keys are plain values"))
    }
}

fn flow(value: &serde_yaml::Value) -> String {
    use serde_yaml::Value;
    let entry = |(key, value): (&Value, &Value)| match key.as_str() {
        Some(word) if word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            format!("{word}: {}", flow(value))
        }
        _ => format!("{}: {}", flow(key), flow(value)),
    };
    match value {
        Value::Mapping(entries) => {
            format!("{{{}}}", Vec::from_iter(entries.iter().map(entry)).join(", "))
        }
        Value::Sequence(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", "))
        }
        _ => serde_json::to_string(value).expect("a scalar has a JSON form"),
    }
}
