//! `judge init` and `judge export students`, and the students' self-check in the folder that they write.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use crate::support::{Ran, Workspace, column};
use regex_lite::Regex;
use serde_json::Value;
use tile_judge::{Board, Puzzle};
use walkdir::WalkDir;

/// Each file's path within the lab, and its text.
type Files = BTreeMap<String, String>;

/// A puzzle that is not square shows a mix-up of rows and columns, and is quick to search.
static LAB: LazyLock<Files> = LazyLock::new(|| init(&["--size", "2x3"]).0);
static TINY_LAB: LazyLock<Files> =
    LazyLock::new(|| init(&["--goal", "0 1 / 2 3", "--locale", "zh", "--language", "c,rust,c"]).0);

fn init(flags: &[&str]) -> (Files, Ran) {
    let workspace = Workspace::with(&[]);
    let ran = workspace.judge(&[&["init", "lab"], flags].concat()).exits(0);
    (files_in(&workspace, "lab"), ran)
}

fn files_in(workspace: &Workspace, folder: &str) -> Files {
    let root = workspace.path(folder);
    let entries = WalkDir::new(&root).into_iter().flatten().filter(|it| it.file_type().is_file());
    let file = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(entry.path()).unwrap())
    };
    entries.map(file).collect()
}

/// Only the files in `folder`, as its owner has them.
fn copy_of(lab: &Files, folder: &str) -> Workspace {
    let files = lab.iter().filter_map(|(name, text)| Some((name.strip_prefix(folder)?, &**text)));
    Workspace::with(&Vec::from_iter(files))
}

/// The records of the cases, once the solver has confirmed each `optimal`.
fn cases(lab: &Files, folder: &str) -> Vec<Value> {
    let ran = copy_of(lab, folder).run("run cases --json -").exits(0);
    let mut cases = ran.json()["cases"].as_array().unwrap().clone();
    // The students' files have no comments.
    cases.iter_mut().for_each(|case| case["line"] = Value::Null);
    cases
}

fn seed(lab: &Files) -> &str {
    lab["cases/hidden/suite.yaml"].split("--seed ").nth(1).unwrap().lines().next().unwrap()
}

/// The hand-out's inputs and outputs, in order.
fn examples(lab: &Files) -> Vec<&str> {
    let blocks = lab["students/handout.html"].split("<pre>").skip(1);
    blocks.map(|rest| rest.split("</pre>").next().unwrap()).collect()
}

/// The boards in an input or an output.
fn boards(text: &str, rows: usize) -> Vec<Board> {
    let lines = Vec::from_iter(text.lines().filter(|line| line.starts_with(char::is_numeric)));
    lines.chunks(rows).map(|rows| rows.join(" / ").parse().unwrap()).collect()
}

fn start(case: &Value) -> Board {
    case["start"].as_str().unwrap().parse().unwrap()
}

/// The starter with `body` in place of its `TODO` and the rest of that block.
fn filled_in(starter: &str, body: &str) -> String {
    let lines = Vec::from_iter(starter.lines());
    let first = lines.iter().position(|line| line.contains("TODO")).unwrap();
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let count = lines[first..].iter().take_while(|line| line.starts_with(indent)).count();
    [&lines[..first], &[body], &lines[first + count..]].concat().join("\n")
}

fn search_for(file: &str) -> String {
    let extension = file.rsplit('.').next().unwrap();
    std::fs::read_to_string(format!("tests/starter-searches/search.{extension}")).unwrap()
}

#[test]
fn students_have_the_public_cases_and_no_hidden_start() {
    for lab in [&*LAB, &*TINY_LAB] {
        let (hidden, public): (Vec<_>, Vec<_>) =
            cases(lab, "").into_iter().partition(|case| case["hidden"] == true);
        assert_eq!(cases(lab, "students/"), public);
        assert!(column(&hidden, "id").iter().all(|id| id.starts_with("hidden/")));
        for part in [&public, &hidden] {
            assert!(part.iter().any(|case| case["optimal"] == 0));
            assert!(part.iter().any(|case| case["optimal"].as_u64() > Some(1)));
        }

        let in_handout = examples(lab).into_iter().flat_map(|text| boards(text, 2));
        let shown: HashSet<Board> = public.iter().map(start).chain(in_handout).collect();
        for case in hidden.iter().filter(|case| case["optimal"] != 0) {
            assert!(!shown.contains(&start(case)), "{case}");
        }
    }
}

#[test]
fn the_seed_is_random_rebuilds_the_lab_and_changes_nothing_that_students_have() {
    assert_ne!(seed(&LAB), seed(&TINY_LAB));
    let holders = LAB.iter().filter(|(_, text)| text.contains(seed(&LAB))).map(|(name, _)| name);
    assert_eq!(Vec::from_iter(holders), ["cases/hidden/suite.yaml"]);

    let (again, ran) = init(&["--goal", "1 2 3 / 4 5 0", "--seed", seed(&LAB)]);
    assert_eq!(again, *LAB);
    assert!(ran.stderr.contains("whoever guesses the seed can rebuild the hidden cases"));

    let (other, ran) = init(&["--size", "2x3"]);
    assert_eq!(ran.stderr, "");
    let hidden_ids = |lab| {
        let ids = column(&cases(lab, ""), "id").into_iter();
        HashSet::<String>::from_iter(ids.filter(|id| id.starts_with("hidden/")))
    };
    let (ids, opaque) = (hidden_ids(&LAB), Regex::new("^hidden/boards/h[0-9a-f]{12}$").unwrap());
    assert!(ids.len() == 80 && ids.iter().all(|id| opaque.is_match(id)), "{ids:?}");
    assert!(ids.is_disjoint(&hidden_ids(&other)));
    for (name, text) in LAB.iter().filter(|(name, _)| name.starts_with("students/")) {
        assert_eq!(*text, other[name], "{name}");
    }
}

#[test]
fn the_handouts_example_is_a_real_case_with_a_right_answer() {
    let ids = Regex::new("<code>(public/[^<]+)</code>").unwrap();
    for lab in [&*LAB, &*TINY_LAB] {
        assert!(lab.values().all(|text| !Regex::new(r"\{\{\w+\}\}").unwrap().is_match(text)));
        let (students, examples) = (copy_of(lab, "students/"), examples(lab));
        let ids = ids.captures_iter(&lab["students/handout.html"]).map(|found| found[1].to_owned());
        let ids = Vec::from_iter(ids);
        assert_eq!((ids.len(), examples.len()), (2, 2));
        assert_eq!(lab["students/sample-input.txt"], examples[0]);
        for (id, example) in ids.iter().zip(examples.chunks(2)) {
            let command = ["check", "cases", "-", "--strict", "--filter", id, "--json", "-"];
            let record = students.judge_with(&command, example[1]).exits(0).json();
            let case = &record["cases"][0];
            let goal = case["goal"].as_str().unwrap().parse().unwrap();
            assert_eq!(boards(example[0], 2), [start(case), goal]);
        }
    }
}

#[test]
fn the_handout_states_the_real_numbers() {
    let cases = cases(&LAB, "");
    let handout = LAB["students/handout.html"].replace('\n', " ");
    let statements = [
        "2 rows and 3 columns",
        "20 public, 80 hidden</td><td>100<",
        "10 s of CPU time, 1 GiB of memory",
        "After 3 time-limits in a row, from the easiest board up, harder hidden boards",
    ];
    assert_eq!(cases.len(), 100);
    assert!(LAB["cases/suite.yaml"].contains("time: 10s, memory: 1024MiB"));
    statements.iter().for_each(|statement| assert!(handout.contains(statement), "{statement}"));

    // Both totals are worked out as the hand-out tells students to, here for an even width.
    let total = |board: &Board| {
        let tiles = Vec::from_iter(board.tiles().iter().filter(|&&tile| tile != 0));
        let smaller_after = |at: usize| tiles[at..].iter().filter(|&&it| it < tiles[at]).count();
        (0..tiles.len()).map(smaller_after).sum::<usize>() + board.blank() / 2 + 1
    };
    let is_shown = |case: &Value| {
        let id = format!("<code>{}</code>", case["id"].as_str().unwrap());
        case["solvable"] == false && TINY_LAB["students/handout.html"].contains(&id)
    };
    let shown = self::cases(&TINY_LAB, "students/").into_iter().find(is_shown).unwrap();
    let (start, goal) = (&start(&shown), &"0 1 / 2 3".parse::<Board>().unwrap());
    assert!(!Puzzle::new(start.clone(), goal.clone()).unwrap().is_solvable());
    let totals = format!("初始状态的结果是 {}，目标状态的结果是 {}", total(start), total(goal));
    assert!(TINY_LAB["students/handout.html"].contains(&totals), "{totals}");
}

#[test]
fn each_chosen_language_has_one_folder_and_the_first_is_starter() {
    let starters = TINY_LAB.keys().filter(|name| name.starts_with("students/starter"));
    assert_eq!(
        Vec::from_iter(starters),
        ["students/starter-rust/solver.rs", "students/starter/solver.c"]
    );
    assert!(TINY_LAB["students/handout.html"].contains("judge run cases starter-rust"));
    for note in [&LAB["README.md"], &TINY_LAB["README.md"]] {
        assert!(note.contains("judge run cases model") && note.contains("`judge solve`"));
    }
}

#[test]
fn bad_requests_are_refused_and_nothing_is_written() {
    let workspace = Workspace::with(&[("lab/README.md", "mine"), ("file", "mine")]);
    workspace.run("init lab").exits(2).says("overwrites nothing");
    workspace.run("init file").exits(2).says("cannot make the folder");
    assert_eq!([workspace.read("lab/README.md"), workspace.read("file")], ["mine", "mine"]);
    assert_eq!(workspace.path("lab").read_dir().unwrap().count(), 1);

    workspace.run("init new --language cobol").exits(2).says("python, c, cpp, java");
    workspace.run("init new --locale fr").exits(2).says("en, zh");
    workspace.run("init new --size 4x4 --goal 123456780").exits(2).says("goal");
    assert!(!workspace.path("new").exists());
}

const LAB_AS_WRITTEN: &str = r#"
# Made with --seed 987654
goal: snail
directions: tile
credit: {suboptimal: 0.25}
limits: {time: 3s}
program: {files: given}
input: {stdin: "", args: [in.txt], files: {in.txt: "{start_line}\n"}, blank: _}
parts:
  ids:
    total: 12
    filter: [boards, secret-file]
    program: {main: "ids*.py"}
    search: iddfs
    max_depth: 10
    stats: {generated: 'made <(\d+)>'}
  cheap: {total: 6, filter: boards, answer: length, move_cost: tile}
  exam: {total: 2, hidden: true}
rubric:
  report: {points: 5, description: "<script>alert(1)</script> & more"}
late: {due: 2027-03-01 23:59, per_day: 0.1}
"#;
const MIXED_BOARDS: &str = "
cases:
  - {name: secret-name, start: 386120754, hidden: true, points: 2}  # a secret comment
  - {start: 283164705}
  - {name: swapped, start: 213804765, points: 0}
";

fn export(files: &[(&str, &str)]) -> (Workspace, Files, Ran) {
    let workspace = Workspace::with(files);
    let ran = workspace.run("export students lab out").exits(0);
    let files = files_in(&workspace, "out");
    (workspace, files, ran)
}

fn lab_as_written(more_keys: &str) -> (Workspace, Files, Ran) {
    export(&[
        ("lab/suite.yaml", &format!("{LAB_AS_WRITTEN}{more_keys}")),
        ("lab/boards.yaml", MIXED_BOARDS),
        ("lab/secret-file.yaml", "start: 128653074\nhidden: true"),
        ("lab/given/helper.py", "# For everyone"),
    ])
}

#[test]
fn an_export_has_the_public_cases_as_they_are_graded_and_nothing_of_the_hidden() {
    let (workspace, files, _) = lab_as_written("");
    for (name, text) in &files {
        let bare = format!("{name}{text}").replace([' ', '/'], "");
        for secret in ["secret-name", "secret-file", "comment", "987654", "386120754", "128653074"]
        {
            assert!(!bare.contains(secret), "{name} has {secret}:\n{text}");
        }
    }
    assert_eq!(files["cases/given/helper.py"], "# For everyone");
    let records = |folder: &str| {
        let all = workspace.run(&format!("run {folder} --json -")).exits(0).json()["cases"].take();
        let mut cases = all.as_array().unwrap().clone();
        cases.iter_mut().for_each(|case| [case["file"], case["line"]] = [Value::Null, Value::Null]);
        cases
    };
    let public = Vec::from_iter(records("lab").into_iter().filter(|case| case["hidden"] == false));
    assert_eq!(column(&public, "id")[..2], ["ids/boards/2", "ids/boards/swapped"]);
    assert_eq!(records("out/cases"), public);
}

#[test]
fn the_handout_follows_the_suite() {
    let (_, files, ran) = lab_as_written("");
    let handout = &files["handout.html"];
    for statement in [
        "Part ids",
        "<code>ids*.py</code>",
        "iterative deepening",
        "Stop the search at depth 10",
        "nodes generated, summed over all iterations",
        r"<code>made &lt;(\d+)&gt;</code>",
        "the way that the tile slides",
        "Print the cost of a cheapest path",
        "3 s of CPU time",
        "earns 25% of",
        "2 public, 2 hidden</td><td>12<",
        "&lt;script&gt;alert(1)&lt;/script&gt; &amp; more</td><td>5<",
        "Total</th><th>25<",
        "due at 2027-03-01 23:59. Each day or part of a day after that costs 10%",
    ] {
        assert!(handout.contains(statement), "{statement}\n{handout}");
    }
    assert_eq!(files["sample-1/in.txt"], "2 8 3 1 6 4 7 _ 5\n");
    assert!(!handout.contains("Standard input") && !handout.contains("starter"));
    assert!(files.keys().all(|name| !name.starts_with("starter")));
    ran.says("no starter code is written");

    let chinese = &lab_as_written("locale: zh").1["handout.html"];
    assert!(
        chinese.contains("生成的节点数（各轮迭代的总和）") && chinese.contains("扣除得分的 10%")
    );
}

#[test]
fn a_wholly_hidden_suite_gets_an_example_of_its_own() {
    let (workspace, files, _) =
        export(&[("lab/a.yaml", "start: 283164705\ngoal: snail\nhidden: true")]);
    assert!(files.keys().all(|name| !name.starts_with("cases")), "{:?}", files.keys());
    let handout = &files["handout.html"];
    assert!(handout.contains("not one of the cases") && !handout.contains("judge run"));
    assert!(!files["sample-input.txt"].starts_with("2 8 3\n1 6 4"));
    workspace.run("export students lab out").exits(2).says("overwrites nothing");
    workspace.run("export students lab lab/new/out").exits(2).says("inside the suite");
}

#[cfg(unix)]
mod programs {
    use super::*;
    use crate::support::tools::lacks;

    const PYTHON: &str = "starter/solver.py";

    fn python_with(body: &str) -> String {
        filled_in(&LAB[&format!("students/{PYTHON}")], body)
    }

    fn starter_passes_only_once_it_is_filled_in(file: &str) {
        let students = copy_of(&LAB, "students/");
        let check = format!("run cases {} --json -", file.split('/').next().unwrap());
        let untouched = students.run(&check).exits(1);
        assert_eq!(untouched.submission()["program"]["repairs"], serde_json::json!([]));
        let diagnoses = untouched.submission()["diagnoses"].take();
        assert_eq!(column(diagnoses.as_array().unwrap(), "code"), ["makes-no-move"]);
        for result in untouched.results() {
            let expected = if result["optimal"] == 0 { "accepted" } else { "not-at-goal" };
            assert_eq!(result["verdict"], expected, "{result}");
        }
        students.write(file, filled_in(&students.read(file), &search_for(file)));
        assert_eq!(students.run(&format!("{check} --strict")).exits(0).submission()["score"], 20.0);
    }

    macro_rules! starters {
        ($($test:ident: $file:literal needs $tool:literal,)*) => {$(
            #[test]
            fn $test() {
                if !lacks(&[$tool]) {
                    starter_passes_only_once_it_is_filled_in($file);
                }
            }
        )*};
    }

    starters! {
        python_starter: "starter/solver.py" needs "python3",
        c_starter: "starter-c/solver.c" needs "gcc",
        cpp_starter: "starter-cpp/solver.cpp" needs "g++",
        java_starter: "starter-java/Solver.java" needs "javac",
        javascript_starter: "starter-javascript/solver.js" needs "node",
        rust_starter: "starter-rust/solver.rs" needs "rustc",
    }

    #[test]
    fn grading_gives_full_marks_and_agrees_with_the_self_check() {
        if lacks(&["gcc"]) {
            return;
        }
        // With some seeds, too few boards are near enough to the goal to use up `give_up_after`.
        let lab = init(&["--size", "2x3", "--seed", "1"]).0;
        let (starter, search) = (&lab["students/starter-c/solver.c"], search_for("solver.c"));
        let right = filled_in(starter, &search);
        // It hangs one and two moves from the goal, so grading gives up on its hidden cases.
        let hang = "for (volatile int spin = path->count; spin == 2 || spin == 3;) {}";
        let hangs =
            filled_in(starter, &search.replace("return true;", &format!("{hang} return true;")));
        let work = [("hangs", &hangs), ("right", &right), ("untouched", starter)];

        let (teacher, limit) = (copy_of(&lab, ""), "--time-limit 200ms");
        work.iter().for_each(|(name, code)| drop(teacher.write(&format!("in/{name}.c"), code)));
        teacher.run(&format!("grade cases in --out grades --no-adapt {limit}")).exits(0);
        let graded = teacher.json("grades/results.json")["submissions"].take();
        assert_eq!([&graded[1]["score"], &graded[2]["score"]], [100.0, 2.0]);
        let verdicts = column(graded[0]["results"].as_array().unwrap(), "verdict");
        assert!(verdicts.contains(&"skipped".into()));

        for ((_, code), graded) in work.iter().zip(graded.as_array().unwrap()) {
            let students = copy_of(&lab, "students/");
            students.write("starter-c/solver.c", code);
            let checked = students.run(&format!("run cases starter-c --json - {limit}")).results();
            let mut public = graded["results"].as_array().unwrap().clone();
            public.retain(|result| result["case"].as_str().unwrap().starts_with("public/"));
            for field in ["case", "verdict"] {
                assert_eq!(column(&checked, field), column(&public, field));
            }
        }
    }

    #[test]
    fn the_self_check_says_how_to_fix_the_first_failure() {
        if lacks(&["python3"]) {
            return;
        }
        let students = copy_of(&LAB, "students/");
        let check = |flags: &str| {
            let printed = students.run(&format!("run cases starter{flags}")).exits(1).stdout;
            Vec::from_iter(printed.split_whitespace()).join(" ")
        };
        let untouched = check("");
        assert!(untouched.contains("write its function `search`"), "{untouched}");
        assert!(untouched.contains("The hint makes-no-move above says how."), "{untouched}");
        let command = untouched.split("To run it alone: judge ").nth(1).unwrap();
        let alone = students.run(&Vec::from_iter(command.split(' ').take(5)).join(" "));
        alone.exits(1).says("0 of 1 accepted").says("write its function");

        students.write(PYTHON, python_with("    return [puzzle.begin]"));
        let crashed = check(" --filter public/ladder");
        assert!(crashed.contains("first. Fix the error that is shown above."), "{crashed}");

        students.write(PYTHON, python_with("    return None"));
        let refused = check("");
        assert!(refused.contains("first. This board has a path."), "{refused}");
        assert!(!refused.contains("wrong-parity") && !refused.contains("Fix public/solved"));

        students.write(PYTHON, python_with("    sys.exit()"));
        assert!(check(" --filter public/ladder").contains("It printed nothing."));

        students.run("run starter").exits(2).says("give the cases first");
        students.run("run cases").exits(0).says("no program was named");
        students.shell("cd starter && judge run solver.py").says("give the cases first");

        students.write(PYTHON, python_with(&search_for(PYTHON)));
        let passed = students.run("run cases starter --filter public/solved").exits(0).stdout;
        assert!(!passed.contains("NEXT"), "{passed}");
    }
}
