//! Lists and unpacks archives. What comes out is stored under a name of our own, so no archive can
//! write outside the scratch folder.

mod rar;
mod seven_zip;
mod stream;
mod unpacker;
mod zip;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs::Encoding;

use super::entry::{Fetched, ListedEntry, WantedEntries};
use stream::Compression;
use unpacker::Unpacker;

/// An ending comes before any shorter one that it ends in.
const ENDINGS: [&str; 14] = [
    ".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2",
    ".tbz", ".gz", ".xz", ".bz2",
];

/// The name without its ending, if it is the name of an archive.
pub fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub struct Archive<'a> {
    pub path: &'a Path,
    pub name: &'a str,
    /// The encoding of the names that do not state their own.
    pub encoding: &'static Encoding,
    /// How much may be decompressed, in the formats that cannot skip what is left out.
    pub max_bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ArchiveFormat {
    Zip,
    SevenZip,
    Rar,
    /// A tar file, or one compressed file.
    Stream(Compression),
}

type OnEntry<'a> = &'a mut dyn FnMut(ListedEntry) -> ControlFlow<()>;

impl Archive<'_> {
    pub fn list(&self, on_entry: OnEntry<'_>) -> io::Result<()> {
        let format = self.format()?;
        let mut total: u64 = 0;
        let mut within_limit = |entry: ListedEntry| {
            if format != ArchiveFormat::Zip {
                total = total.saturating_add(entry.size);
            }
            on_entry(entry)?;
            if total > self.max_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match format {
            ArchiveFormat::Zip => zip::list(self, &mut within_limit),
            ArchiveFormat::SevenZip => seven_zip::list(self, &mut within_limit),
            ArchiveFormat::Rar => rar::list(self, &mut within_limit),
            ArchiveFormat::Stream(compression) => {
                stream::list(self, compression, &mut within_limit)
            }
        }?;
        if total > self.max_bytes {
            let mib = self.max_bytes >> 20;
            return Err(io::Error::other(format!("it unpacks to more than {mib} MiB in all")));
        }
        Ok(())
    }

    /// Unpacks the wanted entries into `scratch`. An error is the machine's, such as a full disk.
    pub fn unpack(
        &self,
        wanted: &WantedEntries,
        scratch: &Path,
    ) -> io::Result<BTreeMap<usize, Fetched>> {
        let mut unpacker = Unpacker::new(wanted, scratch);
        let read = self.format().and_then(|format| match format {
            ArchiveFormat::Zip => zip::unpack(self, &mut unpacker),
            ArchiveFormat::SevenZip => seven_zip::unpack(self, &mut unpacker),
            ArchiveFormat::Rar => rar::unpack(self, &mut unpacker),
            ArchiveFormat::Stream(compression) => stream::unpack(self, compression, &mut unpacker),
        });
        unpacker.finish(read)
    }

    /// The first bytes decide, because students rename archives to the ending that is asked for.
    fn format(&self) -> io::Result<ArchiveFormat> {
        let mut start = Vec::new();
        File::open(self.path)?.take(6).read_to_end(&mut start)?;
        Ok(match start[..] {
            [b'P', b'K', 3, 4, ..] => ArchiveFormat::Zip,
            [b'7', b'z', 0xBC, 0xAF, ..] => ArchiveFormat::SevenZip,
            [b'R', b'a', b'r', b'!', ..] => ArchiveFormat::Rar,
            [0x1F, 0x8B, ..] => ArchiveFormat::Stream(Compression::Gzip),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => ArchiveFormat::Stream(Compression::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => ArchiveFormat::Stream(Compression::Bzip2),
            _ if self.name.to_ascii_lowercase().ends_with(".zip") => ArchiveFormat::Zip,
            _ => ArchiveFormat::Stream(Compression::None),
        })
    }
}

/// Whether a Unix file mode is that of a symbolic link.
fn is_link_mode(mode: u64) -> bool {
    mode & 0o170_000 == 0o120_000
}
