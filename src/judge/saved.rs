//! What a grading folder keeps of runs: a [`Cache`] of results, and an [`OutputStore`].

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tile_core::parallel::lock;
use tile_runner::digest;

use crate::record::{Printed, Submission};

/// The most that the files of an [`OutputStore`] may take.
const MAX_BYTES: u64 = 512 << 20;

/// One student's results, saved as they are made so that no run is repeated.
///
/// Each line of the file is the JSON `[name, key, value]`, where the key is a digest of all that
/// the value depends on. A later line replaces an earlier one of the same name.
pub struct Cache {
    path: PathBuf,
    /// The lines that the file had when it was opened, by name.
    earlier: BTreeMap<String, Vec<u8>>,
    /// Opened for the first new line.
    file: Mutex<Option<File>>,
}

impl Cache {
    /// A line that was cut short, or that this version cannot read, only costs a run.
    pub fn open(path: PathBuf) -> io::Result<Cache> {
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let named = |line: &[u8]| {
            let (name, IgnoredAny, IgnoredAny) = serde_json::from_slice(line).ok()?;
            Some((name, [line, b"\n"].concat()))
        };
        let earlier = bytes.split(|&byte| byte == b'\n').filter_map(named).collect();
        Ok(Cache { path, earlier, file: Mutex::new(None) })
    }

    pub(super) fn recall<T: DeserializeOwned>(&self, name: &str, key: &str) -> Option<T> {
        let line = self.earlier.get(name)?;
        let (IgnoredAny, saved_key, value): (_, String, T) = serde_json::from_slice(line).ok()?;
        (saved_key == key).then_some(value)
    }

    pub(super) fn keep(&self, name: &str, key: &str, value: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(&(name, key, value))? + "\n";
        match &mut *lock(&self.file) {
            Some(file) => file.write_all(line.as_bytes()),
            unopened => unopened.insert(self.compact()?).write_all(line.as_bytes()),
        }
    }

    /// Replaces the file with one that has only whole and current lines.
    fn compact(&self) -> io::Result<File> {
        let draft = self.path.with_extension("new");
        let mut file = File::create(&draft)?;
        self.earlier.values().try_for_each(|line| file.write_all(line))?;
        fs::rename(draft, &self.path).map(|()| file)
    }
}

/// Keeps all that failed runs printed, where the record has only a part. Each different text is a
/// compressed file, named by its digest.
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

    /// Returns the whole output, if it was kept.
    pub fn output(&self, printed: &Printed) -> Option<String> {
        self.read(&printed.output, &printed.digest)
    }

    /// Returns the whole of stderr, if it was kept.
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

    /// Counts these bytes as used, or returns false if there is no room for them.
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

    /// Returns the text with this digest, which may be the `recorded` one.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_whole_line_of_a_name_is_recalled_and_only_by_its_key() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Cache::open(folder.path().join("cache.jsonl")).unwrap();
        let first = open();
        for (name, key, value) in [("a", "old", 1), ("a", "new", 2), ("b", "cut", 3)] {
            first.keep(name, key, &value).unwrap();
        }
        let file = first.file.into_inner().unwrap().unwrap();
        file.set_len(file.metadata().unwrap().len() - 2).unwrap();
        drop(file);

        open().keep("c", "next", &4).unwrap();
        let asked = [("a", "old"), ("a", "new"), ("b", "cut"), ("c", "next")];
        let recalled = asked.map(|(name, key)| open().recall::<u32>(name, key));
        assert_eq!(recalled, [None, Some(2), None, Some(4)]);
    }
}
