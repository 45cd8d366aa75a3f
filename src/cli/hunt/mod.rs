mod adapt;
mod goals;
mod json;
mod keys;
mod save;
mod tell;
mod tell_heuristic;

use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use adapt::AdaptJob;
use anyhow::{Context, Result, anyhow, bail};
use keys::Keys;
use save::CaseWriter;
use tile_core::parallel::cores;
use tile_runner::language::{NotBuilt, Unclear};

use super::adapt_flags::AdaptFlag;
use super::confinement_flags::ConfinementFlags;
use super::generate::Boards;
use super::output::{ReportKind, buffered, is_stdout};
use super::progress::Progress;
use super::slips;
use crate::grade::variants::command_words;
use crate::judge::hunt::{Hunt, HuntResult};
use crate::judge::{Builds, Event, Options, ProgramSource};
use crate::lab::generate::{Goals, MAX_INDEXED_CELLS};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Settings, values};
use crate::record::Outcome;
use crate::report::text::visible;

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
    /// Taken only to name the slip.
    #[arg(hide = true)]
    extra: Vec<PathBuf>,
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

pub fn run(args: Args) -> Result<Outcome> {
    let slip = || slips::in_hunt(args.program.as_deref()?, &args.extra);
    hunt(&args).map_err(|error| slip().unwrap_or(error))
}

fn hunt(args: &Args) -> Result<Outcome> {
    if let Some(extra) = args.extra.first() {
        bail!("a hunt takes one program; leave out {}", extra.display());
    }
    let mut hunt = args.hunt()?;
    let case_writer = args.save.as_deref().map(CaseWriter::open).transpose()?;
    args.json_file().map(|path| ReportKind::HUNT.check_destination(path)).transpose()?;
    let private = [&args.program, &args.keys.suite].into_iter().flatten();
    let builder = args.confinement.builder(private.cloned().collect())?;
    let (name, words) =
        (args.name(), args.command.as_deref().map(command_words).transpose()?.unwrap_or_default());
    let flags = Some(args.flags.clone()).filter(|flags| !flags.is_empty());
    let mut keys = RunKeys { main: args.main.clone(), flags, ..RunKeys::default() };

    let progress = Progress::start();
    let listener = |event| progress.show(event);
    let options = Options { jobs: args.jobs.map_or_else(cores, NonZeroUsize::get), explain: false };
    let mut notes = Vec::new();
    if let Some(mode) = args.adapt.mode() {
        let job = AdaptJob {
            builder: &builder,
            source: args.source(&words)?,
            mode,
            options,
            listener: &listener,
        };
        notes = job.run(&mut hunt, &mut keys).with_context(|| name.clone())?;
    }
    let (solved_suite, source) = (hunt.bare_suite(options), args.source(&words)?);
    let builds = source.builds(&builder, &solved_suite, &keys);
    listener(Event::Building);
    ensure_built(&builds).with_context(|| name.clone())?;
    let hunt_result = hunt.run(&solved_suite, &builds, &listener);
    drop(progress);

    let result =
        hunt_result.counterexample.as_ref().map(|counterexample| &counterexample.failure.result);
    if let Some(result) = result.filter(|result| result.verdict.is_undecided()) {
        bail!("cannot judge {name}: {}", result.message);
    }
    // The board is shown even if it cannot be saved.
    let saved = hunt_result.counterexample.as_ref().zip(case_writer);
    let saved = saved.map(|(counterexample, writer)| writer.save(counterexample, &name));
    let path = saved.as_ref().and_then(|saved| saved.as_deref().ok());
    args.report(&notes, &hunt, &hunt_result, path)?;
    args.confinement.advise(result.into_iter());
    saved.transpose()?;
    Ok(hunt_result.outcome(&hunt))
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let draft = self.keys.draft()?;
        let goals = goals::choose(&self.boards, self.keys.suite.as_deref(), &draft)?;
        let Settings { input, output, .. } = &*draft.settings;
        input.check_until(output.as_deref()).map_err(|message| anyhow!(message))?;
        draft.settings.check_search().map_err(|message| anyhow!("{message}; give a --suite"))?;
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

    /// `notes` tell how the program was adapted to, and `saved` is the failing board's case file.
    fn report(
        &self,
        notes: &[String],
        hunt: &Hunt,
        found: &HuntResult,
        saved: Option<&Path>,
    ) -> Result<()> {
        let name = self.name();
        let as_text = |out: &mut dyn Write| {
            notes.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            tell::write(out, &name, hunt, found)?;
            let path = saved.map(|path| visible(&path.display().to_string()));
            path.map_or(Ok(()), |path| writeln!(out, "Saved as {path}"))
        };
        let as_json = |out: &mut dyn Write| json::write(out, &name, hunt, found, saved);
        if self.json.is_some() && self.json_file().is_none() {
            buffered(anstream::stderr().lock(), as_text)?;
            return Ok(buffered(std::io::stdout().lock(), as_json)?);
        }
        buffered(anstream::stdout().lock(), as_text)?;
        let Some(path) = self.json_file() else { return Ok(()) };
        File::create(path)
            .and_then(|file| buffered(file, as_json))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn json_file(&self) -> Option<&Path> {
        self.json.as_deref().filter(|path| !is_stdout(path))
    }

    fn name(&self) -> String {
        match &self.program {
            Some(path) => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
            None => self.command.clone().unwrap_or_default(),
        }
    }

    /// `words` are those of `--cmd`.
    fn source<'a>(&'a self, words: &'a [String]) -> Result<ProgramSource<'a>> {
        let Some(path) = &self.program else { return Ok(ProgramSource::Command(words)) };
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(ProgramSource::Path(path))
    }
}

fn ensure_built(builds: &Builds<'_>) -> Result<()> {
    builds.build_all();
    match builds.attempted().find_map(|built| built.as_ref().err()) {
        None => Ok(()),
        Some(NotBuilt::Failed { message, errors, .. }) => bail!("{message}\n{errors}"),
        Some(NotBuilt::Unclear(why @ Unclear::SeveralEntryPoints(_))) => {
            bail!("{why}; choose one with --main")
        }
        Some(why) => bail!("{why}"),
    }
}
