//! The commands that other systems call. Their exit codes are those systems' own.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tile_core::puzzle::{Size, UnsizedBoard};
use tile_core::verdict::{Format, Verdict};
use tile_runner::process::IfUnconfined;

use super::confinement_flags::StrictConfinementFlags;
use super::judging_flags::AnswerFlags;
use super::output::{ReportKind, fail};
use crate::export::gradescope::{self, Running};
use crate::export::validator::{self, CheckerOutcome, Ruling};
use crate::grade::grade_alone;
use crate::intake::answers::Text;
use crate::intake::download::Student;
use crate::judge::load::{solve_whole_suite, suite_root, valid_cases};
use crate::judge::{Event, Options};
use crate::lab::board_stream::KnownBoards;
use crate::lab::suite::{self, Case, Settings, values};
use crate::texts::{InWords, Locale};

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

const GRADESCOPE: &str = "\
Example:
  judge validate gradescope cases/homework examples/class/s02-bfs results.json";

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
    Gradescope(Gradescope),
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
        write(&self.feedback_dir.join(validator::JUDGE_MESSAGE), &for_judges(&ruling))?;
        let ruling = ruling?;
        write(&self.feedback_dir.join(validator::TEAM_MESSAGE), &ruling.for_author)?;
        let is_accepted = ruling.verdict == Verdict::Accepted;
        Ok(if is_accepted { validator::ACCEPTED } else { validator::REJECTED })
    }
}

impl Testlib {
    fn run(&self) -> Result<u8> {
        let ruling = open(&self.output).and_then(|output| self.test.rule(&self.answer, output));
        let outcome =
            ruling.as_ref().map_or(CheckerOutcome::OwnFailure, |ruling| ruling.verdict.into());
        match (&self.report, &ruling) {
            (Some(report), _) if self.as_xml.is_some() => {
                write(report, &validator::xml_report(outcome, &for_judges(&ruling)))?;
            }
            (Some(report), _) => write(report, &for_judges(&ruling))?,
            (None, Ok(ruling)) => drop(writeln!(io::stderr(), "{}", ruling.for_author)),
            (None, Err(_)) => {}
        }
        ruling.map(|_| outcome as u8)
    }
}

fn for_judges(ruling: &Result<Ruling>) -> String {
    ruling
        .as_ref()
        .map_or_else(|error| format!("judge-error: {error:#}"), |it| it.for_judges.clone())
}

fn write(path: &Path, message: &str) -> Result<()> {
    fs::write(path, format!("{message}\n"))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The arguments that tell a validator which case it is judging.
#[derive(clap::Args)]
struct Test {
    /// The test's input: the start and then the goal
    input: PathBuf,
    /// The goal, where the input has only the start
    #[arg(long, value_name = "BOARD")]
    goal: Option<UnsizedBoard>,
    /// Rows and columns, where the input does not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Demand the lab format
    #[arg(long)]
    strict: bool,
    /// Take the puzzle and its settings from the case in this suite that has the input
    #[arg(long, value_name = "CASES", conflicts_with_all = ["goal", "size", "strict"])]
    cases: Option<PathBuf>,
    #[command(flatten)]
    rules: AnswerFlags,
}

impl Test {
    /// `answer` is the jury's file.
    fn rule(&self, answer: &Path, output: impl Read) -> Result<Ruling> {
        let case = match &self.cases {
            Some(cases) => self.rules.refuse_beside_cases().and_then(|()| self.case_in(cases))?,
            None => self.case_of_input()?,
        };
        let jury = read(answer, &case.settings)?;
        let output = Text::read(output, &case.settings).context("cannot read the output")?;
        validator::rule(case, &jury, output).map_err(|why| anyhow!(why))
    }

    fn case_of_input(&self) -> Result<Case> {
        let given = KnownBoards { start: None, goal: self.goal.as_ref(), size: self.size };
        let (input, name) = (read(&self.input, &Settings::default())?.text, self.input.display());
        let puzzle = given
            .complete(input.as_bytes(), "the file")
            .with_context(|| format!("no puzzle in {name}"))?;
        let digits = |text: &str| text.bytes().filter(|byte| (b'1'..=b'9').contains(byte)).count();
        let boards = if self.goal.is_some() { 1 } else { 2 };
        if digits(&input) >= (boards + 1) * digits(&puzzle.start().to_string()) {
            bail!(
                "{name} holds more boards than one puzzle has; give each puzzle a test of its own"
            );
        }
        let format = if self.strict { Format::Strict } else { Format::Tolerant };
        let settings = self.rules.over(Settings { format, ..Settings::default() })?;
        ensure!(!settings.answer.is_about_search(), "a validator cannot check a search");
        Ok(Case::new("puzzle", puzzle, Arc::new(settings)))
    }

    /// Systems change line ends and spaces, so inputs are compared by their words.
    fn case_in(&self, suite: &Path) -> Result<Case> {
        let cases = valid_cases(suite::load(suite, 1))?;
        let input = read(&self.input, &Settings::default())?.text;
        let words = |case: &Case| case.stdin().split_whitespace().eq(input.split_whitespace());
        // Two shapes may have the same words.
        let lines =
            |case: &Case| case.stdin().trim().lines().count() == input.trim().lines().count();
        let found = cases.into_iter().filter(words).min_by_key(|case| !lines(case));
        found.with_context(|| {
            let (input, suite) = (self.input.display(), suite.display());
            format!("no case in {suite} has the input in {input}; add one, and export again")
        })
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read(path: &Path, settings: &Settings) -> Result<Text> {
    let read = || {
        Text::read(File::open(path)?, settings)?
            .map_err(|why| anyhow!(why.cause.in_words(Locale::En)))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Grade one submission into Gradescope's results.json, as an exported autograder does
#[derive(clap::Args)]
#[command(after_help = GRADESCOPE)]
struct Gradescope {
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

impl Gradescope {
    fn run(&self) -> Result<()> {
        ReportKind::GRADESCOPE.check_destination(&self.results)?;
        let unwritable = || format!("cannot write {}", self.results.display());
        gradescope::write_unstarted(&self.results).with_context(unwritable)?;
        exit_after(self.deadline);
        // Gradescope's container shows all the host's cores, but has a share of one.
        let options = Options { jobs: 1, explain: false };
        let solved_suite = solve_whole_suite(&self.cases, options, &|_| ())?;
        let running = Running::begin(&self.results, &solved_suite).with_context(unwritable)?;

        let student = Student::in_folder("submission", &self.submission)
            .with_context(|| format!("cannot read {}", self.submission.display()))?;
        let if_unconfined = IfUnconfined::RunAsOtherUser { results: self.results.clone() };
        let builder = self.confinement.builder(vec![suite_root(&self.cases)], if_unconfined)?;
        let listener = &|event| {
            if let Event::Ran(result) = event {
                // If the file cannot be written, the last attempt below reports that.
                let _ = running.add(*result);
            }
        };
        let graded = grade_alone(&solved_suite, &builder, &student, listener)?;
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
