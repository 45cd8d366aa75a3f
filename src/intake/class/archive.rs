//! The entries of a zip or tar archive. Their names never reach the file system from here.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// The flag of a zip entry whose name is UTF-8.
const NAME_IS_UTF8: u16 = 1 << 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// Also a device or a pipe.
    Link,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// With slashes.
    pub name: String,
    pub kind: Kind,
    /// As declared. No more than this is ever unpacked.
    pub size: u64,
    /// Whether the name was not in the expected encoding.
    pub is_malformed: bool,
}

impl Entry {
    /// The name is decoded before it is split, since in GBK a character may end in a backslash.
    pub fn new(name: &[u8], encoding: &'static Encoding, kind: Kind, size: u64) -> Entry {
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(name);
        // Bytes are spelt out, so that two students never end up with one name.
        let spelt = |&byte: &u8| match byte {
            b'\\' | 0x80.. => format!("%{byte:02X}"),
            _ => char::from(byte).to_string(),
        };
        let is_malformed = decoded.is_none();
        let text: String = decoded.map_or_else(|| name.iter().map(spelt).collect(), Into::into);
        let parts: Vec<_> = text.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")).collect();
        Entry { name: parts.join("/"), kind, size, is_malformed }
    }
}

/// The name without its ending, if it is that of an archive that can be opened.
pub fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// An entry's bytes, or why they cannot be had.
pub type Content<'a> = io::Result<&'a mut dyn Read>;

pub struct Archive<'a> {
    pub path: &'a Path,
    /// Its ending tells the format.
    pub name: &'a str,
    /// Of the names that do not state their own.
    pub encoding: &'static Encoding,
    /// A tar stream is read no further than this.
    pub max_bytes: u64,
}

impl Archive<'_> {
    pub fn visit(
        &self,
        mut visit: impl FnMut(Entry, Content<'_>) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let file = BufReader::new(File::open(self.path)?);
        let name = self.name.to_ascii_lowercase();
        match name.rsplit('.').next() {
            Some("zip") => self.visit_zip(file, &mut visit),
            Some("tar") => self.visit_tar(file, &mut visit),
            _ => self.visit_tar(MultiGzDecoder::new(file), &mut visit),
        }
    }

    fn visit_zip(
        &self,
        file: BufReader<File>,
        visit: &mut dyn FnMut(Entry, Content<'_>) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(file)?;
        for index in 0..zip.len() {
            let data = zip.by_index_data(index)?;
            let kind = match (data.is_symlink(), data.is_dir() && data.size() == 0) {
                (true, _) => Kind::Link,
                (_, true) => Kind::Folder,
                _ => Kind::File,
            };
            let is_utf8 = data.flags().as_u16() & NAME_IS_UTF8 != 0;
            let encoding = if is_utf8 { UTF_8 } else { self.encoding };
            let entry = Entry::new(data.name_raw(), encoding, kind, data.size());
            let flow = match zip.by_index(index) {
                Ok(mut content) => visit(entry, Ok(&mut content)),
                Err(error) => visit(entry, Err(error.into())),
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn visit_tar(
        &self,
        stream: impl Read,
        visit: &mut dyn FnMut(Entry, Content<'_>) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let mut tar = tar::Archive::new(stream.take(self.max_bytes));
        for content in tar.entries()? {
            let mut content = content?;
            let kind = match content.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Regular => Kind::File,
                tar::EntryType::Directory => Kind::Folder,
                _ => Kind::Link,
            };
            let entry = Entry::new(&content.path_bytes(), self.encoding, kind, content.size());
            if visit(entry, Ok(&mut content)).is_break() {
                return Ok(());
            }
        }
        // The checksum is at the very end.
        io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop)
    }
}
