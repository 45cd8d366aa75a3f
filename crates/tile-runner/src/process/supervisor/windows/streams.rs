//! A program's three pipes. Windows cannot wait for a pipe to be ready, so output is polled and
//! input is written by a thread.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::OwnedHandle;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::calls;
use crate::process::supervisor::ends::ProgramEnds;

/// With this much room, a program seldom waits for the next poll.
const OUTPUT_BUFFER: u32 = 1 << 20;

pub struct Streams {
    pub(super) theirs: ProgramEnds,
    /// The thread closes stdin once this is dropped and all is written.
    input: Option<Sender<Vec<u8>>>,
    stays_open: bool,
    bytes_unread: Arc<AtomicUsize>,
    stdout: PipeReader,
    stderr: PipeReader,
}

impl Streams {
    /// Stdin is closed after the first input, unless it `stays_open`.
    pub fn open(stays_open: bool) -> io::Result<Streams> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = calls::pipe_holding(OUTPUT_BUFFER)?;
        let (stderr, their_stderr) = calls::pipe_holding(OUTPUT_BUFFER)?;
        let (input, pieces) = mpsc::channel();
        let bytes_unread = Arc::new(AtomicUsize::new(0));
        let counter = stays_open.then(|| Arc::clone(&bytes_unread));
        thread::Builder::new().spawn(move || write_input(stdin, pieces, counter))?;
        let theirs = ProgramEnds { stdin: their_stdin, stdout: their_stdout, stderr: their_stderr };
        Ok(Streams { theirs, input: Some(input), stays_open, bytes_unread, stdout, stderr })
    }

    pub fn write(&mut self, bytes: &[u8]) {
        if let Some(input) = self.input.as_ref().filter(|_| !bytes.is_empty()) {
            self.bytes_unread.fetch_add(bytes.len(), Ordering::SeqCst);
            // A program need not read its input.
            let _ = input.send(bytes.to_owned());
        }
        if !self.stays_open {
            self.input = None;
        }
    }

    /// Only for a stdin that stays open.
    pub fn input_is_read(&self) -> io::Result<bool> {
        Ok(self.bytes_unread.load(Ordering::SeqCst) == 0)
    }

    pub fn read_stdout(&self, into: &mut Vec<u8>) {
        read_waiting(&self.stdout, into);
    }

    pub fn read_stderr(&self, into: &mut Vec<u8>) {
        read_waiting(&self.stderr, into);
    }

    /// Whether there is something to read on stdout, and on stderr.
    pub(super) fn have_output(&self) -> [bool; 2] {
        [&self.stdout, &self.stderr].map(|pipe| calls::bytes_waiting(pipe).is_ok_and(|n| n > 0))
    }
}

/// It returns when the input ends, or the last reader is gone.
fn write_input(
    stdin: PipeWriter,
    pieces: Receiver<Vec<u8>>,
    bytes_unread: Option<Arc<AtomicUsize>>,
) -> io::Result<()> {
    let mut stdin = File::from(OwnedHandle::from(stdin));
    for piece in pieces {
        stdin.write_all(&piece)?;
        if let Some(bytes_unread) = &bytes_unread {
            // On a pipe, this waits until all has been read.
            stdin.sync_all()?;
            bytes_unread.fetch_sub(piece.len(), Ordering::SeqCst);
        }
    }
    Ok(())
}

fn read_waiting(pipe: &PipeReader, into: &mut Vec<u8>) {
    let waiting = calls::bytes_waiting(pipe).unwrap_or(0);
    let _ = pipe.take(waiting.into()).read_to_end(into);
}
