//! The ranges of generated nodes, and those of IDS and IDA*, against searches that share no code
//! with the judge.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::support::Workspace;

type Tiles = [u8; 9];
type Heuristic = fn(&Tiles) -> usize;

const GOAL: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const BLIND: Heuristic = |_| 0;
const MISPLACED: Heuristic = |board| distances(board).filter(|&far| far > 0).count();
const MANHATTAN: Heuristic = |board| distances(board).sum();

fn apart(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

fn distances(board: &Tiles) -> impl Iterator<Item = usize> {
    (0..9).filter(|&cell| board[cell] != 0).map(|cell| apart(cell, usize::from(board[cell]) - 1))
}

fn children(board: Tiles) -> Vec<Tiles> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let swapped = |cell| {
        let mut child = board;
        child.swap(blank, cell);
        child
    };
    (0..9).filter(|&cell| apart(cell, blank) == 1).map(swapped).collect()
}

/// A thrifty search counts only new boards, and stops when it generates the goal. The other counts
/// every child, and stops when it takes the goal.
#[derive(Clone, Copy)]
struct Search {
    h: Heuristic,
    is_thrifty: bool,
    expanded: usize,
    generated: usize,
}

impl Search {
    fn new(h: Heuristic, is_thrifty: bool) -> Search {
        Search { h, is_thrifty, expanded: 0, generated: usize::from(!is_thrifty) }
    }

    fn answer(self, moves: usize) -> String {
        format!("{moves} moves\nexpanded: {}\ngenerated: {}\n", self.expanded, self.generated)
    }

    fn best_first(mut self, start: Tiles) -> String {
        let mut frontier = BinaryHeap::from([(Reverse(0), 0_isize, 0, start)]);
        let (mut done, mut seen) = (HashSet::new(), HashSet::from([start]));
        loop {
            let (_, _, g, board) = frontier.pop().unwrap();
            if board == GOAL {
                return self.answer(g);
            } else if !done.insert(board) {
                continue;
            }
            self.expanded += 1;
            for child in children(board) {
                self.generated += usize::from(seen.insert(child) || !self.is_thrifty);
                if self.is_thrifty && child == GOAL {
                    return self.answer(g + 1);
                }
                let tie_break = if self.is_thrifty { g as isize } else { -(g as isize) };
                frontier.push((Reverse(g + 1 + (self.h)(&child)), tie_break, g + 1, child));
            }
        }
    }

    fn deepening(mut self, start: Tiles) -> String {
        let moves = (0..).find(|&bound| self.reaches(&mut vec![start], bound)).unwrap();
        self.answer(moves)
    }

    fn reaches(&mut self, path: &mut Vec<Tiles>, bound: usize) -> bool {
        let (g, board) = (path.len() - 1, path[path.len() - 1]);
        if board == GOAL || g + (self.h)(&board).max(1) > bound {
            return board == GOAL && g <= bound;
        }
        self.expanded += 1;
        children(board).into_iter().any(|child| {
            let is_new = !path.contains(&child);
            self.generated += usize::from(is_new || !self.is_thrifty);
            path.push(child);
            let is_found = is_new && self.reaches(path, bound);
            path.pop();
            is_found
        })
    }
}

/// Seeded walks of 0 to 15 moves that visit no board twice.
fn starts() -> Vec<Tiles> {
    let mut seed = 7_u64;
    let mut walk = |moves| {
        let mut path = vec![GOAL];
        for _ in 0..moves {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let mut next = children(path[path.len() - 1]);
            next.retain(|child| !path.contains(child));
            path.extend(next.get((seed >> 33) as usize % next.len().max(1)));
        }
        path[path.len() - 1]
    };
    (0..32).map(|number| walk(number / 2)).collect()
}

fn verdicts(search: &str, starts: &[Tiles], answer: impl Fn(Tiles) -> String) -> Vec<String> {
    let workspace = Workspace::with(&[]);
    let mut cases = format!(
        "goal: ordered\nanswer: length\nsearch: {search}\n\
         stats: {{expanded: 'expanded: (\\d+)', generated: 'generated: (\\d+)'}}\ncases:\n"
    );
    for (number, start) in starts.iter().enumerate() {
        cases += &format!("  - {{name: board-{number}, start: {start:?}}}\n");
        workspace.write(&format!("answers/board-{number}.txt"), answer(*start));
    }
    workspace.write("all.yaml", cases);
    workspace.run("check all.yaml answers --json -").verdicts()
}

#[test]
fn every_right_search_has_counts_in_its_ranges() {
    let starts = starts();
    for (search, h, deepens) in [
        ("bfs", BLIND, false),
        ("{heuristic: misplaced, count_blank: false}", MISPLACED, false),
        ("{heuristic: manhattan}", MANHATTAN, false),
        ("iddfs", BLIND, true),
        ("{algorithm: idastar, heuristic: misplaced, count_blank: false}", MISPLACED, true),
        ("{algorithm: idastar, heuristic: manhattan}", MANHATTAN, true),
    ] {
        for is_thrifty in [true, false] {
            let run = if deepens { Search::deepening } else { Search::best_first };
            let found = verdicts(search, &starts, |start| run(Search::new(h, is_thrifty), start));
            assert_eq!(found, vec!["accepted"; starts.len()], "{search}");
        }
    }
}

#[test]
fn another_search_fails_with_the_counts_that_it_has() {
    let deep = [[0, 1, 6, 4, 7, 8, 2, 3, 5], [1, 6, 2, 3, 4, 8, 5, 0, 7]];
    for (asked, h) in [
        ("bfs", MANHATTAN),
        ("iddfs", MANHATTAN),
        ("{heuristic: misplaced}", MANHATTAN),
        ("{algorithm: idastar, heuristic: misplaced}", MANHATTAN),
        ("{heuristic: manhattan}", BLIND),
    ] {
        let found = verdicts(asked, &deep, |start| Search::new(h, true).best_first(start));
        assert_eq!(found, ["wrong-search"; 2], "{asked}");
    }
}

#[test]
fn a_count_of_generated_boards_is_held_to_both_ends_of_its_range() {
    // From this start, 7 boards lie within 2 moves, and 1 is 0 moves away.
    let case = "start: 120453786\ngoal: ordered\nsearch: bfs\nstats: {generated: 'made (\\d+)'}\n";
    let workspace = Workspace::with(&[("case.yaml", case)]);
    let check =
        |count: &str| workspace.judge_with(&["check", "case.yaml", "-"], &format!("DD\n{count}"));
    check("made 0")
        .exits(1)
        .says("reports 0 boards generated, but a right search generates from 1 to 29");
    check("made 1").exits(0);
    check("made 29").exits(0);
    check("made 30").exits(1).says("wrong-search");
    check("").exits(1).says("`stats.generated`");
}
