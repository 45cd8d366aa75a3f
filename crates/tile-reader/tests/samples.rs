//! The samples under `answers`, whose verdicts are model-labelled.
//!
//! `@ start | goal | key` sets the case, and `= verdict: title` begins a sample.
//! In a sample, `<<123405678>>` stands for that board as three rows.

use std::sync::LazyLock;

use tile_core::answer::{Asked, Directions, MoveCost, ReadContext, Take};
use tile_core::puzzle::{Board, Puzzle};
use tile_core::solver::{DEFAULT_MAX_NODES, Solver};
use tile_core::verdict::{self, Accept, Criteria, Optimum, Verdict};

static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::default);

fn expand(sample: &str) -> String {
    let mut pieces = sample.split("<<");
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (digits, rest) = piece.split_once(">>").unwrap();
        let cells: Vec<String> = digits.chars().map(String::from).collect();
        text += &cells.chunks(3).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n");
        text += rest;
    }
    text.replace("<TAB>", "\t").replace("<ESC>", "\x1b")
}

/// The verdict's name, and the reason if the text is unreadable.
fn verdict_on(text: &str, context: &ReadContext<'_>) -> (String, String) {
    let ReadContext { puzzle, asked, rules, .. } = *context;
    let reading = tile_reader::read(text, 1, context);
    let explained = reading.explain(text, 1, puzzle);
    assert!(text.trim().is_empty() || !explained.is_empty(), "{text:?}");
    let answer = match &reading.answer {
        Ok(answer) => answer,
        Err(unreadable) => return ("unreadable".into(), format!("{:?}", unreadable.cause.reason)),
    };
    let search = |puzzle: &Puzzle, ceiling| match rules.move_cost {
        MoveCost::One => SOLVER.search(puzzle, ceiling, DEFAULT_MAX_NODES, &|_| ()).0,
        MoveCost::Tile => SOLVER.search_cheapest(puzzle, ceiling, DEFAULT_MAX_NODES).0,
    };
    let optimum = &Optimum::of(search(puzzle, usize::MAX).into_solution(), None);
    let reach =
        &|board: &Board, length| search(&puzzle.continued_from(board.clone()), length).into_reach();
    let criteria = Criteria { puzzle, optimum, asked, accept: Accept::Optimal, rules, reach };
    match (verdict::judge(answer, &criteria).verdict(asked), reading.doubt_of_cost(context)) {
        (Verdict::Accepted, Some(doubt)) => ("unreadable".into(), format!("{doubt:?}")),
        (verdict, _) => (verdict.to_string(), String::new()),
    }
}

/// Checks every sample with each kind of line end.
fn assert_verdicts(file: &str) {
    let (mut checked, mut misread) = (0, Vec::new());
    for group in format!("\n{file}").split("\n@ ").skip(1) {
        let mut pieces = group.split("\n= ");
        let keys: Vec<&str> = pieces.next().unwrap().split('|').map(str::trim).collect();
        let puzzle = Puzzle::new(keys[0].parse().unwrap(), keys[1].parse().unwrap()).unwrap();
        let mut context = ReadContext::new(&puzzle, Asked::Path);
        for key in &keys[2..] {
            match *key {
                "answer: length" => context.asked = Asked::Length,
                "answer: solvable" => context.asked = Asked::Solvable,
                "take: last" => context.take = Some(Take::Last),
                "directions: blank" => context.rules.directions = Directions::Blank,
                "directions: tile" => context.rules.directions = Directions::Tile,
                "max_depth: 4" => context.rules.max_depth = Some(4),
                "move_cost: tile" => context.rules.move_cost = MoveCost::Tile,
                _ => panic!("unknown keys: {keys:?}"),
            }
        }
        for (heading, text) in pieces.map(|sample| sample.split_once('\n').unwrap()) {
            for line_end in ["\n", "\r\n", "\r", "  \n"] {
                let text = expand(text).replace('\n', line_end);
                let (verdict, reason) = verdict_on(&text, &context);
                if heading.split(':').next() != Some(&verdict) {
                    misread.push(format!("{heading}\n{text:?}\n{verdict}: {reason}"));
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 0 && misread.is_empty(), "{}", misread.join("\n\n"));
}

#[test]
fn prose() {
    assert_verdicts(include_str!("answers/prose.txt"));
}

#[test]
fn boards() {
    assert_verdicts(include_str!("answers/boards.txt"));
}

#[test]
fn moves() {
    assert_verdicts(include_str!("answers/moves.txt"));
}

#[test]
fn claims() {
    assert_verdicts(include_str!("answers/claims.txt"));
}

#[test]
fn selection() {
    assert_verdicts(include_str!("answers/selection.txt"));
}

#[test]
fn lines_beside_an_answer() {
    assert_verdicts(include_str!("answers/surroundings.txt"));
}

#[test]
fn code_quotations_sections_and_strength() {
    assert_verdicts(include_str!("answers/structure.txt"));
}

#[test]
fn a_courses_own_rules() {
    assert_verdicts(include_str!("answers/rules.txt"));
}
