use std::path::PathBuf;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use super::adapt_flags::AdaptFlag;
use super::confinement_flags::StrictConfinementFlags;
use super::destination::{Destination, GradebookFlags};
use super::judging_flags::JudgingFlags;
use super::progress::with_progress;
use super::report_flags::{Reports, RunScope};
use super::{slips, weak_suite};
use crate::grade::{AdaptMode, ClassJob, grade_class};
use crate::intake::download::DownloadLayout;
use crate::judge::load::ShardBy;
use crate::judge::weakness;
use crate::lab::suite::values;
use crate::record::Outcome;

const HELP: &str = "\
DIR gets results.json, grades.csv, index.html and feedback/<student>.html. Progress is saved
there, so the same command goes on after an interruption, and reruns only what has changed.
Answer the judge's questions with `judge review DIR`, or in DIR/decisions.yaml.
Exits with 0 when every submission got its verdicts.

Examples:
  judge grade cases/eight examples/class --out lab1
  judge grade cases/eight submissions.zip --out lab1 --gradebook canvas.csv";

/// Grade a whole class
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// A folder or an archive, such as a platform's download
    submissions: PathBuf,
    /// The folder for grades, pages and decisions
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Other keys or scores for single students
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Run this student again; may be repeated
    #[arg(long, value_name = "STUDENT", conflicts_with = "shard")]
    only: Vec<String>,
    /// Run everything again; decisions are kept
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    adapt: AdaptFlag,
    /// Do not search for the input that a mismatched program expects
    #[arg(long, conflicts_with = "adapt", hide_short_help = true)]
    no_adapt: bool,
    /// A platform's name, or a pattern such as '{id}-{name}/**'
    #[arg(long)]
    layout: Option<DownloadLayout>,
    /// The encoding of the file names in archives, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding, default_value = "utf-8")]
    #[arg(hide_short_help = true)]
    name_encoding: &'static Encoding,
    #[command(flatten)]
    pub gradebook: GradebookFlags,
    #[command(flatten)]
    judging: JudgingFlags,
    #[command(flatten)]
    confinement: StrictConfinementFlags,
    #[command(flatten)]
    reports: Reports,
}

impl Args {
    pub fn job(&self) -> ClassJob {
        let without_flag = if self.no_adapt { AdaptMode::Never } else { AdaptMode::Propose };
        ClassJob {
            cases: self.cases.clone(),
            choice: self.judging.choice(),
            submissions: self.submissions.clone(),
            layout: self.layout.clone(),
            name_encoding: self.name_encoding,
            out: self.out.clone(),
            overrides: self.overrides.clone(),
            gradebook: self.gradebook.gradebook.clone(),
            only: self.only.clone(),
            fresh: self.fresh,
            adapt: self.adapt.mode().unwrap_or(without_flag),
            confinement: self.confinement.settings(),
        }
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let job = args.job();
    if job.gradebook.is_some() && job.choice.shard.is_some() {
        bail!("a shard has only some students; give --gradebook to `judge report` instead");
    }
    let reporter = args.reports.prepare(RunScope::of(&job.choice))?;
    let gradebook = args.gradebook.read()?;
    let (mut results, folder) =
        with_progress(|listener| grade_class(&job, listener)).map_err(|error| {
            slips::swapped(&job.cases, std::slice::from_ref(&job.submissions)).unwrap_or(error)
        })?;
    results.uncaught_faults = weakness::of_run(&results.cases, &job.choice, ShardBy::Students);
    let weakness = weak_suite::in_one_line(&results, &job.cases);
    weak_suite::warn_of_unchecked_counts(&results.cases);
    let destination = Destination { folder, job: Some(&job), flags: &args.gradebook, gradebook };
    let outcome = destination.write(results, &reporter)?;
    reporter.show(|out| weakness.iter().try_for_each(|line| writeln!(out, "{line}")))?;
    Ok(outcome)
}
