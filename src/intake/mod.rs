//! What was handed in, to named submissions.

mod class;
mod names;
mod overrides;
mod saved;
mod sheet;
mod text;

pub use class::{Class, Download, Files, Student, title};
pub use names::is_answer_file;
pub use overrides::{Override, overrides};
pub use saved::{AnswerFile, Handed, Saved};
pub use text::Text;
