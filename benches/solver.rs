//! Races the solver against a built-in baseline on boards from a seed, and checks that they agree.
//! With a folder, it also races a C++ baseline on published instances, and checks their lengths.
//! Exits with 1 if a target is missed. The folder must hold:
//!
//! - `race FILE TABLES [ID...]`, which runs the baseline and prints `wall` and `solve`, each before
//!   its seconds;
//! - `korf100.tsv`, `fifteen_80_moves.tsv`, `korf_felner_24puzzle_50.tsv` and
//!   `princeton_8puzzle.tsv`, whose last comment line names the columns `id` or `name`, `tiles` and
//!   `optimal`;
//! - `states_per_depth.tsv`, with `rows`, `cols`, `goal_blank` and `states`.
//!
//! The published lengths are checked too, forwards and backwards, and the 3x3 boards at each depth.
//!
//!     cargo bench --bench solver [-- FOLDER]

#[path = "solver/published.rs"]
mod published;
mod support;
#[path = "solver/textbook.rs"]
mod textbook;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use published::{Instance, check_lengths, read, solve};
use support::{JUDGE, Targets, best_times, cost, judge, seconds, show_time, succeed, write};
use textbook::{Textbook, Tiles, random_boards};
use tile_judge::unstable::{DEFAULT_MAX_NODES, Solver};
use tile_judge::{Board, Move, Puzzle, Size};

const ROUNDS: usize = 3;
const SEED: u64 = 15;
const SEEDED_BOARDS: usize = 50;

fn main() -> ExitCode {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let mut bench = Bench { scratch: scratch.path(), targets: Targets::default() };
    bench.single_boards();
    bench.seeded_boards();
    bench.tile_costs();
    let argument = std::env::args_os().skip(1).find(|argument| argument != "--bench");
    if let Some(folder) = argument.map(PathBuf::from) {
        bench.published_boards(&folder);
        check_lengths(&folder);
    }
    bench.targets.exit_code()
}

struct Bench<'a> {
    scratch: &'a Path,
    targets: Targets,
}

/// The C++ baseline's times: for the whole process, and for the search alone.
struct Baseline {
    wall: f64,
    solving: f64,
}

impl Bench<'_> {
    fn single_boards(&mut self) {
        let fifteen = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
        for (name, start, goal) in [
            ("one 3x3 of 31 moves", "867254301", "123456780"),
            ("one 4x4 of 30 moves", "1 2 3 4 5 6 7 0 8 9 10 11 12 13 14 15", fifteen),
        ] {
            let mut judge = Command::new(JUDGE);
            judge.args(["solve", "--start", start, "--goal", goal]);
            let empty = || seconds(|| succeed(&mut Command::new("true")));
            self.race(name, 20.0, 200, || (seconds(|| succeed(&mut judge)), empty()));
            if goal.len() == 9 {
                self.memory(name, &judge, 20);
            }
        }
    }

    /// Times the whole of `judge run` on 100 shuffled 3x3 boards, with tile costs and without.
    fn tile_costs(&mut self) {
        let (goal, mut seed) = ("123456780".parse::<Board>().expect("a board"), SEED);
        let (mut board, mut cases) = (goal.clone(), String::from("cases:\n"));
        for _ in 0..100 {
            for _ in 0..1001 {
                seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                board.slide(Move::ALL[(seed >> 62) as usize]);
            }
            cases += &format!("  - {{start: {board}, goal: {goal}}}\n");
        }
        write(self.scratch, "moves/boards.yaml", &cases);
        write(self.scratch, "costs/boards.yaml", &cases);
        write(self.scratch, "costs/suite.yaml", "move_cost: tile\n");
        // A filter turns off the search for uncaught faults, which would hide the proofs' time.
        let run = |words| drop(succeed(&mut judge(self.scratch, &format!("{words} --filter *"))));
        let [moves, costs] = best_times(
            20,
            [("100 3x3 cases", &|| run("run moves")), ("with tile costs", &|| run("run costs"))],
        );
        self.targets.at_most("tile costs / moves", costs / moves, 5.0);
    }

    /// The judge fails unless it finds the baseline's lengths.
    fn seeded_boards(&mut self) {
        let boards = random_boards(SEED, SEEDED_BOARDS);
        let textbook = Textbook::build();
        let lengths = || Vec::from_iter(boards.iter().map(|&tiles| textbook.solve(tiles)));
        let instances = Vec::from_iter(boards.iter().zip(lengths()).map(seeded_instance));
        let total: usize = instances.iter().filter_map(|instance| instance.optimal).sum();
        println!("{SEEDED_BOARDS} random 15-puzzles from seed {SEED}: {total} moves in all");

        let mut judge = self.judge_run(&instances, 1);
        let mut solving = f64::INFINITY;
        self.race("seeded boards, cold / 5-5-5", 0.1, 2, || {
            let (building, searching) = (seconds(Textbook::build), seconds(lengths));
            solving = solving.min(searching);
            (seconds(|| succeed(&mut judge)), building + searching)
        });
        self.memory("seeded boards", &judge, 500);

        // The first round builds the tables. Proofs are remembered by budget, so each has its own.
        let (solver, mut max_nodes) = (Solver::new(1), DEFAULT_MAX_NODES);
        self.race("seeded boards, tables built / 5-5-5", 0.02, 1 + ROUNDS, || {
            max_nodes += 1;
            (seconds(|| solve(&solver, &instances, max_nodes)), solving)
        });
    }

    fn published_boards(&mut self, folder: &Path) {
        let korf_file = "korf100.tsv";
        let korf = read(&folder.join(korf_file));
        let mut judge = self.judge_run(&korf, 1);
        self.race("Korf's 100, cold / 7-7-1", 1.5, ROUNDS, || {
            (seconds(|| succeed(&mut judge)), baseline(folder, korf_file, "7-7-1").wall)
        });

        // The hardest boards leave the largest tables behind.
        let hardest_file = "fifteen_80_moves.tsv";
        let hardest = read(&folder.join(hardest_file));
        let solver = Solver::new(1);
        solve(&solver, &hardest, DEFAULT_MAX_NODES);
        // Proofs are remembered by budget, so each round has its own.
        let mut max_nodes = DEFAULT_MAX_NODES;
        self.race("Korf's 100, tables built / 7-8", 1.25, ROUNDS, || {
            max_nodes += 1;
            let ours = seconds(|| solve(&solver, &korf, max_nodes));
            (ours, baseline(folder, korf_file, "7-8").solving)
        });
        drop(solver);

        let mut judge = self.judge_run(&hardest, 2);
        self.race("80 moves, cold, 2 threads / 7-8", 1.0, ROUNDS, || {
            (seconds(|| succeed(&mut judge)), baseline(folder, hardest_file, "7-8").wall)
        });
        self.memory("80 moves", &judge, 500);

        let large_file = "korf_felner_24puzzle_50.tsv";
        let mut large = read(&folder.join(large_file));
        large.retain(|instance| matches!(instance.id.as_str(), "38" | "40"));
        let mut judge = self.judge_run(&large, 1);
        self.race("24-puzzles 38, 40, cold / 6-6-6-6", 1.5, ROUNDS, || {
            (seconds(|| succeed(&mut judge)), baseline(folder, large_file, "6-6-6-6 38 40").wall)
        });
        self.memory("24-puzzles 38, 40", &judge, 500);

        // Swapped, these have goals whose tables do not fit in memory together.
        let swapped = hardest.iter().chain(&korf).chain(&large).map(Instance::swapped);
        let mixed: Vec<Instance> = swapped.chain(large.iter().cloned()).collect();
        // Backwards, 24-puzzle 38 is past the default budget.
        self.memory("many goals at once", self.judge_run(&mixed, 2).arg("--max-nodes=5e9"), 500);
    }

    /// A command that proves the instances, and fails unless it finds their known lengths.
    fn judge_run(&self, instances: &[Instance], jobs: usize) -> Command {
        let case = |(index, Instance { puzzle, optimal, .. }): (usize, &Instance)| {
            let (start, goal) = (puzzle.start(), puzzle.goal());
            let optimal = optimal.expect("it is solvable");
            format!("- {{name: n{index}, start: {start}, goal: {goal}, optimal: {optimal}}}\n")
        };
        let cases: String = instances.iter().enumerate().map(case).collect();
        let file = self.scratch.join("cases.yaml");
        fs::write(&file, format!("cases:\n{cases}")).expect("the cases are written");
        let mut judge = Command::new(JUDGE);
        judge.arg("run").arg(file).args(["--jobs", &jobs.to_string()]);
        judge
    }

    /// Each round gives our time and the rival's, so that a passing load falls on both.
    fn race(
        &mut self,
        name: &str,
        target: f64,
        rounds: usize,
        mut round: impl FnMut() -> (f64, f64),
    ) {
        let (ours, rival) =
            (0..rounds).map(|_| round()).fold((f64::INFINITY, f64::INFINITY), |best, new| {
                (best.0.min(new.0), best.1.min(new.1))
            });
        show_time("ours", ours);
        show_time("the rival's", rival);
        self.targets.at_most(name, ours / rival, target);
    }

    fn memory(&mut self, name: &str, command: &Command, target: u32) {
        let cost = cost(command);
        assert_eq!(cost.exit_code, 0, "{command:?}");
        self.targets.at_most(&format!("{name}, MiB"), cost.peak_mib, target.into());
    }
}

fn seeded_instance((tiles, moves): (&Tiles, usize)) -> Instance {
    let board =
        |tiles: &[u8]| Board::new(Size::new(4, 4).expect("a size"), tiles).expect("a board");
    let puzzle = Puzzle::new(board(tiles), board(&Vec::from_iter(0..16))).expect("one size");
    Instance { id: puzzle.start().to_string(), puzzle, optimal: Some(moves) }
}

fn baseline(folder: &Path, file: &str, arguments: &str) -> Baseline {
    let mut race = Command::new(folder.join("race"));
    let output = succeed(race.arg(folder.join(file)).args(arguments.split(' ')));
    let text = String::from_utf8([output.stdout, output.stderr].concat()).expect("text");
    let after = |label| {
        let number = text.split_whitespace().skip_while(|&word| word != label).nth(1);
        number.and_then(|number| number.parse().ok()).expect("the baseline prints its times")
    };
    Baseline { wall: after("wall"), solving: after("solve") }
}
