//! Any text gets a verdict with evidence, and can be explained. The first byte picks the puzzle.
#![no_main]

use tile_judge::{Puzzle, Verdict, check_and_explain};

const PUZZLES: [(&str, &str); 6] = [
    ("283164705", "123804765"),
    ("123804765", "123804765"),
    ("321804765", "123804765"),
    ("1 2 / 0 3", "1 2 / 3 0"),
    ("1 2 3 4 / 0 5 6 7", "1 2 3 4 / 5 6 7 0"),
    ("1 2 3 4 5 6 7 8 9 0 10 11 13 14 15 12", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, text)) = bytes.split_first() else { return };
    let (start, goal) = PUZZLES[usize::from(pick) % PUZZLES.len()];
    let puzzle = Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap();
    let checked = check_and_explain(&puzzle, &String::from_utf8_lossy(text));
    assert_ne!(checked.verdict(), Verdict::JudgeError);
    assert!(!checked.to_string().contains(|c: char| c.is_control() && c != '\n'));
});
