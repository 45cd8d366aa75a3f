use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult};

/// A likely cause of some failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub code: String,
    pub message: String,
    #[serde(default)]
    pub advice: String,
    #[serde(default)]
    pub cases: Vec<String>,
}

pub fn diagnose(_: &[CaseRecord], _: &[CaseResult]) -> Vec<Diagnosis> {
    Vec::new()
}
