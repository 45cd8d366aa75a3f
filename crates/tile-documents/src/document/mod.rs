//! Turns documents into the text that the reader takes.
//!
//! Word, OpenDocument and HTML files become a [`tree`] of elements, which one [`walk`] turns into
//! [`blocks`] by each format's table of roles. Workbooks and notebooks make their blocks directly.
//! [`render`] writes blocks as text. A [`pdf`] has no structure, so its text is laid out by
//! position. Whatever is not text is listed as a [`Figure`], and is never interpreted here.
#![cfg_attr(not(feature = "documents"), allow(dead_code, unused_imports))]

#[cfg(feature = "documents")]
mod blocks;
mod error;
mod format;
#[cfg(feature = "documents")]
mod html;
mod model;
#[cfg(feature = "documents")]
mod notebook;
#[cfg(feature = "documents")]
mod office;
mod package;
#[cfg(feature = "documents")]
pub mod pdf;
#[cfg(feature = "documents")]
mod tree;
#[cfg(feature = "documents")]
mod walk;
pub mod workbook;

use encoding_rs::Encoding;
pub use error::{DocumentError, Limit, Work, without_panic};
pub use format::DocumentFormat;
pub use model::{Document, Figure, FigureKind};

use crate::guard::{Budget, FILE_STEPS};

/// Reads a whole document. `encoding` is for HTML that has no byte-order mark.
#[cfg(feature = "documents")]
pub fn read(
    bytes: Vec<u8>,
    format: DocumentFormat,
    encoding: &'static Encoding,
) -> Result<Document, DocumentError> {
    Limit::AnswerBytes.check(bytes.len())?;
    let _budget = Budget::of(FILE_STEPS);
    without_panic(|| match format {
        DocumentFormat::Word => office::read_word(&bytes),
        DocumentFormat::OpenDocument => office::read_open_document(&bytes),
        DocumentFormat::Excel => office::read_workbook(&bytes),
        DocumentFormat::EncryptedOffice => Err(DocumentError::Encrypted),
        DocumentFormat::Html => html::read(&encoding.decode(&bytes).0),
        DocumentFormat::Notebook => notebook::read(&encoding_rs::UTF_8.decode(&bytes).0),
        DocumentFormat::Pdf => pdf::read(bytes),
    })
}

#[cfg(not(feature = "documents"))]
pub fn read(
    _bytes: Vec<u8>,
    _format: DocumentFormat,
    _encoding: &'static Encoding,
) -> Result<Document, DocumentError> {
    Err(DocumentError::NotBuiltIn)
}
