//! Turns documents into text, and photos of worksheets into boards, for tile-judge.
//!
//! - [`read_word`], [`read_open_document`], [`read_workbook`], [`read_html`], [`read_notebook`] and
//!   [`read_pdf`] each return a [`Document`]: the text that a person sees, where each line comes
//!   from, and a list of the pictures and drawings, which are not interpreted.
//! - A [`Scan`] is a photo, a PDF or a document's pictures. It gives a [`ScannedPage`] for each
//!   worksheet page in it. [`draw_page`] draws those pages, and [`split_class_scan`] sorts a whole
//!   class's pages by student.
//!
//! The files come from strangers, so call these within a [`Budget`], and the readers of documents
//! under [`damaged_on_panic`]. The results are plain data of `tile-core`, so that the judge also
//! builds without this crate.
//!
//! ```
//! let html = "<table><tr><td>1<td><s>9</s><td>2</table>";
//! assert_eq!(tile_documents::read_html(html)?.text, "| 1 |   | 2 |\n\n");
//! # Ok::<(), tile_core::guard::DocumentError>(())
//! ```
//!
//! Word, OpenDocument and HTML files become a `tree` of elements, which one `walk` turns into
//! `blocks`. Each format tells the walk an element's role, its `look`, and its place if it is one of
//! the `floats`. Workbooks and notebooks make their blocks directly. A PDF has no structure, so its
//! text is laid out by position.
//!
//! [`Document`]: tile_core::document::Document
//! [`ScannedPage`]: tile_core::worksheet::ScannedPage
//! [`Budget`]: tile_core::guard::Budget
//! [`damaged_on_panic`]: tile_core::guard::damaged_on_panic

mod blocks;
mod css;
mod excel;
mod floats;
mod look;
mod open_document;
mod pdf;
mod picture;
mod scan;
mod tree;
mod walk;
mod web;
mod word;

pub use excel::{SheetCells, read_workbook};
pub use open_document::read_open_document;
pub use pdf::read_pdf;
pub use picture::decode::is_picture;
pub use picture::printed::{PageWords, draw_page, grids};
pub use picture::turns_to_upright;
pub use scan::{Scan, is_class_scan, split_class_scan};
pub use web::{read_html, read_notebook};
pub use word::read_word;
