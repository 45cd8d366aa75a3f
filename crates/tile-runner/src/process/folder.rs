//! Folders that programs write in, and that may therefore hold anything afterwards.

use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, BufRead, BufReader, Read};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

/// A folder that is removed on drop, whatever a program has left in it.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub(super) fn temporary() -> io::Result<Folder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(PermissionsExt::from_mode(0o700));
        Ok(Folder(dunce::canonicalize(builder.prefix("tile-judge-").tempdir()?.keep())?))
    }

    pub(super) fn create(path: PathBuf) -> io::Result<Folder> {
        fs::create_dir(&path).map(|()| Folder(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FolderSize {
    pub bytes: u64,
    pub entries: u64,
}

/// Removes a folder, even if a program has taken the permissions from its subfolders.
pub(super) fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    let mut locked = vec![folder.to_owned()];
    while let Some(folder) = locked.pop() {
        let _ = make_executable(&folder);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        locked.extend(folders.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(folder);
}

/// Returns the size of `folder`, counted no further than `most_entries`. A subfolder that can be
/// written but not measured makes it boundless.
pub(super) fn measure(folder: &Path, most_entries: u64) -> FolderSize {
    let mut size = FolderSize::default();
    let mut pending = vec![(folder.to_owned(), false)];
    while let Some((folder, read_only)) = pending.pop() {
        let entries = match fs::read_dir(folder).map_err(|error| error.kind()) {
            Ok(entries) => entries,
            Err(io::ErrorKind::PermissionDenied) if read_only => continue,
            Err(io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => continue,
            Err(_) => return FolderSize { bytes: u64::MAX, entries: u64::MAX },
        };
        for entry in entries.flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            size.entries += 1;
            size.bytes = size.bytes.saturating_add(bytes_held(&metadata));
            if size.entries > most_entries {
                return size;
            }
            if metadata.is_dir() {
                pending.push((entry.path(), metadata.permissions().readonly()));
            }
        }
    }
    size
}

fn bytes_held(metadata: &fs::Metadata) -> u64 {
    #[cfg(unix)]
    return metadata.len().max(metadata.blocks() * 512);
    #[cfg(not(unix))]
    metadata.len()
}

/// Returns the path of `name` below `folder`, after removing any file or link on the way to it.
pub(super) fn make_way(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.components() {
        match part {
            Component::CurDir => continue,
            Component::Normal(part) => {
                fs::create_dir_all(&path)?;
                path.push(part);
            }
            Component::ParentDir if path != folder => {
                path.pop();
            }
            _ => return Err(io::Error::other("the name leads out of the submission")),
        }
        if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
            fs::remove_file(&path)?;
        }
    }
    Ok(path)
}

/// The first `most` bytes of the file at `path`, unless it is not a plain file or a link leads to
/// it. The program is dead by now, so nothing changes between the look and the read.
pub(super) fn read_plain(path: &Path, most: u64) -> Option<Vec<u8>> {
    if dunce::canonicalize(path).ok()? != path || !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(0o700))
}

#[cfg(unix)]
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Windows goes by a file's name.
#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

/// Windows updates a folder's times late, and a file there can have hidden streams.
const CAN_TELL_CHANGES: bool = cfg!(unix);

/// The copy of a program's files in which it runs.
///
/// Nothing may pass from one run to the next, since the next may be shown to the student when the
/// last was a hidden case. A copy is used again only while it cannot be told from a fresh one.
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
    metadata: Metadata,
}

/// Returns what a program can see of a file beside its content.
fn stamp(file: &Metadata) -> impl PartialEq + use<> {
    let stamp = (file.modified().ok(), file.accessed().ok(), file.permissions(), file.len());
    // Whatever sets a time or a mode sets this time too.
    #[cfg(unix)]
    let stamp = (stamp, file.ctime(), file.ctime_nsec());
    stamp
}

impl WorkingCopy {
    pub fn new(folder: Folder, original: Option<&Path>) -> io::Result<WorkingCopy> {
        let mut copied = vec![(folder.path().to_owned(), None)];
        for entry in original.into_iter().flat_map(|from| WalkDir::new(from).min_depth(1)) {
            let entry = entry?;
            let name = original.and_then(|from| entry.path().strip_prefix(from).ok());
            let copy = folder.path().join(name.expect("the entry is below the original"));
            if entry.file_type().is_symlink() {
                symlink(&fs::read_link(entry.path())?, &copy)?;
            } else if entry.file_type().is_dir() {
                fs::create_dir(&copy)?;
                copied.push((copy, None));
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), &copy)?;
                copied.push((copy, Some(entry.into_path())));
            }
        }
        let size = measure(folder.path(), u64::MAX);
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
            entries.push(CopiedEntry { path, original_file, metadata: file.metadata()? });
        }
        Ok(WorkingCopy { folder, original: original.map(Path::to_owned), size, entries })
    }

    pub fn is_untouched(&self) -> bool {
        CAN_TELL_CHANGES && self.entries.iter().all(|entry| entry.is_untouched().unwrap_or(false))
    }
}

impl CopiedEntry {
    fn is_untouched(&self) -> io::Result<bool> {
        if stamp(&self.path.symlink_metadata()?) != stamp(&self.metadata) {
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

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_neither_read_nor_written_through() {
        let (outside, work) = (Folder::temporary().unwrap(), Folder::temporary().unwrap());
        let secret = outside.path().join("secret");
        fs::write(&secret, "kept").unwrap();
        symlink(&secret, &work.path().join("file")).unwrap();
        symlink(outside.path(), &work.path().join("folder")).unwrap();
        for name in ["file", "folder/secret"] {
            assert_eq!(read_plain(&work.path().join(name), 9), None);
            let path = make_way(work.path(), Path::new(name)).unwrap();
            fs::write(&path, "new").unwrap();
            assert_eq!(read_plain(&path, 9).unwrap(), b"new");
        }
        assert_eq!(fs::read(secret).unwrap(), b"kept");
        assert!(make_way(work.path(), Path::new("../escape")).is_err());
    }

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
            |copy| make_executable(&copy.join("data/goal")),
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
            entry.metadata = entry.path.metadata().unwrap();
        }
        assert!(!copy.is_untouched());
    }
}
