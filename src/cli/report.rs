use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::destination::{Destination, GradebookFlags};
use super::output::warn_of;
use super::report_flags::{Reports, RunScope};
use crate::grade::folder::{GradingFolder, RESULTS, read_results};
use crate::grade::{apply_decisions, merge};
use crate::record::Outcome;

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
    /// Write grades and pages here, by its decisions.yaml
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub gradebook: GradebookFlags,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    let reporter = args.reports.prepare(RunScope::default())?;
    let read = |path: &PathBuf| Ok((path.display().to_string(), read_results(path)?));
    let files = args.files.iter().map(read).collect::<Result<_>>()?;
    let mut results = merge(files).map_err(|why| anyhow!(why))?;
    let Some(out) = &args.out else { return reporter.write(&reporter.compared(results)) };

    let gradebook = args.gradebook.read()?;
    let folder = GradingFolder::open(out, gradebook.is_some())?;
    let are_last = args.files[0].canonicalize().ok() == out.join(RESULTS).canonicalize().ok();
    apply_decisions(&mut results, &folder, are_last, &warn_of)?;
    Destination { folder, job: None, flags: &args.gradebook, gradebook }.write(results, &reporter)
}
