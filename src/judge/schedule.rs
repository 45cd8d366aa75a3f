//! [`schedule`] carries out tasks on `--jobs` threads, in an order, until a [`StopRule`] ends them.
//!
//! Schedules may nest, as a class's students and each student's cases do. They share the threads,
//! so a thread that finds no student left joins in another student's cases.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use tile_core::parallel::lock;

/// Decides from the outcomes so far which tasks are not worth starting. Tasks go by their index.
pub trait StopRule<R>: Send {
    fn skips(&self, task: usize) -> bool;
    fn record(&mut self, task: usize, outcome: &R);
}

/// Starts no task after one has failed, or after the deadline.
#[derive(Default)]
pub struct UntilFailure {
    pub deadline: Option<Instant>,
    pub has_failed: bool,
}

impl<R, E> StopRule<Result<R, E>> for UntilFailure {
    fn skips(&self, _task: usize) -> bool {
        self.has_failed || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn record(&mut self, _task: usize, outcome: &Result<R, E>) {
        self.has_failed |= outcome.is_err();
    }
}

/// Starts the tasks at the indices in `order`, and returns an outcome for each of `tasks`, which
/// is `None` if the task was not started.
pub fn schedule<T: Sync, R: Send>(
    jobs: usize,
    tasks: &[T],
    order: Vec<usize>,
    stop_rule: impl StopRule<R>,
    execute: impl Fn(&T) -> R + Sync,
) -> Vec<Option<R>> {
    let (count, outcomes) = (order.len(), Vec::from_iter(tasks.iter().map(|_| None)));
    let state = Mutex::new((order.into_iter(), stop_rule, outcomes));
    let next_task = || {
        let (waiting, stop_rule, _) = &mut *lock(&state);
        waiting.find(|&task| !stop_rule.skips(task))
    };
    work_together(jobs, count, &|| {
        while let Some(task) = next_task() {
            let outcome = execute(&tasks[task]);
            let (_, stop_rule, outcomes) = &mut *lock(&state);
            stop_rule.record(task, &outcome);
            outcomes[task] = Some(outcome);
        }
    });
    std::mem::take(&mut lock(&state).2)
}

/// Returns what `work` gives for each task, or the error of the earliest task that fails.
pub fn try_each<T: Sync, R: Send, E: Send>(
    jobs: usize,
    tasks: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let in_order = Vec::from_iter(0..tasks.len());
    schedule(jobs, tasks, in_order, UntilFailure::default(), work).into_iter().flatten().collect()
}

/// Returns what `work` gives for each task.
pub fn each<T: Sync, R: Send>(jobs: usize, tasks: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let Ok(all) = try_each(jobs, tasks, |task| Ok::<_, std::convert::Infallible>(work(task)));
    all
}

/// A semaphore for the whole process: how many threads are at work beside the first.
static HELPERS: Mutex<usize> = Mutex::new(0);
static HELPER_LEFT: Condvar = Condvar::new();

/// The threads that work on one schedule.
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
        // The last member passes its permit to the caller of `schedule`, who goes on working.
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

    /// Runs a mock executor that fails on 13. Returns the tasks that it was given, and the outcomes.
    fn mock_run(
        tasks: &[u32],
        order: Vec<usize>,
        stop_rule: UntilFailure,
    ) -> (Vec<u32>, Vec<Option<Result<u32, u32>>>) {
        let started = Mutex::new(Vec::new());
        let execute = |&task: &u32| {
            lock(&started).push(task);
            if task == 13 { Err(task) } else { Ok(2 * task) }
        };
        let outcomes = schedule(1, tasks, order, stop_rule, execute);
        (started.into_inner().unwrap(), outcomes)
    }

    #[test]
    fn tasks_start_in_the_order_given_and_outcomes_keep_their_places() {
        let (started, outcomes) = mock_run(&[1, 2, 3, 4], vec![2, 0, 3], UntilFailure::default());
        assert_eq!(started, [3, 1, 4]);
        assert_eq!(outcomes, [Some(Ok(2)), None, Some(Ok(6)), Some(Ok(8))]);
    }

    #[test]
    fn nothing_starts_after_a_failure() {
        let (started, outcomes) = mock_run(&[1, 13, 3], vec![0, 1, 2], UntilFailure::default());
        assert_eq!((started, outcomes), (vec![1, 13], vec![Some(Ok(2)), Some(Err(13)), None]));
    }

    #[test]
    fn nothing_starts_after_the_deadline() {
        let past = UntilFailure { deadline: Some(Instant::now()), has_failed: false };
        assert_eq!(mock_run(&[1, 2], vec![0, 1], past), (vec![], vec![None, None]));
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
