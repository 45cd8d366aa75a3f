//! The commands that last wrote a grading folder, kept there so that `review` can go on from them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::grade::folder::{STATE, draft_in};

const FILE: &str = "commands.json";

#[derive(Default, Serialize, Deserialize)]
pub struct RecordedCommands {
    pub grade: Option<RecordedCommand>,
    /// Present if `report` has written the folder since.
    pub report: Option<RecordedCommand>,
}

#[derive(Serialize, Deserialize)]
pub struct RecordedCommand {
    /// The absolute path of the folder that it was run in.
    pub directory: PathBuf,
    /// Those after the command's name.
    arguments: Vec<String>,
}

impl RecordedCommands {
    /// A folder from an earlier release has none.
    pub fn read(folder: &Path) -> RecordedCommands {
        let bytes = std::fs::read(folder.join(STATE).join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let state = folder.join(STATE);
        let draft = draft_in(&state)?;
        serde_json::to_writer_pretty(&draft, self)?;
        draft.persist(state.join(FILE))?;
        Ok(())
    }
}

impl RecordedCommand {
    /// The command that is running now.
    pub fn current() -> RecordedCommand {
        let directory = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        let arguments = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
        RecordedCommand { directory: directory.into(), arguments: arguments.collect() }
    }

    pub fn parse<T: clap::Args>(&self) -> Result<T> {
        let command = T::augment_args(clap::Command::new("judge").no_binary_name(true));
        let parsed = command
            .try_get_matches_from(&self.arguments)
            .and_then(|found| T::from_arg_matches(&found));
        parsed.context("cannot use the command that wrote this folder; run it again")
    }
}
