//! Finds the saved or typed answer to each case in a folder or a sheet. The main type is
//! [`AnswerSet`].

mod file;
mod set;
mod sheet;

pub use file::{AnswerFile, Text};
pub use set::{AnswerPath, AnswerSet, UnplacedText, UnusedFile};
