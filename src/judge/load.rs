//! Loads a suite, chooses among its cases and solves them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use tile_core::verdict::Format;
use tile_runner::digest;

use super::event::Listener;
use super::solved::{Options, Proofs, SolvedCase, SolvedSuite, entry_points, wrong_optima};
use crate::lab::suite::{self, Case, Settings, Suite, values};
use crate::lab::yaml;
use crate::record::{Part, Shard};

const MAX_ERRORS_SHOWN: usize = 100;

/// Which cases to judge, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseChoice {
    pub filter: Vec<String>,
    pub shard: Option<Shard>,
    pub keys: ForcedKeys,
    pub options: Options,
}

/// Keys that hold for every case in this run, whatever its files say.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ForcedKeys {
    pub strict: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub max_nodes: Option<u64>,
    pub encoding: Option<&'static Encoding>,
}

/// What `--shard` divides among the shards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShardBy {
    Cases,
    Students,
}

/// The chosen cases, solved.
pub struct ChosenCases {
    pub suite: SolvedSuite,
    /// The ids of all cases, chosen or not.
    pub ids: Vec<String>,
    /// The id of the chosen case, if there is just one.
    pub only: Option<String>,
    /// The shard's number, if the run is one, with a digest of the cases that all shards share.
    part: Option<Part>,
}

impl ChosenCases {
    /// Returns what identifies this shard, if the run is one. `work` returns what tells this run's
    /// submissions from another run's.
    pub fn part<T: Serialize>(&self, work: impl FnOnce() -> T) -> Option<Part> {
        self.part.as_ref().map(|part| Part { run: digest::of((&part.run, work())), ..*part })
    }
}

impl CaseChoice {
    pub fn solve(
        &self,
        proofs: Proofs,
        suite: Suite,
        shard_by: ShardBy,
        listener: Listener<'_>,
    ) -> Result<ChosenCases> {
        let cases = valid_cases(suite)?;
        let ids = cases.iter().map(|case| case.id.clone()).collect();
        let of_whole_suite = (shard_by == ShardBy::Students).then(|| entry_points(&cases));
        let mut cases = self.filtered(cases)?;
        let entry_points = of_whole_suite.unwrap_or_else(|| entry_points(&cases));
        cases.iter_mut().for_each(|case| self.keys.apply_to(&mut case.settings));

        let part = self.shard.map(|shard| Part { shard, run: digest_of_cases(&cases) });
        let only = (cases.len() == 1).then(|| cases[0].id.clone());
        let case_shard = self.shard.filter(|_| shard_by == ShardBy::Cases);
        if let Some(shard) = case_shard {
            cases = shard.share(cases);
        }
        let mut suite =
            SolvedSuite::prove(cases, proofs, self.options, listener).map_err(listed_errors)?;
        suite.gives_up = case_shard.is_none();
        suite.entry_points = entry_points;
        Ok(ChosenCases { suite, ids, only, part })
    }

    fn filtered(&self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        let example = cases.first().map(|case| case.id.clone()).unwrap_or_default();
        let filter = values::IdFilter::new(&self.filter);
        cases.retain(|case| filter.matches(&case.id));
        if cases.is_empty() {
            bail!("no case matches --filter; ids look like `{example}`, and `*` matches any part");
        }
        Ok(cases)
    }
}

impl ForcedKeys {
    pub fn apply_to(&self, shared: &mut Arc<Settings>) {
        let mut settings = Settings::clone(shared);
        if self.strict {
            settings.format = Format::Strict;
        }
        settings.limits.time = self.time_limit.unwrap_or(settings.limits.time);
        settings.limits.memory = self.memory_limit.unwrap_or(settings.limits.memory);
        settings.max_nodes = self.max_nodes.unwrap_or(settings.max_nodes);
        settings.encoding = self.encoding.unwrap_or(settings.encoding);
        if settings != **shared {
            *shared = Arc::new(settings);
        }
    }
}

fn digest_of_cases(cases: &[Case]) -> String {
    let of_case = |Case { id, puzzle, optimal, settings, .. }: &Case| {
        digest::of((id, puzzle.start(), puzzle.goal(), optimal, &**settings))
    };
    digest::of(Vec::from_iter(cases.iter().map(of_case)))
}

/// Solves all cases at `path`, as their files have them.
pub fn solve_whole_suite(
    path: &Path,
    options: Options,
    listener: Listener<'_>,
) -> Result<SolvedSuite> {
    let cases = valid_cases(suite::load(path, options.jobs))?;
    SolvedSuite::prove(cases, Proofs::All, options, listener).map_err(listed_errors)
}

/// Returns the suite's cases, or all its errors.
pub fn valid_cases(Suite { mut cases, mut errors }: Suite) -> Result<Vec<Case>> {
    if errors.is_empty() {
        return Ok(cases);
    }
    // Wrong values of `optimal` are reported along with the rest, where that takes no time.
    cases.retain(|case| case.optimal.is_some() && case.puzzle.size().cells() <= 9);
    errors.extend(wrong_optima(cases.into_iter().map(SolvedCase::solve)));
    Err(listed_errors(errors))
}

fn listed_errors(mut errors: Vec<yaml::Error>) -> anyhow::Error {
    errors.sort();
    errors.dedup();
    if let [error] = &errors[..] {
        return anyhow!("{error}");
    }
    let listed: String =
        errors.iter().take(MAX_ERRORS_SHOWN).map(|error| format!("\n  {error}")).collect();
    let more = if errors.len() > MAX_ERRORS_SHOWN { "\n  and more" } else { "" };
    anyhow!("the cases have {} errors, so nothing was judged{listed}{more}", errors.len())
}

/// Returns the folder that holds a suite, even where only a part of it is named.
pub fn suite_root(cases: &Path) -> PathBuf {
    let cases = cases.canonicalize().unwrap_or_else(|_| cases.to_owned());
    suite::root_of(&cases).to_owned()
}
