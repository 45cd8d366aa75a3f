//! What is reported about runs: their limits, how they ended, and which protections held.

use std::fmt;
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

    /// Whether the program was stopped at a limit, or passed one before it ended.
    pub fn is_limit(self) -> bool {
        !matches!(self, Ending::Exited(_) | Ending::Signalled(_))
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The process passed a limit on its warm-up, and never got the case's input.
    WarmUp,
    Fresh,
    /// The process had answered the input of another run.
    Reused,
}

/// All that is known of a finished run. An answer that has its end line counts as a clean exit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub stage: Stage,
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// The beginning and the end of stderr, with paths in the working folder made relative.
    pub stderr: String,
    /// The output file, if one was asked for and the program left a plain file there.
    pub file: Option<Vec<u8>>,
}

/// A signal as a student would look it up.
pub fn signal_name(signal: i32) -> String {
    match signal {
        #[cfg(unix)]
        libc::SIGBUS => "SIGBUS".into(),
        4 => "SIGILL".into(),
        5 => "SIGTRAP".into(),
        6 => "SIGABRT".into(),
        8 => "SIGFPE".into(),
        9 => "SIGKILL".into(),
        11 => "SIGSEGV".into(),
        13 => "SIGPIPE".into(),
        15 => "SIGTERM".into(),
        ..0 => format!("Windows exception {signal:#X}"),
        _ => format!("signal {signal}"),
    }
}

/// How far one protection holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Off,
    BestEffort,
    Enforced,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The protections in force, as found by trying each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Protections {
    pub time: Status,
    pub output: Status,
    pub memory: Status,
    pub processes: Status,
    pub files: Status,
    pub network: Status,
    pub signals: Status,
}

impl Protections {
    /// What holds without Linux's layers. Only on Windows is the whole tree then within reach.
    pub(super) fn basic() -> Protections {
        let of_tree = if cfg!(windows) { Status::Enforced } else { Status::BestEffort };
        Protections {
            time: Status::Enforced,
            output: Status::Enforced,
            memory: of_tree,
            processes: of_tree,
            ..Protections::default()
        }
    }

    /// Each protection's name and status, and what a program can do unless it is enforced.
    pub fn each(&self) -> [(&'static str, Status, &'static str); 7] {
        let files = match self.files {
            Status::BestEffort => "empty your files or change their permissions",
            Status::Off | Status::Enforced => "read or change your files",
        };
        [
            ("time", self.time, "run for ever"),
            ("output", self.output, "print without end"),
            ("memory", self.memory, "fill the memory"),
            ("processes", self.processes, "leave processes behind"),
            ("files", self.files, files),
            ("network", self.network, "reach the network"),
            ("signals", self.signals, "signal your other processes"),
        ]
    }

    /// Returns the weaker status of each protection.
    pub fn weakest(self, other: Protections) -> Protections {
        Protections {
            time: self.time.min(other.time),
            output: self.output.min(other.output),
            memory: self.memory.min(other.memory),
            processes: self.processes.min(other.processes),
            files: self.files.min(other.files),
            network: self.network.min(other.network),
            signals: self.signals.min(other.signals),
        }
    }

    /// Says what is not protected, if anything, in plain words.
    pub fn gaps(&self) -> Option<String> {
        let open = self.each().into_iter().filter(|(_, status, _)| *status != Status::Enforced);
        let risks: Vec<_> = open.map(|(_, _, risk)| risk).collect();
        Some(match risks.split_last()? {
            (only, []) => format!("programs can {only}"),
            (last, others) => format!("programs can {} and {last}", others.join(", ")),
        })
    }

    /// Whether a stranger's program is kept from the user's files and from the network.
    pub fn confine(&self) -> bool {
        self.files != Status::Off && self.network != Status::Off
    }

    /// Whether `--require-sandbox` is met. It leaves out what only recent kernels have.
    pub(super) fn meet_requirement(&self) -> bool {
        self.files != Status::Off
            && [self.memory, self.processes, self.network] == [Status::Enforced; 3]
    }
}
