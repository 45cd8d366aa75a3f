//! A program's three pipes, whose ends here never block.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;

use crate::process::supervisor::ends::ProgramEnds;

pub struct Streams {
    pub(super) theirs: ProgramEnds,
    /// Closed once all is written, unless it `stays_open`.
    pub(super) stdin: Option<PipeWriter>,
    pub(super) stdout: PipeReader,
    pub(super) stderr: PipeReader,
    /// Whether stdin is only ready for writing once the program has read all that is in it.
    pub(super) tells_of_reading: bool,
    stays_open: bool,
    unwritten: VecDeque<u8>,
}

impl Streams {
    pub fn open(stays_open: bool) -> io::Result<Streams> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        never_block(&stdin)?;
        never_block(&stdout)?;
        never_block(&stderr)?;
        Ok(Streams {
            theirs: ProgramEnds { stdin: their_stdin, stdout: their_stdout, stderr: their_stderr },
            tells_of_reading: stays_open && shrink_to_one_page(&stdin),
            stdin: Some(stdin),
            stdout,
            stderr,
            stays_open,
            unwritten: VecDeque::new(),
        })
    }

    /// Writes what fits now. [`feed`](Self::feed) writes the rest.
    pub fn write(&mut self, input: &[u8]) {
        self.unwritten.extend(input);
        self.feed();
    }

    pub(super) fn feed(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        if !self.unwritten.is_empty() {
            let written = stdin.write(self.unwritten.make_contiguous()).unwrap_or(0);
            self.unwritten.drain(..written);
        }
        if self.unwritten.is_empty() && !self.stays_open {
            self.stdin = None;
        }
    }

    pub(super) fn has_more_to_write(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn input_is_read(&self) -> io::Result<bool> {
        Ok(self.unwritten.is_empty() && rustix::io::ioctl_fionread(&self.theirs.stdin)? == 0)
    }

    pub fn read_stdout(&self, into: &mut Vec<u8>) {
        drain(&self.stdout, into);
    }

    pub fn read_stderr(&self, into: &mut Vec<u8>) {
        drain(&self.stderr, into);
    }
}

fn never_block(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// Linux takes a pipe of one page to be full while there is anything in it.
#[cfg(target_os = "linux")]
fn shrink_to_one_page(pipe: &PipeWriter) -> bool {
    // SAFETY: the call takes no pointers. It rounds the size up to a page.
    unsafe { libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(pipe), libc::F_SETPIPE_SZ, 1) > 0 }
}

#[cfg(not(target_os = "linux"))]
fn shrink_to_one_page(_: &PipeWriter) -> bool {
    false
}

/// Reads what is there, but no more than the largest pipe holds, so that a flood cannot keep the
/// supervisor from its other duties.
fn drain(pipe: &PipeReader, into: &mut Vec<u8>) {
    // It ends in `WouldBlock`, with all that was read appended.
    let _ = pipe.take(1 << 20).read_to_end(into);
}
