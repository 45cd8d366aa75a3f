//! Case files. [`load`] turns a folder of them into a [`Suite`] of [`Case`]s, each with its
//! [`Settings`].

mod case;
mod field;
mod folder;
mod input;
mod keys;
pub mod values;
pub mod write;

pub use case::{Case, MAX_EASY_CELLS, OutputPattern, QUICK_PROOF_NODES, Settings, Stated};
pub use field::{Field, FieldError};
pub use folder::{
    SourceFile, Suite, defaults_at, defaults_file, is_defaults, load, natural_order, parse,
    root_of, source_files,
};
pub use input::{Input, InputKeys, template};
pub use keys::{Draft, accept, entry_point, input_keys, spelling, words};
