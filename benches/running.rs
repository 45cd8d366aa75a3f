//! What it costs to run a program: 1,000 cases of a tiny one, confined, against a bare spawn loop
//! and against `oj test` (`pip install online-judge-tools`). Exits with 1 if a mark is missed.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::thread;
use std::time::Instant;

const CASES: usize = 1_000;
const ROUNDS: usize = 9;

const CASE: &str = "start: 1 0 3 8 2 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5\n";
const INPUT: &str = "1 0 3\n8 2 4\n7 6 5\n1 2 3\n8 0 4\n7 6 5\n";
const ANSWER: &str = "initial\n1 0 3\n8 2 4\n7 6 5\nstep 1\n1 2 3\n8 0 4\n7 6 5\n";

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    prepare(folder).expect("the cases are written");
    let program = folder.join("tiny");
    let judge = |jobs: &str| {
        let arguments = ["run", "cases", "tiny", "--require-sandbox", "--jobs", jobs];
        succeed(Command::new(env!("CARGO_BIN_EXE_judge")).args(arguments).current_dir(folder));
    };
    let contenders: [(&str, &dyn Fn()); 4] = [
        ("bare spawn loop", &|| spawn_loop(&program, 1)),
        ("bare spawn loop, two threads", &|| spawn_loop(&program, 2)),
        ("judge run --jobs 1", &|| judge("1")),
        ("judge run --jobs 2", &|| judge("2")),
    ];

    // They take turns, so that a passing load does not fall on one alone.
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        for (best, (_, contender)) in best.iter_mut().zip(&contenders) {
            *best = best.min(seconds(contender));
        }
    }
    for (best, (name, _)) in best.iter().zip(&contenders) {
        println!("{name:<32}{best:>7.3} s");
    }
    let [bare, _, one_job, two_jobs] = best;

    let mut met = mark("one job / bare loop", one_job / bare, "at most 3", |ratio| ratio <= 3.0);
    met &= mark("one job / two jobs", one_job / two_jobs, "at least 1.7", |ratio| ratio >= 1.7);
    if which::which("oj").is_ok() {
        let arguments = ["test", "--command", "./tiny", "--directory", "oj"];
        let mut oj = Command::new("oj");
        oj.args(arguments).current_dir(folder).env("XDG_CACHE_HOME", folder.join("cache"));
        let oj = seconds(|| succeed(&mut oj));
        println!("{:<32}{oj:>7.3} s", "oj test");
        met &= mark("one job / oj test", one_job / oj, "at most 0.25", |ratio| ratio <= 0.25);
    } else {
        println!("oj is not on PATH, so its mark is not checked");
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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

    let read = r#"int tile; while (scanf("%d", &tile) == 1) {}"#;
    let source =
        format!("#include <stdio.h>\nint main(void) {{ {read} fputs({ANSWER:?}, stdout); }}");
    fs::write(folder.join("tiny.c"), source)?;
    succeed(Command::new("cc").args(["-O2", "tiny.c", "-o", "tiny"]).current_dir(folder));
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

fn succeed(command: &mut Command) {
    let output = command.output().expect("the command starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

fn mark(name: &str, ratio: f64, wanted: &str, is_met: fn(f64) -> bool) -> bool {
    println!(
        "{name:<32}{ratio:>7.2}    {wanted}: {}",
        if is_met(ratio) { "met" } else { "MISSED" }
    );
    is_met(ratio)
}
