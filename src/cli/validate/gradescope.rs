use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use tile_runner::process::IfUnconfined;

use crate::cli::confinement_flags::StrictConfinementFlags;
use crate::cli::output::ReportKind;
use crate::export::gradescope::{self, Running};
use crate::grade::{Grader, Instructions};
use crate::intake::download::Student;
use crate::judge::Options;
use crate::judge::load::{solve_whole_suite, suite_root};
use crate::lab::suite::values;

const EXAMPLE: &str = "\
Example:
  judge validate gradescope cases/homework examples/class/s02-bfs results.json";

/// Grade one submission into Gradescope's results.json, as an exported autograder does
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// The folder with one student's program or typed answers
    submission: PathBuf,
    /// The file to write, again after each result
    #[arg(value_name = "RESULTS.json")]
    results: PathBuf,
    /// Stop after this time, with the results so far
    #[arg(long, value_name = "TIME", default_value = "9m", value_parser = values::duration)]
    deadline: Duration,
    #[command(flatten)]
    confinement: StrictConfinementFlags,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        ReportKind::GRADESCOPE.check_destination(&self.results)?;
        let unwritable = || format!("cannot write {}", self.results.display());
        gradescope::write_unstarted(&self.results).with_context(unwritable)?;
        exit_after(self.deadline);
        // Gradescope's container shows all the host's cores, but has a share of one.
        let options = Options { jobs: 1, explain: false };
        let solved_suite = solve_whole_suite(&self.cases, options, &|_| ())?;
        let ids: Vec<String> = solved_suite.records.iter().map(|case| case.id.clone()).collect();
        let running = Running::begin(&self.results, &solved_suite).with_context(unwritable)?;

        let student = Student::in_folder("submission", &self.submission)
            .with_context(|| format!("cannot read {}", self.submission.display()))?;
        let if_unconfined = IfUnconfined::RunAsOtherUser { results: self.results.clone() };
        let builder = self.confinement.builder(vec![suite_root(&self.cases)], if_unconfined)?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let grader = Grader {
            suite: &solved_suite,
            cases_digest: String::new(),
            rerun: &|_, _| Vec::new(),
            ids: &ids,
            builder: &builder,
            setup: String::new(),
            name_encoding: UTF_8,
            scratch: scratch.path(),
            jobs: options.jobs,
            adapt: crate::grade::AdaptMode::Never,
            listener: &|_| (),
        };
        let graded = grader.grade(&student, &Instructions::default(), &running)?;
        running.write(&graded).with_context(unwritable)
    }
}

/// The results file is whole at every moment, and a running program ends when the judge does.
fn exit_after(deadline: Duration) {
    std::thread::spawn(move || {
        std::thread::sleep(deadline);
        std::process::exit(0);
    });
}
