//! Supervising on Windows, where each program is in a job object that no descendant can leave.

use std::ffi::OsStr;
use std::fs::File;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, thread};

use win32job::utils::{ProcessMemoryCounters, get_process_memory_info};
use win32job::{ExtendedLimitInfo, Job as JobObject};
use windows::Win32::Foundation::{self as status, HANDLE, NTSTATUS};
use windows::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows::Win32::System::Diagnostics::Debug;
use windows::Win32::System::{JobObjects, Threading};
use windows::core::HSTRING;

use super::pipes::system::bytes_waiting;
use super::pipes::{Pipes, ProgramEnds, Ready};
use crate::process::facts::{Ending, Run};
use crate::process::protocol::{Job, Setup};

const POLL_EVERY: Duration = Duration::from_millis(1);

/// These end a program before its first instruction, as a library that it needs is missing or
/// does not fit.
const NOT_LOADED: [NTSTATUS; 4] = [
    status::STATUS_DLL_NOT_FOUND,
    status::STATUS_DLL_INIT_FAILED,
    status::STATUS_ENTRYPOINT_NOT_FOUND,
    status::STATUS_INVALID_IMAGE_FORMAT,
];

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

// The documented way needs the main thread's handle, which the standard library keeps to itself.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Returns the pipes from the judge and to it, unbuffered.
pub fn judge_pipes() -> io::Result<(File, File)> {
    let lifeline = io::stdin().as_handle().try_clone_to_owned()?;
    Ok((lifeline.into(), io::stdout().as_handle().try_clone_to_owned()?.into()))
}

/// What the supervisor has set up, once, for all of its programs.
pub struct System<'a> {
    pub setup: &'a Setup,
    lifeline: &'a File,
}

impl<'a> System<'a> {
    pub fn new(setup: &'a Setup, lifeline: &'a File) -> io::Result<System<'a>> {
        // A crash must not open a dialog and wait for a click. Children inherit this.
        // SAFETY: the call takes no pointers.
        unsafe {
            Debug::SetErrorMode(Debug::SEM_FAILCRITICALERRORS | Debug::SEM_NOGPFAULTERRORBOX)
        };
        Ok(System { setup, lifeline })
    }

    pub fn spawn(&self, job: &Job, ends: &ProgramEnds) -> io::Result<ProcessTree<'_>> {
        let mut command = ends.command(job)?;
        let job =
            JobObject::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // Were it running, it could start a child before it is in the job.
        let mut leader = command.creation_flags(Threading::CREATE_SUSPENDED.0).spawn()?;
        if let Err(error) = job.assign_process(leader.as_raw_handle() as isize) {
            let _ = leader.kill();
            return Err(error.into());
        }
        // SAFETY: `leader` keeps its handle open.
        unsafe { NtResumeProcess(HANDLE(leader.as_raw_handle())) }.ok()?;
        let (lifeline, has_ended) = (self.lifeline, false);
        let (reaped_cpu, largest_memory) = Default::default();
        let progress = (Duration::ZERO, Instant::now());
        Ok(ProcessTree { lifeline, job, leader, has_ended, reaped_cpu, largest_memory, progress })
    }

    /// Says why a failed run cannot be held against the program, if it cannot.
    pub fn trouble(&self, _: &Job, run: &Run) -> Option<String> {
        let Ending::Signalled(code) = run.ending else { return None };
        let why = format!("Windows cannot load a DLL that the program needs ({code:#X})");
        NOT_LOADED.contains(&NTSTATUS(code)).then_some(why)
    }
}

/// A program and its descendants, which are killed when this is dropped or the supervisor dies.
pub struct ProcessTree<'a> {
    lifeline: &'a File,
    job: JobObject,
    leader: Child,
    pub has_ended: bool,
    /// The CPU time that samples leave out: none while the program runs, and then all of it.
    pub reaped_cpu: Duration,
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
    /// Always 0, as a file that is open keeps its name.
    pub nameless_on_disk: u64,
}

impl ProcessTree<'_> {
    /// Waits at most for `timeout`. With `awaits_reading`, it also returns once the program has
    /// read all of its input.
    pub fn wait(&mut self, pipes: &mut Pipes, timeout: Duration, awaits_reading: bool) -> Ready {
        let started = Instant::now();
        loop {
            let ended = !matches!(self.leader.try_wait(), Ok(None));
            let judge = !matches!(bytes_waiting(self.lifeline), Ok(0));
            let has_output = |pipe| bytes_waiting(pipe).is_ok_and(|bytes| bytes > 0);
            let [stdout, stderr] = [&pipes.stdout, &pipes.stderr].map(has_output);
            let has_read = awaits_reading && pipes.input_is_read().unwrap_or(true);
            if ended || judge || stdout || stderr || has_read || started.elapsed() >= timeout {
                return Ready { ended, judge, stdout, stderr };
            }
            thread::sleep(POLL_EVERY);
        }
    }

    pub fn sample(&mut self) -> io::Result<TreeSample> {
        let cpu = cpu_time(&self.job)?;
        if cpu > self.progress.0 {
            self.progress = (cpu, Instant::now());
        }
        let ids = self.job.query_process_id_list()?;
        // A process may end at any moment, so one that cannot be opened counts for nothing.
        let handles = ids.iter().flat_map(|&id| open_process(id));
        let processes = Vec::from_iter(handles.flat_map(|handle| memory_of(&handle)));
        Ok(TreeSample {
            tasks: ids.len(),
            cpu,
            resident: processes.iter().map(|memory| memory.working_set_size as u64).sum(),
            busy: self.progress.1.elapsed() < BUSY_FOR,
            processes,
            nameless_on_disk: 0,
        })
    }

    /// Kills everyone, and returns how the program itself ended.
    pub fn end(&mut self) -> io::Result<Ending> {
        self.has_ended = true;
        self.kill_all()?;
        let code = NTSTATUS(self.leader.wait()?.code().unwrap_or(-1));
        self.reaped_cpu = cpu_time(&self.job)?;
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
        // SAFETY: `job` keeps its handle open.
        unsafe { JobObjects::TerminateJobObject(HANDLE(self.job.handle() as _), 1) }?;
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

impl Drop for ProcessTree<'_> {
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
        let private = |it: &ProcessMemoryCounters| it.working_set_size.min(it.private_usage) as u64;
        self.processes.iter().map(private).sum()
    }

    /// A process's peak cannot be reset, so this is the most that any one holds now.
    pub fn take_largest_peak(&self) -> u64 {
        self.processes.iter().map(|memory| memory.working_set_size as u64).max().unwrap_or(0)
    }
}

fn memory_of(process: &impl AsRawHandle) -> io::Result<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize)
}

/// Returns a handle through which a process can only be looked at.
fn open_process(id: usize) -> io::Result<OwnedHandle> {
    let access = Threading::PROCESS_QUERY_LIMITED_INFORMATION;
    // SAFETY: the call takes no pointers, and nothing else owns the handle that it returns.
    Ok(unsafe { OwnedHandle::from_raw_handle(Threading::OpenProcess(access, false, id as u32)?.0) })
}

/// Returns the CPU time of all processes that have been in the job. Wine lacks the call that
/// `win32job` makes for this.
fn cpu_time(job: &JobObject) -> io::Result<Duration> {
    let mut used = JobObjects::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    let (handle, size) = (Some(HANDLE(job.handle() as _)), size_of_val(&used) as u32);
    let (kind, into) = (JobObjects::JobObjectBasicAccountingInformation, (&raw mut used).cast());
    // SAFETY: `job` keeps its handle open, and `used` has the type and size that `kind` calls for.
    unsafe { JobObjects::QueryInformationJobObject(handle, kind, into, size, None) }?;
    Ok(Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100))
}

pub fn free_bytes(folder: &OsStr) -> Option<u64> {
    let mut bytes = 0;
    // SAFETY: the name outlives the call, which writes only `bytes`.
    unsafe { GetDiskFreeSpaceExW(&HSTRING::from(folder), Some(&mut bytes), None, None) }.ok()?;
    Some(bytes)
}

/// Windows keeps no load average, and none is needed, as every program is sampled.
pub fn crowding() -> f64 {
    1.0
}
