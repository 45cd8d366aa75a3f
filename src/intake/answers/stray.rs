//! The files and headings that were handed in, and answer no case.

use std::fmt;

use tile_documents::document::Figure;
use tile_reader::{Cause, FileKind};

use super::is_document_file;

/// Something that may hold an answer, but names no case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stray {
    File(String),
    NotText(String, FileKind),
    /// A document that could not be read, and why.
    Refused(String, Cause),
    /// A document that was read, and something in it that is not text.
    Figure(String, Figure),
    Heading {
        file: String,
        line: u32,
        title: String,
    },
}

impl Stray {
    pub fn file(&self) -> &str {
        match self {
            Stray::File(file)
            | Stray::NotText(file, _)
            | Stray::Refused(file, _)
            | Stray::Figure(file, _)
            | Stray::Heading { file, .. } => file,
        }
    }

    /// Whether it may hold an answer in a form that only a person can judge.
    pub fn is_left_to_a_person(&self) -> bool {
        match self {
            Stray::File(file) => is_document_file(file),
            Stray::NotText(_, kind) => matches!(kind, FileKind::Picture(_) | FileKind::Document(_)),
            Stray::Refused(..) | Stray::Figure(..) => true,
            Stray::Heading { .. } => false,
        }
    }
}

impl fmt::Display for Stray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stray::File(file) => f.write_str(file),
            Stray::NotText(file, kind) => write!(f, "{file} ({kind})"),
            Stray::Refused(file, cause) => write!(f, "{file} ({cause})"),
            Stray::Figure(file, figure) => write!(f, "{file} (it has {figure})"),
            Stray::Heading { file, line, title } => write!(f, "{file}:{line}: # {title}"),
        }
    }
}
