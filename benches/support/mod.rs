//! What the benchmarks share: timing commands, and comparing ratios with their targets.
#![allow(dead_code, reason = "each benchmark uses a part of it")]

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::time::Instant;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Prints each figure beside its target, and remembers a miss.
#[derive(Default)]
pub struct Targets {
    missed: bool,
}

impl Targets {
    pub fn at_most(&mut self, name: &str, figure: f64, target: f64) {
        self.show(name, figure, &format!("at most {target}"), figure <= target);
    }

    pub fn at_least(&mut self, name: &str, figure: f64, target: f64) {
        self.show(name, figure, &format!("at least {target}"), figure >= target);
    }

    fn show(&mut self, name: &str, figure: f64, target: &str, is_met: bool) {
        self.missed |= !is_met;
        println!("{name:<44}{figure:>9.2}    {target}: {}", if is_met { "met" } else { "MISSED" });
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// Each contender's best time. They take turns, so that a passing load falls on all.
pub fn best_times<const N: usize>(rounds: usize, contenders: [(&str, &dyn Fn()); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, (_, contender)) in best.iter_mut().zip(&contenders) {
            *best = best.min(seconds(contender));
        }
    }
    best.iter().zip(contenders).for_each(|(&best, (name, _))| show_time(name, best));
    best
}

pub fn show_time(name: &str, seconds: f64) {
    println!("{name:<44}{seconds:>9.4} s");
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().expect("the command starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// `judge` with these words, in `folder`.
pub fn judge(folder: &Path, words: &str) -> Command {
    let mut judge = Command::new(JUDGE);
    judge.args(words.split(' ')).current_dir(folder);
    judge
}

pub struct Cost {
    pub exit_code: i32,
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_mib: f64,
}

/// Measured by GNU time.
pub fn cost(command: &Command) -> Cost {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%e %U %S %M"]).arg(command.get_program()).args(command.get_args());
    timed.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let output = timed.output().expect("GNU time is installed");
    let stderr = String::from_utf8_lossy(&output.stderr);
    let words = stderr.lines().last().expect("a line of figures").split(' ');
    let figures: Vec<f64> = words.map(|word| word.parse().expect("a figure")).collect();
    Cost {
        exit_code: output.status.code().expect("an exit code"),
        seconds: figures[0],
        cpu_seconds: figures[1] + figures[2],
        peak_mib: figures[3] / 1024.0,
    }
}

pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is made");
    fs::write(path, content).expect("the file is written");
}

/// The case and a right answer for each of `count` boards, a seeded random walk away from the goal.
pub fn solved_cases(count: usize) -> impl Iterator<Item = (String, String)> {
    use tile_judge::{Board, Move, Puzzle, Solution, solve};
    let goal: Board = "123804765".parse().expect("a board");
    let (mut start, mut seed) = (goal.clone(), 1_u64);
    (0..count).map(move |_| {
        for _ in 0..100 {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            start = start.after(Move::ALL[(seed >> 62) as usize]).unwrap_or(start.clone());
        }
        let puzzle = Puzzle::new(start.clone(), goal.clone()).expect("one size");
        let Solution::Optimal(path) = solve(&puzzle) else { panic!("a walk leads back") };
        let rows = |board: &Board| board.to_string().replace(" / ", "\n");
        let (mut answer, mut board) = (format!("initial\n{}\n", rows(&start)), start.clone());
        for (step, way) in (1..).zip(path) {
            board = board.after(way).expect("a legal move");
            answer += &format!("step {step}\n{}\n", rows(&board));
        }
        (format!("start: {start}\ngoal: {goal}\n"), answer)
    })
}
