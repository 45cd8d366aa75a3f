use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Processes and threads alive at once. A JVM needs about 32.
pub const TASK_LIMIT: usize = 256;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of output.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::from_secs(2), memory: 256 << 20, output: 8 << 20 }
    }
}

impl Limits {
    /// How long a run may last, not counting time spent waiting for a core.
    pub fn wall(&self) -> Duration {
        self.time.saturating_mul(3).max(self.time.saturating_add(Duration::from_secs(1)))
    }

    /// Bytes that a run may add to its working folder.
    pub fn files(&self) -> u64 {
        self.output.max(64 << 20)
    }
}

/// How a run ended. A limit comes before the signal that enforced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// On Windows: the signal that stands for its exception, or else that negative code itself.
    Signalled(i32),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    /// It wrote too much, or too many files, to its working folder.
    FileLimit,
    /// It had more than [`TASK_LIMIT`] processes and threads.
    TaskLimit,
}

impl Ending {
    /// Whether the program failed by itself, and not at a limit.
    pub fn is_crash(self) -> bool {
        matches!(self, Ending::Exited(1..) | Ending::Signalled(_))
    }
}

/// What a run used, descendants included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// Where in the life of its process a run came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The process passed a limit on its warm-up, and never got the run's own input.
    WarmUp,
    Fresh,
    /// The process had answered the input of another run.
    Reused,
}

/// All that is known of a finished run. An answer that has its end line counts as a clean exit.
#[derive(Clone, Debug)]
pub struct Run {
    pub stage: Stage,
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Its beginning and end, with paths in the working folder made relative.
    pub stderr: String,
    /// The output file, if one was asked for and the program left a plain file there.
    pub file: Option<Vec<u8>>,
}

/// A signal as a student would look it up.
pub fn signal_name(signal: i32) -> String {
    match signal {
        #[cfg(unix)]
        libc::SIGBUS => "SIGBUS (bad memory access)".into(),
        4 => "SIGILL (illegal instruction)".into(),
        5 => "SIGTRAP (trap)".into(),
        6 => "SIGABRT (aborted)".into(),
        8 => "SIGFPE (arithmetic error, such as division by zero)".into(),
        9 => "SIGKILL (killed)".into(),
        11 => "SIGSEGV (segmentation fault)".into(),
        13 => "SIGPIPE (broken pipe)".into(),
        15 => "SIGTERM (terminated)".into(),
        ..0 => format!("Windows exception {signal:#X}"),
        _ => format!("signal {signal}"),
    }
}
