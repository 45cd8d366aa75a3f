//! Supervising on Windows, with a job object for each program.

mod calls;
mod process_tree;
mod streams;

use std::fs::File;
use std::os::windows::io::AsHandle;
use std::time::{Duration, Instant};
use std::{io, thread};

pub use calls::free_bytes;
pub use process_tree::{ProcessTree, TreeSample};
pub use streams::Streams;
use windows::Win32::Foundation::{self as status, NTSTATUS};

use super::ends::Ready;
use crate::process::Ending;
use crate::process::protocol::{Job, Report, Setup};

const POLL_EVERY: Duration = Duration::from_millis(1);

/// These end a program before its first instruction, as a library that it needs is missing or
/// does not fit.
const NOT_LOADED: [NTSTATUS; 4] = [
    status::STATUS_DLL_NOT_FOUND,
    status::STATUS_DLL_INIT_FAILED,
    status::STATUS_ENTRYPOINT_NOT_FOUND,
    status::STATUS_INVALID_IMAGE_FORMAT,
];

/// The pipes from the judge and to it, unbuffered.
pub fn own_streams() -> io::Result<(File, File)> {
    let (stdin, stdout) = (io::stdin(), io::stdout());
    let (from, to) =
        (stdin.as_handle().try_clone_to_owned(), stdout.as_handle().try_clone_to_owned());
    Ok((from?.into(), to?.into()))
}

pub struct Supervisor {
    pub follow_tree: bool,
}

impl Supervisor {
    pub fn new(setup: &Setup) -> io::Result<Supervisor> {
        calls::silence_crashes();
        Ok(Supervisor { follow_tree: setup.follow_tree })
    }

    pub fn spawn(&mut self, job: &Job, streams: &Streams) -> io::Result<ProcessTree> {
        ProcessTree::spawn(job, streams)
    }

    /// Waits at most for `patience`. With `awaits_reading`, it also returns once the program has
    /// read all of its input.
    pub fn wait(
        &self,
        lifeline: &File,
        process_tree: &mut ProcessTree,
        streams: &mut Streams,
        patience: Duration,
        awaits_reading: bool,
    ) -> Ready {
        let started = Instant::now();
        loop {
            let ended = process_tree.leader_has_ended();
            let judge = !matches!(calls::bytes_waiting(lifeline), Ok(0));
            let [stdout, stderr] = streams.have_output();
            let ready = Ready { ended, judge, stdout, stderr };
            let has_read = awaits_reading && streams.input_is_read().unwrap_or(true);
            if ready != Ready::default() || has_read || started.elapsed() >= patience {
                return ready;
            }
            thread::sleep(POLL_EVERY);
        }
    }

    /// Why a failed run cannot be held against the program, if it cannot.
    pub fn trouble(&self, _: &Job, report: &Report) -> Option<String> {
        let Ending::Signalled(code) = report.ending else { return None };
        let why = format!("Windows cannot load a DLL that the program needs ({code:#X})");
        NOT_LOADED.contains(&NTSTATUS(code)).then_some(why)
    }
}

/// Windows keeps no load average, and none is needed, as every program is sampled.
pub fn crowding() -> f64 {
    1.0
}
