//! Runs one submission's program on the suite, in the way that an override says.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tile_runner::digest;
use tile_runner::language::{BuildOptions, Builder, NotBuilt, Program};
use tile_runner::process::{ProcessError, Runner};

use super::{Builds, CachedRuns};
use crate::grade::adapt::StartReplacement;
use crate::grade::cache::ResultCache;
use crate::intake::download::Files;
use crate::judge::{Listener, SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::record::Submission;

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
    /// A command has none.
    pub fn path(&self) -> Result<Option<&Path>, ProcessError> {
        match self {
            ProgramSource::Path(path) => Ok(Some(path)),
            ProgramSource::Command(_) => Ok(None),
            ProgramSource::HandedIn { files, folder, copied } => {
                let copy = || std::fs::create_dir(folder).and_then(|()| files.lay_out(folder));
                match copied.get_or_init(copy) {
                    Ok(()) => Ok(Some(folder)),
                    Err(why) => {
                        Err(ProcessError::Machine(format!("cannot copy the submission: {why}")))
                    }
                }
            }
        }
    }

    /// The programs that the cases of `suite` need. None is built yet.
    pub fn builds<'b>(
        &'b self,
        builder: &'b Builder,
        suite: &SolvedSuite,
        keys: &RunKeys,
    ) -> Builds<'b> {
        let replacement =
            keys.replace.clone().map(|built_in| StartReplacement::new(builder, self, built_in));
        suite
            .builds(keys.build_options(), |options| self.build(builder, options))
            .replacing(replacement)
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

pub struct ProgramJob<'a> {
    pub suite: &'a SolvedSuite,
    pub builder: &'a Builder,
    pub source: ProgramSource<'a>,
    /// A digest of the work, and of how it is built and confined.
    pub identity: String,
    pub cache: &'a dyn ResultCache,
    /// The most cases to work on at once, where the suite has workers to spare.
    pub jobs: usize,
    pub listener: Listener<'a>,
}

impl ProgramJob<'_> {
    /// A digest of all that running the work with these keys depends on, apart from the cases.
    pub fn cache_key(&self, keys: &RunKeys) -> String {
        let software = match &self.source {
            ProgramSource::HandedIn { files, .. } => {
                let (own, cases) = (keys.build_options(), self.suite.solved_cases.iter());
                let options = cases.map(|solved| own.over(&solved.case.settings.program));
                Some(self.builder.fingerprint(files.paths.iter(), options))
            }
            // Only a student's results are saved.
            ProgramSource::Path(_) | ProgramSource::Command(_) => None,
        };
        let (encoding, explains) = (self.suite.source_encoding(), self.suite.options.explain);
        digest::of((&self.identity, software, keys, encoding, explains))
    }

    /// The results, not yet scored. The program is built only if some result is not in the cache,
    /// where the results of each `series` of runs are kept apart.
    pub fn run(&self, keys: &RunKeys, series: &str) -> io::Result<Submission> {
        let changed = self.suite.changed_by(keys);
        let suite = changed.as_deref().unwrap_or(self.suite);
        let builds = self.source.builds(self.builder, suite, keys);
        let key = self.cache_key(keys);
        let runs = CachedRuns::new(suite, &builds, keys, self.cache, key, series);
        let new_runner = || Runner::new(self.builder.sandbox());
        let run_case = |solved: &SolvedCase, runner: &mut Runner<'_>| runs.result(solved, runner);
        let mut results = suite.run_each(self.jobs, self.listener, new_runner, run_case);
        runs.retry_first_time_limit(&mut results, &mut new_runner());
        let program = Some(runs.finish(&results)?);
        self.suite.mark_changes(suite, keys, &mut results);
        Ok(Submission { concerns: builds.concerns(), program, results, ..Submission::default() })
    }
}
