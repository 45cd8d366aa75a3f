//! Generates suites.
//!
//! A *trap* is a board on which a model of a faulty search goes wrong. A [`Plan`] holds traps and
//! boards of known depths, or the boards of an [`Import`], and becomes a suite's [`files()`].

mod groups;
mod import;
mod plan;
mod rules;
mod traps;

use std::time::Duration;

use tile_core::answer::{Asked, PathRules};
use tile_core::puzzle::Board;
use tile_core::sampling::STYLES;
use tile_runner::process::Limits;

use self::groups::{CaseGroup, PlannedCase};
pub use self::groups::{basic_groups, random_samples};
pub use self::import::{Import, Imported};
pub use self::plan::{Depths, Goals, Plan};
pub use self::rules::cheapest_cost;
pub use self::traps::traps_until;
use super::suite::{Settings, Stated, parse, write};
use super::yaml::flow_style;
use crate::texts::{Locale, text};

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

/// All the files of a suite. `command` is the one that makes the same suite again.
pub fn files(plan: &Plan, command: &str, settings: &Settings) -> Vec<SuiteFile> {
    let text = defaults(plan, command) + &asking_keys(settings);
    let defaults = SuiteFile { name: "suite.yaml".into(), text, cases: 0 };
    [defaults].into_iter().chain(case_lists(plan, Locale::default())).collect()
}

/// Fails, with the loader's reason, if a suite with these settings would not load.
pub fn check(settings: &Settings) -> Result<(), String> {
    let case = format!("start: ordered\ngoal: 1 2 3 0\n{}", asking_keys(settings));
    parse(&case).map(drop).map_err(|mut errors| errors.swap_remove(0).message)
}

/// The lines of `suite.yaml` that say what is asked for.
fn asking_keys(settings: &Settings) -> String {
    let (mut text, asked, search) = (String::new(), settings.answer, settings.search);
    for (key, value) in rule_keys(settings.rules) {
        text += &format!("\n{key}: {value}\n");
    }
    if asked != Asked::Path {
        text += &format!("\nanswer: {asked}\n");
    }
    if search.is_some() {
        text += &format!("\nsearch: {}\n", write::search(search));
    }
    if search.is_some() && !asked.is_about_search() {
        text += "\n# The count of expanded boards, as programs print it.\n";
        text += "stats: {expanded: '(?i)expanded\\W{1,3}(\\d[\\d,]*\\d|\\d)'}\n";
    }
    text
}

/// The keys that differ from their defaults, with their values. Each is also a flag of `gen`.
pub fn rule_keys(rules: PathRules) -> Vec<(&'static str, String)> {
    let keys = |rules: PathRules| {
        [
            ("directions", flow_style(rules.directions)),
            ("max_depth", flow_style(rules.max_depth)),
            ("move_cost", flow_style(rules.move_cost)),
        ]
    };
    let changed = keys(rules).into_iter().filter(|key| !keys(PathRules::default()).contains(key));
    changed.map(|(key, value)| (key, value.replace('"', ""))).collect()
}

/// A file for each kind of board. They inherit the plan's main goal.
pub fn case_lists(plan: &Plan, locale: Locale) -> impl Iterator<Item = SuiteFile> {
    plan.groups.iter().flat_map(move |group| lists(group, &plan.main_goal, locale))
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

/// The files of a group: none if it is empty, and several if it is very large.
fn lists(group: &CaseGroup, main_goal: &Board, locale: Locale) -> Vec<SuiteFile> {
    let sentences = group.purpose.split_inclusive(". ");
    let comment = String::from_iter(sentences.map(|line| format!("# {}\n", line.trim())));
    let items = Vec::from_iter(group.cases.iter().map(|case| item(case, main_goal, locale)));
    let per_file = MAX_LIST_BYTES / items.iter().map(String::len).max().unwrap_or(1);
    let file = |(part, number): (&[String], usize)| {
        let suffix = if part.len() == items.len() { String::new() } else { format!("-{number}") };
        let text = format!("{comment}cases:\n{}", part.concat());
        SuiteFile { name: format!("{}{suffix}.yaml", group.name), text, cases: part.len() }
    };
    items.chunks(per_file).zip(1..).map(file).collect()
}

fn item(case: &PlannedCase, main_goal: &Board, locale: Locale) -> String {
    let PlannedCase { name, description, trap, sample, optimal } = case;
    let trap = trap.map(|(flaw, orders)| {
        text!(
            locale,
            "trap",
            name = flaw.name,
            flaw = flaw.description,
            orders = orders,
            tried = STYLES.len()
        )
    });
    let description =
        description.iter().cloned().chain(trap).reduce(|kind, trap| kind + ". " + &trap);
    let puzzle = &sample.puzzle;
    // An imported board may be too hard for its depth to be known.
    let unsolvable = (!puzzle.is_solvable()).then_some(Stated::Unsolvable);
    let optimal = unsolvable.or(optimal.map(Stated::Moves));
    let keys = [
        Some(format!("name: {name}")),
        description
            .as_ref()
            .map(|text| format!("description: {}", text.replace(". ", ".\n      "))),
        Some(format!("start: {}", puzzle.start())),
        (puzzle.goal() != main_goal).then(|| format!("goal: {}", puzzle.goal())),
        optimal.map(|optimal| format!("optimal: {optimal}")),
    ];
    format!("  - {}\n", Vec::from_iter(keys.into_iter().flatten()).join("\n    "))
}
