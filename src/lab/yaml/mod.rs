//! YAML files that people write: read within limits, with errors that give a line, and changed
//! without losing comments.
//!
//! [`tree`] turns a text into a [`Node`], [`line_of`] finds a value's line, and [`rewrite`] changes
//! values in a text.

mod lines;
mod node;
mod read;
mod write;

pub use lines::{PathStep, item_lines, line_of};
pub use node::Node;
pub use read::{Error, check_size, parse, read_bytes, read_text, tree, typing_slip};
pub use write::{flow_style, rewrite, to_text};
