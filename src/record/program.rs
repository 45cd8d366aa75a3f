//! What is recorded of a program, and of each of its runs.

use serde::{Deserialize, Serialize};
use tile_core::verdict::Verdict;
use tile_runner::language::{CrashCause, Repair};

use super::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ProgramRecord {
    pub language: Option<String>,
    /// Its entry point within the submission.
    pub main: Option<String>,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RunRecord {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_memory_bytes: u64,
    /// Both are null where the judge stopped it.
    pub exit_code: Option<i32>,
    pub signal: Option<i32>,
    /// The case's limit on `cpu_seconds`. Older records have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_seconds: Option<f64>,
    /// Why it failed, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_cause: Option<CrashCause>,
    /// The same in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// A repair that this run needed, and others may not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_twice_the_limit: Option<SecondRun>,
}

/// How a run that passed its time limit went with more time. It earns nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SecondRun {
    pub verdict: Verdict,
    pub cpu_seconds: f64,
}

impl RunRecord {
    pub fn add_second_run(&mut self, verdict: Verdict, cpu_seconds: f64) {
        self.at_twice_the_limit = Some(SecondRun { verdict, cpu_seconds });
    }

    /// The CPU time in which a run that passed its limit was right when it had longer.
    pub fn seconds_to_be_right(&self) -> Option<f64> {
        let second = self.at_twice_the_limit.as_ref()?;
        (second.verdict == Verdict::Accepted).then_some(second.cpu_seconds)
    }
}

/// What a program that failed, or its compiler, wrote. Long texts keep their beginning and end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Printed {
    /// What it was sent on stdin.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input: String,
    /// Its stdout, or its output file.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub errors: String,
    /// A digest of the whole output.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub digest: String,
    /// A digest of the whole of stderr, if `errors` is not just that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors_digest: Option<String>,
    /// Whether the only numbers in the output are the start, or the start and the goal.
    #[serde(skip_serializing_if = "is_default")]
    pub echoes_input: bool,
    /// Whether the output ends with the goal and then `no answer`.
    #[serde(skip_serializing_if = "is_default")]
    pub takes_back_goal: bool,
}
