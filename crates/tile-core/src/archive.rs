//! Opens a stranger's archive within limits: any zip file, and the [`Package`] of an office file.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::rc::Rc;
use std::sync::Arc;

use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;

use crate::guard::{DocumentError, Limit, Result, Work, damaged, damaged_on_panic};

/// What one entry of an archive counts for in its list of files, beside its name.
pub const BYTES_PER_ENTRY: u64 = 128;
/// The longest list of an office file's parts, which is enough for 30,000.
const PACKAGE_LIST_BYTES: u64 = 4 << 20;

/// Fails after a number of bytes, which can be changed while a library holds the reader.
pub struct LimitedReader<R> {
    pub inner: R,
    pub bytes_left: Rc<Cell<u64>>,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_left.get() == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let count = self.inner.read(buffer)?;
        self.bytes_left.set(self.bytes_left.get().saturating_sub(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for LimitedReader<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.inner.seek(place)
    }
}

/// Opens a zip file, or returns `None` if its list of files is longer than `max_list_bytes`.
pub fn open_zip<R: Read + Seek>(
    mut file: R,
    max_list_bytes: u64,
) -> ZipResult<Option<ZipArchive<LimitedReader<R>>>> {
    // The library reserves memory for as many entries as the file claims to have.
    let claimed = ZipIterable::try_new(&mut file, Default::default()).map_or(0, |list| list.len());
    if claimed as u64 > max_list_bytes / BYTES_PER_ENTRY {
        return Ok(None);
    }
    let bytes_left = Rc::new(Cell::new(max_list_bytes));
    let archive = ZipArchive::new(LimitedReader { inner: file, bytes_left: bytes_left.clone() });
    (bytes_left.replace(u64::MAX) > 0).then_some(archive).transpose()
}

/// The zip file that holds the parts of a Word, Excel or OpenDocument file.
pub struct Package<'a> {
    archive: ZipArchive<LimitedReader<Cursor<&'a [u8]>>>,
    unpacked_bytes: usize,
    /// A picture that is shown many times is unpacked once.
    pictures: HashMap<String, Arc<[u8]>>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Package<'a>> {
        let open = || open_zip(Cursor::new(bytes), PACKAGE_LIST_BYTES).map_err(damaged);
        let archive = damaged_on_panic(open)?.ok_or(DocumentError::PastLimit(Limit::Work))?;
        Ok(Package { archive, unpacked_bytes: 0, pictures: HashMap::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// Returns the names of all files.
    pub fn names(&self) -> Vec<String> {
        let names = self.archive.file_names().flatten().map(String::from);
        names.filter(|name| !name.ends_with('/')).collect()
    }

    /// Returns a picture's file, unless the document only links to it.
    pub fn picture(&mut self, name: &str) -> Result<Option<Arc<[u8]>>> {
        if self.has(name) && !self.pictures.contains_key(name) {
            let mut bytes = Vec::new();
            self.unpack(name, Limit::UnpackedBytes, &mut bytes)?;
            self.pictures.insert(name.to_owned(), bytes.into());
        }
        Ok(self.pictures.get(name).cloned())
    }

    /// Copies one part within the limit, and returns its size. The bytes are counted as they come,
    /// since the size that an archive states may be false.
    pub fn unpack(&mut self, name: &str, limit: Limit, out: &mut dyn Write) -> Result<usize> {
        let part = self.archive.by_name(name).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => DocumentError::Encrypted,
            _ => DocumentError::Damaged,
        })?;
        limit.check(usize::try_from(part.size()).unwrap_or(usize::MAX))?;
        Work::Step.spend(part.size().saturating_add(part.compressed_size()) as usize)?;
        let size =
            io::copy(&mut part.take(limit.most() as u64 + 1), out).map_err(damaged)? as usize;
        limit.check(size)?;
        self.unpacked_bytes += size;
        Limit::UnpackedBytes.check(self.unpacked_bytes)?;
        Ok(size)
    }
}
