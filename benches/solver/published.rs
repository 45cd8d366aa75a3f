//! Reads the published instances, and checks the solver against what is known of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Instant;

use tile_judge::unstable::{DEFAULT_MAX_NODES, Solver};
use tile_judge::{Board, Puzzle, Solution};

#[derive(Clone)]
pub struct Instance {
    pub id: String,
    pub puzzle: Puzzle,
    /// `None` where it is unsolvable.
    pub optimal: Option<usize>,
}

impl Instance {
    /// From the goal to the start, with the tiles renamed. That is as far, but to another goal.
    pub fn swapped(&self) -> Instance {
        let renamed = |board: &Board| {
            let cells = board.size().cells() as u8;
            let tiles: Vec<u8> = board.tiles().iter().map(|tile| (cells - tile) % cells).collect();
            Board::new(board.size(), &tiles).expect("a board")
        };
        let puzzle = Puzzle::new(renamed(self.puzzle.goal()), renamed(self.puzzle.start()));
        Instance { puzzle: puzzle.expect("one size"), ..self.clone() }
    }
}

/// The rows of a file whose last comment names its columns.
fn rows(file: &Path) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let (comments, rows): (Vec<&str>, Vec<&str>) = text.lines().partition(|l| l.starts_with('#'));
    let names = comments.last().expect("a heading").trim_start_matches(['#', ' ']);
    let fields = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>();
    rows.iter().map(|row| fields(names).into_iter().zip(fields(row)).collect()).collect()
}

pub fn read(file: &Path) -> Vec<Instance> {
    let instance = |row: BTreeMap<String, String>| {
        let start: Board =
            row.get("tiles_goal0").unwrap_or(&row["tiles"]).parse().expect("a board");
        let mut goal: Vec<u8> = (0..start.size().cells() as u8).collect();
        // Princeton's boards have names, and the blank last.
        let id = row.get("id").unwrap_or_else(|| {
            goal.rotate_left(1);
            &row["name"]
        });
        let goal = Board::new(start.size(), &goal).expect("a board");
        let puzzle = Puzzle::new(start, goal).expect("one size");
        Instance { id: id.clone(), puzzle, optimal: row["optimal"].parse().ok() }
    };
    rows(file).into_iter().map(instance).collect()
}

/// Panics unless each path leads to the goal in the published number of moves.
pub fn solve(solver: &Solver, instances: &[Instance], max_nodes: u64) {
    let jobs: Vec<_> = instances.iter().map(|instance| (&instance.puzzle, max_nodes)).collect();
    for (solution, Instance { id, puzzle, optimal }) in
        solver.solve_all(&jobs, &|_| ()).into_iter().zip(instances)
    {
        let length = match solution {
            Solution::Optimal(path) => {
                let end = path.iter().try_fold(puzzle.start().clone(), |at, &way| at.after(way));
                assert_eq!(end.as_ref(), Some(puzzle.goal()), "{id}");
                Some(path.len())
            }
            Solution::Unsolvable => None,
            unproven => panic!("{id}: {unproven:?}"),
        };
        assert_eq!(length, *optimal, "{id}");
    }
}

pub fn check_lengths(folder: &Path) {
    let solver = Solver::new(2);
    for file in ["korf100.tsv", "fifteen_80_moves.tsv", "princeton_8puzzle.tsv"] {
        let mut instances = read(&folder.join(file));
        let count = instances.len();
        instances.extend(instances.clone().iter().map(Instance::swapped));
        solve(&solver, &instances, DEFAULT_MAX_NODES);
        println!("{file}: all {count} lengths as published, both ways");
    }
    let published = rows(&folder.join("states_per_depth.tsv"));
    for (home, goal) in [("corner", "123456780"), ("edge", "123456708"), ("centre", "123804765")] {
        let expected: Vec<usize> = published
            .iter()
            .filter(|row| row["rows"] == "3" && row["cols"] == "3" && row["goal_blank"] == home)
            .map(|row| row["states"].parse().expect("a count"))
            .collect();
        let started = Instant::now();
        assert_eq!(boards_per_depth(&solver, &goal.parse().expect("a board")), expected);
        println!("3x3, {home}: boards per depth as published, in {:.2?}", started.elapsed());
    }
}

fn boards_per_depth(solver: &Solver, goal: &Board) -> Vec<usize> {
    let mut counts = Vec::new();
    for mut rank in 0..(1..=9).product::<usize>() {
        let mut tiles: Vec<u8> = (0..9).collect();
        for cell in 1..9 {
            tiles.swap(cell, rank % (cell + 1));
            rank /= cell + 1;
        }
        let start = Board::new(goal.size(), &tiles).expect("a board");
        let puzzle = Puzzle::new(start, goal.clone()).expect("one size");
        if let Solution::Optimal(path) = solver.solve(&puzzle, DEFAULT_MAX_NODES) {
            counts.resize(counts.len().max(path.len() + 1), 0);
            counts[path.len()] += 1;
        }
    }
    counts
}
