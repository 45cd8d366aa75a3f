use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::output::buffered;
use super::progress::Progress;
use super::solve_input::Given;
use crate::answer::{NO_ANSWER, lab_format};
use crate::grade::Event;
use crate::puzzle::{Puzzle, Size, Spelling};
use crate::results;
use crate::solver::textbook::{self, Textbook};
use crate::solver::{DEFAULT_MAX_NODES, Effort, Outcome, Solver};
use crate::suite::values;
use crate::verdict::count_moves;

const HELP: &str = "\
Boards that are not given come from stdin, the start first. An unsolvable puzzle prints
`no answer` and exits with 0. Reaching a cap prints no answer of any kind, and exits with 2.

Examples:
  judge solve --start 283164705 --goal 123804765
  echo 1 0 4 2 7 3 8 5 6  1 2 3 8 0 4 7 6 5 | judge solve --algorithm astar --stats";

/// Print a shortest path in the lab format
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The start board
    #[arg(long, value_name = "BOARD")]
    start: Option<Spelling>,
    /// The goal board
    #[arg(long, value_name = "BOARD")]
    goal: Option<Spelling>,
    /// Rows and columns, where the boards' rows do not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Use one of the lab's searches instead of the reference solver
    #[arg(long, value_name = "NAME", ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// For greedy, astar and idastar; alone, it means astar [default: manhattan]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    heuristic: Option<Heuristic>,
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
}

#[derive(Clone, Copy, ValueEnum)]
enum Algorithm {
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
enum Heuristic {
    Misplaced,
    Manhattan,
    LinearConflict,
}

pub fn run(args: Args) -> Result<results::Outcome> {
    let given = Given { start: args.start.as_ref(), goal: args.goal.as_ref(), size: args.size };
    if let Some(missing) = given.missing().filter(|_| io::stdin().is_terminal()) {
        eprintln!("Type {missing}, with 0 for the blank.");
    }
    let puzzle = given.complete(io::stdin().lock(), "stdin")?;
    let began = Instant::now();
    let (outcome, effort) = args.search(&puzzle);
    if args.stats {
        eprintln!("expanded: {}\ngenerated: {}", effort.expanded, effort.generated);
        if let Outcome::Path(path) = &outcome {
            eprintln!("moves: {}", path.len());
        }
        eprintln!("time: {:.6}", began.elapsed().as_secs_f64());
    }
    let answer = match outcome {
        Outcome::Path(path) => lab_format(puzzle.start(), &path),
        Outcome::Unsolvable => format!("{NO_ANSWER}\n"),
        Outcome::TooDeep => bail!(
            "the board can be solved, but not within {}; raise --max-depth",
            count_moves(args.max_depth.unwrap_or(usize::MAX))
        ),
        Outcome::OutOfNodes { at_least } => bail!(
            "the budget of {} nodes is spent; the board can be solved, and takes at least {}; \
             raise --max-nodes",
            args.max_nodes(),
            count_moves(at_least)
        ),
    };
    buffered(io::stdout().lock(), |out| out.write_all(answer.as_bytes()))
        .context("cannot write the answer")?;
    Ok(results::Outcome::AllAccepted)
}

impl Args {
    fn search(&self, puzzle: &Puzzle) -> (Outcome, Effort) {
        if let Some(textbook) = self.textbook() {
            return textbook.search(puzzle);
        }
        let threads = crate::parallel::cores();
        let progress = Progress::start();
        let show = |event| progress.show(Event::Proving(event));
        let max_depth = self.max_depth.unwrap_or(usize::MAX);
        Solver::new(threads).search(puzzle, max_depth, self.max_nodes(), &show)
    }

    fn max_nodes(&self) -> u64 {
        let reference = self.max_nodes.unwrap_or(DEFAULT_MAX_NODES);
        self.textbook().map_or(reference, |textbook| textbook.max_nodes())
    }

    fn textbook(&self) -> Option<Textbook> {
        let implied = self.heuristic.is_some() || self.step_cost.is_some();
        let algorithm = match self.algorithm.or(implied.then_some(Algorithm::Astar))? {
            Algorithm::Bfs => textbook::Algorithm::Bfs,
            Algorithm::Bidirectional => textbook::Algorithm::Bidirectional,
            Algorithm::Ucs => textbook::Algorithm::Ucs,
            Algorithm::Dfs => textbook::Algorithm::Dfs,
            Algorithm::Iddfs => textbook::Algorithm::Iddfs,
            Algorithm::Greedy => textbook::Algorithm::Greedy,
            Algorithm::Astar => textbook::Algorithm::AStar,
            Algorithm::Idastar => textbook::Algorithm::IdaStar,
        };
        let heuristic = match self.heuristic.unwrap_or(Heuristic::Manhattan) {
            Heuristic::Misplaced => textbook::Heuristic::Misplaced,
            Heuristic::Manhattan => textbook::Heuristic::Manhattan,
            Heuristic::LinearConflict => textbook::Heuristic::LinearConflict,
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
