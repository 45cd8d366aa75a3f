//! Traces, trees, values, node counts and heuristics, from the text to the reports.

use std::fs;

use crate::support::{Ran, SHORTEST, TEXTBOOK, Workspace, judge, lab, tools};
use serde_json::{Value, json};

const MISPLACED: &str = "search: {algorithm: astar, heuristic: misplaced}";
const MANHATTAN: &str = "search: {algorithm: astar, heuristic: manhattan}";
const SOLVE: &str = "solve --start 283164705 --goal 123804765 --heuristic misplaced";

/// The textbook's tree by misplaced tiles: each board with its parent's index, its g and its h.
const TREE: [(&str, usize, usize, usize); 14] = [
    ("283164705", 0, 0, 4),
    ("283164075", 0, 1, 5),
    ("283104765", 0, 1, 3),
    ("283014765", 2, 2, 3),
    ("083214765", 3, 3, 3),
    ("283714065", 3, 3, 4),
    ("203184765", 2, 2, 3),
    ("023184765", 6, 3, 2),
    ("123084765", 7, 4, 1),
    ("123804765", 8, 5, 0),
    ("123784065", 8, 5, 2),
    ("230184765", 6, 3, 4),
    ("283140765", 2, 2, 4),
    ("283164750", 0, 1, 5),
];
/// The indices of the expanded boards, and the goal's.
const TRACE: [usize; 7] = [0, 2, 3, 6, 7, 8, 9];

fn check(keys: &str, answer: &str) -> Ran {
    let case = format!("{TEXTBOOK}{keys}\n");
    Workspace::with(&[("case.yaml", &case), ("answer.txt", answer)])
        .run("check case.yaml answer.txt --json -")
}

#[track_caller]
fn assert_verdict(keys: &str, answer: &str, verdict: &str, step: Option<usize>) -> Value {
    let result = check(keys, answer).result();
    let found = (result["verdict"].as_str().unwrap(), &result["step"]);
    assert_eq!(found, (verdict, &json!(step)), "{}\n{answer}", result["message"]);
    result
}

fn asking(kind: &str) -> String {
    format!("{MISPLACED}\nanswer: {kind}")
}

/// Fills in `layout` for each of these nodes. `slip` is the index of one whose h is 1 too high.
fn write(layout: &str, nodes: impl IntoIterator<Item = usize>, slip: Option<usize>) -> String {
    let node = |index: usize| {
        let (digits, parent, g, h) = TREE[index];
        let h = h + usize::from(slip == Some(index));
        let tiles = Vec::from_iter(digits.chars().map(String::from));
        let rows = Vec::from_iter(tiles.chunks(3).map(|row| row.join(" ")));
        let fields = [
            ("{rows}", rows.join("\n{indent}")),
            ("{line}", rows.join(" / ")),
            ("{flat}", tiles.join(" ")),
            ("{list}", format!("[{}]", tiles.join(", "))),
            ("{digits}", digits.into()),
            ("{indent}", "    ".repeat(g)),
            ("{bars}", "│   ".repeat(g)),
            ("{pipes}", "|   ".repeat(g)),
            ("{outline}", format!("1{}", ".2".repeat(g))),
            ("{id}", index.to_string()),
            ("{letter}", char::from(b'A' + index as u8).into()),
            ("{parent}", parent.to_string()),
            ("{g}", g.to_string()),
            ("{h}", h.to_string()),
            ("{f}", (g + h).to_string()),
        ];
        fields.iter().fold(layout.to_owned(), |text, (name, value)| text.replace(name, value))
    };
    nodes.into_iter().map(node).collect()
}

const LAYOUTS: &[&str] = &[
    "{line}  g={g} h={h} f={f}\n",
    "g={g} h={h} {flat}\n",
    "{digits} (f = {g} + {h} = {f})\n",
    "{list} f(n)=g(n)+h(n)={g}+{h}\n",
    "{line}  f(n)=h(n)+g(n)={h}+{g}={f}\n",
    "{line}  h+g = {f}\n",
    "{list}  (g, h, f) = ({g}, {h}, {f})\n",
    "{line}  g/h: {g}/{h}\n",
    "{rows}\n{g}+{h}={f}\n\n",
    "g={g} h={h}\n{rows}\n",
    "{rows}\ng={g} h={h}\n",
    "{rows}\nh={h}\n\n",
    "g: {g}\nh: {h}\nf: {f}\n{rows}\n\n",
    "h = {h}\n\n{rows}\n\n",
    "{rows}   h={h}\n\n",
    "The best state to expand with g(n) = {g} and h(n) = {h} is...\n{rows}\nExpanding this node...\n\n",
    "{\"board\": {list}, \"g\": {g}, \"h\": {h}.0}\n",
    "Expanding {list} with g_score={g}, h_score={h}\n",
    "扩展节点：g={g}，h={h}\n{rows}\n\n",
];

const TREE_LAYOUTS: &[&str] = &[
    "{indent}{line}  h={h}\n",
    "{indent}- {flat} (h={h})\n",
    "{indent}{rows}\n{indent}h={h}\n\n",
    "{bars}├── {flat}  g={g} h={h}\n",
    "{pipes}|-- {digits} h={h}\n",
    "{pipes}+-- {flat} h={h}\n",
    "{outline} {line} h={h}\n",
    "{id} (parent {parent}): {flat}, h={h}\n",
    "{id}. {line}  parent={parent}  h={h}\n",
    "#{id} <- {parent}  {flat}  h={h}\n",
    "Node {id}, child of {parent}, h={h}\n{rows}\n\n",
    "S{id} from S{parent}: {line} h={h}\n",
    "{letter}: {line} h={h}\n",
    "Level {g}: {digits} h={h}\n",
    "| {id} | {parent} | {flat} | h={h} |\n",
];

#[test]
fn every_layout_is_read_with_its_values() {
    let mut misread = Vec::new();
    let traces = LAYOUTS.iter().map(|layout| ("trace", layout, TRACE.to_vec(), 3));
    let trees =
        LAYOUTS.iter().chain(TREE_LAYOUTS).map(|layout| ("tree", layout, Vec::from_iter(0..14), 6));
    for (kind, layout, nodes, step) in traces.chain(trees) {
        for (slip, expected) in
            [(None, json!(["accepted", null])), (Some(6), json!(["wrong-value", step]))]
        {
            let result = check(&asking(kind), &write(layout, nodes.clone(), slip)).result();
            if json!([result["verdict"], result["step"]]) != expected {
                misread
                    .push(format!("{kind} {layout:?}: {} {}", result["line"], result["message"]));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

/// The tree level by level, with the boards of a level side by side or one to a line.
fn by_level(heading: &str, is_side_by_side: bool, slip: Option<usize>) -> String {
    let level = |g: usize| {
        let nodes = Vec::from_iter((0..14).filter(|&node| TREE[node].2 == g));
        let heading = heading.replace("{g}", &(g + usize::from(slip == Some(g))).to_string());
        let heading = heading.replace("{n}", &(g + 1).to_string());
        let row = |row: usize| {
            let cells = |&node: &usize| TREE[node].0[row * 3..][..3].replace("", " ");
            Vec::from_iter(nodes.iter().map(cells)).join("   ") + "\n"
        };
        match is_side_by_side {
            true => format!(
                "{heading}\n{}{}{}{}\n\n",
                row(0),
                row(1),
                row(2),
                write(" h={h}      ", nodes.clone(), None)
            ),
            false => format!("{heading}\n{}", write("  {line}  h={h}\n", nodes, None)),
        }
    };
    (0..6).map(level).collect()
}

#[test]
fn a_level_may_have_one_g() {
    for heading in [
        "Level {n}: g={g}",
        "Layer {n} (g = {g})",
        "Depth {g}",
        "Level {n}, depth={g}:",
        "第{n}层：g={g}",
    ] {
        for is_side_by_side in [true, false] {
            let tree = |slip| by_level(heading, is_side_by_side, slip);
            assert_verdict(&asking("tree"), &tree(None), "accepted", None);
            assert_verdict(&asking("tree"), &tree(Some(2)), "wrong-value", Some(4));
        }
    }
    assert_verdict(&asking("tree"), &by_level("g={g}", true, None), "accepted", None);
    assert_verdict(&asking("tree"), &by_level("Depth {n}", true, None), "accepted", None);
    // One f for a level may be that of its best board.
    let best = by_level("Level {g}: f=5", true, None).replacen("f=5", "f=4", 2);
    assert_verdict(&asking("tree"), &best, "unreadable", None);
}

#[test]
fn parents_and_a_stated_path_are_checked() {
    let nodes = write("S{id}: {line}  parent S{parent}\n", 0..14, None);
    let (path, wrong) =
        ("Path: S0 -> S2 -> S6 -> S7 -> S8 -> S9\n", "S9: 1 2 3 / 8 0 4 / 7 6 5  parent S7");
    let wrong_parent = nodes.replace(&wrong.replace("S7", "S8"), wrong);
    let (right, illegal, unsure) = ("accepted", "illegal-move", "unreadable");
    let mut misread = Vec::new();
    for (text, as_tree, as_path) in [
        (nodes.clone(), right, right),
        (format!("{nodes}{path}"), right, right),
        (format!("{path}{nodes}"), right, right),
        (format!("{nodes}Path: S9 <- S8 <- S7 <- S6 <- S2 <- S0 (5 moves)"), right, right),
        (
            format!("{nodes}Order of expansion:\nS0 -> S2 -> S3 -> S6 -> S7 -> S8 -> S9"),
            right,
            right,
        ),
        (format!("{nodes}{path}Moves: U U L D R"), right, right),
        (format!("{nodes}Solution:\n{}", lab(SHORTEST)), right, right),
        (format!("{nodes}Moves: U U L D"), right, unsure),
        (write("S{id}: {line}\n", 0..14, None) + path, right, right),
        (write("S{id}: {line}\n", 0..14, None), right, illegal),
        (write("S{id} (S{parent}): {line}\n", 0..14, None), right, right),
        (nodes.replace("parent S8", "parent 123084765"), unsure, unsure),
        (wrong_parent.clone(), illegal, illegal),
        (format!("{wrong_parent}{path}"), illegal, unsure),
        (nodes.clone() + &path.replace("S7 -> ", ""), illegal, illegal),
        (nodes.replace("parent S3", "parent S2"), illegal, right),
        (nodes.replace("parent S8", "parent S80"), unsure, unsure),
        (nodes.replace("parent S7", "parent S9"), unsure, unsure),
        (nodes.replace("S3:", "S6:"), unsure, unsure),
        (format!("{nodes}Path: S0 -> S2 -> ... -> S9"), unsure, unsure),
        (format!("{nodes}S0 -> S2 -> S3 -> S6 -> S7 -> S8 -> S9"), unsure, unsure),
    ] {
        let found = ["tree", "path"].map(|kind| check(&asking(kind), &text).result());
        if [&found[0]["verdict"], &found[1]["verdict"]] != [as_tree, as_path] {
            misread.push(format!("{text}\n{}\n{}", found[0]["message"], found[1]["message"]));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
    check(&asking("tree"), &wrong_parent).says("step 9: this board is said to come from step 7");
    // The boards alone would be a right path.
    let chain = write("S{id}: {line}  parent S{parent}\n", [0, 2, 6, 7, 8, 9], None);
    assert_verdict("", &chain.replace("parent S8", "parent S7"), illegal, Some(4));
    let chain = write("S{id}: {line}\n", [0, 2, 6, 7, 8, 9], None);
    assert_verdict("", &(chain + &path.replace("S7 -> ", "")), illegal, Some(3));
}

#[test]
fn a_blank_is_not_taken_for_a_name() {
    for blank in ["x", "b", "_", "#", "."] {
        for (kind, nodes) in [("trace", TRACE.to_vec()), ("tree", Vec::from_iter(0..14))] {
            let rows = write("{rows}\n\n", nodes, None).replace('0', blank);
            let framed = rows.replace(' ', " | ").replace('\n', " |\n| ");
            for text in [rows.replace(' ', "  "), rows.replace(' ', ""), format!("| {framed}")] {
                // The reader of boards knows no letter but x in a packed row.
                if blank != "b" || text.contains(' ') {
                    assert_verdict(&asking(kind), &text, "accepted", None);
                }
            }
        }
    }
}

#[test]
fn a_solved_board_may_be_shown_twice() {
    for kind in ["tree", "trace"] {
        let case = format!("start: 123804765\ngoal: 123804765\n{}\n", asking(kind));
        let files = [("case.yaml", &case[..]), ("answer.txt", "123804765\n123804765\n")];
        Workspace::with(&files).run("check case.yaml answer.txt").exits(0);
    }
}

#[test]
fn the_terms_of_a_sum_are_g_and_h_in_either_order() {
    // The second board of each has g = 1, and an h of 3 in the trace and 5 in the tree.
    for (kind, nodes, h) in [("trace", TRACE.to_vec(), 3), ("tree", Vec::from_iter(0..14), 5)] {
        let f = h + 1;
        for (sum, verdict) in [
            (format!("{h}+1={f}"), "accepted"),
            (format!("f = 1 + 1 + {} = {f}", h - 1), "accepted"),
            (format!("g = 0 + 1, h = 2 + {}", h - 2), "accepted"),
            (format!("9+9={f}"), "wrong-value"),
            (format!("f = 2 + {}", h - 1), "wrong-value"),
            (format!("f = g + h = 1 + 7 = {f}"), "wrong-value"),
            (format!("g=1 h={h} f=0+{f}"), "wrong-value"),
        ] {
            let right = write("{line}  {g}+{h}={f}\n", nodes.clone(), None);
            let answer = right.replacen(&format!("1+{h}={f}"), &sum, 1);
            assert_verdict(&asking(kind), &answer, verdict, (verdict != "accepted").then_some(1));
        }
    }
}

#[test]
fn uniform_cost_may_add_one_move_to_the_parents_cost() {
    let path = |sum: &str| {
        let first = write("{line}  f={g}\n", [0, 2], None);
        let last = write("{line}  f={g}\n", [7, 8, 9], None);
        format!("{first}{}  f = {sum}\n{last}", write("{line}", [6], None))
    };
    assert_verdict("search: ucs", &path("1 + 1 = 2"), "accepted", None);
    assert_verdict("search: ucs", &path("2 + 1 = 3"), "wrong-value", Some(2));
}

#[test]
fn the_last_columns_of_a_table_are_values() {
    for (heading, row) in [
        (
            "| Node | State | g | h | f |\n|---|---|---|---|---|\n",
            "| {id} | {line} | {g} | {h} | {f} |\n",
        ),
        ("Step\tBoard\th(n)\tg(n)\n", "{id}\t{digits}\t{h}\t{g}\n"),
        ("step,state,g,h,f\n", "{id},{digits},{g},{h},{f}\n"),
    ] {
        let table = |slip| format!("{heading}{}", write(row, TRACE, slip));
        assert_verdict(&asking("trace"), &table(None), "accepted", None);
        assert_verdict(&asking("trace"), &table(Some(6)), "wrong-value", Some(3));
    }
}

#[test]
fn values_that_are_right_for_the_board_above_are_not_blamed() {
    let goal = write("{rows}\n", [9], None);
    let trace = |slip| write("{rows}\ng={g} h={h}\n", TRACE[..6].to_vec(), slip) + &goal;
    assert_verdict(&asking("trace"), &trace(None), "unreadable", None);
    assert_eq!(check(&asking("trace"), &trace(Some(6))).result()["verdict"], "wrong-value");
}

#[test]
fn solve_prints_the_textbooks_search() {
    let solve = |flags: &str| judge(&Vec::from_iter(format!("{SOLVE} {flags}").split(' ')), "");
    let layout = "{indent}{line}  g={g} h={h} f={f}\n";
    assert_eq!(solve("--tree").stdout, write(layout, 0..14, None).replace("    ", "  "));
    assert_eq!(solve("--trace").stdout, write(&layout.replace("{indent}", ""), TRACE, None));
    solve("--trace --stats").says("expanded: 6\ngenerated: 13\n");
    let figure = solve("--tree --svg").exits(0).stdout;
    assert!(figure.starts_with("<svg xmlns"));
    assert_eq!((figure.matches("<g ").count(), figure.matches("<line").count()), (14, 13));
    solve("--trace --algorithm dfs").exits(2).says("bfs, ucs or astar");
    solve("--trace --max-nodes 5").exits(2).says("--max-nodes");
}

#[test]
fn a_trace_out_of_order_is_shown_the_frontier() {
    let trace = |nodes: &[usize]| write("{rows}\n\n", nodes.to_vec(), None);
    let keys = asking("trace");
    assert_verdict(&keys, &trace(&[0, 2, 6, 7, 8, 9]), "accepted", None);
    let result = assert_verdict(&keys, &trace(&[0, 1, 2, 6, 7, 8, 9]), "wrong-search", Some(1));
    assert_eq!(result["evidence"]["boards"][1]["board"], "2 8 3 / 1 0 4 / 7 6 5");
    assert!(result["evidence"]["remarks"][0].as_str().unwrap().contains("held 3 boards"));
    assert_eq!(result["line"], 5);
    assert_verdict(&keys, &trace(&[0, 2, 6, 2, 7, 8, 9]), "wrong-search", Some(3));
    assert_verdict(&keys, &trace(&[0, 0, 2, 6, 7, 8, 9]), "wrong-search", Some(1));
    assert_verdict(&keys, &trace(&[0, 2, 6, 7, 8, 9, 3]), "wrong-search", Some(6));
    assert_verdict(&keys, &trace(&[0, 2, 6, 7, 8]), "not-at-goal", Some(4));
    assert_verdict(&keys, &trace(&[2, 6, 7, 8, 9]), "wrong-start", Some(0));
    let repeats = "answer: trace\nsearch: {heuristic: misplaced, duplicates: true}";
    assert_verdict(repeats, &trace(&[0, 2, 6, 2, 7, 8, 9]), "accepted", None);
}

#[test]
fn an_echo_and_the_path_are_no_part_of_a_trace() {
    let boards = |nodes: &[usize]| write("{rows}\n\n", nodes.to_vec(), None);
    let (keys, path) = (asking("trace"), lab(SHORTEST));
    for (trace, verdict, step) in [
        (boards(&TRACE), "accepted", None),
        (boards(&[0, 2, 12, 6, 7, 8, 9]), "wrong-search", Some(2)),
    ] {
        for text in [
            format!("{}{trace}", boards(&[0, 9])),
            format!("Start:\n{}Goal:\n{}Expanded:\n{trace}", boards(&[0]), boards(&[9])),
            format!("Your puzzle is\n{}Expanded boards:\n{trace}", boards(&[0])),
            format!("{trace}Solution:\n{path}nodes expanded: 6\n"),
            format!("Solution:\n{path}Expanded:\n{trace}"),
            format!("{trace}Goal reached!\n{}", boards(&[9])),
        ] {
            assert_verdict(&keys, &text, verdict, step);
        }
    }
}

#[test]
fn a_closing_path_is_known_by_its_place_and_not_by_its_title() {
    let trace = write("Expanding, g={g}:\n{rows}\n", TRACE[..6].to_vec(), None);
    let path = write("{rows}\n\n", [0, 2, 6, 7, 8, 9], None);
    assert_verdict(
        &asking("trace"),
        &format!("{trace}Goal!\nTRACE\n{path}"),
        "not-at-goal",
        Some(5),
    );
    assert_verdict(MISPLACED, &format!("The best path with g = 5\n{path}"), "accepted", None);
}

#[test]
fn what_may_have_been_misread_goes_to_a_person() {
    let lines = |nodes: &[usize]| write("{line}\n", nodes.to_vec(), None);
    let (keys, trace) = (asking("trace"), lines(&TRACE));
    for text in [
        format!("{trace}Second attempt:\n{}", lines(&[0, 1, 2, 6, 7, 8, 9])),
        format!(
            "{}Children:\n{}Expanding:\n{}",
            lines(&[0]),
            lines(&[1, 2, 13]),
            lines(&TRACE[1..])
        ),
        trace.replace("2 0 3 /", "2 0 /"),
        trace.replace("2 0 3 /", "2 0 3? /"),
        trace.replace("7 0 5\n", "7 0 5 wrong\n"),
        trace.replace("7 0 5\n", "7 0 5 h=4 h=3\n"),
        format!("{trace}no answer\n"),
        format!("{trace}Sorry, this is wrong.\n"),
        "UULDR".into(),
    ] {
        assert_verdict(&keys, &text, "unreadable", None);
    }
    assert_verdict(&keys, "no answer", "false-no-answer", None);
}

#[test]
fn a_faulty_tree_is_recorded_with_its_fault_marked() {
    let tree = |left_out: &[usize]| {
        write("{line}\n", (0..14).filter(|node| !left_out.contains(node)), None)
    };
    let keys = asking("tree");
    assert_verdict(&keys, &tree(&[4, 5]), "accepted", None);
    let result = assert_verdict(&keys, &tree(&[12]), "wrong-search", Some(2));
    let nodes = &result["evidence"]["search"]["tree"];
    assert_eq!((&nodes[2]["mark"], &nodes[13]["mark"]), (&json!("fault"), &json!("missing")));
    assert_eq!(
        (&nodes[13]["parent"], &nodes[13]["board"]),
        (&json!(2), &json!("2 8 3 / 1 4 0 / 7 6 5"))
    );
    assert_verdict(&keys, &tree(&[3]), "illegal-move", Some(3));
    assert_verdict(&keys, &tree(&[9]), "not-at-goal", Some(12));
    assert_verdict(&keys, &(tree(&[]) + "2 8 3 / 7 1 4 / 6 0 5\n"), "wrong-search", Some(14));
    assert_verdict(&format!("{keys}\nmax_nodes: 3"), &tree(&[]), "unproven", None);
}

#[test]
fn the_blank_may_be_counted_one_way_throughout() {
    let path = |hs: [usize; 6]| -> String {
        let boards = SHORTEST.split(' ').zip(hs).enumerate();
        boards.map(|(g, (board, h))| format!("{board} g={g} h={h}\n")).collect()
    };
    let (without, with) = (path([4, 3, 3, 2, 1, 0]), path([5, 3, 4, 3, 2, 0]));
    assert_verdict(MISPLACED, &without, "accepted", None);
    assert_verdict(MISPLACED, &with, "accepted", None);
    assert_verdict(MISPLACED, &path([5, 3, 3, 2, 1, 0]), "wrong-value", Some(2));
    assert_verdict(
        "search: {heuristic: misplaced, count_blank: false}",
        &with,
        "wrong-value",
        Some(0),
    );
    assert_verdict("", &path([9; 6]), "accepted", None);
    check(MANHATTAN, &without).says("1 (tile 1) + 1 (tile 2) + 1 (tile 6) + 2 (tile 8) = 5");
    // A fault in the path comes first.
    assert_verdict(MANHATTAN, &without.replace("203184765", "283014765"), "illegal-move", Some(3));
}

#[test]
fn a_count_is_held_to_its_range() {
    let keys = format!("{MANHATTAN}\nstats: {{expanded: 'expanded: (\\d+)'}}");
    let counting = |count: usize| format!("{}expanded: {count}\n", lab(SHORTEST));
    for (count, verdict) in
        [(3, "wrong-search"), (4, "accepted"), (6, "accepted"), (7, "wrong-search")]
    {
        assert_verdict(&keys, &counting(count), verdict, None);
    }
    check(&keys, &counting(7)).says("from 4 to 6").says("only generated");
    assert_verdict(&keys, &lab(SHORTEST), "unreadable", None);
    assert_verdict(&format!("{keys}\nmax_nodes: 3"), &counting(5), "unproven", None);
    assert_verdict(&keys, "URLULDR\nexpanded: 99", "suboptimal", Some(2));
    let repeating = keys.replace("manhattan", "manhattan, duplicates: true");
    assert_verdict(&repeating, &counting(700), "accepted", None);
}

#[test]
fn an_estimate_is_the_named_heuristic_or_any_admissible_one() {
    let (any, named) = ("answer: heuristic", &format!("answer: heuristic\n{MANHATTAN}"));
    for text in [
        "5",
        "5.0\n",
        "h = 5",
        "h(n): 5",
        "Manhattan distance: 5",
        "Enter the board: 5",
        "1+1+1+2 = 5",
    ] {
        assert_verdict(named, text, "accepted", None);
    }
    assert_verdict(
        named,
        "2 8 3\n1 6 4\n7 0 5\nThe heuristic value is 5\ntime: 0.01 s",
        "accepted",
        None,
    );
    for text in ["0", "4.41", "3.4", "5.0000000001"] {
        assert_verdict(any, text, "accepted", None);
    }
    for (keys, text) in
        [(any, "6"), (any, "5.01"), (any, "-1"), (any, "-2"), (named, "4"), (named, "5.5")]
    {
        assert_verdict(keys, text, "wrong-value", None);
    }
    for text in
        ["4\n5", "misplaced: 4, manhattan: 5", "maybe 5", "h is not 5", "time: 5", "inf", "UULDR"]
    {
        assert_verdict(any, text, "unreadable", None);
    }
}

#[test]
fn on_an_unsolvable_board_only_the_claim_is_checked() {
    let keys = "start: 213804765\ngoal: 123804765\nsearch: bfs\nstats: {expanded: 'n=(\\d+)'}";
    for kind in ["path", "trace", "tree", "heuristic"] {
        let case = format!("{keys}\nanswer: {kind}\n");
        let workspace =
            Workspace::with(&[("case.yaml", &case), ("answer.txt", "213804765 h=9\nno answer\n")]);
        workspace.run("check case.yaml answer.txt").exits(0);
    }
}

#[test]
fn settings_that_leave_the_search_open_are_refused() {
    check("answer: trace", "").exits(2).says("needs a search");
    check("search: astar", "").exits(2).says("needs `heuristic");
    check("search: {algorithm: dfs}", "")
        .exits(2)
        .says("`bfs`, `ucs`, `astar`, `iddfs` or `idastar`");
    check("search: {heuristic: manhattan, count_blank: maybe}", "").exits(2).says("`either`");
}

#[test]
fn a_class_gets_questions_figures_and_decisions() {
    let (right, faulty) = (write("{line}\n", 0..14, None), write("{line}\n", 0..13, None));
    let case = format!("{TEXTBOOK}{}\n", asking("tree"));
    let workspace = Workspace::with(&[
        ("case.yaml", &case),
        ("class/ann.txt", &right),
        ("class/bob.txt", &faulty),
    ]);
    workspace.run("grade case.yaml class --out out").exits(0);
    let students = workspace.json("out/results.json")["submissions"].take();
    assert_eq!((&students[0]["score"], &students[0]["questions"]), (&json!(1.0), &json!([])));
    assert_eq!(students[1]["questions"][0]["kind"], "mismatched");
    let page = workspace.read("out/feedback/bob.html");
    assert!(
        page.contains("A search tree") && page.contains("step 0 ✗") && page.contains(">missing<")
    );

    #[cfg(unix)]
    {
        let review = crate::support::review::Review::start(&workspace.path("out"));
        assert!(review.get("trees/bob/case").body.contains(">missing<"));
    }

    for (typed, verdict) in [(&right, "accepted"), (&lab(SHORTEST), "wrong-search")] {
        workspace.write(
            "out/decisions.yaml",
            json!({"bob": {"cases": {"case": {"answer": typed}}}}).to_string(),
        );
        workspace.run("report out/results.json --out out").exits(0);
        assert_eq!(
            workspace.json("out/results.json")["submissions"][1]["results"][0]["verdict"],
            verdict
        );
    }
}

/// The example program, with each pair's first text replaced by its second.
fn with_program(changes: &[(&str, &str)]) -> Workspace {
    let read = |name: &str| fs::read_to_string(format!("examples/searches/{name}")).unwrap();
    let program = changes.iter().fold(read("astar.py"), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    });
    let workspace = Workspace::with(&[("class/astar.py", &program)]);
    for name in ["trace.yaml", "count.yaml", "heuristic.yaml"] {
        workspace.write(name, read(name));
    }
    workspace
}

#[test]
fn common_mistakes_are_diagnosed() {
    if tools::lacks(&["python3"]) {
        return;
    }
    let greedy = [("(g + 1 + manhattan(child),", "(manhattan(child),"), ("h={f - g}", "h={f}")];
    let mistakes: [(&str, &[_], _); 4] = [
        ("trace", &[(" if tile)", ")")], "counts-blank"),
        ("heuristic", &[(" if tile)", ")")], "counts-blank"),
        ("trace", &greedy, "ignores-g"),
        ("trace", &[("if board in expanded", "if board in path[:-3]")], "expands-twice"),
    ];
    for (suite, changes, code) in mistakes {
        let ran = with_program(changes).run(&format!("run {suite}.yaml class/astar.py --json -"));
        let diagnoses = ran.submission()["diagnoses"].take();
        assert_eq!(
            crate::support::column(diagnoses.as_array().unwrap(), "code"),
            [code],
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn one_estimate_for_every_board_is_a_question() {
    if tools::lacks(&["python3"]) {
        return;
    }
    for (change, questions) in [("print(manhattan(START))", 0), ("print(1)", 1)] {
        let workspace = with_program(&[("print(manhattan(START))", change)]);
        workspace.run("grade heuristic.yaml class --out out").exits(0);
        let student = workspace.json("out/results.json")["submissions"][0].take();
        assert_eq!(student["score"], 3.0);
        assert_eq!(student["questions"].as_array().unwrap().len(), questions);
    }
}

#[test]
fn stats_are_shown_against_depth_with_the_range() {
    if tools::lacks(&["python3"]) {
        return;
    }
    let workspace = with_program(&[]);
    workspace.write("class/other.py", workspace.read("class/astar.py"));
    let ran = workspace.run("run count.yaml class/astar.py class/other.py --html run.html");
    ran.exits(0).says("mean expanded at depth").says("4 to 6");
    workspace.run("grade count.yaml class --out out").exits(0);
    for page in ["run.html", "out/index.html"] {
        assert!(workspace.read(page).contains("<title>4 to 6</title>"), "{page}");
    }
}

#[test]
fn hunt_tests_a_heuristic_by_itself() {
    if tools::lacks(&["python3"]) {
        return;
    }
    let hunt = |estimate: &str| {
        let source = format!(
            "import sys\nn = sys.stdin.read().split()\n\
             m = sum(a != b != '0' for b, a in zip(n[:4], n[4:]))\nprint({estimate})\n"
        );
        let words = ["hunt", "h.py", "--answer", "heuristic", "--goal", "1 2 / 3 0", "--all"];
        Workspace::with(&[("h.py", &source)]).judge(&words)
    };
    hunt("m").exits(0).says("all 12 boards").says("less informed than Manhattan");
    hunt("m + (m > 1)").exits(1).says("depth 2").says("h = 3 overestimates");
    hunt("m * (m != 1)")
        .exits(1)
        .says("inconsistent")
        .says("h = 2, at depth 2")
        .says("h = 0, at depth 1");
}

#[test]
fn generated_suites_pass_their_model_answers() {
    for flags in [
        "trace --algorithm bfs",
        "tree --heuristic misplaced",
        "heuristic",
        "path --algorithm astar",
    ] {
        let workspace = Workspace::with(&[]);
        workspace.run(&format!("gen suite --size 2x3 --count 8 --answer {flags}")).exits(0);
        assert_eq!(workspace.run("run suite --json -").exits(0).verdicts(), ["accepted"; 8]);
    }
}

#[test]
fn a_breadth_first_range_follows_the_blank_and_the_depth() {
    let cases = "search: bfs\nstats: {expanded: '(\\d+)'}\ngoal: 123804765\ncases:
      - {name: a, start: '023184765'}
      - {name: b, start: '023184765', goal: 123084765}
      - {name: c, start: 123804765, goal: '023184765'}
      - {name: d, start: 283104765}";
    let workspace = Workspace::with(&[("cases.yaml", cases), ("answers/none.txt", "")]);
    let ran = workspace.run("check cases.yaml answers --json -");
    let results: Value = serde_json::from_str(&ran.stdout).unwrap();
    let cases = results["cases"].as_array().unwrap();
    let most = Vec::from_iter(cases.iter().map(|case| case["expanded_range"]["at_most"].clone()));
    assert_eq!(most, [1 + 2 + 4, 1 + 2, 1 + 4 + 8, 1 + 4 + 8 + 8 + 16]);
}
