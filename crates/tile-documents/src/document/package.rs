//! The zip archive that holds the parts of a Word, Excel or OpenDocument file.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use zip::ZipArchive;
use zip::result::ZipError;

use super::error::{DocumentError, Limit, Work, without_panic};
#[cfg(feature = "documents")]
use super::tree::{Element, parse_xml};
use crate::guard::{LimitedReader, open_zip};

/// Enough for 30,000 parts.
const MAX_LIST_BYTES: u64 = 4 << 20;

pub struct ZipPackage<'a> {
    archive: ZipArchive<LimitedReader<Cursor<&'a [u8]>>>,
    unpacked_bytes: usize,
    /// A picture that is shown many times is unpacked once.
    pictures: HashMap<String, Arc<[u8]>>,
}

impl<'a> ZipPackage<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<ZipPackage<'a>, DocumentError> {
        let open =
            || open_zip(Cursor::new(bytes), MAX_LIST_BYTES).map_err(|_| DocumentError::Damaged);
        let archive = without_panic(open)?.ok_or(DocumentError::PastLimit(Limit::Work))?;
        Ok(ZipPackage { archive, unpacked_bytes: 0, pictures: HashMap::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    pub fn names(&self) -> Vec<String> {
        self.archive.file_names().flatten().map(String::from).collect()
    }

    pub fn text(&mut self, name: &str) -> Result<String, DocumentError> {
        let mut bytes = Vec::new();
        self.unpack(name, Limit::PartBytes, &mut bytes)?;
        Work::UnpackedByte.spend(bytes.len())?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    #[cfg(feature = "documents")]
    pub fn xml(&mut self, name: &str) -> Result<Element, DocumentError> {
        parse_xml(&self.text(name)?)
    }

    /// A picture's file, unless it is only linked to.
    pub fn picture(&mut self, name: &str) -> Result<Option<Arc<[u8]>>, DocumentError> {
        if self.has(name) && !self.pictures.contains_key(name) {
            let mut bytes = Vec::new();
            self.unpack(name, Limit::UnpackedBytes, &mut bytes)?;
            self.pictures.insert(name.to_owned(), bytes.into());
        }
        Ok(self.pictures.get(name).cloned())
    }

    /// Returns the size. The bytes are counted as they come, since the size that an archive states may be false.
    pub fn unpack(
        &mut self,
        name: &str,
        limit: Limit,
        out: &mut impl Write,
    ) -> Result<usize, DocumentError> {
        let part = self.archive.by_name(name).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => DocumentError::Encrypted,
            _ => DocumentError::Damaged,
        })?;
        limit.check(usize::try_from(part.size()).unwrap_or(usize::MAX))?;
        Work::Pixel.spend(part.size().saturating_add(part.compressed_size()) as usize)?;
        let copied = io::copy(&mut part.take(limit.most() as u64 + 1), out);
        let size = copied.map_err(|_| DocumentError::Damaged)? as usize;
        limit.check(size)?;
        self.unpacked_bytes += size;
        Limit::UnpackedBytes.check(self.unpacked_bytes)?;
        Ok(size)
    }
}
