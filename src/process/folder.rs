//! Folders that programs write in, and that may therefore hold anything afterwards.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::wire::Size;

/// A folder that is removed on drop, whatever a program has left in it.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub(super) fn temporary() -> io::Result<Folder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Folder(builder.prefix("tile-judge-").tempdir()?.keep().canonicalize()?))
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

/// A copy of a program's files, which serves run after run until one changes it.
pub(super) struct WorkingCopy {
    pub folder: Folder,
    pub original: Option<PathBuf>,
    pub size: Size,
    /// Every file and folder. Each is backdated, so that any change shows in its time.
    entries: Vec<PathBuf>,
}

fn backdated() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

impl WorkingCopy {
    pub fn new(folder: Folder, original: Option<&Path>) -> io::Result<WorkingCopy> {
        let mut entries = vec![folder.path().to_owned()];
        let mut pending =
            Vec::from_iter(original.map(|from| (from.to_owned(), entries[0].clone())));
        while let Some((from, to)) = pending.pop() {
            for entry in fs::read_dir(from)? {
                let entry = entry?;
                let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
                if kind.is_symlink() {
                    symlink(&fs::read_link(entry.path())?, &copy)?;
                } else if kind.is_dir() {
                    fs::create_dir(&copy)?;
                    pending.push((entry.path(), copy.clone()));
                    entries.push(copy);
                } else if kind.is_file() {
                    fs::copy(entry.path(), &copy)?;
                    entries.push(copy);
                }
            }
        }
        for entry in &entries {
            File::open(entry)?.set_modified(backdated())?;
        }
        let size = measure(folder.path(), u64::MAX);
        Ok(WorkingCopy { folder, original: original.map(Path::to_owned), size, entries })
    }

    pub fn is_untouched(&self) -> bool {
        let modified = |entry: &PathBuf| entry.symlink_metadata()?.modified();
        self.entries.iter().all(|entry| modified(entry).is_ok_and(|time| time == backdated()))
    }
}

/// What `folder` holds, counted no further than `most_entries`. One that can be written where it
/// cannot be measured counts as boundless.
pub(super) fn measure(folder: &Path, most_entries: u64) -> Size {
    let mut size = Size::default();
    let mut pending = vec![(folder.to_owned(), false)];
    while let Some((folder, read_only)) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && read_only => continue,
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => continue,
                _ => return Size { bytes: u64::MAX, entries: u64::MAX },
            },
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
    return metadata.len().max(std::os::unix::fs::MetadataExt::blocks(metadata) * 512);
    #[cfg(not(unix))]
    metadata.len()
}

/// The path of `name` below `folder`, with nothing there yet and no link on the way.
pub(super) fn make_way(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.components() {
        match part {
            Component::CurDir => continue,
            Component::Normal(part) => {
                fs::create_dir_all(&path)?;
                path.push(part);
            }
            _ => return Err(io::Error::other("the name leads out of the working folder")),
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
    if path.canonicalize().ok()? != path || !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(unix)]
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(unix))]
pub fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_change_to_a_working_copy_shows() {
        let original = Folder::temporary().unwrap();
        fs::create_dir(original.path().join("data")).unwrap();
        fs::write(original.path().join("data/goal"), "123").unwrap();
        let changes: [fn(&Path) -> io::Result<()>; 4] = [
            |at| fs::write(at.join("data/goal"), "321"),
            |at| fs::write(at.join("data/new"), ""),
            |at| fs::remove_file(at.join("data/goal")),
            |at| fs::rename(at.join("data"), at.join("moved")),
        ];
        for change in changes {
            let folder = Folder::temporary().unwrap();
            let copy = WorkingCopy::new(folder, Some(original.path())).unwrap();
            assert_eq!(fs::read(copy.folder.path().join("data/goal")).unwrap(), b"123");
            assert!(copy.is_untouched());
            change(copy.folder.path()).unwrap();
            assert!(!copy.is_untouched());
        }
    }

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
}
