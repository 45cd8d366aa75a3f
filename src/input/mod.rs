//! Reads users' files into typed values.

pub mod answers;
pub mod board_list;
pub mod document;
pub mod download;
pub mod gradebook;
pub mod grading_folder;
pub mod overrides;
#[cfg(feature = "documents")]
pub mod picture;
#[cfg(feature = "documents")]
pub mod scan;
pub mod suite;
