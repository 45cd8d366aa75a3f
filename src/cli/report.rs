use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::destination::Destination;
use super::gradebook::GradebookFlags;
use super::output::warn_of;
use super::recorded::{RecordedCommand, RecordedCommands};
use super::report_flags::{Reports, RunScope};
use crate::grade::folder::{GradingFolder, RESULTS};
use crate::grade::{apply_decisions, merge};
use crate::record::{Outcome, Results};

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
    let are_its_own = args.files[0].canonicalize().ok() == out.join(RESULTS).canonicalize().ok();
    apply_decisions(&mut results, &folder, are_its_own, &warn_of)?;
    let commands = RecordedCommands {
        report: Some(RecordedCommand::current()),
        ..RecordedCommands::read(out)
    };
    Destination { folder, gradebook, commands }.write(&reporter.compared(results), &reporter)
}

fn read_results(path: &Path) -> Result<Results> {
    let read = || anyhow::Ok(Results::parse(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
