//! The samples under `tests/answers`, whose verdicts are model-labelled.
//!
//! `@ start | goal | more keys` sets the case, and `= verdict or verdict: title` begins a sample.
//! In a sample, `<<123405678>>` stands for that board as three rows.

use crate::support::Workspace;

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

/// Checks every sample with each kind of line end, and with `--explain`.
fn assert_verdicts(file: &str) {
    let workspace = Workspace::with(&[]);
    let mut samples = Vec::new();
    for group in format!("\n{file}").split("\n@ ").skip(1) {
        let mut pieces = group.split("\n= ");
        let keys: Vec<&str> = pieces.next().unwrap().split('|').map(str::trim).collect();
        let case = format!("start: '{}'\ngoal: '{}'\n{}", keys[0], keys[1], keys[2..].join("\n"));
        for (heading, text) in pieces.map(|sample| sample.split_once('\n').unwrap()) {
            for line_end in ["\n", "\r\n", "\r", "  \n"] {
                let text = expand(text).replace('\n', line_end);
                workspace.write(&format!("cases/{}.yaml", samples.len()), &case);
                workspace.write(&format!("answers/{}.txt", samples.len()), &text);
                samples.push((heading.to_owned(), text));
            }
        }
    }
    let results = workspace.results(&["check", "cases", "answers", "--explain"]);
    assert_eq!(results.len(), samples.len());
    let mut misread = Vec::new();
    for result in results {
        let (heading, text) = &samples[result["case"].as_str().unwrap().parse::<usize>().unwrap()];
        let mut allowed = heading.split(':').next().unwrap().split(" or ");
        if !allowed.any(|verdict| result["verdict"] == verdict) {
            misread
                .push(format!("{heading}\n{text:?}\n{}: {}", result["verdict"], result["message"]));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
}

#[test]
fn prose() {
    assert_verdicts(include_str!("../answers/prose.txt"));
}

#[test]
fn boards() {
    assert_verdicts(include_str!("../answers/boards.txt"));
}

#[test]
fn moves() {
    assert_verdicts(include_str!("../answers/moves.txt"));
}

#[test]
fn claims() {
    assert_verdicts(include_str!("../answers/claims.txt"));
}

#[test]
fn selection() {
    assert_verdicts(include_str!("../answers/selection.txt"));
}

#[test]
fn lines_beside_an_answer() {
    assert_verdicts(include_str!("../answers/surroundings.txt"));
}
