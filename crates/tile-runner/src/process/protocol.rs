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

use super::facts::{Ending, Limits, Usage};
use super::folder::FolderSize;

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

/// The hidden subcommand that makes this binary a supervisor.
pub const SUPERVISE: &str = "__supervise";

/// A program's measured memory starts from its supervisor's peak, so a supervisor that has held
/// this much output starts no more programs.
const RETIRE_AFTER_BYTES: usize = 256 << 10;

pub struct SupervisorClient {
    supervisor: Child,
    lifeline: ChildStdin,
    replies: BufReader<ChildStdout>,
    has_program: bool,
    pub is_retired: bool,
}

impl SupervisorClient {
    pub fn start(setup: &Setup) -> io::Result<SupervisorClient> {
        let mut command = Command::new(own_binary()?);
        // With a hidden console of its own, it outlives a Ctrl-C and can clean up.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows::Win32::System::Threading::CREATE_NO_WINDOW.0,
        );
        let mut supervisor = command
            .arg(SUPERVISE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let lifeline = supervisor.stdin.take().expect("stdin is piped");
        let replies = BufReader::new(supervisor.stdout.take().expect("stdout is piped"));
        let mut client = SupervisorClient {
            supervisor,
            lifeline,
            replies,
            has_program: false,
            is_retired: false,
        };
        send(&mut client.lifeline, setup)?;
        Ok(client)
    }

    pub fn request(&mut self, request: &Request) -> io::Result<Reply> {
        self.has_program = false;
        send(&mut self.lifeline, request)?;
        let reply: Reply = receive(&mut self.replies)?;
        if let Ok(Some(report)) = &reply {
            self.has_program = report.runs_on;
            self.is_retired |= report.stdout.len() >= RETIRE_AFTER_BYTES;
        }
        Ok(reply)
    }

    /// Whether a program was left running after its last answer.
    pub fn has_program(&self) -> bool {
        self.has_program
    }

    pub fn end_program(&mut self) {
        if self.has_program {
            // A supervisor that has failed fails the next request too.
            let _ = self.request(&Request::End);
        }
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.supervisor)
    }
}

impl Drop for SupervisorClient {
    /// The supervisor is idle here. Were the lifeline closed first, it would take the judge for
    /// dead and remove the scratch folder.
    fn drop(&mut self) {
        self.end_program();
        let _ = self.supervisor.kill();
        let _ = self.supervisor.wait();
    }
}

pub fn own_binary() -> io::Result<PathBuf> {
    // The link still works after the file is replaced, as by an upgrade during a long run.
    let link = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && link.exists() { Ok(link) } else { std::env::current_exe() }
}
