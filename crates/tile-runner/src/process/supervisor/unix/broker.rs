//! Answers the system calls for which Landlock has no fitting rule.
//!
//! seccomp cannot read a path, so it hands each such call to a thread of the supervisor. That
//! thread carries out the call for the program, or lets it go on. Landlock still binds a call that
//! goes on, so a program gains nothing by changing the path meanwhile.
//!
//! Landlock withholds `/proc` and `/dev/shm`, as all runs share them. The broker gives a run the
//! entries of that run's processes, and shared memory that no other run has.

use std::array::IntoIter;
use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use libc::c_long;
use rustix::fs::{MemfdFlags, Mode, OFlags, ResolveFlags, memfd_create, openat2};
use rustix::io::Errno;
use seccompiler::SeccompAction;

use super::sample::listed_number;
use super::spawn::check;
use crate::process::confine;
use crate::process::protocol::{Grants, Job, Setup};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// These three may name a file in `/proc` or `/dev/shm`.
    Open,
    Link,
    Unlink,
    /// The mode follows the file among the call's arguments.
    SetMode,
    /// On a program's files these calls succeed and do nothing.
    SetOwnerOrTime,
}

/// How a call names its file.
#[derive(Clone, Copy, PartialEq)]
enum NamedBy {
    Path,
    Descriptor,
    /// A folder's descriptor and a path from there. With no path, the descriptor is the file's.
    DescriptorAndPath,
}

const CALLS: &[(c_long, Action, NamedBy)] = &[
    (libc::SYS_openat, Action::Open, NamedBy::DescriptorAndPath),
    (libc::SYS_linkat, Action::Link, NamedBy::DescriptorAndPath),
    (libc::SYS_unlinkat, Action::Unlink, NamedBy::DescriptorAndPath),
    (libc::SYS_fchmod, Action::SetMode, NamedBy::Descriptor),
    (libc::SYS_fchmodat, Action::SetMode, NamedBy::DescriptorAndPath),
    (452, Action::SetMode, NamedBy::DescriptorAndPath), // fchmodat2
    (libc::SYS_fchown, Action::SetOwnerOrTime, NamedBy::Descriptor),
    (libc::SYS_fchownat, Action::SetOwnerOrTime, NamedBy::DescriptorAndPath),
    (libc::SYS_utimensat, Action::SetOwnerOrTime, NamedBy::DescriptorAndPath),
];

/// The calls that newer processors do without.
#[cfg(target_arch = "x86_64")]
const OLDER_CALLS: &[(c_long, Action, NamedBy)] = &[
    (libc::SYS_open, Action::Open, NamedBy::Path),
    (libc::SYS_link, Action::Link, NamedBy::Path),
    (libc::SYS_unlink, Action::Unlink, NamedBy::Path),
    (libc::SYS_chmod, Action::SetMode, NamedBy::Path),
    (libc::SYS_chown, Action::SetOwnerOrTime, NamedBy::Path),
    (libc::SYS_lchown, Action::SetOwnerOrTime, NamedBy::Path),
    (libc::SYS_utime, Action::SetOwnerOrTime, NamedBy::Path),
    (libc::SYS_utimes, Action::SetOwnerOrTime, NamedBy::Path),
    (libc::SYS_futimesat, Action::SetOwnerOrTime, NamedBy::DescriptorAndPath),
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS: &[(c_long, Action, NamedBy)] = &[];

/// A process can have only one listener, and a supervisor has one run at a time.
static CURRENT_RUN: Mutex<CurrentRun> = Mutex::new(NO_RUN);
const NO_RUN: CurrentRun = CurrentRun { writable: Vec::new(), shared_memory: None };

struct CurrentRun {
    /// The folders in which the program may change modes.
    writable: Vec<PathBuf>,
    /// None where there is no Landlock, and the program has the machine's `/dev/shm`.
    shared_memory: Option<SharedMemory>,
}

enum Answer {
    GoOn,
    /// The broker has carried out the call, which returns this.
    Done(i32),
}

fn current_run() -> MutexGuard<'static, CurrentRun> {
    CURRENT_RUN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Binds this thread and all that it starts. It must come before any other filter, so that the
/// answering thread is bound by none.
pub fn start() -> io::Result<()> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        if let Ok(listener) = receiver.recv() {
            while answer_next(&listener).is_ok() {}
        }
    })?;
    let calls_that = |is_wanted: fn(Action) -> bool| {
        let calls = CALLS.iter().chain(OLDER_CALLS);
        confine::always(calls.filter(|call| is_wanted(call.1)).map(|call| call.0))
    };
    if let Ok(listener) = listen_for(calls_that(|_| true)) {
        return sender.send(listener).map_err(io::Error::other);
    }
    // A process can have only one listener, and some containers have taken it. Then no call
    // changes a mode, an owner or a time.
    confine::answer_with(calls_that(|action| action == Action::SetMode), 0)?;
    confine::answer_with(calls_that(|action| action == Action::SetOwnerOrTime), libc::EPERM)
}

pub fn begin_run(job: &Job, setup: &Setup) {
    let writable = setup.writable.iter().chain([&job.folder]).map(Into::into).collect();
    let shared_memory = job.grants.as_ref().map(SharedMemory::new);
    *current_run() = CurrentRun { writable, shared_memory };
}

/// Frees the run's shared memory.
pub fn end_run() {
    *current_run() = NO_RUN;
}

pub fn shared_files() -> Vec<fs::Metadata> {
    let run = current_run();
    let files = run.shared_memory.iter().flat_map(|memory| memory.files.values());
    files.flat_map(File::metadata).collect()
}

fn answer_next(listener: &OwnedFd) -> io::Result<()> {
    // SAFETY: the request wants a zeroed `seccomp_notif`, which it fills in.
    let received = unsafe {
        let mut call: libc::seccomp_notif = std::mem::zeroed();
        request(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call).map(|_| call)
    };
    let call = match received {
        // The caller was killed meanwhile.
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        received => received?,
    };
    let (val, error, flags) = match answer(&call, listener) {
        Ok(Answer::GoOn) => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Ok(Answer::Done(value)) => (value.into(), 0, 0),
        Err(error) => (0, -error.raw_os_error().unwrap_or(libc::EPERM), 0),
    };
    let mut response = libc::seccomp_notif_resp { id: call.id, val, error, flags };
    // SAFETY: the request reads a `seccomp_notif_resp`. It fails only if the caller is gone.
    let _ = unsafe { request(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    Ok(())
}

fn answer(call: &libc::seccomp_notif, listener: &OwnedFd) -> io::Result<Answer> {
    let mut calls = CALLS.iter().chain(OLDER_CALLS);
    let known = calls.find(|known| known.0 == c_long::from(call.data.nr));
    let &(_, action, named_by) = known.ok_or(Errno::PERM)?;
    if matches!(action, Action::SetMode | Action::SetOwnerOrTime) {
        return change_file(call, action, named_by).map(|()| Answer::Done(0));
    }
    // The filter binds the supervisor's main thread too.
    if call.pid == std::process::id() {
        return Ok(Answer::GoOn);
    }
    let mut arguments = call.data.args.into_iter();
    let Some(path) = next_path(call.pid, &mut arguments, named_by) else {
        return Ok(Answer::GoOn);
    };
    let flags = OFlags::from_bits_retain(arguments.clone().next().unwrap_or(0) as u32);
    if let (Action::Open, Ok(entry)) = (action, path.strip_prefix("/proc")) {
        let file = open_process_entry(call.pid, entry, flags);
        return file.map_or(Ok(Answer::GoOn), |file| hand_over(listener, call.id, &file, flags));
    }

    let mut run = current_run();
    let Some(memory) = run.shared_memory.as_mut().filter(|memory| memory.covers(&path)) else {
        return Ok(Answer::GoOn);
    };
    // A call that a killed program left behind must not reach the next run's memory.
    // SAFETY: the request reads a call's id.
    unsafe { request(listener, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut { call.id })? };
    match action {
        Action::Open => {
            let file = memory.open(path, flags)?;
            // The caller may be slow to take the file, and samples must not wait for it.
            drop(run);
            hand_over(listener, call.id, &file, flags)
        }
        Action::Unlink => memory.unlink(&path).map(|()| Answer::Done(0)),
        _ => {
            let new = next_path(call.pid, &mut arguments, named_by).unwrap_or_default();
            memory.link(&path, new).map(|()| Answer::Done(0))
        }
    }
}

/// Installs a filter that holds these calls until they are answered through the descriptor.
fn listen_for(calls: confine::Calls) -> io::Result<OwnedFd> {
    const WAKE_ON_THE_SAME_CORE: libc::c_ulong = 1;
    // seccompiler has no such action, so another stands in for it and is then replaced.
    let stand_in = SeccompAction::Trace(0);
    let mut program = confine::filter(calls, stand_in.clone())?;
    let stand_in = u32::from(stand_in);
    for instruction in &mut program {
        if u32::from(instruction.code) == libc::BPF_RET && instruction.k == stand_in {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let program =
        libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: `program` points at live instructions in the kernel's layout, and the descriptor
    // that the call returns is new. The last request takes no pointer.
    unsafe {
        let install = |flags: libc::c_ulong| {
            let flags = flags | libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
            check(libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
                as _)
        };
        // Older kernels lack both options, which only spare a call from signals and from waiting.
        let listener =
            install(libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|_| install(0))?;
        libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, WAKE_ON_THE_SAME_CORE);
        Ok(OwnedFd::from_raw_fd(listener))
    }
}

/// # Safety
///
/// `T` must be the type that the request `code` reads or writes.
unsafe fn request<T>(listener: &OwnedFd, code: libc::Ioctl, value: &mut T) -> io::Result<i32> {
    loop {
        // SAFETY: the caller vouches for the type.
        match check(unsafe { libc::ioctl(listener.as_raw_fd(), code, &raw mut *value) }) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Gives the caller a copy of `file`, as the result of its call.
fn hand_over(listener: &OwnedFd, id: u64, file: &OwnedFd, wanted: OFlags) -> io::Result<Answer> {
    let (srcfd, newfd_flags) = (file.as_raw_fd() as u32, (wanted & OFlags::CLOEXEC).bits());
    let mut copy = libc::seccomp_notif_addfd { id, flags: 0, srcfd, newfd: 0, newfd_flags };
    // SAFETY: the request reads a `seccomp_notif_addfd`.
    unsafe { request(listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut copy) }.map(Answer::Done)
}

/// Takes a path from a call's arguments. One that counts from the current folder stays relative.
fn next_path(thread: u32, arguments: &mut IntoIter<u64, 6>, named_by: NamedBy) -> Option<PathBuf> {
    let folder = if named_by == NamedBy::Path { libc::AT_FDCWD } else { arguments.next()? as i32 };
    let path = read_path(thread, arguments.next()?).ok()?;
    if folder == libc::AT_FDCWD || path.is_absolute() {
        return Some(path);
    }
    Some(fs::read_link(format!("/proc/{thread}/fd/{folder}")).ok()?.join(path))
}

/// The C string at `address` in another process.
fn read_path(thread: u32, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    // Few paths are long, and a short read seldom has to fetch a second page.
    for length in [256, bytes.len()] {
        let ours = libc::iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: length };
        let theirs = libc::iovec { iov_base: address as _, iov_len: length };
        // SAFETY: the call writes at most `length` bytes to `bytes`.
        let count = unsafe { libc::process_vm_readv(thread as _, &ours, 1, &theirs, 1, 0) };
        if let Ok(string) = CStr::from_bytes_until_nul(&bytes[..check(count as _)? as usize]) {
            return Ok(Path::new(OsStr::from_bytes(string.to_bytes())).to_owned());
        }
    }
    Err(Errno::NAMETOOLONG.into())
}

/// Lets a program change the modes of the files in the folders that it may write, and of no others.
///
/// Landlock does not govern `chmod`, `chown` or `utime`, and to refuse them all would break
/// `shutil.copy` and every linker. So the broker finds the file itself.
fn change_file(call: &libc::seccomp_notif, action: Action, named_by: NamedBy) -> io::Result<()> {
    let writable = current_run().writable.clone();
    let [first, second, third, ..] = call.data.args;
    let (descriptor, path_address, mode) = match named_by {
        NamedBy::Path => (libc::AT_FDCWD, first, second),
        NamedBy::Descriptor => (first as i32, 0, second),
        NamedBy::DescriptorAndPath => (first as i32, second, third),
    };

    let mut path = PathBuf::from(match descriptor {
        libc::AT_FDCWD => format!("/proc/{}/cwd", call.pid),
        _ => format!("/proc/{}/fd/{descriptor}", call.pid),
    });
    if path_address != 0 {
        path.extend(&read_path(call.pid, path_address)?);
    }
    // The file is held open from the check to the change, so the program cannot swap it.
    let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let held = format!("/proc/self/fd/{}", file.as_raw_fd());
    let real = fs::read_link(&held)?;
    if !writable.iter().any(|folder| real.starts_with(folder)) {
        return Err(Errno::PERM.into());
    }
    if action == Action::SetMode {
        // The judge must still be able to measure, read and remove it.
        let ours = if fs::metadata(&held)?.is_dir() { 0o700 } else { 0o600 };
        rustix::fs::chmod(&held, Mode::from_raw_mode(mode as u32 & 0o777 | ours))?;
    }
    Ok(())
}

const SHARED_FOLDER: &str = "/dev/shm";
/// Each takes one of the supervisor's descriptors, of which there may be only 1,024.
const MAX_SHARED_FILES: usize = 900;

/// Opens `/proc/ENTRY` for `thread` to read, if the entry belongs to a process of this run.
fn open_process_entry(thread: u32, entry: &Path, flags: OFlags) -> Option<OwnedFd> {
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
struct SharedMemory {
    files: BTreeMap<PathBuf, File>,
    /// The real files that the user has granted there.
    granted: Vec<PathBuf>,
}

impl SharedMemory {
    fn new(grants: &Grants) -> SharedMemory {
        let granted = grants.read.iter().chain(&grants.write).map(Path::new);
        let granted = granted.filter(|path| path.starts_with(SHARED_FOLDER)).map(Path::to_owned);
        SharedMemory { files: BTreeMap::new(), granted: granted.collect() }
    }

    fn covers(&self, path: &Path) -> bool {
        path.parent() == Some(SHARED_FOLDER.as_ref())
            && !self.granted.iter().any(|granted| path.starts_with(granted))
    }

    fn open(&mut self, path: PathBuf, flags: OFlags) -> io::Result<OwnedFd> {
        let is_missing = !self.files.contains_key(&path);
        if flags.contains(OFlags::CREATE) && (is_missing || flags.contains(OFlags::EXCL)) {
            self.add(path.clone(), memfd_create("shared", MemfdFlags::CLOEXEC)?.into())?;
        }
        // Opened again, the file has a separate position and access mode.
        let held = format!("/proc/self/fd/{}", self.file(&path)?.as_raw_fd());
        let kept = OFlags::WRONLY | OFlags::RDWR | OFlags::APPEND | OFlags::TRUNC;
        Ok(rustix::fs::open(held, OFlags::CLOEXEC | flags & kept, Mode::empty())?)
    }

    fn link(&mut self, old: &Path, new: PathBuf) -> io::Result<()> {
        self.add(new, self.file(old)?.try_clone()?)
    }

    fn unlink(&mut self, path: &Path) -> io::Result<()> {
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
