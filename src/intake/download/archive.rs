//! Lists and unpacks zip, 7z, rar and tar archives, and single compressed files such as
//! `answers.txt.gz`. What comes out is stored under a name that we choose, so no archive can write
//! outside the scratch folder.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use rars::{ArchiveReadOptions, ExtractionDecision};
use tar::EntryType;
use tile_core::archive::{BYTES_PER_ENTRY, LimitedReader, open_zip};
use tile_core::guard::without_panic;

use super::entry::{Entry, EntryKind, NotRead, finish_listing};

/// For a decompressor's dictionary or model. The strongest settings of 7-Zip take 256 MiB.
const MAX_MEMORY_BYTES: u64 = 320 << 20;
const MAX_MEMORY_KIB: u32 = (MAX_MEMORY_BYTES >> 10) as u32;

/// An ending comes before any shorter one that it ends in.
const ENDINGS: [&str; 14] = [
    ".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2",
    ".tbz", ".gz", ".xz", ".bz2",
];

/// Returns the name without its ending, if it is the name of an archive.
pub fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub struct Archive<'a> {
    pub path: &'a Path,
    pub name: &'a str,
    /// The encoding of the names that state none.
    pub encoding: &'static Encoding,
    /// Where its entries are unpacked.
    pub scratch: &'a Path,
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

impl Archive<'_> {
    /// Adds what the archive takes to `spent`, even if it cannot be listed.
    pub fn list(&self, spent: &mut Allowance) -> Result<Vec<Entry>, NotRead> {
        let mut pass = Pass::over(self, &mut []);
        let listed = pass.run();
        if listed == Err(NotRead::ListTooLong) {
            pass.left.list_bytes = 0;
        }
        spent.unpacked_bytes += self.allowance.unpacked_bytes - pass.left.unpacked_bytes;
        spent.list_bytes += self.allowance.list_bytes - pass.left.list_bytes;
        listed.map(|()| finish_listing(pass.listed))
    }

    /// Sets the `content` of each of the `wanted` entries. The outer error is this machine's, such as
    /// a full disk. The inner one says that the archive as a whole is locked.
    pub fn unpack(&self, wanted: &mut [Entry]) -> io::Result<Result<(), NotRead>> {
        if wanted.is_empty() {
            return Ok(Ok(()));
        }
        let mut pass = Pass::over(self, wanted);
        if let Err(cause) = pass.run() {
            pass.wanted.values_mut().for_each(|entry| entry.content = Err(cause.clone()));
        }
        pass.machine_failure.map_or(Ok(()), Err)?;
        let is_locked = wanted.iter().all(|entry| entry.content == Err(NotRead::Locked));
        Ok(if is_locked { Err(NotRead::Locked) } else { Ok(()) })
    }
}

/// One reading of an archive, which lists every entry and stores the wanted ones.
struct Pass<'a> {
    archive: &'a Archive<'a>,
    left: Allowance,
    listed: Vec<Entry>,
    /// The entries that are still to be stored, by their place in the listing.
    wanted: BTreeMap<usize, &'a mut Entry>,
    /// It is kept apart from damage to an entry, which is the student's.
    machine_failure: Option<io::Error>,
}

impl<'a> Pass<'a> {
    fn over(archive: &'a Archive<'a>, wanted: &'a mut [Entry]) -> Pass<'a> {
        let wanted = wanted.iter_mut().map(|entry| (entry.index, entry)).collect();
        Pass { archive, left: archive.allowance, listed: Vec::new(), wanted, machine_failure: None }
    }

    /// Every archive library is called from here, so that a panic in one costs only this archive.
    fn run(&mut self) -> Result<(), NotRead> {
        let file = File::open(self.archive.path).map_err(|why| NotRead::CannotOpen(why.kind()))?;
        without_panic(|| self.read(BufReader::new(file)))
            .unwrap_or_else(|| Err(damaged("it cannot be unpacked")))
    }

    /// The first bytes decide the format, because students rename archives to the ending that is
    /// asked for.
    fn read(&mut self, mut file: BufReader<File>) -> Result<(), NotRead> {
        let mut start = Vec::new();
        file.by_ref().take(6).read_to_end(&mut start)?;
        file.rewind()?;
        let decoder: Box<dyn Read> = match start[..] {
            _ if self.left.list_bytes == 0 => return Err(NotRead::ListTooLong),
            [b'P', b'K', 3, 4, ..] => return self.read_zip(file),
            [b'7', b'z', 0xBC, 0xAF, ..] => return self.read_7z(file),
            [b'R', b'a', b'r', b'!', ..] => return self.read_rar(),
            [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(file)),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(file, true, MAX_MEMORY_KIB))
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(file)),
            _ if self.ending() == ".zip" => return self.read_zip(file),
            _ => return self.read_stream(Box::new(file), false),
        };
        self.read_stream(decoder, true)
    }

    /// Returns the ending of the archive's name, in lower case.
    fn ending(&self) -> String {
        self.archive.name[stem(self.archive.name).map_or(0, str::len)..].to_ascii_lowercase()
    }

    fn list(
        &mut self,
        name: &[u8],
        is_utf8: bool,
        kind: EntryKind,
        size: u64,
    ) -> Result<(), NotRead> {
        let entry =
            Entry::new(name, if is_utf8 { UTF_8 } else { self.archive.encoding }, kind, size);
        let bytes = BYTES_PER_ENTRY + entry.name.len() as u64;
        self.left.list_bytes =
            self.left.list_bytes.checked_sub(bytes).ok_or(NotRead::ListTooLong)?;
        self.listed.push(entry);
        Ok(())
    }

    fn count_unpacked(&mut self, bytes: u64) -> Result<(), NotRead> {
        let left = self.left.unpacked_bytes.checked_sub(bytes);
        self.left.unpacked_bytes = left.ok_or(NotRead::TooLarge)?;
        Ok(())
    }

    /// Reads to the end within the allowance, and returns the number of bytes.
    fn skip(&mut self, content: &mut dyn Read) -> Result<u64, NotRead> {
        let mut content = content.take(self.left.unpacked_bytes + 1);
        let size = io::copy(&mut content, &mut io::sink());
        self.left.unpacked_bytes = content.limit().saturating_sub(1);
        if content.limit() == 0 { Err(NotRead::TooLarge) } else { Ok(size?) }
    }

    /// Stores the entry, if it is wanted.
    fn store(&mut self, index: usize, content: &mut dyn Read) {
        let Some((mut file, path)) = self.create_file(index) else { return };
        let mut content = content.take(self.wanted[&index].size.saturating_add(1));
        let mut buffer = [0; 1 << 14];
        while self.machine_failure.is_none() {
            match content.read(&mut buffer) {
                Ok(0) => return self.settle(index, Ok(path)),
                Ok(count) => self.machine_failure = file.write_all(&buffer[..count]).err(),
                Err(damage) => return self.settle(index, Err(damage.into())),
            }
        }
    }

    /// Returns the file to write the entry to, if the entry is wanted.
    fn create_file(&mut self, index: usize) -> Option<(File, PathBuf)> {
        if !self.wanted.contains_key(&index) || self.machine_failure.is_some() {
            return None;
        }
        let created = tempfile::NamedTempFile::new_in(self.archive.scratch);
        let kept = created.and_then(|file| Ok(file.keep()?));
        kept.map_err(|error| self.machine_failure = Some(error)).ok()
    }

    /// Gives a wanted entry the file that was written, or the cause of the failure.
    fn settle(&mut self, index: usize, content: Result<PathBuf, NotRead>) {
        let Some(entry) = self.wanted.remove(&index) else { return };
        entry.content = content.and_then(|path| match path.metadata() {
            Ok(file) if file.len() == entry.size => Ok(path),
            _ => Err(damaged("its size is not as declared")),
        });
    }

    fn read_zip(&mut self, file: BufReader<File>) -> Result<(), NotRead> {
        const IS_ENCRYPTED: u16 = 1;
        const NAME_IS_UTF8: u16 = 1 << 11;
        // Entries that share their bytes could have the file read thousands of times.
        let mut unread_bytes = file.get_ref().metadata()?.len();
        let zip = open_zip(file, self.left.list_bytes).map_err(damaged)?;
        let mut zip = zip.ok_or(NotRead::ListTooLong)?;
        for index in 0..zip.len() {
            let data = zip.by_index_data(index).map_err(damaged)?;
            let is_folder = data.is_dir() && data.size() == 0 && !data.is_symlink();
            let (flags, kind) =
                (data.flags().as_u16(), EntryKind::of(is_folder, data.is_symlink()));
            self.list(data.name_raw(), flags & NAME_IS_UTF8 != 0, kind, data.size())?;
            if flags & IS_ENCRYPTED != 0 {
                self.settle(index, Err(NotRead::Locked));
            } else if data.compressed_size() > unread_bytes {
                self.settle(index, Err(damaged("its size is not as declared")));
            } else if self.wanted.contains_key(&index) {
                unread_bytes -= data.compressed_size();
                match zip.by_index(index) {
                    Ok(mut content) => self.store(index, &mut content),
                    Err(damage) => self.settle(index, Err(damaged(damage))),
                }
            }
        }
        Ok(())
    }

    /// The files lie in blocks, each of which is decompressed from its start.
    fn read_7z(&mut self, mut file: BufReader<File>) -> Result<(), NotRead> {
        let header = read_7z_header(&mut file, self.left.list_bytes)?;
        let mut wanted_by_block: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (index, member) in header.files.iter().enumerate() {
            let is_link = is_link_mode(u64::from(member.windows_attributes >> 16));
            let kind = EntryKind::of(member.is_directory, is_link);
            self.count_unpacked(member.size)?;
            self.list(member.name.as_bytes(), true, kind, member.size)?;
            match header.stream_map.file_block_index.get(index) {
                _ if !self.wanted.contains_key(&index) => {}
                Some(&Some(block)) => wanted_by_block.entry(block).or_default().push(index),
                _ => self.store(index, &mut io::empty()),
            }
        }
        let (password, max_kib) = (sevenz_rust2::Password::empty(), MAX_MEMORY_KIB as usize);
        for (block, wanted) in wanted_by_block {
            let mut index = header.stream_map.block_first_file_index[block];
            let decoder = sevenz_rust2::BlockDecoder::new_with_memory_limit(
                1, max_kib, block, &header, &password, &mut file,
            );
            let decoded = decoder.for_each_entries(&mut |_, content| {
                self.store(index, content);
                index += 1;
                Ok(wanted.last().is_some_and(|&last| index <= last))
            });
            if let Err(damage) = decoded {
                let cause = cause_in_7z(&damage, NotRead::TooMuchMemory);
                wanted.iter().for_each(|&index| self.settle(index, Err(cause.clone())));
            }
        }
        Ok(())
    }

    /// Reads a rar archive of any version, in one volume.
    fn read_rar(&mut self) -> Result<(), NotRead> {
        let options = ArchiveReadOptions::new()
            .with_max_header_bytes(self.left.list_bytes)
            .with_max_header_count(self.left.list_bytes / BYTES_PER_ENTRY);
        let rar = rars::ArchiveReader::read_path_with_options(self.archive.path, options)
            .map_err(|error| cause_in_rar(&error, NotRead::ListTooLong))?;
        for (index, member) in rar.members().enumerate() {
            let meta = &member.meta;
            let has_unix_mode = meta.attr_source() == rars::AttrSource::Unix;
            let is_link = meta.is_redirection || has_unix_mode && is_link_mode(meta.file_attr);
            let kind = EntryKind::of(meta.is_directory, is_link);
            self.count_unpacked(meta.unpacked_size)?;
            self.list(&meta.name, member.name_is_unicode(), kind, meta.unpacked_size)?;
            if meta.is_encrypted {
                self.settle(index, Err(NotRead::Locked));
            }
        }
        if self.wanted.is_empty() { Ok(()) } else { self.extract_rar(&rar) }
    }

    /// The library writes each member itself, and a member is whole once the next one begins.
    fn extract_rar(&mut self, rar: &rars::Archive) -> Result<(), NotRead> {
        let options = ArchiveReadOptions::new()
            .with_max_reader_workspace_bytes(MAX_MEMORY_BYTES)
            .with_max_total_output_bytes(self.listed.iter().map(|entry| entry.size).sum());
        let (pass, being_written) = (RefCell::new(self), Cell::new(None));
        let end_member = |outcome: Result<(), NotRead>| {
            if let Some((index, path)) = being_written.take() {
                pass.borrow_mut().settle(index, outcome.map(|()| path));
            }
        };
        let mut next_index = 0;
        let begin_member = |member: &rars::ArchiveMember| {
            end_member(Ok(()));
            let (index, meta, mut pass) = (next_index, &member.meta, pass.borrow_mut());
            next_index += 1;
            Ok(if pass.wanted.is_empty() || pass.machine_failure.is_some() {
                ExtractionDecision::Stop
            } else if let Some((file, path)) = pass.create_file(index) {
                being_written.set(Some((index, path)));
                ExtractionDecision::Extract(Box::new(file))
            } else if meta.is_encrypted || meta.is_directory || meta.is_redirection {
                ExtractionDecision::Skip
            } else {
                // In a solid archive, later members are compressed with the help of this one.
                ExtractionDecision::Extract(Box::new(io::sink()))
            })
        };
        let extracted = rar.extract_with_control_and_errors(options, begin_member, |_, damage| {
            end_member(Err(cause_in_rar(damage, NotRead::TooMuchMemory)));
            Ok(rars::ExtractionErrorAction::Continue)
        });
        extracted.map_err(|error| cause_in_rar(&error, NotRead::TooMuchMemory))?;
        end_member(Ok(()));
        Ok(())
    }

    /// Reads a tar file, or else the one file that `is_compressed`.
    fn read_stream(
        &mut self,
        mut stream: Box<dyn Read>,
        is_compressed: bool,
    ) -> Result<(), NotRead> {
        let mut first_block = Vec::new();
        stream.by_ref().take(512).read_to_end(&mut first_block)?;
        // The oldest tar format has no mark, and is known by its ending.
        let is_tar = first_block.get(257..262) == Some(b"ustar") || self.ending().starts_with(".t");
        let mut content = Cursor::new(first_block).chain(stream);
        if is_tar {
            return self.read_tar(&mut content);
        } else if !is_compressed {
            return Err(damaged("it is in no known format"));
        }
        self.store(0, &mut content);
        let size = self.skip(&mut content)?;
        let name = file_name(self.archive.name);
        self.list(stem(name).unwrap_or(name).as_bytes(), true, EntryKind::File, size)
    }

    fn read_tar(&mut self, inner: &mut dyn Read) -> Result<(), NotRead> {
        // The library holds all of a member's headers in memory, with its long name and attributes.
        const MAX_HEADER_BYTES: u64 = 1 << 20;
        let bytes_left = Rc::new(Cell::new(MAX_HEADER_BYTES));
        let mut tar = tar::Archive::new(LimitedReader { inner, bytes_left: bytes_left.clone() });
        for member in tar.entries()? {
            let header_bytes = MAX_HEADER_BYTES - bytes_left.replace(u64::MAX);
            self.count_unpacked(header_bytes)?;
            if header_bytes == MAX_HEADER_BYTES {
                return Err(NotRead::HeaderTooLong);
            }
            let mut member = member?;
            self.count_unpacked(member.size())?;
            let entry_type = member.header().entry_type();
            if entry_type != EntryType::XGlobalHeader {
                let kind = EntryKind::of(entry_type.is_dir(), !entry_type.is_file());
                self.store(self.listed.len(), &mut member);
                self.list(&member.path_bytes(), false, kind, member.size())?;
            }
            io::copy(&mut member, &mut io::sink())?;
            bytes_left.set(MAX_HEADER_BYTES);
        }
        // The checksum is at the very end.
        self.skip(tar.into_inner().inner).map(drop)
    }
}

fn read_7z_header(
    file: &mut BufReader<File>,
    list_bytes: u64,
) -> Result<sevenz_rust2::Archive, NotRead> {
    // Each decoder in a chain calls the next, so a long chain would overflow the stack.
    const MAX_DECODERS: usize = 8;
    if !has_usual_7z_header(file).unwrap_or(false) {
        return Err(damaged("it cannot be read as 7z"));
    }
    file.rewind()?;
    // The library keeps up to 100 bytes for each byte of the list, so the list gets only a third.
    let (password, max_kib) = (sevenz_rust2::Password::empty(), (list_bytes / 3 / 1024) as usize);
    let header = sevenz_rust2::Archive::read_with_memory_limit(file, &password, max_kib)
        .map_err(|error| cause_in_7z(&error, NotRead::ListTooLong))?;
    if header.blocks.iter().any(|block| block.coders.len() > MAX_DECODERS) {
        return Err(damaged("it is compressed in an unusual way"));
    }
    Ok(header)
}

/// The file's first 32 bytes hold a checksum, and the place and size of its header. Without the
/// checksum, the library would try every place in turn.
fn has_usual_7z_header(file: &mut BufReader<File>) -> io::Result<bool> {
    // The header that says how the list of files is compressed begins with this byte, and is short.
    const PACKED_LIST_MARK: u8 = 0x17;
    const MAX_PACKED_LIST_HEADER_BYTES: u64 = 256;
    let (mut start, mut mark) = ([0; 32], [0]);
    file.read_exact(&mut start)?;
    let number = |at: usize| u64::from_le_bytes(std::array::from_fn(|index| start[at + index]));
    if number(20) > MAX_PACKED_LIST_HEADER_BYTES {
        file.seek(SeekFrom::Start(number(12).saturating_add(32)))?;
        file.read_exact(&mut mark)?;
    }
    Ok(start[8..12] != [0; 4] && mark != [PACKED_LIST_MARK])
}

/// The library's messages are its debugging output. `limit` stands for the one that it was given.
fn cause_in_7z(error: &sevenz_rust2::Error, limit: NotRead) -> NotRead {
    use sevenz_rust2::Error::{MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
    match error {
        PasswordRequired => NotRead::Locked,
        UnsupportedCompressionMethod(method) if method.starts_with("AES") => NotRead::Locked,
        UnsupportedCompressionMethod(_) => damaged("it is compressed in an unusual way"),
        MaxMemLimited { .. } => limit,
        _ => damaged("it cannot be read as 7z"),
    }
}

/// `limit` stands for the one that the library was given.
fn cause_in_rar(error: &rars::Error, limit: NotRead) -> NotRead {
    match (error.kind(), error.root_cause()) {
        (rars::ErrorKind::PasswordRequired, _)
        | (_, rars::Error::FeatureDisabled { feature: "encryption" }) => NotRead::Locked,
        (rars::ErrorKind::ResourceLimit, _) => limit,
        _ => damaged(error),
    }
}

fn damaged(cause: impl ToString) -> NotRead {
    NotRead::Damaged(cause.to_string())
}

/// Whether a Unix file mode is that of a symbolic link.
fn is_link_mode(mode: u64) -> bool {
    mode & 0o170_000 == 0o120_000
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
