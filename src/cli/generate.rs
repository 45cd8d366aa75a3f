//! `judge gen`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tile_core::answer::{Asked, PathRules};
use tile_core::puzzle::{Board, Size, UnsizedBoard};
use tile_core::search::{SearchAlgorithm, SearchHeuristic, SearchRules};

use super::judging_flags::RuleFlags;
use super::output::{make_room, print, warn, write_new};
use super::progress::with_progress;
use super::weak_suite;
use crate::judge::Event;
use crate::lab::board_list;
use crate::lab::generate::{self, Depths, Goals, Import, Imported, Plan};
use crate::lab::suite::{Settings, values};
use crate::record::Outcome;
use crate::report::text::visible;
use crate::words::{counted, first_few};

const EXAMPLES: &str = "\
Examples:
  judge gen cases
  judge gen cases --goal \"1 2 3 8 0 4 7 6 5\"
  judge gen exam --size 4x4 --seed 2027 --count 40
  judge gen traces --answer trace --heuristic misplaced
  judge gen deep --size 4x4 --depth 40..50
  judge gen korf --from korf100.tsv
  judge gen costs --goal snail --move-cost tile
  judge gen cases --add-traps";

const DEFAULT_COUNT: u16 = 100;
const MAX_LINES_NAMED: usize = 20;

/// Write a suite of cases, with traps for the faults that most boards miss
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder, or with --add-traps a suite
    dir: PathBuf,
    #[command(flatten)]
    boards: Boards,
    /// Import a list of boards instead: a board to a line, or CSV with headings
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
    /// What to ask for: path, length, solvable, trace, tree or heuristic [default: path]
    #[arg(long, value_name = "KIND", value_parser = values::asked)]
    answer: Option<Asked>,
    /// The search to check: bfs, ucs, astar, iddfs or idastar
    #[arg(long, value_name = "NAME", value_parser = values::algorithm)]
    algorithm: Option<SearchAlgorithm>,
    /// Its heuristic: misplaced or manhattan; alone, it means astar [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = values::heuristic)]
    heuristic: Option<SearchHeuristic>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Add the traps that the suite in DIR lacks, in new files
    #[arg(long, conflicts_with_all = ["size", "goal", "from", "depth", "count", "answer"])]
    #[arg(conflicts_with_all = ["algorithm", "heuristic", "directions", "max_depth", "move_cost"])]
    add_traps: bool,
}

/// The flags that say which boards to make.
#[derive(clap::Args)]
pub struct Boards {
    /// Rows x columns, such as 2x4 [default: the goal's, or 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// The only goal: its tiles, or snail, ordered or blank-first [default: several, of both parities]
    #[arg(long, value_name = "BOARD")]
    pub goal: Option<UnsizedBoard>,
    /// Another seed gives other boards; the same gives the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Boards {
    pub fn goals(&self) -> Result<Goals> {
        let size = self.size.map_or_else(|| Size::new(3, 3), Ok)?;
        Ok(self.goal()?.map_or(Goals::Several(size), Goals::One))
    }

    fn goal(&self) -> Result<Option<Board>> {
        self.goal.as_ref().map(|goal| goal.board(self.size)).transpose().context("goal")
    }
}

impl Args {
    /// The search to check. A trace or a tree needs one, even if no flag names it.
    fn search(&self) -> Option<SearchRules> {
        let is_named = self.algorithm.is_some() || self.heuristic.is_some();
        if !is_named && !matches!(self.answer, Some(Asked::Trace | Asked::Tree)) {
            return None;
        }
        let algorithm = self.algorithm.unwrap_or_default();
        let usual = algorithm.uses_heuristic().then_some(SearchHeuristic::Manhattan);
        Some(SearchRules { algorithm, heuristic: self.heuristic.or(usual), ..Default::default() })
    }

    fn settings(&self) -> Settings {
        let (answer, rules) = (self.answer.unwrap_or_default(), PathRules::default());
        Settings {
            answer,
            search: self.search(),
            rules: self.rules.over(rules),
            ..Settings::default()
        }
    }

    fn plan(&self, goals: &Goals) -> Plan {
        let (seed, count) = (self.boards.seed, self.count.unwrap_or(DEFAULT_COUNT).into());
        let settings @ Settings { answer, search, rules, .. } = self.settings();
        let depths = self.depth.or(rules.max_depth.map(Depths::around));
        // Traps are boards on which a faulty search misses the fewest moves.
        let wants_traps = answer != Asked::Solvable && !rules.has_costs();
        let plan = match (search.filter(|_| answer != Asked::Heuristic), depths) {
            (Some(search), _) => Plan::for_search(goals, seed, count, depths, answer, search),
            _ if !wants_traps => {
                Plan::of_depths(goals, seed, count, 0, depths.unwrap_or(Depths::ALL))
            }
            (None, Some(depths)) => Plan::of_depths(goals, seed, count, count / 4, depths),
            (None, None) => Plan::mixed(goals, seed, count, &HashSet::new()),
        };
        plan.with_rules(goals, seed, count, self.depth, &settings)
    }

    /// Reads and proves the list, and warns of its doubtful lines.
    fn import(&self, file: &Path) -> Result<Imported> {
        let (goal, count) = (self.boards.goal()?, self.count.map(usize::from));
        let list = board_list::read(file, self.boards.size.or(goal.as_ref().map(Board::size)))?;
        make_room(&self.dir)?;
        let import = Import { goal, depths: self.depth, count, max_nodes: self.max_nodes };
        let imported =
            with_progress(|show| import.run(&list.rows, &|step| show(Event::Proving(step))))
                .map_err(|error| error.in_file(file))?;
        if !list.titles.is_empty() {
            let lines = Vec::from_iter(list.titles.iter().map(usize::to_string));
            let lines = first_few(&lines, MAX_LINES_NAMED);
            warn(&format!("{}: these lines hold no board: {lines}", file.display()));
        }
        for disagreement in imported.disagreements.iter().take(MAX_LINES_NAMED) {
            warn(&disagreement.clone().in_file(file).to_string());
        }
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
        for (key, value) in generate::rule_keys(self.settings().rules) {
            command += &format!(" --{} {value}", key.replace('_', "-"));
        }
        Ok(command)
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    if args.add_traps {
        return weak_suite::add_traps(&args.dir, args.boards.seed);
    }
    let settings = args.settings();
    generate::check(&settings).map_err(|why| anyhow!(why))?;
    if args.dir.is_file() && args.from.is_none() {
        bail!(
            "{} is a file, not a new folder; to import its boards, give it as --from",
            args.dir.display()
        );
    }
    if let Some(file) = &args.from {
        let mut imported = args.import(file)?;
        if settings.rules.has_costs() {
            imported.plan.find_costs();
        }
        write(&args, &imported.plan, "case", &summary(&imported))?;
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
    let deepest = plan.samples().filter_map(|(_, sample)| sample.depth).max();
    if settings.rules.max_depth.is_some() && deepest <= settings.rules.max_depth {
        warn("no board is deeper than --max-depth, so a search that ignores the limit passes");
    }
    Ok(Outcome::AllAccepted)
}

/// Writes the plan's files, and says so. `noun` is what to call a case.
fn write(args: &Args, plan: &Plan, noun: &str, remarks: &[String]) -> Result<()> {
    if let Some(depths) = args.depth.filter(|_| plan.cases() == 0) {
        bail!("no board with a depth in {depths} was found; choose other depths");
    }
    let files = generate::files(plan, &args.command()?, &args.settings());
    for file in &files {
        write_new(&args.dir.join(&file.name), &file.text)?;
    }

    let shown = quoted(&args.dir);
    print(|out| {
        writeln!(out, "Wrote {} to {shown}:", counted(plan.cases(), noun))?;
        writeln!(out, "  suite.yaml        the goal, the limits and the input")?;
        for file in files.iter().filter(|file| file.cases > 0) {
            writeln!(out, "  {:17} {}", file.name, file.cases)?;
        }
        writeln!(out)?;
        remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        writeln!(out, "To judge a program on them: judge run {shown} PROGRAM")
    })
}

/// The lines that tell what an import assumed, and what it proved.
fn summary(imported: &Imported) -> Vec<String> {
    let Imported { assumed_goals, stated, disagreements, unproven, unsolvable, .. } = imported;
    let mut lines = Vec::new();
    if let Some(goal) = assumed_goals.first() {
        let others = if assumed_goals.len() > 1 { ", and its like in other sizes" } else { "" };
        lines.push(format!(
            "The list names no goal, so this was assumed: {goal}{others}. --goal sets another."
        ));
    }
    lines.push(match (*stated, disagreements.len()) {
        (0, _) => "The list states no lengths.".into(),
        (_, 0) => format!("Nothing contradicts its {}.", counted(*stated, "stated length")),
        (_, wrong) => format!(
            "The solver disagrees with {wrong} of its {}. The cases have only what is proven.",
            counted(*stated, "stated length")
        ),
    });
    if *unsolvable > 0 {
        lines.push(format!("There is no path for {}.", counted(*unsolvable, "board")));
    }
    if 2 * disagreements.len() > *stated || 2 * unsolvable > imported.plan.cases() {
        lines.push("If the list is for another goal, import it again with --goal.".into());
    }
    if *unproven > 0 {
        let trusted = if *stated > 0 { ", so a stated length is trusted there" } else { "" };
        lines.push(format!(
            "The optimum of {} is unproven{trusted}. --max-nodes tries harder.",
            counted(*unproven, "board")
        ));
    }
    lines
}

fn quoted(path: &Path) -> String {
    visible(&shell_words::quote(&path.display().to_string()))
}
