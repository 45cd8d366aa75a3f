//! The judge's one way to documents and pictures.
#![allow(unused_imports)]

pub use tile_documents::document::{Document, DocumentFormat, Figure, read, workbook};
pub use tile_documents::guard::open_zip;
#[cfg(feature = "documents")]
pub use tile_documents::scan::{ScannedPage, grid_png, worksheet_pages, worksheet_pages_in};
