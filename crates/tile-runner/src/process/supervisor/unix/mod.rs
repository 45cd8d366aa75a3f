//! Supervising on Linux and macOS.
//!
//! Only the supervisor's unreaped children, and the groups that they lead, are ever signalled, so a
//! reused process id is never hit.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

#[cfg(target_os = "linux")]
mod broker;
mod host;
mod sample;
mod spawn;

use std::fs::{self, File};
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

use super::pipes::{Pipes, ProgramEnds, Ready};
use crate::process::facts::{Ending, Run};
use crate::process::protocol::{Job, Setup};
pub use host::{crowding, free_bytes};
pub use sample::TreeSample;
use spawn::{Spawner, check};

/// `ru_maxrss` is in bytes on macOS and in KiB elsewhere.
const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Returns the pipes from the judge and to it, unbuffered. All other inherited files are closed:
/// one that the judge's parent left open would be a hole in the confinement.
pub fn judge_pipes() -> io::Result<(File, File)> {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: this runs first in the process, so nothing owns these descriptors.
        unsafe { libc::close(descriptor) };
    }
    let lifeline = io::stdin().as_fd().try_clone_to_owned()?;
    Ok((lifeline.into(), io::stdout().as_fd().try_clone_to_owned()?.into()))
}

/// What the supervisor has set up, once, for all of its programs.
pub struct System<'a> {
    pub setup: &'a Setup,
    lifeline: &'a File,
    /// Readable once a signal has come, such as that a child has ended.
    signals: PipeReader,
    /// How often the machine had killed for want of memory when the supervisor started.
    earlier_kills: Option<u64>,
    spawner: Spawner<'a>,
}

impl<'a> System<'a> {
    pub fn new(setup: &'a Setup, lifeline: &'a File) -> io::Result<System<'a>> {
        let signals = catch_signals()?;
        // Out of the terminal's reach: Ctrl-C must end the judge and leave us to clean up.
        rustix::process::setsid()?;
        let (spawner, earlier_kills) = (Spawner::new(setup), host::out_of_memory_kills());
        #[cfg(target_os = "linux")]
        confine_supervisor(setup)?;
        Ok(System { setup, lifeline, signals, earlier_kills, spawner })
    }

    pub fn spawn(&self, job: &Job, ends: &ProgramEnds) -> io::Result<ProcessTree<'_>> {
        #[cfg(target_os = "linux")]
        broker::begin_run(job, self.setup);
        let (leader, reaped_cpu) = (self.spawner.spawn(job, ends)?, Duration::ZERO);
        Ok(ProcessTree { system: self, leader, has_ended: false, reaped_cpu, largest_memory: 0 })
    }

    /// Says why a failed run cannot be held against the program, if it cannot.
    pub fn trouble(&self, job: &Job, run: &Run) -> Option<String> {
        host::trouble(job, run, self.earlier_kills)
    }
}

/// Applies the layers that programs inherit from the supervisor.
#[cfg(target_os = "linux")]
fn confine_supervisor(setup: &Setup) -> io::Result<()> {
    use crate::process::confine;
    if setup.follow_tree {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }
    if setup.filter_system_calls {
        // Another user is kept from our files by their modes, and only root can become one.
        if !setup.as_other_user {
            confine::drop_privileges()?;
            broker::start()?;
        }
        confine::filter_system_calls()?;
    }
    Ok(())
}

/// Turns signals into bytes on a pipe. Caught rather than ignored, they are back at their defaults
/// in the program. Only the lifeline ends a supervisor, since it alone can end the program.
fn catch_signals() -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    for signal in [SIGCHLD, SIGPIPE, SIGINT, SIGTERM, SIGHUP] {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    // The judge's parent may have blocked some.
    // SAFETY: the set is initialised before it is read.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
    Ok(reader)
}

/// A program and its descendants, which are killed when this is dropped.
pub struct ProcessTree<'a> {
    system: &'a System<'a>,
    leader: Pid,
    pub has_ended: bool,
    /// The CPU time of the processes that the supervisor has reaped, which samples leave out.
    pub reaped_cpu: Duration,
    /// The peak memory of the largest of those processes.
    pub largest_memory: u64,
}

impl ProcessTree<'_> {
    /// Waits at most for `timeout`, and writes more input if there is room. With `awaits_reading`,
    /// it also returns soon after the program has read all of its input.
    pub fn wait(
        &mut self,
        pipes: &mut Pipes,
        mut timeout: Duration,
        awaits_reading: bool,
    ) -> Ready {
        let mut polled = vec![
            PollFd::new(self.system.lifeline, PollFlags::IN),
            PollFd::new(&self.system.signals, PollFlags::IN),
            PollFd::new(&pipes.stdout, PollFlags::IN),
            PollFd::new(&pipes.stderr, PollFlags::IN),
        ];
        if let Some(stdin) = &pipes.stdin.pipe {
            if !pipes.stdin.unwritten.is_empty() || awaits_reading && pipes.stdin.tells_of_reading {
                polled.push(PollFd::new(stdin, PollFlags::OUT));
            } else if awaits_reading {
                timeout = timeout.min(Duration::from_micros(100));
            }
        }
        // If a signal interrupts the call, none is marked as ready.
        let _ = poll(&mut polled, Some(&Timespec::try_from(timeout).unwrap_or_default()));
        let is_ready = |index: usize| polled.get(index).is_some_and(|fd| !fd.revents().is_empty());
        let [judge, signal, stdout, stderr, stdin] = std::array::from_fn(is_ready);
        if stdin {
            pipes.stdin.write(&[]);
        }
        if signal {
            let _ = (&self.system.signals).read(&mut [0; 512]);
        }
        Ready { ended: signal && self.leader_has_ended(), judge, stdout, stderr }
    }

    /// Reaps adopted orphans that have ended, and says whether the program itself has. The program
    /// is left unreaped, so that its group's id cannot be given to another.
    fn leader_has_ended(&mut self) -> bool {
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
        return Ok(TreeSample::take(broker::shared_files()));
        #[cfg(not(target_os = "linux"))]
        Ok(TreeSample::take(Vec::new()))
    }

    /// Kills and reaps everyone, and returns how the program itself ended.
    pub fn end(&mut self) -> io::Result<Ending> {
        self.has_ended = true;
        kill_with_group(self.leader);
        let status = self.reap(self.leader.as_raw_pid(), 0)?;
        // Each death hands us that process's children, until there are none and `reap` fails.
        while let Ok(reaped) = self.reap(-1, libc::WNOHANG) {
            if reaped.is_none() {
                let orphans = sample::supervisors_children();
                orphans.iter().copied().for_each(kill_with_group);
                for orphan in orphans {
                    let _ = self.reap(orphan.as_raw_pid(), 0);
                }
            }
        }
        #[cfg(target_os = "linux")]
        broker::end_run();
        let status = status.ok_or_else(|| io::Error::other("the program left no status"))?;
        Ok(match status.signal() {
            Some(libc::SIGXCPU) => Ending::CpuLimit,
            Some(libc::SIGXFSZ) => Ending::FileLimit,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.code().unwrap_or(-1)),
        })
    }

    /// Reaps a child and counts what it used. None if `flags` say not to wait and none has ended.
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
            self.reaped_cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        self.largest_memory = self.largest_memory.max(used.ru_maxrss as u64 * RSS_UNIT);
        Ok(Some(ExitStatus::from_raw(status)))
    }
}

impl Drop for ProcessTree<'_> {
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
