mod list;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tile_core::answer::Asked;
use tile_core::parallel::cores;
use tile_core::puzzle::{Size, UnsizedBoard};
use tile_core::search::{SearchAlgorithm, SearchHeuristic, SearchRules};

use super::output::{buffered, make_room, warn, write_new};
use super::progress::Progress;
use super::slips;
use crate::lab::board_list;
use crate::lab::generate::{self, Depths, Goals, Import, Imported, Plan};
use crate::lab::suite::{Settings, values};
use crate::record::Outcome;
use crate::report::text::{counted, visible};

const EXAMPLES: &str = "\
Examples:
  judge gen cases
  judge gen cases --goal \"1 2 3 8 0 4 7 6 5\"
  judge gen exam --size 4x4 --seed 2027 --count 40
  judge gen traces --answer trace --heuristic misplaced
  judge gen deep --size 4x4 --depth 40..50
  judge gen korf --from korf100.tsv";

const DEFAULT_COUNT: u16 = 100;

/// Write a suite of cases, with traps for the faults that most boards miss
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    boards: Boards,
    /// Import a list of boards instead: TSV, CSV, or a board to a line
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    from: Option<PathBuf>,
    /// The solver's budget for proving each imported board
    #[arg(long, value_name = "N", value_parser = values::count, requires = "from", hide_short_help = true)]
    max_nodes: Option<u64>,
    /// Only solvable boards of these depths, both ends included
    #[arg(long, value_name = "A..B")]
    depth: Option<Depths>,
    /// How many cases to write [default: 100, or all of a list]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: Option<u16>,
    /// What to ask for: path, length, trace, tree or heuristic [default: path]
    #[arg(long, value_name = "KIND", value_parser = values::asked)]
    answer: Option<Asked>,
    /// The search to check: bfs, ucs or astar
    #[arg(long, value_name = "NAME", value_parser = values::algorithm)]
    algorithm: Option<SearchAlgorithm>,
    /// Its heuristic: misplaced or manhattan; alone, it means astar [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = values::heuristic)]
    heuristic: Option<SearchHeuristic>,
}

/// The flags that say which boards to make.
#[derive(clap::Args)]
pub struct Boards {
    /// Rows x columns, such as 2x4 [default: the goal's, or 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// The only goal [default: several, of both parities]
    #[arg(long, value_name = "BOARD")]
    pub goal: Option<UnsizedBoard>,
    /// Another seed gives other boards; the same gives the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Boards {
    pub fn goals(&self) -> Result<Goals> {
        Ok(match &self.goal {
            Some(goal) => Goals::One(goal.board(self.size).context("goal")?),
            None => Goals::Several(self.size.map_or_else(|| Size::new(3, 3), Ok)?),
        })
    }
}

impl Args {
    /// A trace or a tree needs a search, and a heuristic need not be a named one.
    fn search(&self) -> Option<SearchRules> {
        let is_named = self.algorithm.is_some() || self.heuristic.is_some();
        if !is_named && !matches!(self.answer, Some(Asked::Trace | Asked::Tree)) {
            return None;
        }
        let algorithm = self.algorithm.unwrap_or_default();
        let usual = (algorithm == SearchAlgorithm::Astar).then_some(SearchHeuristic::Manhattan);
        Some(SearchRules { algorithm, heuristic: self.heuristic.or(usual), ..Default::default() })
    }

    fn plan(&self, goals: &Goals) -> Plan {
        let (seed, count) = (self.boards.seed, self.count.unwrap_or(DEFAULT_COUNT).into());
        let answer = self.answer.unwrap_or_default();
        match (self.search().filter(|_| answer != Asked::Heuristic), self.depth) {
            (Some(rules), depths) => Plan::for_search(goals, seed, count, depths, answer, rules),
            (None, Some(depths)) => Plan::of_depths(goals, seed, count, depths, cores()),
            (None, None) => Plan::new(goals, seed, count, cores()),
        }
    }

    fn import(&self, file: &Path) -> Result<Imported> {
        let Boards { size, goal, .. } = &self.boards;
        let goal = goal.as_ref().map(|goal| goal.board(*size)).transpose().context("goal")?;
        let boards = board_list::read(file, size.or(goal.as_ref().map(|goal| goal.size())))?;
        make_room(&self.dir)?;
        let progress = Progress::start();
        let import = Import {
            goal,
            depths: self.depth,
            count: self.count.map(usize::from),
            max_nodes: self.max_nodes,
            threads: cores(),
            listener: &|event| progress.show(event),
        };
        let imported = import.run(&boards).map_err(|error| error.in_file(file))?;
        drop(progress);
        list::warn_of_doubts(file, &boards, &imported);
        Ok(imported)
    }

    /// The command that makes the same suite again.
    fn command(&self) -> Result<String> {
        let Boards { size, seed, .. } = &self.boards;
        let mut command = "judge gen DIR".to_owned();
        command += &match self.boards.goals()? {
            Goals::One(goal) => format!(" --goal \"{goal}\""),
            Goals::Several(_) if self.from.is_some() && size.is_none() => String::new(),
            Goals::Several(size) => format!(" --size {size}"),
        };
        if let Some(file) = &self.from {
            command += &format!(" --from {}", quoted(file));
            command.extend(self.count.map(|count| format!(" --count {count}")));
            command.extend(self.max_nodes.map(|nodes| format!(" --max-nodes {nodes}")));
        } else {
            command += &format!(" --seed {seed} --count {}", self.count.unwrap_or(DEFAULT_COUNT));
        }
        command.extend(self.depth.map(|depths| format!(" --depth {depths}")));
        let answer = self.answer.filter(|&answer| answer != Asked::Path);
        command.extend(answer.map(|answer| format!(" --answer {answer}")));
        if let Some(SearchRules { algorithm, heuristic, .. }) = self.search() {
            command += &format!(" --algorithm {algorithm}");
            command.extend(heuristic.map(|heuristic| format!(" --heuristic {heuristic}")));
        }
        Ok(command)
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    if args.dir.is_file() && args.from.is_none() {
        return Err(slips::list_for_folder(&args.dir));
    }
    if let Some(file) = &args.from {
        let imported = args.import(file)?;
        write(&args, &imported.plan, "case", &list::summary(&imported))?;
        let do_all_agree = imported.disagreements.is_empty();
        return Ok(if do_all_agree { Outcome::AllAccepted } else { Outcome::Failed });
    }
    let goals = args.boards.goals()?;
    make_room(&args.dir)?;
    let plan = args.plan(&goals);
    write(&args, &plan, &format!("{} case", goals.size()), &[])?;
    if let Some(depth) = args.depth.and_then(|depths| depths.missed_by(&plan)) {
        warn(&format!("no board of depth {depth} was found, so the suite ends before that"));
    }
    Ok(Outcome::AllAccepted)
}

/// Writes the plan's files, and says so. `noun` is what to call a case.
fn write(args: &Args, plan: &Plan, noun: &str, remarks: &[String]) -> Result<()> {
    if let Some(depths) = args.depth.filter(|_| plan.cases() == 0) {
        bail!("no board with a depth in {depths} was found; choose other depths");
    }
    let (answer, search) = (args.answer.unwrap_or_default(), args.search());
    let asked = Settings { answer, search, ..Settings::default() };
    let files = generate::files(plan, &args.command()?, &asked);
    for file in &files {
        write_new(&args.dir.join(&file.name), &file.text)?;
    }

    let shown = quoted(&args.dir);
    Ok(buffered(io::stdout().lock(), |out| {
        writeln!(out, "Wrote {} to {shown}:", counted(plan.cases(), noun))?;
        for file in &files {
            match file.cases {
                0 => writeln!(out, "  {:17} the goal, the limits and the input", file.name)?,
                cases => writeln!(out, "  {:17} {cases}", file.name)?,
            }
        }
        writeln!(out)?;
        remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        writeln!(out, "To judge a program on them: judge run {shown} PROGRAM")
    })?)
}

fn quoted(path: &Path) -> String {
    visible(&shell_words::quote(&path.display().to_string()))
}
