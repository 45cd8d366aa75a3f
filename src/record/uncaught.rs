//! What a suite fails to test.

use serde::{Deserialize, Serialize};

/// A known faulty search that would earn full marks on the suite, or on a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct UncaughtFault {
    pub name: String,
    /// Continues "A search that".
    pub description: String,
    /// The parts of the lab in which it would earn full marks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
}
