//! `judge solve --trace` and `--tree`: a model answer, as text or as a figure.

use anyhow::{Result, bail};
use tile_core::puzzle::Puzzle;
use tile_core::search::{ModelSearch, SearchAlgorithm, SearchHeuristic, SearchRules, model_text};
use tile_core::solver::textbook::{Algorithm, Heuristic, Textbook};

use crate::record::TreeNode;
use crate::report::html::search_figure;

/// Nobody could read a larger figure.
const MAX_BOARDS_DRAWN: usize = 2000;

/// The flags that choose what to show of a search.
#[derive(clap::Args)]
#[group(skip)]
pub struct SearchFlags {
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

impl SearchFlags {
    pub fn shows_search(&self) -> bool {
        self.trace || self.tree
    }

    pub fn render(&self, model: &ModelSearch) -> Result<String> {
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
        let draw = if self.tree { search_figure::tree } else { search_figure::trace };
        Ok(draw(&nodes).into_string() + "\n")
    }
}

/// Runs the search that the flags name, which is A* by Manhattan distance if they name none.
pub fn run_model(puzzle: &Puzzle, named: Option<Textbook>, max_nodes: u64) -> Result<ModelSearch> {
    let algorithm = match named.map_or(Algorithm::AStar, |named| named.algorithm) {
        Algorithm::Bfs => SearchAlgorithm::Bfs,
        Algorithm::Ucs => SearchAlgorithm::Ucs,
        Algorithm::AStar => SearchAlgorithm::Astar,
        _ => bail!("--trace and --tree need --algorithm bfs, ucs or astar"),
    };
    let heuristic = match named.map_or(Heuristic::Manhattan, |named| named.heuristic) {
        Heuristic::Misplaced => SearchHeuristic::Misplaced,
        Heuristic::Manhattan => SearchHeuristic::Manhattan,
        Heuristic::LinearConflict => {
            bail!("--trace and --tree need --heuristic misplaced or manhattan")
        }
    };
    let rules = SearchRules { algorithm, heuristic: Some(heuristic), ..SearchRules::default() };
    match ModelSearch::run(puzzle, &rules, max_nodes) {
        Some(model) => Ok(model),
        None => bail!(
            "the search does not reach the goal within --max-nodes or the memory that it may \
             take; choose a start nearer the goal"
        ),
    }
}
