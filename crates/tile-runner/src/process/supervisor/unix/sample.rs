//! One look at all of the supervisor's descendants, through Linux's `/proc`. A process may end at
//! any moment, so whatever cannot be read counts for nothing.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use crate::process::facts::TASK_LIMIT;

#[derive(Default)]
pub struct TreeSample {
    pub processes: Vec<Pid>,
    pub tasks: usize,
    pub cpu: Duration,
    /// The part of `cpu` that was used by children that these processes have reaped.
    pub reaped_cpu: Duration,
    /// Counts shared pages once for each process.
    pub resident: u64,
    /// Some task is running, or is waiting for a core or a disk.
    pub busy: bool,
    /// Bytes of the files on disk that are open but have no name.
    pub nameless_on_disk: u64,
    /// Bytes of the files that exist only in memory, whether or not a process has mapped them.
    pub in_memory_files: u64,
}

impl TreeSample {
    /// `shared_files` are those that the run has in `/dev/shm`.
    pub fn take(shared_files: Vec<fs::Metadata>) -> TreeSample {
        let mut sample = TreeSample::default();
        // Parents come first, so a child that is reaped meanwhile is never counted twice.
        let mut pending = supervisors_children();
        while let Some(pid) = pending.pop().filter(|_| sample.tasks <= TASK_LIMIT) {
            let Some(stat) = TaskStat::read(&format!("/proc/{pid}/stat")) else { continue };
            sample.processes.push(pid);
            let time = |ticks| Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
            sample.cpu += process_cpu(pid).unwrap_or(time(stat.ticks)) + time(stat.reaped_ticks);
            sample.reaped_cpu += time(stat.reaped_ticks);
            let mut pages = stat.pages;
            for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
                let task = task.path().display().to_string();
                sample.tasks += 1;
                pending.extend(children(&task));
                // A main thread that has ended shows no memory, but the others still do.
                if (!sample.busy || pages == 0)
                    && let Some(stat) = TaskStat::read(&format!("{task}/stat"))
                {
                    sample.busy |= stat.busy;
                    pages = pages.max(stat.pages);
                }
            }
            sample.resident += pages * page_size() as u64;
        }
        sample.count_files(shared_files);
        sample.resident += sample.unmapped_bytes("status", "RssShmem:");
        sample
    }

    /// Counts the files that no look at the working folder would find.
    fn count_files(&mut self, shared_files: Vec<fs::Metadata>) {
        let mut files = Vec::from_iter(shared_files.into_iter().map(|file| (file, true)));
        let descriptors =
            self.processes.iter().flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")));
        for link in descriptors.flatten().flatten().map(|entry| entry.path()) {
            let Ok(file) = fs::metadata(&link) else { continue };
            if file.is_file() && file.nlink() == 0 {
                let name = fs::read_link(&link).unwrap_or_default();
                files.push((file, name.to_string_lossy().starts_with("/memfd:")));
            }
        }
        let mut seen = HashSet::new();
        files.retain(|(file, _)| seen.insert((file.dev(), file.ino())));
        for (file, is_in_memory) in files {
            match is_in_memory {
                true => self.in_memory_files += file.blocks() * 512,
                false => self.nameless_on_disk += file.blocks() * 512,
            }
        }
    }

    /// The part of the files in memory that is not already counted, under `label`, as mapped.
    fn unmapped_bytes(&self, file: &str, label: &str) -> u64 {
        match self.in_memory_files {
            0 => 0,
            bytes => bytes.saturating_sub(self.total_bytes(file, label)),
        }
    }

    fn total_bytes(&self, file: &str, label: &str) -> u64 {
        self.processes.iter().filter_map(|&pid| listed_bytes(pid, file, label)).sum()
    }

    /// The CPU time of the same processes by now, which is far cheaper than another sample. None if
    /// there are none, or one has gone.
    pub fn cpu_now(&self) -> Option<Duration> {
        let running: Duration =
            self.processes.iter().map(|&pid| process_cpu(pid)).sum::<Option<_>>()?;
        (!self.processes.is_empty()).then_some(running + self.reaped_cpu)
    }

    /// Resident bytes with shared pages counted once. It walks page tables, so it is slow.
    pub fn proportional(&self) -> u64 {
        self.total_bytes("smaps_rollup", "Pss:") + self.unmapped_bytes("smaps_rollup", "Pss_Shmem:")
    }

    /// The most that any one process has held since the last call.
    pub fn take_largest_peak(&self) -> u64 {
        const RESET_PEAK: &str = "5";
        let take_peak = |&pid: &Pid| {
            let peak = listed_bytes(pid, "status", "VmHWM:");
            let _ = fs::write(format!("/proc/{pid}/clear_refs"), RESET_PEAK);
            peak
        };
        self.processes.iter().filter_map(take_peak).max().unwrap_or(0)
    }
}

/// An amount from one of a process's files, which list them in KiB.
fn listed_bytes(pid: Pid, file: &str, label: &str) -> Option<u64> {
    Some(listed_number(pid, file, label)? * 1024)
}

pub fn listed_number(pid: impl Display, file: &str, label: &str) -> Option<u64> {
    // A process's name, which one of the lines holds, need not be Unicode.
    let bytes = fs::read(format!("/proc/{pid}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let line = text.lines().find_map(|line| line.strip_prefix(label))?;
    line.split_whitespace().next()?.parse().ok()
}

/// The CPU time of all of a process's threads. `/proc` gives only hundredths of a second.
#[cfg(target_os = "linux")]
fn process_cpu(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: zeroes are a valid `timespec`; it and `clock` are valid for the calls to write.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        let is_read = libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

#[cfg(not(target_os = "linux"))]
fn process_cpu(_: Pid) -> Option<Duration> {
    None
}

pub fn supervisors_children() -> Vec<Pid> {
    children(&format!("/proc/self/task/{}", std::process::id()))
}

fn children(task: &str) -> Vec<Pid> {
    let list = fs::read_to_string(format!("{task}/children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).filter_map(Pid::from_raw).collect()
}

#[derive(Debug, PartialEq)]
struct TaskStat {
    busy: bool,
    /// The task's CPU time, and that of the children that it has reaped.
    ticks: u64,
    reaped_ticks: u64,
    pages: u64,
}

impl TaskStat {
    fn read(path: &str) -> Option<TaskStat> {
        TaskStat::parse(&String::from_utf8_lossy(&fs::read(path).ok()?))
    }

    fn parse(line: &str) -> Option<TaskStat> {
        // The name, in brackets, may hold anything. Fields are numbered as in proc_pid_stat(5).
        let fields: Vec<_> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(TaskStat {
            busy: matches!(*fields.first()?, "R" | "D"),
            ticks: field(14)? + field(15)?,
            reaped_ticks: field(16)? + field(17)?,
            pages: field(24)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pose_as_fields() {
        let line = "7 (a) S 1 (b) R 1 7 7 0 -1 0 90 0 0 0 11 2 30 400 20 0 1 0 5 9000 321 0";
        assert_eq!(
            TaskStat::parse(line),
            Some(TaskStat { busy: true, ticks: 13, reaped_ticks: 430, pages: 321 })
        );
    }
}
