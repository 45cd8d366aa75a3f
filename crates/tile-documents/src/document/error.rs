//! Why a document cannot be read, and the limits that it must keep.

use std::fmt;

use crate::guard;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    #[error("the file is damaged or cut short; ask for it again")]
    Damaged,
    #[error("the file is protected by a password; ask for a copy without one")]
    Encrypted,
    #[error("the file is past a limit: {0}")]
    PastLimit(Limit),
    #[cfg(not(feature = "documents"))]
    #[error("the judge was built without the feature `documents`")]
    NotBuiltIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// A scan, which may hold a whole class.
    FileBytes,
    /// One student's document.
    AnswerBytes,
    /// All that is unpacked from one file, apart from a PDF's pictures.
    UnpackedBytes,
    /// One XML part, one HTML file or notebook, or the instructions of one page.
    PartBytes,
    TextBytes,
    Nesting,
    /// The elements of one part, the cells of one table, or the pieces of one page.
    Elements,
    Pages,
    Pixels,
    /// The steps of a [`guard::Budget`].
    Work,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Limit::FileBytes => 1 << 30,
            Limit::AnswerBytes => 128 << 20,
            Limit::UnpackedBytes => 256 << 20,
            Limit::PartBytes => 32 << 20,
            Limit::TextBytes => 16 << 20,
            Limit::Nesting => 200,
            Limit::Elements => 1_000_000,
            Limit::Pages => 2_000,
            Limit::Pixels => 64_000_000,
            Limit::Work => guard::FILE_STEPS as usize,
        }
    }

    pub fn check(self, amount: usize) -> Result<(), DocumentError> {
        if amount > self.most() { Err(DocumentError::PastLimit(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mebibytes) = (self.most(), self.most() >> 20);
        match self {
            Limit::FileBytes | Limit::AnswerBytes => write!(f, "it is larger than {mebibytes} MiB"),
            Limit::UnpackedBytes => write!(f, "it unpacks to more than {mebibytes} MiB"),
            Limit::PartBytes => write!(f, "a part of it unpacks to more than {mebibytes} MiB"),
            Limit::TextBytes => write!(f, "it has more than {mebibytes} MiB of text"),
            Limit::Nesting => write!(f, "its elements are nested more than {most} deep"),
            Limit::Elements => write!(f, "it has more than {most} elements or cells"),
            Limit::Pages => write!(f, "it has more than {most} pages"),
            Limit::Pixels => write!(f, "a picture has more than {} megapixels", most / 1_000_000),
            Limit::Work => write!(f, "it takes too much work to read; ask for a smaller file"),
        }
    }
}

/// Work that counts against the budget. Text is priced far above its cost, as no answer has much.
#[derive(Clone, Copy)]
pub enum Work {
    Pixel = 1,
    UnpackedByte = 6,
    /// An element, a cell, a PDF's instruction or a glyph.
    Element = 250,
}

impl Work {
    pub fn spend(self, count: usize) -> Result<(), DocumentError> {
        guard::spend((count as u64).saturating_mul(self as u64));
        if guard::steps_left() == 0 { Err(DocumentError::PastLimit(Limit::Work)) } else { Ok(()) }
    }
}

/// Runs a decoder on a user's file. If it panics, the file counts as damaged.
pub fn without_panic<T>(
    decode: impl FnOnce() -> Result<T, DocumentError>,
) -> Result<T, DocumentError> {
    guard::without_panic(decode).unwrap_or(Err(DocumentError::Damaged))
}
