//! Reads photos and scans of worksheets, from pixels to cells.
//!
//! Nothing here knows a case, a move or a distance. That each tile occurs once in a board is used
//! to doubt cells, and never to correct them.

mod code;
mod decode;
mod filters;
mod grid;
mod grid_lines;
pub mod layout;
mod markers;
mod network;
mod page;
mod read;

pub use code::{Owner, PageCode, shortened};
pub use decode::{decode, is_picture, stated_pixels};
pub use page::{Cell, Page, Tick, WrittenGrid, answer_text};
pub use read::{NoPage, read_codes, read_pages, search_steps};
