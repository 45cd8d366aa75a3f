//! Signs that the machine, and not the program, is at fault.

use std::ffi::{CString, OsStr};
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;

use crate::process::Ending;

/// With less free than this, a failed run may have failed for want of it.
const LEAST_FREE_BYTES: u64 = 4 << 20;

pub struct Health {
    out_of_memory_kills: Option<u64>,
}

impl Health {
    pub fn now() -> Health {
        Health { out_of_memory_kills: out_of_memory_kills() }
    }

    /// Fails if this ending cannot be held against the program.
    pub fn clear(&self, ending: Ending, folder: &OsStr) -> io::Result<()> {
        let trouble = match ending {
            Ending::Signalled(libc::SIGKILL) | Ending::Exited(1..)
                if out_of_memory_kills() != self.out_of_memory_kills =>
            {
                "the machine ran out of memory: close other programs or lower --jobs"
            }
            Ending::Signalled(_) | Ending::Exited(1..)
                if free_bytes(folder).is_some_and(|free| free < LEAST_FREE_BYTES) =>
            {
                "the disk with the temporary folder is full: free some space or set TMPDIR"
            }
            _ => return Ok(()),
        };
        Err(io::Error::other(trouble))
    }
}

fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

fn free_bytes(folder: &OsStr) -> Option<u64> {
    let folder = CString::new(folder.as_bytes()).ok()?;
    // SAFETY: `folder` is a live C string, and zeroes are a valid `statvfs` for the call to write.
    let disk = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        (libc::statvfs(folder.as_ptr(), &mut disk) == 0).then_some(disk)?
    };
    let free = u128::from(disk.f_bavail) * u128::from(disk.f_frsize);
    // Some file systems report no size at all.
    free.try_into().ok().filter(|_| disk.f_blocks > 0)
}

/// Processes and threads on the whole machine.
pub fn tasks() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok()
}

/// How many tasks compete for each core, and at least 1.
pub fn crowding() -> f64 {
    let mut load = 0.0;
    // SAFETY: the call writes one number.
    unsafe { libc::getloadavg(&mut load, 1) };
    let cores = crate::parallel::cores();
    (load / cores as f64).max(1.0)
}
