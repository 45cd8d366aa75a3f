//! The flags that choose the cases and force their keys.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use encoding_rs::Encoding;
use tile_core::answer::{Asked, Directions, MoveCost, PathRules};
use tile_core::parallel::cores;
use tile_core::puzzle::{Puzzle, Size, UnsizedBoard};

use crate::judge::Options;
use crate::judge::load::{CaseChoice, ForcedKeys};
use crate::lab::suite::{Case, Settings, Suite, values};
use crate::record::Shard;

/// The flags of the commands that run programs.
#[derive(clap::Args)]
pub struct JudgingFlags {
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct CaseFlags {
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
    reading: ReadingFlags,

    /// Work on so many cases at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Show what each line of an answer was read as
    #[arg(long)]
    explain: bool,
}

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// Demand the lab format, as `format: strict` does
    #[arg(long)]
    strict: bool,

    /// The encoding of answers and sources, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<&'static Encoding>,
}

#[derive(clap::Args)]
pub struct LimitFlags {
    /// CPU time for each run, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time_limit: Option<Duration>,

    /// Memory for each run, such as 256MiB
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory_limit: Option<u64>,
}

/// The flags of the commands that work without a case file.
#[derive(clap::Args)]
pub struct RuleFlags {
    /// Whose motion a direction names: blank, tile or either
    #[arg(long, value_name = "WHOSE", value_parser = values::directions, hide_short_help = true)]
    directions: Option<Directions>,

    /// The depth at which a search must stop
    #[arg(long, value_name = "N", value_parser = values::depth, hide_short_help = true)]
    max_depth: Option<usize>,

    /// What a move costs: 1, or tile for its tile's number
    #[arg(long, value_name = "COST", value_parser = values::move_cost, hide_short_help = true)]
    move_cost: Option<MoveCost>,
}

impl RuleFlags {
    pub fn over(&self, rules: PathRules) -> PathRules {
        PathRules {
            directions: self.directions.unwrap_or(rules.directions),
            max_depth: self.max_depth.or(rules.max_depth),
            move_cost: self.move_cost.unwrap_or(rules.move_cost),
        }
    }
}

/// The flags that say what a right answer to one puzzle is, in place of a case file.
#[derive(clap::Args)]
pub struct AnswerFlags {
    /// What the answer gives: the `path`, its `length`, or whether the board is `solvable`
    #[arg(long = "answer", value_name = "KIND", value_parser = values::asked)]
    asked: Option<Asked>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl AnswerFlags {
    /// Returns `settings` with these flags, or an error if they cannot go together.
    pub fn over(&self, settings: Settings) -> Result<Settings> {
        let (answer, rules) =
            (self.asked.unwrap_or(settings.answer), self.rules.over(settings.rules));
        let settings = Settings { answer, rules, ..settings };
        settings.check_search().map_err(|message| anyhow!(message))?;
        Ok(settings)
    }

    /// Returns the flags that were given, as words of a command line.
    pub fn words(&self) -> Vec<String> {
        let RuleFlags { directions, max_depth, move_cost } = self.rules;
        let flags = [
            ("--answer", self.asked.map(|asked| asked.to_string())),
            ("--directions", directions.map(|whose| whose.to_string())),
            ("--max-depth", max_depth.map(|depth| depth.to_string())),
            (
                "--move-cost",
                move_cost.map(|cost| if cost == MoveCost::Tile { "tile" } else { "1" }.into()),
            ),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }

    /// Fails if any flag was given, since a suite has its own keys.
    pub fn refuse_beside_cases(&self) -> Result<()> {
        let Some(flag) = self.words().into_iter().next() else { return Ok(()) };
        let key = flag.trim_start_matches('-').replace('-', "_");
        bail!("{flag} is for a puzzle that has no case file; with cases, set `{key}` in suite.yaml")
    }
}

impl JudgingFlags {
    pub fn choice(&self) -> CaseChoice {
        let choice = self.cases.choice();
        CaseChoice { keys: self.limits.over(choice.keys), ..choice }
    }
}

impl CaseFlags {
    pub fn choice(&self) -> CaseChoice {
        let keys = ForcedKeys { max_nodes: self.max_nodes, ..self.reading.forced() };
        let jobs = self.jobs.map_or_else(cores, NonZeroUsize::get);
        let options = Options { jobs, explain: self.explain };
        CaseChoice { filter: self.filter.clone(), shard: self.shard, keys, options }
    }
}

impl ReadingFlags {
    pub fn forced(&self) -> ForcedKeys {
        ForcedKeys { strict: self.strict, encoding: self.encoding, ..ForcedKeys::default() }
    }
}

impl LimitFlags {
    pub fn over(&self, keys: ForcedKeys) -> ForcedKeys {
        ForcedKeys { time_limit: self.time_limit, memory_limit: self.memory_limit, ..keys }
    }
}

/// Returns the puzzle that `--start`, `--goal` and `--size` give.
pub fn puzzle_of(start: &UnsizedBoard, goal: &UnsizedBoard, size: Option<Size>) -> Result<Puzzle> {
    UnsizedBoard::puzzle(start, goal, size).map_err(|(key, error)| anyhow!("--{key}: {error}"))
}

pub fn one_case(puzzle: Puzzle, settings: Settings) -> Suite {
    Suite { cases: vec![Case::new("puzzle", puzzle, Arc::new(settings))], errors: Vec::new() }
}
