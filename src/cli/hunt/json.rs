//! What a hunt found, as JSON.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use tile_core::puzzle::Puzzle;

use crate::judge::hunt::{Estimate, HeuristicReport, Hunt, HuntResult};
use crate::record::Outcome;

/// `saved` is the file that the failing board was written to.
pub fn write(
    out: &mut dyn Write,
    name: &str,
    hunt: &Hunt,
    found: &HuntResult,
    saved: Option<&Path>,
) -> io::Result<()> {
    let outcome = match found.outcome(hunt) {
        Outcome::Failed => "failed",
        Outcome::AllAccepted if found.is_proof => "proven",
        Outcome::AllAccepted => "nothing-found",
        _ => "undecided",
    };
    let counterexample = found.counterexample.as_ref().map(|counterexample| {
        json!({
            "case": counterexample.failure.solved_case.record(),
            "result": counterexample.failure.result,
            "first_depth": counterexample.first_depth,
            "is_shallowest": counterexample.is_shallowest,
            "saved": saved.map(|path| path.display().to_string()),
        })
    });
    let report = json!({
        "program": name,
        "outcome": outcome,
        "seed": hunt.seed,
        "goals": found.goals,
        "boards": found.runs,
        "all_to_depth": found.all_to_depth,
        "counterexample": counterexample,
        "depends_on_earlier": Vec::from_iter(found.depend_on_earlier.iter().map(puzzle)),
        "heuristic": found.heuristic.as_ref().map(heuristic),
    });
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

fn puzzle(puzzle: &Puzzle) -> Value {
    json!({"start": puzzle.start(), "goal": puzzle.goal()})
}

fn heuristic(report: &HeuristicReport) -> Value {
    let estimate = |Estimate { puzzle, depth, h }: &Estimate| json!({"start": puzzle.start(), "goal": puzzle.goal(), "depth": depth, "h": h});
    json!({
        "inconsistent": report.inconsistent.as_ref().map(|pair| pair.each_ref().map(estimate)),
        "boards": report.boards,
        "mean_h": report.mean_h,
        "mean_manhattan": report.mean_manhattan,
        "mean_depth": report.mean_depth,
        "below_manhattan": report.below_manhattan,
        "above_manhattan": report.above_manhattan,
    })
}
