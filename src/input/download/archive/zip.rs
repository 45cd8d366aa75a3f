//! Zip archives.

use std::fs::File;
use std::io::{self, BufReader};

use encoding_rs::UTF_8;
use zip::ZipArchive;

use super::{Archive, OnEntry, Unpacker};
use crate::input::download::entry::{EntryKind, ListedEntry};

/// The flag of an entry whose name is UTF-8.
const NAME_IS_UTF8: u16 = 1 << 11;

pub fn list(archive: &Archive<'_>, on_entry: OnEntry<'_>) -> io::Result<()> {
    let zip = open(archive)?;
    for index in 0..zip.len() {
        let data = zip.by_index_data(index)?;
        let kind = if data.is_symlink() {
            EntryKind::Link
        } else if data.is_dir() && data.size() == 0 {
            EntryKind::Folder
        } else {
            EntryKind::File
        };
        let is_utf8 = data.flags().as_u16() & NAME_IS_UTF8 != 0;
        let encoding = if is_utf8 { UTF_8 } else { archive.encoding };
        if on_entry(ListedEntry::new(data.name_raw(), encoding, kind, data.size())).is_break() {
            break;
        }
    }
    Ok(())
}

pub fn unpack(archive: &Archive<'_>, unpacker: &mut Unpacker<'_>) -> io::Result<()> {
    let mut zip = open(archive)?;
    for &index in unpacker.wanted.keys() {
        match zip.by_index(index) {
            Ok(mut content) => unpacker.store(index, &mut content),
            Err(damage) => unpacker.mark_damaged(index, &damage),
        }
    }
    Ok(())
}

fn open(archive: &Archive<'_>) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(archive.path)?))?)
}
