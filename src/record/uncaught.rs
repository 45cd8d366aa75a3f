//! What a suite fails to test.

use serde::{Deserialize, Serialize};

/// A known faulty search that would earn full marks on the suite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct UncaughtFault {
    pub name: String,
    /// Continues "A search that".
    pub description: String,
}
