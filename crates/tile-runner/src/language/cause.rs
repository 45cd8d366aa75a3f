//! The known reasons why a build or a run fails.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use CrashCause::*;

/// How runtimes word a refusal by the confinement.
const REFUSALS: [&str; 3] = ["permission denied", "operation not permitted", "accessdenied"];

/// What a failure comes down to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum CrashCause {
    MissingModule {
        name: String,
        /// What would supply it, and the other modules that the program lacks.
        install: Option<Installation>,
    },
    /// It is written for a version of its language that is not installed.
    WrongVersion {
        written_in: String,
    },
    MissingCommand,
    /// The confinement refused it a file or the network.
    Refused,
    WantsMoreInput,
    OpensWindow,
    /// A cause that a language's definition puts in its own words.
    Other {
        description: String,
    },
}

/// A command that installs packages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Installation {
    /// The words that come before the packages.
    pub installer: Vec<String>,
    pub packages: BTreeSet<String>,
}

impl CrashCause {
    /// Whether installing something on this machine could remove the cause.
    pub fn depends_on_the_machine(&self) -> bool {
        matches!(self, MissingModule { .. } | WrongVersion { .. } | MissingCommand)
    }

    /// Whether these errors tell of something that the confinement may have refused.
    pub fn is_refusal(errors: &str) -> bool {
        let errors = errors.to_lowercase();
        REFUSALS.iter().any(|words| errors.contains(words))
    }
}

impl fmt::Display for CrashCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MissingModule { name, .. } => write!(
                f,
                "it needs the module {name}, which is not installed or was not handed in with it"
            ),
            WrongVersion { written_in } => {
                write!(f, "it is written in {written_in}, which is not installed")
            }
            MissingCommand => f.write_str("it starts a command that is not installed"),
            Refused => f.write_str("it was refused a file outside its own folder, or the network"),
            WantsMoreInput => f.write_str("it asked for more input than the case gives"),
            OpensWindow => f.write_str("it opens a window"),
            Other { description } => f.write_str(description),
        }
    }
}

impl Installation {
    /// One command line for each installer, with all of its packages.
    pub fn commands<'a>(all: impl IntoIterator<Item = &'a Installation>) -> Vec<String> {
        let mut packages = BTreeMap::<_, BTreeSet<_>>::new();
        for installation in all {
            packages.entry(&installation.installer).or_default().extend(&installation.packages);
        }
        let command = |(installer, packages): (&Vec<String>, BTreeSet<&String>)| {
            shell_words::join(installer.iter().chain(packages))
        };
        packages.into_iter().map(command).collect()
    }
}
