//! The supervisor's side: a small process that runs one job at a time, and keeps it within its limits.
//!
//! `unix` and `windows` offer the same items, for what each system does differently: to start, wait
//! for, sample and kill a program.
#![allow(unsafe_code)]

mod pipes;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, BufReader};
use std::path::MAIN_SEPARATOR;
use std::process::ExitCode;
use std::time::{Duration, Instant};

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
use super::facts::{Ending, Limits, Run, Stage, TASK_LIMIT, Usage};
use super::folder;
use super::protocol::{self, Job, Reply, Request, Setup};
use pipes::{EndLine, Pipes};
use system::{ProcessTree, System, TreeSample};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// An answer that took this long is followed by a whole sample, which then adds little to its cost.
const WORTH_A_SAMPLE: Duration = Duration::from_millis(1);
/// With less free than this, a failed run may have failed for want of space.
const LEAST_FREE_BYTES: u64 = 4 << 20;

/// The body of the hidden subcommand. It returns when the judge is gone.
pub fn supervise() -> ExitCode {
    let Ok((lifeline, mut replies)) = system::judge_pipes() else { return ExitCode::FAILURE };
    let mut requests = BufReader::new(&lifeline);
    let Ok(setup) = protocol::receive::<Setup>(&mut requests) else { return ExitCode::FAILURE };
    let system = System::new(&setup, &lifeline);
    let mut running = None;
    while let Ok(request) = protocol::receive(&mut requests) {
        let run = match &system {
            Ok(system) => serve(system, request, &mut running).map_err(|error| error.to_string()),
            Err(error) => Err(format!("cannot set up the program's supervisor: {error}")),
        };
        // A program that does not run on is dead before the judge hears of it.
        running = running.filter(|watch| !watch.processes.has_ended && matches!(run, Ok(Some(_))));
        if protocol::send(&mut replies, &Reply { run, runs_on: running.is_some() }).is_err() {
            break;
        }
        running = running.and_then(Watch::wait_for_judge);
    }
    drop(running);
    folder::remove(setup.scratch.as_ref());
    ExitCode::SUCCESS
}

/// Returns the run that a request led to, if a program took an input. `running` is the program
/// that has run on since the last request.
fn serve<'a>(
    system: &'a System,
    request: Request,
    running: &mut Option<Watch<'a>>,
) -> io::Result<Option<Run>> {
    match (request, running.as_mut()) {
        (Request::Run(job), _) => {
            *running = None;
            running.insert(Watch::start(system, *job)?).answer().map(Some)
        }
        (Request::Ask { stdin, limits }, Some(watch)) => watch.ask(stdin.as_bytes(), limits),
        (Request::Ask { .. }, None) | (Request::End, _) => Ok(None),
    }
}

/// One program, from its start to its end. It is killed when this is dropped.
struct Watch<'a> {
    system: &'a System<'a>,
    job: Job,
    pipes: Pipes,
    processes: ProcessTree<'a>,
    meter: LimitMeter,
    sample: TreeSample,
    sampled: Instant,
    /// When the program started, or was last given new limits.
    started: Instant,
}

/// Why a wait ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wake {
    /// The judge has sent a request, or has ended.
    Judge,
    /// The program has ended by itself.
    Ended,
    Limit(Ending),
    /// A sample has found the program computing nothing.
    Idle,
    Other,
}

impl<'a> Watch<'a> {
    fn start(system: &'a System, job: Job) -> io::Result<Watch<'a>> {
        let (pipes, started) = (Pipes::open(&job)?, Instant::now());
        let processes = system.spawn(&job, &pipes.program_ends).map_err(|error| {
            io::Error::other(format!("cannot start {}: {error}", job.words[0].display()))
        })?;
        let meter = LimitMeter::new(job.limits, job.wall);
        let (sample, sampled) = (TreeSample::default(), Instant::now());
        Ok(Watch { system, job, pipes, processes, meter, sample, sampled, started })
    }

    /// Serves the program until it ends by itself, passes a limit, or prints the job's end line.
    fn answer(&mut self) -> io::Result<Run> {
        let mut end_line = self.job.until.clone().map(EndLine::new);
        loop {
            let wake = self.wait(false)?;
            let (mut is_whole, mut least_length) = (false, self.pipes.printed.len());
            if let Some(end_line) = &mut end_line {
                if wake == Wake::Ended {
                    self.pipes.drain_stdout();
                }
                let has_paused = matches!(wake, Wake::Idle | Wake::Ended);
                let length = end_line.find(&self.pipes.printed, has_paused);
                self.pipes.printed.truncate(length.unwrap_or(usize::MAX));
                is_whole = length.is_some();
                least_length = end_line.least_length(&self.pipes.printed);
            }
            return match wake {
                Wake::Judge => Err(judge_gone()),
                Wake::Limit(limit) => self.finish(Some(limit)),
                Wake::Ended if is_whole => self.last_answer(),
                Wake::Ended => self.finish(None),
                _ if is_whole => self.answer_so_far(),
                _ if least_length as u64 > self.job.limits.output => {
                    self.finish(Some(Ending::OutputLimit))
                }
                _ => continue,
            };
        }
    }

    /// Gives the program another input, and returns None if it ends without taking it.
    ///
    /// The first byte goes alone: a program that has read it is done with the last input and cannot
    /// know this one, so all that it has printed is dropped.
    fn ask(&mut self, input: &[u8], limits: Limits) -> io::Result<Option<Run>> {
        let (first, rest) = input.split_at(input.len().min(1));
        self.restart(limits);
        self.pipes.stdin.write(first);
        loop {
            match self.wait(true)? {
                Wake::Judge => return Err(judge_gone()),
                Wake::Ended | Wake::Limit(_) => return Ok(None),
                Wake::Idle | Wake::Other => {}
            }
            let has_read = self.pipes.input_is_read()?;
            self.pipes.discard_output();
            if has_read {
                self.pipes.stdin.write(rest);
                return self.answer().map(Some);
            }
        }
    }

    /// Keeps the program within its limits until the judge's next request. None if it ends first.
    fn wait_for_judge(mut self) -> Option<Watch<'a>> {
        loop {
            match self.wait(false).ok()? {
                Wake::Judge => return Some(self),
                Wake::Ended | Wake::Limit(_) => return None,
                Wake::Idle | Wake::Other => {
                    // The judge's pause is no part of any answer.
                    self.pipes.discard_output();
                    self.restart(self.job.limits);
                }
            }
        }
    }

    /// Waits once, moves what the pipes have ready, and takes a sample if one is due. With
    /// `awaits_reading`, it also returns soon after the program has read all of its input.
    fn wait(&mut self, awaits_reading: bool) -> io::Result<Wake> {
        let timeout = SAMPLE_EVERY.saturating_sub(self.sampled.elapsed());
        let ready = self.processes.wait(&mut self.pipes, timeout, awaits_reading);
        if ready.ended || ready.judge {
            return Ok(if ready.ended { Wake::Ended } else { Wake::Judge });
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
        Ok(match self.take_sample()? {
            Some(limit) => Wake::Limit(limit),
            None if self.sample.busy => Wake::Other,
            None => Wake::Idle,
        })
    }

    /// Returns the limit that the program has passed, if it has.
    fn take_sample(&mut self) -> io::Result<Option<Ending>> {
        let step = self.sampled.elapsed();
        let passed = if self.system.setup.follow_tree {
            self.sample = self.processes.sample()?;
            self.sample.cpu += self.processes.reaped_cpu;
            self.meter.record(&self.sample, step)?
        } else {
            self.meter.record_without_sample(step, system::crowding())
        };
        let passed = passed.or_else(|| self.file_limit());
        self.sampled = Instant::now();
        Ok(passed)
    }

    /// Counts the program's use from nothing again.
    fn restart(&mut self, limits: Limits) {
        self.job.limits = limits;
        self.meter.restart(limits);
        self.started = Instant::now();
    }

    /// Returns the run that an end line has completed. The program runs on, unless it has passed a
    /// limit.
    fn answer_so_far(&mut self) -> io::Result<Run> {
        let wall = self.started.elapsed();
        if !self.system.setup.follow_tree {
            self.meter.estimate_cpu(wall, system::crowding());
        } else if wall < WORTH_A_SAMPLE
            && let Some(cpu) = self.sample.cpu_now()
        {
            self.meter.count_cpu(cpu + self.processes.reaped_cpu);
        } else if let Some(limit) = self.take_sample()? {
            return self.finish(Some(limit));
        } else {
            self.meter.memory = self.meter.memory.max(self.sample.take_largest_peak());
        }
        let usage = Usage { cpu: self.meter.cpu, wall, memory: self.meter.memory };
        match self.limit_passed(usage) {
            Some(limit) => self.finish(Some(limit)),
            None => Ok(self.take_run(Ending::Exited(0), usage)),
        }
    }

    /// Returns the run of a program that ended after its end line. Whether the supervisor sees the
    /// line or the end first must not change the run.
    fn last_answer(&mut self) -> io::Result<Run> {
        let length = self.pipes.printed.len();
        let mut run = self.finish(None)?;
        run.stdout.truncate(length);
        if run.ending.is_crash() {
            run.ending = Ending::Exited(0);
        }
        Ok(run)
    }

    /// Kills what is left of the program, which was `stopped` at that limit or has ended by itself.
    /// Fails if the machine may be why the program failed.
    fn finish(&mut self, stopped: Option<Ending>) -> io::Result<Run> {
        let exit = self.processes.end()?;
        // The files that it held open are gone with it.
        self.sample = TreeSample::default();
        self.meter.count_cpu(self.processes.reaped_cpu);
        let memory = self.processes.largest_memory.max(self.meter.memory);
        let usage = Usage { cpu: self.meter.cpu, wall: self.started.elapsed(), memory };
        self.pipes.drain_stdout();
        // A limit passed between two samples still counts, so that no verdict hangs on their timing.
        let limit = stopped.or_else(|| self.limit_passed(usage)).or_else(|| self.file_limit());
        let run = self.take_run(limit.unwrap_or(exit), usage);
        match self.system.trouble(&self.job, &run).or_else(|| self.disk_trouble(run.ending)) {
            Some(trouble) => Err(io::Error::other(trouble)),
            None => Ok(run),
        }
    }

    fn take_run(&mut self, ending: Ending, usage: Usage) -> Run {
        self.pipes.drain_stderr();
        let (stdout, stderr) = self.pipes.take_output(self.job.limits.output);
        let folder = format!("{}{MAIN_SEPARATOR}", self.job.folder.display());
        let stderr = String::from_utf8_lossy(&stderr).replace(&folder, "");
        Run { stage: Stage::Fresh, ending, usage, stdout, stderr, file: None }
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
        if self.pipes.printed.len() as u64 > self.job.limits.output {
            Some(Ending::OutputLimit)
        } else if usage.memory > self.job.limits.memory {
            Some(Ending::MemoryLimit)
        } else {
            (usage.cpu > self.job.limits.time).then_some(Ending::CpuLimit)
        }
    }

    fn file_limit(&self) -> Option<Ending> {
        let room = self.job.room;
        let size = folder::measure(self.job.folder.as_ref(), room.entries);
        let bytes = size.bytes.saturating_add(self.sample.nameless_on_disk);
        (bytes > room.bytes || size.entries > room.entries).then_some(Ending::FileLimit)
    }
}

fn judge_gone() -> io::Error {
    io::Error::other("the judge has ended")
}

/// A longer gap between two samples means that the supervisor was not running either: the machine was
/// asleep or overloaded. The rest of it is not charged.
const LONGEST_STEP: Duration = Duration::from_millis(50);

/// Compares what a running program has used with its limits.
#[derive(Default)]
struct LimitMeter {
    limits: Limits,
    /// How much wall time may be `charged`.
    wall: Duration,
    cpu: Duration,
    memory: u64,
    /// The CPU time from before the last restart.
    earlier_cpu: Duration,
    latest_memory: u64,
    /// Wall time that the program spent computing or idle.
    charged: Duration,
    /// Wall time that it spent waiting for a core or a disk.
    stalled: Duration,
    was_over_memory: bool,
}

impl LimitMeter {
    fn new(limits: Limits, wall: Duration) -> LimitMeter {
        LimitMeter { limits, wall, ..LimitMeter::default() }
    }

    /// Counts from nothing again, for a program that runs on and still holds its memory.
    fn restart(&mut self, limits: Limits) {
        *self = LimitMeter {
            earlier_cpu: self.earlier_cpu + self.cpu,
            memory: self.latest_memory,
            latest_memory: self.latest_memory,
            was_over_memory: self.was_over_memory,
            ..LimitMeter::new(limits, limits.wall())
        };
    }

    /// Takes in the CPU time of the program's whole life, and returns how much of it is new.
    fn count_cpu(&mut self, total: Duration) -> Duration {
        let computed = total.saturating_sub(self.earlier_cpu + self.cpu);
        self.cpu += computed;
        computed
    }

    /// Where there are no samples, a program that runs on is taken to have computed all the while.
    fn estimate_cpu(&mut self, elapsed: Duration, crowding: f64) {
        self.cpu = elapsed.div_f64(crowding).min(self.charged + LONGEST_STEP);
    }

    /// Takes in a sample, `step` after the last. Returns the limit that is passed, if any.
    fn record(&mut self, sample: &TreeSample, step: Duration) -> io::Result<Option<Ending>> {
        let computed = self.count_cpu(sample.cpu);
        let step = step.min(LONGEST_STEP);
        let charge = if sample.busy { computed.min(step) } else { step };
        self.charged += charge;
        self.stalled += step - charge;

        if self.is_over_memory(sample) {
            Ok(Some(Ending::MemoryLimit))
        } else if sample.tasks > TASK_LIMIT {
            Ok(Some(Ending::TaskLimit))
        } else if self.cpu > self.limits.time {
            Ok(Some(Ending::CpuLimit))
        } else if self.stalled > self.limits.time.saturating_mul(30).max(Duration::from_secs(60)) {
            Err(io::Error::other("the machine is too busy to run the program: lower --jobs"))
        } else {
            Ok(self.past_deadline())
        }
    }

    /// Where there are no samples, time is charged at the share of a core that a task gets.
    fn record_without_sample(&mut self, step: Duration, crowding: f64) -> Option<Ending> {
        self.charged += step.min(LONGEST_STEP).div_f64(crowding);
        self.past_deadline()
    }

    fn past_deadline(&self) -> Option<Ending> {
        (self.charged > self.wall).then_some(Ending::WallLimit)
    }

    fn is_over_memory(&mut self, sample: &TreeSample) -> bool {
        let alone = sample.processes.len() == 1;
        let doubtful = !alone && sample.resident > self.limits.memory;
        let used = if doubtful { sample.proportional() } else { sample.resident };
        let over = used > self.limits.memory;
        // Until its `exec`, a spawned child shows all of its parent's memory, even in that measure.
        let confirmed = over && (alone || self.was_over_memory);
        self.was_over_memory = over;
        if confirmed || !over {
            self.memory = self.memory.max(used);
            self.latest_memory = used;
        }
        confirmed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: Duration = Duration::from_millis(10);

    fn meter() -> LimitMeter {
        LimitMeter::new(Limits::default(), Limits::default().wall())
    }

    /// The ending of a program that gets one step of CPU in every `share`, and the seconds it took.
    fn outcome(busy: bool, share: u32, step: Duration) -> (Option<Ending>, u64) {
        let mut meter = meter();
        for count in 1.. {
            let sample = TreeSample { busy, cpu: STEP * (count / share), ..TreeSample::default() };
            match meter.record(&sample, step) {
                Ok(None) => {}
                ended => return (ended.ok().flatten(), (step * count).as_secs()),
            }
        }
        unreachable!()
    }

    #[test]
    fn an_idle_program_is_stopped_at_three_times_the_limit() {
        assert_eq!(outcome(false, u32::MAX, STEP), (Some(Ending::WallLimit), 6));
    }

    #[test]
    fn a_program_on_a_crowded_core_gets_all_of_its_cpu_time() {
        assert_eq!(outcome(true, 20, STEP), (Some(Ending::CpuLimit), 40));
    }

    #[test]
    fn a_starved_program_is_the_machines_failure() {
        assert_eq!(outcome(true, 1000, STEP), (None, 60));
    }

    #[test]
    fn a_suspended_machine_is_not_charged() {
        let mut meter = meter();
        let hour = Duration::from_secs(3600);
        assert_eq!(meter.record(&TreeSample::default(), hour).unwrap(), None);
        assert_eq!(meter.record_without_sample(hour, 1.0), None);
    }
}
