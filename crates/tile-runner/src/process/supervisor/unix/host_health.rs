//! Signs that the machine, and not the program, is at fault.

use std::ffi::OsStr;
use std::fs;

use rustix::process::{Resource, getrlimit};
use walkdir::WalkDir;

use crate::process::facts::{Ending, TASK_LIMIT};
use crate::process::protocol::{Job, Report};

/// Runtimes reserve far more address space than they use, so a smaller limit may stop a program
/// that keeps within its own.
const SPARE_ADDRESS_SPACE: u64 = 4 << 30;

pub struct HostHealth {
    out_of_memory_kills: Option<u64>,
}

impl HostHealth {
    pub fn now() -> HostHealth {
        HostHealth { out_of_memory_kills: out_of_memory_kills() }
    }

    /// Why a failed run cannot be held against the program, if it cannot.
    pub fn trouble(&self, job: &Job, report: &Report) -> Option<String> {
        if report.ending == Ending::Exited(0) {
            return None;
        }
        let may_have_been_killed =
            matches!(report.ending, Ending::Signalled(libc::SIGKILL) | Ending::Exited(_));
        if may_have_been_killed && out_of_memory_kills() != self.out_of_memory_kills {
            return Some(
                "the machine ran out of memory: close other programs or lower --jobs".into(),
            );
        }
        let (what, flag) = inherited_limit_reached(job, report)?;
        Some(format!(
            "the judge itself was started with a limit on {what}, which stopped the program: \
             raise it with `ulimit {flag}`"
        ))
    }
}

/// The limit of the judge's own that a failed run has met, if it is tighter than the run's: what
/// it limits, and its flag for `ulimit`.
fn inherited_limit_reached(job: &Job, report: &Report) -> Option<(&'static str, &'static str)> {
    let Report { ending, usage, stderr, .. } = report;
    // Limits that the supervisor sets can be raised to the hard limit. The others stay as they are.
    let hard_below = |resource, needed| getrlimit(resource).maximum.filter(|most| *most < needed);
    let soft_below =
        |resource, needed| getrlimit(resource).current.is_some_and(|most| most < needed);
    let stderr = String::from_utf8_lossy(stderr).to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| stderr.contains(word));
    let is_signalled = matches!(ending, Ending::Signalled(_));

    if hard_below(Resource::Fsize, job.room.bytes).is_some_and(|most| holds_file_of(job, most)) {
        return Some(("the size of files", "-f"));
    }
    let seconds = job.limits.time.as_secs_f64().ceil() as u64;
    // The kernel applies this limit by counting ticks, which on a busy machine run ahead of the time.
    if hard_below(Resource::Cpu, seconds)
        .is_some_and(|most| 2.0 * usage.cpu.as_secs_f64() >= most as f64)
    {
        return Some(("CPU time", "-t"));
    }
    if !ending.is_crash() {
        return None;
    }
    let small_stack = hard_below(Resource::Stack, job.limits.memory);
    if is_signalled && small_stack.is_some_and(|most| usage.memory >= most) {
        return Some(("the stack", "-s"));
    }
    let address_space = job.limits.memory.saturating_add(SPARE_ADDRESS_SPACE);
    for (resource, flag) in [(Resource::As, "-v"), (Resource::Data, "-d")] {
        if soft_below(resource, address_space) && (is_signalled || mentions(&["memory", "alloc"])) {
            return Some(("memory", flag));
        }
    }
    if mentions(&["too many open files"]) && soft_below(Resource::Nofile, 256) {
        return Some(("open files", "-n"));
    }
    let lacks_a_task = mentions(&["temporarily unavailable", "start new thread", "native thread"]);
    if lacks_a_task && hard_below(Resource::Nproc, tasks()? + TASK_LIMIT as u64).is_some() {
        return Some(("processes", "-u"));
    }
    None
}

fn holds_file_of(job: &Job, bytes: u64) -> bool {
    let mut entries = WalkDir::new(&job.folder).into_iter().flatten();
    entries.any(|entry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes))
}

fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

pub fn free_bytes(folder: &OsStr) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // Some file systems report no size at all.
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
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
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (load / cores as f64).max(1.0)
}
