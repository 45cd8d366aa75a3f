//! Limits, endings and input, through `judge run`.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;

use crate::support::tools::{lacks, skip};
use crate::support::{Workspace, sample};

const PLAIN: &[(&str, &str)] = &[("TILE_JUDGE_PLAIN_UNIX", "1")];

/// What the report must say of a sample, beyond its verdict.
const EVIDENCE: &[(&str, &str)] = &[
    ("waits_for_a_key.py", "note exit-code"),
    ("written_on_windows.cpp", "stand-in for conio.h"),
    ("lacks_an_include.cpp", "standard-headers"),
    ("Main-1.java", "built as Puzzle.java"),
    ("missing_semicolon.c", "missing_semicolon.c:4:"),
    ("null_pointer.c", "SIGSEGV"),
    ("many_threads.c", "more than 256 processes and threads"),
    ("recurses_for_ever.py", "exited with code 1: RecursionError"),
    ("missing_module.py", "needs the module puzzle_toolkit"),
    ("answers_and_never_exits.py", "note answer-was-right"),
    ("answers_and_never_exits.c", "note answer-was-right"),
    ("sleeps.py", "had not ended after 1.5 s"),
    ("spins.c", "more than 0.5 s of CPU time"),
    ("floods_stdout.py", "printed more than 8 MiB"),
];

fn tools_for(name: &str) -> &'static [&'static str] {
    match name.rsplit('.').next().unwrap() {
        "py" | "python_package" => &["python3"],
        "c" | "several_files" | "old_c" | "header_library" => &["cc"],
        "cpp" => &["c++"],
        "java" | "helper_with_main" => &["javac"],
        "js" => &["node"],
        _ => &[],
    }
}

fn samples_get(verdict: &str, time: &str) {
    if cfg!(not(target_os = "linux")) {
        return skip("the samples need Linux's limits");
    }
    let workspace =
        Workspace::with_unsolvable_case(&format!("limits: {{time: {time}, memory: 100MiB}}"));
    for entry in fs::read_dir(sample(verdict)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !lacks(tools_for(&name)) {
            let ran = workspace.run_program(&[&sample(&format!("{verdict}/{name}"))]);
            ran.is(verdict);
            assert_eq!(ran.code, i32::from(verdict != "accepted"), "{name}");
            for (_, evidence) in EVIDENCE.iter().filter(|(sample, _)| *sample == name) {
                ran.says(evidence);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn right_programs_are_accepted() {
    samples_get("accepted", "5s");
}

#[test]
fn slow_programs_get_time_limit() {
    samples_get("time-limit", "0.5s");
}

#[test]
fn hogs_get_memory_limit() {
    samples_get("memory-limit", "5s");
}

#[test]
fn floods_get_output_limit() {
    samples_get("output-limit", "5s");
}

#[test]
fn crashes_show_their_cause() {
    samples_get("crash", "5s");
}

#[test]
fn failed_builds_show_the_compilers_errors() {
    samples_get("build-failed", "5s");
}

#[test]
fn the_plain_unix_layer_holds_time_and_output_and_says_what_it_does_not() {
    let workspace = Workspace::with_unsolvable_case("limits: {time: 0.3s, output: 1KiB}");
    let run = |script: &str| {
        workspace.write_script("program", script);
        workspace.run_program_with(&["program"], PLAIN)
    };
    let right = run("sleep 9 &\necho no answer");
    right.is("accepted").says("leave processes behind, read or change your files");
    assert!(right.result()["run"]["wall_seconds"].as_f64().unwrap() < 8.0);
    assert_eq!(right.json()["protections"]["files"], "off");
    run("ulimit -t 9 2>/dev/null\nwhile :; do :; done").is("time-limit");
    // This layer stretches the deadline with the load.
    run("sleep 120").is("time-limit");
    run("head -c 2000 /dev/zero").is("output-limit");

    let refused = workspace.run_program_with(&["program", "--require-sandbox"], PLAIN);
    assert_eq!(refused.says("reach the network").code, 2);
}

#[test]
fn an_exit_code_is_forgiven_only_after_a_complete_answer() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("cases/case.yaml", "start: 0 1 3 8 2 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5");
    let boards = |lines: &[&str]| {
        let steps = lines
            .iter()
            .enumerate()
            .map(|(step, board)| format!("echo step {step}; echo {board}\n"));
        steps.collect::<String>()
    };
    let (start, middle, goal) = ("0 1 3 8 2 4 7 6 5", "1 0 3 8 2 4 7 6 5", "1 2 3 8 0 4 7 6 5");
    let run = |printed: &[&str], end: &str, flags: &[&str]| {
        workspace.write_script("program", &(boards(printed) + end));
        workspace.run_program(&[&["program"], flags].concat())
    };
    run(&[start, middle, goal], "exit 3", &[]).is("accepted").notes("exit-code");
    run(&[start, middle, goal], "exit 3", &["--strict"]).is("crash").notes("answer-was-right");
    run(&[start, middle, goal], "kill -SEGV $$", &[]).is("crash").notes("answer-was-right");
    run(&[start, goal], "exit 3", &[]).is("illegal-move").notes("exit-code");
    run(&[start, middle], "exit 3", &[]).is("crash").says("| step 1");
    run(&[start, middle, middle], "exit 3", &[]).is("crash");
    run(&[], "echo fail; exit 3", &[]).is("crash");
}

#[test]
fn input_comes_by_stdin_arguments_and_files_and_output_by_a_file() {
    let input = "{stdin: '{rows}', args: ['{start_digits}'], files: {in.txt: '{goal_commas}'}}";
    let workspace = Workspace::with_unsolvable_case(&format!("input: {input}\noutput: out.txt"));
    let check = r#"[ "$(cat) $1 $(cat in.txt)" = "3 321804765 1,2,3,8,0,4,7,6,5" ]"#;
    workspace.write_script("right/program", &format!("{check} && echo no answer > out.txt"));
    workspace.run_program(&["right"]).is("accepted");

    workspace.write_script("stale/program", "true");
    workspace.write("stale/out.txt", "no answer");
    workspace.run_program(&["stale"]).is("missing").says("no plain file out.txt");
}

#[test]
fn a_large_input_that_is_never_read_is_no_error() {
    let workspace =
        Workspace::with_unsolvable_case(&format!("input: {{stdin: {}}}", "x".repeat(200_000)));
    workspace.run_program(&["--cmd", "echo no answer"]).is("accepted");
    workspace.write_script("counts", "[ $(wc -c) -eq 200000 ] && echo no answer");
    workspace.run_program(&["counts"]).is("accepted");
}

#[test]
fn each_run_starts_from_a_fresh_copy() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("cases/second.yaml", crate::support::UNSOLVABLE);
    workspace.write_script(
        "work/program",
        "[ -e seen ] || cat answer; touch seen; echo spoilt > answer",
    );
    workspace.write("work/answer", "no answer\n");
    assert_eq!(workspace.run_program(&["work", "--jobs", "1"]).verdicts(), ["accepted"; 2]);
    assert_eq!(fs::read_to_string(workspace.path("work/answer")).unwrap(), "no answer\n");
}

#[test]
fn a_write_through_mapped_memory_does_not_reach_the_next_run() {
    if lacks(&["python3"]) {
        return;
    }
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("cases/second.yaml", crate::support::UNSOLVABLE);
    workspace.write("work/answer", "no answer");
    let program = "import mmap\nfile = open('answer', 'r+b')\nshared = mmap.mmap(file.fileno(), 0)\n\
                   print(shared[:].decode())\nshared[:] = b'forgotten'";
    workspace.write("work/main.py", program);
    // Such a write changes no time on a tmpfs, which this folder is on Linux.
    let in_memory = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let environment = [("TMPDIR", in_memory.path().to_str().unwrap())];
    let ran = workspace.run_program_with(&["work", "--jobs", "1"], &environment);
    assert_eq!(ran.verdicts(), ["accepted"; 2]);
}

#[test]
fn a_limit_of_the_graders_own_is_not_the_programs_fault() {
    let workspace = Workspace::with_unsolvable_case("limits: {time: 3s}");
    let run_under = |ulimit: &str, script: &str| {
        workspace.write_script("program", script);
        let mut shell = std::process::Command::new("sh");
        let line = format!("ulimit {ulimit}; exec \"$0\" run cases program --json -");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_judge")]).current_dir(workspace.path(""));
        crate::support::Ran::of(shell.output().unwrap())
    };
    run_under("-f 100", "head -c 200000 /dev/zero > log").is("judge-error").says("ulimit -f");
    run_under("-f 100", "echo short > log; exit 1").is("crash");
    run_under("-t 1", "while :; do :; done").is("judge-error").says("ulimit -t");
    // What the program prints, and in which language, makes no difference.
    let complaint = "echo 'Zu viele offene Dateien' >&2; exit 1";
    run_under("-n 100", complaint).is("judge-error").says("ulimit -n");
    run_under("-n 1000", "echo 'Too many open files' >&2; exit 1").is("crash");
    run_under("-n 100", "echo no answer").is("accepted");
    if cfg!(target_os = "linux") {
        run_under("-v 3000000", "exit 1").is("judge-error").says("ulimit -v");
    }
}

/// Shared servers limit each user's processes, however many cores they have.
#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_processes_that_leaves_room_excuses_no_crash() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write_script("program", "exit 1");
    let load = std::fs::read_to_string("/proc/loadavg").unwrap();
    let tasks: u64 = load.split(['/', ' ']).nth(4).unwrap().parse().unwrap();
    let line = format!("ulimit -u {}; exec \"$0\" run cases program --json -", tasks + 480);
    let mut shell = std::process::Command::new("bash");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_judge")]).current_dir(workspace.path(""));
    crate::support::Ran::of(shell.output().unwrap()).is("crash");
}

#[test]
fn time_and_memory_are_the_programs_own() {
    if lacks(&["cc"]) {
        return;
    }
    let ran =
        Workspace::with_unsolvable_case("").run_program(&[&sample("accepted/recurses_deeply.c")]);
    let run = &ran.is("accepted").result()["run"];
    assert!((25 << 20..45 << 20).contains(&run["peak_memory_bytes"].as_u64().unwrap()), "{run}");
    assert!((0.001..2.0).contains(&run["cpu_seconds"].as_f64().unwrap()), "{run}");
}

#[test]
fn the_same_cases_are_given_up_whatever_the_number_of_jobs() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write(
        "cases/suite.yaml",
        "goal: 1 2 3 8 0 4 7 6 5\ngive_up_after: 2\nlimits: {time: 0.1s}",
    );
    // By depth from 0 to 5, with names in another order.
    let starts = ["123804765", "103824765", "013824765", "813024765", "813204765", "813240765"];
    for (name, start) in "fedcba".chars().zip(starts) {
        workspace.write(&format!("cases/{name}.yaml"), format!("start: '{start}'"));
    }
    let slow = "'1 2 3 8'*|'0 1 3 8'*|'8 1 3 0'*";
    let spin = "ulimit -t 9 2>/dev/null; while :; do :; done";
    let script = format!("read a; read b; case \"$a $b\" in {slow}) {spin};; esac; echo no answer");
    workspace.write_script("program", &script);

    let expected = BTreeMap::from([
        ("f", "time-limit"),
        ("e", "false-no-answer"),
        ("d", "time-limit"),
        ("c", "time-limit"),
        ("b", "skipped"),
        ("a", "skipped"),
        ("case", "accepted"),
    ]);
    for jobs in ["1", "2", "7"] {
        let ran = workspace.run_program(&["program", "--jobs", jobs]);
        let (cases, verdicts) = (crate::support::column(&ran.results(), "case"), ran.verdicts());
        let pairs = cases.iter().zip(&verdicts).map(|(case, verdict)| (&**case, &**verdict));
        assert_eq!(pairs.collect::<BTreeMap<_, _>>(), expected, "{jobs} jobs");
    }
}

#[test]
fn one_bad_program_does_not_stop_the_others() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write("report/lab.pdf", "%PDF");
    workspace.write_script("right", "echo no answer");
    let ran = workspace.run_program(&["report", "right", "--cmd", "no-such-solver"]);
    let json = ran.json();
    let submissions = json["submissions"].as_array().unwrap().iter();
    let verdicts: Vec<_> =
        submissions.map(|submission| &submission["results"][0]["verdict"]).collect();
    assert_eq!(verdicts, ["missing", "accepted", "judge-error"]);
    assert_eq!(ran.says("cannot find the command no-such-solver").code, 2);
}

#[test]
fn a_programs_output_cannot_steer_the_terminal() {
    let workspace = Workspace::with_unsolvable_case("");
    workspace.write_script("program", r"printf '\033]0;out\007'; printf '\033[2Jerr' >&2; exit 1");
    workspace.run_program(&["program"]).is("crash").says("| ␛]0;out␇").says("| ␛[2Jerr");
}
