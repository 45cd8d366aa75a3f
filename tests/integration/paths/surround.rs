//! What programs and people write around an answer.

use super::Rng;

/// Lines that change no answer, wherever they stand.
const HARMLESS: &[&str] = &[
    "=== 8-puzzle solver (detects unsolvable inputs) ===",
    "Welcome! This program prints `no solution` if the board is unsolvable.",
    "Enter the start state: Enter the goal state:",
    "Choose a search: 1) BFS 2) A* 3) quit",
    "请输入初始状态：",
    "Press any key to continue . . .",
    "Nodes expanded: 5",
    "Hamming distance: 4, Manhattan distance: 7",
    "Max queue size = 18, time = 0.02 s",
    "扩展节点数：31，耗时 2 ms",
    "U = up, D = down, L = left, R = right",
    "The blank can move up, down, left or right.",
    "Depth 1: no solution",
    "Student 20231204, group B",
    "The heuristic is admissible.",
    "Many thanks to the teaching team",
];

/// Lines that speak of moves or of the answer, so that a reader may well refuse the whole text.
const REMARKS: &[&str] = &[
    "I first tried U R L U L D R, but that is longer.",
    "Check: undoing it gives L U R D D",
    "~~U R L U~~",
    "The left column is done last.",
    "At first it looked unsolvable.",
    "I am not sure that this is the shortest.",
    "The first move is up because that lowers h.",
    "Maybe there is no solution after all?",
    "Tile 2 has the longest way to go.",
    "DFS: timeout",
    "也许还可以先向左再向上",
];

/// Ways to write an answer, at `{}`, without standing by it.
const DISOWNED: &[&str] = &[
    "This is not the answer:\n{}",
    "Wrong attempt:\n{}",
    "Maybe:\n{}",
    "Do not use this:\n{}",
    "{}\nNo, that is wrong.",
    "{}\nIgnore the above.",
    "{}\nThat does not work.",
    "{}\nor not",
    "{}\nno solution",
    "{}\nI could not solve it.",
    "{}\nFinal answer: see the photo",
    "{}\n这个不对",
];

pub const TITLES: &[&str] = &["BFS:", "A*:", "Second attempt:", "Solution:", "深度优先：路径如下"];

pub fn harmless(rng: &mut Rng) -> String {
    rng.pick(HARMLESS).into()
}

pub fn remark(rng: &mut Rng) -> String {
    rng.pick(REMARKS).into()
}

pub fn disowned(answer: &str, rng: &mut Rng) -> String {
    rng.pick(DISOWNED).replace("{}", answer.trim_end())
}

/// The sections in a random order, each on lines of its own.
pub fn shuffled(mut sections: Vec<String>, rng: &mut Rng) -> String {
    for index in 1..sections.len() {
        sections.swap(index, rng.below(index + 1));
    }
    sections.join(rng.pick(&["\n", "\n\n"]))
}
