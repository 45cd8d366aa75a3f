//! The supervisor's side: a single-threaded process that runs one job at a time.
#![allow(unsafe_code)]

mod family;
mod machine;
mod meter;
mod pipes;
mod sample;
mod spawn;
mod watch;

use std::fs::{self, File};
use std::io::{self, BufReader, PipeReader};
use std::os::fd::{AsFd, IntoRawFd};
use std::process::ExitCode;
use std::sync::atomic::{AtomicI32, Ordering};

use super::folder;
use super::wire::{self, Job, Reply, Setup};
use spawn::Spawner;

/// The body of the hidden subcommand. It returns when the judge is gone.
pub fn supervise() -> ExitCode {
    close_inherited_files();
    let (Ok(lifeline), Ok(replies)) = (unbuffered(io::stdin()), unbuffered(io::stdout())) else {
        return ExitCode::FAILURE;
    };
    let (mut jobs, mut replies) = (BufReader::new(&lifeline), replies);
    let Ok(setup) = wire::receive::<Setup>(&mut jobs) else { return ExitCode::FAILURE };
    let mut supervisor = Supervisor::new(&setup);
    while let Ok(job) = wire::receive::<Job>(&mut jobs) {
        let reply: Reply = match &mut supervisor {
            Ok(supervisor) => watch::run(supervisor, &job, &lifeline).map_err(|e| e.to_string()),
            Err(error) => Err(format!("cannot set up the program's supervisor: {error}")),
        };
        if wire::send(&mut replies, &reply).is_err() {
            break;
        }
    }
    folder::remove(setup.scratch.as_ref());
    ExitCode::SUCCESS
}

struct Supervisor {
    follow_tree: bool,
    spawner: Spawner,
    /// Readable once a signal has come, such as that a child has ended.
    signals: PipeReader,
    machine: machine::Health,
}

impl Supervisor {
    fn new(setup: &Setup) -> io::Result<Supervisor> {
        let signals = catch_signals()?;
        // Out of the terminal's reach: Ctrl-C must end the judge and leave us to clean up.
        // SAFETY: the call takes no pointers.
        check(unsafe { libc::setsid() })?;
        #[cfg(target_os = "linux")]
        {
            if setup.follow_tree {
                // SAFETY: the call takes no pointers.
                check(unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })?;
            }
            if let Some(purpose) = setup.filter {
                super::confine::filter_system_calls(purpose)?;
                super::confine::drop_privileges()?;
            }
        }
        Ok(Supervisor {
            follow_tree: setup.follow_tree,
            spawner: Spawner::new(setup.follow_tree),
            signals,
            machine: machine::Health::now(),
        })
    }
}

fn unbuffered(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// A file that the judge's own parent left open would be a hole in the confinement.
fn close_inherited_files() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> = entries.filter_map(|e| e.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: this runs first in the process, so nothing owns these descriptors.
        unsafe { libc::close(descriptor) };
    }
}

/// Turns signals into bytes on a pipe. Caught rather than ignored, they are back at their defaults
/// in the program. Only the lifeline ends a supervisor, since it alone can end the program.
fn catch_signals() -> io::Result<PipeReader> {
    static WAKE: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn wake(_: libc::c_int) {
        // SAFETY: `write` is async-signal-safe, and reads one byte of a static.
        unsafe { libc::write(WAKE.load(Ordering::Relaxed), c"".as_ptr().cast(), 1) };
    }

    let (reader, writer) = io::pipe()?;
    pipes::never_block(&writer)?;
    WAKE.store(writer.into_raw_fd(), Ordering::Relaxed);
    // SAFETY: the handler is async-signal-safe, and the set is initialised before it is read.
    unsafe {
        for signal in [libc::SIGCHLD, libc::SIGPIPE, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            libc::signal(signal, wake as *const () as libc::sighandler_t);
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
    Ok(reader)
}

fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
