//! Lets a program change the modes of its own files, and of no others.
//!
//! Landlock does not govern `chmod`, `chown` or `utime`, and to refuse them all would break
//! `shutil.copy` and every linker. So the broker finds the file itself, and acts only where the
//! program may write.

use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::{fs, io};

use libc::c_long;
use rustix::fs::{Mode, OFlags};

use crate::process::confine;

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

pub fn calls() -> impl Iterator<Item = c_long> {
    SET_MODE.iter().chain(SET_OWNER_OR_TIME).map(|call| call.0)
}

/// Where there can be no broker, none of these calls does anything.
pub fn answer_without_listener() -> io::Result<()> {
    let numbers = |calls: &[(c_long, NamedBy)]| confine::always(calls.iter().map(|call| call.0));
    confine::answer_with(numbers(SET_MODE), 0)?;
    confine::answer_with(numbers(SET_OWNER_OR_TIME), libc::EPERM)
}

/// `read_path` gives the path at an address in the caller's memory.
pub fn carry_out(
    call: &libc::seccomp_notif,
    allowed: &[PathBuf],
    read_path: impl Fn(u64) -> io::Result<PathBuf>,
) -> io::Result<()> {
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
        path.extend(&read_path(path_address)?);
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
