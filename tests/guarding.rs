//! What guards a solver in CI: baselines, comparisons and GitHub's annotations.

mod desk;

use desk::{Desk, GOAL, Ran};

const SHORTEST: &str = "UULDR";
const LONG: &str = "URLULDR";
const LONGER: &str = "URLRLULDR";
const ILLEGAL: &str = "DULDR";

fn desk(keys: &str) -> Desk {
    Desk::with(&[("cases/a.yaml", &format!("start: 283164705\ngoal: {GOAL}\n{keys}"))])
}

fn against_baseline(desk: &Desk, before: &str, now: &str) -> Ran {
    desk.write("old.txt", before);
    desk.run("check cases old.txt --json old.json");
    desk.write("new.txt", now);
    desk.run("check cases new.txt --baseline old.json")
}

#[test]
fn a_baseline_fails_only_what_got_worse() {
    let changes = [
        (SHORTEST, LONG, 1, "1 worse"),
        (LONG, LONGER, 1, "1 worse"),
        (LONG, ILLEGAL, 1, "1 worse"),
        (LONG, LONG, 0, "0 worse, 0 mended"),
        (ILLEGAL, "no answer", 0, "0 worse, 0 mended"),
        (LONG, SHORTEST, 0, "0 worse, 1 mended"),
    ];
    for (before, now, code, summary) in changes {
        against_baseline(&desk(""), before, now).exits(code).says(summary);
    }
    against_baseline(&desk("accept: any"), LONG, LONGER).exits(1).says("1 worse");
}

#[test]
fn a_new_case_fails_only_if_its_answer_does() {
    let desk = desk("");
    against_baseline(&desk, LONG, LONG).exits(0);
    desk.write("cases/b.yaml", format!("start: 321804765\ngoal: {GOAL}\n"));
    for (answer, code) in [("no answer", 0), ("UULDR", 1)] {
        desk.write("new.txt", format!("# a\n{LONG}\n# b\n{answer}"));
        desk.run("check cases new.txt --baseline old.json").exits(code).says("1 new");
    }
}

#[test]
#[cfg(unix)]
fn several_programs_are_compared_and_matched_with_the_baseline_by_name() {
    let desk = desk("");
    let write = |name, answer| desk.write(name, format!("#!/bin/sh\necho {answer}\n"));
    write("exact", SHORTEST);
    write("greedy", LONG);
    let ran = desk.run("run cases exact greedy --json old.json --html page.html").exits(1);
    let row = |name| ran.stdout.lines().rfind(|line| line.starts_with(name)).unwrap();
    assert!(row("exact").contains("1 of 1") && row("exact").contains("1.000"), "{ran:?}");
    assert!(row("greedy").contains("1.400") && row("greedy").contains("MiB"), "{ran:?}");
    assert!(desk.read("page.html").contains("2 programs compared"));
    desk.run("run cases greedy exact --baseline old.json").exits(0);
    write("exact", LONG);
    desk.run("run cases greedy exact --baseline old.json").exits(1).says("WORSE  exact: a");
}

#[test]
fn on_github_failures_are_annotations_and_a_step_summary() {
    let desk = desk("");
    desk.write("a<b>.txt", format!("::error::forged {LONG}"));
    let mut judge = desk.command("check cases a<b>.txt");
    judge.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", desk.path("summary.md"));
    let stdout = Ran::of(judge.output().unwrap()).exits(1).stdout;
    let token = stdout.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (_, commands) = stdout.split_once(&format!("\n::{token}::\n")).unwrap();
    assert_eq!(commands.lines().count(), 1, "{stdout}");
    assert!(commands.starts_with("::error file=cases/a.yaml,title=a<b>.txt%3A a::suboptimal: 7"));
    let summary = desk.read("summary.md");
    assert!(summary.contains("| a&#60;b&#62;.txt | 0 of 1 | 1.400 |"), "{summary}");
}

#[test]
fn a_baseline_is_never_overwritten_by_a_page_and_its_lost_cases_are_counted() {
    let desk = desk("");
    against_baseline(&desk, SHORTEST, SHORTEST).exits(0);
    desk.run("check cases new.txt --baseline old.json --html old.json").exits(2).says("overwrite");
    desk.run("report old.json --junit ./old.json").exits(2).says("overwrite");
    std::fs::rename(desk.path("cases/a.yaml"), desk.path("cases/b.yaml")).unwrap();
    desk.run("check cases new.txt --baseline old.json").exits(0).says("lacks 1 of");
}
