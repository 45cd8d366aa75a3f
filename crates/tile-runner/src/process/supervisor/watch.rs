//! One program, from its start to its report.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use super::meter::LimitMeter;
use super::pipes::Pipes;
use super::system::{self, ProcessTree, Supervisor, TreeSample};
use crate::process::facts::{Ending, Limits, Usage};
use crate::process::folder;
use crate::process::protocol::{Job, Report};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// An answer that took this long is followed by a whole sample, which then adds little to its cost.
const WORTH_A_SAMPLE: Duration = Duration::from_millis(1);

/// With less free than this, a failed run may have failed for want of it.
const LEAST_FREE_BYTES: u64 = 4 << 20;

/// The program is killed when this is dropped.
pub struct Watch {
    job: Job,
    pub pipes: Pipes,
    process_tree: ProcessTree,
    meter: LimitMeter,
    sample: TreeSample,
    sampled: Instant,
    /// When the program started, or was last given new limits.
    started: Instant,
}

/// What one wait came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// The judge has sent a request, or has ended.
    Judge,
    /// The program has ended by itself.
    Ended,
    Limit(Ending),
    /// A sample has found the program computing nothing.
    Idle,
    Other,
}

impl Watch {
    pub fn start(supervisor: &mut Supervisor, job: Job) -> io::Result<Watch> {
        let pipes = Pipes::open(&job.stdin, job.until.is_some())?;
        let started = Instant::now();
        let process_tree = supervisor.spawn(&job, &pipes.streams).map_err(|error| {
            io::Error::other(format!("cannot start {}: {error}", job.words[0].display()))
        })?;
        Ok(Watch {
            pipes,
            process_tree,
            meter: LimitMeter::new(job.limits, job.wall),
            sample: TreeSample::default(),
            sampled: Instant::now(),
            started,
            job,
        })
    }

    /// Serves the program until it ends by itself, or passes a limit.
    pub fn run_to_end(mut self, supervisor: &Supervisor, lifeline: &File) -> io::Result<Report> {
        loop {
            match self.serve(supervisor, lifeline, false)? {
                Wake::Judge => return Err(judge_gone()),
                Wake::Ended => return self.finish(supervisor, None),
                Wake::Limit(limit) => return self.finish(supervisor, Some(limit)),
                _ if self.has_overflowed() => {
                    return self.finish(supervisor, Some(Ending::OutputLimit));
                }
                _ => {}
            }
        }
    }

    /// Waits once, moves what the pipes have ready, and takes a sample if one is due. With
    /// `awaits_reading`, it also returns soon after the program has read all of its input.
    pub fn serve(
        &mut self,
        supervisor: &Supervisor,
        lifeline: &File,
        awaits_reading: bool,
    ) -> io::Result<Wake> {
        let patience = SAMPLE_EVERY.saturating_sub(self.sampled.elapsed());
        let (process_tree, streams) = (&mut self.process_tree, &mut self.pipes.streams);
        let ready = supervisor.wait(lifeline, process_tree, streams, patience, awaits_reading);
        if ready.ended {
            return Ok(Wake::Ended);
        }
        if ready.judge {
            return Ok(Wake::Judge);
        }
        if ready.stderr {
            self.pipes.drain_stderr();
        }
        if ready.stdout {
            self.pipes.drain_stdout();
        }
        if self.sampled.elapsed() < SAMPLE_EVERY {
            return Ok(Wake::Other);
        }
        Ok(match self.take_sample(supervisor)? {
            Some(limit) => Wake::Limit(limit),
            None if self.sample.busy => Wake::Other,
            None => Wake::Idle,
        })
    }

    /// Returns the limit that the program has passed, if it has.
    fn take_sample(&mut self, supervisor: &Supervisor) -> io::Result<Option<Ending>> {
        let step = self.sampled.elapsed();
        let passed = if supervisor.follow_tree {
            self.sample = self.process_tree.sample()?;
            self.meter.record(&self.sample, self.process_tree.cpu, step)?
        } else {
            self.meter.record_without_sample(step, system::crowding())
        };
        let passed = passed.or_else(|| self.folder_is_full().then_some(Ending::FileLimit));
        self.sampled = Instant::now();
        Ok(passed)
    }

    pub fn limits(&self) -> Limits {
        self.job.limits
    }

    /// Counts the program's use from nothing again.
    pub fn restart(&mut self, limits: Limits) {
        self.job.limits = limits;
        self.meter.restart(limits);
        self.started = Instant::now();
    }

    /// What a program that runs on has used since the last restart, or the limit that it passed.
    pub fn measure(&mut self, supervisor: &Supervisor) -> io::Result<Result<Usage, Ending>> {
        let wall = self.started.elapsed();
        if !supervisor.follow_tree {
            self.meter.estimate_cpu(wall, system::crowding());
        } else if wall < WORTH_A_SAMPLE
            && let Some(cpu) = self.sample.cpu_now()
        {
            self.meter.count_cpu(cpu + self.process_tree.cpu);
        } else if let Some(limit) = self.take_sample(supervisor)? {
            return Ok(Err(limit));
        } else {
            self.meter.memory = self.meter.memory.max(self.sample.take_largest_peak());
        }
        let usage = Usage { cpu: self.meter.cpu, wall, memory: self.meter.memory };
        Ok(self.limit_passed(usage).map_or(Ok(usage), Err))
    }

    /// Kills what is left of the program, which was `stopped` at that limit or has ended by itself.
    pub fn finish(
        mut self,
        supervisor: &Supervisor,
        stopped: Option<Ending>,
    ) -> io::Result<Report> {
        let own_ending = self.process_tree.end()?;
        // The files that it held open are gone with it.
        self.sample = TreeSample::default();
        self.meter.count_cpu(self.process_tree.cpu);
        let usage = Usage {
            cpu: self.meter.cpu,
            wall: self.started.elapsed(),
            memory: self.process_tree.largest_memory.max(self.meter.memory),
        };
        self.pipes.drain_stdout();
        self.pipes.drain_stderr();
        let ending = stopped.unwrap_or_else(|| self.ending(own_ending, usage));
        let (stdout, stderr) = self.pipes.take_output(self.job.limits.output);
        let report = Report { ending, usage, stdout, stderr, runs_on: false };
        match supervisor.trouble(&self.job, &report).or_else(|| self.disk_trouble(ending)) {
            Some(trouble) => Err(io::Error::other(trouble)),
            None => Ok(report),
        }
    }

    /// A limit passed between two samples still counts, so that no verdict hangs on their timing.
    fn ending(&self, own: Ending, usage: Usage) -> Ending {
        self.limit_passed(usage)
            .unwrap_or_else(|| if self.folder_is_full() { Ending::FileLimit } else { own })
    }

    /// Why a crash cannot be held against the program, if the disk is the reason.
    fn disk_trouble(&self, ending: Ending) -> Option<String> {
        let is_full =
            || system::free_bytes(&self.job.folder).is_some_and(|free| free < LEAST_FREE_BYTES);
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        (ending.is_crash() && is_full()).then(|| {
            format!("the disk with the temporary folder is full: free some space or set {variable}")
        })
    }

    fn limit_passed(&self, usage: Usage) -> Option<Ending> {
        if self.has_overflowed() {
            Some(Ending::OutputLimit)
        } else if usage.memory > self.job.limits.memory {
            Some(Ending::MemoryLimit)
        } else {
            (usage.cpu > self.job.limits.time).then_some(Ending::CpuLimit)
        }
    }

    fn has_overflowed(&self) -> bool {
        self.pipes.printed.len() as u64 > self.job.limits.output
    }

    fn folder_is_full(&self) -> bool {
        let room = self.job.room;
        let size = folder::measure(self.job.folder.as_ref(), room.entries);
        #[cfg(unix)]
        let size = crate::process::folder::FolderSize {
            bytes: size.bytes.saturating_add(self.sample.nameless_on_disk),
            ..size
        };
        size.bytes > room.bytes || size.entries > room.entries
    }
}

pub fn judge_gone() -> io::Error {
    io::Error::other("the judge has ended")
}
