//! A program's three streams, and what is kept of its output.

use std::io;
use std::mem;

use super::system::Streams;

/// Bytes kept of stderr's beginning, and again of its end.
const STDERR_KEPT: usize = 16 << 10;
/// With this much room, most answers are read in one call.
const USUAL_OUTPUT: usize = 4 << 10;

pub struct Pipes {
    pub streams: Streams,
    pub printed: Vec<u8>,
    errors: Vec<u8>,
    errors_were_cut: bool,
}

impl Pipes {
    /// Stdin is closed after `input`, unless it `stays_open`.
    pub fn open(input: &[u8], stays_open: bool) -> io::Result<Pipes> {
        let mut streams = Streams::open(stays_open)?;
        streams.write(input);
        let printed = Vec::with_capacity(USUAL_OUTPUT);
        Ok(Pipes { streams, printed, errors: Vec::new(), errors_were_cut: false })
    }

    pub fn drain_stdout(&mut self) {
        self.streams.read_stdout(&mut self.printed);
    }

    pub fn drain_stderr(&mut self) {
        self.streams.read_stderr(&mut self.errors);
        if self.errors.len() > 2 * STDERR_KEPT {
            self.errors.drain(STDERR_KEPT..self.errors.len() - STDERR_KEPT);
            self.errors_were_cut = true;
        }
    }

    /// Drops all that the program has printed so far, on both streams.
    pub fn discard_output(&mut self) {
        self.drain_stdout();
        self.drain_stderr();
        self.printed.clear();
        self.errors.clear();
        self.errors_were_cut = false;
    }

    /// Takes out up to `most_printed` bytes of stdout, and what is kept of stderr.
    pub fn take_output(&mut self, most_printed: u64) -> (Vec<u8>, Vec<u8>) {
        self.printed.truncate(most_printed.try_into().unwrap_or(usize::MAX));
        if mem::take(&mut self.errors_were_cut) {
            self.errors.splice(STDERR_KEPT..STDERR_KEPT, *b"\n[...]\n");
        }
        let printed = mem::replace(&mut self.printed, Vec::with_capacity(USUAL_OUTPUT));
        (printed, mem::take(&mut self.errors))
    }
}
