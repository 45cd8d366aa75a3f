mod keys;
mod save;
mod tell;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::generate::Boards;
use super::output::buffered;
use super::progress::Progress;
use super::sandbox::Confinement;
use super::words::command_words;
use crate::build::{self, Builder, NotBuilt, Program, Unclear};
use crate::grade::{Exam, Options};
use crate::parallel::cores;
use crate::probe::{Goals, Hunt, MAX_CHARTED_CELLS};
use crate::report::text::visible;
use crate::results::Outcome;
use crate::suite::values;
use keys::Keys;
use save::Shelf;

const DEFAULT_BUDGET: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "\
Examples:
  judge hunt astar.py
  judge hunt astar.py --suite cases/eight --budget 2m --save cases/eight/found
  judge hunt solver.c --goal \"1 2 3 8 0 4 7 6 5\" --all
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
    boards: Boards,
    /// How long to look [default: 30s; with --all, no limit]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    budget: Option<Duration>,
    /// Try every board for one goal of up to 9 cells, which proves a program right
    #[arg(long)]
    all: bool,
    /// Write the failing board as a case in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How many boards to try at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    confinement: Confinement,
}

pub fn run(args: Args) -> Result<Outcome> {
    let hunt = args.hunt()?;
    let shelf = args.save.as_deref().map(Shelf::open).transpose()?;
    let private = [&args.program, &args.keys.suite].into_iter().flatten();
    let builder = args.confinement.builder(private.cloned().collect())?;
    let (name, program) = args.build(&builder, &hunt)?;

    let progress = Progress::start();
    let listener = |event| progress.show(event);
    let options = Options { jobs: args.jobs.map_or_else(cores, NonZeroUsize::get), explain: false };
    let exam = Exam::prove(Vec::new(), options, &listener).expect("no case has a wrong optimum");
    let quarry = hunt.run(&exam, &program, &listener);
    drop(progress);

    let result = quarry.catch.as_ref().map(|catch| &catch.failure.result);
    if let Some(result) = result.filter(|result| result.verdict.is_undecided()) {
        bail!("cannot judge {name}: {}", result.message);
    }
    buffered(anstream::stdout().lock(), |out| tell::write(out, &name, &hunt, &quarry))?;
    if let Some((catch, shelf)) = quarry.catch.as_ref().zip(shelf) {
        let path = visible(&shelf.save(catch, &name)?.display().to_string());
        buffered(anstream::stdout().lock(), |out| writeln!(out, "Saved as {path}"))?;
    }
    Ok(match quarry.catch {
        Some(_) => Outcome::Failed,
        None if quarry.runs == 0 || (hunt.all && !quarry.is_proof) => Outcome::Undecided,
        None => Outcome::AllAccepted,
    })
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let draft = self.keys.draft()?;
        let goals = match self.boards {
            Boards { goal: None, size: None, seed } => {
                Boards { goal: draft.goal, size: draft.size, seed }.goals()?
            }
            // The suite's goal holds unless it is of another size.
            Boards { goal: None, size: Some(size), .. } => {
                let goal = draft.goal.and_then(|goal| goal.board(Some(size)).ok());
                goal.map_or(Goals::Several(size), Goals::One)
            }
            Boards { goal: Some(_), .. } => self.boards.goals()?,
        };
        let size = goals.size();
        draft.settings.input.check(size).map_err(|message| anyhow!(message))?;
        if self.all && size.cells() > MAX_CHARTED_CELLS {
            bail!("--all takes up to {MAX_CHARTED_CELLS} cells, and {size} has too many boards");
        }
        if self.all && matches!(goals, Goals::Several(_)) {
            let tiles: String = (1..size.cells()).map(|tile| format!("{tile} ")).collect();
            bail!("--all needs one goal; add, say, --goal \"{tiles}0\"");
        }
        Ok(Hunt {
            goals,
            settings: draft.settings,
            seed: self.boards.seed,
            budget: self.budget.or((!self.all).then_some(DEFAULT_BUDGET)),
            all: self.all,
        })
    }

    /// The program and its name.
    fn build<'a>(&self, builder: &'a Builder, hunt: &Hunt) -> Result<(String, Program<'a>)> {
        let Some(path) = &self.program else {
            let line = self.command.clone().unwrap_or_default();
            return Ok((line.clone(), builder.command(&command_words(&line)?)?));
        };
        let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        let options = build::Options {
            main: self.main.clone(),
            flags: self.flags.clone(),
            encoding: Some(hunt.settings.encoding),
            command: None,
        };
        match builder.build(path, &options) {
            Ok(program) => Ok((name, program)),
            Err(NotBuilt::Failed { message, errors, .. }) => bail!("{name}: {message}\n{errors}"),
            Err(NotBuilt::Unclear(why @ Unclear::SeveralEntryPoints(_))) => {
                bail!("{name}: {why}; choose one with --main")
            }
            Err(why) => bail!("{name}: {why}"),
        }
    }
}
