use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::judging::{Dealt, Judging, Loaded};
use super::output::warn;
use super::progress::Progress;
use super::report_flags::Reports;
use super::words::operand;
use crate::intake::Saved;
use crate::puzzle::{Size, Spelling};
use crate::results::{Outcome, Results};
use crate::suite::{self, Case, Suite};

const USAGE: &str = "\
judge check [OPTIONS] <CASES> <ANSWERS>
       judge check [OPTIONS] --start <BOARD> --goal <BOARD> <ANSWER>";

const HELP: &str = "\
CASES is a folder of cases, or one YAML file. ANSWERS is a folder with a file for each case
(<case id>.txt, .out, .ans or .md), one file, or `-` for stdin. In one file for several cases,
a heading such as `# basics/textbook` begins each answer.

Examples:
  judge check cases/eight/basics examples/answers
  echo 6 8 2 1 8 | judge check --start 283164705 --goal 123804765 -";

const MAX_STRAYS_SHOWN: usize = 5;

/// Judge saved or typed answers
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = HELP)]
pub struct Args {
    #[arg(hide = true)]
    paths: Vec<PathBuf>,
    /// The start board, instead of CASES
    #[arg(long, value_name = "BOARD", requires = "goal")]
    start: Option<Spelling>,
    /// The goal board, instead of CASES
    #[arg(long, value_name = "BOARD", requires = "start")]
    goal: Option<Spelling>,
    /// Rows and columns, where the boards are not square
    #[arg(long, value_name = "RxC", requires = "start")]
    size: Option<Size>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (suite, answers) = match (args.start.as_ref().zip(args.goal.as_ref()), &args.paths[..]) {
        (Some((start, goal)), [answer]) => {
            let puzzle = Spelling::puzzle(start, goal, args.size)
                .map_err(|(key, error)| anyhow!("--{key}: {error}"))?;
            (
                Suite {
                    cases: vec![Case::new("puzzle", puzzle, Arc::default())],
                    errors: Vec::new(),
                },
                answer,
            )
        }
        (None, [cases, answers]) => (suite::load(cases, args.judging.options().jobs), answers),
        (Some(_), _) => bail!(
            "give one answer file, or `-` to type the answer; put a board with spaces in quotes"
        ),
        (None, _) => {
            bail!("give the cases and the answers, as in `judge check cases/eight answers`")
        }
    };
    let reporter = args.reports.prepare(args.judging.explain)?;
    let progress = Progress::start();
    let loaded = args.judging.prove(suite, Dealt::Cases, &|event| progress.show(event))?;
    drop(progress);
    let name =
        if answers == Path::new("-") { "stdin".into() } else { answers.display().to_string() };
    let saved = open(answers, &name, &loaded)
        .with_context(|| format!("cannot read the answers in {name}"))?;
    warn_of_strays(&saved, &name, &loaded);
    let progress = Progress::start();
    let mut submission = loaded.exam.check(&name, &saved, &|event| progress.show(event));
    drop(progress);
    submission.rerun = args.rerun(&loaded);
    let part = loaded.part(|| saved.digests(&loaded.ids));
    reporter.write(&reporter.compared(Results { part, ..loaded.exam.results(vec![submission]) }))
}

impl Args {
    fn rerun(&self, loaded: &Loaded) -> Vec<String> {
        let given = loaded.exam.records.first().filter(|_| self.start.is_some());
        let boards =
            given.into_iter().flat_map(|case| ["--start", &case.start, "--goal", &case.goal]);
        let words = ["check"].into_iter().chain(boards).map(str::to_owned);
        self.judging.rerun(words.chain(self.paths.iter().map(|path| operand(path))))
    }
}

fn open(answers: &Path, name: &str, loaded: &Loaded) -> Result<Saved> {
    let (ids, settings) = (&loaded.ids, &loaded.exam.first_settings());
    if answers.is_dir() {
        return Ok(Saved::in_folder(answers, ids, settings)?);
    }
    let only = loaded.only.as_deref();
    if answers != Path::new("-") {
        return Ok(Saved::in_sheet(File::open(answers)?, name, ids, only, settings)?);
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        eprintln!("Type the answer, then {end} on a line of its own.");
    }
    Ok(Saved::in_sheet(io::stdin().lock(), name, ids, only, settings)?)
}

/// A stray is worth a warning only where it may be an answer that is missing.
fn warn_of_strays(saved: &Saved, name: &str, Loaded { exam, .. }: &Loaded) {
    let Some(missing) =
        exam.problems.iter().map(|problem| &problem.case.id).find(|id| !saved.has(id))
    else {
        return;
    };
    for stray in saved.strays.iter().take(MAX_STRAYS_SHOWN) {
        warn(&format!("{stray} names no case, and was passed over"));
    }
    if saved.is_empty() {
        warn(&format!(
            "{name} answers no case; name each file like `{missing}.txt`, or in one file put a heading like `# {missing}` above each answer"
        ));
    }
}
