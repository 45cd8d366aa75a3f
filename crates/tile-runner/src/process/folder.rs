//! Folders that programs write in, and that may therefore hold anything afterwards.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::wire::FolderSize;

/// A folder that is removed on drop, whatever a program has left in it.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub(super) fn temporary() -> io::Result<Folder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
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

/// What `folder` holds, counted no further than `most_entries`. One that can be written where it
/// cannot be measured counts as boundless.
pub(super) fn measure(folder: &Path, most_entries: u64) -> FolderSize {
    let mut size = FolderSize::default();
    let mut pending = vec![(folder.to_owned(), false)];
    while let Some((folder, read_only)) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && read_only => continue,
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => continue,
                _ => return FolderSize { bytes: u64::MAX, entries: u64::MAX },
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
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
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

#[cfg(all(test, unix))]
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
}
