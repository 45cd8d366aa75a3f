//! Starts a program in its own process group, under its rlimits and its Landlock rules.

use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{ffi::OsStr, thread};

use super::pipes::Ends;
use super::{check, machine};
use crate::process::wire::Job;

/// A thread's stack is as large as the main one, so it cannot grow with the limit for ever.
const LARGEST_STACK: u64 = 1 << 30;

pub struct Spawner {
    follow_tree: bool,
    most_tasks: Option<u64>,
    #[cfg(target_os = "linux")]
    ruleset: Option<(crate::process::wire::Grants, std::os::fd::OwnedFd)>,
}

/// What the child does to itself before `exec`.
#[derive(Clone)]
struct Restraints {
    rlimits: Vec<(libc::c_int, libc::rlimit)>,
    #[cfg(target_os = "linux")]
    ruleset: Option<std::os::fd::RawFd>,
}

impl Spawner {
    pub fn new(follow_tree: bool) -> Spawner {
        Spawner {
            follow_tree,
            // This rlimit counts all of the user's tasks, so it can only be a distant backstop.
            most_tasks: machine::tasks().map(|tasks| tasks + 8192),
            #[cfg(target_os = "linux")]
            ruleset: None,
        }
    }

    pub fn spawn(&mut self, job: &Job, ends: &Ends) -> io::Result<libc::pid_t> {
        let restraints = Restraints {
            rlimits: self.rlimits(job),
            #[cfg(target_os = "linux")]
            ruleset: job.grants.as_ref().map(|grants| self.ruleset(grants)).transpose()?,
        };
        let start = || match self.follow_tree {
            #[cfg(target_os = "linux")]
            true => linux::spawn(job, ends, &restraints),
            _ => portable(job, ends, restraints.clone()),
        };
        // A supervisor that was starting while the judge wrote this executable holds it open for
        // writing until its own `exec`.
        for _ in 0..100 {
            match start() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    thread::sleep(Duration::from_millis(10));
                }
                result => return result,
            }
        }
        start()
    }

    fn rlimits(&self, job: &Job) -> Vec<(libc::c_int, libc::rlimit)> {
        let seconds = job.limits.time.as_secs_f64().ceil() as u64;
        // Where the tree is sampled, this is only a backstop.
        let seconds = seconds.max(1).saturating_add(u64::from(self.follow_tree));
        let stack = job.limits.memory.clamp(8 << 20, LARGEST_STACK);
        let file = job.room.bytes.saturating_add(1);
        let mut wanted = vec![
            (libc::RLIMIT_CPU, seconds, seconds.saturating_add(1)),
            // Programs that recurse deeply often raise it themselves, and must not fail for that.
            (libc::RLIMIT_STACK, stack, u64::MAX),
            (libc::RLIMIT_FSIZE, file, file),
            // Linux takes 1, but not 0, to mean that no crash reporter is to be started either.
            (libc::RLIMIT_CORE, 1, 1),
        ];
        wanted.extend(self.most_tasks.map(|tasks| (libc::RLIMIT_NPROC, tasks, tasks)));
        let within_ours = |(resource, soft, hard): (_, u64, u64)| {
            let mut ours = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: `ours` is valid for the call to write.
            unsafe { libc::getrlimit(resource, &mut ours) };
            let capped = |value: u64| ours.rlim_max.min(value as libc::rlim_t);
            (resource as _, libc::rlimit { rlim_cur: capped(soft), rlim_max: capped(hard) })
        };
        wanted.into_iter().map(within_ours).collect()
    }

    /// Run after run has the same grants, so the last ruleset is kept.
    #[cfg(target_os = "linux")]
    fn ruleset(&mut self, grants: &crate::process::wire::Grants) -> io::Result<i32> {
        let kept = match self.ruleset.take().filter(|(kept, _)| kept == grants) {
            Some(kept) => kept,
            None => (grants.clone(), crate::process::confine::ruleset(grants)?),
        };
        Ok(std::os::fd::AsRawFd::as_raw_fd(&self.ruleset.insert(kept).1))
    }
}

impl Restraints {
    /// Makes only system calls, as it runs between `fork` and `exec`.
    fn apply(&self) -> io::Result<()> {
        // SAFETY: the only pointers are to live `rlimit`s.
        unsafe {
            check(libc::setpgid(0, 0))?;
            for (resource, limit) in &self.rlimits {
                check(libc::setrlimit(*resource as _, limit))?;
            }
            #[cfg(target_os = "linux")]
            {
                // In case the supervisor itself is killed.
                check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL, 0, 0, 0))?;
                if let Some(ruleset) = self.ruleset {
                    check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
                    check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) as _)?;
                }
            }
        }
        Ok(())
    }
}

fn portable(job: &Job, ends: &Ends, restraints: Restraints) -> io::Result<libc::pid_t> {
    let variables = job.environment.iter().filter_map(|variable| {
        let mut halves = variable.as_bytes().splitn(2, |byte| *byte == b'=').map(OsStr::from_bytes);
        halves.next().zip(halves.next())
    });
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]).env_clear().envs(variables).current_dir(&job.current_folder);
    command.stdin(ends.stdin.try_clone()?);
    command.stdout(ends.stdout.try_clone()?).stderr(ends.stderr.try_clone()?);
    // SAFETY: `apply` neither allocates nor locks.
    unsafe { command.pre_exec(move || restraints.apply()) };
    Ok(command.spawn()?.id() as libc::pid_t)
}

/// `posix_spawn` has no hook for Landlock, and `fork` copies page tables only for `exec` to drop
/// them. This does what `posix_spawn` does inside: the child borrows our memory until `exec`.
#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{CString, OsString, c_char, c_int, c_void};
    use std::mem::MaybeUninit;
    use std::os::fd::AsRawFd;
    use std::ptr;

    use super::*;

    struct Child<'a> {
        words: &'a [*const c_char],
        environment: &'a [*const c_char],
        folder: CString,
        streams: [c_int; 3],
        restraints: &'a Restraints,
        failure: Option<io::Error>,
    }

    pub fn spawn(job: &Job, ends: &Ends, restraints: &Restraints) -> io::Result<libc::pid_t> {
        let (words, environment) = (c_strings(&job.words)?, c_strings(&job.environment)?);
        let mut child = Child {
            words: &pointers(&words),
            environment: &pointers(&environment),
            folder: CString::new(job.current_folder.as_bytes())?,
            streams: [ends.stdin.as_raw_fd(), ends.stdout.as_raw_fd(), ends.stderr.as_raw_fd()],
            restraints,
            failure: None,
        };
        let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: we have one thread, and `CLONE_VFORK` suspends it until the child has called
        // `exec` or ended, so the child alone uses `child` and the aligned `stack`.
        let pid = check(unsafe {
            libc::clone(enter, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut child).cast())
        })?;
        let Some(failure) = child.failure else { return Ok(pid) };
        // SAFETY: a null status is allowed.
        unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
        Err(failure)
    }

    extern "C" fn enter(child: *mut c_void) -> c_int {
        // SAFETY: `spawn` passes its `Child`, and does not run meanwhile.
        let child = unsafe { &mut *child.cast::<Child>() };
        child.failure = exec(child).err();
        127
    }

    fn exec(child: &Child) -> io::Result<c_int> {
        // SAFETY: each pointer is to a live C string, or to a null-ended list of them.
        unsafe {
            for (target, stream) in (0..).zip(child.streams) {
                check(libc::dup2(stream, target))?;
            }
            check(libc::chdir(child.folder.as_ptr()))?;
            child.restraints.apply()?;
            check(libc::execve(child.words[0], child.words.as_ptr(), child.environment.as_ptr()))
        }
    }

    fn c_strings(texts: &[OsString]) -> io::Result<Vec<CString>> {
        texts.iter().map(|text| Ok(CString::new(text.as_bytes())?)).collect()
    }

    fn pointers(strings: &[CString]) -> Vec<*const c_char> {
        strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
    }
}
