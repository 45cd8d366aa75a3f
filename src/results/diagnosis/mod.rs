//! Likely causes, drawn from all of a submission's verdicts. None ever changes a verdict.

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult};

/// A likely cause of some failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub code: String,
    /// The cause and its evidence, in one sentence.
    pub message: String,
    /// What to look for in the code.
    #[serde(default)]
    pub advice: String,
    /// The ids of the failed cases that it explains, from the simplest. No case is under two.
    #[serde(default)]
    pub cases: Vec<String>,
}

/// `results` hold one for each case.
pub fn diagnose(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    let _ = (cases, results);
    Vec::new()
}
