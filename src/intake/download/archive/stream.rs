//! Tar files, compressed or not, and single compressed files such as `answers.txt.gz`.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::rc::Rc;

use encoding_rs::UTF_8;
use tar::EntryType;
use tile_documents::guard::LimitedReader;

use super::{Archive, Listing, MAX_MEMORY_BYTES, Unpacker, damaged, stem};
use crate::intake::download::entry::{ArchiveLimit, EntryKind, ListedEntry, NotRead};

/// The library holds all of a member's headers in memory, with its long name and its attributes.
const MAX_HEADER_BYTES: u64 = 1 << 20;
const CHUNK_BYTES: u64 = 1 << 20;
const TAR_BLOCK_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    None,
    Gzip,
    Xz,
    Bzip2,
}

enum Decompressed {
    Tar(Box<dyn Read>),
    OneFile(Box<dyn Read>),
}

pub fn list(
    archive: &Archive<'_>,
    compression: Compression,
    listing: &mut Listing,
) -> Result<(), NotRead> {
    let inner = match open(archive, compression)? {
        Decompressed::Tar(content) => content,
        Decompressed::OneFile(mut content) => {
            let size = skip(&mut content, listing)?;
            let file_name = archive.name.rsplit('/').next().unwrap_or_default();
            let name = stem(file_name).unwrap_or(file_name);
            return listing.push(ListedEntry::new(name.as_bytes(), UTF_8, EntryKind::File, size));
        }
    };
    let bytes_left = Rc::new(Cell::new(MAX_HEADER_BYTES));
    let mut tar = tar::Archive::new(LimitedReader { inner, bytes_left: bytes_left.clone() });
    for member in tar.entries()? {
        let header_bytes = MAX_HEADER_BYTES - bytes_left.replace(u64::MAX);
        listing.count_unpacked(header_bytes)?;
        if header_bytes == MAX_HEADER_BYTES {
            return Err(NotRead::PastLimit(ArchiveLimit::HeaderBytes));
        }
        let mut member = member?;
        let size = skip(&mut member, listing)?;
        if size != member.size() {
            return Err(damaged("it is cut short"));
        }
        bytes_left.set(MAX_HEADER_BYTES);
        let kind = match member.header().entry_type() {
            EntryType::Regular => EntryKind::File,
            EntryType::Directory => EntryKind::Folder,
            EntryType::XGlobalHeader => continue,
            _ => EntryKind::Link,
        };
        listing.push(ListedEntry::new(&member.path_bytes(), archive.encoding, kind, size))?;
    }
    // The checksum is at the very end.
    skip(&mut tar.into_inner().inner, listing).map(drop)
}

/// Reads to the end within the allowance, and returns the number of bytes.
fn skip(content: &mut dyn Read, listing: &mut Listing) -> Result<u64, NotRead> {
    let mut size = 0;
    loop {
        let count = io::copy(&mut content.take(CHUNK_BYTES), &mut io::sink())?;
        listing.count_unpacked(count)?;
        size += count;
        if count < CHUNK_BYTES {
            return Ok(size);
        }
    }
}

/// The archive has been listed, so it is known to be within the limits.
pub fn unpack(
    archive: &Archive<'_>,
    compression: Compression,
    unpacker: &mut Unpacker<'_>,
) -> Result<(), NotRead> {
    match open(archive, compression)? {
        Decompressed::OneFile(mut content) => unpacker.store(0, &mut content),
        Decompressed::Tar(content) => {
            let mut index = 0;
            for member in tar::Archive::new(content).entries()? {
                let mut member = member?;
                if member.header().entry_type() != EntryType::XGlobalHeader {
                    unpacker.store(index, &mut member);
                    index += 1;
                }
                if unpacker.is_done() {
                    break;
                }
            }
        }
    }
    Ok(())
}

fn open(archive: &Archive<'_>, compression: Compression) -> io::Result<Decompressed> {
    let file = BufReader::new(File::open(archive.path)?);
    let mut decoder: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(flate2::read::MultiGzDecoder::new(file)),
        Compression::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(
            file,
            true,
            (MAX_MEMORY_BYTES >> 10) as u32,
        )),
        Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(file)),
    };
    let mut first_block = Vec::new();
    decoder.by_ref().take(TAR_BLOCK_BYTES).read_to_end(&mut first_block)?;
    // The oldest tar format has no mark of its own.
    let has_tar_mark = first_block.get(257..262) == Some(b"ustar");
    let name = archive.name.to_ascii_lowercase();
    let has_tar_ending = stem(&name).is_some_and(|stem| name[stem.len()..].starts_with(".t"));
    let content = Box::new(Cursor::new(first_block).chain(decoder));
    if has_tar_mark || has_tar_ending {
        Ok(Decompressed::Tar(content))
    } else if compression == Compression::None {
        Err(io::Error::other("it is in no known format"))
    } else {
        Ok(Decompressed::OneFile(content))
    }
}
