//! Counts the trial runs that adapting takes, times a program that hangs on every input, and
//! checks that stand-ins expose the faults that their cases do.

#[path = "../tests/support/habits.rs"]
#[allow(dead_code, reason = "the tests check the overrides")]
mod habits;
mod support;

use std::path::Path;
use std::process::ExitCode;

use habits::{CASES, HABITS, SOLVER};
use serde_json::Value;
use support::{Targets, judge, seconds, succeed, write};

/// The time limit, in seconds.
const LIMIT: f64 = 1.0;

/// Faults that few boards expose, as macros for a solver that shares no code with `gen`'s models.
const FAULTS: [(&str, &str); 5] = [
    ("blank-counted", "COUNTED 1"),
    ("first-way-kept", "FIRST_WAY_KEPT\n#define TIE h"),
    ("flat-distance", "DISTANCE abs(at - home)"),
    ("weight", "PRIORITY g + 1.25 * h"),
    ("wrap-right", "ALLOWED to != from - 1 || from % 3"),
];

fn main() -> ExitCode {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    write(folder, "cases/all.yaml", CASES);
    write(folder, "cases/suite.yaml", format!("limits: {{time: {LIMIT}s}}"));
    let mut targets = Targets::default();

    let fits = "tiles = numbers(sys.stdin.read())\nshow(solve(tiles[:9], tiles[9:]))";
    write(folder, "fits/fits.py", format!("{SOLVER}\n{fits}"));
    targets.at_most("probes, a program that fits", probe_runs(folder, "fits")[0], 0.0);

    for habit in HABITS {
        write(folder, &format!("class/{}.py", habit.name), format!("{SOLVER}\n{}", habit.main));
    }
    write(folder, "class/echo.py", "import sys\nprint(sys.stdin.read(), sys.argv[1:])");
    let runs = probe_runs(folder, "class");
    targets.at_most("probes, median", runs[runs.len() / 2], 40.0);
    targets.at_most("probes, most", runs[runs.len() - 1], 300.0);

    // Any run would change the times in the results.
    let first = std::fs::read(folder.join("out-class/results.json")).expect("the results");
    succeed(&mut judge(folder, "grade cases class --out out-class"));
    let second = std::fs::read(folder.join("out-class/results.json")).expect("the results");
    targets.at_most("results changed by a second grading", f64::from(first != second), 0.0);

    for (name, source) in [
        ("spins", "import sys\nwhile True: pass\nprint(sys.argv[1], input())"),
        ("sleeps", "import sys, time\ntime.sleep(600)\nprint(sys.argv[1], input())"),
    ] {
        write(folder, &format!("{name}/hangs.py"), source);
        let grade = |flags| {
            succeed(&mut judge(folder, &format!("grade cases {name} --out out-{name}{flags}")))
        };
        // The cases' own runs are then cached, and only the probes are timed.
        grade(" --no-adapt");
        targets.at_most(
            &format!("probes / time limit, one that {name}"),
            seconds(|| grade("")) / LIMIT,
            20.0,
        );
    }
    compare_stand_ins(folder, &mut targets);
    targets.exit_code()
}

/// Grades each faulty solver on a generated suite, and on its stand-ins for the other parity.
fn compare_stand_ins(folder: &Path, targets: &mut Targets) {
    succeed(&mut judge(folder, "gen traps --goal 123804765"));
    let solver = include_str!("../tests/solvers/solver.c");
    let mut overrides = String::new();
    for (name, fault) in FAULTS {
        write(folder, &format!("faulty/{name}.c"), format!("#define {fault}\n{solver}"));
        overrides += &format!("{name}: {{goal: 123456780}}\n");
    }
    let failures = || {
        let count = |student: &Value| {
            let results = student["results"].as_array().expect("a list of results");
            results.iter().filter(|result| result["verdict"] != "accepted").count() as f64
        };
        Vec::from_iter(graded(folder, "traps", "faulty").iter().map(count))
    };
    let on_cases = failures();
    write(folder, "out-faulty/decisions.yaml", overrides);
    for (((name, _), on_cases), on_stand_ins) in FAULTS.iter().zip(on_cases).zip(failures()) {
        targets.at_least(
            &format!("stand-ins / cases failed, {name}"),
            on_stand_ins / on_cases,
            0.5,
        );
    }
}

/// The record of each student of the class, in the order of their names.
fn graded(folder: &Path, cases: &str, class: &str) -> Vec<Value> {
    let output =
        succeed(&mut judge(folder, &format!("grade {cases} {class} --out out-{class} --json -")));
    let mut results: Value = serde_json::from_slice(&output.stdout).expect("JSON");
    serde_json::from_value(results["submissions"].take()).expect("a list of students")
}

/// For each student of the class, in ascending order.
fn probe_runs(folder: &Path, class: &str) -> Vec<f64> {
    let students = graded(folder, "cases", class);
    let mut runs = Vec::from_iter(
        students.iter().map(|student| student["probe_runs"].as_f64().unwrap_or(0.0)),
    );
    runs.sort_by(f64::total_cmp);
    runs
}
