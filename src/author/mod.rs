//! Makes cases and hand-outs: suites, whole labs, boards on which a program fails, and worksheets.

mod figure;
pub mod generate;
pub mod hunt;
pub mod kit;
#[cfg(feature = "documents")]
pub mod worksheet;
