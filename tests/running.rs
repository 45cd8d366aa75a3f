//! Limits, endings and input, through `judge run`.
#![cfg(unix)]

mod lab;
mod tools;

use std::collections::BTreeMap;
use std::fs;

use lab::{Lab, sample};
use tools::{lacks, skip};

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
    ("python_2.py", "written in Python 2"),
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
        "c" | "several_files" => &["cc"],
        "cpp" => &["c++"],
        "java" => &["javac"],
        "js" => &["node"],
        _ => &[],
    }
}

fn samples_get(verdict: &str, time: &str) {
    if cfg!(not(target_os = "linux")) {
        return skip("the samples need Linux's limits");
    }
    let lab = Lab::new(&format!("limits: {{time: {time}, memory: 100MiB}}"));
    for entry in fs::read_dir(sample(verdict)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !lacks(tools_for(&name)) {
            let ran = lab.run(&[&sample(&format!("{verdict}/{name}"))]);
            ran.is(verdict);
            assert_eq!(ran.code, i32::from(verdict != "accepted"), "{name}");
            for (_, evidence) in EVIDENCE.iter().filter(|(sample, _)| *sample == name) {
                ran.says(evidence);
            }
        }
    }
}

#[test]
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
    let lab = Lab::new("limits: {time: 0.3s, output: 1KiB}");
    let run = |script: &str| {
        lab.write_script("program", script);
        lab.run_with(&["program"], PLAIN)
    };
    let right = run("sleep 9 &\necho no answer");
    right.is("accepted").says("leave processes behind, read or change your files");
    assert!(right.result()["run"]["wall_seconds"].as_f64().unwrap() < 8.0);
    assert_eq!(right.json["protections"]["files"], "off");
    run("ulimit -t 9 2>/dev/null\nwhile :; do :; done").is("time-limit");
    run("sleep 9").is("time-limit");
    run("head -c 2000 /dev/zero").is("output-limit");

    let refused = lab.run_with(&["program", "--require-sandbox"], PLAIN);
    assert_eq!(refused.says("reach the network").code, 2);
}

#[test]
fn an_exit_code_is_forgiven_only_after_a_complete_answer() {
    let lab = Lab::new("");
    lab.write("cases/case.yaml", "start: 0 1 3 8 2 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5");
    let boards = |lines: &[&str]| {
        let steps =
            lines.iter().enumerate().map(|(step, it)| format!("echo step {step}; echo {it}\n"));
        steps.collect::<String>()
    };
    let (start, middle, goal) = ("0 1 3 8 2 4 7 6 5", "1 0 3 8 2 4 7 6 5", "1 2 3 8 0 4 7 6 5");
    let run = |printed: &[&str], end: &str, flags: &[&str]| {
        lab.write_script("program", &(boards(printed) + end));
        lab.run(&[&["program"], flags].concat())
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
    let lab = Lab::new(&format!("input: {input}\noutput: out.txt"));
    let check = r#"[ "$(cat) $1 $(cat in.txt)" = "3 321804765 1,2,3,8,0,4,7,6,5" ]"#;
    lab.write_script("right/program", &format!("{check} && echo no answer > out.txt"));
    lab.run(&["right"]).is("accepted");

    lab.write_script("stale/program", "true");
    lab.write("stale/out.txt", "no answer");
    lab.run(&["stale"]).is("missing").says("no plain file out.txt");
}

#[test]
fn a_large_input_that_is_never_read_is_no_error() {
    let lab = Lab::new(&format!("input: {{stdin: {}}}", "x".repeat(200_000)));
    lab.run(&["--cmd", "echo no answer"]).is("accepted");
    lab.write_script("counts", "[ $(wc -c) -eq 200000 ] && echo no answer");
    lab.run(&["counts"]).is("accepted");
}

#[test]
fn each_run_starts_from_a_fresh_copy() {
    let lab = Lab::new("");
    lab.write("cases/second.yaml", lab::UNSOLVABLE);
    lab.write_script("work/program", "[ -e seen ] || cat answer; touch seen; echo spoilt > answer");
    lab.write("work/answer", "no answer\n");
    assert_eq!(lab.run(&["work", "--jobs", "1"]).verdicts(), ["accepted"; 2]);
    assert_eq!(fs::read_to_string(lab.path("work/answer")).unwrap(), "no answer\n");
}

#[test]
fn time_and_memory_are_the_programs_own() {
    if lacks(&["cc"]) {
        return;
    }
    let ran = Lab::new("").run(&[&sample("accepted/recurses_deeply.c")]);
    let run = &ran.is("accepted").result()["run"];
    assert!((25 << 20..45 << 20).contains(&run["peak_memory_bytes"].as_u64().unwrap()), "{run}");
    assert!((0.001..2.0).contains(&run["cpu_seconds"].as_f64().unwrap()), "{run}");
}

#[test]
fn the_same_cases_are_given_up_whatever_the_number_of_jobs() {
    let lab = Lab::new("");
    lab.write(
        "cases/suite.yaml",
        "goal: 1 2 3 8 0 4 7 6 5\ngive_up_after: 2\nlimits: {time: 0.1s}",
    );
    // By depth from 0 to 5, with names in another order.
    let starts = ["123804765", "103824765", "013824765", "813024765", "813204765", "813240765"];
    for (name, start) in "fedcba".chars().zip(starts) {
        lab.write(&format!("cases/{name}.yaml"), format!("start: '{start}'"));
    }
    let slow = "'1 2 3 8'*|'0 1 3 8'*|'8 1 3 0'*";
    let spin = "ulimit -t 9 2>/dev/null; while :; do :; done";
    let script = format!("read a; read b; case \"$a $b\" in {slow}) {spin};; esac; echo no answer");
    lab.write_script("program", &script);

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
        let ran = lab.run(&["program", "--jobs", jobs]);
        let results = ran.submission()["results"].as_array().unwrap().iter();
        let cases = results.map(|result| result["case"].as_str().unwrap());
        assert_eq!(cases.zip(ran.verdicts()).collect::<BTreeMap<_, _>>(), expected, "{jobs} jobs");
    }
}

#[test]
fn one_bad_program_does_not_stop_the_others() {
    let lab = Lab::new("");
    lab.write("report/lab.pdf", "%PDF");
    lab.write_script("right", "echo no answer");
    let ran = lab.run(&["report", "right", "--cmd", "no-such-solver"]);
    let submissions = ran.json["submissions"].as_array().unwrap().iter();
    let verdicts: Vec<_> = submissions.map(|it| &it["results"][0]["verdict"]).collect();
    assert_eq!(verdicts, ["missing", "accepted", "judge-error"]);
    assert_eq!(ran.says("cannot find the command no-such-solver").code, 2);
}

#[test]
fn a_programs_output_cannot_steer_the_terminal() {
    let lab = Lab::new("");
    lab.write_script("program", r"printf '\033]0;out\007'; printf '\033[2Jerr' >&2; exit 1");
    lab.run(&["program"]).is("crash").says("| ␛]0;out␇").says("| ␛[2Jerr");
}
