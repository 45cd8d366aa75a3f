use std::fmt;

use serde::{Deserialize, Serialize};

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
        f.pad(match self {
            Status::Off => "off",
            Status::BestEffort => "best-effort",
            Status::Enforced => "enforced",
        })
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

    /// What holds in both.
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

    /// What is not protected, in plain words.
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
    pub(super) fn suffice(&self) -> bool {
        self.files != Status::Off
            && [self.memory, self.processes, self.network] == [Status::Enforced; 3]
    }
}
