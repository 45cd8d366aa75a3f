//! The copy of a program's files in which it runs.
//!
//! Nothing may pass from one run to the next, since the next may be shown to the student when the
//! last was a hidden case. A copy is used again only while it cannot be told from a fresh one.

use std::fs::{self, File, FileTimes, Metadata, Permissions};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::folder::{self, Folder};
use super::wire::FolderSize;

const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

/// Windows updates a folder's times late, and a file there can have hidden streams.
const CAN_TELL_CHANGES: bool = cfg!(unix);

pub(super) struct WorkingCopy {
    pub folder: Folder,
    pub original: Option<PathBuf>,
    pub size: FolderSize,
    entries: Vec<CopiedEntry>,
}

/// A file or a folder, as it was when it was copied.
struct CopiedEntry {
    path: PathBuf,
    /// None for a folder.
    original_file: Option<PathBuf>,
    stamp: Stamp,
}

/// What a program can see of a file beside its content.
#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    accessed: SystemTime,
    permissions: Permissions,
    length: u64,
    /// Whatever sets a time or a mode sets this too.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> io::Result<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Ok(Stamp {
            modified: metadata.modified()?,
            accessed: metadata.accessed()?,
            permissions: metadata.permissions(),
            length: metadata.len(),
            #[cfg(unix)]
            status_changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

impl WorkingCopy {
    pub fn new(folder: Folder, original: Option<&Path>) -> io::Result<WorkingCopy> {
        let mut copied = vec![(folder.path().to_owned(), None)];
        let mut pending =
            Vec::from_iter(original.map(|from| (from.to_owned(), folder.path().to_owned())));
        while let Some((from, to)) = pending.pop() {
            for entry in fs::read_dir(from)? {
                let entry = entry?;
                let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
                if kind.is_symlink() {
                    folder::symlink(&fs::read_link(entry.path())?, &copy)?;
                } else if kind.is_dir() {
                    fs::create_dir(&copy)?;
                    pending.push((entry.path(), copy.clone()));
                    copied.push((copy, None));
                } else if kind.is_file() {
                    fs::copy(entry.path(), &copy)?;
                    copied.push((copy, Some(entry.path())));
                }
            }
        }
        let size = folder::measure(folder.path(), u64::MAX);
        if !CAN_TELL_CHANGES {
            copied.clear();
        }
        // An old time of writing shows a change however coarse the clock is. A time of reading in
        // the future is one that Linux leaves alone.
        let now = SystemTime::now();
        let times = FileTimes::new().set_modified(now - YEAR).set_accessed(now + YEAR);
        let mut entries = Vec::new();
        for (path, original_file) in copied {
            let file = File::open(&path)?;
            file.set_times(times)?;
            entries.push(CopiedEntry { path, original_file, stamp: Stamp::of(&file.metadata()?)? });
        }
        Ok(WorkingCopy { folder, original: original.map(Path::to_owned), size, entries })
    }

    pub fn is_untouched(&self) -> bool {
        CAN_TELL_CHANGES && self.entries.iter().all(|entry| entry.is_untouched().unwrap_or(false))
    }
}

impl CopiedEntry {
    fn is_untouched(&self) -> io::Result<bool> {
        if Stamp::of(&self.path.symlink_metadata()?)? != self.stamp {
            return Ok(false);
        }
        // On some file systems, a write through mapped memory changes no time.
        self.original_file.as_ref().map_or(Ok(true), |original| begins_with(&self.path, original))
    }
}

fn begins_with(file: &Path, other: &Path) -> io::Result<bool> {
    const CHUNK: usize = 64 << 10;
    let (mut file, mut other) =
        (File::open(file)?, BufReader::with_capacity(CHUNK, File::open(other)?));
    let mut buffer = Vec::new();
    loop {
        let expected = other.fill_buf()?;
        buffer.resize(expected.len(), 0);
        file.read_exact(&mut buffer)?;
        if expected.is_empty() || buffer != expected {
            return Ok(expected.is_empty());
        }
        other.consume(buffer.len());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn original() -> Folder {
        let original = Folder::temporary().unwrap();
        fs::create_dir(original.path().join("data")).unwrap();
        fs::write(original.path().join("data/goal"), "123").unwrap();
        original
    }

    #[test]
    fn any_change_to_a_working_copy_shows() {
        let original = original();
        let changes: [fn(&Path) -> io::Result<()>; 5] = [
            |copy| fs::write(copy.join("data/goal"), "321"),
            |copy| fs::write(copy.join("data/new"), ""),
            |copy| fs::remove_file(copy.join("data/goal")),
            |copy| fs::rename(copy.join("data"), copy.join("moved")),
            |copy| folder::make_executable(&copy.join("data/goal")),
        ];
        for change in changes {
            let folder = Folder::temporary().unwrap();
            let copy = WorkingCopy::new(folder, Some(original.path())).unwrap();
            assert!(copy.is_untouched());
            change(copy.folder.path()).unwrap();
            assert!(!copy.is_untouched());
        }
    }

    #[test]
    fn a_change_that_leaves_every_time_as_it_was_shows() {
        let original = original();
        let mut copy =
            WorkingCopy::new(Folder::temporary().unwrap(), Some(original.path())).unwrap();
        fs::write(copy.folder.path().join("data/goal"), "321").unwrap();
        for entry in &mut copy.entries {
            entry.stamp = Stamp::of(&entry.path.metadata().unwrap()).unwrap();
        }
        assert!(!copy.is_untouched());
    }
}
