//! A program and its descendants, in a job object that none of them can leave.

use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, thread};

use win32job::utils::{ProcessMemoryCounters, get_process_memory_info};
use win32job::{ExtendedLimitInfo, Job as JobObject};
use windows::Win32::Foundation::{self as status, NTSTATUS};
use windows::Win32::System::Threading::CREATE_SUSPENDED;

use super::calls;
use super::streams::Streams;
use crate::process::Ending;
use crate::process::protocol::Job;

/// Windows does not say whether a thread is waiting for a core, so a program counts as busy for
/// this long after its CPU time has grown. That time grows in steps of about 16 ms.
const BUSY_FOR: Duration = Duration::from_millis(250);

/// How long killed processes may take to go.
const LONGEST_EXIT: Duration = Duration::from_secs(10);

/// Exceptions, each with the signal that the same fault raises on Linux.
const SIGNALS: [(NTSTATUS, i32); 8] = [
    (status::STATUS_ILLEGAL_INSTRUCTION, 4),
    (status::STATUS_BREAKPOINT, 5),
    (status::STATUS_STACK_BUFFER_OVERRUN, 6),
    (status::STATUS_HEAP_CORRUPTION, 6),
    (status::STATUS_INTEGER_DIVIDE_BY_ZERO, 8),
    (status::STATUS_INTEGER_OVERFLOW, 8),
    (status::STATUS_ACCESS_VIOLATION, 11),
    (status::STATUS_STACK_OVERFLOW, 11),
];

/// All are killed when this is dropped, and when the supervisor dies.
pub struct ProcessTree {
    job: JobObject,
    leader: Child,
    /// The CPU time that samples leave out: none while the program runs, and then all of it.
    pub cpu: Duration,
    pub largest_memory: u64,
    /// The latest CPU time that was seen, and when it was first seen.
    progress: (Duration, Instant),
}

/// One look at all processes of the job.
#[derive(Default)]
pub struct TreeSample {
    pub processes: Vec<ProcessMemoryCounters>,
    /// Threads are not counted.
    pub tasks: usize,
    pub cpu: Duration,
    /// Counts shared pages once for each process.
    pub resident: u64,
    pub busy: bool,
}

impl ProcessTree {
    pub(super) fn spawn(job: &Job, streams: &Streams) -> io::Result<ProcessTree> {
        let job_object =
            JobObject::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // Were it running, it could start a child before it is in the job.
        let mut leader = streams.theirs.command(job)?.creation_flags(CREATE_SUSPENDED.0).spawn()?;
        if let Err(error) = job_object.assign_process(leader.as_raw_handle() as isize) {
            let _ = leader.kill();
            return Err(error.into());
        }
        calls::resume(&leader)?;
        let progress = (Duration::ZERO, Instant::now());
        Ok(ProcessTree {
            job: job_object,
            leader,
            cpu: Duration::ZERO,
            largest_memory: 0,
            progress,
        })
    }

    pub(super) fn leader_has_ended(&mut self) -> bool {
        !matches!(self.leader.try_wait(), Ok(None))
    }

    pub fn sample(&mut self) -> io::Result<TreeSample> {
        let cpu = calls::cpu_time(&self.job)?;
        if cpu > self.progress.0 {
            self.progress = (cpu, Instant::now());
        }
        let ids = self.job.query_process_id_list()?;
        // A process may end at any moment, so one that cannot be opened counts for nothing.
        let handles = ids.iter().flat_map(|&id| calls::open_process(id));
        let processes = Vec::from_iter(handles.flat_map(|handle| memory_of(&handle)));
        Ok(TreeSample {
            tasks: ids.len(),
            cpu,
            resident: processes.iter().map(|memory| memory.working_set_size as u64).sum(),
            busy: self.progress.1.elapsed() < BUSY_FOR,
            processes,
        })
    }

    /// Kills everyone, and gives the program's own ending.
    pub fn end(&mut self) -> io::Result<Ending> {
        self.kill_all()?;
        let code = NTSTATUS(self.leader.wait()?.code().unwrap_or(-1));
        self.cpu = calls::cpu_time(&self.job)?;
        self.largest_memory =
            memory_of(&self.leader).map_or(0, |memory| memory.peak_working_set_size as u64);
        Ok(match (SIGNALS.iter().find(|(exception, _)| *exception == code), code.0) {
            (Some(&(_, signal)), _) => Ending::Signalled(signal),
            (None, 0..) => Ending::Exited(code.0),
            // `return -1` gives 255, as on Unix.
            (None, -255..0) => Ending::Exited(code.0 + 256),
            (None, exception) => Ending::Signalled(exception),
        })
    }

    /// Waits for them to go, as until then their files cannot be removed.
    fn kill_all(&self) -> io::Result<()> {
        calls::terminate(&self.job)?;
        let killed = Instant::now();
        while !self.job.query_process_id_list()?.is_empty() {
            if killed.elapsed() > LONGEST_EXIT {
                return Err(io::Error::other("the program's processes do not end when killed"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.kill_all();
    }
}

impl TreeSample {
    /// There is no way that is cheaper than another sample.
    pub fn cpu_now(&self) -> Option<Duration> {
        None
    }

    /// Resident bytes without the libraries that the processes share.
    pub fn proportional(&self) -> u64 {
        let own =
            |memory: &ProcessMemoryCounters| memory.working_set_size.min(memory.private_usage);
        self.processes.iter().map(|memory| own(memory) as u64).sum()
    }

    /// A process's peak cannot be reset, so this is the most that any one holds now.
    pub fn take_largest_peak(&self) -> u64 {
        self.processes.iter().map(|memory| memory.working_set_size as u64).max().unwrap_or(0)
    }
}

fn memory_of(process: &impl AsRawHandle) -> io::Result<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize)
}
