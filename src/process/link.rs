//! The judge's end of a supervisor.

use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::wire::{self, Job, Reply, Setup};

/// The hidden subcommand that makes this binary a supervisor.
pub const SUPERVISE: &str = "__supervise";

pub struct Link {
    supervisor: Child,
    lifeline: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Link {
    pub fn start(setup: &Setup) -> io::Result<Link> {
        let mut supervisor = Command::new(own_binary()?)
            .arg(SUPERVISE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let lifeline = supervisor.stdin.take().expect("stdin is piped");
        let replies = BufReader::new(supervisor.stdout.take().expect("stdout is piped"));
        let mut link = Link { supervisor, lifeline, replies };
        wire::send(&mut link.lifeline, setup)?;
        Ok(link)
    }

    pub fn run(&mut self, job: &Job) -> io::Result<Reply> {
        wire::send(&mut self.lifeline, job)?;
        wire::receive(&mut self.replies)
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> u32 {
        self.supervisor.id()
    }
}

impl Drop for Link {
    /// The supervisor is idle here. Were the lifeline closed first, it would take the judge for
    /// dead and remove the scratch folder.
    fn drop(&mut self) {
        let _ = self.supervisor.kill();
        let _ = self.supervisor.wait();
    }
}

fn own_binary() -> io::Result<PathBuf> {
    // The link still works after the file is replaced, as by an upgrade during a long run.
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}
