//! Why a document cannot be read.

use tile_core::guard;
pub use tile_core::guard::{DocumentError, Limit, Work};

/// Runs a decoder on a user's file. If it panics, the file counts as damaged.
pub fn without_panic<T>(
    decode: impl FnOnce() -> Result<T, DocumentError>,
) -> Result<T, DocumentError> {
    guard::without_panic(decode).unwrap_or(Err(DocumentError::Damaged))
}
