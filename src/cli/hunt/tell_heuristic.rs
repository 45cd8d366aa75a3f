//! What a hunt found out about a heuristic, for the terminal.

use std::io::{self, Write};

use anstyle::AnsiColor;

use crate::judge::hunt::{Estimate, HeuristicReport};
use crate::report::text::counted;

pub fn inconsistency(
    out: &mut dyn Write,
    name: &str,
    [high, low]: &[Estimate; 2],
) -> io::Result<()> {
    let red = AnsiColor::Red.on_default().bold();
    writeln!(out, "{red}FAIL{red:#} {name} is inconsistent: one move lowers h by more than 1\n")?;
    for Estimate { puzzle, depth, h } in [high, low] {
        writeln!(out, "     {}   h = {h}, at depth {depth}", puzzle.start())?;
    }
    writeln!(out, "     goal: {}\n", high.puzzle.goal())?;
    writeln!(out, "     With such a heuristic, A* may miss the shortest path unless it expands a")?;
    writeln!(out, "     board again when it finds a shorter way to it.\n")
}

pub fn strength(out: &mut dyn Write, report: &HeuristicReport) -> io::Result<()> {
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
