//! A plan as the files of a suite.

use std::fmt::Write;
use std::time::Duration;

use tile_core::answer::Asked;
use tile_core::puzzle::Board;
use tile_runner::process::Limits;

use super::Plan;
use super::sections::{CaseGroup, PlannedCase};
use crate::lab::suite::{Settings, Stated, write};

/// Limits within which a plain breadth-first search in Python visits every 3x3 board.
pub const GENEROUS_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: 1 << 30, output: 8 << 20 };

pub const GIVE_UP_AFTER: usize = 3;

/// A longer list is split, as a case file may have 2 MiB at most.
const MAX_LIST_BYTES: usize = 1 << 20;

pub struct SuiteFile {
    pub name: String,
    pub text: String,
    pub cases: usize,
}

/// `command` is the one that makes the same suite again. Of `asked`, only what an answer must
/// give is written.
pub fn files(plan: &Plan, command: &str, asked: &Settings) -> Vec<SuiteFile> {
    let defaults = SuiteFile {
        name: "suite.yaml".into(),
        text: defaults(plan, command) + &answer_keys(asked),
        cases: 0,
    };
    [defaults].into_iter().chain(case_lists(plan)).collect()
}

/// A file for each kind of board. They inherit the plan's main goal.
pub fn case_lists(plan: &Plan) -> impl Iterator<Item = SuiteFile> {
    plan.sections.iter().flat_map(|section| lists(section, &plan.main_goal))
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

fn answer_keys(asked: &Settings) -> String {
    let mut text = String::new();
    if asked.answer != Asked::Path {
        let _ = write!(text, "\nanswer: {}\n", asked.answer);
    }
    if asked.search.is_some() {
        let _ = write!(text, "\nsearch: {}\n", write::search(asked.search));
    }
    if asked.search.is_some() && !asked.answer.is_about_search() {
        text.push_str("\n# The count of expanded boards, as programs print it.\n");
        text.push_str("stats: {expanded: '(?i)expanded\\W{1,3}(\\d[\\d,]*\\d|\\d)'}\n");
    }
    text
}

fn lists(section: &CaseGroup, main_goal: &Board) -> Vec<SuiteFile> {
    let comment: String =
        section.purpose.split_inclusive(". ").map(|line| format!("# {}\n", line.trim())).collect();
    let items = Vec::from_iter(section.entries.iter().map(|entry| item(entry, main_goal)));
    let per_file = MAX_LIST_BYTES / items.iter().map(String::len).max().unwrap_or(1);
    let file = |(part, number): (&[String], usize)| SuiteFile {
        name: if part.len() == items.len() {
            format!("{}.yaml", section.name)
        } else {
            format!("{}-{number}.yaml", section.name)
        },
        text: format!("{comment}cases:\n{}", part.concat()),
        cases: part.len(),
    };
    items.chunks(per_file).zip(1..).map(file).collect()
}

fn item(PlannedCase { name, description, sample }: &PlannedCase, main_goal: &Board) -> String {
    let puzzle = &sample.puzzle;
    let mut text = format!("  - name: {name}\n");
    if let Some(description) = description {
        let _ = writeln!(text, "    description: {}", description.replace(". ", ".\n      "));
    }
    let _ = writeln!(text, "    start: {}", puzzle.start());
    if puzzle.goal() != main_goal {
        let _ = writeln!(text, "    goal: {}", puzzle.goal());
    }
    // An imported board may be too hard for its depth to be known.
    let optimal = if puzzle.is_solvable() {
        sample.depth.map(Stated::Moves)
    } else {
        Some(Stated::Unsolvable)
    };
    if let Some(optimal) = optimal {
        let _ = writeln!(text, "    optimal: {optimal}");
    }
    text
}
