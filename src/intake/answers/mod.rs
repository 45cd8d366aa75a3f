//! Finds the saved or typed answer to each case in a folder or a sheet.

mod file_kind;
mod handed;
mod names;
mod saved;
mod sheet;
mod stray;
mod text;

pub use handed::Handed;
pub use names::{Names, is_answer_file, is_document_file};
pub use saved::{AnswerFile, Saved, UnplacedText};
pub use stray::Stray;
pub use text::Text;
