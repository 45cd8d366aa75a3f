//! How much work a solver did, beside its baseline.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One `--tolerance`, checked over the cases that the submission and its baseline both accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EffortCheck {
    /// `cpu` in seconds, `memory` in bytes, or the name of a stat.
    #[cfg_attr(test, schemars(with = "String"))]
    pub measure: Measure,
    /// The greatest ratio of `now` to `before` that passes.
    pub tolerance: f64,
    pub status: EffortStatus,
    /// The baseline's sum, or for memory its peak.
    pub before: f64,
    pub now: f64,
    /// How many cases have a value on both sides. The totals are over these.
    pub cases: usize,
    /// How many have a value only in the baseline.
    pub only_before: usize,
    /// How many have a value only in this run.
    pub only_now: usize,
    /// The case whose value grew by the most, if any grew.
    pub worst: Option<Growth>,
    /// How often each case was run for it. Its least time counts.
    pub rounds: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Growth {
    pub case: String,
    pub before: f64,
    pub now: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum EffortStatus {
    Within,
    Exceeded,
    /// Both totals are so small that their ratio is noise.
    TooSmall,
    /// No case has both values, or this run lacks one that the baseline has.
    Unrecorded,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Measure {
    Cpu,
    Memory,
    Stat(String),
}

impl Measure {
    /// The least total that can be told from noise. A stat is exact.
    pub fn least_measurable(&self) -> f64 {
        match self {
            Measure::Cpu => 0.1,
            Measure::Memory => f64::from(8 << 20),
            Measure::Stat(_) => 0.0,
        }
    }
}

impl From<String> for Measure {
    fn from(name: String) -> Measure {
        match name.as_str() {
            "cpu" => Measure::Cpu,
            "memory" => Measure::Memory,
            _ => Measure::Stat(name),
        }
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> String {
        measure.to_string()
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Measure::Cpu => "cpu",
            Measure::Memory => "memory",
            Measure::Stat(name) => name,
        })
    }
}
