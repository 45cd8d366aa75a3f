//! The samples under `tests/answers`, whose verdicts are model-labelled.
//!
//! `@ start | goal` sets the puzzle, and `= verdict: title` begins a sample. In a sample,
//! `<<123405678>>` stands for that board as three rows.

use tile_judge::{Puzzle, check};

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

fn assert_verdicts(file: &str) {
    let mut misread = Vec::new();
    let mut count = 0;
    for group in format!("\n{file}").split("\n@ ").skip(1) {
        let mut samples = group.split("\n= ");
        let (start, goal) = samples.next().unwrap().split_once('|').unwrap();
        let puzzle = Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap();
        for sample in samples {
            let (heading, text) = sample.split_once('\n').unwrap();
            let expected = heading.split(':').next().unwrap();
            let text = expand(text);
            for text in [
                text.replace('\n', "\r\n"),
                text.replace('\n', "\r"),
                text.replace('\n', "  \n"),
                text,
            ] {
                let checked = check(&puzzle, &text);
                count += 1;
                if checked.verdict().to_string() != expected {
                    misread.push(format!("expected {heading}\ngot {checked}"));
                    break;
                }
            }
        }
    }
    assert!(count > 0);
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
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
