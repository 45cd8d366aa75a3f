//! What it costs to check a trace, to prove the ranges of node counts, and to have parts. Exits with 1 if a target
//! is missed.

mod support;

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use support::{Targets, best_times, judge, solved_cases, succeed, write};
use tile_judge::{Board, Move};

const BOARDS: usize = 100_000;

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut targets = Targets::default();
    trace_against_path(folder.path(), &mut targets);
    ranges_against_optima(folder.path(), &mut targets);
    parts_against_one_list(folder.path(), &mut targets);
    targets.exit_code()
}

/// The first boards of a breadth-first search, whose last is then the goal.
fn breadth_first(start: &Board) -> Vec<Board> {
    let (mut order, mut seen) = (vec![start.clone()], HashSet::from([start.clone()]));
    for index in 0..BOARDS {
        let children = Move::ALL.map(|way| order[index].after(way));
        order.extend(children.into_iter().flatten().filter(|child| seen.insert(child.clone())));
    }
    order.truncate(BOARDS);
    order
}

fn trace_against_path(folder: &Path, targets: &mut Targets) {
    let start: Board = "283164705".parse().expect("a board");
    let trace = breadth_first(&start);
    let path = Vec::from_iter(trace[..2].iter().cycle().take(BOARDS).cloned());
    for (name, boards, keys) in
        [("trace", trace, "answer: trace\nsearch: bfs"), ("path", path, "accept: any")]
    {
        let case = format!("start: {start}\ngoal: {}\n{keys}\n", boards[BOARDS - 1]);
        write(folder, &format!("{name}.yaml"), case);
        let mut text = String::new();
        for board in boards {
            let _ = writeln!(text, "{}\n", board.to_string().replace(" / ", "\n"));
        }
        write(folder, &format!("{name}.txt"), text);
    }
    let check = |name| drop(succeed(&mut judge(folder, &format!("check {name}.yaml {name}.txt"))));
    let [trace, path] = best_times(
        5,
        [("a trace of 100,000 boards", &|| check("trace")), ("a path as long", &|| check("path"))],
    );
    targets.at_most("trace / path", trace / path, 3.0);
}

/// No answer is handed in, so that a run does nothing but load and prove its suite.
fn load_and_prove(folder: &Path, file: &str) {
    write(folder, "answers/none.txt", "");
    let output = judge(folder, &format!("check {file} answers")).output().expect("it starts");
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
}

fn ranges_against_optima(folder: &Path, targets: &mut Targets) {
    let items =
        solved_cases(100).map(|(case, _)| format!("  - {}\n", case.replace('\n', "\n    ")));
    let cases = format!("stats: {{expanded: '(\\d+)'}}\ncases:\n{}", String::from_iter(items));
    write(folder, "plain.yaml", &cases);
    let load = |file| load_and_prove(folder, file);
    for search in ["bfs", "{heuristic: misplaced}", "{heuristic: manhattan}"] {
        write(folder, "search.yaml", format!("search: {search}\n{cases}"));
        let [optima, both] = best_times(
            3,
            [("100 optima", &|| load("plain.yaml")), ("and their ranges", &|| load("search.yaml"))],
        );
        targets.at_most(&format!("ranges of {search}, s"), both - optima, (2.0 * optima).max(1.0));
    }
}

/// The proofs of these 4x4 boards take nearly all of a run, so a second proof would double its time.
fn parts_against_one_list(folder: &Path, targets: &mut Targets) {
    let mut board: Board = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0".parse().expect("a board");
    let (mut cases, mut seed) = ("goal: ordered\ncases:\n".to_owned(), 1_u64);
    for _ in 0..100 {
        for _ in 0..1000 {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            board = board.after(Move::ALL[(seed >> 62) as usize]).unwrap_or(board);
        }
        let _ = writeln!(cases, "  - start: {board}");
    }
    let parts = "parts: {a: {total: 1}, b: {answer: length}, c: {accept: 1.5}, \
                 d: {directions: tile}, e: {max_depth: 50}}";
    write(folder, "one-list.yaml", &cases);
    write(folder, "parts.yaml", format!("{parts}\n{cases}"));
    let load = |file| load_and_prove(folder, file);
    let [one, five] = best_times(
        3,
        [("100 4x4 boards", &|| load("one-list.yaml")), ("in five parts", &|| load("parts.yaml"))],
    );
    targets.at_most("five parts / one list", five / one, 1.25);
}
