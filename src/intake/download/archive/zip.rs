//! Zip archives.

use std::fs::File;
use std::io::BufReader;

use encoding_rs::UTF_8;
use tile_documents::guard::{LimitedReader, open_zip};
use zip::ZipArchive;

use super::{Archive, Listing, Unpacker, damaged};
use crate::intake::download::entry::{ArchiveLimit, EntryKind, ListedEntry, NotRead};

const IS_ENCRYPTED: u16 = 1;
/// The flag of an entry whose name is UTF-8.
const NAME_IS_UTF8: u16 = 1 << 11;

pub fn list(archive: &Archive<'_>, listing: &mut Listing) -> Result<(), NotRead> {
    let zip = open(archive)?;
    for index in 0..zip.len() {
        let data = zip.by_index_data(index).map_err(damaged)?;
        let kind = if data.is_symlink() {
            EntryKind::Link
        } else if data.is_dir() && data.size() == 0 {
            EntryKind::Folder
        } else {
            EntryKind::File
        };
        let is_utf8 = data.flags().as_u16() & NAME_IS_UTF8 != 0;
        let encoding = if is_utf8 { UTF_8 } else { archive.encoding };
        listing.push(ListedEntry::new(data.name_raw(), encoding, kind, data.size()))?;
    }
    Ok(())
}

pub fn unpack(archive: &Archive<'_>, unpacker: &mut Unpacker<'_>) -> Result<(), NotRead> {
    let mut zip = open(archive)?;
    // Entries that share their bytes could have the file read thousands of times.
    let mut unread_bytes = archive.path.metadata()?.len();
    for &index in unpacker.wanted.keys() {
        let data = zip.by_index_data(index).map_err(damaged)?;
        if data.flags().as_u16() & IS_ENCRYPTED != 0 {
            unpacker.mark_unread(index, NotRead::Locked);
        } else if let Some(left) = unread_bytes.checked_sub(data.compressed_size()) {
            unread_bytes = left;
            match zip.by_index(index) {
                Ok(mut content) => unpacker.store(index, &mut content),
                Err(damage) => unpacker.mark_unread(index, damaged(damage)),
            }
        } else {
            unpacker.mark_unread(index, damaged("its size is not as declared"));
        }
    }
    Ok(())
}

fn open(archive: &Archive<'_>) -> Result<ZipArchive<LimitedReader<BufReader<File>>>, NotRead> {
    let zip = open_zip(BufReader::new(File::open(archive.path)?), archive.allowance.list_bytes);
    zip.map_err(damaged)?.ok_or(NotRead::PastLimit(ArchiveLimit::ListBytes))
}
