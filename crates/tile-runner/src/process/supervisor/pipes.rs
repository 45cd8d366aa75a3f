//! A program's three pipes, whose ends in the supervisor never block, and what is kept of its output.

use std::io::{self, PipeReader, PipeWriter};
use std::mem;
use std::process::Command;

use crate::process::protocol::Job;

/// Bytes kept of stderr's beginning, and again of its end.
const STDERR_KEPT: usize = 16 << 10;
/// With this much room, most answers are read in one call.
const USUAL_OUTPUT: usize = 4 << 10;

pub struct Pipes {
    pub program_ends: ProgramEnds,
    pub stdin: system::Stdin,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    /// What has been read from stdout.
    pub printed: Vec<u8>,
    errors: Vec<u8>,
    errors_were_cut: bool,
}

/// The program's ends. The supervisor holds them open too, so that no pipe ever reports end of file: a
/// descendant can put that off for ever, so it is never waited for.
pub struct ProgramEnds {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

impl ProgramEnds {
    /// The job's command, connected to these ends.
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
pub struct Ready {
    /// The program has ended by itself.
    pub ended: bool,
    /// The judge has sent a request, or has ended.
    pub judge: bool,
    pub stdout: bool,
    pub stderr: bool,
}

impl Pipes {
    /// Stdin is closed after the job's input, unless the program may run on.
    pub fn open(job: &Job) -> io::Result<Pipes> {
        let (input, stdin) = io::pipe()?;
        let (stdout, output) = system::output_pipe()?;
        let (stderr, error_output) = system::output_pipe()?;
        let program_ends = ProgramEnds { stdin: input, stdout: output, stderr: error_output };
        let mut stdin = system::Stdin::new(stdin, job.until.is_some())?;
        stdin.write(job.stdin.as_bytes());
        let (printed, errors) = (Vec::with_capacity(USUAL_OUTPUT), Vec::new());
        Ok(Pipes { program_ends, stdin, stdout, stderr, printed, errors, errors_were_cut: false })
    }

    /// Whether the program has read all that was written to a stdin that stays open.
    pub fn input_is_read(&self) -> io::Result<bool> {
        self.stdin.is_read(&self.program_ends.stdin)
    }

    pub fn drain_stdout(&mut self) {
        system::read_waiting(&self.stdout, &mut self.printed);
    }

    pub fn drain_stderr(&mut self) {
        system::read_waiting(&self.stderr, &mut self.errors);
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

/// Room for the spaces and the carriage return that may follow the line's text.
const TRAILING_BYTES: usize = 64;

/// Finds the line that ends an answer, in output that comes in pieces.
pub struct EndLine {
    text: String,
    /// Where the last line that was seen begins.
    line_start: usize,
    /// How much of the output has been searched for line breaks.
    searched: usize,
}

impl EndLine {
    pub fn new(text: String) -> EndLine {
        EndLine { text, line_start: 0, searched: 0 }
    }

    /// The length of the answer, if it has ended. `printed` must only grow from call to call. A
    /// last line with no line break counts once the program `has_paused`, as it may go on till then.
    pub fn find(&mut self, printed: &[u8], has_paused: bool) -> Option<usize> {
        while let Some(offset) = printed[self.searched..].iter().position(|&byte| byte == b'\n') {
            let end = self.searched + offset;
            if self.matches(&printed[self.line_start..end]) {
                return Some(self.line_start);
            }
            (self.line_start, self.searched) = (end + 1, end + 1);
        }
        self.searched = printed.len();
        let is_there = !self.text.is_empty() && self.matches(&printed[self.line_start..]);
        (has_paused && is_there).then_some(self.line_start)
    }

    /// How long the answer is at least, where [`find`](Self::find) has found no end.
    pub fn least_length(&self, printed: &[u8]) -> usize {
        self.line_start.max(printed.len().saturating_sub(self.text.len() + TRAILING_BYTES))
    }

    fn matches(&self, line: &[u8]) -> bool {
        line.trim_ascii_end() == self.text.as_bytes()
    }
}

#[cfg(unix)]
pub mod system {
    use std::collections::VecDeque;
    use std::io::{self, PipeReader, PipeWriter, Read, Write};

    use rustix::io::{ioctl_fionbio, ioctl_fionread};

    pub struct Stdin {
        /// Closed once all is written, unless it `stays_open`.
        pub pipe: Option<PipeWriter>,
        pub unwritten: VecDeque<u8>,
        /// Whether the pipe is only ready for writing once the program has read all that is in it.
        pub tells_of_reading: bool,
        stays_open: bool,
    }

    impl Stdin {
        pub fn new(pipe: PipeWriter, stays_open: bool) -> io::Result<Stdin> {
            ioctl_fionbio(&pipe, true)?;
            let tells_of_reading = stays_open && shrink_to_one_page(&pipe);
            Ok(Stdin { pipe: Some(pipe), unwritten: VecDeque::new(), tells_of_reading, stays_open })
        }

        /// Queues `input`, and writes as much of the queue as fits now.
        pub fn write(&mut self, input: &[u8]) {
            self.unwritten.extend(input);
            if let Some(pipe) = self.pipe.as_mut().filter(|_| !self.unwritten.is_empty()) {
                let written = pipe.write(self.unwritten.make_contiguous()).unwrap_or(0);
                self.unwritten.drain(..written);
            }
            if self.unwritten.is_empty() && !self.stays_open {
                self.pipe = None;
            }
        }

        pub fn is_read(&self, program_end: &PipeReader) -> io::Result<bool> {
            Ok(self.unwritten.is_empty() && ioctl_fionread(program_end)? == 0)
        }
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

    pub fn output_pipe() -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok((reader, writer))
    }

    /// Reads what is there, but no more than the largest pipe holds, so that a flood cannot keep
    /// the supervisor from its other duties.
    pub fn read_waiting(pipe: &PipeReader, into: &mut Vec<u8>) {
        // It ends in `WouldBlock`, with all that was read appended.
        let _ = pipe.take(1 << 20).read_to_end(into);
    }
}

/// Windows cannot wait for a pipe to be ready, so output is polled and input is written by a thread.
#[cfg(windows)]
pub mod system {
    use std::fs::File;
    use std::io::{self, PipeReader, PipeWriter, Read, Write};
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::sync::{Arc, mpsc};

    use windows::Win32::Foundation::HANDLE;
    use windows::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

    /// With this much room, a program seldom waits for the next poll.
    const OUTPUT_BUFFER: u32 = 1 << 20;

    pub struct Stdin {
        /// The thread closes the pipe once this is dropped and all is written.
        queue: Option<mpsc::Sender<Vec<u8>>>,
        stays_open: bool,
        bytes_unread: Arc<AtomicUsize>,
    }

    impl Stdin {
        pub fn new(pipe: PipeWriter, stays_open: bool) -> io::Result<Stdin> {
            let (queue, pieces) = mpsc::channel::<Vec<u8>>();
            let bytes_unread = Arc::new(AtomicUsize::new(0));
            let (mut pipe, unread) = (File::from(OwnedHandle::from(pipe)), bytes_unread.clone());
            // The thread ends with the input, or when the last reader is gone.
            std::thread::Builder::new().spawn(move || -> io::Result<()> {
                for piece in pieces {
                    pipe.write_all(&piece)?;
                    if stays_open {
                        // On a pipe, this waits until all has been read.
                        pipe.sync_all()?;
                        unread.fetch_sub(piece.len(), SeqCst);
                    }
                }
                Ok(())
            })?;
            Ok(Stdin { queue: Some(queue), stays_open, bytes_unread })
        }

        pub fn write(&mut self, input: &[u8]) {
            if let Some(queue) = self.queue.as_ref().filter(|_| !input.is_empty()) {
                self.bytes_unread.fetch_add(input.len(), SeqCst);
                // A program need not read its input.
                let _ = queue.send(input.to_owned());
            }
            if !self.stays_open {
                self.queue = None;
            }
        }

        pub fn is_read(&self, _program_end: &PipeReader) -> io::Result<bool> {
            Ok(self.bytes_unread.load(SeqCst) == 0)
        }
    }

    pub fn output_pipe() -> io::Result<(PipeReader, PipeWriter)> {
        let (mut reader, mut writer) = (HANDLE::default(), HANDLE::default());
        // SAFETY: the call writes two new handles, which nothing else owns.
        unsafe {
            CreatePipe(&mut reader, &mut writer, None, OUTPUT_BUFFER)?;
            Ok((PipeReader::from_raw_handle(reader.0), PipeWriter::from_raw_handle(writer.0)))
        }
    }

    /// Returns how much can be read without waiting. It fails once the other end is closed, and
    /// would block while another process is reading this end.
    pub fn bytes_waiting(pipe: &impl AsRawHandle) -> io::Result<u32> {
        let (handle, mut bytes) = (HANDLE(pipe.as_raw_handle()), 0);
        // SAFETY: `pipe` keeps its handle open, and the call writes only `bytes`.
        unsafe { PeekNamedPipe(handle, None, 0, None, Some(&mut bytes), None) }?;
        Ok(bytes)
    }

    pub fn read_waiting(pipe: &PipeReader, into: &mut Vec<u8>) {
        let _ = pipe.take(bytes_waiting(pipe).unwrap_or(0).into()).read_to_end(into);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that the result is the same for pieces of every size.
    fn length(text: &str, printed: &str, has_paused: bool) -> Option<usize> {
        let whole = EndLine::new(text.into()).find(printed.as_bytes(), has_paused);
        for size in 1..printed.len() {
            let mut end_line = EndLine::new(text.into());
            let mut pieces = (0..printed.len()).step_by(size);
            let early = pieces.find_map(|end| end_line.find(&printed.as_bytes()[..end], false));
            assert_eq!(early.or_else(|| end_line.find(printed.as_bytes(), has_paused)), whole);
        }
        whole
    }

    #[test]
    fn only_a_whole_line_ends_an_answer() {
        assert_eq!(length("END", "UL\nEND\nDR\nEND\n", false), Some(3));
        assert_eq!(length("END", "UL\r\nEND \r\n", false), Some(4));
        assert_eq!(length("END", "END\n", false), Some(0));
        assert_eq!(length("END", "THE END\nENDING\nULEND\n", true), None);
        assert_eq!(length("", "UL\n\r\n", false), Some(3));
    }

    #[test]
    fn a_line_with_no_break_counts_after_a_pause() {
        assert_eq!(length("END", "UL\nEND", false), None);
        assert_eq!(length("END", "UL\nEND", true), Some(3));
        assert_eq!(length("", "UL\n", true), None);
    }
}
