//! A course's own rules: directions, a depth limit, solvability, costs and named goals.

use std::collections::{BTreeSet, HashMap};

use crate::support::{Ran, Workspace, column};

type Tiles = [u8; 6];
const GOAL: Tiles = [1, 2, 3, 4, 5, 0];
const TEXTBOOK: &str = "--start 283164705 --goal snail";

/// A 2x3 board's way to the goal, from a search that shares no code with the judge.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    length: usize,
    /// Each tile that slides, with the way that the blank goes.
    moves: Vec<(u8, char)>,
}

impl Way {
    fn cost(&self) -> usize {
        self.moves.iter().map(|&(tile, _)| usize::from(tile)).sum()
    }

    /// `letters` stand for the blank's up, down, left and right.
    fn written(&self, letters: [&str; 4]) -> String {
        let letter = |&(_, way): &(u8, char)| letters["UDLR".find(way).unwrap()];
        format!("path: {}\n", Vec::from_iter(self.moves.iter().map(letter)).join(" "))
    }
}

const BLANKS: [&str; 4] = ["U", "D", "L", "R"];
const TILES: [&str; 4] = ["D", "U", "R", "L"];

/// Dijkstra's algorithm, from the goal.
fn ways(cost: fn(u8) -> usize) -> HashMap<Tiles, Way> {
    let (mut done, mut queue) = (HashMap::new(), BTreeSet::from([(Way::default(), GOAL)]));
    while let Some((way, tiles)) = queue.pop_first() {
        if done.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let mut cells = vec![if blank < 3 { (blank + 3, 'U') } else { (blank - 3, 'D') }];
        cells.extend((blank % 3 < 2).then(|| (blank + 1, 'L')));
        cells.extend((blank % 3 > 0).then(|| (blank - 1, 'R')));
        for (cell, back) in cells {
            let (mut next, tile) = (tiles, tiles[cell]);
            next.swap(blank, cell);
            let moves = [&[(tile, back)], &way.moves[..]].concat();
            queue.insert((Way { length: way.length + cost(tile), moves }, next));
        }
        done.insert(tiles, way);
    }
    done
}

/// Every board but the goal that has a path, with a shortest path.
fn boards() -> Vec<(Tiles, Way)> {
    let all = BTreeSet::from_iter(ways(|_| 1));
    all.into_iter().filter(|(tiles, _)| *tiles != GOAL).collect()
}

fn unsolvable(tiles: Tiles) -> Tiles {
    tiles.map(|tile| [0, 2, 1, 3, 4, 5][usize::from(tile)])
}

/// Checks one answer for each board under `keys`, and that each gets the verdict beside it.
#[track_caller]
fn assert_verdicts(keys: &str, answers: impl Iterator<Item = (Tiles, String, &'static str)>) {
    let (mut cases, mut sheet, mut expected) = (String::from("cases:\n"), String::new(), vec![]);
    for (number, (tiles, answer, verdict)) in (1000..).zip(answers) {
        cases += &format!("  - {{name: b{number}, start: {tiles:?}}}\n");
        sheet += &format!("# all/b{number}\n{answer}\n\n");
        expected.push(verdict);
    }
    let suite = format!("size: 2x3\ngoal: ordered\n{keys}\n");
    let lab = Workspace::with(&[("lab/suite.yaml", &suite), ("lab/all.yaml", &cases)]);
    lab.write("answers.txt", &sheet);
    let results = lab.results(&["check", "lab", "answers.txt"]);
    for (result, expected) in results.iter().zip(&expected) {
        assert_eq!(result["verdict"], *expected, "{keys}: {result}");
    }
    assert_eq!(results.len(), expected.len());
    lab.run("run lab").exits(0);
}

fn check(flags: &str, answer: &str) -> Ran {
    let line = format!("check {flags} - --json -");
    crate::support::judge(&Vec::from_iter(line.split(' ')), answer)
}

#[test]
fn with_tile_costs_only_a_cheapest_path_or_its_cost_passes() {
    let (boards, cheapest) = (boards(), &ways(usize::from));
    let is_cheapest = |tiles, way: &Way| way.cost() == cheapest[tiles].length;
    assert!(boards.iter().any(|(tiles, way)| !is_cheapest(tiles, way)));
    let answers = boards.iter().flat_map(|(tiles, shortest)| {
        let verdict = if is_cheapest(tiles, shortest) { "accepted" } else { "suboptimal" };
        let with_cost = |way: &Way| format!("{}cost: {}", way.written(BLANKS), way.cost());
        [(*tiles, with_cost(&cheapest[tiles]), "accepted"), (*tiles, with_cost(shortest), verdict)]
    });
    assert_verdicts("move_cost: tile", answers);
    let answers = boards.iter().map(|(tiles, way)| {
        let verdict = if is_cheapest(tiles, way) { "accepted" } else { "wrong-length" };
        (*tiles, format!("depth {}, cost {}", way.length, way.cost()), verdict)
    });
    assert_verdicts("move_cost: tile\nanswer: length", answers);
    let answers = boards.iter().map(|(tiles, way)| {
        let passes = way.cost() * 100 <= cheapest[tiles].length * 105;
        (*tiles, way.written(BLANKS), if passes { "accepted" } else { "suboptimal" })
    });
    assert_verdicts("move_cost: tile\naccept: 1.05", answers);
}

#[test]
fn the_evidence_on_costs_teaches_and_a_wrong_cost_is_a_question() {
    let cheapest = ways(usize::from);
    let is_dear = |(tiles, way): &(Tiles, Way)| way.cost() > cheapest[tiles].length;
    let (tiles, dear) = boards().into_iter().find(is_dear).unwrap();
    let (best, start) = (&cheapest[&tiles], tiles.map(|tile| tile.to_string()).concat());
    let flags = &format!("--start {start} --goal ordered --size 2x3 --move-cost tile");
    let (cost, least) = (dear.cost(), best.length);
    let result = check(flags, &dear.written(BLANKS))
        .says(&format!("has the fewest moves but costs {cost}; the cheapest costs {least}"))
        .result();
    assert_eq!([&result["moves"], &result["cost"], &result["optimal"]], [dear.length, cost, least]);
    let asked = check(flags, &format!("{}cost: 3", best.written(BLANKS))).is("unreadable");
    assert_eq!(asked.says("gives the cost as 3").result()["rivals"][0]["verdict"], "accepted");
    check(flags, &(best.written(BLANKS) + &dear.written(BLANKS))).is("unreadable");
    let lab = Workspace::with(&[]);
    assert_eq!(lab.run(&format!("solve {flags} --answer length")).stdout, format!("{least}\n"));
    let keys =
        format!("{{start: '{start}', size: 2x3, goal: ordered, move_cost: tile, optimal: 3}}");
    lab.write("case.yaml", keys);
    lab.run("run case.yaml").exits(2).says(&format!("the cheapest path costs {least}"));
}

#[test]
fn a_cost_that_the_budget_leaves_open_is_unproven() {
    let flags = "--start 2,1,6,4,3,0,7,8,5,9,10,11,13,14,15,12 --goal ordered --move-cost tile";
    let path = Workspace::with(&[]).run(&format!("solve {flags}")).exits(0).stdout;
    check(flags, &path).is("accepted");
    check(&format!("{flags} --max-nodes 1"), &path).is("unproven").says("the cheapest costs");
}

#[test]
fn directions_of_the_other_kind_fail() {
    for (keys, right, wrong) in
        [("directions: blank", BLANKS, TILES), ("directions: tile", TILES, BLANKS)]
    {
        // On two rows, the opposite of a move up or down always leaves the board.
        let is_vertical = |(_, way): &(Tiles, Way)| "UD".contains(way.moves[0].1);
        let answers = boards().into_iter().filter(is_vertical).flat_map(|(tiles, way)| {
            [(tiles, way.written(right), "accepted"), (tiles, way.written(wrong), "illegal-move")]
        });
        assert_verdicts(keys, answers);
    }
    let flags = |whose| format!("{TEXTBOOK} --directions {whose}");
    check(&flags("either"), "DDRUL").is("accepted");
    check(&flags("blank"), "DDRUL")
        .says("these are the tile's directions, and the lab asks for the blank's");
    check(&flags("tile"), "UULDR")
        .says("these are the blank's directions, and the lab asks for the tile's");
    for (answer, verdict) in [("DDRUL, maybe", "accepted"), ("UULDR, maybe", "illegal-move")] {
        let result = check(&flags("tile"), answer).is("unreadable").result();
        assert_eq!(result["rivals"][0]["verdict"], verdict);
    }
    let solved = Workspace::with(&[]).run(&format!("solve {}", flags("tile")));
    assert_eq!(solved.stdout, "moves of the tile: down down right up left\n");
}

#[test]
fn a_search_must_stop_at_max_depth_and_not_before() {
    let answers = boards().into_iter().flat_map(|(tiles, way)| {
        let [path, stop, detour] = match way.length {
            ..=8 => ["accepted", "false-no-answer", "accepted"],
            9..=10 => ["accepted", "false-no-answer", "suboptimal"],
            _ => ["wrong-search", "accepted", "wrong-search"],
        };
        let longer = Way { moves: [&way.moves[..], &[(5, 'L'), (5, 'R')]].concat(), length: 0 };
        [
            (tiles, way.written(BLANKS), path),
            (tiles, "depth limit reached".into(), stop),
            (tiles, longer.written(BLANKS), detour),
            (unsolvable(tiles), "cutoff".into(), "accepted"),
        ]
    });
    assert_verdicts("max_depth: 10\naccept: any", answers);
    let keys = "max_depth: 10\nsearch: {algorithm: bfs}\nstats: {expanded: 'expanded: (\\d+)'}";
    let deep = boards().into_iter().filter(|(_, way)| way.length == 11);
    assert_verdicts(
        keys,
        deep.map(|(tiles, _)| (tiles, "failure\nexpanded: 1".into(), "accepted")),
    );
}

#[test]
fn solvable_is_answered_by_yes_or_no() {
    let answers = boards().into_iter().step_by(7).flat_map(|(tiles, _)| {
        let other = unsolvable(tiles);
        [
            (tiles, "1".into(), "accepted"),
            (tiles, "0".into(), "false-no-answer"),
            (other, "有解".into(), "wrong-value"),
            (other, "No".into(), "accepted"),
        ]
    });
    assert_verdicts("answer: solvable", answers);
    for (text, verdict) in [
        ("8-puzzle solvable checker", "unreadable"),
        ("Solvable Puzzle Detector\n0", "false-no-answer"),
        ("The scrambled puzzle is solvable!", "accepted"),
    ] {
        check(&format!("{TEXTBOOK} --answer solvable"), text).is(verdict);
    }
    let strict = &format!("{TEXTBOOK} --answer solvable --strict");
    check(strict, "1\n").is("accepted");
    check(strict, "It is solvable.\n").is("bad-format");
}

#[test]
fn a_deep_large_board_needs_no_optimum_under_a_limit_or_for_solvability() {
    let tiles = Vec::from_iter((0..25).rev().map(|tile| tile.to_string())).join(",");
    for (rule, answer) in [("--answer solvable", "yes"), ("--max-depth 10", "cutoff")] {
        let ran = check(&format!("--start {tiles} --goal ordered {rule}"), answer).is("accepted");
        assert!(ran.result()["optimal"].is_null());
    }
}

#[test]
fn a_named_goal_takes_the_size_of_a_start_on_stdin() {
    let lab = Workspace::with(&[]);
    let solve =
        |goal, start| lab.judge_with(&["solve", "--answer", "length", "--goal", goal], start);
    assert_eq!(solve("ordered", "1 2 3\n4 5 0\n7 8 6\n").stdout, "1\n");
    assert_eq!(solve("blank-first", "1 2 0\n3 4 5\n").stdout, "2\n");
    assert_eq!(solve("snail", "283164705").stdout, "5\n");
    solve("snial", "283164705").exits(2).says("snail, ordered or blank-first");
}

const RULED_CASES: &str = "cases:
  - {name: cost, start: 236107485, goal: ordered, move_cost: tile, answer: length}
  - {name: deep, start: 283164705, goal: snail, max_depth: 4}
  - {name: tile, start: 283104765, goal: snail, directions: tile}
  - {name: parity, start: 123456708, goal: ordered, answer: solvable}
";
const RIGHT_AND_WRONG: [(&str, &str, &str); 4] = [
    ("cost", "63", "12"),
    ("deep", "cutoff", "UULDR"),
    ("tile", "DRUL", "ULDR"),
    ("parity", "1", "0"),
];

#[test]
fn an_exported_validator_keeps_the_rules() {
    let lab = Workspace::with(&[("lab.yaml", RULED_CASES)]);
    lab.run("export dmoj lab.yaml out").exits(0);
    let tests = Vec::from_iter(lab.read("out/init.yml").split([' ', ',']).map(str::to_owned));
    for (id, right, wrong) in RIGHT_AND_WRONG {
        let name = tests.iter().find_map(|it| it.strip_suffix(".in").filter(|it| it.ends_with(id)));
        let test = format!("out/{}", name.unwrap());
        for (answer, code) in [(right, 0), (wrong, 1)] {
            lab.write("output", answer);
            let line =
                format!("validate testlib {test}.in output {test}.ans --cases out/cases.yaml");
            lab.run(&line).exits(code);
        }
    }
}

#[test]
fn hunt_holds_a_program_to_the_rules() {
    let lab = Workspace::with(&[("lab/suite.yaml", "{size: 2x3, goal: ordered, move_cost: tile}")]);
    let hunt = |flags: &str, rules: &str| {
        let program = format!("'{}' solve {flags}", env!("CARGO_BIN_EXE_judge"));
        let words = Vec::from_iter(rules.split(' '));
        lab.judge(&[&["hunt", "--all", "--cmd", &program], &words[..]].concat())
    };
    hunt("", "--suite lab").exits(1).says("the cheapest costs");
    hunt("", "--size 2x2 --goal snail --max-depth 3").exits(1).says("must stop at depth 3");
    hunt("--move-cost tile", "--size 2x2 --goal snail --move-cost tile").exits(0);
    hunt("--directions blank", "--size 2x2 --goal snail --directions tile").exits(1);
    hunt("--answer solvable", "--size 2x2 --goal snail --answer solvable").exits(0);
}

#[test]
fn flags_do_not_change_a_suites_rules() {
    let sheet =
        String::from_iter(RIGHT_AND_WRONG.map(|(id, right, _)| format!("# {id}\n{right}\n")));
    let lab = Workspace::with(&[("lab.yaml", RULED_CASES), ("answers.txt", &sheet)]);
    assert_eq!(
        column(&lab.results(&["check", "lab.yaml", "answers.txt"]), "verdict"),
        ["accepted"; 4]
    );
    lab.run("check lab.yaml answers.txt --max-depth 3")
        .exits(2)
        .says("set `max_depth` in suite.yaml");
}

#[test]
fn a_worksheet_states_its_rules() {
    let cases = "cases:
  - {name: cost, start: 236107485, goal: ordered, move_cost: tile}
  - {name: deep, start: 283164705, goal: snail, max_depth: 4}";
    let lab = Workspace::with(&[("lab.yaml", cases)]);
    lab.run("worksheet lab.yaml sheets.html --key key.html").exits(0);
    let (sheets, key) = (lab.read("sheets.html"), lab.read("key.html"));
    assert!(sheets.contains("Find a cheapest path") && sheets.contains("no path has 4 moves"));
    assert!(key.contains("It costs 63.") && key.contains("within depth 4"));
}

#[test]
fn a_stand_in_is_judged_by_its_own_cheapest_path() {
    let cases = "cases: [{start: 236107485}, {start: 867254301}]";
    let lab = Workspace::with(&[("lab/suite.yaml", "{goal: ordered, move_cost: tile}")]);
    lab.write("lab/boards.yaml", cases);
    let program = format!("'{}' solve --goal snail --move-cost tile", env!("CARGO_BIN_EXE_judge"));
    lab.write("variants.yaml", format!("own: {{command: \"{program}\", goal: snail}}"));
    let results = lab.results(&["run", "lab", "--variants", "variants.yaml"]);
    assert_eq!(column(&results, "verdict"), ["accepted"; 2]);
    assert_eq!(column(&results, "goal"), ["1 2 3 / 8 0 4 / 7 6 5"; 2]);
}
