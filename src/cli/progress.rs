//! A progress bar on stderr, for runs long enough to need one.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::grade::Event;
use crate::solver;

const PATIENCE: Duration = Duration::from_millis(300);

/// Clears its line when dropped.
pub struct Progress {
    bar: ProgressBar,
    /// Only on a terminal.
    timer: Option<Timer>,
    judged: AtomicU64,
    to_judge: AtomicU64,
}

/// Shows the bar after a while. No event could, as one long proof sends none.
struct Timer {
    cancel: Sender<()>,
    thread: JoinHandle<()>,
}

impl Timer {
    fn reveal(bar: ProgressBar) -> Option<Timer> {
        let (cancel, cancelled) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            if cancelled.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(250));
            }
        });
        Some(Timer { cancel, thread: thread.ok()? })
    }
}

impl Progress {
    pub fn start() -> Progress {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}, {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::hidden().with_style(style);
        let timer = std::io::stderr().is_terminal().then(|| Timer::reveal(bar.clone())).flatten();
        Progress { bar, timer, judged: AtomicU64::new(0), to_judge: AtomicU64::new(0) }
    }

    pub fn show(&self, event: Event) {
        if self.timer.is_none() {
            return;
        }
        let count = |counter: &AtomicU64, more: usize| {
            counter.fetch_add(more as u64, Ordering::Relaxed) + more as u64
        };
        let (work, done, total) = match event {
            Event::Proving(solver::Progress::Tables { done, total }) => {
                ("building tables", done as u64, total as u64)
            }
            Event::Proving(solver::Progress::Boards { done, total }) => {
                ("proving optima", done as u64, total as u64)
            }
            Event::Judging(more) => {
                ("judging", count(&self.judged, 0), count(&self.to_judge, more))
            }
            Event::Judged => ("judging", count(&self.judged, 1), count(&self.to_judge, 0)),
        };
        self.bar.set_message(work);
        self.bar.set_length(total);
        self.bar.set_position(done);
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
