//! Puts how a run ended, and what it used, into the record.

use std::time::Duration;

use tile_core::verdict::Verdict;
use tile_runner::process::{Ending, Limits, Run, TASK_LIMIT, signal_name};

use crate::record::RunRecord;
use crate::words::amount;

pub fn run_record(run: &Run, limits: Limits) -> RunRecord {
    let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
    RunRecord {
        cpu_seconds: seconds(run.usage.cpu),
        wall_seconds: seconds(run.usage.wall),
        peak_memory_bytes: run.usage.memory,
        exit_code: if let Ending::Exited(code) = run.ending { Some(code) } else { None },
        signal: if let Ending::Signalled(signal) = run.ending { Some(signal) } else { None },
        limit_seconds: Some(seconds(limits.time)),
        ..RunRecord::default()
    }
}

pub fn describe_ending(ending: Ending, limits: Limits) -> (Verdict, String) {
    let (time, wall) = (limits.time.as_secs_f64(), limits.wall().as_secs_f64());
    match ending {
        Ending::Exited(code) => (Verdict::Crash, format!("exited with code {code}")),
        Ending::Signalled(signal) => (Verdict::Crash, format!("ended by {}", signal_name(signal))),
        Ending::TaskLimit => {
            (Verdict::Crash, format!("had more than {TASK_LIMIT} processes and threads at once"))
        }
        Ending::CpuLimit => (Verdict::TimeLimit, format!("used more than {time} s of CPU time")),
        Ending::WallLimit => (Verdict::TimeLimit, format!("had not ended after {wall} s")),
        Ending::MemoryLimit => {
            (Verdict::MemoryLimit, format!("needed more than {} of memory", amount(limits.memory)))
        }
        Ending::OutputLimit => {
            (Verdict::OutputLimit, format!("printed more than {}", amount(limits.output)))
        }
        Ending::FileLimit => {
            let most = amount(limits.files());
            (Verdict::OutputLimit, format!("wrote too many files, or more than {most} in them"))
        }
    }
}
