//! A program's three streams.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;

use super::check;

/// Bytes kept of stderr's beginning, and again of its end.
const STDERR_KEPT: usize = 16 << 10;

pub fn never_block(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes no pointers.
    check(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) }).map(drop)
}

/// The program's ends. We hold them open too, so that no pipe ever reports end of file: a
/// descendant can put that off for ever, so it is never waited for.
pub struct Ends {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

pub struct Pipes<'a> {
    pub theirs: Ends,
    /// Closed once all is written.
    pub stdin: Option<PipeWriter>,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    unwritten: &'a [u8],
    printed: Vec<u8>,
    most_printed: usize,
    complaints: Vec<u8>,
    complaints_cut: bool,
}

impl<'a> Pipes<'a> {
    pub fn open(input: &'a [u8], most_printed: u64) -> io::Result<Pipes<'a>> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        never_block(&stdin)?;
        never_block(&stdout)?;
        never_block(&stderr)?;
        let mut pipes = Pipes {
            theirs: Ends { stdin: their_stdin, stdout: their_stdout, stderr: their_stderr },
            stdin: Some(stdin),
            stdout,
            stderr,
            unwritten: input,
            printed: Vec::new(),
            most_printed: most_printed.try_into().unwrap_or(usize::MAX),
            complaints: Vec::new(),
            complaints_cut: false,
        };
        pipes.feed();
        Ok(pipes)
    }

    pub fn feed(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        self.unwritten = &self.unwritten[stdin.write(self.unwritten).unwrap_or(0)..];
        if self.unwritten.is_empty() {
            self.stdin = None;
        }
    }

    pub fn drain_stdout(&mut self) {
        drain(&self.stdout, &mut self.printed);
    }

    pub fn drain_stderr(&mut self) {
        drain(&self.stderr, &mut self.complaints);
        if self.complaints.len() > 2 * STDERR_KEPT {
            self.complaints.drain(STDERR_KEPT..self.complaints.len() - STDERR_KEPT);
            self.complaints_cut = true;
        }
    }

    pub fn overflowed(&self) -> bool {
        self.printed.len() > self.most_printed
    }

    /// What is kept of stdout and stderr.
    pub fn into_output(mut self) -> (Vec<u8>, Vec<u8>) {
        self.printed.truncate(self.most_printed);
        if self.complaints_cut {
            self.complaints.splice(STDERR_KEPT..STDERR_KEPT, *b"\n[...]\n");
        }
        (self.printed, self.complaints)
    }
}

/// Reads what is there, but no more than the largest pipe holds, so that a flood cannot keep the
/// supervisor from its other duties.
fn drain(pipe: &PipeReader, into: &mut Vec<u8>) {
    // It ends in `WouldBlock`, with all that was read appended.
    let _ = pipe.take(1 << 20).read_to_end(into);
}
