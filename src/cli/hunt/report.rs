//! What a hunt found, for the terminal and as JSON.

use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde_json::json;
use tile_core::puzzle::Puzzle;

use crate::judge::hunt::{Counterexample, Estimate, HeuristicReport, Hunt, HuntResult};
use crate::record::Outcome;
use crate::report::details;
use crate::report::text::visible;
use crate::words::counted;

const RED: Style = AnsiColor::Red.on_default().bold();

pub struct Report<'a> {
    /// The program's name.
    pub name: &'a str,
    /// Lines that tell how the hunt was adapted to the program.
    pub notes: Vec<String>,
    pub hunt: &'a Hunt,
    pub found: &'a HuntResult,
    /// The file that the failing board was written to.
    pub saved: Option<&'a Path>,
}

impl Report<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let Report { name, hunt, found, saved, .. } = self;
        let outcome = match found.outcome {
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
        let boards = |puzzle: &Puzzle| json!({"start": puzzle.start(), "goal": puzzle.goal()});
        let report = json!({
            "program": name,
            "outcome": outcome,
            "seed": hunt.seed,
            "goals": found.goals,
            "boards": found.tally.runs,
            "all_to_depth": found.all_to_depth,
            "counterexample": counterexample,
            "depends_on_earlier": Vec::from_iter(found.tally.depend_on_earlier.iter().map(boards)),
            "heuristic": found.heuristic,
        });
        writeln!(out, "{report:#}")
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.notes.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        self.write_outcome(out)?;
        if let boards @ [example, ..] = &self.found.tally.depend_on_earlier[..] {
            let (count, start, goal) =
                (counted(boards.len(), "board"), example.start(), example.goal());
            writeln!(
                out,
                "depends-on-earlier: {count} failed after other boards, and passed in a new process.\n\
                 One has the start {start} and the goal {goal}. Look for state that outlives an answer."
            )?;
        }
        let saved = self.saved.map(|path| visible(&path.display().to_string()));
        saved.map_or(Ok(()), |path| writeln!(out, "Saved as {path}"))
    }

    fn write_outcome(&self, out: &mut dyn Write) -> io::Result<()> {
        let (name, found) = (&visible(self.name), self.found);
        let boards = counted(found.tally.runs, "board");
        if let Some(counterexample) = &found.counterexample {
            return failure(out, name, counterexample, &boards);
        }
        match &found.heuristic {
            Some(HeuristicReport { inconsistent: Some(pair), .. }) => {
                inconsistency(out, name, pair)?;
                return writeln!(out, "Tried {boards}, and it overestimates on none.");
            }
            Some(report) if found.is_proof => {
                writeln!(out, "{name} is right on all {boards} that are solvable.")?;
                return strength(out, report);
            }
            Some(report) if report.boards > 0 => strength(out, report)?,
            _ => {}
        }
        let goals = match &found.goals[..] {
            [goal] => format!("the goal {goal}"),
            several => format!("{} goals", several.len()),
        };
        let reach = found.all_to_depth.map_or(String::new(), |depth| {
            format!(
                "\nThose include every board of up to {} from the goal.",
                counted(depth, "move")
            )
        });
        if found.is_proof {
            writeln!(out, "{name} is right on all {boards}, solvable and unsolvable.")
        } else if found.outcome == Outcome::Undecided {
            writeln!(
                out,
                "The budget ran out after {boards}, so {name} is not proven right.{reach}"
            )
        } else {
            writeln!(
                out,
                "No failure: {name} was right on the {boards} that the budget allowed, for {goals}.{reach}\n\
                 That is no proof: a larger --budget or another --seed tries more."
            )
        }
    }
}

fn failure(
    out: &mut dyn Write,
    name: &str,
    counterexample: &Counterexample,
    boards: &str,
) -> io::Result<()> {
    let (solved_case, result) =
        (&counterexample.failure.solved_case, &counterexample.failure.result);
    let case = solved_case.record();
    let board = match case.optimal {
        Some(cost) if solved_case.has_costs() => {
            format!("a board whose cheapest path costs {cost}")
        }
        Some(depth) => format!("a board of depth {depth}"),
        None if case.solvable => "this board".into(),
        None => "an unsolvable board".into(),
    };
    writeln!(out, "{RED}FAIL{RED:#} {name} on {board}\n")?;
    writeln!(out, "     start: {}\n     goal:  {}\n", case.start, case.goal)?;
    for line in details::in_full(&case, result, false).lines() {
        writeln!(out, "{}", format!("     {line}").trim_end())?;
    }
    write!(out, "\nTried {boards}.")?;
    if let Some(first) =
        counterexample.first_depth.filter(|&first| Some(first) != solved_case.optimum.moves())
    {
        write!(out, " The first failure was {} from the goal.", counted(first, "move"))?;
    }
    if counterexample.is_shallowest && case.optimal > Some(0) {
        write!(out, "\nEvery shallower board for this goal passes.")?;
    }
    writeln!(out)
}

fn inconsistency(out: &mut dyn Write, name: &str, [high, low]: &[Estimate; 2]) -> io::Result<()> {
    writeln!(out, "{RED}FAIL{RED:#} {name} is inconsistent: one move lowers h by more than 1\n")?;
    for Estimate { start, depth, h, .. } in [high, low] {
        writeln!(out, "     {start}   h = {h}, at depth {depth}")?;
    }
    writeln!(out, "     goal: {}\n", high.goal)?;
    writeln!(out, "     With such a heuristic, A* may miss the shortest path unless it expands a")?;
    writeln!(out, "     board again when it finds a shorter way to it.\n")
}

fn strength(out: &mut dyn Write, report: &HeuristicReport) -> io::Result<()> {
    let HeuristicReport { boards, below_manhattan: below, above_manhattan: above, .. } = *report;
    let comparison = match (below, above) {
        (0, 0) => "as informed as",
        (0, _) => "more informed than",
        (_, 0) => "less informed than",
        _ => "neither always more nor always less informed than",
    };
    writeln!(out, "On the boards that were tried, the heuristic is admissible and consistent.")?;
    writeln!(
        out,
        "It is {comparison} Manhattan distance: below it on {}, equal on {}, above it on {above}.",
        counted(below, "board"),
        boards - below - above,
    )?;
    writeln!(
        out,
        "Its mean is {:.2}, where Manhattan distance has {:.2} and the true distance {:.2}.",
        report.mean_h, report.mean_manhattan, report.mean_depth,
    )
}
