//! Keeps all that a failed run printed, where the record has only a part of it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tile_core::parallel::lock;
use tile_runner::digest;

use crate::record::{Printed, Submission};

const MAX_BYTES: u64 = 512 << 20;

/// A folder with one compressed file for each different text, named by its digest.
pub struct OutputStore {
    folder: PathBuf,
    /// The size of its files, which is measured when the first text is kept.
    used_bytes: Mutex<Option<u64>>,
}

impl OutputStore {
    pub fn at(folder: PathBuf) -> OutputStore {
        OutputStore { folder, used_bytes: Mutex::default() }
    }

    /// Keeps the streams that `printed` was shortened from.
    pub fn keep(&self, printed: &Printed, output: &str, errors: &str) {
        for (recorded, whole) in [(&printed.output, output), (&printed.errors, errors)] {
            if recorded != whole.trim_end() {
                // No grade depends on the text, and the page says when it has only a part.
                let _ = self.write(whole.trim_end());
            }
        }
    }

    /// The whole output, if it was kept.
    pub fn output(&self, printed: &Printed) -> Option<String> {
        self.read(&printed.output, &printed.digest)
    }

    /// The whole of stderr, if it was kept.
    pub fn errors(&self, printed: &Printed) -> Option<String> {
        match &printed.errors_digest {
            Some(digest) => self.read(&printed.errors, digest),
            None => Some(printed.errors.clone()),
        }
    }

    /// Removes the texts that none of these submissions printed.
    pub fn keep_only(&self, submissions: &[Submission]) -> io::Result<()> {
        let results = submissions.iter().flat_map(|submission| &submission.results);
        let needed: HashSet<PathBuf> = results
            .filter_map(|result| result.as_handed_in().printed.as_ref())
            .flat_map(|printed| printed.errors_digest.iter().chain([&printed.digest]))
            .map(|digest| self.path_of(digest))
            .collect();
        let paths = self.files().map(|file| file.path());
        paths.filter(|path| !needed.contains(path)).try_for_each(fs::remove_file)
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let path = self.path_of(&digest::of_bytes(text.as_bytes()));
        if path.exists() {
            return Ok(());
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes())?;
        let packed = encoder.finish()?;
        if !self.reserve(packed.len() as u64) {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(&self.folder, |path| File::create_new(path))?;
        draft.write_all(&packed)?;
        Ok(draft.into_temp_path().persist(path)?)
    }

    /// Returns false if there is no room for so many more bytes.
    fn reserve(&self, bytes: u64) -> bool {
        let measure = || self.files().flat_map(|file| file.metadata()).map(|file| file.len()).sum();
        let mut used = lock(&self.used_bytes);
        let used = used.get_or_insert_with(measure);
        let has_room = *used + bytes <= MAX_BYTES;
        if has_room {
            *used += bytes;
        }
        has_room
    }

    /// The text with this digest, which may be the `recorded` one.
    fn read(&self, recorded: &str, digest: &str) -> Option<String> {
        let has_digest = |text: &str| digest::of_bytes(text.as_bytes()) == digest;
        if has_digest(recorded) {
            return Some(recorded.to_owned());
        }
        let file = File::open(self.path_of(digest)).ok()?;
        io::read_to_string(GzDecoder::new(file)).ok().filter(|text| has_digest(text))
    }

    fn files(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten()
    }

    fn path_of(&self, digest: &str) -> PathBuf {
        self.folder.join(format!("{digest}.gz"))
    }
}
