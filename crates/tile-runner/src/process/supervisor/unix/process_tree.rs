//! Reaping and killing. Only our own unreaped children, and the groups that they lead, are ever
//! signalled, so a reused process id is never hit.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::sample::{self, TreeSample};
use super::{Supervisor, check};
use crate::process::facts::Ending;

/// `ru_maxrss` is in bytes on macOS and in KiB elsewhere.
const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A program and its descendants, and what the reaped ones used.
pub struct ProcessTree {
    leader: Pid,
    has_ended: bool,
    pub cpu: Duration,
    pub largest_memory: u64,
    #[cfg(target_os = "linux")]
    broker: super::broker::Broker,
}

impl ProcessTree {
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn of(leader: Pid, supervisor: &Supervisor) -> ProcessTree {
        ProcessTree {
            leader,
            has_ended: false,
            cpu: Duration::ZERO,
            largest_memory: 0,
            #[cfg(target_os = "linux")]
            broker: supervisor.broker.clone(),
        }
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
            if ended == 0 || ended == self.leader.as_raw_pid() {
                return ended != 0;
            }
            let _ = self.reap(ended, 0);
        }
        false
    }

    pub fn sample(&mut self) -> io::Result<TreeSample> {
        #[cfg(target_os = "linux")]
        return Ok(TreeSample::take(self.broker.shared_files()));
        #[cfg(not(target_os = "linux"))]
        Ok(TreeSample::take(Vec::new()))
    }

    /// Kills and reaps everyone, and gives the program's own ending.
    pub fn end(&mut self) -> io::Result<Ending> {
        self.has_ended = true;
        kill_with_group(self.leader);
        let status = self.reap(self.leader.as_raw_pid(), 0)?;
        // Each death hands us that process's children, until there are none and `reap` fails.
        while let Ok(reaped) = self.reap(-1, libc::WNOHANG) {
            if reaped.is_none() {
                let orphans = sample::own_children();
                orphans.iter().copied().for_each(kill_with_group);
                for orphan in orphans {
                    let _ = self.reap(orphan.as_raw_pid(), 0);
                }
            }
        }
        #[cfg(target_os = "linux")]
        self.broker.end_run();
        let status = status.ok_or_else(|| io::Error::other("the program left no status"))?;
        Ok(match status.signal() {
            Some(libc::SIGXCPU) => Ending::CpuLimit,
            Some(libc::SIGXFSZ) => Ending::FileLimit,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.code().unwrap_or(-1)),
        })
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

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.has_ended {
            let _ = self.end();
        }
    }
}

fn kill_with_group(child: Pid) {
    // It may lead no group, and may have ended already.
    let _ = kill_process_group(child, Signal::KILL);
    let _ = kill_process(child, Signal::KILL);
}
