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
use std::path::Path;

use encoding_rs::Encoding;
use stream::Compression;
use tile_documents::guard::{BYTES_PER_ENTRY, without_panic};
use unpacker::Unpacker;

use super::entry::{
    ArchiveLimit, Fetched, ListedEntry, NotRead, WantedEntries, find_generated_folders,
};

/// For a decompressor's dictionary or model. The strongest settings of 7-Zip take 256 MiB.
const MAX_MEMORY_BYTES: u64 = 320 << 20;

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
    pub allowance: Allowance,
}

/// How much an archive may take to read, whatever is kept of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    /// What is decompressed, in the formats that cannot skip what is left out.
    unpacked_bytes: u64,
    /// The list of files: each name, and [`BYTES_PER_ENTRY`].
    list_bytes: u64,
}

impl Allowance {
    pub const CLASS: Allowance = Allowance { unpacked_bytes: 64 << 30, list_bytes: 512 << 20 };
    pub const ARCHIVE: Allowance = Allowance { unpacked_bytes: 1 << 30, list_bytes: 64 << 20 };

    /// For a submission's next archive. Together its archives may take twice as much as one.
    pub fn after(spent: Allowance) -> Allowance {
        let left = |most: u64, spent: u64| (2 * most).saturating_sub(spent).min(most);
        Allowance {
            unpacked_bytes: left(Self::ARCHIVE.unpacked_bytes, spent.unpacked_bytes),
            list_bytes: left(Self::ARCHIVE.list_bytes, spent.list_bytes),
        }
    }
}

/// The entries of an archive that is being listed, and what they have taken.
#[derive(Default)]
struct Listing {
    entries: Vec<ListedEntry>,
    spent: Allowance,
    allowance: Allowance,
}

impl Listing {
    fn push(&mut self, entry: ListedEntry) -> Result<(), NotRead> {
        self.spent.list_bytes += BYTES_PER_ENTRY + entry.name.len() as u64;
        if self.spent.list_bytes > self.allowance.list_bytes {
            return Err(NotRead::PastLimit(ArchiveLimit::ListBytes));
        }
        self.entries.push(entry);
        Ok(())
    }

    fn count_unpacked(&mut self, bytes: u64) -> Result<(), NotRead> {
        if bytes > self.allowance.unpacked_bytes - self.spent.unpacked_bytes {
            return Err(NotRead::PastLimit(ArchiveLimit::UnpackedBytes));
        }
        self.spent.unpacked_bytes += bytes;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ArchiveFormat {
    Zip,
    SevenZip,
    Rar,
    /// A tar file, or one compressed file.
    Stream(Compression),
}

impl Archive<'_> {
    /// Adds what the archive takes to `spent`, even if it cannot be listed.
    pub fn list(&self, spent: &mut Allowance) -> Result<Vec<ListedEntry>, NotRead> {
        let mut listing = Listing { allowance: self.allowance, ..Listing::default() };
        let listed = self.read(|format| match format {
            _ if self.allowance.list_bytes == 0 => Err(NotRead::PastLimit(ArchiveLimit::ListBytes)),
            ArchiveFormat::Zip => zip::list(self, &mut listing),
            ArchiveFormat::SevenZip => seven_zip::list(self, &mut listing),
            ArchiveFormat::Rar => rar::list(self, &mut listing),
            ArchiveFormat::Stream(compression) => stream::list(self, compression, &mut listing),
        });
        if listed == Err(NotRead::PastLimit(ArchiveLimit::ListBytes)) {
            listing.spent.list_bytes = self.allowance.list_bytes;
        }
        spent.unpacked_bytes += listing.spent.unpacked_bytes;
        spent.list_bytes += listing.spent.list_bytes;
        listed?;
        find_generated_folders(&mut listing.entries);
        Ok(listing.entries)
    }

    /// Unpacks the wanted entries into `scratch`. The outer error is the machine's, such as a full
    /// disk. The inner one says that the archive as a whole is locked.
    pub fn unpack(
        &self,
        wanted: &WantedEntries,
        scratch: &Path,
    ) -> io::Result<Result<BTreeMap<usize, Fetched>, NotRead>> {
        let mut unpacker = Unpacker::new(wanted, scratch);
        let read = self.read(|format| match format {
            ArchiveFormat::Zip => zip::unpack(self, &mut unpacker),
            ArchiveFormat::SevenZip => seven_zip::unpack(self, &mut unpacker),
            ArchiveFormat::Rar => rar::unpack(self, &mut unpacker),
            ArchiveFormat::Stream(compression) => stream::unpack(self, compression, &mut unpacker),
        });
        let fetched = unpacker.finish(read)?;
        let is_locked =
            !fetched.is_empty() && fetched.values().all(|file| *file == Err(NotRead::Locked));
        Ok(if is_locked { Err(NotRead::Locked) } else { Ok(fetched) })
    }

    fn read(&self, read: impl FnOnce(ArchiveFormat) -> Result<(), NotRead>) -> Result<(), NotRead> {
        let format = self.format().map_err(|error| NotRead::CannotOpen(error.kind()))?;
        without_panic(|| read(format)).unwrap_or_else(|| Err(damaged("it cannot be unpacked")))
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

fn damaged(cause: impl ToString) -> NotRead {
    NotRead::Damaged(cause.to_string())
}

/// Whether a Unix file mode is that of a symbolic link.
fn is_link_mode(mode: u64) -> bool {
    mode & 0o170_000 == 0o120_000
}
