//! What it costs to run programs. Exits with 1 if a target is missed.
//!
//! - 1,000 cases of a tiny program, confined, against a bare spawn loop and against `oj test`
//!   (`pip install online-judge-tools`);
//! - every 3x3 board in one process for each job, against the same loop;
//! - a class with one slow student, on one job and on two.

mod support;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::thread;

use support::{Targets, best_times, cost, judge, seconds, show_time, succeed, write};

const CASES: usize = 1_000;
const ROUNDS: usize = 7;
const ALL_BOARDS: f64 = 362_880.0;
const CLASS_CASES: usize = 40;
const QUICK_STUDENTS: usize = 8;

const CASE: &str = "start: 1 0 3 8 2 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5\n";
const INPUT: &str = "1 0 3\n8 2 4\n7 6 5\n1 2 3\n8 0 4\n7 6 5\n";
const ANSWER: &str = "initial\n1 0 3\n8 2 4\n7 6 5\nstep 1\n1 2 3\n8 0 4\n7 6 5\n";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    prepare(folder).expect("the cases are written");
    let program = folder.join("tiny");
    let run = |jobs: usize| {
        succeed(&mut judge(folder, &format!("run cases tiny --require-sandbox --jobs {jobs}")));
    };
    let [bare, bare_on_two, one_job, two_jobs] = best_times(
        ROUNDS,
        [
            ("bare spawn loop", &|| spawn_loop(&program, 1)),
            ("bare spawn loop, two threads", &|| spawn_loop(&program, 2)),
            ("judge run --jobs 1", &|| run(1)),
            ("judge run --jobs 2", &|| run(2)),
        ],
    );
    let mut targets = Targets::default();
    targets.at_most("one job / bare loop", one_job / bare, 1.3);
    targets.at_least("one job / two jobs", one_job / two_jobs, 1.7);
    if which::which("oj").is_ok() {
        let arguments = ["test", "--command", "./tiny", "--directory", "oj"];
        let mut oj = Command::new("oj");
        oj.args(arguments).current_dir(folder).env("XDG_CACHE_HOME", folder.join("cache"));
        let oj = seconds(|| succeed(&mut oj));
        show_time("oj test", oj);
        targets.at_most("one job / oj test", one_job / oj, 0.25);
    } else {
        println!("oj is not on PATH, so its mark is not checked");
    }
    hunt_all(folder, bare_on_two / CASES as f64, &mut targets);
    grade_uneven_class(folder, &mut targets);
    targets.exit_code()
}

/// `spawn` is the time for each run of a bare loop on two threads, as the hunt has two jobs.
fn hunt_all(folder: &Path, spawn: f64, targets: &mut Targets) {
    compile(folder, "table", include_str!("table_solver.c"));
    let words = "hunt table --all --until END --goal 123804765 --require-sandbox --jobs 2";
    let hunt = cost(&judge(folder, words));
    assert_eq!(hunt.exit_code, 0, "the solver is proven right");
    show_time("judge hunt --all --until --jobs 2", hunt.seconds);
    targets.at_most("a board / a bare spawn, both on two", hunt.seconds / ALL_BOARDS / spawn, 0.2);
    targets.at_most("its peak memory in MiB", hunt.peak_mib, 200.0);
}

/// The slow student takes 100 ms of CPU time for each case, and is in the middle of the class.
fn grade_uneven_class(folder: &Path, targets: &mut Targets) {
    compile(folder, "slow", &solver_source("while (clock() < CLOCKS_PER_SEC / 10) {}"));
    for number in 0..CLASS_CASES {
        write(folder, &format!("lab/{number}.yaml"), CASE);
    }
    fs::create_dir(folder.join("class")).expect("the folder is made");
    for number in 0..=QUICK_STUDENTS {
        let program = if number == QUICK_STUDENTS / 2 { "slow" } else { "tiny" };
        fs::copy(folder.join(program), folder.join(format!("class/s{number}")))
            .expect("the program is copied");
    }
    let grade = |jobs: usize| {
        succeed(&mut judge(folder, &format!("grade lab class --out out --fresh --jobs {jobs}")));
    };
    let [one_job, two_jobs] = best_times(
        3,
        [
            ("one slow student, --jobs 1", &|| grade(1)),
            ("one slow student, --jobs 2", &|| grade(2)),
        ],
    );
    targets.at_most("two jobs / half of one job", two_jobs / (one_job / 2.0), 1.15);
}

/// A program that reads its input, does `work`, and prints the answer.
fn solver_source(work: &str) -> String {
    let read = r#"int tile; while (scanf("%d", &tile) == 1) {}"#;
    let main = format!("int main(void) {{ {read} {work} fputs({ANSWER:?}, stdout); }}");
    format!("#include <stdio.h>\n#include <time.h>\n{main}")
}

fn compile(folder: &Path, name: &str, source: &str) {
    let file = format!("{name}.c");
    write(folder, &file, source);
    succeed(Command::new("cc").args(["-O2", &file, "-o", name]).current_dir(folder));
}

fn prepare(folder: &Path) -> std::io::Result<()> {
    fs::create_dir(folder.join("cases"))?;
    fs::create_dir(folder.join("oj"))?;
    for number in 0..CASES {
        fs::write(folder.join(format!("cases/{number}.yaml")), CASE)?;
        fs::write(folder.join(format!("oj/{number}.in")), INPUT)?;
        fs::write(folder.join(format!("oj/{number}.out")), ANSWER)?;
    }
    // Unless it has a fresh note of the latest versions, `oj` first asks for them on the network.
    let fresh = serde_json::json!({"time": u32::MAX, "version": "0.0.0"});
    let versions =
        serde_json::json!({"online-judge-tools": fresh, "online-judge-api-client": fresh});
    fs::create_dir_all(folder.join("cache/online-judge-tools"))?;
    fs::write(folder.join("cache/online-judge-tools/pypi.json"), versions.to_string())?;

    compile(folder, "tiny", &solver_source(""));
    Ok(())
}

fn spawn_loop(program: &Path, threads: usize) {
    let share = || {
        for _ in 0..CASES / threads {
            let mut command = Command::new(program);
            command.env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = command.spawn().expect("the program starts");
            child.stdin.take().expect("a pipe").write_all(INPUT.as_bytes()).expect("it reads");
            assert_eq!(child.wait_with_output().expect("it ends").stdout, ANSWER.as_bytes());
        }
    };
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(share))));
}
