use std::fmt;

use serde::{Deserialize, Serialize};

/// A likely cause of some failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnosis {
    pub code: DiagnosisCode,
    /// The cause and its evidence, in one sentence.
    pub message: String,
    /// What to look for in the code.
    #[serde(default)]
    pub advice: String,
    /// The ids of the failed cases that it explains, from the simplest. No case is under two.
    #[serde(default)]
    pub cases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosisCode {
    IgnoresInput,
    PrintsSearchOrder,
    RowWrap,
    FixedGoal,
    WrongParity,
    NeverExits,
    NotShortestSearch,
    Overestimates,
    GivesUp,
    TooSlow,
    StartIsGoal,
    NoParityCheck,
    CountsBlank,
    IgnoresG,
    ExpandsTwice,
    MakesNoMove,
}

/// The name, as in JSON.
impl fmt::Display for DiagnosisCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
