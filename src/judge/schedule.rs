//! [`until_failure`] carries out tasks in order, on `--jobs` threads.
//!
//! Calls may nest, as a class's students and each student's cases do. They share the threads,
//! so a thread that finds no student left joins in another student's cases.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use tile_core::parallel::lock;

/// Starts the tasks in order, and none after one has failed. Returns the outcomes of those started.
pub fn until_failure<T: Sync, R: Send, E: Send>(
    jobs: usize,
    tasks: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Vec<Result<R, E>> {
    let mut outcomes = Vec::from_iter(tasks.iter().map(|_| None));
    let waiting = Mutex::new(Some(tasks.iter().zip(&mut outcomes)));
    work_together(jobs, tasks.len(), &|| {
        for (task, outcome) in std::iter::from_fn(|| lock(&waiting).as_mut()?.next()) {
            if outcome.insert(work(task)).is_err() {
                *lock(&waiting) = None;
            }
        }
    });
    outcomes.into_iter().flatten().collect()
}

/// Returns what `work` gives for each task, or the error of the earliest task that fails.
pub fn try_each<T: Sync, R: Send, E: Send>(
    jobs: usize,
    tasks: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    until_failure(jobs, tasks, work).into_iter().collect()
}

/// Returns what `work` gives for each task.
pub fn each<T: Sync, R: Send>(jobs: usize, tasks: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let Ok(all) = try_each(jobs, tasks, |task| Ok::<_, std::convert::Infallible>(work(task)));
    all
}

/// A semaphore for the whole process: how many threads are at work beside the first.
static HELPERS: Mutex<usize> = Mutex::new(0);
static HELPER_LEFT: Condvar = Condvar::new();

/// The threads that work on one list of tasks.
struct Team {
    jobs: usize,
    members: AtomicUsize,
    /// Set when a member leaves, which it does only when no task is left to start.
    is_done: AtomicBool,
}

/// One thread's place in a team. It is given up after a panic too, so that none waits for ever.
struct Member<'a>(&'a Team);

impl Team {
    /// Adds a member if fewer than `jobs` threads are at work, or with `waits` as soon as that is so.
    fn join(&self, waits: bool) -> Option<Member<'_>> {
        let is_full = |helpers: usize| helpers + 1 >= self.jobs;
        let must_wait = |helpers: &mut _| waits && is_full(*helpers) && !self.is_done.load(Relaxed);
        let helpers = HELPER_LEFT.wait_while(lock(&HELPERS), must_wait);
        let mut helpers = helpers.unwrap_or_else(PoisonError::into_inner);
        if is_full(*helpers) || self.is_done.load(Relaxed) {
            return None;
        }
        *helpers += 1;
        self.members.fetch_add(1, Relaxed);
        Some(Member(self))
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        let mut helpers = lock(&HELPERS);
        self.0.is_done.store(true, Relaxed);
        // The last member passes its permit to the thread that formed the team, which goes on working.
        if self.0.members.fetch_sub(1, Relaxed) > 1 {
            *helpers -= 1;
        }
        HELPER_LEFT.notify_all();
    }
}

/// Calls `work` on this thread, and on as many others as `jobs` allows and `tasks` can occupy.
fn work_together(jobs: usize, tasks: usize, work: &(dyn Fn() + Sync)) {
    let team = &Team { jobs, members: AtomicUsize::new(1), is_done: AtomicBool::new(false) };
    let wanted = jobs.min(tasks).saturating_sub(1);
    let work_as = move |_member: Member<'_>| work();
    // The permits that are free now are taken before any task starts, so no nested work gets them.
    let at_once = Vec::from_iter((0..wanted).map_while(|_| team.join(false)));
    let later = at_once.len()..wanted;
    thread::scope(|scope| {
        // Where the system has no thread to spare, the other members do its share.
        let start =
            move |member| drop(thread::Builder::new().spawn_scoped(scope, move || work_as(member)));
        at_once.into_iter().for_each(start);
        if !later.is_empty() {
            let recruit = move || later.map_while(|_| team.join(true)).for_each(start);
            let _ = thread::Builder::new().spawn_scoped(scope, recruit);
        }
        work_as(Member(team));
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// The permits belong to the process, so the tests that need several take turns.
    static THREADS: Mutex<()> = Mutex::new(());

    #[test]
    fn tasks_start_in_order_and_none_after_a_failure() {
        let started = Mutex::new(Vec::new());
        let outcomes = until_failure(1, &[2, 1, 13, 3], |&task| {
            lock(&started).push(task);
            if task == 13 { Err(task) } else { Ok(2 * task) }
        });
        assert_eq!(*lock(&started), [2, 1, 13]);
        assert_eq!(outcomes, [Ok(4), Ok(2), Err(13)]);
    }

    #[test]
    fn the_earliest_failure_wins_even_if_a_later_one_ends_first() {
        let (_turn, both) = (lock(&THREADS), Barrier::new(2));
        let fail = |&task: &u32| {
            both.wait();
            Err::<(), _>(task)
        };
        assert_eq!(try_each(2, &[1, 2], fail), Err(1));
    }

    #[test]
    fn a_thread_that_runs_out_of_tasks_joins_in_nested_work() {
        let _turn = lock(&THREADS);
        for slow in [0, 1] {
            let both = Barrier::new(2);
            // The slow task's two parts end only if they run at the same time.
            let leaders = each(2, &[0, 1], |&task| {
                let parts: &[()] = if task == slow { &[(), ()] } else { &[] };
                each(2, parts, |()| usize::from(both.wait().is_leader())).iter().sum::<usize>()
            });
            assert_eq!(leaders[slow], 1);
        }
    }

    #[test]
    fn nested_schedules_never_have_more_threads_at_work_than_jobs() {
        let (_turn, now, most) = (lock(&THREADS), AtomicUsize::new(0), AtomicUsize::new(0));
        let task = |&number: &usize| {
            most.fetch_max(now.fetch_add(1, Relaxed) + 1, Relaxed);
            thread::yield_now();
            now.fetch_sub(1, Relaxed);
            number
        };
        let lists = [40, 1, 0, 7, 60].map(|count| Vec::from_iter(0..count));
        assert_eq!(each(3, &lists, |list| each(3, list, task)), lists);
        assert!(most.into_inner() <= 3);
    }
}
