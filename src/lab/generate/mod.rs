//! Generates suites.
//!
//! A *trap* is a board on which a model of a faulty search goes wrong. A [`Plan`] holds traps and
//! boards of known depths, and becomes a suite's [`files()`].

mod depths;
mod files;
mod goals;
mod import;
pub mod plan;
mod searches;
mod sections;
pub mod traps;

pub use depths::Depths;
pub use files::{GENEROUS_LIMITS, GIVE_UP_AFTER, case_lists, files};
pub use goals::Goals;
pub use import::{Disagreement, Import, Imported};
pub use plan::Plan;
pub use tile_core::sampling::{DepthIndex, MAX_INDEXED_CELLS};
