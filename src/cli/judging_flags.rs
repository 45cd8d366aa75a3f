//! The flags that choose the cases and force their keys.

use std::num::NonZeroUsize;
use std::time::Duration;

use encoding_rs::Encoding;
use tile_core::parallel::cores;

use crate::judge::Options;
use crate::judge::load::{CaseChoice, ForcedKeys};
use crate::lab::suite::values;
use crate::record::Shard;

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct JudgingFlags {
    /// Only the cases in this folder, or whose id matches
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,

    /// Do only the Kth of N parts of the work; `judge report` puts the parts together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// The reference solver's budget for one proof, as the key `max_nodes`
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,

    #[command(flatten)]
    keys: KeyFlags,

    /// Work on so many cases at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Show what each line of an answer was read as
    #[arg(long)]
    explain: bool,
}

/// The flags that stand for a suite's keys in one run.
#[derive(clap::Args)]
pub struct KeyFlags {
    /// Demand the lab format, as `format: strict` does
    #[arg(long)]
    strict: bool,

    /// CPU time for each run, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time_limit: Option<Duration>,

    /// Memory for each run, such as 256MiB
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory_limit: Option<u64>,

    /// The encoding of answers and sources, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

impl JudgingFlags {
    pub fn choice(&self) -> CaseChoice {
        CaseChoice {
            filter: self.filter.clone(),
            shard: self.shard,
            keys: ForcedKeys { max_nodes: self.max_nodes, ..self.keys.forced() },
            options: Options {
                jobs: self.jobs.map_or_else(cores, NonZeroUsize::get),
                explain: self.explain,
            },
        }
    }
}

impl KeyFlags {
    pub fn forced(&self) -> ForcedKeys {
        let KeyFlags { strict, time_limit, memory_limit, encoding } = *self;
        ForcedKeys { strict, time_limit, memory_limit, encoding, max_nodes: None }
    }
}
