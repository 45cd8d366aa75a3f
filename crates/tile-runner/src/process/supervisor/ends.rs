//! What a program is connected to, on any system.

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

use crate::process::protocol::Job;

/// The program's ends. We hold them open too, so that no pipe ever reports end of file: a
/// descendant can put that off for ever, so it is never waited for.
pub struct ProgramEnds {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

impl ProgramEnds {
    /// The job's command, connected to these.
    pub fn command(&self, job: &Job) -> io::Result<Command> {
        let mut command = Command::new(&job.words[0]);
        command.args(&job.words[1..]).current_dir(&job.current_folder);
        command.env_clear().envs(&job.environment);
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        Ok(command)
    }
}

/// What needs the supervisor's attention after a wait.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Ready {
    /// The program has ended by itself.
    pub ended: bool,
    /// The judge has sent a request, or has ended.
    pub judge: bool,
    pub stdout: bool,
    pub stderr: bool,
}
