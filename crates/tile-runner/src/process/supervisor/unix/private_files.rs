//! What a run has of `/proc` and `/dev/shm`. Landlock withholds both, as all runs share them. The
//! broker gives a run the entries of its own processes, and shared memory that no other run has.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, Mode, OFlags, ResolveFlags, memfd_create, openat2};
use rustix::io::Errno;

use super::sample::listed_number;
use crate::process::wire::Grants;

const SHARED_FOLDER: &str = "/dev/shm";
/// Each takes one of the supervisor's descriptors, of which there may be only 1,024.
const MAX_SHARED_FILES: usize = 900;

/// Opens `/proc/ENTRY` for `thread` to read, if the entry belongs to a process of this run.
pub fn open_own_process_entry(thread: u32, entry: &Path, flags: OFlags) -> Option<OwnedFd> {
    let mut parts = entry.iter();
    let caller = || listed_number(thread, "status", "Tgid:");
    let (process, start) = match parts.next()?.to_str()? {
        "self" => (caller()?, ".".into()),
        "thread-self" => (caller()?, format!("task/{thread}")),
        "mounts" => (caller()?, "mounts".into()),
        number => (number.parse().ok()?, ".".into()),
    };
    let inside = PathBuf::from_iter([start.as_ref()].into_iter().chain(parts));
    // Every process's `net` lists the sockets of the whole machine.
    if flags.intersects(OFlags::WRONLY | OFlags::RDWR) || inside.iter().any(|part| part == "net") {
        return None;
    }
    // The folder is opened first, so that it cannot be that of a later process with the same id.
    let folder = File::open(format!("/proc/{process}")).ok().filter(|_| is_of_this_run(process))?;
    // Links such as `root` and `fd/0` lead anywhere, so they are left to Landlock.
    let within = ResolveFlags::BENEATH | ResolveFlags::NO_SYMLINKS;
    openat2(folder, inside, OFlags::CLOEXEC | flags & OFlags::DIRECTORY, Mode::empty(), within).ok()
}

/// The supervisor has one run at a time, and adopts that run's orphans.
fn is_of_this_run(process: u64) -> bool {
    let parent = |process: &u64| listed_number(process, "status", "PPid:");
    std::iter::successors(parent(&process), parent).any(|id| id == u64::from(std::process::id()))
}

/// The files that one run has made in `/dev/shm`, as POSIX semaphores and shared memory do.
pub struct SharedMemory {
    files: BTreeMap<PathBuf, File>,
    /// The real files that the user has granted there.
    granted: Vec<PathBuf>,
}

impl SharedMemory {
    pub fn new(grants: &Grants) -> SharedMemory {
        let granted = grants.read.iter().chain(&grants.write).map(Path::new);
        let granted = granted.filter(|path| path.starts_with(SHARED_FOLDER)).map(Path::to_owned);
        SharedMemory { files: BTreeMap::new(), granted: granted.collect() }
    }

    pub fn covers(&self, path: &Path) -> bool {
        path.parent() == Some(SHARED_FOLDER.as_ref())
            && !self.granted.iter().any(|granted| path.starts_with(granted))
    }

    pub fn files(&self) -> impl Iterator<Item = fs::Metadata> {
        self.files.values().flat_map(File::metadata)
    }

    pub fn open(&mut self, path: PathBuf, flags: OFlags) -> io::Result<OwnedFd> {
        let is_missing = !self.files.contains_key(&path);
        if flags.contains(OFlags::CREATE) && (is_missing || flags.contains(OFlags::EXCL)) {
            self.add(path.clone(), memfd_create("shared", MemfdFlags::CLOEXEC)?.into())?;
        }
        // Opened again, the file has a position and an access mode of its own.
        let held = format!("/proc/self/fd/{}", self.file(&path)?.as_raw_fd());
        let kept = OFlags::WRONLY | OFlags::RDWR | OFlags::APPEND | OFlags::TRUNC;
        Ok(rustix::fs::open(held, OFlags::CLOEXEC | flags & kept, Mode::empty())?)
    }

    pub fn link(&mut self, old: &Path, new: PathBuf) -> io::Result<()> {
        self.add(new, self.file(old)?.try_clone()?)
    }

    pub fn unlink(&mut self, path: &Path) -> io::Result<()> {
        Ok(self.files.remove(path).map(drop).ok_or(Errno::NOENT)?)
    }

    fn file(&self, path: &Path) -> Result<&File, Errno> {
        self.files.get(path).ok_or(Errno::NOENT)
    }

    fn add(&mut self, path: PathBuf, file: File) -> io::Result<()> {
        if self.files.contains_key(&path) {
            return Err(Errno::EXIST.into());
        }
        if !self.covers(&path) || self.files.len() >= MAX_SHARED_FILES {
            return Err(Errno::ACCESS.into());
        }
        self.files.insert(path, file);
        Ok(())
    }
}
