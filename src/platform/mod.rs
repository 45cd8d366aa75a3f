//! The formats and protocols of other systems.

pub mod gradebook;
