//! Starts a program in a new process group, under its rlimits and its Landlock rules.

use std::cell::RefCell;
use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setpgid, setrlimit};

use crate::process::protocol::{Grants, Job, Setup};
use crate::process::supervisor::pipes::ProgramEnds;

/// A thread's stack is as large as the main one, so it cannot grow with the limit for ever.
const LARGEST_STACK: u64 = 1 << 30;

pub struct Spawner<'a> {
    setup: &'a Setup,
    most_tasks: Option<u64>,
    /// Run after run has the same grants, so their Landlock ruleset is kept.
    last_ruleset: RefCell<Option<(Grants, OwnedFd)>>,
}

/// What the child does to itself before `exec`.
#[derive(Clone)]
struct Restrictions {
    rlimits: Vec<(Resource, Rlimit)>,
    landlock_ruleset: Option<RawFd>,
    as_other_user: bool,
}

impl<'a> Spawner<'a> {
    pub fn new(setup: &'a Setup) -> Spawner<'a> {
        // This rlimit counts all of the user's tasks, so it can only be a distant backstop.
        let most_tasks = super::host::tasks().map(|tasks| tasks + 8192);
        Spawner { setup, most_tasks, last_ruleset: RefCell::default() }
    }

    pub fn spawn(&self, job: &Job, ends: &ProgramEnds) -> io::Result<Pid> {
        let landlock_ruleset = match &job.grants {
            #[cfg(target_os = "linux")]
            Some(grants) => Some(self.ruleset(grants)?),
            _ => None,
        };
        let (rlimits, as_other_user) = (self.rlimits(job), self.setup.as_other_user);
        let restrictions = Restrictions { rlimits, landlock_ruleset, as_other_user };
        let start = || {
            #[cfg(target_os = "linux")]
            if self.setup.follow_tree {
                return linux::spawn(job, ends, &restrictions);
            }
            fork_and_exec(job, ends, restrictions.clone())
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

    #[cfg(target_os = "linux")]
    fn ruleset(&self, grants: &Grants) -> io::Result<RawFd> {
        let ruleset = match self.last_ruleset.take().filter(|(last, _)| last == grants) {
            Some(ruleset) => ruleset,
            None => (grants.clone(), crate::process::confine::ruleset(grants)?),
        };
        Ok(std::os::fd::AsRawFd::as_raw_fd(&self.last_ruleset.borrow_mut().insert(ruleset).1))
    }

    fn rlimits(&self, job: &Job) -> Vec<(Resource, Rlimit)> {
        let seconds = job.limits.time.as_secs_f64().ceil() as u64;
        // Where the tree is sampled, this is only a backstop.
        let seconds = seconds.max(1).saturating_add(u64::from(self.setup.follow_tree));
        let stack = job.limits.memory.clamp(8 << 20, LARGEST_STACK);
        let file = job.room.bytes.saturating_add(1);
        let mut wanted = vec![
            // Programs that recurse deeply often raise it themselves, and must not fail for that.
            (Resource::Stack, stack, u64::MAX),
            // Linux takes 1, but not 0, to mean that no crash reporter is to be started either.
            (Resource::Core, 1, 1),
        ];
        // This one counts a process's whole life, and so would add up its answers.
        if job.until.is_none() {
            wanted.push((Resource::Cpu, seconds, seconds.saturating_add(1)));
        }
        // Programs may keep files of any size in the folders that the user lets them write.
        if self.setup.writable.is_empty() {
            wanted.push((Resource::Fsize, file, file));
        }
        if let Some(tasks) = self.most_tasks {
            wanted.push((Resource::Nproc, tasks, tasks));
        }
        let within_inherited = |(resource, soft, hard): (_, u64, u64)| {
            let inherited = getrlimit(resource).maximum.unwrap_or(u64::MAX);
            let capped = |value: u64| Some(value.min(inherited)).filter(|value| *value != u64::MAX);
            (resource, Rlimit { current: capped(soft), maximum: capped(hard) })
        };
        wanted.into_iter().map(within_inherited).collect()
    }
}

impl Restrictions {
    /// Makes only system calls, as it runs between `fork` and `exec`.
    fn apply(&self) -> io::Result<()> {
        setpgid(None, None)?;
        for (resource, limit) in &self.rlimits {
            setrlimit(*resource, *limit)?;
        }
        #[cfg(target_os = "linux")]
        {
            if self.as_other_user {
                linux::become_other_user()?;
            }
            // In case the supervisor itself is killed.
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            if let Some(ruleset) = self.landlock_ruleset {
                rustix::thread::set_no_new_privs(true)?;
                // SAFETY: the call takes no pointers.
                let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) };
                check(result as _)?;
            }
        }
        Ok(())
    }
}

/// Turns the result of a C call into an error if it is negative.
pub fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn fork_and_exec(job: &Job, ends: &ProgramEnds, restrictions: Restrictions) -> io::Result<Pid> {
    let mut command = ends.command(job)?;
    // SAFETY: `apply` neither allocates nor locks.
    unsafe { command.pre_exec(move || restrictions.apply()) };
    Ok(Pid::from_child(&command.spawn()?))
}

/// `posix_spawn` has no hook for Landlock, and `fork` copies page tables only for `exec` to drop
/// them. This does what `posix_spawn` does inside: the child borrows our memory until `exec`.
#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{CString, OsString, c_char, c_int, c_void};
    use std::mem::MaybeUninit;
    use std::os::unix::ffi::OsStrExt;
    use std::ptr;

    use rustix::process::{WaitOptions, chdir, waitpid};
    use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

    use super::*;

    struct PendingChild<'a> {
        words: &'a [*const c_char],
        environment: &'a [*const c_char],
        folder: CString,
        ends: &'a ProgramEnds,
        restrictions: &'a Restrictions,
        failure: Option<io::Error>,
    }

    pub fn spawn(job: &Job, ends: &ProgramEnds, restrictions: &Restrictions) -> io::Result<Pid> {
        let variables = job.environment.iter();
        let variables = variables.map(|(name, value)| [name.as_ref(), &**value].join("=".as_ref()));
        let (words, environment) = (c_strings(&job.words)?, c_strings(&Vec::from_iter(variables))?);
        let mut child = PendingChild {
            words: &pointers(&words),
            environment: &pointers(&environment),
            folder: CString::new(job.current_folder.as_bytes())?,
            ends,
            restrictions,
            failure: None,
        };
        let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: `CLONE_VFORK` suspends this thread until the child has called `exec` or ended,
        // so the child alone uses `child` and the aligned `stack`.
        let pid = check(unsafe {
            libc::clone(enter, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut child).cast())
        })?;
        let pid = Pid::from_raw(pid).ok_or_else(|| io::Error::other("the child has no id"))?;
        let Some(failure) = child.failure else { return Ok(pid) };
        let _ = waitpid(Some(pid), WaitOptions::empty());
        Err(failure)
    }

    extern "C" fn enter(child: *mut c_void) -> c_int {
        // SAFETY: `spawn` passes its `PendingChild`, and does not run meanwhile.
        let child = unsafe { &mut *child.cast::<PendingChild>() };
        child.failure = exec(child).err();
        127
    }

    fn exec(child: &PendingChild) -> io::Result<c_int> {
        dup2_stdin(&child.ends.stdin)?;
        dup2_stdout(&child.ends.stdout)?;
        dup2_stderr(&child.ends.stderr)?;
        chdir(child.folder.as_c_str())?;
        child.restrictions.apply()?;
        // SAFETY: each pointer is to a live C string, or to a null-ended list of them.
        check(unsafe {
            libc::execve(child.words[0], child.words.as_ptr(), child.environment.as_ptr())
        })
    }

    /// The C library's calls would change every thread of the supervisor, whose memory this is.
    pub fn become_other_user() -> io::Result<()> {
        use rustix::{stdio, thread};
        let id = crate::process::other_user::ID;
        let (user, group) = (thread::Uid::from_raw(id), thread::Gid::from_raw(id));
        // Only a pipe's owner can open it by a name such as `/dev/stdin`.
        for pipe in [stdio::stdin(), stdio::stdout(), stdio::stderr()] {
            let _ = rustix::fs::fchown(pipe, Some(user), Some(group));
        }
        thread::set_no_new_privs(true)?;
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        Ok(thread::set_thread_res_uid(user, user, user)?)
    }

    fn c_strings(texts: &[OsString]) -> io::Result<Vec<CString>> {
        texts.iter().map(|text| Ok(CString::new(text.as_bytes())?)).collect()
    }

    fn pointers(strings: &[CString]) -> Vec<*const c_char> {
        strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
    }
}
