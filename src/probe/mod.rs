//! Generates suites, and hunts for boards on which a program fails.
//!
//! An [`atlas`] knows boards at exact depths from one goal. A *trap* is a board on which a
//! [`model`] of a faulty search goes wrong. A [`plan`] holds both kinds and becomes a suite's
//! [`files`]; a [`hunt`] tries them on a program, and then [`shrink`]s what fails.
//!
//! All work is counted in nodes and all chance comes from [`dice`], so the boards depend on the
//! seed alone, never on the machine or the threads.

mod atlas;
mod deepening;
mod dice;
mod estimate;
mod files;
mod flaws;
mod goals;
mod hunt;
mod model;
mod plan;
mod sections;
mod shrink;
mod traps;
mod trial;

pub use atlas::{Atlas, MAX_CHARTED_CELLS};
pub use files::{GENEROUS_LIMITS, files};
pub use goals::Goals;
pub use hunt::{Catch, Hunt, Quarry};
pub use plan::Plan;
