use std::path::PathBuf;

use anyhow::{Context, Result};
use encoding_rs::UTF_8;

use crate::cli::loading::{self, whole_suite};
use crate::cli::sandbox::Confinement;
use crate::grade::{Grader, Options};
use crate::intake::{Override, Student};
use crate::platform::gradescope::Running;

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
    #[command(flatten)]
    confinement: Confinement,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        // Gradescope's container shows all the host's cores, but has a share of one.
        let options = Options { jobs: 1, explain: false };
        let exam = loading::whole_exam(&self.cases, options, &|_| ())?;
        let ids: Vec<String> = exam.records.iter().map(|case| case.id.clone()).collect();
        let unwritable = || format!("cannot write {}", self.results.display());
        let running = Running::begin(&self.results, &exam).with_context(unwritable)?;

        let student = Student::in_folder("submission", &self.submission)
            .with_context(|| format!("cannot read {}", self.submission.display()))?;
        let builder = self.confinement.builder(vec![whole_suite(&self.cases)])?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let grader = Grader {
            exam: &exam,
            ids: &ids,
            builder: Some(&builder),
            setup: String::new(),
            name_encoding: UTF_8,
            scratch: scratch.path(),
            jobs: options.jobs,
            listener: &|_| (),
        };
        let graded = grader.grade(&student, &Override::default(), &running)?;
        running.write(&graded).with_context(unwritable)
    }
}
