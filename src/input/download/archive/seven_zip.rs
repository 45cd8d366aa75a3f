//! 7z archives. Their files lie in blocks, each of which is decompressed from its start.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};

use encoding_rs::UTF_8;
use sevenz_rust2::{BlockDecoder, Password};

use super::{Archive, OnEntry, Unpacker, is_link_mode};
use crate::input::download::entry::{EntryKind, ListedEntry};

const MAX_MEMORY_KIB: usize = 1 << 20;

pub fn list(archive: &Archive<'_>, on_entry: OnEntry<'_>) -> io::Result<()> {
    for file in open(archive)?.0.files {
        let unix_mode = u64::from(file.windows_attributes >> 16);
        let kind = if file.is_directory {
            EntryKind::Folder
        } else if is_link_mode(unix_mode) {
            EntryKind::Link
        } else {
            EntryKind::File
        };
        if on_entry(ListedEntry::new(file.name.as_bytes(), UTF_8, kind, file.size)).is_break() {
            break;
        }
    }
    Ok(())
}

pub fn unpack(archive: &Archive<'_>, unpacker: &mut Unpacker<'_>) -> io::Result<()> {
    let (header, mut source) = open(archive)?;
    let mut wanted_by_block: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &index in unpacker.wanted.keys() {
        match header.stream_map.file_block_index.get(index) {
            Some(&Some(block)) => wanted_by_block.entry(block).or_default().push(index),
            _ => unpacker.store(index, &mut io::empty()),
        }
    }
    let password = Password::empty();
    for (block, wanted) in wanted_by_block {
        let mut index = header.stream_map.block_first_file_index[block];
        let decoder = BlockDecoder::new_with_memory_limit(
            1,
            MAX_MEMORY_KIB,
            block,
            &header,
            &password,
            &mut source,
        );
        let decoded = decoder.for_each_entries(&mut |_, content| {
            unpacker.store(index, content);
            index += 1;
            Ok(wanted.last().is_some_and(|&last| index <= last))
        });
        if let Err(damage) = decoded {
            wanted.iter().for_each(|&index| unpacker.mark_damaged(index, &cause_of(&damage)));
        }
    }
    Ok(())
}

/// The library's own messages are its debugging output.
fn cause_of(damage: &sevenz_rust2::Error) -> &'static str {
    match damage {
        sevenz_rust2::Error::UnsupportedCompressionMethod(_) => {
            "it has a password, or is compressed in an unusual way"
        }
        _ => "it cannot be read as 7z",
    }
}

fn open(archive: &Archive<'_>) -> io::Result<(sevenz_rust2::Archive, BufReader<File>)> {
    let mut source = BufReader::new(File::open(archive.path)?);
    let password = Password::empty();
    let header =
        sevenz_rust2::Archive::read_with_memory_limit(&mut source, &password, MAX_MEMORY_KIB);
    Ok((header.map_err(|damage| io::Error::other(cause_of(&damage)))?, source))
}
