//! Rar archives, of any version, in one volume.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;

use encoding_rs::UTF_8;
use rars::{ArchiveReadOptions, ArchiveReader, ExtractionDecision, ExtractionErrorAction};
use tile_documents::guard::BYTES_PER_ENTRY;

use super::{Archive, Listing, MAX_MEMORY_BYTES, Unpacker, damaged, is_link_mode};
use crate::intake::download::entry::{ArchiveLimit, EntryKind, ListedEntry, NotRead};

pub fn list(archive: &Archive<'_>, listing: &mut Listing) -> Result<(), NotRead> {
    for member in open(archive)?.members() {
        let meta = &member.meta;
        let has_unix_mode = meta.attr_source() == rars::AttrSource::Unix;
        let kind = if meta.is_directory {
            EntryKind::Folder
        } else if meta.is_redirection || has_unix_mode && is_link_mode(meta.file_attr) {
            EntryKind::Link
        } else {
            EntryKind::File
        };
        let encoding = if member.name_is_unicode() { UTF_8 } else { archive.encoding };
        listing.count_unpacked(meta.unpacked_size)?;
        listing.push(ListedEntry::new(&meta.name, encoding, kind, meta.unpacked_size))?;
    }
    Ok(())
}

pub fn unpack(archive: &Archive<'_>, unpacker: &mut Unpacker<'_>) -> Result<(), NotRead> {
    let rar = open(archive)?;
    for (index, _) in rar.members().enumerate().filter(|(_, member)| member.meta.is_encrypted) {
        unpacker.mark_unread(index, NotRead::Locked);
    }
    let sizes = rar.members().map(|member| member.meta.unpacked_size);
    let options = ArchiveReadOptions::new()
        .with_max_reader_workspace_bytes(MAX_MEMORY_BYTES)
        .with_max_total_output_bytes(sizes.fold(0, u64::saturating_add));
    let progress = RefCell::new(RarProgress { unpacker, next_index: 0, being_written: None });
    let extracted = rar.extract_with_control_and_errors(
        options,
        |member| Ok(progress.borrow_mut().begin_member(member)),
        |_, damage| {
            let progress = &mut *progress.borrow_mut();
            if let Some((index, _)) = progress.being_written.take() {
                progress.unpacker.mark_unread(index, cause_of(damage, ArchiveLimit::Memory));
            }
            Ok(ExtractionErrorAction::Continue)
        },
    );
    extracted.map_err(|error| cause_of(&error, ArchiveLimit::Memory))?;
    progress.into_inner().end_member();
    Ok(())
}

/// The library writes each member itself, and a member is whole once the next one begins.
struct RarProgress<'a, 'b> {
    unpacker: &'a mut Unpacker<'b>,
    next_index: usize,
    being_written: Option<(usize, PathBuf)>,
}

impl RarProgress<'_, '_> {
    fn begin_member(&mut self, member: &rars::ArchiveMember) -> ExtractionDecision {
        self.end_member();
        let index = self.next_index;
        self.next_index += 1;
        if self.unpacker.is_done() {
            ExtractionDecision::Stop
        } else if member.meta.is_encrypted {
            ExtractionDecision::Skip
        } else if let Some((file, path)) = self.unpacker.create_file(index) {
            self.being_written = Some((index, path));
            ExtractionDecision::Extract(Box::new(file))
        } else if member.meta.is_directory || member.meta.is_redirection {
            ExtractionDecision::Skip
        } else {
            // In a solid archive, later members are compressed with the help of this one.
            ExtractionDecision::Extract(Box::new(io::sink()))
        }
    }

    fn end_member(&mut self) {
        if let Some((index, path)) = self.being_written.take() {
            self.unpacker.mark_written(index, path);
        }
    }
}

fn open(archive: &Archive<'_>) -> Result<rars::Archive, NotRead> {
    let options = ArchiveReadOptions::new()
        .with_max_header_bytes(archive.allowance.list_bytes)
        .with_max_header_count(archive.allowance.list_bytes / BYTES_PER_ENTRY);
    ArchiveReader::read_path_with_options(archive.path, options)
        .map_err(|error| cause_of(&error, ArchiveLimit::ListBytes))
}

/// `limit` is the one that the library was given.
fn cause_of(error: &rars::Error, limit: ArchiveLimit) -> NotRead {
    match (error.kind(), error.root_cause()) {
        (rars::ErrorKind::PasswordRequired, _)
        | (_, rars::Error::FeatureDisabled { feature: "encryption" }) => NotRead::Locked,
        (rars::ErrorKind::ResourceLimit, _) => NotRead::PastLimit(limit),
        _ => damaged(error),
    }
}
