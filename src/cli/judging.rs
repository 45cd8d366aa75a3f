//! The flags that choose the cases and override their keys.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::Encoding;
use wildmatch::WildMatch;

use super::loading::{bad_cases, sound};
use crate::digest;
use crate::grade::{Exam, Listener, Options};
use crate::parallel::cores;
use crate::results::{Part, Shard};
use crate::suite::{self, Case, Settings, Suite, values};
use crate::verdict::Format;

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// Only the cases whose id matches, or that are in this folder; may be repeated
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,
    /// Do only the Kth of N parts of the work; `judge report` puts the parts together
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Demand the lab format, as `format: strict` does
    #[arg(long)]
    strict: bool,
    /// CPU time for each run, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time_limit: Option<Duration>,
    /// Memory for each run, such as 256MiB
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory_limit: Option<u64>,
    /// The reference solver's budget for one proof
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// The encoding of answers and sources, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
    /// How many cases to work on at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Show what each line of an answer was read as
    #[arg(long)]
    pub explain: bool,
}

/// The chosen cases, proven.
pub struct Loaded {
    pub exam: Exam,
    /// The ids of all cases, chosen or not.
    pub ids: Vec<String>,
    /// The id of the chosen case, if there is just one.
    pub only: Option<String>,
    /// In a shard, its number with a digest of the chosen cases of all shards.
    part: Option<Part>,
}

impl Loaded {
    /// `work` tells this run's submissions from another's, and is asked only in a shard.
    pub fn part<T: Debug>(&self, work: impl FnOnce() -> T) -> Option<Part> {
        self.part.as_ref().map(|part| Part { run: digest::of((&part.run, work())), ..*part })
    }
}

/// What a shard has a share of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dealt {
    Cases,
    Students,
}

impl Judging {
    pub fn options(&self) -> Options {
        Options { jobs: self.jobs.map_or_else(cores, NonZeroUsize::get), explain: self.explain }
    }

    pub fn load(&self, path: &Path, dealt: Dealt, listener: Listener<'_>) -> Result<Loaded> {
        self.prove(suite::load(path, self.options().jobs), dealt, listener)
    }

    pub fn prove(&self, suite: Suite, dealt: Dealt, listener: Listener<'_>) -> Result<Loaded> {
        let mut cases = sound(suite, self.options())?;
        let ids = cases.iter().map(|case| case.id.clone()).collect();
        let example = cases.first().map(|case| case.id.clone()).unwrap_or_default();
        let patterns = self.patterns();
        cases.retain(|case| {
            patterns.is_empty() || patterns.iter().any(|glob| glob.matches(&case.id))
        });
        if cases.is_empty() {
            bail!("no case matches --filter; ids look like `{example}`, and `*` matches any part");
        }
        cases.iter_mut().for_each(|case| self.override_keys(case));
        let of_case =
            |case: &Case| digest::of((&case.id, &case.puzzle, case.optimal, &case.settings));
        let part = self.shard.map(|shard| Part {
            shard,
            run: digest::of(Vec::from_iter(cases.iter().map(of_case))),
        });
        let only = (cases.len() == 1).then(|| cases[0].id.clone());
        let of_cases = self.shard.filter(|_| dealt == Dealt::Cases);
        if let Some(shard) = of_cases {
            cases = shard.share(cases);
        }
        let mut exam = Exam::prove(cases, self.options(), listener).map_err(bad_cases)?;
        exam.gives_up = of_cases.is_none();
        Ok(Loaded { exam, ids, only, part })
    }

    /// The arguments that judge a submission again, with the flags that override keys.
    pub fn rerun(&self, words: impl IntoIterator<Item = String>) -> Vec<String> {
        let flags = [
            self.strict.then(|| "--strict".to_owned()),
            self.time_limit.map(|time| format!("--time-limit {}s", time.as_secs_f64())),
            self.memory_limit
                .map(|bytes| format!("--memory-limit {}MiB", bytes as f64 / f64::from(1 << 20))),
            self.max_nodes.map(|count| format!("--max-nodes {count}")),
            self.encoding.map(|encoding| format!("--encoding {}", encoding.name())),
        ];
        let flags = flags.iter().flatten().flat_map(|flag| flag.split(' ')).map(str::to_owned);
        words.into_iter().chain(flags).collect()
    }

    fn patterns(&self) -> Vec<WildMatch> {
        let with_folder =
            |glob: &String| [glob.clone(), format!("{}/*", glob.trim_end_matches('/'))];
        self.filter.iter().flat_map(with_folder).map(|glob| WildMatch::new(&glob)).collect()
    }

    fn override_keys(&self, case: &mut Case) {
        let mut settings = Settings::clone(&case.settings);
        settings.format = if self.strict { Format::Strict } else { settings.format };
        settings.limits.time = self.time_limit.unwrap_or(settings.limits.time);
        settings.limits.memory = self.memory_limit.unwrap_or(settings.limits.memory);
        settings.max_nodes = self.max_nodes.unwrap_or(settings.max_nodes);
        settings.encoding = self.encoding.unwrap_or(settings.encoding);
        if settings != *case.settings {
            case.settings = Arc::new(settings);
        }
    }
}
