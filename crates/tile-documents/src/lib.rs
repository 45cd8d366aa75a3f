//! Turns documents and pictures into text and boards.

pub mod document;
pub mod guard;
#[cfg(feature = "documents")]
pub mod picture;
#[cfg(feature = "documents")]
pub mod scan;
