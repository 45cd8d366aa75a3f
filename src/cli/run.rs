use std::path::PathBuf;

use anyhow::Result;

use super::judging::Judging;
use super::progress::Progress;
use super::reports::Reports;
use crate::results::Outcome;

/// Run programs on the cases; with none, the reference solver
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run cases/eight")]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    args.reports.check()?;
    let progress = Progress::start();
    let listener = |event| progress.show(event);
    let exam = args.judging.load(&args.cases, &listener)?.exam;
    let results = exam.results(vec![exam.run_reference(&listener)]);
    drop(progress);
    args.reports.write(&results, exam.options.explain)?;
    Ok(results.outcome())
}
