//! Reaping and killing. Only our own unreaped children, and the groups that they lead, are ever
//! signalled, so a reused process id is never hit.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::{check, sample};

/// `ru_maxrss` is in bytes on macOS and in KiB elsewhere.
const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A program and its descendants, and what the reaped ones used.
pub struct Family {
    leader: libc::pid_t,
    pub cpu: Duration,
    pub largest_memory: u64,
}

impl Family {
    pub fn of(leader: libc::pid_t) -> Family {
        Family { leader, cpu: Duration::ZERO, largest_memory: 0 }
    }

    /// Reaps adopted orphans that have ended, and says whether the program itself has. That one is
    /// left unreaped, which keeps its group's id ours.
    pub fn leader_has_ended(&mut self) -> bool {
        // Bounded, as orphans may come faster than they are reaped. Each brings a new signal.
        for _ in 0..4096 {
            // SAFETY: zeroes are a valid `siginfo_t`, which the call may write.
            let ended = unsafe {
                let mut info: libc::siginfo_t = std::mem::zeroed();
                let only_look = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
                libc::waitid(libc::P_ALL, 0, &mut info, only_look);
                info.si_pid()
            };
            if ended == 0 || ended == self.leader {
                return ended != 0;
            }
            let _ = self.reap(ended, 0);
        }
        false
    }

    /// Kills and reaps everyone, and gives the program's own status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        kill_with_group(self.leader);
        let status = self.reap(self.leader, 0)?;
        // Each death hands us that process's children, until there are none and `reap` fails.
        while let Ok(reaped) = self.reap(-1, libc::WNOHANG) {
            if reaped.is_none() {
                let orphans = sample::own_children();
                orphans.iter().copied().for_each(kill_with_group);
                for orphan in orphans {
                    let _ = self.reap(orphan, 0);
                }
            }
        }
        status.ok_or_else(|| io::Error::other("the program left no status"))
    }

    fn reap(&mut self, pid: libc::pid_t, flags: libc::c_int) -> io::Result<Option<ExitStatus>> {
        let mut status = 0;
        // SAFETY: zeroes are a valid `rusage`; it and `status` are valid for the call to write.
        let (reaped, used) = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            (check(libc::wait4(pid, &mut status, flags, &mut used))?, used)
        };
        if reaped == 0 {
            return Ok(None);
        }
        for time in [used.ru_utime, used.ru_stime] {
            self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        self.largest_memory = self.largest_memory.max(used.ru_maxrss as u64 * RSS_UNIT);
        Ok(Some(ExitStatus::from_raw(status)))
    }
}

fn kill_with_group(child: libc::pid_t) {
    // SAFETY: the calls take no pointers.
    unsafe {
        libc::kill(-child, libc::SIGKILL);
        libc::kill(child, libc::SIGKILL);
    }
}
