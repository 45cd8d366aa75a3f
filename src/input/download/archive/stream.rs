//! Tar files, compressed or not, and single compressed files such as `answers.txt.gz`.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::UTF_8;
use tar::EntryType;

use super::{Archive, OnEntry, Unpacker, stem};
use crate::input::download::entry::{EntryKind, ListedEntry};

const MAX_MEMORY_KIB: u32 = 1 << 20;
const TAR_BLOCK_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    None,
    Gzip,
    Xz,
    Bzip2,
}

enum Decompressed {
    Tar(tar::Archive<Box<dyn Read>>),
    OneFile(Box<dyn Read>),
}

pub fn list(
    archive: &Archive<'_>,
    compression: Compression,
    on_entry: OnEntry<'_>,
) -> io::Result<()> {
    let mut tar = match open(archive, compression)? {
        Decompressed::Tar(tar) => tar,
        Decompressed::OneFile(mut content) => {
            let size = io::copy(&mut content, &mut io::sink())?;
            let file_name = archive.name.rsplit('/').next().unwrap_or_default();
            let name = stem(file_name).unwrap_or(file_name);
            let _ = on_entry(ListedEntry::new(name.as_bytes(), UTF_8, EntryKind::File, size));
            return Ok(());
        }
    };
    for member in tar.entries()? {
        let member = member?;
        let kind = match member.header().entry_type() {
            EntryType::Regular => EntryKind::File,
            EntryType::Directory => EntryKind::Folder,
            EntryType::XGlobalHeader => continue,
            _ => EntryKind::Link,
        };
        let entry = ListedEntry::new(&member.path_bytes(), archive.encoding, kind, member.size());
        if on_entry(entry).is_break() {
            return Ok(());
        }
    }
    // The checksum is at the very end.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop)
}

pub fn unpack(
    archive: &Archive<'_>,
    compression: Compression,
    unpacker: &mut Unpacker<'_>,
) -> io::Result<()> {
    match open(archive, compression)? {
        Decompressed::OneFile(mut content) => unpacker.store(0, &mut content),
        Decompressed::Tar(mut tar) => {
            let mut index = 0;
            for member in tar.entries()? {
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
    let decoder: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(flate2::read::MultiGzDecoder::new(file)),
        Compression::Xz => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(file, true, MAX_MEMORY_KIB))
        }
        Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(file)),
    };
    let mut decoder = decoder.take(archive.max_bytes.saturating_add(1));
    let mut first_block = Vec::new();
    decoder.by_ref().take(TAR_BLOCK_BYTES).read_to_end(&mut first_block)?;
    // The oldest tar format has no mark of its own.
    let has_tar_mark = first_block.get(257..262) == Some(b"ustar");
    let name = archive.name.to_ascii_lowercase();
    let has_tar_ending = stem(&name).is_some_and(|stem| name[stem.len()..].starts_with(".t"));
    let content = Box::new(Cursor::new(first_block).chain(decoder));
    if has_tar_mark || has_tar_ending {
        Ok(Decompressed::Tar(tar::Archive::new(content)))
    } else if compression == Compression::None {
        Err(io::Error::other("it is in no known format"))
    } else {
        Ok(Decompressed::OneFile(content))
    }
}
