//! Stores the wanted entries of one archive, and keeps damage to an entry apart from a failure of
//! this machine.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::damaged;
use crate::intake::download::entry::{Fetched, NotRead, WantedEntries};

pub struct Unpacker<'a> {
    pub wanted: &'a WantedEntries,
    scratch: &'a Path,
    fetched: BTreeMap<usize, Fetched>,
    machine_failure: Option<io::Error>,
}

impl<'a> Unpacker<'a> {
    pub fn new(wanted: &'a WantedEntries, scratch: &'a Path) -> Unpacker<'a> {
        Unpacker { wanted, scratch, fetched: BTreeMap::new(), machine_failure: None }
    }

    pub fn wants(&self, index: usize) -> bool {
        self.wanted.contains_key(&index) && self.machine_failure.is_none()
    }

    pub fn is_done(&self) -> bool {
        self.fetched.len() == self.wanted.len() || self.machine_failure.is_some()
    }

    /// Stores the entry, if it is wanted.
    pub fn store(&mut self, index: usize, content: &mut dyn Read) {
        let Some((mut file, path)) = self.create_file(index) else { return };
        let mut content = content.take(self.wanted[&index].saturating_add(1));
        let mut buffer = [0; 1 << 14];
        loop {
            let count = match content.read(&mut buffer) {
                Ok(0) => return self.mark_written(index, path),
                Ok(count) => count,
                Err(damage) => return self.mark_unread(index, damage.into()),
            };
            if let Err(error) = file.write_all(&buffer[..count]) {
                self.machine_failure = Some(error);
                return;
            }
        }
    }

    /// The file to write the entry to, if it is wanted.
    pub fn create_file(&mut self, index: usize) -> Option<(File, PathBuf)> {
        if !self.wants(index) {
            return None;
        }
        let created =
            tempfile::NamedTempFile::new_in(self.scratch).and_then(|file| Ok(file.keep()?));
        created.map_err(|error| self.machine_failure = Some(error)).ok()
    }

    pub fn mark_written(&mut self, index: usize, path: PathBuf) {
        if path.metadata().is_ok_and(|file| file.len() == self.wanted[&index]) {
            self.fetched.insert(index, Ok(path));
        } else {
            self.mark_unread(index, damaged("its size is not as declared"));
        }
    }

    pub fn mark_unread(&mut self, index: usize, cause: NotRead) {
        if self.wants(index) {
            self.fetched.entry(index).or_insert(Err(cause));
        }
    }

    /// `read` says whether the archive could be read to its end.
    pub fn finish(mut self, read: Result<(), NotRead>) -> io::Result<BTreeMap<usize, Fetched>> {
        let cause = read.err().unwrap_or_else(|| damaged("it is missing"));
        for &index in self.wanted.keys() {
            self.mark_unread(index, cause.clone());
        }
        self.machine_failure.map_or(Ok(self.fetched), Err)
    }
}
