//! How surely `--tolerance cpu=1.5` decides while another core is busy: an unchanged solver must
//! always pass, and one that does twice the work must always fail. Exits with 1 otherwise.

mod support;

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;
use support::{Targets, judge, seconds, succeed, write};

const TRIALS: usize = 50;
const CASES: usize = 8;
/// The total is then not far above the least that the judge measures, where noise counts most.
const SECONDS_FOR_A_CASE: f64 = 0.02;

/// Its work is like a search's: dependent reads and writes, all over a table of 1 MiB.
const SOLVER: &str = r#"
#include <stdio.h>
#include <stdlib.h>
static unsigned table[1 << 18];
int main(int count, char **words) {
    unsigned state = 1;
    for (long steps = atol(words[1]); steps > 0; steps--) {
        state = state * 1664525u + 1013904223u + table[state >> 14]++;
    }
    fprintf(stderr, "%u\n", state);
    puts("UULDR");
}
"#;

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    prepare(folder);
    let is_done = AtomicBool::new(false);
    let [unchanged, doubled] = thread::scope(|scope| {
        scope.spawn(|| keep_a_core_busy(&is_done));
        let trials = scope.spawn(|| ["unchanged", "doubled"].map(|name| trials(folder, name)));
        let outcomes = trials.join();
        is_done.store(true, Ordering::Relaxed);
        outcomes.expect("the trials ran")
    });
    let count = |trials: &[(i32, String)], code: i32, status: &str| {
        trials.iter().filter(|trial| **trial == (code, status.to_owned())).count() as f64
    };
    let mut targets = Targets::default();
    targets.at_least("an unchanged solver passes", count(&unchanged, 0, "within"), TRIALS as f64);
    targets.at_least("twice the work fails", count(&doubled, 1, "exceeded"), TRIALS as f64);
    targets.exit_code()
}

fn prepare(folder: &Path) {
    write(folder, "solver.c", SOLVER);
    succeed(Command::new("cc").args(["-O2", "solver.c", "-o", "solver"]).current_dir(folder));
    let cases = ["{}"; CASES].join(", ");
    write(folder, "cases.yaml", format!("start: 283164705\ngoal: 123804765\ncases: [{cases}]"));

    let trial_steps = 10_000_000;
    let mut solver = Command::new(folder.join("solver"));
    solver.arg(trial_steps.to_string());
    let time = (0..5).map(|_| seconds(|| succeed(&mut solver))).fold(f64::INFINITY, f64::min);
    let steps = (f64::from(trial_steps) * SECONDS_FOR_A_CASE / time) as u64;
    for (name, new_steps) in [("unchanged", steps), ("doubled", 2 * steps)] {
        let variants =
            format!("new: {{command: ./solver {new_steps}}}\nold: {{command: ./solver {steps}}}");
        write(folder, &format!("{name}.yaml"), variants);
    }
}

/// Each trial's exit code, and the status of its check.
fn trials(folder: &Path, name: &str) -> Vec<(i32, String)> {
    let words =
        format!("run cases.yaml --variants {name}.yaml --against old --tolerance cpu=1.5 --json -");
    let mut ratios = Vec::new();
    let trial = |_| {
        let output = judge(folder, &words).output().expect("the judge starts");
        let results: Value = serde_json::from_slice(&output.stdout).expect("results");
        let check = &results["submissions"][0]["effort"][0];
        let total = |key: &str| check[key].as_f64().expect("a total");
        ratios.push(total("now") / total("before"));
        let status = check["status"].as_str().expect("a status").to_owned();
        (output.status.code().expect("an exit code"), status)
    };
    let trials = (0..TRIALS).map(trial).collect();
    ratios.sort_by(f64::total_cmp);
    println!("{name}: ratios from {:.2} to {:.2}", ratios[0], ratios[TRIALS - 1]);
    trials
}

/// It runs through more memory than a core's cache holds, as a compiler beside the judge would.
fn keep_a_core_busy(is_done: &AtomicBool) {
    let mut memory = vec![0_u64; 8 << 20];
    while !is_done.load(Ordering::Relaxed) {
        memory.iter_mut().for_each(|word| *word = word.wrapping_mul(3).wrapping_add(1));
        black_box(&memory);
    }
}
