//! Shares `--jobs` among work that nests, such as students and each student's cases.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use tile_core::parallel::lock;

/// A fixed number of turns, of which each working thread holds one. A thread that runs out of work
/// gives its turn to whatever work is still under way.
pub struct Workers {
    count: usize,
    spare_turns: Mutex<usize>,
    changed: Condvar,
}

impl Workers {
    /// The caller's thread holds the first turn.
    pub fn new(count: usize) -> Workers {
        let count = count.max(1);
        Workers { count, spare_turns: Mutex::new(count - 1), changed: Condvar::new() }
    }

    /// Calls `work` on this thread, and on another for each turn that is spare or becomes so, up to
    /// `most` in all. `work` must take tasks from a queue, and return when that is empty.
    pub fn share(&self, most: usize, work: impl Fn() + Sync) {
        let wanted = most.min(self.count).saturating_sub(1);
        let (working, is_drained) = (AtomicUsize::new(1), AtomicBool::new(false));
        let leave = || {
            let mut spare = lock(&self.spare_turns);
            is_drained.store(true, Ordering::Relaxed);
            // The last to leave passes its turn to the caller, who goes on after this.
            if working.fetch_sub(1, Ordering::Relaxed) > 1 {
                *spare += 1;
            }
            self.changed.notify_all();
        };
        let work_and_leave = || {
            let _leaves = OnDrop(&leave);
            work();
        };
        let take_turn = |waits: bool| {
            let is_hopeless = || is_drained.load(Ordering::Relaxed);
            let is_waiting = |spare: &mut usize| waits && *spare == 0 && !is_hopeless();
            let spare = self.changed.wait_while(lock(&self.spare_turns), is_waiting);
            let mut spare = spare.unwrap_or_else(PoisonError::into_inner);
            let is_taken = *spare > 0 && !is_hopeless();
            if is_taken {
                *spare -= 1;
                working.fetch_add(1, Ordering::Relaxed);
            }
            is_taken
        };
        // Turns that are spare now are taken first, so that no work nested in this gets them.
        let at_once = (0..wanted).take_while(|_| take_turn(false)).count();
        thread::scope(|scope| {
            let (work_and_leave, take_turn, leave) = (&work_and_leave, &take_turn, &leave);
            // Where the system has no thread to spare, the others do its share.
            let add_thread = move || {
                if thread::Builder::new().spawn_scoped(scope, work_and_leave).is_err() {
                    leave();
                }
            };
            (0..at_once).for_each(|_| add_thread());
            if at_once < wanted {
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    (at_once..wanted).take_while(|_| take_turn(true)).for_each(|_| add_thread());
                });
            }
            work_and_leave();
        });
    }

    /// What `work` gives for each item, in the items' order.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let queue = Mutex::new(items.iter().zip(&mut results));
        self.share(items.len(), || {
            let tasks = std::iter::from_fn(|| lock(&queue).next());
            tasks.for_each(|(item, slot)| *slot = Some(work(item)));
        });
        results.into_iter().flatten().collect()
    }
}

/// Makes its call after a panic too, so that no other thread waits for ever.
struct OnDrop<'a>(&'a dyn Fn());

impl Drop for OnDrop<'_> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_turn_that_is_given_up_goes_to_nested_work() {
        for slow in [0, 1] {
            let (workers, both) = (Workers::new(2), Barrier::new(2));
            // The slow item's two parts only end if they run at the same time.
            let leaders = workers.map(&[0, 1], |&item| {
                let parts: &[()] = if item == slow { &[(), ()] } else { &[] };
                workers.map(parts, |()| usize::from(both.wait().is_leader())).iter().sum::<usize>()
            });
            assert_eq!(leaders[slow], 1);
            assert_eq!(*lock(&workers.spare_turns), 1);
        }
    }

    #[test]
    fn no_more_work_at_once_than_there_are_turns() {
        let (workers, now, most) = (Workers::new(3), AtomicUsize::new(0), AtomicUsize::new(0));
        let task = |&number: &usize| {
            most.fetch_max(now.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            thread::yield_now();
            now.fetch_sub(1, Ordering::SeqCst);
            number
        };
        let lists = [40, 1, 0, 7, 60].map(|count| Vec::from_iter(0..count));
        assert_eq!(workers.map(&lists, |list| workers.map(list, task)), lists);
        assert!(most.into_inner() <= 3);
        assert_eq!(*lock(&workers.spare_turns), 2);
    }
}
