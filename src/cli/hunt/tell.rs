//! What a hunt found, for the terminal.

use std::io::{self, Write};

use anstyle::AnsiColor;

use crate::probe::{Catch, Goals, Hunt, Quarry};
use crate::report::details;
use crate::report::text::{counted, visible};
use crate::results::CaseRecord;
use crate::verdict::count_moves;

pub fn write(out: &mut dyn Write, name: &str, hunt: &Hunt, quarry: &Quarry) -> io::Result<()> {
    let name = visible(name);
    let boards = counted(quarry.runs, "board");
    let goals = match &hunt.goals {
        Goals::One(goal) => format!("the goal {goal}"),
        Goals::Several(size) => format!("several {size} goals"),
    };
    match &quarry.catch {
        Some(catch) => failure(out, &name, catch, &boards),
        None if quarry.is_proof => {
            writeln!(out, "{name} is right on all {boards}, solvable and unsolvable.")
        }
        None if hunt.all || quarry.runs == 0 => {
            writeln!(out, "The budget ran out after {boards}, so {name} is not proven right.")
        }
        None => writeln!(
            out,
            "No failure: {name} was right on the {boards} that the budget allowed, for {goals}.\n\
             That is no proof: a larger --budget or another --seed tries more."
        ),
    }
}

fn failure(out: &mut dyn Write, name: &str, catch: &Catch, boards: &str) -> io::Result<()> {
    let (problem, result) = (&catch.failure.problem, &catch.failure.result);
    let case = CaseRecord::new(&problem.case, &problem.optimum);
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
    if let Some(first) = catch.first_depth.filter(|&first| Some(first) != case.optimal) {
        write!(out, " The first failure was {} from the goal.", count_moves(first))?;
    }
    if catch.is_shallowest && case.optimal > Some(0) {
        write!(out, "\nEvery shallower board for this goal passes.")?;
    }
    writeln!(out)
}
