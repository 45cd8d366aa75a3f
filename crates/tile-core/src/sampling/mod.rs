//! Draws boards of known depth, and models the faulty searches that some boards expose.
//!
//! All work is counted in nodes and all randomness comes from [`SeededRng`], so the boards depend
//! on the seed alone, never on the machine or the threads.

mod depth_index;
mod faulty_heuristic;
mod faulty_search;
mod flaws;
mod rng;
mod stand_in;
mod usual_goals;

pub use depth_index::{DepthIndex, DepthSample, MAX_INDEXED_CELLS, unsolvable_twin, walk};
pub use flaws::{FLAWS, Flaw, STYLES};
pub use rng::SeededRng;
pub use stand_in::{mirror_images, stand_in};
pub use usual_goals::{blank_first, blank_last, numbered, spiral};
