//! Makes a whole lab: the teacher's cases and note, and the folder that students are given.
//!
//! Every figure and number in the templates in `texts/` is filled in from the lab's cases.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use maud::{Markup, html};
use tile_core::answer::lab_format;
use tile_core::puzzle::{Board, Move, Parity, Puzzle};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};

use super::generate::{GENEROUS_LIMITS, GIVE_UP_AFTER, Goals, Plan, case_lists};
use super::suite::{Input, write};
use crate::texts::{Locale, text};

pub const TEACHERS_NOTE: &str = "README.md";

const PUBLIC_CASES: usize = 20;
const HIDDEN_CASES: usize = 80;
/// The public cases owe nothing to the lab's seed, so that they cannot give it away.
/// No teacher would type this seed, which matters as equal seeds would choose the same boards.
const PUBLIC_SEED: u64 = u64::MAX;
/// Enough moves to show the format, and few enough for one row of figures.
const EXAMPLE_MOVES: usize = 3;

/// A program that reads a puzzle and prints a path, but does not search.
#[derive(PartialEq, Eq)]
pub struct Starter {
    /// The key of its language, as in `--languages`.
    pub key: &'static str,
    language: &'static str,
    file: &'static str,
    source: &'static str,
}

macro_rules! starter {
    ($key:literal, $language:literal, $file:literal) => {
        Starter {
            key: $key,
            language: $language,
            file: $file,
            source: include_str!(concat!("starters/", $file)),
        }
    };
}

pub const STARTERS: &[Starter] = &[
    starter!("python", "Python", "solver.py"),
    starter!("c", "C", "solver.c"),
    starter!("cpp", "C++", "solver.cpp"),
    starter!("java", "Java", "Solver.java"),
    starter!("javascript", "JavaScript", "solver.js"),
    starter!("rust", "Rust", "solver.rs"),
];

/// Returns the templates of the hand-out and of the teacher's note.
fn templates(locale: Locale) -> (&'static str, &'static str) {
    match locale {
        Locale::En => (include_str!("texts/en/handout.html"), include_str!("texts/en/note.md")),
        Locale::Zh => (include_str!("texts/zh/handout.html"), include_str!("texts/zh/note.md")),
    }
}

pub struct Kit {
    /// Each file's path within the lab, and its text.
    pub files: Vec<(String, String)>,
    pub public_cases: usize,
    pub hidden_cases: usize,
}

impl Kit {
    /// `seed` decides the hidden cases, and the first of the `starters` is the one in `starter`.
    pub fn new(goal: &Board, seed: u64, starters: &[&Starter], locale: Locale) -> Result<Kit> {
        let (cases, starters) = (LabCases::new(goal, seed)?, with_folders(starters));
        let mut values = public_values(&cases, &starters, locale);
        let (handout, teachers_note) = templates(locale);
        let mut files = Vec::new();

        let defaults = fill(include_str!("texts/suite.yaml"), &values);
        for suite in ["cases", "students/cases"] {
            files.push((format!("{suite}/suite.yaml"), defaults.clone()));
            files.extend(case_files(&format!("{suite}/public"), &cases.public, locale));
        }
        files.push(("students/handout.html".into(), fill(handout, &values)));
        for (folder, starter) in &starters {
            files.push((format!("students/{folder}/{}", starter.file), starter.source.into()));
        }

        // The students' files are complete, so only the teacher's can hold the seed.
        values.push(("command", format!("judge init DIR --goal \"{goal}\" --seed {seed}")));
        let defaults = fill(include_str!("texts/hidden.yaml"), &values);
        files.push(("cases/hidden/suite.yaml".into(), defaults));
        files.extend(case_files("cases/hidden", &cases.hidden, locale));
        files.push((TEACHERS_NOTE.into(), fill(teachers_note, &values)));
        Ok(Kit { files, public_cases: cases.public.cases(), hidden_cases: cases.hidden.cases() })
    }
}

fn case_files(folder: &str, plan: &Plan, locale: Locale) -> impl Iterator<Item = (String, String)> {
    case_lists(plan, locale).map(move |file| (format!("{folder}/{}", file.name), file.text))
}

/// Gives each language one folder, as a folder with several programs has no clear entry point.
/// The first is called `starter`.
fn with_folders<'a>(chosen: &[&'a Starter]) -> Vec<(String, &'a Starter)> {
    let mut placed: Vec<(String, &Starter)> = Vec::new();
    for &starter in chosen {
        if placed.is_empty() {
            placed.push(("starter".into(), starter));
        } else if placed.iter().all(|(_, earlier)| *earlier != starter) {
            placed.push((format!("starter-{}", starter.key), starter));
        }
    }
    placed
}

/// A lab's cases, and the two public ones that its hand-out shows.
struct LabCases {
    public: Plan,
    hidden: Plan,
    /// An id within the public cases, and its puzzle.
    solvable_example: (String, Puzzle),
    unsolvable_example: (String, Puzzle),
    /// A shortest path for the solvable example.
    moves: Vec<Move>,
}

impl LabCases {
    fn new(goal: &Board, seed: u64) -> Result<LabCases> {
        // At most a quarter of all boards, so that the smallest puzzle has some left to hide.
        let boards = (1..=goal.size().cells()).fold(1, usize::saturating_mul);
        let (goals, count) = (Goals::One(goal.clone()), PUBLIC_CASES.min(boards / 4));
        let public = Plan::mixed(&goals, PUBLIC_SEED, count, &HashSet::new());

        let unsolvable = public.samples().find(|(_, sample)| sample.depth.is_none());
        let (id, sample) =
            unsolvable.context("no public case is unsolvable, and the hand-out needs one")?;
        let unsolvable_example = (id, sample.puzzle.clone());
        // A path of one move looks just like the input.
        let candidates = public.samples().filter(|(_, sample)| sample.depth >= Some(2));
        let (id, sample) = candidates
            .min_by_key(|(_, sample)| sample.depth.map(|depth| depth.abs_diff(EXAMPLE_MOVES)))
            .context("no public case is fit to be the hand-out's example")?;
        let puzzle = sample.puzzle.clone();
        let Solution::Optimal(moves) = Solver::default().solve(&puzzle, DEFAULT_MAX_NODES) else {
            bail!("cannot solve {id}, the hand-out's example");
        };

        // The example also solves every board on its path, so none of those may be hidden.
        let on_the_path = puzzle.start().walk(&moves).map(|board| puzzle.continued_from(board));
        let shown = public.samples().map(|(_, sample)| sample.puzzle.clone()).chain(on_the_path);
        let shown = shown.filter(|puzzle| puzzle.start() != goal).collect();
        let hidden = Plan::mixed(&goals, seed, HIDDEN_CASES, &shown).with_secret_names(seed);
        Ok(LabCases { public, hidden, solvable_example: (id, puzzle), unsolvable_example, moves })
    }
}

/// Replaces each `{{name}}`. No value is a user's own text, so none needs escaping.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&["{{", name, "}}"].concat(), value)
    })
}

/// The values that students may see.
fn public_values(
    cases: &LabCases,
    starters: &[(String, &Starter)],
    locale: Locale,
) -> Vec<(&'static str, String)> {
    let (solvable_id, solvable) = &cases.solvable_example;
    let (unsolvable_id, unsolvable) = &cases.unsolvable_example;
    let (goal, size) = (solvable.goal(), solvable.size());
    let samples = cases.public.samples().chain(cases.hidden.samples());
    let depths = Vec::from_iter(samples.map(|(_, sample)| sample.depth));
    let input = |puzzle| Input::default().render(puzzle).stdin;
    vec![
        ("locale", locale.to_string()),
        ("rows", size.rows().to_string()),
        ("columns", size.columns().to_string()),
        ("tiles", (size.cells() - 1).to_string()),
        ("input_lines", (2 * size.rows()).to_string()),
        ("goal", goal.to_string()),
        ("goal_figure", board_figure(&text!(locale, "goal-caption"), goal).into_string()),
        ("goal_total", Parity::of(goal).total().to_string()),
        ("example_id", format!("public/{solvable_id}")),
        ("example_moves", cases.moves.len().to_string()),
        ("example_figure", path_figure(solvable.start(), &cases.moves, locale)),
        ("example_input", input(solvable)),
        ("example_output", lab_format(solvable.start(), &cases.moves)),
        ("unsolvable_id", format!("public/{unsolvable_id}")),
        ("unsolvable_input", input(unsolvable)),
        ("unsolvable_total", Parity::of(unsolvable.start()).total().to_string()),
        ("all_cases", depths.len().to_string()),
        ("public_cases", cases.public.cases().to_string()),
        ("hidden_cases", cases.hidden.cases().to_string()),
        ("unsolvable_cases", depths.iter().filter(|depth| depth.is_none()).count().to_string()),
        ("deepest", depths.iter().flatten().max().unwrap_or(&0).to_string()),
        ("limits", write::limits(GENEROUS_LIMITS)),
        ("seconds", GENEROUS_LIMITS.time.as_secs().to_string()),
        ("memory", (GENEROUS_LIMITS.memory >> 20).to_string()),
        ("give_up_after", GIVE_UP_AFTER.to_string()),
        ("starter_rows", starter_rows(starters)),
        ("style", include_str!("texts/handout.css").to_owned()),
    ]
}

/// A board as an HTML table, for a page that is printed. The page's style sheet lays it out.
pub(super) fn board_figure(caption: &str, board: &Board) -> Markup {
    html! {
        table {
            caption { (caption) }
            @for row in board.tiles().chunks(board.size().columns()) {
                tr { @for &tile in row { td { @if tile != 0 { (tile) } } } }
            }
        }
    }
}

pub(super) fn path_figure(start: &Board, moves: &[Move], locale: Locale) -> String {
    let draw = |(step, board): (usize, _)| {
        let caption = match step {
            0 => text!(locale, "start-caption"),
            _ => text!(locale, "step-caption", step = step),
        };
        board_figure(&caption, &board).into_string()
    };
    start.walk(moves).enumerate().map(draw).collect()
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
