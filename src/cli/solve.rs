//! `judge solve`

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use tile_core::answer::{Asked, Directions, MoveCost, NO_ANSWER, YES_AND_NO, lab_format};
use tile_core::puzzle::{Move, Puzzle, Size, UnsizedBoard};
use tile_core::search::{ModelSearch, SearchAlgorithm, SearchHeuristic, SearchRules, model_text};
use tile_core::solver::textbook::{Algorithm, Heuristic, Textbook};
use tile_core::solver::{
    DEFAULT_MAX_NODES, Effort, ListEnd, SearchOutcome, ShortestPaths, Solver, shortest_paths,
};

use super::help::one_of;
use super::output::print_text;
use super::progress::with_progress;
use crate::judge::Event;
use crate::lab::board_stream::KnownBoards;
use crate::lab::suite::values;
use crate::record::{Outcome, TreeNode};
use crate::report::html::tree;
use crate::texts::Locale;
use crate::words::counted;

const HELP: &str = "\
Boards that are not given come from stdin, the start first. An unsolvable puzzle prints
`no answer` and exits with 0. Reaching a cap prints no answer of any kind, and exits with 2.

Examples:
  judge solve --start 283164705 --goal 123804765
  judge solve --start 283164705 --goal 123804765 --heuristic misplaced --tree --svg > tree.svg
  echo 1 0 4 2 7 3 8 5 6  1 2 3 8 0 4 7 6 5 | judge solve --algorithm astar --stats";

/// Nobody could read a larger figure.
const MAX_BOARDS_DRAWN: usize = 2000;

const ALGORITHMS: [(&str, Algorithm); 8] = [
    ("bfs", Algorithm::Bfs),
    ("bidirectional", Algorithm::Bidirectional),
    ("ucs", Algorithm::Ucs),
    ("dfs", Algorithm::Dfs),
    ("iddfs", Algorithm::Iddfs),
    ("greedy", Algorithm::Greedy),
    ("astar", Algorithm::AStar),
    ("idastar", Algorithm::IdaStar),
];

const HEURISTICS: [(&str, Heuristic); 3] = [
    ("misplaced", Heuristic::Misplaced),
    ("manhattan", Heuristic::Manhattan),
    ("linear-conflict", Heuristic::LinearConflict),
];

const ANSWERS: [(&str, Asked); 3] =
    [("path", Asked::Path), ("length", Asked::Length), ("solvable", Asked::Solvable)];

/// Print a shortest path in the lab format
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The start board
    #[arg(long, value_name = "BOARD")]
    start: Option<UnsizedBoard>,
    /// The goal board
    #[arg(long, value_name = "BOARD")]
    goal: Option<UnsizedBoard>,
    /// Rows and columns, where the boards' rows do not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Print every shortest path, but at most N [default: 100]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "100")]
    #[arg(conflicts_with_all = ["algorithm", "heuristic", "step_cost"])]
    all: Option<NonZeroUsize>,
    /// Use one of the lab's searches instead of the reference solver
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(ALGORITHMS))]
    algorithm: Option<Algorithm>,
    /// For greedy, astar and idastar; alone, it means astar [default: manhattan]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(HEURISTICS))]
    heuristic: Option<Heuristic>,
    /// What a move costs in ucs, astar and idastar; alone, it means astar [default: 1]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = real)]
    step_cost: Option<f64>,
    /// With `tile`, a move costs its tile's number, and the path is a cheapest one
    #[arg(long, value_name = "COST", value_parser = values::move_cost)]
    #[arg(conflicts_with_all = ["all", "algorithm", "heuristic", "step_cost", "max_depth", "shown"])]
    move_cost: Option<MoveCost>,
    /// Print the path as the directions of the `blank` or of the `tile`
    #[arg(long, value_name = "WHOSE", value_parser = values::directions)]
    #[arg(conflicts_with = "shown")]
    directions: Option<Directions>,
    /// Print the path, only its length, or only whether there is one
    #[arg(long, value_name = "KIND", value_parser = one_of(ANSWERS))]
    #[arg(conflicts_with_all = ["all", "shown"])]
    answer: Option<Asked>,
    /// Give up on paths longer than this
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// Give up after generating this many nodes
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// Write the nodes expanded and generated, the moves and the seconds to stderr
    #[arg(long)]
    stats: bool,
    /// Print the boards that bfs, ucs or astar expands, in order
    #[arg(long, group = "shown", conflicts_with_all = ["all", "step_cost", "max_depth"])]
    trace: bool,
    /// Print its search tree
    #[arg(long, group = "shown", conflicts_with_all = ["all", "step_cost", "max_depth"])]
    tree: bool,
    /// Print the trace or the tree as SVG
    #[arg(long, requires = "shown")]
    svg: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let given =
        KnownBoards { start: args.start.as_ref(), goal: args.goal.as_ref(), size: args.size };
    if let Some(missing) = given.missing().filter(|_| io::stdin().is_terminal()) {
        eprintln!("Type {missing}, with 0 for the blank.");
    }
    let puzzle = given.complete(io::stdin().lock(), "stdin")?;
    if args.answer == Some(Asked::Solvable) {
        return print_text(&format!("{}\n", YES_AND_NO[0][usize::from(!puzzle.is_solvable())]));
    }
    let (began, move_cost) = (Instant::now(), args.move_cost.unwrap_or_default());
    if (args.trace || args.tree) && puzzle.is_solvable() {
        let model = ModelSearch::run(&puzzle, &args.search_rules()?, args.max_nodes()).context(
            "the search does not reach the goal within --max-nodes or the memory that it may \
             take; choose a start nearer the goal",
        )?;
        let (expanded, generated) = (model.expanded() as u64, model.generated() as u64);
        args.write_stats(Effort { expanded, generated }, Some(model.moves()), began);
        return print_text(&args.render(&model)?);
    }
    let solver = Solver::new(tile_core::parallel::cores());
    let (outcome, effort) = args.search(&solver, &puzzle);
    let moves = if let SearchOutcome::Path(path) = &outcome { Some(path.len()) } else { None };
    args.write_stats(effort, moves, began);
    let answer = match outcome {
        SearchOutcome::Path(path) if let Some(most) = args.all => {
            let list = shortest_paths(&solver, &puzzle, path.len(), most.get(), args.max_nodes());
            numbered_paths(&list, |path| args.written(&puzzle, path))?
        }
        SearchOutcome::Path(path) if args.answer == Some(Asked::Length) => {
            format!("{}\n", move_cost.of(puzzle.start(), &path))
        }
        SearchOutcome::Path(path) if move_cost == MoveCost::Tile => {
            eprintln!("cost: {}", move_cost.of(puzzle.start(), &path));
            args.written(&puzzle, &path)
        }
        SearchOutcome::Path(path) => args.written(&puzzle, &path),
        SearchOutcome::Unsolvable => format!("{NO_ANSWER}\n"),
        SearchOutcome::TooDeep => bail!(
            "the board can be solved, but not within {}; raise --max-depth",
            counted(args.max_depth.unwrap_or(usize::MAX), "move")
        ),
        SearchOutcome::OutOfNodes { at_least } => bail!(
            "the budget of {} nodes is spent; the board can be solved, and {}; \
             raise --max-nodes",
            args.max_nodes(),
            match move_cost {
                MoveCost::One => format!("takes at least {}", counted(at_least, "move")),
                MoveCost::Tile => format!("costs at least {at_least}"),
            }
        ),
    };
    print_text(&answer)
}

/// Each path under a heading that says how many there are.
fn numbered_paths(list: &ShortestPaths, written: impl Fn(&[Move]) -> String) -> Result<String> {
    let count = list.paths.len();
    let total = match list.end {
        ListEnd::Complete => count.to_string(),
        ListEnd::Truncated => format!("more than {count}"),
        ListEnd::OutOfNodes => bail!(
            "the budget of nodes was spent after {}; raise --max-nodes",
            counted(count, "shortest path")
        ),
    };
    let sections = list
        .paths
        .iter()
        .zip(1..)
        .map(|(path, number)| format!("# path {number} of {total}\n{}", written(path)));
    Ok(sections.collect::<Vec<_>>().join("\n"))
}

impl Args {
    /// Returns the path in the lab format, or as the directions that `--directions` asks for.
    fn written(&self, puzzle: &Puzzle, path: &[Move]) -> String {
        match self.directions {
            Some(whose @ (Directions::Blank | Directions::Tile)) if !path.is_empty() => {
                let ways = Vec::from_iter(path.iter().map(|&way| whose.name_of(way).to_string()));
                format!("moves of the {whose}: {}\n", ways.join(" "))
            }
            _ => lab_format(puzzle.start(), path),
        }
    }

    fn write_stats(&self, effort: Effort, moves: Option<usize>, began: Instant) {
        if !self.stats {
            return;
        }
        eprintln!("expanded: {}\ngenerated: {}", effort.expanded, effort.generated);
        if let Some(moves) = moves {
            eprintln!("moves: {moves}");
        }
        eprintln!("time: {:.6}", began.elapsed().as_secs_f64());
    }

    fn search(&self, solver: &Solver, puzzle: &Puzzle) -> (SearchOutcome, Effort) {
        if let Some(textbook) = self.textbook() {
            return textbook.search(puzzle);
        } else if self.move_cost == Some(MoveCost::Tile) {
            return solver.search_cheapest(puzzle, usize::MAX, self.max_nodes());
        }
        let max_depth = self.max_depth.unwrap_or(usize::MAX);
        with_progress(|show| {
            solver.search(puzzle, max_depth, self.max_nodes(), &|step| show(Event::Proving(step)))
        })
    }

    fn max_nodes(&self) -> u64 {
        let reference = self.max_nodes.unwrap_or(DEFAULT_MAX_NODES);
        self.textbook().map_or(reference, |textbook| textbook.max_nodes())
    }

    /// The lab's search that the flags name, if they name one.
    fn textbook(&self) -> Option<Textbook> {
        let is_implied = self.heuristic.is_some() || self.step_cost.is_some();
        Some(Textbook {
            algorithm: self.algorithm.or(is_implied.then_some(Algorithm::AStar))?,
            heuristic: self.heuristic.unwrap_or(Heuristic::Manhattan),
            step_cost: self.step_cost.unwrap_or(1.0),
            max_depth: self.max_depth.unwrap_or(usize::MAX),
            max_nodes: self.max_nodes,
        })
    }

    /// The search for `--trace` and `--tree`: by default, A* with the Manhattan distance.
    fn search_rules(&self) -> Result<SearchRules> {
        let algorithm = match self.algorithm {
            Some(Algorithm::Bfs) => SearchAlgorithm::Bfs,
            Some(Algorithm::Ucs) => SearchAlgorithm::Ucs,
            Some(Algorithm::AStar) | None => SearchAlgorithm::Astar,
            _ => bail!("--trace and --tree need --algorithm bfs, ucs or astar"),
        };
        let heuristic = match self.heuristic {
            Some(Heuristic::Misplaced) => SearchHeuristic::Misplaced,
            Some(Heuristic::Manhattan) | None => SearchHeuristic::Manhattan,
            _ => bail!("--trace and --tree need --heuristic misplaced or manhattan"),
        };
        Ok(SearchRules { algorithm, heuristic: Some(heuristic), ..SearchRules::default() })
    }

    /// The trace or the tree, as text or as SVG.
    fn render(&self, model: &ModelSearch) -> Result<String> {
        let nodes = if self.tree { model.tree() } else { model.trace() };
        if !self.svg {
            return Ok(model_text(&nodes));
        }
        if nodes.len() > MAX_BOARDS_DRAWN {
            bail!(
                "the figure would have {} boards, and at most {MAX_BOARDS_DRAWN} are drawn; \
                 choose a start nearer the goal, or leave out --svg",
                nodes.len()
            );
        }
        let nodes = Vec::from_iter(nodes.iter().map(TreeNode::from));
        let draw = if self.tree { tree::tree } else { tree::trace };
        Ok(draw(&nodes, Locale::En).into_string() + "\n")
    }
}

fn real(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number such as 0.25")
}
