//! The shards of a run merge into the very reports that one run gives.
#![cfg(unix)]

use crate::support::class::{REFUSES, RIGHT, TOO_LONG, with_suite};
use crate::support::column;

const MORE_CASES: &str = "cases: [{start: 123804765}, {start: 103824765}, {start: 013824765}]";
const REPORTS: &str = "--json r.json --junit r.xml --html r.html";

#[test]
fn shards_of_cases_merge_into_the_same_reports() {
    let workspace = with_suite(&[("cases/more.yaml", MORE_CASES), ("a.txt", TOO_LONG)]);
    let reports = || ["r.json", "r.xml", "r.html"].map(|name| workspace.read(name));
    let whole = (workspace.run(&format!("check cases a.txt {REPORTS}")).exits(1).stdout, reports());
    // With seven, two shards are empty.
    for count in [1, 2, 7] {
        let mut parts = String::new();
        for index in (1..=count).rev() {
            workspace
                .run(&format!("check cases a.txt --shard {index}/{count} --json {index}.json"));
            let share = workspace.json(&format!("{index}.json"))["cases"].as_array().unwrap().len();
            assert!((5 / count..=5_usize.div_ceil(count)).contains(&share));
            parts += &format!("{index}.json ");
        }
        let merged = workspace.run(&format!("report {parts}{REPORTS}")).exits(1).stdout;
        assert_eq!((merged, reports()), whole);
    }
}

#[test]
fn shards_of_a_class_merge_into_the_same_folder() {
    let class = [
        ("class/a.txt", RIGHT),
        ("class/b.txt", TOO_LONG),
        ("class/c.txt", RIGHT),
        ("class/d.pdf", ""),
    ];
    let workspace = with_suite(&class);
    workspace.run("grade cases class --out whole").exits(0);
    for index in 1..=3 {
        workspace.run(&format!("grade cases class --out {index} --shard {index}/3")).exits(0);
    }
    workspace.run("report 3/results.json 1/results.json 2/results.json --out merged").exits(0);
    for name in ["results.json", "grades.csv", "index.html", "feedback/b.html", "feedback/d.html"] {
        assert_eq!(
            workspace.read(&format!("merged/{name}")),
            workspace.read(&format!("whole/{name}"))
        );
    }
}

#[test]
fn merging_gives_up_where_one_run_would() {
    let suite = "goal: 123804765\ngive_up_after: 2\nlimits: {time: 20ms}\n";
    let spins = "#!/bin/sh\ni=0; while [ $i -lt 3000000 ]; do i=$((i + 1)); done\n";
    let workspace = with_suite(&[
        ("cases/more.yaml", MORE_CASES),
        ("cases/suite.yaml", suite),
        ("spins", spins),
    ]);
    let whole = column(&workspace.results(&["run", "cases", "spins"]), "verdict");
    assert_eq!(whole, ["skipped", "time-limit", "time-limit", "time-limit", "skipped"]);
    workspace.run("run cases spins --shard 1/2 --json 1.json");
    workspace.run("run cases spins --shard 2/2 --json 2.json");
    assert_eq!(column(&workspace.results(&["report", "1.json", "2.json"]), "verdict"), whole);
}

#[test]
fn parts_that_are_no_whole_run_are_refused() {
    let workspace = with_suite(&[("solve", REFUSES)]);
    workspace.run("run cases solve --shard 1/3 --json 1.json");
    workspace.run("run cases solve --shard 3/3 --json 3.json");
    workspace.run("report 1.json 3.json").exits(2).says("shard 2/3 is missing");
    workspace.run("report 1.json 1.json").exits(2).says("both shard 1/3");
    workspace.run("run cases solve --shard 2/3 --json strict.json --strict");
    workspace.run("report 1.json strict.json 3.json").exits(2).says("different runs");
    workspace.run("run cases solve --json whole.json");
    workspace.run("run cases solve --shard 2/3 --json compared.json --baseline whole.json");
    workspace.run("report 1.json compared.json 3.json").exits(2).says("different runs");
    workspace.write("solve", format!("{REFUSES}# changed\n"));
    workspace.run("run cases solve --shard 2/3 --json changed.json");
    workspace.run("report 1.json changed.json 3.json").exits(2).says("different runs");
}
