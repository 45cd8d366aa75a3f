//! What a budget proves, and that nothing else has a say in it.

use std::sync::Mutex;

use super::{Random, assert_solves, puzzle};
use crate::puzzle::Puzzle;
use crate::solver::{DEFAULT_MAX_NODES, Effort, ProofProgress, Reach, Solution, Solver};

fn at_least(solution: &Solution) -> usize {
    match solution {
        Solution::Optimal(path) => path.len(),
        Solution::Unproven { at_least } => *at_least,
        Solution::Unsolvable => panic!("a solvable board was called unsolvable"),
    }
}

#[test]
fn bounds_rise_with_the_budget_and_never_pass_the_optimum() {
    let (puzzle, solver) = (Random(9).walk("4x4", 1001), Solver::default());
    let budgets = [0, 1, 100, 10_000, 200_000, 200_001, 300_000, DEFAULT_MAX_NODES];
    let solutions = budgets.map(|max_nodes| solver.solve(&puzzle, max_nodes));
    assert!(matches!(solutions[6], Solution::Unproven { .. }));
    let Solution::Optimal(path) = &solutions[7] else { panic!() };
    assert_solves(&puzzle, path);
    assert!(solutions.is_sorted_by_key(at_least));
    assert!(solutions.iter().all(|solution| at_least(solution) % 2 == path.len() % 2));
}

#[test]
fn reach_is_unknown_only_past_the_proven_bound() {
    let puzzle = Random(7).walk("6x6", 300);
    let bound = at_least(&Solver::default().solve(&puzzle, 5000));
    let asked_before = Solver::default();
    asked_before.solve(&puzzle, 5000);
    for solver in [Solver::default(), asked_before] {
        assert_eq!(solver.reach(&puzzle, bound - 1, 5000), Reach::Beyond);
        assert_eq!(solver.reach(&puzzle, bound, 5000), Reach::Unknown);
        assert_eq!(solver.reach(&puzzle, bound - 1, 5000), Reach::Beyond);
    }
}

#[test]
fn parity_and_the_goal_itself_need_no_budget() {
    let goal = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
    let loyd = puzzle("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", goal);
    assert_eq!(Solver::default().solve(&loyd, 0), Solution::Unsolvable);
    assert_eq!(Solver::default().reach(&loyd, 1000, 0), Reach::Beyond);
    assert_eq!(Solver::default().solve(&puzzle(goal, goal), 0), Solution::Optimal(Vec::new()));
}

#[test]
fn results_do_not_depend_on_the_batch_the_threads_or_the_tables_built() {
    let mut random = Random(8);
    let goal = random.board("4x4");
    let mut puzzles: Vec<Puzzle> = (0..8).map(|_| random.walk_from(goal.clone(), 70)).collect();
    puzzles.extend([random.walk("5x5", 52), random.walk("3x3", 30), puzzles[0].clone()]);
    let budgets = [1000, 250_000, DEFAULT_MAX_NODES];
    let jobs: Vec<_> = puzzles.iter().flat_map(|puzzle| budgets.map(|max| (puzzle, max))).collect();

    let alone: Vec<_> =
        jobs.iter().map(|&(puzzle, max_nodes)| Solver::new(1).solve(puzzle, max_nodes)).collect();
    assert!(alone.iter().any(|solution| matches!(solution, Solution::Unproven { .. })));
    let events = Mutex::new(Vec::new());
    let together = Solver::new(3).solve_all(&jobs, &|event| events.lock().unwrap().push(event));
    assert_eq!(together, alone);

    let events = events.into_inner().unwrap();
    assert!(events.contains(&ProofProgress::Tables { done: 100, total: 100 }));
    assert_eq!(events.last(), Some(&ProofProgress::Boards { done: 30, total: 30 }));
}

#[test]
fn a_board_is_searched_once() {
    let (puzzle, solver) = (Random(6).walk("4x4", 301), Solver::default());
    let search = || solver.search(&puzzle, usize::MAX, DEFAULT_MAX_NODES, &|_| ());
    let (outcome, effort) = search();
    assert!(effort.generated > effort.expanded && effort.expanded > 0);
    assert_eq!(search(), (outcome, Effort::default()));
}
