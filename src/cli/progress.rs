//! Progress on stderr, for runs long enough to need it: a line that is redrawn on a terminal, and
//! a line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use tile_core::parallel::lock;
use tile_core::solver::ProofProgress;

use super::output::warn;
use crate::judge::{Event, Listener};

const REDRAW_EVERY: Duration = Duration::from_millis(300);
const LOG_EVERY: Duration = Duration::from_secs(20);

/// Returns what `work` returns, and meanwhile shows the events that it sends to its listener.
pub fn with_progress<T>(work: impl FnOnce(Listener<'_>) -> T) -> T {
    let progress = &Mutex::new(Progress { work: "preparing", ..Progress::default() });
    let result = thread::scope(|scope| {
        let _timer = start_timer(scope, progress);
        work(&|event| lock(progress).record(event))
    });
    lock(progress).clear();
    result
}

/// Shows the progress at intervals, since one long proof or run sends no event. The thread ends
/// when the sender is dropped.
fn start_timer<'a>(scope: &'a Scope<'a, '_>, progress: &'a Mutex<Progress>) -> Sender<()> {
    let (began, (stop, stopped)) = (Instant::now(), mpsc::channel());
    let _ = thread::Builder::new().spawn_scoped(scope, move || {
        let is_terminal = io::stderr().is_terminal();
        let pause = if is_terminal { REDRAW_EVERY } else { LOG_EVERY };
        while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let mut progress = lock(progress);
            let line = progress.line(began.elapsed());
            let text = if is_terminal { progress.redraw(&line) } else { line + "\n" };
            let _ = io::stderr().write_all(text.as_bytes());
        }
    });
    stop
}

#[derive(Default)]
struct Progress {
    work: &'static str,
    done: usize,
    total: usize,
    /// The width of the line that stands on the terminal.
    drawn: usize,
}

impl Progress {
    fn record(&mut self, event: Event) {
        (self.work, self.done, self.total) = match event {
            Event::Proving(ProofProgress::Tables { done, total }) => {
                ("building tables", done, total)
            }
            Event::Proving(ProofProgress::Boards { done, total }) => {
                ("proving optima", done, total)
            }
            Event::Building => ("building", 0, 0),
            Event::Judging(more) if self.work != "judging" => ("judging", 0, more),
            Event::Judging(more) => (self.work, self.done, self.total + more),
            Event::Judged => (self.work, self.done + 1, self.total),
            Event::Ran(_) => return,
            Event::Warning(warning) => {
                self.clear();
                return warn(&warning);
            }
        };
    }

    fn line(&self, elapsed: Duration) -> String {
        let Progress { work, done, total, .. } = self;
        let count = if *total > 0 { format!(": {done} of {total}") } else { String::new() };
        let elapsed = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        format!("{work}{count}, after {elapsed}")
    }

    /// Returns the text that puts `line` in place of the one on the terminal.
    fn redraw(&mut self, line: &str) -> String {
        format!("\r{line:width$}\r", width = std::mem::replace(&mut self.drawn, line.len()))
    }

    fn clear(&mut self) {
        if self.drawn > 0 {
            let _ = io::stderr().write_all(self.redraw("").as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_tells_the_work_under_way_and_adds_up_what_is_to_be_judged() {
        let mut progress = Progress { work: "preparing", ..Default::default() };
        let mut line_after = |events: Vec<Event>| {
            events.into_iter().for_each(|event| progress.record(event));
            progress.line(Duration::from_millis(40_500))
        };
        assert_eq!(line_after(vec![]), "preparing, after 40s");
        let proving = Event::Proving(ProofProgress::Boards { done: 2, total: 7 });
        assert_eq!(line_after(vec![proving]), "proving optima: 2 of 7, after 40s");
        let judging = vec![Event::Judging(5), Event::Judged, Event::Judging(3)];
        assert_eq!(line_after(judging), "judging: 1 of 8, after 40s");
    }

    #[test]
    fn a_shorter_line_covers_the_longer_one_before_it() {
        let mut state = Progress::default();
        let drawn = ["longer", "new", ""].map(|line| state.redraw(line));
        assert_eq!(drawn, ["\rlonger\r", "\rnew   \r", "\r   \r"]);
    }
}
