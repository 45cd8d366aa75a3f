//! A program that answers one input after another, and ends each answer with the same line.

use std::fs::File;
use std::io;

use super::system::Supervisor;
use super::watch::{Wake, Watch, judge_gone};
use crate::process::end_line::EndLine;
use crate::process::facts::{Ending, Limits};
use crate::process::protocol::Report;

/// The program is killed when this is dropped.
pub struct Dialogue {
    watch: Watch,
    end_line: EndLine,
}

/// A report, and the program if it runs on. With no report, it never took the input.
pub type Turn = (Option<Report>, Option<Dialogue>);

impl Dialogue {
    /// The program has its first input already.
    pub fn new(watch: Watch, end_line: String) -> Dialogue {
        Dialogue { watch, end_line: EndLine::new(end_line) }
    }

    /// Keeps the program within its limits until the judge's next request, or until it is over.
    pub fn wait_for_judge(mut self, supervisor: &Supervisor, lifeline: &File) -> Option<Dialogue> {
        loop {
            match self.watch.serve(supervisor, lifeline, false).ok()? {
                Wake::Judge => return Some(self),
                Wake::Ended | Wake::Limit(_) => return None,
                Wake::Idle | Wake::Other => {
                    // The judge's pause is no part of any answer.
                    self.watch.pipes.discard_output();
                    self.watch.restart(self.watch.limits());
                }
            }
        }
    }

    /// Gives the program another input. The first byte goes alone: a program that has read it is
    /// done with the last input and cannot know this one, so all that it has printed is dropped.
    pub fn ask(
        mut self,
        supervisor: &Supervisor,
        lifeline: &File,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Turn> {
        let (first, rest) = input.split_at(input.len().min(1));
        self.watch.restart(limits);
        self.watch.pipes.streams.write(first);
        loop {
            match self.watch.serve(supervisor, lifeline, true)? {
                Wake::Judge => return Err(judge_gone()),
                Wake::Ended | Wake::Limit(_) => return Ok((None, None)),
                Wake::Idle | Wake::Other => {}
            }
            let has_read = self.watch.pipes.streams.input_is_read()?;
            self.watch.pipes.discard_output();
            if has_read {
                self.watch.pipes.streams.write(rest);
                return self.answer(supervisor, lifeline);
            }
        }
    }

    /// Serves the program until it prints the end line, ends by itself, or passes a limit.
    pub fn answer(mut self, supervisor: &Supervisor, lifeline: &File) -> io::Result<Turn> {
        let most = self.watch.limits().output;
        self.end_line.restart();
        let stopped = loop {
            let wake = self.watch.serve(supervisor, lifeline, false)?;
            if wake == Wake::Ended {
                self.watch.pipes.drain_stdout();
            }
            let printed = &mut self.watch.pipes.printed;
            let has_paused = matches!(wake, Wake::Idle | Wake::Ended);
            let length = self.end_line.find(printed, has_paused);
            if let Some(length) = length {
                printed.truncate(length);
            }
            match wake {
                Wake::Judge => return Err(judge_gone()),
                Wake::Limit(limit) => break Some(limit),
                // Whether the judge sees the line or the end first must not change the report.
                Wake::Ended if length.is_some() => {
                    return Ok((Some(self.last_answer(supervisor)?), None));
                }
                Wake::Ended => break None,
                _ if length.is_some() => match self.watch.measure(supervisor)? {
                    Err(limit) => break Some(limit),
                    Ok(usage) => {
                        self.watch.pipes.drain_stderr();
                        let (stdout, stderr) = self.watch.pipes.take_output(most);
                        let ending = Ending::Exited(0);
                        let report = Report { ending, usage, stdout, stderr, runs_on: true };
                        return Ok((Some(report), Some(self)));
                    }
                },
                _ if self.end_line.least_length(printed) as u64 > most => {
                    break Some(Ending::OutputLimit);
                }
                _ => {}
            }
        };
        Ok((Some(self.watch.finish(supervisor, stopped)?), None))
    }

    /// The report on a whole answer, after which the program has ended in whatever way.
    fn last_answer(self, supervisor: &Supervisor) -> io::Result<Report> {
        let length = self.watch.pipes.printed.len();
        let mut report = self.watch.finish(supervisor, None)?;
        report.stdout.truncate(length);
        if report.ending.is_crash() {
            report.ending = Ending::Exited(0);
        }
        Ok(report)
    }
}
