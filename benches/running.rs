//! What it costs to run a program: 1,000 cases of a tiny one, confined, against a bare spawn loop
//! and against `oj test` (`pip install online-judge-tools`). Exits with 1 if a mark is missed.

mod race;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::thread;

use race::{Marks, best_times, judge, seconds, show_time, succeed};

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
    let run = |jobs: usize| {
        succeed(&mut judge(folder, &format!("run cases tiny --require-sandbox --jobs {jobs}")));
    };
    let [bare, _, one_job, two_jobs] = best_times(
        ROUNDS,
        [
            ("bare spawn loop", &|| spawn_loop(&program, 1)),
            ("bare spawn loop, two threads", &|| spawn_loop(&program, 2)),
            ("judge run --jobs 1", &|| run(1)),
            ("judge run --jobs 2", &|| run(2)),
        ],
    );
    let mut marks = Marks::default();
    marks.at_most("one job / bare loop", one_job / bare, 3.0);
    marks.at_least("one job / two jobs", one_job / two_jobs, 1.7);
    if which::which("oj").is_ok() {
        let arguments = ["test", "--command", "./tiny", "--directory", "oj"];
        let mut oj = Command::new("oj");
        oj.args(arguments).current_dir(folder).env("XDG_CACHE_HOME", folder.join("cache"));
        let oj = seconds(|| succeed(&mut oj));
        show_time("oj test", oj);
        marks.at_most("one job / oj test", one_job / oj, 0.25);
    } else {
        println!("oj is not on PATH, so its mark is not checked");
    }
    marks.exit_code()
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
