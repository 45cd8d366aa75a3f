//! The beginning of a lab: the teacher's cases and note, and the starters and figures for students.

use std::cmp::Reverse;
use std::collections::HashSet;

use maud::{Markup, html};
use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::solver::{DEFAULT_MAX_NODES, Solver};
use tile_core::verdict::Optimum;

use super::generate::{GENEROUS_LIMITS, GIVE_UP_AFTER, Goals, Plan, case_lists};
use super::suite::write;
use crate::texts::{Locale, text};

pub const TEACHERS_NOTE: &str = "README.md";

const PUBLIC_CASES: usize = 20;
const HIDDEN_CASES: usize = 80;
/// The public cases owe nothing to the lab's seed, so that they cannot give it away.
/// No teacher would type this seed, which matters as equal seeds would choose the same boards.
const PUBLIC_SEED: u64 = u64::MAX;
/// Enough moves to show the format, and few enough for one row of figures.
pub const EXAMPLE_MOVES: usize = 3;

/// A program that reads a puzzle and prints a path, but does not search.
#[derive(PartialEq, Eq)]
pub struct Starter {
    /// The key of its language, as in `--languages`.
    pub key: &'static str,
    pub language: &'static str,
    pub file: &'static str,
    pub source: &'static str,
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

pub struct Kit {
    /// Each file's path within the lab, and its text.
    pub files: Vec<(String, String)>,
    pub public_cases: usize,
    pub hidden_cases: usize,
}

impl Kit {
    /// `seed` decides the hidden cases.
    pub fn new(goal: &Board, seed: u64, locale: Locale) -> Kit {
        // At most a quarter of all boards, so that the smallest puzzle has some left to hide.
        let boards = (1..=goal.size().cells()).fold(1, usize::saturating_mul);
        let (goals, count) = (Goals::One(goal.clone()), PUBLIC_CASES.min(boards / 4));
        let public = Plan::mixed(&goals, PUBLIC_SEED, count, &HashSet::new());
        let hidden = Plan::mixed(&goals, seed, HIDDEN_CASES, &shown_puzzles(&public));
        let hidden = hidden.with_secret_names(seed);

        let values = [
            ("locale", locale.to_string()),
            ("tiles", (goal.size().cells() - 1).to_string()),
            ("goal", goal.to_string()),
            ("public_cases", public.cases().to_string()),
            ("hidden_cases", hidden.cases().to_string()),
            ("limits", write::limits(GENEROUS_LIMITS)),
            ("seconds", GENEROUS_LIMITS.time.as_secs().to_string()),
            ("memory", (GENEROUS_LIMITS.memory >> 20).to_string()),
            ("give_up_after", GIVE_UP_AFTER.to_string()),
            ("command", format!("judge init DIR --goal \"{goal}\" --seed {seed}")),
        ];
        let note = match locale {
            Locale::En => include_str!("texts/en/note.md"),
            Locale::Zh => include_str!("texts/zh/note.md"),
        };
        let templates = [
            ("cases/suite.yaml", include_str!("texts/suite.yaml")),
            ("cases/hidden/suite.yaml", include_str!("texts/hidden.yaml")),
            (TEACHERS_NOTE, note),
        ];
        let mut files = Vec::from(templates.map(|(name, text)| (name.into(), fill(text, &values))));
        files.extend(case_files("cases/public", &public, locale));
        files.extend(case_files("cases/hidden", &hidden, locale));
        Kit { files, public_cases: public.cases(), hidden_cases: hidden.cases() }
    }
}

fn case_files(folder: &str, plan: &Plan, locale: Locale) -> impl Iterator<Item = (String, String)> {
    case_lists(plan, locale).map(move |file| (format!("{folder}/{}", file.name), file.text))
}

/// Gives each language one folder, as a folder with several programs has no clear entry point.
/// The first is called `starter`.
pub fn with_folders<'a>(chosen: &[&'a Starter]) -> Vec<(String, &'a Starter)> {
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

/// The hand-out's example is a public case with the least rank. A path of one move would look
/// just like the input.
pub fn example_rank(moves: Option<usize>, id: &str) -> impl Ord + use<> {
    let distance = moves.map_or(usize::MAX, |moves| moves.abs_diff(EXAMPLE_MOVES));
    (moves < Some(2), distance, Reverse(id.to_owned()))
}

/// Returns the puzzles that students see solved, apart from the goal: the `public` ones, and those
/// on the path of the hand-out's example.
fn shown_puzzles(public: &Plan) -> HashSet<Puzzle> {
    let mut shown = HashSet::from_iter(public.samples().map(|(_, sample)| sample.puzzle.clone()));
    if let Some((_, example)) = public.samples().min_by_key(|(id, it)| example_rank(it.depth, id)) {
        let puzzle = &example.puzzle;
        let optimum = Optimum::of(Solver::default().solve(puzzle, DEFAULT_MAX_NODES), None);
        let path = puzzle.start().walk(optimum.path().unwrap_or_default());
        shown.extend(path.map(|board| puzzle.continued_from(board)));
    }
    shown.retain(|puzzle| puzzle.start() != puzzle.goal());
    shown
}

/// Replaces each `{{name}}`. No value is a user's own text, so none needs escaping.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&["{{", name, "}}"].concat(), value)
    })
}

/// A board as an HTML table, for a page that is printed. The page's style sheet lays it out.
pub fn board_figure(caption: &str, board: &Board) -> Markup {
    html! {
        table {
            caption { (caption) }
            @for row in board.tiles().chunks(board.size().columns()) {
                tr { @for &tile in row { td { @if tile != 0 { (tile) } } } }
            }
        }
    }
}

pub fn path_figure(start: &Board, moves: &[Move], locale: Locale) -> String {
    let draw = |(step, board): (usize, _)| {
        let caption = match step {
            0 => text!(locale, "start-caption"),
            _ => text!(locale, "step-caption", step = step),
        };
        board_figure(&caption, &board).into_string()
    };
    start.walk(moves).enumerate().map(draw).collect()
}
