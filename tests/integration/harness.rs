//! A course's own harness: `program`, provided files, the input keys, `extract` and `stats`.
#![cfg(unix)]

use std::process::Command;

use crate::support::tools::lacks;
use crate::support::{TEXTBOOK, UNSOLVABLE, Workspace, column, judge};
use serde_json::json;

fn example_passes(course: &str, tool: &str) {
    if lacks(&[tool]) {
        return;
    }
    let folder = format!("examples/courses/{course}");
    let (cases, solution) = (format!("{folder}/cases"), format!("{folder}/solution"));
    judge(&["run", &cases, &solution, "--time-limit", "20"], "").exits(0);
}

#[test]
fn each_courses_example_passes() {
    example_passes("princeton", "javac");
    example_passes("cs540", "python3");
    example_passes("leetcode", "python3");
    example_passes("columbia", "python3");
    example_passes("uva", "cc");
}

#[test]
fn the_princeton_driver_takes_points_for_the_method_that_is_wrong() {
    if lacks(&["javac"]) {
        return;
    }
    let lab = format!("{}/examples/courses/princeton", env!("CARGO_MANIFEST_DIR"));
    let source = |name| std::fs::read_to_string(format!("{lab}/solution/{name}.java")).unwrap();
    let (board, solver) = (source("Board"), source("Solver"));
    // With the blank counted, and a twin that is a neighbour on the boards with 16 cells.
    let faulty = board
        .replace("return count;", "return count == 0 ? 0 : count + 1;")
        .replace("int first =", "if (size == 4) return neighbors().iterator().next(); int first =");
    let workspace = Workspace::with(&[("work/Board.java", &faulty), ("work/Solver.java", &solver)]);
    let mut failed = workspace.results(&["run", &lab, "work", "--time-limit", "20"]);
    failed.retain(|result| result["verdict"] != "accepted");
    let failed = column(&failed, "case");
    assert!(failed[..5].iter().all(|id| id.starts_with("hamming/")), "{failed:?}");
    assert_eq!(failed[5..], ["twin/board/boards/fifteen"]);
}

fn grade(workspace: &Workspace, flags: &str) -> Vec<serde_json::Value> {
    workspace.run(format!("grade cases class --out out {flags}").trim_end());
    workspace.json("out/results.json")["submissions"].as_array().unwrap().clone()
}

#[test]
fn a_driver_runs_each_students_code_and_cannot_be_replaced() {
    if lacks(&["python3"]) {
        return;
    }
    let (right, wrong) = ("def solve(): return 'UULDR'", "def solve(): return 'UUL'");
    let workspace = Workspace::with(&[
        ("cases/suite.yaml", "program: {files: provided, main: driver.py}"),
        ("cases/one.yaml", TEXTBOOK),
        ("cases/provided/driver.py", "import solver\nprint(solver.solve())"),
        ("cases/provided/settings.yaml", "not: a case"),
        ("class/ann/solver.py", right),
        ("class/bob/lab 1/src/solver.py", right),
        ("class/bob/report.txt", "A report."),
        ("class/cat/solver.py", wrong),
        ("class/cat/driver.py", "print('UULDR')"),
        ("class/cat/old/driver.py", "print('UULDR')"),
        ("overrides.yaml", "cat: {main: old/driver.py}"),
    ]);
    let scores = |flags| -> Vec<f64> {
        grade(&workspace, flags).iter().map(|student| student["score"].as_f64().unwrap()).collect()
    };
    assert_eq!(scores(""), [1.0, 1.0, 0.0]);
    assert_eq!(scores("--overrides overrides.yaml"), [1.0, 1.0, 1.0]);
    workspace.write("cases/provided/driver.py", "import solver\nprint(solver.solve() + 'DR')");
    assert_eq!(scores(""), [0.0, 0.0, 1.0]);
}

#[test]
fn each_folder_of_cases_may_run_another_program() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with(&[
        ("cases/suite.yaml", "program: {command: 'false'}"),
        ("cases/astar/suite.yaml", "program: {main: astar.py}"),
        ("cases/astar/one.yaml", TEXTBOOK),
        ("cases/bfs/suite.yaml", "program: {command: python3 bfs.py}"),
        ("cases/bfs/one.yaml", UNSOLVABLE),
        ("class/ann/lab/astar.py", "print('UULDR')"),
        ("class/ann/lab/bfs.py", "print('no answer')"),
        ("class/bob/bfs.py", "print('no answer')"),
    ]);
    workspace.run("run cases class/ann").exits(0);
    let students = grade(&workspace, "");
    let verdicts = |index: usize| column(students[index]["results"].as_array().unwrap(), "verdict");
    assert_eq!(verdicts(0), ["accepted", "accepted"]);
    assert_eq!(verdicts(1), ["build-failed", "accepted"]);
    assert!(students[1]["questions"].to_string().contains("named astar.py"));
}

#[test]
fn a_provided_jar_wins_over_a_students_class() {
    if lacks(&["javac", "jar"]) {
        return;
    }
    let says =
        |what| format!("public class Words {{ static String say() {{ return \"{what}\"; }} }}");
    let workspace =
        Workspace::with_unsolvable_case("program: {files: ../provided}\nlimits: {time: 20s}");
    workspace.write("Words.java", says("no answer"));
    workspace.write("work/Words.java", says("UULDR"));
    let main =
        "class Main { public static void main(String[] a) { System.out.println(Words.say()); } }";
    workspace.write("work/Main.java", main);
    let pack = "javac Words.java && mkdir provided && jar cf provided/words.jar Words.class";
    assert!(
        Command::new("sh")
            .args(["-c", pack])
            .current_dir(workspace.path(""))
            .status()
            .unwrap()
            .success()
    );
    workspace.run_program(&["work"]).is("accepted");
}

#[test]
fn provided_files_must_be_a_folder_without_the_cases() {
    for (folder, message) in [("absent", "there is no folder"), ("..", "must not hold the cases")] {
        let workspace = Workspace::with_unsolvable_case(&format!("program: {{files: {folder}}}"));
        workspace.run("run cases").exits(2).says("case.yaml:3").says(message);
    }
}

#[test]
fn a_gradescope_export_carries_the_provided_files() {
    let workspace = Workspace::with_unsolvable_case("program: {files: provided}");
    workspace.write("cases/provided/lib/driver.py", "print(1)");
    workspace.write("binary", b"\x7FELF");
    workspace.run("export gradescope cases bundle --binary binary").exits(0);
    let zip = std::fs::File::open(workspace.path("bundle/autograder.zip")).unwrap();
    let zip = zip::ZipArchive::new(zip).unwrap();
    assert!(zip.index_for_name("cases/provided/lib/driver.py").is_some());
    workspace.run("export kattis cases problem --binary binary").exits(2).says("uses `program`");
}

#[test]
fn a_program_starts_in_its_directory_with_its_variables_and_arguments() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case(
        "output: ../out.txt
input:
  directory: build
  args: ['{start_words}']
  files: {../in.txt: '{goal_line}'}
  separator: '-'
  env: {ROWS: '{rows}'}",
    );
    let program = "import os, sys, words
given = [os.path.basename(os.getcwd()), len(sys.argv), open('../in.txt').read(), os.environ['ROWS']]
assert given == ['build', 10, '1-2-3-8-0-4-7-6-5', '3'], given
open('../out.txt', 'w').write(words.ANSWER)";
    workspace.write("work/src/main.py", program);
    workspace.write("work/src/words.py", "ANSWER = 'no answer'");
    workspace.run_program(&["work"]).is("accepted");
}

#[test]
fn extract_reads_the_last_match_and_nothing_else() {
    let workspace = Workspace::with(&[
        ("one.yaml", &format!("{TEXTBOOK}extract: '^path: (.*)$'")),
        ("none.yaml", &format!("{UNSOLVABLE}extract: '^path: (.*)$'")),
    ]);
    let check = |case, output| workspace.judge_with(&["check", case, "-", "--json", "-"], output);
    check("one.yaml", "path: UU\r\nno answer yet\r\npath: UULDR\r\nDDD\r\n").is("accepted");
    let wrong = check("one.yaml", "path: UULDR\n\npath: UUUU\n").is("illegal-move");
    assert_eq!(wrong.result()["line"], 3);
    check("one.yaml", "UULDR\n").is("unreadable");
    check("one.yaml", "no answer\n").is("false-no-answer");
    check("none.yaml", "no answer\n").is("accepted");

    workspace.write("one.yaml", format!("{TEXTBOOK}extract: path"));
    workspace.run("run one.yaml").exits(2).says("in brackets");
}

#[test]
fn stats_come_from_the_output_and_then_from_stderr() {
    let workspace = Workspace::with_unsolvable_case(
        r"stats: {expanded: 'expanded: ([\d,]+)', seconds: 'time: (\S+)', absent: 'depth (\d+)'}",
    );
    workspace.write_script(
        "program",
        "echo 'expanded: 7'; echo 'expanded: 181,440'; echo no answer; echo 'expanded: 1 time: 0.25' >&2",
    );
    let result = workspace.run_program(&["program"]).is("accepted").result();
    assert_eq!(result["stats"], json!({"expanded": 181440, "seconds": 0.25}));
}

#[test]
fn stats_and_extract_see_the_text_as_a_person_does() {
    let check = |keys: &str, output: &str| {
        let workspace = Workspace::with(&[("one.yaml", &format!("{TEXTBOOK}{keys}"))]);
        workspace.judge_with(&["check", "one.yaml", "-", "--json", "-"], output)
    };
    for (pattern, line) in [
        (r"Nodes: (\d+)", "\x1b[1mNodes:\x1b[0m \x1b[31m42\x1b[0m"),
        (r"(\d+) nodes", "\x1b[31m42\x1b[0m nodes"),
        (r"Nodes: (\d+)", "Nodes:\u{a0}4\u{200b}2"),
        (r"节点：(\d+)", "节点：４２"),
        (r"Nodes:\n(\d+)", "Nodes:\r\n42"),
        (r"\x1b\[31m(\d+)", "nodes: \x1b[31m42"),
        (r"Nodes: (\d+)", "Nodes: 42 \x1b[9mNodes: 7\x1b[0m"),
    ] {
        let ran = check(&format!("stats: {{n: '{pattern}'}}"), &format!("UULDR\n\n{line}\n"));
        assert_eq!(ran.result()["stats"], json!({"n": 42}), "{line:?}");
    }
    let extract = "extract: '^Path: ([UDLR]+)$'";
    check(extract, "\x1b[1mPath:\x1b[0m \x1b[32mＵＵLDR\x1b[0m\n").is("accepted");
    assert_eq!(check(extract, "1%\r2%\r\nPath: UUU\n").is("illegal-move").result()["line"], 3);
    let struck = String::from_iter("UULDR".chars().flat_map(|letter| [letter, '\u{336}']));
    check(extract, &format!("Path: {struck}\n")).is("unreadable");
    for keys in ["", "extract: 'Path: (.*)'"] {
        check(keys, "\x1b[9m\nPath: UULDR\n\x1b[0m").is("unreadable");
        check(keys, "Path: \x1b[8mUULDR\x1b[0m\n").is("unreadable");
        check(keys, "Path: \x1b[9mUULD\x1b[0m UULDR\n").is("accepted");
    }
}

#[test]
fn a_cap_on_the_moves_accepts_any_path_within_it() {
    let workspace = Workspace::with(&[]);
    let check = |cap, answer| {
        workspace.write("one.yaml", format!("{TEXTBOOK}accept: {{moves: {cap}}}"));
        workspace.judge_with(&["check", "one.yaml", "-", "--json", "-"], answer)
    };
    check(7, "UULDRLR").is("accepted");
    check(6, "UULDRLR").is("suboptimal").says("up to 6 pass");
    check(3, "UULDR").is("accepted");
}

#[test]
fn an_overrides_entry_point_replaces_only_those_that_are_missing() {
    if lacks(&["python3"]) {
        return;
    }
    let (right, stub) = ("print('UULDR')", "print('U')");
    let workspace = Workspace::with(&[
        ("cases/astar/suite.yaml", "program: {main: astar.py}"),
        ("cases/astar/one.yaml", TEXTBOOK),
        ("cases/bfs/suite.yaml", "program: {command: python3 bfs.py}"),
        ("cases/bfs/one.yaml", TEXTBOOK),
        ("class/ann/best.py", right),
        ("class/ann/bfs.py", stub),
        ("class/bob/astar.py", stub),
        ("class/bob/wide.py", right),
        ("class/cat/best.py", right),
        ("class/dan/astar.py", right),
        ("class/eve/bfs.py", stub),
        ("class/fay/astar.py", stub),
        ("class/fay/best.py", right),
        ("class/fay/bfs.py", right),
        ("class/eve/new/astar.py", right),
        ("class/eve/old/astar.py", stub),
        (
            "out/decisions.yaml",
            "ann: {main: best.py}\nbob: {command: python3 wide.py}\ncat: {main: best.py}\n\
             dan: {main: astar.py}\neve: {main: new/astar.py}\nfay: {main: best.py}",
        ),
    ]);
    let outcome = |student: &serde_json::Value| {
        let kinds = column(student["questions"].as_array().unwrap(), "kind").concat();
        format!("{} {kinds}", student["score"])
    };
    // The second grading has only saved results.
    for _ in 0..2 {
        let outcomes = Vec::from_iter(grade(&workspace, "").iter().map(outcome));
        let shared = "2.0 shared-program";
        assert_eq!(outcomes, ["1.0 ", "1.0 ", shared, shared, "1.0 ", "1.0 overlooked-work"]);
    }
    assert_eq!(grade(&workspace, "--filter bfs")[0]["score"], 0.0);
    workspace.write("cases/astar/suite.yaml", "program: {main: ./astar.py}");
    assert_eq!(outcome(&grade(&workspace, "")[5]), "1.0 overlooked-work");

    // With one entry point in the suite the override wins, and that result is not kept.
    workspace.write("cases/astar/suite.yaml", "program: {command: python3 bfs.py}");
    assert_eq!(outcome(&grade(&workspace, "")[0]), "2.0 ");
    workspace.write("cases/astar/suite.yaml", "program: {main: astar.py}");
    assert_eq!(outcome(&grade(&workspace, "")[0]), "1.0 ");
}

#[test]
fn stdout_is_read_where_the_output_file_is_not_written() {
    let workspace = Workspace::with_unsolvable_case("output: path.txt");
    let run = |script: &str, flags: &[&str]| {
        workspace.write_script("program", script);
        workspace.run_program(&[&["program"], flags].concat())
    };
    run("echo no answer", &[]).is("accepted");
    run(": > path.txt; echo no answer", &[]).is("accepted");
    run("echo 321804765 > path.txt; echo no answer", &[]).is("accepted");
    assert_eq!(run("echo UUUU", &[]).is("illegal-move").result()["file"], "stdout");
    run("echo UUUU > path.txt; echo no answer", &[]).is("illegal-move");
    run("echo no answer", &["--strict"]).is("missing");
}
