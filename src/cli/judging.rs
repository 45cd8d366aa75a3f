//! The flags that choose the cases and override their keys.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use encoding_rs::Encoding;
use wildmatch::WildMatch;

use crate::grade::{Exam, Listener, Options};
use crate::suite::{self, Case, Settings, Suite, values};
use crate::verdict::Format;
use crate::yaml;

const MAX_ERRORS_SHOWN: usize = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// Only the cases whose id matches, or that are in this folder; may be repeated
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,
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
    explain: bool,
}

/// The chosen cases, proven.
pub struct Loaded {
    pub exam: Exam,
    /// The ids of all cases, chosen or not.
    pub ids: Vec<String>,
}

impl Judging {
    pub fn options(&self) -> Options {
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        Options { jobs: jobs.map_or(1, NonZeroUsize::get), explain: self.explain }
    }

    pub fn load(&self, path: &Path, listener: Listener<'_>) -> Result<Loaded> {
        self.prove(suite::load(path, self.options().jobs), listener)
    }

    pub fn prove(
        &self,
        Suite { mut cases, mut errors }: Suite,
        listener: Listener<'_>,
    ) -> Result<Loaded> {
        let ids = cases.iter().map(|case| case.id.clone()).collect();
        if !errors.is_empty() {
            // Wrong values of `optimal` are reported along with the rest, where that takes no time.
            cases.retain(|case| case.optimal.is_some() && case.puzzle.size().cells() <= 9);
            errors.extend(Exam::prove(cases, self.options(), &|_| ()).err().unwrap_or_default());
            return Err(bad_cases(errors));
        }
        let example = cases.first().map(|case| case.id.clone()).unwrap_or_default();
        let patterns = self.patterns();
        cases.retain(|case| {
            patterns.is_empty() || patterns.iter().any(|glob| glob.matches(&case.id))
        });
        if cases.is_empty() {
            bail!("no case matches --filter; ids look like `{example}`, and `*` matches any part");
        }
        cases.iter_mut().for_each(|case| self.override_keys(case));
        Ok(Loaded { exam: Exam::prove(cases, self.options(), listener).map_err(bad_cases)?, ids })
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

fn bad_cases(mut errors: Vec<yaml::Error>) -> anyhow::Error {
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
