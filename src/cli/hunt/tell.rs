//! What a hunt found, for the terminal.

use std::io::{self, Write};

use anstyle::AnsiColor;

use super::tell_heuristic;
use crate::judge::hunt::{Counterexample, Hunt, HuntResult};
use crate::report::details;
use crate::report::text::{counted, visible};

pub fn write(
    out: &mut dyn Write,
    name: &str,
    hunt: &Hunt,
    hunt_result: &HuntResult,
) -> io::Result<()> {
    outcome(out, &visible(name), hunt, hunt_result)?;
    let Some(example) = hunt_result.depend_on_earlier.first() else { return Ok(()) };
    writeln!(
        out,
        "depends-on-earlier: {} failed after other boards, and passed in a new process.\n\
         One has the start {} and the goal {}. Look for state that outlives an answer.",
        counted(hunt_result.depend_on_earlier.len(), "board"),
        example.start(),
        example.goal(),
    )
}

fn outcome(
    out: &mut dyn Write,
    name: &str,
    hunt: &Hunt,
    hunt_result: &HuntResult,
) -> io::Result<()> {
    let boards = counted(hunt_result.runs, "board");
    let goals = match &hunt_result.goals[..] {
        [goal] => format!("the goal {goal}"),
        several => format!("{} goals", several.len()),
    };
    let reach = hunt_result.all_to_depth.map_or(String::new(), |depth| {
        format!("\nThose include every board of up to {} from the goal.", counted(depth, "move"))
    });
    if let Some(report) = &hunt_result.heuristic
        && hunt_result.counterexample.is_none()
    {
        if let Some(pair) = &report.inconsistent {
            tell_heuristic::inconsistency(out, name, pair)?;
            return writeln!(out, "Tried {boards}, and it overestimates on none.");
        } else if hunt_result.is_proof {
            writeln!(out, "{name} is right on all {boards} that are solvable.")?;
            return tell_heuristic::strength(out, report);
        } else if report.boards > 0 {
            tell_heuristic::strength(out, report)?;
        }
    }
    match &hunt_result.counterexample {
        Some(counterexample) => failure(out, name, counterexample, &boards),
        None if hunt_result.is_proof => {
            writeln!(out, "{name} is right on all {boards}, solvable and unsolvable.")
        }
        None if hunt.all || hunt_result.runs == 0 => {
            writeln!(
                out,
                "The budget ran out after {boards}, so {name} is not proven right.{reach}"
            )
        }
        None => writeln!(
            out,
            "No failure: {name} was right on the {boards} that the budget allowed, for {goals}.{reach}\n\
             That is no proof: a larger --budget or another --seed tries more."
        ),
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
        Some(depth) => format!("a board of depth {depth}"),
        None if case.solvable => "this board".into(),
        None => "an unsolvable board".into(),
    };
    let red = AnsiColor::Red.on_default().bold();
    writeln!(out, "{red}FAIL{red:#} {name} on {board}\n")?;
    writeln!(out, "     start: {}\n     goal:  {}\n", case.start, case.goal)?;
    for line in details::in_full(&case, result, false).lines() {
        writeln!(out, "{}", format!("     {line}").trim_end())?;
    }
    write!(out, "\nTried {boards}.")?;
    if let Some(first) = counterexample.first_depth.filter(|&first| Some(first) != case.optimal) {
        write!(out, " The first failure was {} from the goal.", counted(first, "move"))?;
    }
    if counterexample.is_shallowest && case.optimal > Some(0) {
        write!(out, "\nEvery shallower board for this goal passes.")?;
    }
    writeln!(out)
}
