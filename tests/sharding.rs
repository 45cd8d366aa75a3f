//! The shards of a run merge into the very reports that one run gives.
#![cfg(unix)]

mod class;
mod desk;

use class::{REFUSES, RIGHT, TOO_LONG, desk};
use desk::column;

const MORE_CASES: &str = "cases: [{start: 123804765}, {start: 103824765}, {start: 013824765}]";
const REPORTS: &str = "--json r.json --junit r.xml --html r.html";

#[test]
fn shards_of_cases_merge_into_the_same_reports() {
    let desk = desk(&[("cases/more.yaml", MORE_CASES), ("a.txt", TOO_LONG)]);
    let reports = || ["r.json", "r.xml", "r.html"].map(|name| desk.read(name));
    let whole = (desk.run(&format!("check cases a.txt {REPORTS}")).exits(1).stdout, reports());
    // With seven, two shards are empty.
    for count in [1, 2, 7] {
        let mut parts = String::new();
        for index in (1..=count).rev() {
            desk.run(&format!("check cases a.txt --shard {index}/{count} --json {index}.json"));
            let share = desk.json(&format!("{index}.json"))["cases"].as_array().unwrap().len();
            assert!((5 / count..=5_usize.div_ceil(count)).contains(&share));
            parts += &format!("{index}.json ");
        }
        let merged = desk.run(&format!("report {parts}{REPORTS}")).exits(1).stdout;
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
    let desk = desk(&class);
    desk.run("grade cases class --out whole").exits(0);
    for index in 1..=3 {
        desk.run(&format!("grade cases class --out {index} --shard {index}/3")).exits(0);
    }
    desk.run("report 3/results.json 1/results.json 2/results.json --out merged").exits(0);
    for name in ["results.json", "grades.csv", "index.html", "feedback/b.html", "feedback/d.html"] {
        assert_eq!(desk.read(&format!("merged/{name}")), desk.read(&format!("whole/{name}")));
    }
}

#[test]
fn merging_gives_up_where_one_run_would() {
    let suite = "goal: 123804765\ngive_up_after: 2\nlimits: {time: 20ms}\n";
    let spins = "#!/bin/sh\ni=0; while [ $i -lt 3000000 ]; do i=$((i + 1)); done\n";
    let desk =
        desk(&[("cases/more.yaml", MORE_CASES), ("cases/suite.yaml", suite), ("spins", spins)]);
    let whole = column(&desk.results(&["run", "cases", "spins"]), "verdict");
    assert_eq!(whole, ["skipped", "time-limit", "time-limit", "time-limit", "skipped"]);
    desk.run("run cases spins --shard 1/2 --json 1.json");
    desk.run("run cases spins --shard 2/2 --json 2.json");
    assert_eq!(column(&desk.results(&["report", "1.json", "2.json"]), "verdict"), whole);
}

#[test]
fn parts_that_are_no_whole_run_are_refused() {
    let desk = desk(&[("solve", REFUSES)]);
    desk.run("run cases solve --shard 1/3 --json 1.json");
    desk.run("run cases solve --shard 3/3 --json 3.json");
    desk.run("report 1.json 3.json").exits(2).says("shard 2/3 is missing");
    desk.run("report 1.json 1.json").exits(2).says("both shard 1/3");
    desk.run("run cases solve --shard 2/3 --json strict.json --strict");
    desk.run("report 1.json strict.json 3.json").exits(2).says("different runs");
    desk.run("run cases solve --json whole.json");
    desk.run("run cases solve --shard 2/3 --json compared.json --baseline whole.json");
    desk.run("report 1.json compared.json 3.json").exits(2).says("different runs");
    desk.write("solve", format!("{REFUSES}# changed\n"));
    desk.run("run cases solve --shard 2/3 --json changed.json");
    desk.run("report 1.json changed.json 3.json").exits(2).says("different runs");
}
