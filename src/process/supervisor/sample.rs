//! One look at all of the supervisor's descendants, through Linux's `/proc`. A process may end at
//! any moment, so whatever cannot be read counts for nothing.

use std::fs;
use std::time::Duration;

use libc::pid_t;

use crate::process::TASK_LIMIT;

#[derive(Default)]
pub struct Sample {
    pub processes: Vec<pid_t>,
    pub tasks: usize,
    pub cpu: Duration,
    /// Counts shared pages once for each process.
    pub resident: u64,
    /// Some task is running, or is waiting for a core or a disk.
    pub busy: bool,
}

impl Sample {
    pub fn take() -> Sample {
        // SAFETY: the calls take no pointers.
        let (ticks_a_second, page) =
            unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
        let mut sample = Sample::default();
        // Parents come first, so a child that is reaped meanwhile is never counted twice.
        let mut pending = own_children();
        while let Some(pid) = pending.pop().filter(|_| sample.tasks <= TASK_LIMIT) {
            let Some(stat) = Stat::read(&format!("/proc/{pid}/stat")) else { continue };
            sample.processes.push(pid);
            sample.cpu += Duration::from_millis(stat.ticks * 1000 / ticks_a_second as u64);
            let mut pages = stat.pages;
            for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
                let task = task.path().display().to_string();
                sample.tasks += 1;
                pending.extend(children(&task));
                // A main thread that has ended shows no memory, but the others still do.
                if (!sample.busy || pages == 0)
                    && let Some(stat) = Stat::read(&format!("{task}/stat"))
                {
                    sample.busy |= stat.busy;
                    pages = pages.max(stat.pages);
                }
            }
            sample.resident += pages * page as u64;
        }
        sample
    }

    /// Resident bytes with shared pages counted once. It walks page tables, so it is slow.
    pub fn proportional(&self) -> u64 {
        let kibibytes = |pid: &pid_t| {
            let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
            let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
            line.split_whitespace().next()?.parse::<u64>().ok()
        };
        self.processes.iter().filter_map(kibibytes).sum::<u64>() * 1024
    }
}

pub fn own_children() -> Vec<pid_t> {
    children(&format!("/proc/self/task/{}", std::process::id()))
}

fn children(task: &str) -> Vec<pid_t> {
    let list = fs::read_to_string(format!("{task}/children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).collect()
}

#[derive(Debug, PartialEq)]
struct Stat {
    busy: bool,
    /// Its own CPU time and that of the children that it has reaped.
    ticks: u64,
    pages: u64,
}

impl Stat {
    fn read(path: &str) -> Option<Stat> {
        Stat::parse(&String::from_utf8_lossy(&fs::read(path).ok()?))
    }

    fn parse(line: &str) -> Option<Stat> {
        // The name, in brackets, may hold anything. Fields are numbered as in proc_pid_stat(5).
        let fields: Vec<_> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Stat {
            busy: matches!(*fields.first()?, "R" | "D"),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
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
        assert_eq!(Stat::parse(line), Some(Stat { busy: true, ticks: 443, pages: 321 }));
    }
}
