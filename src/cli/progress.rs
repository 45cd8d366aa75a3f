//! Progress on stderr, for runs long enough to need it: a bar on a terminal, and lines in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tile_core::solver::ProofProgress;

use super::output::warn;
use crate::judge::Event;

const JUDGING: &str = "judging";
const PATIENCE: Duration = Duration::from_millis(300);
const LINE_EVERY: Duration = Duration::from_secs(20);

/// Clears its bar when dropped.
pub struct Progress {
    /// It holds the counts for a log too, where it stays hidden.
    bar: ProgressBar,
    timer: Option<Timer>,
}

/// Shows the progress after a while. No event could, as one long proof or run sends none.
struct Timer {
    cancel: Sender<()>,
    thread: JoinHandle<()>,
}

impl Timer {
    fn start(bar: ProgressBar) -> Option<Timer> {
        let (cancel, cancelled) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            if !io::stderr().is_terminal() {
                write_lines(&mut io::stderr(), &bar, || lasts(LINE_EVERY, &cancelled));
            } else if lasts(PATIENCE, &cancelled) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(250));
            }
        });
        Some(Timer { cancel, thread: thread.ok()? })
    }
}

/// Waits, and says whether the work is still going on.
fn lasts(time: Duration, cancelled: &Receiver<()>) -> bool {
    cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
}

/// Writes a line each time that `wait` returns true.
fn write_lines(log: &mut dyn Write, bar: &ProgressBar, mut wait: impl FnMut() -> bool) {
    while wait() {
        let work = match bar.length() {
            Some(total) => format!("{}: {} of {total}", bar.message(), bar.position()),
            None => bar.message(),
        };
        let elapsed = humantime::format_duration(Duration::from_secs(bar.elapsed().as_secs()));
        let _ = log.write_all(format!("{work}, after {elapsed}\n").as_bytes());
    }
}

impl Progress {
    pub fn start() -> Progress {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}, {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::hidden().with_style(style).with_message("preparing");
        let timer = Timer::start(bar.clone());
        Progress { bar, timer }
    }

    pub fn show(&self, event: Event) {
        let begin = |work: &'static str, done: usize, total: usize| {
            self.bar.set_message(work);
            self.bar.set_length(total as u64);
            self.bar.set_position(done as u64);
        };
        match event {
            Event::Warning(warning) => self.bar.suspend(|| warn(&warning)),
            Event::Proving(ProofProgress::Tables { done, total }) => {
                begin("building tables", done, total);
            }
            Event::Proving(ProofProgress::Boards { done, total }) => {
                begin("proving optima", done, total);
            }
            Event::Building => {
                begin("building", 0, 0);
                self.bar.unset_length();
            }
            Event::Judging(more) if self.bar.message() == JUDGING => {
                self.bar.inc_length(more as u64)
            }
            Event::Judging(total) => begin(JUDGING, 0, total),
            Event::Judged => self.bar.inc(1),
            Event::Ran(_) => {}
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Timer { cancel, thread }) = self.timer.take() {
            drop(cancel);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gets_a_line_after_each_wait_even_if_nothing_has_happened() {
        let progress = Progress::start();
        let proving = Event::Proving(ProofProgress::Boards { done: 2, total: 7 });
        let mut waits =
            [vec![], vec![proving], vec![Event::Judging(5), Event::Judged], vec![]].into_iter();
        let mut log = Vec::new();
        write_lines(&mut log, &progress.bar, || {
            let events = waits.next();
            events.map(|events| events.into_iter().for_each(|it| progress.show(it))).is_some()
        });
        let log = String::from_utf8(log).unwrap();
        let lines = Vec::from_iter(log.lines().map(|line| line.split_once(", after ").unwrap().0));
        assert_eq!(
            lines,
            ["preparing", "proving optima: 2 of 7", "judging: 1 of 5", "judging: 1 of 5"]
        );
    }
}
