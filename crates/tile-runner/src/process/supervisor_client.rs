//! The judge's end of a supervisor.

use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::wire::{self, Reply, Request, Setup};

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
        wire::send(&mut client.lifeline, setup)?;
        Ok(client)
    }

    pub fn request(&mut self, request: &Request) -> io::Result<Reply> {
        self.has_program = false;
        wire::send(&mut self.lifeline, request)?;
        let reply: Reply = wire::receive(&mut self.replies)?;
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
