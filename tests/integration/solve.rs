//! `judge solve`, as a drop-in for the lab's programs.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const GOAL: &str = "1 2 3 8 0 4 7 6 5";
const ONE_MOVE: &str = "initial\n1 0 3\n8 2 4\n7 6 5\nstep 1\n1 2 3\n8 0 4\n7 6 5\n";
const FIFTEEN: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
const THIRTY_MOVES: &str = "1 2 3 4 5 6 7 0 8 9 10 11 12 13 14 15";

struct Ended {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ended {
    fn moves(&self) -> usize {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout.matches("step ").count()
    }

    fn assert_refused(&self, message: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{:?} lacks {message:?}", self.stderr);
    }
}

fn start(arguments: &[&str], input: &[u8]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.arg("solve").args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may be done before it has read everything.
    let _ = child.stdin.as_mut().unwrap().write_all(input);
    child
}

fn finish(child: Child) -> Ended {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn solve(arguments: &[&str], input: &str) -> Ended {
    finish(start(arguments, input.as_bytes()))
}

/// Never closes stdin.
fn solve_on_open_pipe(arguments: &[&str], input: impl AsRef<[u8]>) -> Ended {
    let mut child = start(arguments, input.as_ref());
    let deadline = Instant::now() + Duration::from_secs(30);
    while child.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            child.kill().unwrap();
            panic!("it waits for more after {:?}", String::from_utf8_lossy(input.as_ref()));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    finish(child)
}

#[test]
fn the_labs_table() {
    let to_goal = |start: &str| solve(&[], &format!("{start}\n{GOAL}\n"));
    assert_eq!(to_goal("1 0 4 2 7 3 8 5 6").moves(), 21);
    assert_eq!(to_goal("1 0 3 8 2 4 7 6 5").stdout, ONE_MOVE);
    let unsolvable = to_goal("3 2 1 8 0 4 7 6 5");
    assert_eq!((unsolvable.code, unsolvable.stdout.as_str()), (Some(0), "no answer\n"));
    let board = "1 2 3\n8 0 4\n7 6 5\n";
    assert_eq!(to_goal(GOAL).stdout, format!("initial\n{board}step 1\n{board}"));
}

#[test]
fn any_layout_is_answered_without_waiting_for_the_end() {
    for input in [
        "1 0 3\n8 2 4\n7 6 5\n1 2 3\n8 0 4\n7 6 5\n",
        "1 0 3 8 2 4 7 6 5 1 2 3 8 0 4 7 6 5",
        "1\n0\n3\n8\n2\n4\n7\n6\n5\n1\n2\n3\n8\n0\n4\n7\n6\n5\n",
        "1 0 3 8 2 4\n7 6 5 1 2 3\n8 0 4 7 6 5\n",
        "\u{FEFF}\r\n 1\t_ 3 \r\n8 2 4\r\n7 6 5\r\n\r\n1 2 3\r\n8 x 4\r\n7 6 5\r\nthanks\r\n",
        "[[1, 0, 3], [8, 2, 4], [7, 6, 5]]\n[[1, 2, 3], [8, 0, 4], [7, 6, 5]]\n",
        "103824765\n123804765\n",
        "103824765 1 2 3 8 0 4 7 6 5\n",
        "103\n824\n765\n123\n804\n765\n",
    ] {
        assert_eq!(solve_on_open_pipe(&[], input).stdout, ONE_MOVE, "{input:?}");
    }
    let wide = "\u{FEFF}103824765\r\n123804765\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(solve_on_open_pipe(&[], wide.collect::<Vec<u8>>()).stdout, ONE_MOVE);
    let tile_to_a_line = format!("{THIRTY_MOVES} {FIFTEEN}").replace(' ', "\n");
    assert_eq!(solve_on_open_pipe(&[], tile_to_a_line).moves(), 30);
}

#[test]
fn a_tile_may_arrive_in_two_parts() {
    let mut child =
        start(&[], format!("{FIFTEEN} {}", THIRTY_MOVES.trim_end_matches('5')).as_bytes());
    std::thread::sleep(Duration::from_millis(100));
    child.stdin.as_mut().unwrap().write_all(b"5\n").unwrap();
    assert_eq!(finish(child).moves(), 30);
}

#[test]
fn flags_stand_in_for_either_board() {
    let start = "1 0 3 8 2 4 7 6 5";
    assert_eq!(solve_on_open_pipe(&["--goal", GOAL], start).stdout, ONE_MOVE);
    assert_eq!(solve_on_open_pipe(&["--start", start], GOAL).stdout, ONE_MOVE);
    assert_eq!(solve_on_open_pipe(&["--start", start, "--goal", GOAL], "").stdout, ONE_MOVE);
}

#[test]
fn rows_or_a_size_give_the_shape() {
    let wide = "initial\n1 2 0\n4 5 3\nstep 1\n1 2 3\n4 5 0\n";
    assert_eq!(solve(&[], "1 2 0\n4 5 3\n1 2 3\n4 5 0\n").stdout, wide);
    assert_eq!(solve(&["--size", "2x3"], "1 2\n0 4\n5 3\n1 2\n3 4\n5 0\n").stdout, wide);
    assert_eq!(solve(&["--goal", "1 2 3 / 4 5 0"], "1 2 0 4 5 3").stdout, wide);
    assert_eq!(solve(&["--goal", "1 2 3 4 5 0"], "1 2 0\n4 5 3").stdout, wide);
    assert_eq!(solve(&[], "12\n03\n12\n30\n").moves(), 1);
    solve(&[], "1 2 0 4 5 3\n1 2 3 4 5 0\n").assert_refused("6 tiles make no square");
}

#[test]
fn bad_input_is_named() {
    for (input, message) in [
        ("", "with no board"),
        (GOAL, "after one board"),
        ("123804765", "after one board"),
        ("1 0 3 8 2 4 7 6 5\n1 2 3 8\n", "after 4 of the goal's 9 tiles"),
        ("1 0 3\n8 3 4\n", "3 appears again before the start has its 2"),
        ("1 0 3 8 2 4 7 6 5\n1 2 3 8 0 4 7 6 6\n", "the goal: 6 appears twice"),
        ("1 0 3 8 2 4 7 6 5\n1 2 3 8 0 4 7 6 9\n", "the goal has a tile 9"),
        ("start\n", "`start` is not a tile"),
        ("0 0\n", "a board is from 2x2"),
        (&" ".repeat(20_000), "16 KiB"),
    ] {
        solve(&[], input).assert_refused(message);
    }
    solve_on_open_pipe(&["--goal", "1 2 3 3"], "").assert_refused("--goal: 3 appears twice");
    solve(&["--step-cost", "nan"], "").assert_refused("a number such as 0.25");
}

#[test]
fn a_cap_is_an_error_and_never_no_answer() {
    let input = format!("{THIRTY_MOVES} {FIFTEEN}");
    for algorithm in [&[][..], &["--algorithm", "idastar"], &["--algorithm", "bfs"]] {
        let with = |cap, value| solve(&[algorithm, &[cap, value]].concat(), &input);
        with("--max-nodes", "5").assert_refused("takes at least");
        with("--max-depth", "8").assert_refused("not within 8 moves");
    }
}

#[test]
fn every_algorithm_writes_its_statistics() {
    let input = format!("2 8 3 1 6 4 7 0 5 {GOAL}");
    let algorithms = ["bfs", "bidirectional", "ucs", "dfs", "iddfs", "greedy", "astar", "idastar"];
    let named = algorithms.map(|name| vec!["--algorithm", name]);
    let others = [vec![], vec!["--step-cost", "-.5", "--heuristic", "linear-conflict"]];
    for flags in named.into_iter().chain(others) {
        let ended = solve(&[&flags[..], &["--stats", "--max-depth", "5"]].concat(), &input);
        assert_eq!(ended.moves(), 5);
        let (names, values): (Vec<&str>, Vec<&str>) =
            ended.stderr.lines().filter_map(|line| line.split_once(": ")).unzip();
        assert_eq!(names, ["expanded", "generated", "moves", "time"]);
        assert_eq!(values[2], "5");
        assert!(values.iter().all(|value| value.parse::<f64>().is_ok()), "{values:?}");
    }
}

/// The number of shortest paths between two boards, by a breadth-first count of its own.
fn count_shortest_paths(start: &[u8], goal: &[u8], columns: usize) -> usize {
    let mut layer = std::collections::HashMap::from([(start.to_vec(), 1)]);
    while !layer.contains_key(goal) {
        for (board, ways) in std::mem::take(&mut layer) {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            for cell in 0..board.len() {
                let rows_apart = (cell / columns).abs_diff(blank / columns);
                if rows_apart + (cell % columns).abs_diff(blank % columns) == 1 {
                    let mut next = board.clone();
                    next.swap(cell, blank);
                    *layer.entry(next).or_insert(0) += ways;
                }
            }
        }
    }
    layer[goal]
}

#[test]
fn all_lists_each_shortest_path_once() {
    let tiles = |board: &str| -> Vec<u8> { board.split(' ').flat_map(str::parse).collect() };
    for (start, goal, columns) in [
        (GOAL, GOAL, 3),
        ("2 8 3 1 6 4 7 0 5", GOAL, 3),
        ("1 0 4 2 7 3 8 5 6", GOAL, 3),
        ("0 3 2 1", "1 2 3 0", 2),
        ("1 2 3 4 5 6 7 8 9 10 0 15 13 14 12 11", FIFTEEN, 4),
    ] {
        let expected = count_shortest_paths(&tiles(start), &tiles(goal), columns);
        let one = solve(&["--start", start, "--goal", goal], "");
        let all = solve(&["--start", start, "--goal", goal, "--all"], "");
        assert!(all.stdout.starts_with(&format!("# path 1 of {expected}\n")), "{}", all.stdout);
        assert_eq!(all.moves(), expected * one.moves());
        let sections = all.stdout.split("# path ").skip(1);
        let paths: std::collections::HashSet<_> =
            sections.map(|section| section.split_once('\n').unwrap().1.trim()).collect();
        assert_eq!(paths.len(), expected);
        assert!(paths.contains(one.stdout.trim()));
    }
}

#[test]
fn all_says_when_it_leaves_paths_out() {
    let all = |most| solve(&["--start", "0 3 2 1", "--goal", "1 2 3 0", "--all", most], "").stdout;
    assert!(all("1").starts_with("# path 1 of more than 1\n") && !all("1").contains("path 2"));
    assert!(all("2").contains("# path 2 of 2\n"));
    let unsolvable = solve(&["--start", "2 1 3 0", "--goal", "1 2 3 0", "--all"], "");
    assert_eq!(unsolvable.stdout, "no answer\n");
}
