//! Shares tasks among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Works through the tasks in order, on up to `threads` threads, of which the caller's is one.
pub fn for_each<T>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let helpers = threads.min(tasks.len()).saturating_sub(1);
    let tasks = Mutex::new(tasks);
    let drain = || std::iter::from_fn(|| lock(&tasks).next()).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            // Where the system has no thread to spare, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}

/// Returns what `work` gives for each item, in the items' order.
pub fn map<T: Sync, R: Send>(threads: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    for_each(threads, items.iter().zip(&mut results), |(item, slot)| *slot = Some(work(item)));
    results.into_iter().flatten().collect()
}

/// Locks the mutex, even a poisoned one: the values that we guard are valid at every moment.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns how many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
