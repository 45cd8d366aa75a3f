//! Compares what a running program has used with its limits.

use std::io;
use std::time::Duration;

use super::system::TreeSample;
use crate::process::facts::{Ending, Limits, TASK_LIMIT};

/// A longer gap between two samples means that we were not running either: the machine was
/// asleep or overloaded. The rest of it is not charged.
const LONGEST_STEP: Duration = Duration::from_millis(50);

pub struct LimitMeter {
    limits: Limits,
    wall: Duration,
    pub cpu: Duration,
    pub memory: u64,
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
    pub fn new(limits: Limits, wall: Duration) -> LimitMeter {
        let zero = Duration::ZERO;
        LimitMeter {
            limits,
            wall,
            cpu: zero,
            memory: 0,
            earlier_cpu: zero,
            latest_memory: 0,
            charged: zero,
            stalled: zero,
            was_over_memory: false,
        }
    }

    /// Counts from nothing again, for a program that runs on and still holds its memory.
    pub fn restart(&mut self, limits: Limits) {
        *self = LimitMeter {
            earlier_cpu: self.earlier_cpu + self.cpu,
            memory: self.latest_memory,
            latest_memory: self.latest_memory,
            was_over_memory: self.was_over_memory,
            ..LimitMeter::new(limits, limits.wall())
        };
    }

    /// Takes in the CPU time of the program's whole life, and returns how much of it is new.
    pub fn count_cpu(&mut self, total: Duration) -> Duration {
        let computed = total.saturating_sub(self.earlier_cpu + self.cpu);
        self.cpu += computed;
        computed
    }

    /// Where there are no samples, a program that runs on is taken to have computed all the while.
    pub fn estimate_cpu(&mut self, elapsed: Duration, crowding: f64) {
        self.cpu = elapsed.div_f64(crowding).min(self.charged + LONGEST_STEP);
    }

    /// Takes in a sample, `step` after the last. `reaped` is the CPU time of ended descendants.
    pub fn record(
        &mut self,
        sample: &TreeSample,
        reaped: Duration,
        step: Duration,
    ) -> io::Result<Option<Ending>> {
        let computed = self.count_cpu(sample.cpu + reaped);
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
    pub fn record_without_sample(&mut self, step: Duration, crowding: f64) -> Option<Ending> {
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
            match meter.record(&sample, Duration::ZERO, step) {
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
        assert_eq!(meter.record(&TreeSample::default(), Duration::ZERO, hour).unwrap(), None);
        assert_eq!(meter.record_without_sample(hour, 1.0), None);
    }
}
