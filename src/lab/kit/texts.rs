//! Fills in the templates in `texts/`. Every figure and number in them comes from the lab's cases.

use maud::html;
use tile_core::answer::lab_format;
use tile_core::puzzle::{Parity, Puzzle};

use super::cases::{Example, LabCases};
use super::starters::Starter;
use crate::lab::figure;
use crate::lab::generate::{GENEROUS_LIMITS, GIVE_UP_AFTER};
use crate::lab::suite::{Input, write};

pub const SUITE_DEFAULTS: &str = include_str!("texts/suite.yaml");
pub const HIDDEN_DEFAULTS: &str = include_str!("texts/hidden.yaml");

/// The texts in one human language.
pub struct Locale {
    pub key: &'static str,
    pub(super) handout: &'static str,
    pub(super) teachers_note: &'static str,
    start_caption: &'static str,
    goal_caption: &'static str,
    step_caption: &'static str,
}

pub const LOCALES: &[Locale] = &[
    Locale {
        key: "en",
        handout: include_str!("texts/en/handout.html"),
        teachers_note: include_str!("texts/en/note.md"),
        start_caption: "Start",
        goal_caption: "Goal",
        step_caption: "Step {{step}}",
    },
    Locale {
        key: "zh",
        handout: include_str!("texts/zh/handout.html"),
        teachers_note: include_str!("texts/zh/note.md"),
        start_caption: "初始状态",
        goal_caption: "目标状态",
        step_caption: "第 {{step}} 步",
    },
];

/// Replaces each `{{name}}`. No value is a user's own text, so none needs escaping.
pub fn fill(template: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&["{{", name, "}}"].concat(), value)
    })
}

/// The values that students may see.
pub fn public_values(
    cases: &LabCases,
    starters: &[(String, &Starter)],
    locale: &Locale,
) -> Vec<(&'static str, String)> {
    let (solvable, unsolvable) = (&cases.solvable_example, &cases.unsolvable_example);
    let (goal, size) = (solvable.puzzle.goal(), solvable.puzzle.size());
    vec![
        ("rows", size.rows().to_string()),
        ("columns", size.columns().to_string()),
        ("tiles", (size.cells() - 1).to_string()),
        ("input_lines", (2 * size.rows()).to_string()),
        ("goal", goal.to_string()),
        ("goal_figure", figure::board(locale.goal_caption, goal).into_string()),
        ("goal_total", Parity::of(goal).total().to_string()),
        ("example_id", format!("public/{}", solvable.id)),
        ("example_moves", solvable.moves.len().to_string()),
        ("example_figure", path_figure(solvable, locale)),
        ("example_input", input(&solvable.puzzle)),
        ("example_output", lab_format(solvable.puzzle.start(), &solvable.moves)),
        ("unsolvable_id", format!("public/{}", unsolvable.id)),
        ("unsolvable_input", input(&unsolvable.puzzle)),
        ("unsolvable_total", Parity::of(unsolvable.puzzle.start()).total().to_string()),
        ("all_cases", cases.depths().count().to_string()),
        ("public_cases", cases.public.cases().to_string()),
        ("hidden_cases", cases.hidden.cases().to_string()),
        ("unsolvable_cases", cases.depths().filter(Option::is_none).count().to_string()),
        ("deepest", cases.depths().flatten().max().unwrap_or(0).to_string()),
        ("limits", write::limits(GENEROUS_LIMITS)),
        ("seconds", GENEROUS_LIMITS.time.as_secs().to_string()),
        ("memory", (GENEROUS_LIMITS.memory >> 20).to_string()),
        ("give_up_after", GIVE_UP_AFTER.to_string()),
        ("starter_rows", starter_rows(starters)),
        ("style", include_str!("texts/handout.css").to_owned()),
    ]
}

/// What the judge gives a program on stdin.
fn input(puzzle: &Puzzle) -> String {
    Input::default().render(puzzle).stdin
}

fn path_figure(example: &Example, locale: &Locale) -> String {
    let draw = |(step, board): (usize, _)| {
        let caption = if step == 0 { locale.start_caption } else { locale.step_caption };
        figure::board(&fill(caption, &[("step", step.to_string())]), &board).into_string()
    };
    example.puzzle.start().walk(&example.moves).enumerate().map(draw).collect()
}

fn starter_rows(starters: &[(String, &Starter)]) -> String {
    let rows = html! {
        @for (folder, starter) in starters {
            tr {
                td { (starter.language) }
                td { code { (folder) "/" (starter.file) } }
                td { code { "judge run cases " (folder) } }
            }
            "\n"
        }
    };
    rows.into_string()
}
