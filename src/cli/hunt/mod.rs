//! `judge hunt`: its flags, its goals, and the case that it saves.

mod report;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tile_core::answer::Asked;
use tile_core::parallel::cores;
use tile_core::puzzle::Board;
use tile_core::sampling::MAX_INDEXED_CELLS;
use tile_core::verdict::Accept;

use super::adapt_flags::AdaptFlag;
use super::confinement_flags::ConfinementFlags;
use super::generate::Boards;
use super::judging_flags::{LimitFlags, ReadingFlags, RuleFlags};
use super::output::{ReportKind, buffered, is_stdout, warn};
use super::progress::with_progress;
use crate::grade::variants::VariantChoice;
use crate::grade::{AdaptMode, adapt, record_check};
use crate::judge::hunt::{Failure, Hunt};
use crate::judge::load::{suite_root, valid_cases};
use crate::judge::{Event, Options, ProgramJob};
use crate::lab::generate::{GENEROUS_LIMITS, Goals};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{self, Case, Draft, InputKeys, Settings, values, write};
use crate::record::Outcome;
use crate::report::overview::override_lines;
use crate::report::text::visible;
use report::Report;

const DEFAULT_BUDGET: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "\
Without --suite, each run has 10s of CPU time and 1GiB of memory.

Examples:
  judge hunt astar.py
  judge hunt astar.py --suite cases/eight --budget 2m --save cases/eight/found
  judge hunt solver.c --goal \"1 2 3 8 0 4 7 6 5\" --all
  judge hunt solver.c --until END --json hunt.json
  judge hunt --cmd \"java -jar solver.jar\" --size 4x4 --arg {start_commas} --arg {goal_commas}

Exit codes:
  0  no failing board was found
  1  a failing board was found
  2  the judge could not do its job, or --all ran out of its budget";

/// Look for the simplest board on which a program fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("solver").args(["program", "command"]).required(true))]
pub struct Args {
    /// A source file, a project folder or an executable
    program: Option<PathBuf>,
    /// A command line instead, split into words without a shell
    #[arg(long = "cmd", value_name = "COMMAND")]
    command: Option<String>,
    /// The entry point, where a folder has several
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    main: Option<PathBuf>,
    /// A flag for the compiler, or else the interpreter, such as -O0; may be repeated
    #[arg(long = "flag", value_name = "FLAG", allow_hyphen_values = true)]
    #[arg(conflicts_with = "command")]
    flags: Vec<String>,
    #[command(flatten)]
    adapt: AdaptFlag,
    #[command(flatten)]
    boards: Boards,
    /// How long to look [default: 30s; with --all, no limit]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    budget: Option<Duration>,
    /// Try every board for a goal of up to 9 cells, which proves a program right
    #[arg(long)]
    all: bool,
    /// Write the failing board as a case in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Write what was found as JSON; `-` is stdout
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// How many boards to try at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    confinement: ConfinementFlags,
}

/// The flags that stand in for a suite's keys.
#[derive(clap::Args)]
#[command(next_help_heading = "Input, answer and limits")]
struct Keys {
    /// Take the goals and the settings from this suite
    #[arg(long, value_name = "PATH")]
    suite: Option<PathBuf>,
    /// The part of that suite [default: its first]
    #[arg(long, value_name = "NAME", requires = "suite")]
    part: Option<String>,
    /// What the program reads; \n ends a line [default: {start}\n{goal}\n]
    #[arg(long, value_name = "TEMPLATE", value_parser = template)]
    stdin: Option<String>,
    /// An argument for the program, such as {start_commas}; may be repeated
    #[arg(long = "arg", value_name = "TEMPLATE", value_parser = suite::template)]
    #[arg(allow_hyphen_values = true)]
    args: Option<Vec<String>>,
    /// A file for the program's folder; may be repeated
    #[arg(long = "file", value_name = "NAME=TEMPLATE", value_parser = file)]
    files: Option<Vec<(String, String)>>,
    /// How the input writes the blank [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Give one process many boards; it ends each answer with this line
    #[arg(long, value_name = "LINE", value_parser = values::end_line, allow_hyphen_values = true)]
    until: Option<String>,
    /// The file that the program writes its answer to [default: stdout]
    #[arg(long, value_name = "NAME", value_parser = values::file_name)]
    output: Option<String>,
    /// `optimal`, `any` legal path, or a ratio to the optimum such as 1.25
    #[arg(long, value_name = "LENGTH", value_parser = values::accept)]
    accept: Option<Accept>,
    /// What the program prints: the `path`, its `length`, whether the board is `solvable`, or its
    /// `heuristic` for the start
    #[arg(long, value_name = "KIND", value_parser = values::asked)]
    answer: Option<Asked>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut hunt = args.hunt()?;
    let inherited = args.save.as_deref().map(prepare_folder).transpose()?;
    let json_file = args.json.as_deref().filter(|path| !is_stdout(path));
    json_file.map(|path| ReportKind::HUNT.check_destination(path)).transpose()?;
    let private = [&args.program, &args.keys.suite].into_iter().flatten();
    let builder = &args.confinement.builder(private.cloned().collect())?;
    let (programs, commands) = (args.program.as_slice(), args.command.as_slice());
    let (main, flags) = (args.main.as_deref(), &args.flags);
    let variant = VariantChoice { programs, commands, file: None, main, flags }.list()?.remove(0);
    let (name, mut keys, mut notes) = (&variant.name, variant.keys.clone(), Vec::new());

    let options = Options { jobs: args.jobs.map_or_else(cores, NonZeroUsize::get), explain: false };
    let found = with_progress(|listener| {
        if let Some(mode) = args.adapt.mode() {
            let suite = hunt.small_suite(options);
            notes =
                adapt_hunt(&variant.job(&suite, builder, listener), mode, &mut hunt, &mut keys)?;
        }
        hunt.run(&variant.job(&hunt.bare_suite(options), builder, listener), &keys)
    });
    let found = &found.with_context(|| name.clone())?;

    let failure = found.counterexample.as_ref().map(|counterexample| &counterexample.failure);
    let result = failure.map(|failure| &failure.result);
    if let Some(result) = result.filter(|result| result.verdict.is_undecided()) {
        bail!("cannot judge {name}: {}", result.message);
    }
    // The board is shown even if it cannot be saved.
    let saved = failure.zip(args.save.as_ref().zip(inherited));
    let saved = saved.map(|(failure, (folder, inherited))| save(failure, name, folder, &inherited));
    let path = saved.as_ref().and_then(|saved| saved.as_deref().ok());
    args.write(&Report { name, notes, hunt: &hunt, found, saved: path })?;
    args.confinement.advise(result.into_iter());
    saved.transpose()?;
    Ok(found.outcome)
}

/// Changes `hunt` and `keys` to suit the program, and returns lines that say how.
fn adapt_hunt(
    job: &ProgramJob<'_>,
    mode: AdaptMode,
    hunt: &mut Hunt,
    keys: &mut RunKeys,
) -> Result<Vec<String>> {
    (job.listener)(Event::Judging(job.suite.records.len()));
    let judged = record_check("", adapt(job, job.run(keys, "")?, keys, mode)?, &job.suite.records);
    let lines = override_lines(&judged);
    let Some(found) = judged.adaptation else { return Ok(lines) };
    if !found.applied {
        bail!("{}\nSay how to run it with flags, or try --adapt=best", lines.join("\n"));
    }
    *keys = found.keys;
    // A saved case then holds the input that the program needs.
    keys.apply_to(Arc::make_mut(&mut hunt.settings));
    if let Some(goal) = keys.goal.take() {
        hunt.goals = vec![Goals::One(goal.board(Some(hunt.goals[0].size()))?)];
    }
    Ok(lines)
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let cases = self.keys.cases()?;
        let draft = self.keys.draft(&cases)?;
        let goals = choose_goals(&self.boards, &cases, &draft)?;
        let Settings { input, output, .. } = &*draft.settings;
        input.check_until(output.as_deref()).map_err(|message| anyhow!(message))?;
        let lacks_search =
            draft.settings.answer.is_about_search() && draft.settings.search.is_none();
        let remedy = if lacks_search { "; give a --suite" } else { "" };
        draft.settings.check_search().map_err(|message| anyhow!("{message}{remedy}"))?;
        for goals in &goals {
            let size = goals.size();
            input.check(size).map_err(|message| anyhow!(message))?;
            if self.all && size.cells() > MAX_INDEXED_CELLS {
                bail!(
                    "--all takes up to {MAX_INDEXED_CELLS} cells, and {size} has too many boards"
                );
            }
            if self.all && matches!(goals, Goals::Several(_)) {
                let tiles: String = (1..size.cells()).map(|tile| format!("{tile} ")).collect();
                bail!("--all needs one goal; add, say, --goal \"{tiles}0\"");
            }
        }
        Ok(Hunt {
            goals,
            settings: draft.settings,
            seed: self.boards.seed,
            budget: self.budget.or((!self.all).then_some(DEFAULT_BUDGET)),
            all: self.all,
        })
    }

    fn write(&self, report: &Report<'_>) -> Result<()> {
        let as_text = |out: &mut dyn Write| report.write_text(out);
        let as_json = |out: &mut dyn Write| report.write_json(out);
        if self.json.as_deref().is_some_and(is_stdout) {
            buffered(anstream::stderr().lock(), as_text)?;
            return Ok(buffered(std::io::stdout().lock(), as_json)?);
        }
        buffered(anstream::stdout().lock(), as_text)?;
        let Some(path) = &self.json else { return Ok(()) };
        let written = File::create(path).and_then(|file| buffered(file, as_json));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Keys {
    /// Returns the cases of `--suite`, or only those of `--part`.
    fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = self.suite.as_deref().map(cases_of).transpose()?.unwrap_or_default();
        cases.retain(|case| self.part.is_none() || case.settings.part == self.part);
        Ok(cases)
    }

    /// Returns the keys of the suite that has these `cases`, or of a generated one, under the flags.
    fn draft(&self, cases: &[Case]) -> Result<Draft> {
        let of_suite =
            self.suite.as_deref().map(|path| defaults_of(path, cases, self.part.as_deref()));
        let mut draft = of_suite.transpose()?.unwrap_or_default();
        let settings = Arc::make_mut(&mut draft.settings);
        if self.suite.is_none() {
            settings.limits = GENEROUS_LIMITS;
        }
        let input = InputKeys {
            stdin: self.stdin.clone(),
            args: self.args.clone(),
            files: self.files.clone(),
            blank: self.blank.clone(),
            until: self.until.clone().map(Some),
            ..Default::default()
        };
        RunKeys { input, output: self.output.clone(), ..RunKeys::default() }.apply_to(settings);
        settings.answer = self.answer.unwrap_or(settings.answer);
        settings.accept = self.accept.unwrap_or(settings.accept);
        settings.rules = self.rules.over(settings.rules);
        self.limits.over(self.reading.forced()).apply_to(&mut draft.settings);
        Ok(draft)
    }
}

/// A part, a file of cases, or a folder with no `suite.yaml`, lends the settings of its first case.
fn defaults_of(path: &Path, cases: &[Case], part: Option<&str>) -> Result<Draft> {
    let first = cases.first().map(|case| &case.settings);
    let has_defaults = suite::is_defaults(path)
        || path.is_dir() && suite::defaults_file(&suite_root(path)).is_some();
    match (first, part) {
        (None, Some(name)) => bail!("--part: {} has no part `{name}`", path.display()),
        (Some(first), _) if first.part.is_some() || !has_defaults => {
            if let (Some(name), None) = (&first.part, part) {
                warn(&format!("hunting in the part `{}`; --part chooses another", visible(name)));
            }
            let mut draft = Draft::default();
            draft.settings = Settings { part: None, ..Settings::clone(first) }.into();
            Ok(draft)
        }
        _ => Ok(suite::defaults_at(path)?),
    }
}

/// A line break is hard to type in a shell.
fn template(text: &str) -> Result<String, String> {
    suite::template(&text.replace("\\n", "\n"))
}

fn file(text: &str) -> Result<(String, String), String> {
    let (name, content) =
        text.split_once('=').ok_or("write a name and a template, such as in.txt={start}")?;
    Ok((values::file_name(name)?, template(content)?))
}

/// Returns at least one goal, with the main one first. `draft` holds the defaults of the suite.
fn choose_goals(flags: &Boards, cases: &[Case], draft: &Draft) -> Result<Vec<Goals>> {
    if flags.goal.is_some() {
        return Ok(vec![flags.goals()?]);
    }
    let mut goals = match &draft.goal {
        // The suite's goals hold unless they are of another size.
        Some(goal) if flags.size.is_some() => Vec::from_iter(goal.board(flags.size).ok()),
        // A named goal has the size of each case's start.
        Some(goal) if goal.name().is_some() && !cases.is_empty() => Vec::new(),
        Some(goal) => vec![goal.board(draft.size)?],
        None => Vec::new(),
    };
    goals.extend(cases.iter().map(|case| case.puzzle.goal().clone()));
    let mut seen = HashSet::new();
    goals.retain(|goal| {
        flags.size.is_none_or(|size| goal.size() == size) && seen.insert(goal.clone())
    });
    let Some(main_size) = goals.first().map(Board::size) else {
        let size = flags.size.or(draft.size);
        return Ok(vec![Boards { goal: None, size, seed: flags.seed }.goals()?]);
    };
    goals.sort_by_key(|goal| (goal.size() != main_size, goal.size()));
    Ok(goals.into_iter().map(Goals::One).collect())
}

fn cases_of(suite: &Path) -> Result<Vec<Case>> {
    let path = suite.canonicalize().with_context(|| format!("cannot read {}", suite.display()))?;
    let folder = path.parent().filter(|_| suite::is_defaults(&path)).unwrap_or(&path);
    let loaded = suite::load(folder, 1);
    // A suite may hold nothing but its defaults.
    if loaded.cases.is_empty() { Ok(Vec::new()) } else { valid_cases(loaded) }
}

/// Returns the settings that a case in `folder` inherits. Fails now if no case could be written
/// there after the long hunt.
fn prepare_folder(folder: &Path) -> Result<Arc<Settings>> {
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(suite::defaults_at(folder)?.settings)
}

/// Writes a failing board as a case. Returns its file: a new one, or one that held it already.
fn save(failure: &Failure, program: &str, folder: &Path, inherited: &Settings) -> Result<PathBuf> {
    let (case, verdict) = (&failure.solved_case.case, failure.result.verdict);
    let description = Some(format!("Found by `judge hunt`: {program} got {verdict}."));
    let text = write::case(&Case { description, ..case.clone() }, inherited);
    for number in 1.. {
        let path = folder.join(format!("hunt-{number}-{}.yaml", case.id));
        match File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes())) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(error).with_context(|| format!("cannot write {}", path.display()));
            }
            Err(_) if !fs::read_to_string(&path).is_ok_and(|old| old == text) => {}
            _ => return Ok(path),
        }
    }
    unreachable!("a folder has a free name")
}
