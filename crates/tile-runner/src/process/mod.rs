//! Runs one command under limits and reports the facts. It gives no verdict.
//!
//! ```text
//! judge ── worker thread ══ lifeline ══ supervisor ── program ── its descendants
//! ```
//!
//! A [`Sandbox`] is opened once: it owns a scratch folder and finds out which protections this
//! machine has. Each worker keeps a [`Runner`], which lays out a working folder and hands jobs,
//! one at a time, to its supervisor.
//!
//! The supervisor is this binary started again. Being small, it starts
//! programs cheaply and does not inflate their measured memory. It confines the program, drains
//! its output, samples its whole tree and, being the tree's subreaper, kills and reaps every
//! descendant before it replies. On Windows, a job object holds the tree. Only a program that is
//! run with [`Until`] lives on after a reply, to be given another input.
//!
//! The pipe that carries the jobs is also the lifeline. However the judge dies, the pipe closes,
//! and the supervisor kills what is running and removes the scratch folder.

#[cfg(target_os = "linux")]
mod confine;
mod facts;
mod folder;
#[cfg(target_os = "linux")]
mod other_user;
mod protocol;
mod sandbox;
mod supervisor;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

pub use crate::error::ProcessError;
use crate::error::Result;
pub use facts::{Ending, Limits, Protections, Run, Stage, Status, TASK_LIMIT, Usage, signal_name};
pub use folder::Folder;
use folder::{FolderSize, WorkingCopy};
pub(crate) use folder::{make_executable, symlink};
use protocol::{Job, Request, Supervisor};
pub use protocol::{SUPERVISE, own_binary};
pub use sandbox::{IfUnconfined, Policy, Sandbox};
pub use supervisor::supervise;

/// Files and folders that a program may add to its working folder, and that a build may.
const RUN_ENTRIES: u64 = 1_000;
const BUILD_ENTRIES: u64 = 50_000;

/// After this many in a row, a warm-up is taken to fail every time, and is not waited for again.
const MAX_FAILED_WARM_UPS: usize = 2;

/// How to start a program, and what it may reach.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Invocation {
    /// The executable's path, then its arguments. No search is made and no shell is used.
    pub words: Vec<OsString>,
    /// The program's whole environment, beside a locale, a user name, `HOME` and `TMPDIR`.
    pub environment: BTreeMap<String, OsString>,
    /// What the program may read, beside the system's software.
    pub read: Vec<PathBuf>,
    /// The folder of which each run gets a fresh copy to work in.
    pub files: Option<PathBuf>,
    /// Where in the working folder the program starts.
    pub start_in: PathBuf,
}

/// What differs from one run of a command to the next.
#[derive(Clone, Copy, Default)]
pub struct RunInput<'a> {
    pub stdin: &'a str,
    pub args: &'a [String],
    /// Names and texts of files to put where the program starts.
    pub files: &'a [(String, String)],
    /// The name of a file to bring back.
    pub output: Option<&'a str>,
    /// The folder of the submission to start in, in place of the command's.
    pub directory: Option<&'a str>,
    /// Variables to set, which win over the command's.
    pub environment: Option<&'a BTreeMap<String, String>>,
    pub until: Option<Until<'a>>,
}

/// Asks that a process be kept for further inputs on its stdin.
#[derive(Clone, Copy)]
pub struct Until<'a> {
    /// The line that ends each answer. A clean exit does too.
    pub line: &'a str,
    /// Gives the input that a new process answers first, so that its start counts against no other.
    pub warm_up: &'a dyn Fn() -> String,
    /// The time for that answer.
    pub startup: Duration,
}

/// One run that a [`Runner`] is to make.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub command: &'a Invocation,
    pub input: RunInput<'a>,
    pub limits: Limits,
}

/// Runs commands one after another. Keep one for each worker: its supervisor and working folder
/// are made on first use and then reused.
pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    supervisor: Option<Supervisor>,
    copy: Option<WorkingCopy>,
    session: Session,
}

/// What a runner knows of the program that it last ran with [`Until`].
#[derive(Default)]
struct Session {
    /// A hash of all that a process is started with. A run with another hash needs a new process.
    launch: Option<u64>,
    /// A process that does not outlive its warm-up gains nothing by one.
    skips_warm_up: bool,
    /// The warm-ups that have passed a limit since the last one that did not.
    failed_warm_ups: Vec<Run>,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Runner<'a> {
        Runner { sandbox, supervisor: None, copy: None, session: Session::default() }
    }

    /// Runs a program in a fresh copy of its files. With [`Until`], the input may instead go to
    /// the process that answered the last one.
    pub(crate) fn run(&mut self, task: Task) -> Result<Run> {
        let Task { command, input, limits } = task;
        let Some(until) = input.until else { return self.start(task, limits.wall()) };
        let place = (input.args, input.files, input.directory, input.environment);
        let launch = (command, place, limits.memory, until.line, until.startup);
        let launch = Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(launch));
        if self.session.launch != launch {
            self.session = Session { launch, ..Session::default() };
            self.end_process();
        }
        let run = match self.ask(task)? {
            Some(run) => Run { stage: Stage::Reused, ..run },
            None => self.start_warm(task, until)?,
        };
        if !self.sandbox.reuses_processes {
            self.end_process();
        }
        Ok(run)
    }

    /// Runs a compiler in `folder` itself, where its products stay.
    pub(crate) fn build(&mut self, task: Task, folder: &Path) -> Result<Run> {
        let bytes = task.limits.files().max(task.limits.memory);
        self.submit(self.job(task, folder, FolderSize { bytes, entries: BUILD_ENTRIES }), task)
    }

    /// Makes sure that the next run has a new process.
    pub fn end_process(&mut self) {
        self.supervisor.iter_mut().for_each(Supervisor::end_program);
    }

    /// Starts a new process, and has it answer the warm-up before the input.
    fn start_warm(&mut self, task: Task, until: Until) -> Result<Run> {
        if let Some(failed) = self.session.failed_warm_ups.get(MAX_FAILED_WARM_UPS - 1) {
            return Ok(failed.clone());
        }
        if !self.session.skips_warm_up {
            let input = RunInput { stdin: &(until.warm_up)(), ..task.input };
            let limits = Limits { time: until.startup, ..task.limits };
            let run = self.start(Task { input, limits, ..task }, until.startup)?;
            if run.ending.is_limit() {
                let run = Run { stage: Stage::WarmUp, ..run };
                self.session.failed_warm_ups.push(run.clone());
                return Ok(run);
            }
            self.session.failed_warm_ups.clear();
            if let Some(run) = self.ask(task)? {
                return Ok(run);
            }
            self.session.skips_warm_up = true;
        }
        self.start(task, task.limits.wall())
    }

    /// Runs a new process, for no longer than `wall`.
    fn start(&mut self, task: Task, wall: Duration) -> Result<Run> {
        let Task { command, input, limits } = task;
        self.end_process();
        let copy = match self.copy.take() {
            Some(copy) if copy.original == command.files && copy.is_untouched() => copy,
            _ => WorkingCopy::new(self.sandbox.folder()?, command.files.as_deref())
                .map_err(ProcessError::io("copy the program to its working folder"))?,
        };
        let folder = copy.folder.path();
        let bytes = copy.size.bytes.saturating_add(limits.files());
        let room = FolderSize { bytes, entries: copy.size.entries + RUN_ENTRIES };
        let mut job = Job { wall, ..self.job(task, folder, room) };
        // A script may write beside itself, so it is started from the copy too.
        for word in &mut job.words {
            if let Some(original) = &command.files
                && let Ok(name) = Path::new(word).strip_prefix(original)
            {
                *word = folder.join(name).into();
            }
        }
        job.words.extend(input.args.iter().map(OsString::from));
        if let Some(directory) = input.directory {
            job.current_folder = folder::make_way(folder, directory.as_ref())
                .and_then(|path| fs::create_dir_all(&path).map(|()| path.into()))
                .map_err(ProcessError::io(format!("make the working folder {directory}")))?;
        }

        let start_in = input.directory.map_or(command.start_in.as_path(), Path::new);
        let place = |name: &str| folder::make_way(folder, &start_in.join(name));
        // An output file that was handed in with the program must not pass for its answer.
        let output = input.output.map(|name| {
            place(name).map_err(ProcessError::io(format!("make way for the output file {name}")))
        });
        let output = output.transpose()?;
        for (name, text) in input.files {
            let written = place(name).and_then(|path| fs::write(path, text));
            written.map_err(ProcessError::io(format!("write the input file {name}")))?;
        }

        let mut run = self.submit(job, task)?;
        run.file =
            output.and_then(|path| folder::read_plain(&path, limits.output.saturating_add(1)));
        if let Some(file) = run.file.as_mut().filter(|file| file.len() as u64 > limits.output) {
            file.pop();
            run.ending = Ending::OutputLimit;
        }
        self.copy = Some(copy);
        Ok(run)
    }

    /// Gives another input to the process that runs on. None if there is none, or it takes no more.
    fn ask(&mut self, task: Task) -> Result<Option<Run>> {
        let Some(supervisor) = self.supervisor.take_if(|it| it.has_program) else {
            return Ok(None);
        };
        let (stdin, limits) = (task.input.stdin.into(), task.limits);
        self.request(supervisor, Request::Ask { stdin, limits })
    }

    /// Returns the job of running the task in `folder`, which may grow to fill `room`.
    fn job(&self, Task { command, input, limits }: Task, folder: &Path, room: FolderSize) -> Job {
        let mut environment = clean_environment(folder);
        environment.extend(command.environment.clone());
        let variables = input.environment.into_iter().flatten();
        environment.extend(variables.map(|(name, value)| (name.clone(), value.into())));
        Job {
            words: command.words.clone(),
            environment,
            current_folder: folder.join(&command.start_in).into(),
            stdin: input.stdin.into(),
            until: input.until.map(|until| until.line.to_owned()),
            limits,
            wall: limits.wall(),
            folder: folder.into(),
            room,
            grants: self.sandbox.grants(&command.read, folder),
        }
    }

    /// Starts the job. Where programs run as another user, that user has the files meanwhile.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    fn submit(&mut self, job: Job, task: Task) -> Result<Run> {
        self.sandbox.check_permitted()?;
        #[cfg(target_os = "linux")]
        if self.sandbox.runs_as_other_user() {
            let (folder, scratch) = (PathBuf::from(&job.folder), &self.sandbox.setup.scratch);
            let mut built = task.command.read.iter().filter(|path| path.starts_with(scratch));
            let shared = built.try_for_each(|path| other_user::share(path));
            let handed = shared.and_then(|()| other_user::hand_over(&folder));
            handed.map_err(ProcessError::io("hand the program's files to another user"))?;
            let run = self.send(job)?;
            if !self.supervisor.as_ref().is_some_and(|supervisor| supervisor.has_program) {
                let taken = other_user::take_back(&folder);
                taken.map_err(ProcessError::io("take back the program's files"))?;
            }
            return Ok(run);
        }
        self.send(job)
    }

    fn send(&mut self, job: Job) -> Result<Run> {
        let supervisor = match self.supervisor.take().filter(|supervisor| !supervisor.is_retired) {
            Some(supervisor) => supervisor,
            None => Supervisor::start(&self.sandbox.setup)?,
        };
        let run = self.request(supervisor, Request::Run(Box::new(job)))?;
        Ok(run.expect("a program that starts is reported on"))
    }

    /// Returns the run that the request led to. The supervisor is kept unless it fails.
    fn request(&mut self, mut supervisor: Supervisor, request: Request) -> Result<Option<Run>> {
        let run = supervisor.request(&request)?;
        self.supervisor = Some(supervisor);
        let failed_to_move =
            |run: &Run| run.ending.is_crash() && run.stderr.contains("cross-device link");
        if self.sandbox.forbids_moves && run.as_ref().is_some_and(failed_to_move) {
            return Err(ProcessError::MovesForbidden);
        }
        Ok(run)
    }
}

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Windows' own libraries, and compilers that look for its SDK, fail without these. None of them
/// tells of the user.
const KEPT_ON_WINDOWS: [&str; 12] = [
    "ComSpec",
    "NUMBER_OF_PROCESSORS",
    "OS",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "ProgramW6432",
    "SystemDrive",
    "SystemRoot",
    "windir",
];

/// Returns the environment that every program starts from: a locale and a user's name, with `folder`
/// as the home and for temporary files.
fn clean_environment(folder: &Path) -> BTreeMap<String, OsString> {
    let (mut folders, mut users) = (vec!["HOME", "TMPDIR"], vec!["USER", "LOGNAME"]);
    let mut environment = BTreeMap::from([("LANG".to_owned(), LOCALE.into())]);
    if cfg!(windows) {
        folders.extend(["USERPROFILE", "TEMP", "TMP"]);
        users.push("USERNAME");
        let inherited = |name: &str| Some((name.to_owned(), env::var_os(name)?));
        environment.extend(KEPT_ON_WINDOWS.into_iter().filter_map(inherited));
    }
    environment.extend(folders.into_iter().map(|name| (name.into(), folder.into())));
    environment.extend(users.into_iter().map(|name| (name.into(), "student".into())));
    environment
}
