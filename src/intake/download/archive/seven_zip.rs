//! 7z archives. Their files lie in blocks, each of which is decompressed from its start.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use encoding_rs::UTF_8;
use sevenz_rust2::{BlockDecoder, Password};

use super::{Archive, Listing, MAX_MEMORY_BYTES, Unpacker, damaged, is_link_mode};
use crate::intake::download::entry::{ArchiveLimit, EntryKind, ListedEntry, NotRead};

/// The library keeps up to 100 bytes for each byte of the list of files, so the list gets only this
/// share of its allowance.
const LIST_SHARE: u64 = 3;
/// Each decoder in a chain calls the next, so a long chain would overflow the stack.
const MAX_DECODERS: usize = 8;
/// The header that says how the list of files is compressed begins with this byte, and is short.
const PACKED_LIST_MARK: u8 = 0x17;
const MAX_PACKED_LIST_HEADER_BYTES: u64 = 256;

pub fn list(archive: &Archive<'_>, listing: &mut Listing) -> Result<(), NotRead> {
    for file in open(archive)?.0.files {
        let unix_mode = u64::from(file.windows_attributes >> 16);
        let kind = if file.is_directory {
            EntryKind::Folder
        } else if is_link_mode(unix_mode) {
            EntryKind::Link
        } else {
            EntryKind::File
        };
        listing.count_unpacked(file.size)?;
        listing.push(ListedEntry::new(file.name.as_bytes(), UTF_8, kind, file.size))?;
    }
    Ok(())
}

pub fn unpack(archive: &Archive<'_>, unpacker: &mut Unpacker<'_>) -> Result<(), NotRead> {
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
            (MAX_MEMORY_BYTES >> 10) as usize,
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
            let cause = cause_of(&damage, ArchiveLimit::Memory);
            wanted.iter().for_each(|&index| unpacker.mark_unread(index, cause.clone()));
        }
    }
    Ok(())
}

/// The library's own messages are its debugging output. `limit` is the one that it was given.
fn cause_of(error: &sevenz_rust2::Error, limit: ArchiveLimit) -> NotRead {
    use sevenz_rust2::Error::{MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
    match error {
        PasswordRequired => NotRead::Locked,
        UnsupportedCompressionMethod(method) if method.starts_with("AES") => NotRead::Locked,
        UnsupportedCompressionMethod(_) => damaged("it is compressed in an unusual way"),
        MaxMemLimited { .. } => NotRead::PastLimit(limit),
        _ => damaged("it cannot be read as 7z"),
    }
}

fn open(archive: &Archive<'_>) -> Result<(sevenz_rust2::Archive, BufReader<File>), NotRead> {
    let mut source = BufReader::new(File::open(archive.path)?);
    if !has_usual_header(&mut source).unwrap_or(false) {
        return Err(damaged("it cannot be read as 7z"));
    }
    source.rewind()?;
    let max_kib = (archive.allowance.list_bytes / LIST_SHARE / 1024) as usize;
    let header =
        sevenz_rust2::Archive::read_with_memory_limit(&mut source, &Password::empty(), max_kib)
            .map_err(|error| cause_of(&error, ArchiveLimit::ListBytes))?;
    if header.blocks.iter().any(|block| block.coders.len() > MAX_DECODERS) {
        return Err(damaged("it is compressed in an unusual way"));
    }
    Ok((header, source))
}

/// The file's first 32 bytes hold a checksum, and the place and size of its header. Without the
/// checksum, the library would try every place in turn.
fn has_usual_header(source: &mut BufReader<File>) -> io::Result<bool> {
    let (mut start, mut mark) = ([0; 32], [0]);
    source.read_exact(&mut start)?;
    let number = |at: usize| u64::from_le_bytes(std::array::from_fn(|index| start[at + index]));
    if number(20) > MAX_PACKED_LIST_HEADER_BYTES {
        source.seek(SeekFrom::Start(number(12).saturating_add(32)))?;
        source.read_exact(&mut mark)?;
    }
    Ok(start[8..12] != [0; 4] && mark != [PACKED_LIST_MARK])
}
