//! A progress bar on stderr, for runs long enough to need one.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::grade::Event;
use crate::solver;

const PATIENCE: Duration = Duration::from_millis(300);

/// Clears its line when dropped.
pub struct Progress {
    bar: ProgressBar,
    is_terminal: bool,
    began: Instant,
    judged: AtomicU64,
    to_judge: AtomicU64,
}

impl Progress {
    pub fn start() -> Progress {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}, {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        Progress {
            bar: ProgressBar::hidden().with_style(style),
            is_terminal: std::io::stderr().is_terminal(),
            began: Instant::now(),
            judged: AtomicU64::new(0),
            to_judge: AtomicU64::new(0),
        }
    }

    pub fn show(&self, event: Event) {
        if !self.is_terminal {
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
        if self.bar.is_hidden() && self.began.elapsed() > PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(Duration::from_millis(250));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
