mod search;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use tile_core::answer::{NO_ANSWER, lab_format};
use tile_core::puzzle::{Puzzle, Size, UnsizedBoard};
use tile_core::solver::textbook::{self, Textbook};
use tile_core::solver::{
    DEFAULT_MAX_NODES, Effort, ListEnd, SearchOutcome, ShortestPaths, Solver, shortest_paths,
};

use self::search::{SearchFlags, run_model};
use super::output::buffered;
use super::progress::Progress;
use super::solve_input::Given;
use crate::judge::Event;
use crate::lab::suite::values;
use crate::record;
use crate::words::counted;

const HELP: &str = "\
Boards that are not given come from stdin, the start first. An unsolvable puzzle prints
`no answer` and exits with 0. Reaching a cap prints no answer of any kind, and exits with 2.

Examples:
  judge solve --start 283164705 --goal 123804765
  judge solve --start 283164705 --goal 123804765 --heuristic misplaced --tree --svg > tree.svg
  echo 1 0 4 2 7 3 8 5 6  1 2 3 8 0 4 7 6 5 | judge solve --algorithm astar --stats";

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
    #[arg(long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<AlgorithmName>,
    /// For greedy, astar and idastar; alone, it means astar [default: manhattan]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    heuristic: Option<HeuristicName>,
    /// What a move costs in ucs, astar and idastar; alone, it means astar [default: 1]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = real)]
    step_cost: Option<f64>,
    /// Give up on paths longer than this
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// Give up after generating this many nodes
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_nodes: Option<u64>,
    /// Write the nodes expanded and generated, the moves and the seconds to stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    shown: SearchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum AlgorithmName {
    Bfs,
    Bidirectional,
    Ucs,
    Dfs,
    Iddfs,
    Greedy,
    Astar,
    Idastar,
}

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicName {
    Misplaced,
    Manhattan,
    LinearConflict,
}

pub fn run(args: Args) -> Result<record::Outcome> {
    let given = Given { start: args.start.as_ref(), goal: args.goal.as_ref(), size: args.size };
    if let Some(missing) = given.missing().filter(|_| io::stdin().is_terminal()) {
        eprintln!("Type {missing}, with 0 for the blank.");
    }
    let puzzle = given.complete(io::stdin().lock(), "stdin")?;
    let began = Instant::now();
    if args.shown.shows_search() && puzzle.is_solvable() {
        let model = run_model(&puzzle, args.textbook(), args.max_nodes())?;
        let effort =
            Effort { expanded: model.expanded() as u64, generated: model.generated() as u64 };
        args.write_stats(effort, Some(model.moves()), began);
        return write_answer(&args.shown.render(&model)?);
    }
    let solver = Solver::new(tile_core::parallel::cores());
    let (outcome, effort) = args.search(&solver, &puzzle);
    let moves = if let SearchOutcome::Path(path) = &outcome { Some(path.len()) } else { None };
    args.write_stats(effort, moves, began);
    let answer = match outcome {
        SearchOutcome::Path(path) => match args.all {
            Some(most) => {
                let list =
                    shortest_paths(&solver, &puzzle, path.len(), most.get(), args.max_nodes());
                numbered_paths(&puzzle, &list)?
            }
            None => lab_format(puzzle.start(), &path),
        },
        SearchOutcome::Unsolvable => format!("{NO_ANSWER}\n"),
        SearchOutcome::TooDeep => bail!(
            "the board can be solved, but not within {}; raise --max-depth",
            counted(args.max_depth.unwrap_or(usize::MAX), "move")
        ),
        SearchOutcome::OutOfNodes { at_least } => bail!(
            "the budget of {} nodes is spent; the board can be solved, and takes at least {}; \
             raise --max-nodes",
            args.max_nodes(),
            counted(at_least, "move")
        ),
    };
    write_answer(&answer)
}

fn write_answer(answer: &str) -> Result<record::Outcome> {
    buffered(io::stdout().lock(), |out| out.write_all(answer.as_bytes()))
        .context("cannot write the answer")?;
    Ok(record::Outcome::AllAccepted)
}

/// Each path under a heading that says how many there are.
fn numbered_paths(puzzle: &Puzzle, list: &ShortestPaths) -> Result<String> {
    let count = list.paths.len();
    let total = match list.end {
        ListEnd::Complete => count.to_string(),
        ListEnd::Truncated => format!("more than {count}"),
        ListEnd::OutOfNodes => bail!(
            "the budget of nodes was spent after {}; raise --max-nodes",
            counted(count, "shortest path")
        ),
    };
    let sections = list.paths.iter().zip(1..).map(|(path, number)| {
        format!("# path {number} of {total}\n{}", lab_format(puzzle.start(), path))
    });
    Ok(sections.collect::<Vec<_>>().join("\n"))
}

impl Args {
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
        }
        let progress = Progress::start();
        let show = |event| progress.show(Event::Proving(event));
        let max_depth = self.max_depth.unwrap_or(usize::MAX);
        solver.search(puzzle, max_depth, self.max_nodes(), &show)
    }

    fn max_nodes(&self) -> u64 {
        let reference = self.max_nodes.unwrap_or(DEFAULT_MAX_NODES);
        self.textbook().map_or(reference, |textbook| textbook.max_nodes())
    }

    fn textbook(&self) -> Option<Textbook> {
        let implied = self.heuristic.is_some() || self.step_cost.is_some();
        let algorithm = match self.algorithm.or(implied.then_some(AlgorithmName::Astar))? {
            AlgorithmName::Bfs => textbook::Algorithm::Bfs,
            AlgorithmName::Bidirectional => textbook::Algorithm::Bidirectional,
            AlgorithmName::Ucs => textbook::Algorithm::Ucs,
            AlgorithmName::Dfs => textbook::Algorithm::Dfs,
            AlgorithmName::Iddfs => textbook::Algorithm::Iddfs,
            AlgorithmName::Greedy => textbook::Algorithm::Greedy,
            AlgorithmName::Astar => textbook::Algorithm::AStar,
            AlgorithmName::Idastar => textbook::Algorithm::IdaStar,
        };
        let heuristic = match self.heuristic.unwrap_or(HeuristicName::Manhattan) {
            HeuristicName::Misplaced => textbook::Heuristic::Misplaced,
            HeuristicName::Manhattan => textbook::Heuristic::Manhattan,
            HeuristicName::LinearConflict => textbook::Heuristic::LinearConflict,
        };
        Some(Textbook {
            algorithm,
            heuristic,
            step_cost: self.step_cost.unwrap_or(1.0),
            max_depth: self.max_depth.unwrap_or(usize::MAX),
            max_nodes: self.max_nodes,
        })
    }
}

fn real(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number such as 0.25")
}
