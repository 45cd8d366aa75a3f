//! One student's files, within limits. What comes out of an archive is stored under a name of our
//! own, so no archive can write outside its folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::archive::{self, Archive, Content, Entry, Kind};
use crate::digest;
use crate::suite::is_ignored;

const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
const MAX_NESTING: usize = 3;
/// What tar spends on an entry. It is charged for each, so that empty ones are not free.
const ENTRY_BYTES: u64 = 512;
const MAX_REMARKS: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Where each is, by its name within the submission.
    pub paths: BTreeMap<String, PathBuf>,
    /// What was left out or renamed.
    pub remarks: Vec<String>,
    /// Those of the remarks that rest on a guess.
    pub doubts: Vec<String>,
    /// Why the submission cannot be judged.
    pub refusal: Option<String>,
    count: usize,
    bytes: u64,
}

/// What systems and editors leave behind.
pub fn is_clutter(name: &str) -> bool {
    let is_known = |part| matches!(part, "Thumbs.db" | "desktop.ini" | "__pycache__");
    name.split('/').any(|part| part != ".." && is_ignored(part.as_ref()) || is_known(part))
}

impl Files {
    pub fn remark(&mut self, remark: String) {
        self.remarks.extend((self.remarks.len() < MAX_REMARKS).then_some(remark));
    }

    fn refuse(&mut self, why: String) {
        self.refusal.get_or_insert(why);
    }

    /// Counts an entry against the limits, and tells whether it is a file to keep.
    pub(super) fn admit(&mut self, entry: &Entry) -> bool {
        let Entry { name, kind, size, .. } = entry;
        let is_wanted = *kind != Kind::Folder && !is_clutter(name) && !name.is_empty();
        self.count += usize::from(is_wanted);
        self.bytes = self.bytes.saturating_add(*size).saturating_add(ENTRY_BYTES);
        if self.count > MAX_FILES {
            self.refuse("it has more than 10,000 files".into());
        } else if self.bytes > MAX_BYTES + MAX_FILES as u64 * ENTRY_BYTES {
            self.refuse("it unpacks to more than 256 MiB".into());
        }
        let is_unfit = |part: &str| part.len() > 255 || part.contains(char::is_control);
        let fault = match kind {
            _ if !is_wanted || self.refusal.is_some() => return false,
            Kind::Link => "it is a link",
            _ if name.split('/').any(|part| part == "..") => "it would lie outside the submission",
            _ if name.len() > 1000 || name.split('/').any(is_unfit) => "no file can have its name",
            _ => return true,
        };
        self.remark(format!(
            "{} was left out: {fault}",
            name.chars().take(100).collect::<String>()
        ));
        false
    }

    /// Unpacks an admitted entry into `scratch`. An error is the machine's.
    pub(super) fn store(
        &mut self,
        entry: &Entry,
        content: Content<'_>,
        scratch: &Path,
    ) -> io::Result<()> {
        let (mut file, path) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
        let mut content = content.map(|content| content.take(entry.size + 1));
        let (mut buffer, mut size) = ([0; 1 << 14], 0);
        let damage = loop {
            let read = content.as_mut().map_err(|error| error.to_string());
            match read.and_then(|it| it.read(&mut buffer).map_err(|error| error.to_string())) {
                Ok(0) => break (size != entry.size).then(|| "its size is not as declared".into()),
                Ok(count) => {
                    file.write_all(&buffer[..count])?;
                    size += count as u64;
                }
                Err(why) => break Some(why),
            }
        };
        match damage {
            Some(why) => self.refuse(format!("{} is damaged or locked: {why}", entry.name)),
            None => drop(self.paths.insert(entry.name.clone(), path)),
        }
        Ok(())
    }

    /// With every archive replaced by what it holds, which is stored in `scratch`.
    pub fn unpacked(mut self, encoding: &'static Encoding, scratch: &Path) -> io::Result<Files> {
        for level in 1.. {
            let is_archive = |name: &String, _: &mut PathBuf| archive::stem(name).is_some();
            let archives: Vec<_> = self.paths.extract_if(.., is_archive).collect();
            if level > MAX_NESTING && !archives.is_empty() {
                self.refuse(format!("its archives are nested more than {MAX_NESTING} deep"));
            }
            for (name, path) in &archives {
                let archive = Archive { path, name, encoding, max_bytes: MAX_BYTES + (16 << 20) };
                if self.refusal.is_none() {
                    self.unpack(&archive, archives.len() == 1, scratch)?;
                }
            }
            if archives.is_empty() || self.refusal.is_some() {
                self.paths.extend(archives);
                break;
            }
        }
        Ok(self)
    }

    fn unpack(&mut self, archive: &Archive<'_>, is_alone: bool, scratch: &Path) -> io::Result<()> {
        // Its content counts instead of it.
        self.bytes = self.bytes.saturating_sub(archive.path.metadata()?.len());
        self.count -= 1;
        let around = std::mem::take(&mut self.paths);
        let mut stored = Ok(());
        let read = archive.visit(|entry, content| {
            if self.admit(&entry) {
                stored = self.store(&entry, content, scratch);
            }
            let goes_on = stored.is_ok() && self.refusal.is_none();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        stored?;
        if let Err(why) = read {
            self.refuse(format!("the archive {} is damaged: {why}", archive.name));
        }
        let inside = std::mem::replace(&mut self.paths, around);
        let beside = &archive.name[..archive.name.rfind('/').map_or(0, |slash| slash + 1)];
        let clashes = inside.keys().any(|name| self.paths.contains_key(&format!("{beside}{name}")));
        let folder =
            if is_alone && !clashes { beside.into() } else { format!("{}/", archive.name) };
        self.paths.extend(inside.into_iter().map(|(name, path)| (format!("{folder}{name}"), path)));
        Ok(())
    }

    /// Of the files whose names count, in the order of their names.
    pub fn digests(&self, counts: impl Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let counted = self.paths.iter().filter(|(name, _)| counts(name));
        counted.map(|(_, path)| digest::of_file(path)).collect()
    }

    /// Copies the files into `folder` under their names.
    pub fn lay_out(&self, folder: &Path) -> io::Result<()> {
        for (name, source) in &self.paths {
            let as_folder = format!("{name}/");
            let next = self.paths.range(as_folder.clone()..).next();
            if next.is_none_or(|(other, _)| !other.starts_with(&as_folder)) {
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::copy(source, path)?;
            }
        }
        Ok(())
    }
}
