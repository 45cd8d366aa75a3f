use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::destination::Destination;
use super::gradebook::GradebookFlags;
use super::report_flags::{Reports, read_results};
use crate::results::{self, Outcome};

const HELP: &str = "\
Exits as the run itself did, or would have as a whole.

Examples:
  judge report results.json --html results.html
  judge report part-1.json part-2.json --json results.json
  judge report part-1/results.json part-2/results.json --out lab1";

/// Write reports from saved results, merging the shards of a run
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// One run's results, or those of each of its shards
    #[arg(value_name = "RESULTS.json", required = true)]
    files: Vec<PathBuf>,
    /// Write the grades and the pages into this folder, as `judge grade` does
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    gradebook: GradebookFlags,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    let reporter = args.reports.prepare(false)?;
    args.files.iter().try_for_each(|file| args.reports.check_spared(file))?;
    let read = |path: &PathBuf| Ok((path.display().to_string(), read_results(path)?));
    let files = args.files.iter().map(read).collect::<Result<_>>()?;
    let results = reporter.compared(results::merge(files).map_err(|why| anyhow!(why))?);
    match &args.out {
        Some(out) => Destination::open(out, &args.gradebook)?.write(&results, &reporter),
        None => reporter.write(&results),
    }
}
