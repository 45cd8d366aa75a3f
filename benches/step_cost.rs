//! Sweeps A*'s step cost over `cases/fifteen`, and prints a table.

use std::process::Command;

use serde_json::Value;

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
const STEP_COSTS: [&str; 9] = ["-1", "-0.75", "-0.5", "-0.25", "0", "0.25", "0.5", "0.75", "1"];

#[derive(Default)]
struct Totals {
    solved: usize,
    generated: f64,
    seconds: f64,
    moves: f64,
    optimal: f64,
}

fn main() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/cases/fifteen");
    let output = Command::new(JUDGE).args(["run", cases, "--json", "-"]).output();
    let record: Value = serde_json::from_slice(&output.expect("judge runs").stdout).expect("JSON");
    let cases = record["cases"].as_array().expect("a list of cases");
    let solvable: Vec<&Value> = cases.iter().filter(|case| case["optimal"].is_u64()).collect();

    println!("| Step cost | Solved | Nodes generated | Time | Moves / optimum |");
    println!("|---|---|---|---|---|");
    for step_cost in STEP_COSTS {
        let mut totals = Totals::default();
        for case in &solvable {
            totals.add(case, step_cost);
        }
        let Totals { solved, generated, seconds, moves, optimal } = totals;
        let (count, ratio) = (solvable.len(), moves / optimal);
        println!(
            "| {step_cost} | {solved} of {count} | {generated} | {seconds:.2} s | {ratio:.2} |"
        );
    }
}

impl Totals {
    fn add(&mut self, case: &Value, step_cost: &str) {
        let board = |key: &str| case[key].as_str().expect("a board");
        let mut judge = Command::new(JUDGE);
        judge.args(["solve", "--algorithm", "astar", "--step-cost", step_cost, "--stats"]);
        judge.args(["--max-nodes", "2000000", "--start", board("start"), "--goal", board("goal")]);
        let stats = String::from_utf8(judge.output().expect("judge runs").stderr).expect("text");
        let stat = |name: &str| -> Option<f64> {
            let value = stats.lines().find_map(|line| line.strip_prefix(name))?;
            value.trim().trim_end_matches('s').parse().ok()
        };
        self.generated += stat("generated:").expect("a count");
        self.seconds += stat("time:").expect("a time");
        if let Some(moves) = stat("moves:") {
            self.solved += 1;
            self.moves += moves;
            self.optimal += case["optimal"].as_f64().expect("a length");
        }
    }
}
