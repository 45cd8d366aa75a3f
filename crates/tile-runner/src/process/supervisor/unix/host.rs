//! Tells when the machine, and not the program, may be why a run failed.

use std::ffi::OsStr;
use std::fs;

use rustix::process::{Resource, getrlimit};
use walkdir::WalkDir;

use crate::process::facts::{Ending, Run, TASK_LIMIT};
use crate::process::protocol::Job;

/// Runtimes reserve far more address space than they use, so a tighter limit on it may stop a
/// program that keeps within its memory limit.
const SPARE_ADDRESS_SPACE: u64 = 4 << 30;
const ENOUGH_OPEN_FILES: u64 = 256;

/// Says why a failed run cannot be held against the program, if it cannot. `earlier_kills` is what
/// [`out_of_memory_kills`] returned when the supervisor started.
pub fn trouble(job: &Job, run: &Run, earlier_kills: Option<u64>) -> Option<String> {
    let may_have_been_killed = match run.ending {
        Ending::Exited(0) => return None,
        ending => matches!(ending, Ending::Signalled(libc::SIGKILL) | Ending::Exited(_)),
    };
    if may_have_been_killed && out_of_memory_kills() != earlier_kills {
        return Some("the machine ran out of memory: close other programs or lower --jobs".into());
    }
    let (what, flag) = inherited_limit(job, run)?;
    Some(format!(
        "the judge itself was started with a limit on {what}, which may have stopped the \
         program: raise it with `ulimit {flag}`"
    ))
}

/// Returns what an inherited limit is on, and its flag for `ulimit`, if the limit is too tight
/// for the job and may be why the run failed.
///
/// A refused allocation, file or thread leaves no trace but the program's words, so under such a
/// limit no crash counts.
fn inherited_limit(job: &Job, run: &Run) -> Option<(&'static str, &'static str)> {
    // The supervisor raises the limits that it sets to the hard limit. The others stay soft.
    let hard = |resource| getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let soft = |resource| getrlimit(resource).current.unwrap_or(u64::MAX);
    let [file, seconds, stack] = [Resource::Fsize, Resource::Cpu, Resource::Stack].map(hard);
    let address_space = job.limits.memory.saturating_add(SPARE_ADDRESS_SPACE);
    let needed_tasks = || tasks().map_or(0, |tasks| tasks + TASK_LIMIT as u64);
    // The kernel applies the limit on CPU by counting ticks, which on a busy machine run ahead.
    let used_the_time = 2.0 * run.usage.cpu.as_secs_f64() >= seconds as f64;
    let used_the_stack = matches!(run.ending, Ending::Signalled(_)) && run.usage.memory >= stack;
    let crashed = run.ending.is_crash();
    let limits = [
        ("the size of files", "-f", file < job.room.bytes && holds_file_of(job, file)),
        ("CPU time", "-t", (seconds as f64) < job.limits.time.as_secs_f64() && used_the_time),
        ("the stack", "-s", stack < job.limits.memory && used_the_stack),
        ("memory", "-v", soft(Resource::As) < address_space && crashed),
        ("memory", "-d", soft(Resource::Data) < address_space && crashed),
        ("open files", "-n", soft(Resource::Nofile) < ENOUGH_OPEN_FILES && crashed),
        ("processes", "-u", crashed && hard(Resource::Nproc) < needed_tasks()),
    ];
    limits.into_iter().find_map(|(what, flag, is_suspect)| is_suspect.then_some((what, flag)))
}

fn holds_file_of(job: &Job, bytes: u64) -> bool {
    let mut entries = WalkDir::new(&job.folder).into_iter().flatten();
    entries.any(|entry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes))
}

/// Returns the number of processes and threads on the whole machine.
pub fn tasks() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split(['/', ' ']).nth(4)?.parse().ok()
}

pub fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

pub fn free_bytes(folder: &OsStr) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // Some file systems report no size at all.
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Returns how many tasks compete for each core, and at least 1.
pub fn crowding() -> f64 {
    let mut load = 0.0;
    // SAFETY: the call writes one number.
    unsafe { libc::getloadavg(&mut load, 1) };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (load / cores as f64).max(1.0)
}
