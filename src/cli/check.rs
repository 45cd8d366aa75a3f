//! `judge check`

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tile_core::answer::{Asked, ReadContext};
use tile_core::guard::Limit;
use tile_core::puzzle::{Board, Puzzle, Size, UnsizedBoard};
use tile_core::sampling::blank_first;
use tile_reader as reader;

use super::judging_flags::{AnswerFlags, CaseFlags, one_case, puzzle_of};
use super::output::warn;
use super::progress::with_progress;
use super::report_flags::{Reports, RunScope};
use super::slips;
use crate::documents::{worksheet_pages, worksheet_pages_in};
use crate::grade::rerun::{operand, with_flags};
use crate::grade::{check_answers, record_check};
use crate::intake::answers::{AnswerFile, AnswerSet, Text, UnusedFile};
use crate::judge::Proofs;
use crate::judge::load::{CaseChoice, ChosenCases, ShardBy, suite_root};
use crate::lab::case_names::Names;
use crate::lab::suite::{self, Settings, Suite};
use crate::record::{Outcome, Results};

const USAGE: &str = "\
judge check [OPTIONS] <CASES> <ANSWERS>
       judge check [OPTIONS] --start <BOARD> --goal <BOARD> <ANSWER>
       judge check [OPTIONS] [--goal <BOARD>] <ANSWER>";

const HELP: &str = "\
CASES is a folder of cases, or one YAML file. ANSWERS is a folder with a file for each case
(<case id>.txt, .md, .docx, .pdf, ...), one file, or `-` for stdin. In one file for several cases,
a heading such as `# basics/textbook` begins each answer. Without a start, the answer's first
board is the start; without a goal, its last board is the goal, so it must show two.

Examples:
  judge check cases/eight/basics examples/answers
  echo 6 8 2 1 8 | judge check --start 283164705 --goal 123804765 -";

const MAX_UNUSED_SHOWN: usize = 5;

/// Judge saved or typed answers
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = HELP)]
pub struct Args {
    #[arg(hide = true)]
    paths: Vec<PathBuf>,
    /// The start board, instead of CASES
    #[arg(long, value_name = "BOARD", requires = "goal")]
    start: Option<UnsizedBoard>,
    /// The goal board, instead of CASES
    #[arg(long, value_name = "BOARD")]
    goal: Option<UnsizedBoard>,
    /// Rows and columns, where the boards are not square
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    #[command(flatten)]
    rules: AnswerFlags,
    #[command(flatten)]
    judging: CaseFlags,
    #[command(flatten)]
    reports: Reports,
}

/// What the operands and the boards on the command line say to judge.
struct Operands<'a> {
    suite: Suite,
    answers: &'a Path,
    /// The content of `answers`, if it had to be read to find the goal.
    bytes: Option<Vec<u8>>,
    /// The answer's last board, if no goal was given.
    assumed_goal: Option<Board>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let operands = args.paths.split_first().filter(|_| args.start.is_none());
    let slip = || operands.and_then(|(cases, others)| slips::swapped(cases, others));
    judge(&args).map_err(|error| slip().unwrap_or(error))
}

fn judge(args: &Args) -> Result<Outcome> {
    let choice = args.judging.choice();
    let Operands { suite, answers, bytes, assumed_goal } = args.operands(&choice)?;
    let reporter = args.reports.prepare(RunScope::of(&choice))?;
    let loaded = with_progress(|show| choice.solve(Proofs::Needed, suite, ShardBy::Cases, show))?;
    let name =
        if answers == Path::new("-") { "stdin".into() } else { answers.display().to_string() };
    let cases = args.paths.first().filter(|_| args.paths.len() == 2).map(|cases| suite_root(cases));
    let saved = open(answers, bytes, &name, cases.as_deref(), &loaded)
        .with_context(|| format!("cannot read the answers in {name}"))?;
    warn_of_unused(&saved, &name, &loaded);
    let mut work = with_progress(|show| check_answers(&loaded.suite, &saved, &loaded.ids, show));
    if let (Some(goal), [result]) = (assumed_goal, &mut work.results[..]) {
        result.message += &format!("; no goal was given, so the answer's own was taken: {goal}");
        result.goal = Some(goal);
    }
    let mut submission = record_check(&name, work, &loaded.suite.records);
    submission.rerun = args.rerun(&loaded);
    let part = loaded.part(|| saved.digests(&loaded.ids));
    reporter.write(&reporter.compared(Results { part, ..loaded.suite.results(vec![submission]) }))
}

impl Args {
    fn operands(&self, choice: &CaseChoice) -> Result<Operands<'_>> {
        let has_boards = self.goal.is_some() || self.size.is_some();
        let (suite, answers) = match (self.start.as_ref().zip(self.goal.as_ref()), &self.paths[..])
        {
            (Some((start, goal)), [answer]) => {
                let settings = self.rules.over(Settings::default())?;
                (one_case(puzzle_of(start, goal, self.size)?, settings), answer)
            }
            (None, [answer]) if !is_suite(answer) => return self.answer_with_start(answer, choice),
            (None, [cases, answers]) if !has_boards => {
                self.rules.refuse_beside_cases()?;
                (suite::load(cases, choice.options.jobs), answers)
            }
            _ if has_boards => bail!(
                "give one answer file, or `-` to type the answer; put a board with spaces in quotes"
            ),
            _ => bail!("give the cases and the answers, as in `judge check cases/eight answers`"),
        };
        Ok(Operands { suite, answers, bytes: None, assumed_goal: None })
    }

    /// The answer's first board is the start, and without `--goal` its last board is the goal.
    fn answer_with_start<'a>(
        &self,
        answers: &'a Path,
        choice: &CaseChoice,
    ) -> Result<Operands<'a>> {
        let mut settings =
            Arc::new(self.rules.over(Settings { has_own_start: true, ..Settings::default() })?);
        choice.keys.apply_to(&mut settings);
        let bytes = read_whole(answers, &settings)
            .with_context(|| format!("cannot read {}", answers.display()))?;
        let mut assumed_goal = None;
        let text = || AnswerFile::read(&bytes[..], &answers.to_string_lossy(), &settings);
        let goal = match &self.goal {
            Some(goal) if goal.name().is_some() && self.size.is_none() => {
                let shown = text()?.text.ok().and_then(|text| reader::own_goal(&text.text, None));
                goal.board(shown.as_ref().map(Board::size))?
            }
            Some(goal) => goal.board(self.size).context("--goal")?,
            None => {
                assumed_goal =
                    text()?.text.map_or(Ok(None), |text| goal_in(&text.text, self.size))?;
                // An answer that shows no board is unreadable whatever the goal is.
                assumed_goal.clone().unwrap_or(blank_first(self.size.unwrap_or(Size::new(3, 3)?)))
            }
        };
        let suite = one_case(Puzzle::new(goal.clone(), goal)?, Settings::clone(&settings));
        Ok(Operands { suite, answers, bytes: Some(bytes), assumed_goal })
    }

    fn rerun(&self, loaded: &ChosenCases) -> Vec<String> {
        let mut words = vec!["check".to_owned()];
        if let Some(case) = loaded.suite.records.first().filter(|_| self.paths.len() == 1) {
            if self.start.is_some() {
                words.extend(["--start".into(), case.start.to_string()]);
            }
            words.extend(["--goal".into(), case.goal.to_string()]);
        }
        words.extend(self.rules.words());
        words.extend(self.paths.iter().map(|path| operand(path)));
        with_flags(words, &self.judging.choice().keys)
    }
}

/// Returns the goal that an answer shows. A lone board may be either end of the path.
fn goal_in(answer: &str, size: Option<Size>) -> Result<Option<Board>> {
    let Some(goal) = reader::own_goal(answer, size) else { return Ok(None) };
    let solved = Puzzle::new(goal.clone(), goal.clone())?;
    let context = ReadContext::new(&solved, Asked::Path);
    if reader::own_start(answer, 1, &context).is_ok_and(|puzzle| puzzle == solved) {
        bail!("the answer shows only the board {goal}; give --goal, or both --start and --goal");
    }
    Ok(Some(goal))
}

fn is_suite(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml")
}

/// A pipe cannot be read twice, so it is kept in memory.
fn read_whole(answer: &Path, settings: &Settings) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let limit = Text::limit(settings).max(Limit::AnswerBytes.most() as u64);
    reader_of(answer)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn reader_of(answers: &Path) -> io::Result<Box<dyn Read>> {
    if answers != Path::new("-") {
        return Ok(Box::new(File::open(answers)?));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        eprintln!("Type the answer, then {end} on a line of its own.");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// `bytes` are the content of `answers`, where that has been read already.
fn open(
    answers: &Path,
    mut bytes: Option<Vec<u8>>,
    name: &str,
    cases: Option<&Path>,
    loaded: &ChosenCases,
) -> Result<AnswerSet> {
    let (ids, settings) = (&loaded.ids, &loaded.suite.first_settings());
    if answers.is_dir() {
        return Ok(AnswerSet::in_folder(answers, cases, ids, settings)?);
    }
    if bytes.is_none() && !answers.is_file() {
        bytes = Some(read_whole(answers, settings)?);
    }
    let (file, pages) = match bytes {
        Some(bytes) => {
            (AnswerFile::read(&bytes[..], name, settings)?, worksheet_pages_in(bytes, name))
        }
        None => (
            AnswerFile::read(File::open(answers)?, name, settings)?,
            worksheet_pages(answers, name)?,
        ),
    };
    if !pages.is_empty() {
        let mut saved = AnswerSet::default();
        saved.add_worksheet(pages, &file, &Names::new(ids));
        return Ok(saved);
    }
    Ok(AnswerSet::in_sheet(&file, ids, loaded.only.as_deref()))
}

/// A file that names no case is worth a warning only where it may be an answer that is missing.
fn warn_of_unused(saved: &AnswerSet, name: &str, ChosenCases { suite, .. }: &ChosenCases) {
    let missing = suite.cases().map(|case| &case.id).find(|id| !saved.has(id));
    let unused = saved.unused_in_doubt(missing.is_some()).into_iter();
    // The report itself tells of what only a person can read.
    let shown = unused.filter(|file| missing.is_some() || !file.is_left_to_a_person());
    for file in shown.take(MAX_UNUSED_SHOWN) {
        match file {
            UnusedFile::Figure(..) | UnusedFile::Refused(..) => {
                warn(&format!("{file} may hold an answer that was not read"));
            }
            _ => warn(&format!("{file} names no case, and was passed over")),
        }
    }
    if let Some(missing) = missing.filter(|_| saved.is_empty()) {
        warn(&format!(
            "{name} answers no case; name each file like `{missing}.txt`, or in one file put a heading like `# {missing}` above each answer"
        ));
    }
}
