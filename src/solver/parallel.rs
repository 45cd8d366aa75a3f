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

/// The solver's locks guard caches that are whole at every moment, so a panic spoils none.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
