//! Opens zip files within limits.

use std::cell::Cell;
use std::io::{Read, Seek};
use std::rc::Rc;

pub use tile_core::guard::*;

/// Opens a zip file, or returns `None` if its list of files is longer than `max_list_bytes`. The
/// library reserves memory for as many entries as the file claims, so that claim is checked first.
pub fn open_zip<R: Read + Seek>(
    mut file: R,
    max_list_bytes: u64,
) -> zip::result::ZipResult<Option<zip::ZipArchive<LimitedReader<R>>>> {
    let claimed = zip::unstable::read::ZipIterable::try_new(&mut file, Default::default());
    if claimed.is_ok_and(|list| list.len() as u64 > max_list_bytes / BYTES_PER_ENTRY) {
        return Ok(None);
    }
    let bytes_left = Rc::new(Cell::new(max_list_bytes));
    let zip = zip::ZipArchive::new(LimitedReader { inner: file, bytes_left: bytes_left.clone() });
    if bytes_left.replace(u64::MAX) == 0 { Ok(None) } else { zip.map(Some) }
}
