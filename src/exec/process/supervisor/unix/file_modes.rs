//! Lets a program change the modes of its own files, and of no others.
//!
//! Landlock does not govern `chmod`, `chown` or `utime`, and seccomp cannot read a path. To refuse
//! them all would break `shutil.copy` and every linker. So seccomp hands each such call to a thread
//! of the supervisor, which finds the file itself and acts only where the program may write.

use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use libc::c_long;
use rustix::fs::{Mode, OFlags};
use seccompiler::SeccompAction;

use super::check;
use crate::common::parallel::lock;
use crate::exec::process::confine;

/// How a call names its file.
#[derive(Clone, Copy)]
enum NamedBy {
    Path,
    Descriptor,
    /// A folder's descriptor and a path from there. With no path, the descriptor is the file's.
    DescriptorAndPath,
}

/// The calls that set a mode, which follows the file among their arguments.
const SET_MODE: &[(c_long, NamedBy)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, NamedBy::Path),
    (libc::SYS_fchmod, NamedBy::Descriptor),
    (libc::SYS_fchmodat, NamedBy::DescriptorAndPath),
    (452, NamedBy::DescriptorAndPath), // fchmodat2
];

/// The calls that set an owner or a time. On a program's own files they succeed and do nothing.
const SET_OWNER_OR_TIME: &[(c_long, NamedBy)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, NamedBy::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, NamedBy::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utime, NamedBy::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utimes, NamedBy::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_futimesat, NamedBy::DescriptorAndPath),
    (libc::SYS_fchown, NamedBy::Descriptor),
    (libc::SYS_fchownat, NamedBy::DescriptorAndPath),
    (libc::SYS_utimensat, NamedBy::DescriptorAndPath),
];

/// The supervisor's handle on the thread that answers these calls.
pub struct ModeGuard {
    writable: Vec<PathBuf>,
    /// Those, and the working folder.
    allowed: Arc<Mutex<Vec<PathBuf>>>,
}

impl ModeGuard {
    /// `writable` is what the user lets programs write, beside their working folders.
    pub fn new(writable: &[OsString]) -> ModeGuard {
        ModeGuard {
            writable: writable.iter().map(PathBuf::from).collect(),
            allowed: Arc::default(),
        }
    }

    /// Binds this thread and all that it starts. It must come before any other filter, so that the
    /// answering thread is bound by none.
    pub fn start(&self) -> io::Result<()> {
        let (sender, receiver) = mpsc::channel();
        let allowed = Arc::clone(&self.allowed);
        thread::Builder::new().spawn(move || {
            if let Ok(listener) = receiver.recv() {
                while answer_next(&listener, &allowed).is_ok() {}
            }
        })?;
        let numbers = |calls: &[(c_long, NamedBy)]| Vec::from_iter(calls.iter().map(|call| call.0));
        match listen_for(&[numbers(SET_MODE), numbers(SET_OWNER_OR_TIME)].concat()) {
            Ok(listener) => sender.send(listener).map_err(io::Error::other),
            // A process can have only one listener, and some containers have their own.
            Err(_) => {
                confine::answer_with(&numbers(SET_MODE), &[], 0)?;
                confine::answer_with(&numbers(SET_OWNER_OR_TIME), &[], libc::EPERM)
            }
        }
    }

    pub fn allow_only(&self, folder: &OsStr) {
        *lock(&self.allowed) = [&self.writable[..], &[folder.into()]].concat();
    }
}

/// Installs a filter that holds these calls until they are answered through the descriptor.
fn listen_for(calls: &[c_long]) -> io::Result<OwnedFd> {
    // seccompiler has no such action, so another stands in for it and is then replaced.
    let stand_in = SeccompAction::Trace(0);
    let mut program = confine::filter(calls, &[], stand_in.clone()).map_err(io::Error::other)?;
    let stand_in = u32::from(stand_in);
    for instruction in &mut program {
        if u32::from(instruction.code) == libc::BPF_RET && instruction.k == stand_in {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let program =
        libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: `program` points at live instructions in the kernel's layout, and the descriptor
    // that the call returns is new.
    unsafe {
        let listener = check(libc::syscall(libc::SYS_seccomp, mode, flags, &program) as _)?;
        Ok(OwnedFd::from_raw_fd(listener))
    }
}

fn answer_next(listener: &OwnedFd, allowed: &Mutex<Vec<PathBuf>>) -> io::Result<()> {
    // SAFETY: the call wants a zeroed `seccomp_notif`, which it fills in.
    let received = unsafe {
        let mut call: libc::seccomp_notif = std::mem::zeroed();
        check(libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call))
            .map(|_| call)
    };
    let call = match received {
        Ok(call) => call,
        // A signal came, or the caller was killed meanwhile.
        Err(error) if matches!(error.raw_os_error(), Some(libc::EINTR | libc::ENOENT)) => {
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    let allowed = lock(allowed).clone();
    let errno = match carry_out(&call, &allowed) {
        Ok(()) => 0,
        Err(error) => error.raw_os_error().unwrap_or(libc::EPERM),
    };
    let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: -errno, flags: 0 };
    // SAFETY: `answer` is live. The call fails only if the caller is gone.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer) };
    Ok(())
}

fn carry_out(call: &libc::seccomp_notif, allowed: &[PathBuf]) -> io::Result<()> {
    let refusal = || io::Error::from_raw_os_error(libc::EPERM);
    let is_this_call = |known: &&(c_long, NamedBy)| known.0 == c_long::from(call.data.nr);
    let mut known = SET_MODE.iter().chain(SET_OWNER_OR_TIME);
    let &(_, named_by) = known.find(is_this_call).ok_or_else(refusal)?;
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
        path.extend(Path::new(&read_string(call.pid, path_address)?));
    }
    // The file is held open from the check to the change, so the program cannot swap it.
    let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let held = format!("/proc/self/fd/{}", file.as_raw_fd());
    let real = fs::read_link(&held)?;
    if !allowed.iter().any(|folder| real.starts_with(folder)) {
        return Err(refusal());
    }
    if SET_MODE.iter().any(|known| is_this_call(&known)) {
        // The judge must still be able to measure, read and remove it.
        let ours = if fs::metadata(&held)?.is_dir() { 0o700 } else { 0o600 };
        rustix::fs::chmod(&held, Mode::from_raw_mode(mode as u32 & 0o777 | ours))?;
    }
    Ok(())
}

/// The C string at `address` in another process.
fn read_string(pid: u32, address: u64) -> io::Result<OsString> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(format!("/proc/{pid}/mem"))?.read_at(&mut bytes, address)?;
    let string = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
    Ok(OsStr::from_bytes(string.to_bytes()).to_owned())
}
