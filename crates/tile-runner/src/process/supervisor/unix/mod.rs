//! Supervising on Linux and macOS.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod broker;
mod host_health;
mod process_tree;
mod sample;
mod spawn;
mod streams;

use std::fs::{self, File};
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

use super::ends::Ready;
use crate::process::protocol::{Job, Report, Setup};
use spawn::Spawner;

pub use host_health::{crowding, free_bytes};
pub use process_tree::ProcessTree;
pub use sample::TreeSample;
pub use streams::Streams;

#[cfg(target_os = "linux")]
use crate::process::confine;

/// The pipes from the judge and to it, unbuffered. All other inherited files are closed.
pub fn own_streams() -> io::Result<(File, File)> {
    close_inherited_files();
    let lifeline = io::stdin().as_fd().try_clone_to_owned()?;
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    Ok((lifeline.into(), replies.into()))
}

pub struct Supervisor {
    pub follow_tree: bool,
    spawner: Spawner,
    /// Readable once a signal has come, such as that a child has ended.
    signals: PipeReader,
    host: host_health::HostHealth,
    #[cfg(target_os = "linux")]
    broker: broker::Broker,
    #[cfg(target_os = "linux")]
    writable: Vec<std::ffi::OsString>,
}

impl Supervisor {
    pub fn new(setup: &Setup) -> io::Result<Supervisor> {
        let signals = catch_signals()?;
        // Out of the terminal's reach: Ctrl-C must end the judge and leave us to clean up.
        rustix::process::setsid()?;
        let supervisor = Supervisor {
            follow_tree: setup.follow_tree,
            spawner: Spawner::new(setup),
            signals,
            host: host_health::HostHealth::now(),
            #[cfg(target_os = "linux")]
            broker: broker::Broker::default(),
            #[cfg(target_os = "linux")]
            writable: setup.writable.clone(),
        };
        #[cfg(target_os = "linux")]
        {
            if setup.follow_tree {
                rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
            }
            if setup.filter_system_calls {
                // Another user is kept from our files by their modes, and only root can become one.
                if !setup.as_other_user {
                    confine::drop_privileges()?;
                    supervisor.broker.start()?;
                }
                confine::filter_system_calls()?;
            }
        }
        Ok(supervisor)
    }

    pub fn spawn(&mut self, job: &Job, streams: &Streams) -> io::Result<ProcessTree> {
        #[cfg(target_os = "linux")]
        {
            let writable = self.writable.iter().chain([&job.folder]).map(Into::into);
            self.broker.begin_run(writable.collect(), job.grants.as_ref());
        }
        let leader = self.spawner.spawn(job, &streams.theirs)?;
        Ok(ProcessTree::of(leader, self))
    }

    /// Waits at most for `patience`, and writes more input if there is room. With `awaits_reading`,
    /// it also returns soon after the program has read all of its input.
    pub fn wait(
        &self,
        lifeline: &File,
        process_tree: &mut ProcessTree,
        streams: &mut Streams,
        mut patience: Duration,
        awaits_reading: bool,
    ) -> Ready {
        let mut polled = vec![
            PollFd::new(lifeline, PollFlags::IN),
            PollFd::new(&self.signals, PollFlags::IN),
            PollFd::new(&streams.stdout, PollFlags::IN),
            PollFd::new(&streams.stderr, PollFlags::IN),
        ];
        if let Some(stdin) = &streams.stdin {
            if streams.has_more_to_write() || awaits_reading && streams.tells_of_reading {
                polled.push(PollFd::new(stdin, PollFlags::OUT));
            } else if awaits_reading {
                patience = patience.min(Duration::from_micros(100));
            }
        }
        // If a signal interrupts the call, none is marked as ready.
        let _ = poll(&mut polled, Some(&Timespec::try_from(patience).unwrap_or_default()));
        let [judge, signal, stdout, stderr, stdin] = std::array::from_fn(|index| {
            polled.get(index).is_some_and(|fd| !fd.revents().is_empty())
        });
        if stdin {
            streams.feed();
        }
        if signal {
            let _ = (&self.signals).read(&mut [0; 512]);
        }
        Ready { ended: signal && process_tree.leader_has_ended(), judge, stdout, stderr }
    }

    /// Why a failed run cannot be held against the program, if it cannot.
    pub fn trouble(&self, job: &Job, report: &Report) -> Option<String> {
        self.host.trouble(job, report)
    }
}

/// A file that the judge's own parent left open would be a hole in the confinement.
fn close_inherited_files() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: this runs first in the process, so nothing owns these descriptors.
        unsafe { libc::close(descriptor) };
    }
}

/// Turns signals into bytes on a pipe. Caught rather than ignored, they are back at their defaults
/// in the program. Only the lifeline ends a supervisor, since it alone can end the program.
fn catch_signals() -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    for signal in [SIGCHLD, SIGPIPE, SIGINT, SIGTERM, SIGHUP] {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    // The judge's own parent may have blocked some.
    // SAFETY: the set is initialised before it is read.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
    Ok(reader)
}

fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
