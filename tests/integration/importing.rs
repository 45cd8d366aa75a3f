//! `judge gen --from` and `--depth`.

use std::collections::BTreeSet;

use crate::support::{Ran, Workspace, column};
use serde_json::Value;

/// What `gen` said, and the cases, once the reference solver has confirmed each `optimal`.
#[track_caller]
fn generate(list: impl AsRef<[u8]>, flags: &str, code: i32) -> (Ran, Vec<Value>) {
    let workspace = Workspace::with(&[]);
    workspace.write("list.txt", list);
    let made = workspace.run(&format!("gen cases {flags}")).exits(code);
    let cases = workspace.run("run cases --json -").exits(0).json()["cases"].take();
    (made, cases.as_array().unwrap().clone())
}

const FROM: &str = "--from list.txt";

#[test]
fn every_usual_form_of_a_list_gives_the_same_cases() {
    let with_lengths = [
        "board\tmoves\n1 2 3 4 5 6 7 0 8\t1\n0 1 3 4 2 5 7 8 6\t4\n",
        "# Two boards\n# id\ttiles\toptimal\tnodes\n1\t1 2 3 4 5 6 7 0 8\t1\t3\n2\t0 1 3 4 2 5 7 8 6\t4\t9",
        "\u{FEFF}Nodes,Initial State,OptimalMoves\r\n1,\"1,2,3,4,5,6,7,0,8\",1\r\n6,\"0,1,3,4,2,5,7,8,6\",4\r\n,,\r\n",
        "tiles,cost\n1,2,3,4,5,6,7,0,8,1\n0,1,3,4,2,5,7,8,6,4",
        "depth;board\n1;123456708\n4;13425786",
        "id  tiles  optimal nodes\n1  1 2 3 4 5 6 7 0 8  1 3\n2  0 1 3 4 2 5 7 8 6  4 1209",
        "puzzle,board,steps,optimum\n1,[[1, 2, 3], [4, 5, 6], [7, 0, 8]],9,1\n2,013425786,9,4 # hard",
        "| # | Board | Moves |\n|---|---|---|\n| 1 | 1 2 3 4 5 6 7 0 8 | 1 |\n| 2 | 0 1 3 4 2 5 7 8 6 | 4 |",
        "goal,start,length\n123456780,123456708,1\n123456780,013425786,4",
    ];
    let without = [
        "1 2 3 4 5 6 7 0 8\n\n0 1 3 4 2 5 7 8 6\n",
        "Boards of 2024\n123456708\r013425786",
        "# Each start state\n123 456 7x8  // easy\nx13 425 786",
    ];
    for list in with_lengths.iter().chain(&without) {
        let (made, cases) = generate(list, FROM, 0);
        assert_eq!(column(&cases, "id"), ["boards/1", "boards/2"], "{list}");
        assert_eq!(column(&cases, "start"), ["1 2 3 / 4 5 6 / 7 0 8", "0 1 3 / 4 2 5 / 7 8 6"]);
        assert_eq!(column(&cases, "optimal"), ["1", "4"], "{list}");
        made.says(if without.contains(list) { "no lengths" } else { "its 2 stated lengths" });
    }
}

#[test]
fn the_goal_is_the_stated_one_or_the_usual_one_that_fits() {
    let goal = |list: &str, flags: &str| {
        let (made, cases) = generate(list, format!("{FROM} {flags}").trim(), 0);
        (cases[0]["goal"].as_str().unwrap()[..7].to_owned(), made.stdout.contains("assumed"))
    };
    assert_eq!(goal("board\tmoves\n1 0 2 3 4 5 6 7 8\t1", ""), ("0 1 2 /".into(), true));
    assert_eq!(goal("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", ""), ("0 1 2 3".into(), true));
    assert_eq!(goal("board moves\n283164705 5", ""), ("1 2 3 /".into(), true));
    assert_eq!(goal("# Goal: 8 7 6 5 4 3 2 1 0\n876543201", ""), ("8 7 6 /".into(), false));
    assert_eq!(goal("start goal\n876543201 876543210", ""), ("8 7 6 /".into(), false));
    assert_eq!(goal("start_tiles,goal_tiles\n876543201,876543210", ""), ("8 7 6 /".into(), false));
    assert_eq!(goal("1 2 3 4 0 5", "--goal 123/450"), ("1 2 3 /".into(), false));
}

#[test]
fn ids_become_names_and_sizes_may_differ() {
    let list = "id\tsize\tboard\tmoves\na/b: c\t2\t1 2 0 3\t1\nnull\t2\t2 1 3 0\t-1\n1.10\t3\t1 2 3 4 5 6 0 7 8\t2";
    let (_, cases) = generate(list, FROM, 0);
    assert_eq!(column(&cases, "id"), ["boards/a-b-c", "boards/null", "boards/1.10"]);
    assert_eq!(column(&cases, "optimal"), ["1", "null", "2"]);
    let starts = ["1 2 3 4 5 6 0 7 8", "0 1 3 4 2 5 7 8 6", "1 2 3 4 5 6 7 0 8"];
    let eights = starts.map(|start| format!("3 {start} 1 2 3 4 5 6 7 8 0\n")).concat();
    let first_rows = "1 2 3 4 5 6 7 8 9 10 11 12";
    let fifteen = format!("4 {first_rows} 13 14 0 15 {first_rows} 13 14 15 0");
    let (_, cases) = generate(format!("size start goal\n{eights}{fifteen}"), FROM, 0);
    assert_eq!(column(&cases, "optimal"), ["2", "4", "1", "1"]);
}

#[test]
fn a_list_that_mostly_cannot_reach_its_goal_says_so() {
    let (made, _) = generate("start goal\n213456780 123456780", FROM, 0);
    made.says("no path for 1 board").says("import it again with --goal");
}

#[test]
fn a_length_that_disagrees_is_reported_and_the_proven_one_is_written() {
    let (made, cases) =
        generate("# board moves\n123456708 1\n013425786 6\n213456780 9\n123456078 2", FROM, 1);
    made.says("list.txt:3: the list states 6 moves, but the shortest path takes 4 moves");
    made.says("list.txt:4: the list states 9 moves, but the board is unsolvable");
    assert_eq!(column(&cases, "optimal"), ["1", "4", "null", "2"]);
}

#[test]
fn a_board_beyond_the_budget_keeps_its_stated_length() {
    let board = "2 1 4 3 5 6 7 8 9 10 11 12 13 14 15 0";
    let workspace =
        Workspace::with(&[("l", &format!("board\tmoves\n{board}\t28\n{board}\t\n{board}\t28"))]);
    workspace.run("gen cases --from l --max-nodes 10").exits(0).says("3 boards is unproven");
    let cases = workspace.read("cases/boards.yaml");
    assert_eq!((cases.matches("optimal").count(), cases.matches("optimal: 28").count()), (2, 2));
}

#[test]
fn a_damaged_list_is_refused_with_its_line_and_nothing_is_written() {
    let good = "1 2 3 4 5 6 7 0 8\n0 1 3 4 2 5 7 8 6\n";
    for (list, message) in [
        (format!("{good}1 2 3 0 5 6 7 8 8"), "l:3: 8 appears twice and 4 is missing"),
        (format!("1 2 3 0 5 6 7 8\n{good}"), "l:1: 8 tiles make no square"),
        ("1 2 3 4 5 6 7 0 8 1".into(), "add a heading for each column"),
        ("a,123456708,1\nb,013425786,4".into(), "add a heading for each column"),
        (format!("{good}013425786 is a hard one for the first week"), "l:3: "),
        ("id,board,moves\n\n# c\na,n/a,2\nb,013425786,4".into(), "l:4: "),
        ("# c\nboard,note\n123456708,\"open\n013425786,b\n".into(), "l:3: a quote"),
        ("# Easy board list\n1 123456708 1".into(), "add a heading for each column"),
        ("board,moves\n% a,\"b\n123456708,1\n% c\"\n013425786,4".into(), "l:2: "),
        ("# goal is 123456780\n123456708".into(), "state a goal as"),
        ("1 2 3 4 5 0".into(), "give --size"),
        (String::new(), "holds no board"),
    ] {
        let workspace = Workspace::with(&[("l", &list)]);
        workspace.run("gen cases --from l").exits(2).says(message);
        assert!(!workspace.path("cases").exists());
    }
    generate(format!("{good}Depth 7\n"), FROM, 0).0.says("these lines hold no board: 3");
}

#[test]
fn the_first_row_may_lack_its_length() {
    generate("board,moves\n123456708,\n013425786,4", FROM, 0).0.says("its 1 stated length");
}

#[test]
fn a_list_is_cut_by_depth_and_count() {
    let list = "123456708\n013425786\n213456780\n123456078\n123405786";
    let (_, cases) = generate(list, &format!("{FROM} --depth 2..4 --count 2"), 0);
    assert_eq!(column(&cases, "id"), ["boards/2", "boards/4"]);
}

#[test]
fn depth_gives_only_solvable_boards_from_one_end_to_the_other() {
    let depths = |flags: &str, count: usize| {
        let (_, cases) = generate("", flags, 0);
        assert_eq!(cases.len(), count, "{flags}");
        Vec::from_iter(BTreeSet::from_iter(cases.iter().map(|it| it["optimal"].as_u64().unwrap())))
    };
    assert_eq!(depths("--size 2x3 --depth 10..12 --count 3", 3), [10, 11, 12]);
    assert_eq!(depths("--goal 123/450 --depth ..2", 6), [0, 1, 2]);
    assert_eq!(depths("--size 2x5 --depth 33..37 --count 3", 3), [33, 35, 37]);
    assert_eq!(depths("--size 2x3 --depth 4..5 --count 4 --answer trace", 4), [4, 5]);
    let workspace = Workspace::with(&[]);
    workspace.run("gen cases --size 2x2 --depth 7..9 --count 3").exits(2).says("no board");
    workspace.run("gen cases --depth 9..7").exits(2).says("7..9");
}

#[test]
fn a_quoted_cell_may_have_line_breaks() {
    let lists = [
        "id,board,optimal\n\"1\n\",123456708,1\n2,013425786,4\n",
        "note;board;\"optimal\r\nmoves\"\r\n\"see \"\"a\"\";\r\n# b // c\";123456708;1\r\nx;013425786;4",
        "board,optimal\n\"1 2 3\n4 5 6\n7 0 8\",1\n\"0 1 3\n4 2 5\n7 8 6\",4\n",
        "\"A title whose quote is never closed\nboard\tmoves\tnote\n123456708\t1\n013425786\t4\t\"hard\"\n",
    ];
    for list in lists {
        let (_, cases) = generate(list, FROM, 0);
        assert_eq!(column(&cases, "id"), ["boards/1", "boards/2"], "{list}");
        assert_eq!(column(&cases, "start"), ["1 2 3 / 4 5 6 / 7 0 8", "0 1 3 / 4 2 5 / 7 8 6"]);
        assert_eq!(column(&cases, "optimal"), ["1", "4"], "{list}");
    }
    let workspace =
        Workspace::with(&[("list.txt", "id,board\n\"a\nb\",123456708\nc,013425786\nd,113425786")]);
    workspace.run("gen cases --from list.txt").exits(2).says("list.txt:5");
}
