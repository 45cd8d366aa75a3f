//! Where a program comes from, how it is confined, and [`Builds`]: the programs of one submission.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tile_runner::digest;
use tile_runner::language::{
    BuildOptions, Builder, Languages, NotBuilt, Program, Unclear, is_named,
};
use tile_runner::process::{IfUnconfined, Policy, ProcessError, Sandbox, own_binary};

use super::event::{Listener, warn};
use super::solved::SolvedSuite;
use super::sources::SourceTree;
use crate::intake::download::Files;
use crate::lab::overrides::RunKeys;
use crate::lab::suite::Case;

/// A digest of the judge's executable, which holds the code, the libraries and the compiler's work.
/// If the executable cannot be read, this is a value that no other process has.
pub static THIS_BUILD: LazyLock<String> = LazyLock::new(|| {
    let digest = own_binary().and_then(|path| digest::of_file(&path));
    digest.unwrap_or_else(|_| format!("{:?}", SystemTime::now()))
});

/// How programs are built and confined.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Confinement {
    pub required: bool,
    pub disabled: bool,
    #[serde(skip)]
    pub if_unconfined: IfUnconfined,
    pub allow_read: Vec<PathBuf>,
    pub allow_write: Vec<PathBuf>,
    /// Whether one process may answer many cases. A student's may not, as some cases are hidden.
    pub reuses_processes: bool,
    /// A file that adds languages, or changes the built-in ones.
    pub languages: Option<PathBuf>,
}

impl Confinement {
    /// Hashes this build of the judge, and what these settings change about a run. What depends on
    /// the machine is in [`Builder::fingerprint`].
    pub fn digest(&self) -> String {
        let languages = self.languages.as_deref().map(|file| digest::of_file(file).ok());
        digest::of((&*THIS_BUILD, self.disabled, languages))
    }

    /// No program will be able to read what is `private`: the cases, and others' work.
    pub fn builder(&self, private: Vec<PathBuf>, listener: Listener<'_>) -> Result<Builder> {
        let languages = match &self.languages {
            Some(file) => crate::lab::languages::read(file)?,
            None => Languages::built_in(),
        };
        let Confinement { required, disabled, reuses_processes, .. } = *self;
        let sandbox = Sandbox::open(&Policy {
            disabled,
            required,
            if_unconfined: self.if_unconfined.clone(),
            allow_read: self.allow_read.clone(),
            allow_write: self.allow_write.clone(),
            reuses_processes,
            private,
        })?;
        // Where no program runs as the user, there is nothing to warn of.
        let runs_as_the_user = sandbox.check_permitted().is_ok() && !sandbox.runs_as_other_user();
        if let Some(gaps) = sandbox.protections().gaps().filter(|_| runs_as_the_user) {
            let why = if disabled { "with --no-sandbox" } else { "on this system" };
            warn(listener, format!("{why}, {gaps}"));
        }
        Ok(Builder::new(languages, sandbox))
    }
}

/// Where a program comes from.
pub enum ProgramSource<'a> {
    /// A source file, a project folder or an executable.
    Path(&'a Path),
    Command(&'a [String]),
    /// A student's files, which are copied to `folder` when they are first needed.
    HandedIn {
        files: &'a Files,
        folder: PathBuf,
        copied: OnceLock<io::Result<()>>,
    },
}

impl ProgramSource<'_> {
    /// Returns the file or the folder. A command has none.
    pub fn path(&self) -> Result<Option<&Path>, ProcessError> {
        match self {
            ProgramSource::Path(path) => Ok(Some(path)),
            ProgramSource::Command(_) => Ok(None),
            ProgramSource::HandedIn { files, folder, copied } => {
                let copy = || std::fs::create_dir(folder).and_then(|()| files.lay_out(folder));
                let failed =
                    |why| ProcessError::Machine(format!("cannot copy the submission: {why}"));
                copied.get_or_init(copy).as_ref().map(|()| Some(&**folder)).map_err(failed)
            }
        }
    }

    pub fn build<'b>(
        &self,
        builder: &'b Builder,
        options: &BuildOptions,
    ) -> Result<Program<'b>, NotBuilt> {
        match self {
            ProgramSource::Command(words) => Ok(builder.command(words)?),
            _ => builder.build(self.path()?.expect("only a command has no path"), options),
        }
    }
}

pub type BuildResult<'a> = Result<Program<'a>, NotBuilt>;

/// The programs of one submission, since each part or folder of cases may ask for another. Each is
/// built when a case first needs it.
///
/// The override's options win over each case's `program`. But where the suite names several entry
/// points, the override's entry point replaces only those that the submission lacks, unless the
/// override names the part.
pub struct Builds<'a> {
    builder: &'a Builder,
    source: &'a ProgramSource<'a>,
    keys: &'a RunKeys,
    overridden: BuildOptions,
    replaces_only_missing: bool,
    targets: Vec<Target<'a>>,
}

/// What the cases with one `program` run, if the override says the same about their parts.
struct Target<'a> {
    program: BuildOptions,
    for_part: BuildOptions,
    built: OnceLock<BuiltTarget<'a>>,
}

pub struct BuiltTarget<'a> {
    pub result: BuildResult<'a>,
    options: BuildOptions,
    /// Whether the override's entry point replaces one that the submission lacks.
    is_replaced: bool,
}

impl<'a> Builds<'a> {
    pub fn new(
        builder: &'a Builder,
        source: &'a ProgramSource<'a>,
        suite: &SolvedSuite,
        keys: &'a RunKeys,
    ) -> Builds<'a> {
        let mut overridden = keys.build_options();
        overridden.encoding.get_or_insert(suite.source_encoding());
        let replaces_only_missing =
            overridden.entry_point().is_some() && suite.entry_points.len() > 1;
        let targets = Vec::new();
        let mut builds =
            Builds { builder, source, keys, overridden, replaces_only_missing, targets };
        for case in suite.cases() {
            if builds.target_of(case).is_none() {
                let (program, for_part) = (case.settings.program.clone(), builds.for_part_of(case));
                builds.targets.push(Target { program, for_part, built: OnceLock::new() });
            }
        }
        builds
    }

    fn for_part_of(&self, case: &Case) -> BuildOptions {
        self.keys.of_part(&case.id).map(RunKeys::build_options).unwrap_or_default()
    }

    fn target_of(&self, case: &Case) -> Option<&Target<'a>> {
        let for_part = self.for_part_of(case);
        self.targets
            .iter()
            .find(|it| it.program == case.settings.program && it.for_part == for_part)
    }

    pub fn build_all(&self) {
        self.targets.iter().for_each(|target| _ = self.built(target));
    }

    /// Whether every build failed only because there are several entry points to choose from.
    pub fn needs_main(&self) -> bool {
        let is_choice = |why: &&_| matches!(why, NotBuilt::Unclear(Unclear::SeveralEntryPoints(_)));
        self.failures().filter(is_choice).count() == self.targets.len()
    }

    /// Returns why the builds that were tried so far failed.
    pub fn failures(&self) -> impl Iterator<Item = &NotBuilt> {
        self.targets.iter().filter_map(|target| target.built.get()?.result.as_ref().err())
    }

    pub fn for_case(&self, case: &Case) -> &BuiltTarget<'a> {
        self.built(self.target_of(case).expect("the suite has a case with this program"))
    }

    fn built<'s>(&self, target: &'s Target<'a>) -> &'s BuiltTarget<'a> {
        let Target { program, for_part, built } = target;
        built.get_or_init(|| {
            let may_replace = self.replaces_only_missing && for_part.entry_point().is_none();
            let is_replaced = may_replace && self.lacks(program);
            let mut overridden = self.overridden.clone();
            if self.replaces_only_missing && !is_replaced {
                (overridden.main, overridden.command) = (None, None);
            }
            let options = for_part.over(&overridden.over(program));
            BuiltTarget { result: self.source.build(self.builder, &options), options, is_replaced }
        })
    }

    /// Whether the submission has no file that this `program` names, or has several of that name
    /// among which the override's `main` chooses.
    fn lacks(&self, program: &BuildOptions) -> bool {
        program.entry_files().into_iter().all(|file| {
            let options = BuildOptions { main: Some(file.into()), ..program.clone() };
            match self.source.build(self.builder, &options) {
                Err(NotBuilt::Unclear(Unclear::NoSuchMain(_))) => true,
                Err(NotBuilt::Unclear(Unclear::SeveralEntryPoints(_))) => self.override_names(file),
                _ => false,
            }
        })
    }

    fn override_names(&self, file: &Path) -> bool {
        self.overridden
            .entry_files()
            .iter()
            .any(|main| is_named(main, file) || is_named(file, main))
    }

    /// Whether the override's entry point runs for this case, and for another entry point too.
    pub fn is_shared(&self, case: &Case) -> bool {
        let runs_it_too = |other: &Target<'a>| {
            other.program.entry_point() != case.settings.program.entry_point()
                && (self.built(other).is_replaced
                    || other.program.entry_files().iter().any(|file| self.override_names(file)))
        };
        self.for_case(case).is_replaced && self.targets.iter().any(runs_it_too)
    }

    /// With `replace`, builds the case's program again with the case's start in its source.
    pub fn rebuilt_for(&self, case: &Case) -> Option<BuildResult<'a>> {
        let BuiltTarget { result, options, .. } = self.for_case(case);
        let keys = self.keys.for_case(&case.id);
        let built_in = keys.replace.as_ref().filter(|_| result.is_ok())?;
        let rebuild = || {
            let sources = SourceTree::read(self.source.path()?, self.builder)?;
            sources.build_with_start(self.builder, options, built_in, case.puzzle.start())
        };
        Some(rebuild())
    }
}
