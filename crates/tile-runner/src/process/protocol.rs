//! What the judge and a supervisor say to each other, and the judge's end of that exchange. Both
//! are the same binary, so the format needs no version.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::facts::{Limits, Run};
use super::folder::FolderSize;
use crate::error::ProcessError;

/// The first message, which holds for the supervisor's whole life.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Setup {
    /// The folder to remove when the judge is gone.
    pub scratch: OsString,
    /// Adopt and sample all descendants, through Linux's `/proc`.
    pub follow_tree: bool,
    pub filter_system_calls: bool,
    pub as_other_user: bool,
    /// What programs may write beside their working folders, with no limit on size.
    pub writable: Vec<OsString>,
}

/// Each request gets one [`Reply`]. A program that is kept for further inputs is said to *run on*.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Starts a program, in place of any that runs on.
    Run(Box<Job>),
    /// Gives another input to the program that runs on.
    Ask { stdin: String, limits: Limits },
    /// Kills the program that runs on.
    End,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The first is the executable's path.
    pub words: Vec<OsString>,
    pub environment: BTreeMap<String, OsString>,
    pub current_folder: OsString,
    pub stdin: String,
    /// The line that ends an answer. With one, stdin stays open and the program may run on.
    pub until: Option<String>,
    pub limits: Limits,
    /// How long the run may take, not counting time spent waiting for a core.
    pub wall: Duration,
    /// The folder whose growth is limited, and how large it may get.
    pub folder: OsString,
    pub room: FolderSize,
    /// None where there is no Landlock.
    pub grants: Option<Grants>,
}

/// All of the file system that a program can reach.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants {
    pub read: Vec<OsString>,
    pub write: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    /// None where no program took an input. `Err` says why the machine could not give the program
    /// a fair run.
    pub run: Result<Option<Run>, String>,
    pub runs_on: bool,
}

/// Sends a message after its length, in one write.
pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_extend(message, Vec::with_capacity(1024)).map_err(io::Error::other)?;
    pipe.write_all(&[&body.len().to_ne_bytes()[..], &body].concat())
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    pipe.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

/// The hidden subcommand that makes this binary a supervisor.
pub const SUPERVISE: &str = "__supervise";

/// A program's measured memory starts from its supervisor's peak, so a supervisor that has held
/// this much output starts no more programs.
const RETIRE_AFTER_BYTES: usize = 256 << 10;

/// The judge's end of a supervisor, which is killed when this is dropped.
pub struct Supervisor {
    pub process: Child,
    lifeline: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// Whether a program was left running after its last answer.
    pub has_program: bool,
    pub is_retired: bool,
}

impl Supervisor {
    pub fn start(setup: &Setup) -> Result<Supervisor, ProcessError> {
        Supervisor::spawn(setup).map_err(ProcessError::io("start a supervisor"))
    }

    fn spawn(setup: &Setup) -> io::Result<Supervisor> {
        let mut command = Command::new(own_binary()?);
        // With a separate hidden console, the supervisor outlives a Ctrl-C and can clean up.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows::Win32::System::Threading::CREATE_NO_WINDOW.0,
        );
        command.arg(SUPERVISE).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn()?;
        let lifeline = process.stdin.take().expect("stdin is piped");
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        let mut supervisor =
            Supervisor { process, lifeline, replies, has_program: false, is_retired: false };
        send(&mut supervisor.lifeline, setup).map(|()| supervisor)
    }

    /// Returns the run that the request led to, if a program took an input.
    pub fn request(&mut self, request: &Request) -> Result<Option<Run>, ProcessError> {
        self.has_program = false;
        let reply = send(&mut self.lifeline, request).and_then(|()| receive(&mut self.replies));
        let reply: Reply = reply.map_err(ProcessError::io("hear from the program's supervisor"))?;
        self.has_program = reply.runs_on;
        let run = reply.run.map_err(ProcessError::Machine)?;
        self.is_retired |= run.as_ref().is_some_and(|run| run.stdout.len() >= RETIRE_AFTER_BYTES);
        Ok(run)
    }

    pub fn end_program(&mut self) {
        if self.has_program {
            // A supervisor that has failed fails the next request too.
            let _ = self.request(&Request::End);
        }
    }
}

impl Drop for Supervisor {
    /// The supervisor is idle here. Were the lifeline closed first, it would take the judge for
    /// dead and remove the scratch folder.
    fn drop(&mut self) {
        self.end_program();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Returns a path that starts the running judge's executable.
pub fn own_binary() -> io::Result<PathBuf> {
    // The link still works after the file is replaced, as by an upgrade during a long run.
    let link = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && link.exists() { Ok(link) } else { std::env::current_exe() }
}
