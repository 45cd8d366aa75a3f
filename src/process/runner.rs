use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{self, WorkingCopy};
use super::link::Link;
use super::wire::{Grants, Job, Purpose, Report, Size};
use super::{Ending, Error, Limits, Run, Sandbox, Status};

/// Files and folders that a program may add to its working folder, and that a build may.
const RUN_ENTRIES: u64 = 1_000;
const BUILD_ENTRIES: u64 = 50_000;

/// A program's measured memory starts from its supervisor's peak, so a supervisor that has held
/// this much output is replaced.
const RETIRE_AFTER_BYTES: usize = 256 << 10;

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// How to start a program, and what it may reach.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The executable's path, then its arguments. No search is made and no shell is used.
    pub words: Vec<OsString>,
    /// Its whole environment, beside a locale, `HOME` and `TMPDIR`.
    pub environment: BTreeMap<String, OsString>,
    /// What it may read, beside the system's software.
    pub read: Vec<PathBuf>,
    /// Whether it may make POSIX semaphores and shared memory.
    pub shared_memory: bool,
    /// The folder of which each run gets a fresh copy to work in.
    pub files: Option<PathBuf>,
    /// Where in the working folder it starts.
    pub start_in: PathBuf,
}

/// What differs from one run of a command to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input<'a> {
    pub stdin: &'a str,
    pub args: &'a [String],
    /// Names and texts of files to put where the program starts.
    pub files: &'a [(String, String)],
    /// The name of a file to bring back.
    pub output: Option<&'a str>,
}

/// Runs commands one after another. Keep one for each worker: its supervisor and working folder
/// are made on first use and then reused.
pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    supervisor: Option<(Purpose, Link)>,
    copy: Option<WorkingCopy>,
}

impl<'a> Runner<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Runner<'a> {
        Runner { sandbox, supervisor: None, copy: None }
    }

    /// Runs a program in a fresh copy of its files.
    pub fn run(&mut self, command: &Command, input: Input, limits: Limits) -> Result<Run, Error> {
        let copy = self.working_copy(command.files.as_deref())?;
        let mut job = self.job(command, copy.folder.path(), limits);
        job.words.extend(input.args.iter().map(OsString::from));
        job.stdin = input.stdin.into();
        job.room = Size {
            bytes: copy.size.bytes.saturating_add(limits.files()),
            entries: copy.size.entries + RUN_ENTRIES,
        };

        let place = |name: &str| folder::make_way(copy.folder.path(), &command.start_in.join(name));
        for (name, text) in input.files {
            place(name)
                .and_then(|path| fs::write(path, text))
                .map_err(Error::io(format!("write the input file {name}")))?;
        }
        // An output file that was handed in with the program must not pass for its answer.
        let output = input.output.map(|name| match input.files.iter().any(|file| file.0 == name) {
            true => Ok(Path::new(&job.current_folder).join(name)),
            false => place(name).map_err(Error::io(format!("make way for the output file {name}"))),
        });
        let output = output.transpose()?;

        let mut run = self.submit(Purpose::Run, &job)?;
        run.file =
            output.and_then(|path| folder::read_plain(&path, limits.output.saturating_add(1)));
        if let Some(file) = run.file.as_mut().filter(|file| file.len() as u64 > limits.output) {
            file.pop();
            run.ending = Ending::OutputLimit;
        }
        self.copy = Some(copy);
        Ok(run)
    }

    /// Runs a compiler in `folder` itself, where its products stay.
    pub fn build(
        &mut self,
        command: &Command,
        folder: &Path,
        limits: Limits,
    ) -> Result<Run, Error> {
        let mut job = self.job(command, folder, limits);
        job.room = Size { bytes: limits.files().max(limits.memory), entries: BUILD_ENTRIES };
        self.submit(Purpose::Build, &job)
    }

    fn working_copy(&mut self, original: Option<&Path>) -> Result<WorkingCopy, Error> {
        match self.copy.take() {
            Some(copy) if copy.original.as_deref() == original && copy.is_untouched() => Ok(copy),
            _ => WorkingCopy::new(self.sandbox.folder()?, original)
                .map_err(Error::io("copy the program to its working folder")),
        }
    }

    fn job(&self, command: &Command, folder: &Path, limits: Limits) -> Job {
        let mut variables = BTreeMap::from([
            ("HOME", folder.as_os_str()),
            ("TMPDIR", folder.as_os_str()),
            ("LANG", LOCALE.as_ref()),
        ]);
        variables.extend(command.environment.iter().map(|(name, value)| (&**name, &**value)));
        let variables = variables.into_iter();
        let readable = self.sandbox.always_readable().iter().chain(&command.read);
        Job {
            words: command.words.clone(),
            environment: variables.map(|(k, v)| [k.as_ref(), v].join("=".as_ref())).collect(),
            current_folder: folder.join(&command.start_in).into(),
            stdin: Vec::new(),
            limits,
            folder: folder.into(),
            room: Size::default(),
            grants: (self.sandbox.protections().files != Status::Off).then(|| Grants {
                read: readable.map(OsString::from).collect(),
                write: vec![folder.into(), "/dev/null".into()],
                shared_memory: command.shared_memory,
            }),
        }
    }

    fn submit(&mut self, purpose: Purpose, job: &Job) -> Result<Run, Error> {
        let mut link = match self.supervisor.take() {
            Some((kept_for, link)) if kept_for == purpose => link,
            _ => Link::start(&self.sandbox.setup(purpose))
                .map_err(Error::io("start a supervisor"))?,
        };
        let reply = link.run(job).map_err(Error::io("hear from the program's supervisor"))?;
        let Report { ending, usage, stdout, stderr } = reply.map_err(Error::Machine)?;
        if stdout.len() < RETIRE_AFTER_BYTES {
            self.supervisor = Some((purpose, link));
        }
        let folder = format!("{}/", job.folder.display());
        let stderr = String::from_utf8_lossy(&stderr).replace(&folder, "");
        Ok(Run { ending, usage, stdout, stderr, file: None })
    }
}
