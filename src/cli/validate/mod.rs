//! The commands that other systems call. Their exit codes are those systems' own.

mod gradescope;
mod test;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use test::Test;
use tile_core::verdict::Verdict;

use super::output::fail;
use crate::export::jury::Ruling;
use crate::export::kattis;
use crate::export::testlib::{self, CheckerOutcome};

/// A validator's own failure has the same exit code in both protocols.
pub const OWN_FAILURE: u8 = CheckerOutcome::OwnFailure as u8;

const EXAMPLES: &str = "\
Examples:
  judge validate kattis 1.in 1.ans feedback/ < 1.out
  judge validate testlib 1.in 1.out 1.ans";

const KATTIS: &str = "\
Reads the output from stdin. Exits with 42 to accept, 43 to reject, and 3 on its own failure.

Example:
  judge validate kattis 1.in 1.ans feedback/ < 1.out";

const TESTLIB: &str = "\
Exits with 0 to accept, 1 on a wrong answer, 2 on an unreadable one, and 3 on its own failure.

Example:
  judge validate testlib 1.in 1.out 1.ans";

/// Serve as the validator of a contest system, or as Gradescope's autograder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(clap::Subcommand)]
enum Protocol {
    Kattis(Kattis),
    Testlib(Testlib),
    Gradescope(gradescope::Args),
}

/// An output validator for DOMjudge, BAPCtools and problemtools
#[derive(clap::Args)]
#[command(after_help = KATTIS)]
struct Kattis {
    #[command(flatten)]
    test: Test,
    /// The jury's answer
    answer: PathBuf,
    /// The folder for judgemessage.txt and teammessage.txt
    feedback_dir: PathBuf,
    /// Words for the format's default validator, which are passed over
    #[arg(value_name = "ARGS", allow_hyphen_values = true)]
    _others: Vec<String>,
}

/// A checker for Polygon and `oj test --judge-command`
#[derive(clap::Args)]
#[command(after_help = TESTLIB)]
struct Testlib {
    #[command(flatten)]
    test: Test,
    /// What the program printed
    output: PathBuf,
    /// The jury's answer
    answer: PathBuf,
    /// A file for the message, instead of stderr
    report: Option<PathBuf>,
    /// `-appes` writes the report as XML
    #[arg(value_name = "-appes", value_parser = ["-appes", "-APPES"])]
    #[arg(allow_hyphen_values = true, hide_possible_values = true)]
    as_xml: Option<String>,
    /// Polygon tells a checker which test it is on
    #[arg(long = "testset", alias = "group", hide = true)]
    _test: Vec<String>,
}

pub fn run(args: Args) -> ExitCode {
    let code = match args.protocol {
        Protocol::Kattis(args) => args.run(),
        Protocol::Testlib(args) => args.run(),
        Protocol::Gradescope(args) => args.run().map(|()| 0),
    };
    code.map_or_else(|error| fail(&error, OWN_FAILURE), ExitCode::from)
}

impl Kattis {
    fn run(&self) -> Result<u8> {
        let ruling = self.test.rule(&self.answer, io::stdin().lock());
        write(&self.feedback_dir.join(kattis::JUDGE_MESSAGE), &for_judges(&ruling))?;
        let ruling = ruling?;
        write(&self.feedback_dir.join(kattis::TEAM_MESSAGE), &ruling.for_author())?;
        Ok(if ruling.verdict() == Verdict::Accepted { kattis::ACCEPTED } else { kattis::REJECTED })
    }
}

impl Testlib {
    fn run(&self) -> Result<u8> {
        let ruling =
            test::open(&self.output).and_then(|output| self.test.rule(&self.answer, output));
        let outcome =
            ruling.as_ref().map_or(CheckerOutcome::OwnFailure, |ruling| ruling.verdict().into());
        match (&self.report, &ruling) {
            (Some(report), _) if self.as_xml.is_some() => {
                write(report, &testlib::xml_report(outcome, &for_judges(&ruling)))?;
            }
            (Some(report), _) => write(report, &for_judges(&ruling))?,
            (None, Ok(ruling)) => drop(writeln!(io::stderr(), "{}", ruling.for_author())),
            (None, Err(_)) => {}
        }
        ruling.map(|_| outcome as u8)
    }
}

fn for_judges(ruling: &Result<Ruling>) -> String {
    ruling.as_ref().map_or_else(|error| format!("judge-error: {error:#}"), Ruling::for_judges)
}

fn write(path: &Path, message: &str) -> Result<()> {
    fs::write(path, format!("{message}\n"))
        .with_context(|| format!("cannot write {}", path.display()))
}
