//! One job, from its start to its report.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::family::Family;
use super::meter::Meter;
use super::pipes::Pipes;
use super::sample::Sample;
use super::{Supervisor, machine};
use crate::process::wire::{Job, Report};
use crate::process::{Ending, Usage, folder};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);

struct Watch<'a> {
    job: &'a Job,
    pipes: Pipes<'a>,
    family: Family,
    meter: Meter,
}

pub fn run(supervisor: &mut Supervisor, job: &Job, lifeline: &File) -> io::Result<Report> {
    let pipes = Pipes::open(&job.stdin, job.limits.output)?;
    let started = Instant::now();
    let leader = supervisor.spawner.spawn(job, &pipes.theirs).map_err(|error| {
        io::Error::other(format!("cannot start {}: {error}", job.words[0].display()))
    })?;
    let mut watch = Watch { job, pipes, family: Family::of(leader), meter: Meter::new(job.limits) };

    let stopped = watch.until_over(supervisor, lifeline);
    let status = watch.family.end()?;
    let usage = Usage {
        cpu: watch.family.cpu.max(watch.meter.cpu),
        wall: started.elapsed(),
        memory: watch.family.largest_memory.max(watch.meter.memory),
    };
    watch.pipes.drain_stdout();
    watch.pipes.drain_stderr();
    let ending = stopped?.unwrap_or_else(|| watch.ending(status, usage));
    supervisor.machine.clear(ending, &job.folder)?;
    let (stdout, stderr) = watch.pipes.into_output();
    Ok(Report { ending, usage, stdout, stderr })
}

impl Watch<'_> {
    /// Serves the program until it ends by itself, or passes the limit that is returned.
    fn until_over(
        &mut self,
        supervisor: &Supervisor,
        lifeline: &File,
    ) -> io::Result<Option<Ending>> {
        let mut sampled = Instant::now();
        loop {
            let [judge_gone, signal, stdout, stderr, stdin] = ready(
                [
                    (lifeline.as_raw_fd(), libc::POLLIN),
                    (supervisor.signals.as_raw_fd(), libc::POLLIN),
                    (self.pipes.stdout.as_raw_fd(), libc::POLLIN),
                    (self.pipes.stderr.as_raw_fd(), libc::POLLIN),
                    (self.pipes.stdin.as_ref().map_or(-1, AsRawFd::as_raw_fd), libc::POLLOUT),
                ],
                SAMPLE_EVERY.saturating_sub(sampled.elapsed()),
            );
            if judge_gone {
                return Err(io::Error::other("the judge has ended"));
            }
            if signal {
                let _ = (&supervisor.signals).read(&mut [0; 512]);
                if self.family.leader_has_ended() {
                    return Ok(None);
                }
            }
            if stdin {
                self.pipes.feed();
            }
            if stderr {
                self.pipes.drain_stderr();
            }
            if stdout {
                self.pipes.drain_stdout();
            }
            if self.pipes.overflowed() {
                return Ok(Some(Ending::OutputLimit));
            }
            let step = sampled.elapsed();
            if step >= SAMPLE_EVERY {
                let passed = match supervisor.follow_tree {
                    true => self.meter.record(&Sample::take(), self.family.cpu, step)?,
                    false => self.meter.record_blind(step, machine::crowding()),
                };
                if let Some(limit) = passed.or(self.folder_is_full().then_some(Ending::FileLimit)) {
                    return Ok(Some(limit));
                }
                sampled = Instant::now();
            }
        }
    }

    /// A limit passed between two samples still counts, so that no verdict hangs on their timing.
    fn ending(&self, status: ExitStatus, usage: Usage) -> Ending {
        let limits = self.job.limits;
        match status.signal() {
            _ if self.pipes.overflowed() => Ending::OutputLimit,
            _ if usage.memory > limits.memory => Ending::MemoryLimit,
            _ if usage.cpu > limits.time => Ending::CpuLimit,
            _ if self.folder_is_full() => Ending::FileLimit,
            Some(libc::SIGXCPU) => Ending::CpuLimit,
            Some(libc::SIGXFSZ) => Ending::FileLimit,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.code().unwrap_or(-1)),
        }
    }

    fn folder_is_full(&self) -> bool {
        let room = self.job.room;
        let size = folder::measure(self.job.folder.as_ref(), room.entries);
        size.bytes > room.bytes || size.entries > room.entries
    }
}

/// Waits for any of the descriptors, at most for `patience`, and says which are ready.
fn ready<const N: usize>(wanted: [(i32, i16); N], patience: Duration) -> [bool; N] {
    let mut polled = wanted.map(|(fd, events)| libc::pollfd { fd, events, revents: 0 });
    let milliseconds = patience.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: `polled` holds `N` entries. If a signal interrupts the call, none is marked ready.
    unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, milliseconds) };
    polled.map(|entry| entry.revents != 0)
}
