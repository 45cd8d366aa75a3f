//! Lays out a working folder for each run, and hands the run to a supervisor.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use super::facts::{Ending, Limits, Run, Stage, Status};
use super::folder::{self, FolderSize, WorkingCopy};
use super::protocol::{Grants, Job, Report, Request, SupervisorClient};
use super::sandbox::Sandbox;
use crate::error::ProcessError;

/// Files and folders that a program may add to its working folder, and that a build may.
const RUN_ENTRIES: u64 = 1_000;
const BUILD_ENTRIES: u64 = 50_000;

/// How to start a program, and what it may reach.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    /// The executable's path, then its arguments. No search is made and no shell is used.
    pub words: Vec<OsString>,
    /// Its whole environment, beside a locale, a user name, `HOME` and `TMPDIR`.
    pub environment: BTreeMap<String, OsString>,
    /// What it may read, beside the system's software.
    pub read: Vec<PathBuf>,
    /// The folder of which each run gets a fresh copy to work in.
    pub files: Option<PathBuf>,
    /// Where in the working folder it starts.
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
    /// The folder of the submission to start in, instead of the command's own.
    pub directory: Option<&'a str>,
    /// Variables to set, which win over the command's own.
    pub environment: Option<&'a BTreeMap<String, String>>,
    pub until: Option<Until<'a>>,
}

/// Runs commands one after another. Keep one for each worker: its supervisor and working folder
/// are made on first use and then reused.
pub struct Runner<'a> {
    pub(super) sandbox: &'a Sandbox,
    supervisor: Option<SupervisorClient>,
    copy: Option<WorkingCopy>,
    pub(super) session: Option<Session>,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Runner<'a> {
        Runner { sandbox, supervisor: None, copy: None, session: None }
    }

    pub fn sandbox(&self) -> &Sandbox {
        self.sandbox
    }

    /// Runs a program in a fresh copy of its files. With [`Until`], the input may instead go to
    /// the process that answered the last one.
    pub fn run(
        &mut self,
        command: &Invocation,
        input: RunInput,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        match input.until {
            Some(until) => self.run_until(command, input, until, limits),
            None => self.start(command, input, limits, limits.wall()),
        }
    }

    /// Makes sure that the next run has a new process.
    pub fn end_process(&mut self) {
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.end_program();
        }
    }

    /// Runs a new process, for no longer than `wall`.
    pub(super) fn start(
        &mut self,
        command: &Invocation,
        input: RunInput,
        limits: Limits,
        wall: Duration,
    ) -> Result<Run, ProcessError> {
        self.end_process();
        let copy = self.working_copy(command.files.as_deref())?;
        let mut job = self.job(command, copy.folder.path(), limits);
        job.wall = wall;
        job.until = input.until.map(|until| until.line.to_owned());
        // A script may write beside itself, so it is started from the copy too.
        for word in &mut job.words {
            if let Some(original) = &command.files
                && let Ok(name) = Path::new(word).strip_prefix(original)
            {
                *word = copy.folder.path().join(name).into();
            }
        }
        job.words.extend(input.args.iter().map(OsString::from));
        job.stdin = input.stdin.into();
        let variables = input.environment.into_iter().flatten();
        job.environment.extend(variables.map(|(name, value)| (name.clone(), value.into())));
        if let Some(directory) = input.directory {
            let start = folder::make_way(copy.folder.path(), directory.as_ref())
                .and_then(|path| fs::create_dir_all(&path).map(|()| path))
                .map_err(ProcessError::io(format!("make the working folder {directory}")))?;
            job.current_folder = start.into();
        }
        job.room = FolderSize {
            bytes: copy.size.bytes.saturating_add(limits.files()),
            entries: copy.size.entries + RUN_ENTRIES,
        };

        let start_in = input.directory.map_or(command.start_in.as_path(), Path::new);
        let place = |name: &str| folder::make_way(copy.folder.path(), &start_in.join(name));
        let mut output = None;
        if let Some(name) = input.output {
            // An output file that was handed in with the program must not pass for its answer.
            let doing = format!("make way for the output file {name}");
            output = Some(place(name).map_err(ProcessError::io(doing))?);
        }
        for (name, text) in input.files {
            place(name)
                .and_then(|path| fs::write(path, text))
                .map_err(ProcessError::io(format!("write the input file {name}")))?;
        }

        let mut run = self.submit(job, command)?;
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
    pub(super) fn ask(&mut self, stdin: &str, limits: Limits) -> Result<Option<Run>, ProcessError> {
        let Some(supervisor) = self.supervisor.take_if(|supervisor| supervisor.has_program())
        else {
            return Ok(None);
        };
        let report = self.request(supervisor, &Request::Ask { stdin: stdin.into(), limits })?;
        let both = report.zip(self.copy.as_ref());
        both.map(|(report, copy)| self.run_of(report, copy.folder.path())).transpose()
    }

    /// Runs a compiler in `folder` itself, where its products stay.
    pub fn build(
        &mut self,
        command: &Invocation,
        folder: &Path,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        let mut job = self.job(command, folder, limits);
        job.room = FolderSize { bytes: limits.files().max(limits.memory), entries: BUILD_ENTRIES };
        self.submit(job, command)
    }

    fn working_copy(&mut self, original: Option<&Path>) -> Result<WorkingCopy, ProcessError> {
        match self.copy.take() {
            Some(copy) if copy.original.as_deref() == original && copy.is_untouched() => Ok(copy),
            _ => WorkingCopy::new(self.sandbox.folder()?, original)
                .map_err(ProcessError::io("copy the program to its working folder")),
        }
    }

    fn job(&self, command: &Invocation, folder: &Path, limits: Limits) -> Job {
        let mut environment = clean_environment(folder);
        environment.extend(command.environment.clone());
        let readable = self.sandbox.always_readable().iter().chain(&command.read);
        Job {
            words: command.words.clone(),
            environment,
            current_folder: folder.join(&command.start_in).into(),
            stdin: Vec::new(),
            until: None,
            limits,
            wall: limits.wall(),
            folder: folder.into(),
            room: FolderSize::default(),
            grants: (self.sandbox.protections().files != Status::Off).then(|| Grants {
                read: readable.map(OsString::from).collect(),
                write: [&[folder.into(), "/dev/null".into()], &self.sandbox.writable[..]].concat(),
            }),
        }
    }

    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    fn submit(&mut self, job: Job, command: &Invocation) -> Result<Run, ProcessError> {
        self.sandbox.check_permitted()?;
        #[cfg(target_os = "linux")]
        if self.sandbox.runs_as_other_user() {
            use super::other_user::{hand_over, share, take_back};
            let folder = PathBuf::from(&job.folder);
            let mut ours = command.read.iter().filter(|it| it.starts_with(self.sandbox.scratch()));
            ours.try_for_each(|path| share(path))
                .and_then(|()| hand_over(&folder))
                .map_err(ProcessError::io("hand the program's files to another user"))?;
            let run = self.send(job)?;
            if !self.supervisor.as_ref().is_some_and(SupervisorClient::has_program) {
                take_back(&folder).map_err(ProcessError::io("take back the program's files"))?;
            }
            return Ok(run);
        }
        self.send(job)
    }

    fn send(&mut self, job: Job) -> Result<Run, ProcessError> {
        let supervisor = match self.supervisor.take().filter(|supervisor| !supervisor.is_retired) {
            Some(supervisor) => supervisor,
            None => SupervisorClient::start(&self.sandbox.setup())
                .map_err(ProcessError::io("start a supervisor"))?,
        };
        let folder = PathBuf::from(&job.folder);
        let report = self.request(supervisor, &Request::Run(Box::new(job)))?;
        self.run_of(report.expect("a program that starts is reported on"), &folder)
    }

    /// The supervisor is kept unless it fails.
    fn request(
        &mut self,
        mut supervisor: SupervisorClient,
        request: &Request,
    ) -> Result<Option<Report>, ProcessError> {
        let reply = supervisor
            .request(request)
            .map_err(ProcessError::io("hear from the program's supervisor"))?;
        let report = reply.map_err(ProcessError::Machine)?;
        self.supervisor = Some(supervisor);
        Ok(report)
    }

    fn run_of(&self, report: Report, folder: &Path) -> Result<Run, ProcessError> {
        let Report { ending, usage, stdout, stderr, .. } = report;
        let folder = format!("{}{MAIN_SEPARATOR}", folder.display());
        let stderr = String::from_utf8_lossy(&stderr).replace(&folder, "");
        if self.sandbox.forbids_moves && ending.is_crash() && stderr.contains("cross-device link") {
            return Err(ProcessError::MovesForbidden);
        }
        Ok(Run { stage: Stage::Fresh, ending, usage, stdout, stderr, file: None })
    }
}

/// After this many in a row, a warm-up is taken to fail every time, and is not waited for again.
const MAX_FAILED_WARM_UPS: usize = 2;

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

/// What a runner knows of the program that it last ran with [`Until`].
pub(super) struct Session {
    command: Invocation,
    args: Vec<String>,
    files: Vec<(String, String)>,
    directory: Option<String>,
    environment: Option<BTreeMap<String, String>>,
    memory: u64,
    line: String,
    startup: Duration,
    /// A process that does not outlive its warm-up gains nothing by one.
    skips_warm_up: bool,
    /// The latest warm-ups, as far as they passed a limit.
    failed_warm_ups: Vec<Run>,
}

impl Session {
    fn new(command: &Invocation, input: RunInput, until: Until, limits: Limits) -> Session {
        Session {
            command: command.clone(),
            args: input.args.to_vec(),
            files: input.files.to_vec(),
            directory: input.directory.map(str::to_owned),
            environment: input.environment.cloned(),
            memory: limits.memory,
            line: until.line.to_owned(),
            startup: until.startup,
            skips_warm_up: false,
            failed_warm_ups: Vec::new(),
        }
    }

    /// Whether a new process for this input would be started in just the same way.
    fn fits(&self, command: &Invocation, input: RunInput, until: Until, limits: Limits) -> bool {
        let place = (self.directory.as_deref(), self.environment.as_ref());
        (&self.command, &self.args[..], &self.files[..]) == (command, input.args, input.files)
            && place == (input.directory, input.environment)
            && (self.memory, &*self.line, self.startup)
                == (limits.memory, until.line, until.startup)
    }
}

impl Runner<'_> {
    pub(super) fn run_until(
        &mut self,
        command: &Invocation,
        input: RunInput,
        until: Until,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        let known = self.session.take().filter(|known| known.fits(command, input, until, limits));
        let answered = if known.is_some() { self.ask(input.stdin, limits)? } else { None };
        let mut session = known.unwrap_or_else(|| Session::new(command, input, until, limits));
        let run = match answered {
            Some(run) => Run { stage: Stage::Reused, ..run },
            None => self.run_in_new_process(&mut session, input, until, limits)?,
        };
        self.session = Some(session);
        if !self.sandbox.reuses_processes {
            self.end_process();
        }
        Ok(run)
    }

    fn run_in_new_process(
        &mut self,
        session: &mut Session,
        input: RunInput,
        until: Until,
        limits: Limits,
    ) -> Result<Run, ProcessError> {
        if let Some(failed) = session.failed_warm_ups.get(MAX_FAILED_WARM_UPS - 1) {
            return Ok(failed.clone());
        }
        if !session.skips_warm_up {
            let first = RunInput { stdin: &(until.warm_up)(), ..input };
            let at_first = Limits { time: until.startup, ..limits };
            let run = self.start(&session.command, first, at_first, until.startup)?;
            if !matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_)) {
                let run = Run { stage: Stage::WarmUp, ..run };
                session.failed_warm_ups.push(run.clone());
                return Ok(run);
            }
            session.failed_warm_ups.clear();
            if let Some(run) = self.ask(input.stdin, limits)? {
                return Ok(run);
            }
            session.skips_warm_up = true;
        }
        self.start(&session.command, input, limits, limits.wall())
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

/// A locale and a user's name, with `folder` as the home and for temporary files.
fn clean_environment(folder: &Path) -> BTreeMap<String, OsString> {
    let (folder, user) = (folder.as_os_str(), "student".as_ref());
    let mut variables = vec![
        ("HOME", folder),
        ("TMPDIR", folder),
        ("LANG", LOCALE.as_ref()),
        ("USER", user),
        ("LOGNAME", user),
    ];
    let mut environment = BTreeMap::new();
    if cfg!(windows) {
        variables.extend([
            ("USERPROFILE", folder),
            ("TEMP", folder),
            ("TMP", folder),
            ("USERNAME", user),
        ]);
        let inherited = |name: &str| Some((name.to_owned(), env::var_os(name)?));
        environment.extend(KEPT_ON_WINDOWS.into_iter().filter_map(inherited));
    }
    environment.extend(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
    environment
}
