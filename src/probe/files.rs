//! A plan as the files of a suite.

use std::fmt::Write;
use std::time::Duration;

use super::Plan;
use super::sections::Section;
use crate::process::Limits;
use crate::puzzle::Board;
use crate::suite::{Stated, write};

/// Limits within which a plain breadth-first search in Python visits every 3x3 board.
pub const GENEROUS_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: 1 << 30, output: 8 << 20 };

const GIVE_UP_AFTER: usize = 3;

pub struct File {
    pub name: String,
    pub text: String,
    pub cases: usize,
}

/// `command` is the one that makes the same suite again.
pub fn files(plan: &Plan, command: &str) -> Vec<File> {
    let file = |section: &Section| File {
        name: format!("{}.yaml", section.name),
        text: list(section, &plan.main_goal),
        cases: section.entries.len(),
    };
    let defaults = File { name: "suite.yaml".into(), text: defaults(plan, command), cases: 0 };
    [defaults].into_iter().chain(plan.sections.iter().map(file)).collect()
}

fn defaults(plan: &Plan, command: &str) -> String {
    let (goal, limits) = (&plan.main_goal, write::limits(GENEROUS_LIMITS));
    format!(
        r#"# Defaults for every case in this folder. A file or a case may set any of them again.
# Made by `{command}`.
goal: {goal}

# For each run: CPU time and memory enough for a plain, correct search in Python.
limits: {limits}

# After this many time-limits in a row, deeper boards are skipped.
give_up_after: {GIVE_UP_AFTER}

# A program reads the start and then the goal from stdin, a row to a line. For other habits:
# input: {{stdin: "{{start_line}}\n", blank: x}}
# input: {{args: ["{{start_commas}}", "{{goal_commas}}"]}}

# To pass any legal path, or to give a long one a share of the points:
# accept: any
# credit: {{suboptimal: 0.5}}
"#
    )
}

fn list(section: &Section, main_goal: &Board) -> String {
    let mut text: String =
        section.purpose.split_inclusive(". ").map(|line| format!("# {}\n", line.trim())).collect();
    text.push_str("cases:\n");
    for entry in &section.entries {
        let puzzle = &entry.sample.puzzle;
        let _ = writeln!(text, "  - name: {}", entry.name);
        if let Some(description) = &entry.description {
            let _ = writeln!(text, "    description: {}", description.replace(". ", ".\n      "));
        }
        let _ = writeln!(text, "    start: {}", puzzle.start());
        if puzzle.goal() != main_goal {
            let _ = writeln!(text, "    goal: {}", puzzle.goal());
        }
        let optimal = entry.sample.depth.map_or(Stated::Unsolvable, Stated::Moves);
        let _ = writeln!(text, "    optimal: {optimal}");
    }
    text
}
