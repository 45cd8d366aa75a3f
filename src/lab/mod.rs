//! What a teacher writes or generates: case files, overrides, lab kits and worksheets.

pub mod board_list;
pub mod board_stream;
pub mod case_names;
pub mod generate;
pub mod grading_folder;
pub mod kit;
pub mod languages;
pub mod overrides;
pub mod suite;
pub mod suite_copy;
#[cfg(feature = "documents")]
pub mod worksheet;
pub mod yaml;
