//! What the judge and a supervisor say to each other. Both are the same binary, so the format
//! needs no version.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ending, Limits, Usage};

/// The first message, which holds for the supervisor's whole life.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub scratch: OsString,
    /// Adopt and sample all descendants, through Linux's `/proc`.
    pub follow_tree: bool,
    pub filter_system_calls: bool,
    pub as_other_user: bool,
    /// What programs may write beside their working folders, with no limit on size.
    pub writable: Vec<OsString>,
}

/// Each gets one [`Reply`].
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Starts a program, in place of any that runs on.
    Run(Box<Job>),
    /// Gives another input to the program that runs on.
    Ask { stdin: Vec<u8>, limits: Limits },
    /// Kills the program that runs on.
    End,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The first is the executable's path.
    pub words: Vec<OsString>,
    pub environment: BTreeMap<String, OsString>,
    pub current_folder: OsString,
    pub stdin: Vec<u8>,
    /// The line that ends an answer. With one, stdin stays open and the program may run on.
    pub until: Option<String>,
    pub limits: Limits,
    /// How long it may take, not counting time spent waiting for a core.
    pub wall: Duration,
    /// The folder whose growth is limited, and how large it may get.
    pub folder: OsString,
    pub room: FolderSize,
    pub grants: Option<Grants>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FolderSize {
    pub bytes: u64,
    pub entries: u64,
}

/// All of the file system that a program can reach.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants {
    pub read: Vec<OsString>,
    pub write: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether the program is left running, for another input.
    pub runs_on: bool,
}

/// There is no report where no program took an input. `Err` says why the machine could not give
/// the program a fair run.
pub type Reply = Result<Option<Report>, String>;

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    const HEADER: usize = size_of::<usize>();
    let mut frame = Vec::with_capacity(1024);
    frame.resize(HEADER, 0);
    let mut frame = postcard::to_extend(message, frame).map_err(io::Error::other)?;
    let length = frame.len() - HEADER;
    frame[..HEADER].copy_from_slice(&length.to_ne_bytes());
    pipe.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    pipe.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}
