//! One process that answers many cases, and the folders that it may keep its tables in.
#![cfg(unix)]

use crate::support::{Ran, Workspace, column};
use serde_json::Value;

/// Three unsolvable boards, so that an answer to one would be accepted for the next.
const BOARDS: [&str; 3] = ["213804765", "321804765", "132804765"];

/// `a`, `b` and `c` are what the solver does on each board, and `other` on any other. Before that,
/// it counts its boards in `n`. It ends by itself after 20.
fn solver(other: &str, [a, b, c]: [&str; 3]) -> String {
    let [first, second, third] = BOARDS;
    format!(
        "right() {{ echo no answer; echo END; }}
        spin() {{ i=0; while [ $i -lt $1 ]; do i=$((i + 1)); done; }}
        n=0
        while [ $n -lt 20 ] && read board; do
            n=$((n + 1))
            echo boards $n >&2
            case $board in {first}) {a};; {second}) {b};; {third}) {c};; *) {other};; esac
        done"
    )
}

fn workspace(keys: &str, script: &str) -> Workspace {
    let suite = format!(
        "goal: 123804765\ninput: {{stdin: \"{{start_digits}}\\n\", until: END}}\n\
         stats: {{boards: 'boards (\\d+)'}}\n{keys}"
    );
    let workspace = Workspace::with(&[("cases/suite.yaml", &suite)]);
    for (number, board) in BOARDS.iter().enumerate() {
        workspace.write(&format!("cases/{number}.yaml"), format!("start: {board}"));
    }
    workspace.write_script("class/solver", script);
    workspace
}

fn run(keys: &str, script: &str) -> Ran {
    workspace(keys, script).run("run cases class/solver --jobs 1 --json -")
}

/// Each result as its verdict, its place among its process's boards, and its notes.
fn summary(results: &[Value]) -> Vec<String> {
    let line = |result: &Value| {
        let notes = result["notes"].as_array().unwrap().iter().flat_map(Value::as_str);
        let words = [result["verdict"].as_str().unwrap(), &result["stats"]["boards"].to_string()];
        Vec::from_iter(words.into_iter().chain(notes)).join(" ")
    };
    results.iter().map(line).collect()
}

#[track_caller]
fn assert_gives(ran: &Ran, expected: [&str; 3]) {
    assert_eq!(summary(&ran.results()), expected, "{}", ran.stderr);
}

const ONE_PROCESS: [&str; 3] = ["accepted 2", "accepted 3", "accepted 4"];

#[test]
fn one_process_answers_a_warm_up_and_then_every_case() {
    for answer in [
        "right",
        r"printf 'no answer\r\nEND\r\n'",
        r"printf 'no answer\nEND'",
        r"printf 'no answer\nEND\nUULDR\nEND\n'",
        "right; printf 'Next board: '",
    ] {
        assert_gives(&run("", &solver(answer, [answer; 3])), ONE_PROCESS);
    }
}

#[test]
fn it_works_without_the_layers_of_linux() {
    let workspace = workspace("", &solver("right", ["right; right", "echo END", "right"]));
    let mut judge = workspace.command("run cases class/solver --jobs 1 --json -");
    let ran = Ran::of(judge.env("TILE_JUDGE_PLAIN_UNIX", "1").output().unwrap());
    assert_gives(&ran, ["accepted 2", "unreadable 2", "accepted 3"]);
}

#[test]
fn late_output_is_never_credited_to_the_next_case() {
    for late in ["right; right", "right; sleep 0.1; right; echo boards 99 >&2"] {
        let ran = run("", &solver(late, [late, "echo END", "right"]));
        assert_gives(&ran, ["accepted 2", "unreadable 2", "accepted 3"]);
    }
    let ran = run("", &solver("right; sleep 0.1; echo no answer", ["echo END"; 3]));
    assert_eq!(ran.verdicts(), ["unreadable"; 3]);
}

#[test]
fn a_crash_or_a_limit_costs_only_its_case() {
    let keys = "limits: {time: 100ms, output: 1KiB}";
    for (fault, verdict) in [
        ("exit 3", "crash"),
        ("kill -SEGV $$", "crash"),
        ("spin 9000000; right", "time-limit"),
        ("printf '%2000s\\n' x; right", "output-limit"),
    ] {
        let ran = run(keys, &solver("right", ["right", fault, "right"]));
        assert_eq!(ran.verdicts(), ["accepted", verdict, "accepted"], "{fault}");
    }
}

#[test]
fn each_answer_has_its_own_output_limit() {
    let answer = "printf '%700s\\n' ''; right";
    assert_gives(&run("limits: {output: 1KiB}", &solver(answer, [answer; 3])), ONE_PROCESS);
}

#[test]
#[cfg(target_os = "linux")]
fn each_answer_has_its_own_cpu_time() {
    for work in ["spin 100000; right", "(spin 100000); right"] {
        let results = run("", &solver(work, ["right", work, "right"])).results();
        let cpu = |index: usize| results[index]["run"]["cpu_seconds"].as_f64().unwrap();
        assert!(cpu(1) > 3.0 * cpu(0).max(cpu(2)), "{work}: {:?}", [0, 1, 2].map(cpu));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_limit_costs_only_its_case() {
    let hog = "x=$(printf '%30000000s' x); unset x; right";
    let script = solver("right", ["right", hog, "right"]);
    let ran = run("limits: {memory: 20MiB, time: 10s}", &script);
    assert_eq!(ran.verdicts(), ["accepted", "memory-limit", "accepted"]);
}

#[test]
fn a_failure_is_tried_again_in_a_new_process() {
    for fault in ["echo UULDR; echo END", "exit 1"] {
        let tires = &*format!("if [ $n -lt 3 ]; then right; else {fault}; fi");
        let again = "accepted 2 depends-on-earlier";
        assert_gives(&run("", &solver("right", [tires; 3])), ["accepted 2", again, again]);
        let ran = workspace("", &solver("right", [tires; 3])).run("run cases class/solver -j 1");
        ran.exits(0).says("failed 2 cases after other boards");
    }
}

#[test]
fn a_program_may_exit_after_each_answer() {
    for once in ["echo no answer; exit", "right; exit", "right; sleep 0.05; exit 1"] {
        assert_gives(&run("", &solver(once, [once; 3])), ["accepted 1"; 3]);
    }
    let ran = run("", &solver("right", ["right; exit", "right", "right"]));
    assert_gives(&ran, ["accepted 2", "accepted 2", "accepted 3"]);
}

#[test]
fn the_warm_up_is_not_judged_and_has_its_own_time() {
    let slow = solver("sleep 1.2; echo nonsense; echo END", ["right"; 3]);
    assert_gives(&run("limits: {time: 100ms}", &slow), ONE_PROCESS);
    let ran = run("limits: {startup: 100ms}", &slow).says("limits.startup").says("flush");
    assert_eq!(ran.verdicts(), ["time-limit"; 3]);
    let crashes = run("", &solver("exit 1", ["right"; 3]));
    assert_gives(&crashes, ["accepted 1", "accepted 2", "accepted 3"]);
}

#[test]
fn a_saved_board_keeps_the_end_line() {
    let workspace = workspace("", &solver("right", ["right"; 3]));
    let hunt = r"hunt class/solver --goal 1230 --stdin {start_digits}\n --until END --save found";
    workspace.run(hunt).exits(1);
    assert!(workspace.read("found/hunt-1-depth-0.yaml").contains("until: \"END\""));
    workspace.run("run found class/solver --json -").is("false-no-answer");
}

#[test]
fn a_case_with_other_arguments_gets_a_new_process() {
    let workspace = workspace("", &solver("right", ["right"; 3]));
    workspace.write("cases/2.yaml", format!("start: {}\ninput: {{args: [-v]}}", BOARDS[2]));
    let ran = workspace.run("run cases class/solver --jobs 1 --json -");
    assert_gives(&ran, ["accepted 2", "accepted 3", "accepted 2"]);
}

#[test]
fn grade_starts_a_process_for_each_case_and_takes_until_from_an_override() {
    let done = "echo no answer; echo DONE";
    let workspace = workspace("", &solver(done, [done; 3]));
    workspace.write("overrides.yaml", "solver: {input: {until: DONE}}");
    let grade = || {
        let line = "grade cases class --out out --overrides overrides.yaml --jobs 1 --no-adapt";
        workspace.run(line).exits(0);
        workspace.json("out/results.json")["submissions"][0]["results"].take()
    };
    assert_eq!(summary(grade().as_array().unwrap()), ["accepted 2"; 3]);
    workspace.write("overrides.yaml", "solver: {input: {until: null}}");
    assert_eq!(column(grade().as_array().unwrap(), "stats"), [r#"{"boards":1}"#; 3]);
    workspace.run("grade cases class --out out --allow-write tables").exits(2);
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_process_has_started_ends_with_it() {
    let script = solver("sleep 20 & echo $! > $1/pid; right", ["right"; 3]);
    let workspace = workspace("", &script);
    let command = format!("class/solver {}", workspace.path("kept").display());
    workspace.judge(&["run", "cases", "--cmd", &command, "--allow-write=kept", "-j1"]).exits(0);
    assert!(!std::path::Path::new("/proc").join(workspace.read("kept/pid").trim()).exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_refused_file_comes_with_the_command_that_grants_it() {
    let workspace = workspace("", "");
    let (table, kept) = (workspace.write("data/table", "0\n"), workspace.path("kept"));
    std::fs::create_dir(&kept).unwrap();
    let kept = kept.display();
    // The file is larger than a working folder may hold, but takes no room.
    let keeps =
        format!("dd of={kept}/new bs=1 seek=99999999 count=0 && chmod 600 {kept}/new && echo 0");
    for (script, flag) in [
        (format!("cat {table}"), format!("--allow-read {table}")),
        (keeps, format!("--allow-write {kept}")),
    ] {
        workspace.write_script("class/solver", &script);
        let command = "hunt class/solver --goal 1230 --answer heuristic";
        workspace.run(command).exits(1).says(&format!("judge {command} {flag}\n"));
        workspace.run(&format!("{command} {flag}")).exits(0);
    }
}
